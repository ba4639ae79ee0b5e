//! The validated spec: a game, a seed, and who plays.

use super::action::Script;
use super::card::CARDS;
use super::cursor::JsonCursor;
use super::error::Result;
use super::game::{DECK, DISCARD_HAND, GROWTH, Game, PATTERN};
use super::knob::{ANY_INTEGER, Knob, Shape};
use super::limits;
use super::params::KNOBS as PARAMS;
use super::player::{Blind, PLAYER, Player};
use super::seeds::Seed;
use serde_json::Value;

pub const SEED: Knob = Knob::int("seed", ANY_INTEGER).slider(1, 1000);
pub const SCRIPT: Knob = Knob { length: (0, limits::ACTIONS), ..Knob::new("script", Shape::Actions) };
/// Every knob of a spec but those of single cards.
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &SEED, &PARAMS[0], &PARAMS[1], &PARAMS[2], &PARAMS[3], &PARAMS[4], &PARAMS[5], &PARAMS[6], &PARAMS[7],
    &CARDS, &DECK, &SCRIPT, &PLAYER, &DISCARD_HAND, &PATTERN, &GROWTH,
];

const DEFAULT: &str = include_str!("../../config/play_spec.json");

#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub seed: Seed,
    pub game: Game,
    pub script: Script,
    pub player: Player,
}

/// A spec that has neither cards nor a deck, with those of the default, and its script if it has none.
pub fn with_default_deck(doc: &Value) -> Option<Value> {
    doc.as_object().filter(|_| doc[CARDS.path].is_null() && doc[DECK.path].is_null())?;
    let (mut whole, mut default) = (doc.clone(), super::json::parse(DEFAULT, "").ok()?);
    for key in [CARDS.path, DECK.path, SCRIPT.path].into_iter().filter(|&key| doc[key].is_null()) {
        whole[key] = default[key].take();
    }
    Some(whole)
}

impl Spec {
    pub fn read(doc: &Value) -> Result<Spec> {
        let whole = with_default_deck(doc);
        let spec = JsonCursor::root(whole.as_ref().unwrap_or(doc));
        let (seed, game) = (SEED.read_int(&spec)? as Seed, Game::read(&spec)?);
        let given = spec.find(SCRIPT.path)?.map(|script| Script::read(&script)).transpose()?;
        let unnamed = Player::Blind(given.clone().map_or(Blind::Greedy, Blind::Script));
        let script = given.unwrap_or_default();
        Ok(Spec { seed, game, player: Player::read(&spec, &script)?.unwrap_or(unnamed), script })
    }

    /// The spec's player; or, if that follows a script, one who follows an analysis's own.
    pub fn player_or(&self, script: Script) -> Player {
        if self.player.script().is_some() { Player::scripted(script) } else { self.player.clone() }
    }
}
