//! The validated spec: a system, and the seed of a single run of it.

use super::card::CARDS;
use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::game::{self, DECK, DISCARD_HAND, GROWTH, PATTERN, param_knob};
use super::kind::{self, Format};
use super::knob::{ANY_INTEGER, Knob};
use super::player::{self, PLAYER};
use super::script::{self, SCRIPT};
use super::{campaign, dial, json};
use ashlab_engine::battle::{Game, Param, Script};
use ashlab_engine::chance::Seed;
use ashlab_engine::player::{Blind, Player};
use ashlab_engine::system::campaign::Term;
use ashlab_engine::system::{Fight, System};
use serde_json::Value;
use std::sync::LazyLock;

pub const SEED: Knob = Knob::int("seed", ANY_INTEGER).slider(1, 1000);

/// Every knob that the spec of a battle or of a campaign has, whatever its cards are.
pub static KNOBS: LazyLock<Vec<&Knob>> = LazyLock::new(|| {
    static PARAMS: LazyLock<[Knob; Param::ALL.len()]> = LazyLock::new(|| Param::ALL.map(param_knob));
    static TERMS: LazyLock<[Knob; Term::ALL.len()]> = LazyLock::new(|| Term::ALL.map(campaign::spec_knob));
    let others = [&CARDS, &DECK, &SCRIPT, &PLAYER, &DISCARD_HAND, &PATTERN, &GROWTH];
    [&SEED].into_iter().chain(&*PARAMS).chain(others).chain(&*TERMS).chain([&campaign::shop::SPEC_SHOP]).collect()
});

/// The path and the knob of each of a system's dials.
pub fn dial_knobs(system: &System) -> Vec<(String, Knob)> {
    system.dials().into_iter().map(|one| (dial::path(system, one), dial::knob(system, one))).collect()
}

const DEFAULT: &str = include_str!("../../../config/play_spec.json");

/// A spec that has neither cards nor a deck, with those of the default, and its script if it has none.
pub fn with_default_deck(doc: &Value) -> Option<Value> {
    let spec = JsonCursor::root(doc);
    if !doc.is_object() || spec.has(CARDS.path) || spec.has(DECK.path) || !Format::of(&spec).is_reconstruction() {
        return None;
    }
    let mut whole = doc.clone();
    let mut default = json::parse(DEFAULT, "").ok()?;
    for key in [CARDS.path, DECK.path, SCRIPT.path].into_iter().filter(|&key| doc[key].is_null()) {
        whole[key] = default[key].take();
    }
    Some(whole)
}

/// The spec of a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub seed: Seed,
    pub game: Game,
    pub script: Script,
    pub player: Player,
}

impl Spec {
    pub fn read(doc: &Value) -> Result<Spec> {
        let format = Format::of(&JsonCursor::root(doc));
        if !format.is_reconstruction() {
            return Err(Problem::NeedsBattle.at(format.key));
        }
        let whole = with_default_deck(doc);
        let spec = JsonCursor::root(whole.as_ref().unwrap_or(doc));
        let seed = SEED.read_int(&spec)? as Seed;
        let game = game::read(&spec)?;
        let given = script::find(&SCRIPT, &spec)?;
        let unnamed = Player::Blind(given.clone().map_or(Blind::Greedy, Blind::Script));
        let script = given.unwrap_or_default();
        Ok(Spec { seed, game, player: player::find(&spec, &script)?.unwrap_or(unnamed), script })
    }

    pub fn fight(&self) -> Fight {
        Fight { game: self.game.clone(), player: self.player.clone() }
    }
}

/// The spec of any kind of system.
#[derive(Clone, Debug, PartialEq)]
pub struct SystemSpec {
    pub seed: Seed,
    pub system: System,
    /// What the `script` player would follow.
    pub script: Script,
}

impl SystemSpec {
    pub fn read(doc: &Value) -> Result<SystemSpec> {
        let spec = JsonCursor::root(doc);
        (Format::of(&spec).read)(&spec)
    }

    /// The battle that the system is built on, for an analysis that takes nothing else.
    pub fn battle(&self) -> Result<Spec> {
        let Fight { game, player } =
            self.system.fight().ok_or_else(|| Problem::NeedsBattle.at(kind::of(&self.system).format().key))?.clone();
        Ok(Spec { seed: self.seed, game, script: self.script.clone(), player })
    }

    /// A call's `player` outranks the spec's.
    pub fn with_player_of(mut self, options: &JsonCursor) -> Result<SystemSpec> {
        player::check_offered(&self.system, &PLAYER, options)?;
        if let Some(fight) = self.system.fight_mut()
            && let Some(player) = player::find(options, &self.script)?
        {
            fight.player = player;
        }
        Ok(self)
    }

    /// A call's `script` outranks the spec's player too, and its `player` outranks both.
    pub fn with_script_of(mut self, options: &JsonCursor) -> Result<SystemSpec> {
        let takes_script = self.system.fight().is_some() || kind::of(&self.system).takes_script();
        if takes_script && let Some(script) = script::find(&SCRIPT, options)? {
            match self.system.fight_mut() {
                Some(fight) => fight.player = Player::scripted(script.clone()),
                None => self.system.set_script(script.clone()),
            }
            self.script = script;
        }
        self.with_player_of(options)
    }
}

impl From<&Spec> for SystemSpec {
    fn from(spec: &Spec) -> SystemSpec {
        SystemSpec { seed: spec.seed, system: spec.fight().into(), script: spec.script.clone() }
    }
}

impl From<&SystemSpec> for SystemSpec {
    fn from(spec: &SystemSpec) -> SystemSpec {
        spec.clone()
    }
}
