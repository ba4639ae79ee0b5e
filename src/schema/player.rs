//! Who chooses the actions.
//!
//! A [`Blind`] player is shown only a [`Hand`]. Its cards cannot depend on health or attack, which is what lets one
//! recorded battle stand for many. Only a `Blind` can be recorded.

use super::action::{Action, Script};
use super::battle::{Battle, Outcome};
use super::card::Card;
use super::careful::{self, Careful};
use super::cursor::JsonCursor;
use super::error::Result;
use super::game::Game;
use super::knob::Knob;
use super::limits::TURN_PLAYS;
use super::params::Param;
use super::piles::PackedPiles;
use super::rng::Rng;
use super::seeds::Seed;

pub const NAMES: &[&str] = &["script", "random", "greedy", "careful"];
pub const PLAYER: Knob = Knob::choice("player", NAMES);

/// Keeps the random player's stream apart from the shuffle's.
const RANDOM_SALT: u32 = 0x9E37_79B9;

#[derive(Clone, Debug, PartialEq)]
pub enum Blind {
    Script(Script),
    /// Plays any affordable card, until there is none.
    Random,
    /// Plays the affordable card with the most damage, the leftmost among equals, until there is none.
    Greedy,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    Blind(Blind),
    Careful,
}

/// All that a blind player sees: the place and the damage of each card that it can play now.
pub struct Hand(Vec<(u8, u32)>);

/// Sees the battle before each action.
pub type Watcher<'a> = &'a mut dyn FnMut(&Battle, Action);

/// A scripted game on packed piles, ready for any seed.
pub struct Packed<'a> {
    game: &'a Game,
    /// A constant length spares each look-up its check.
    cards: &'a [Card; PackedPiles::CAPACITY + 1],
    piles: PackedPiles,
    pub script: &'a [Action],
}

impl<'a> Packed<'a> {
    #[inline(always)]
    pub fn battle(&self, seed: Seed) -> Battle<'a, PackedPiles> {
        Battle::start(self.game, self.cards, self.piles, seed)
    }
}

impl Hand {
    pub(super) fn new() -> Hand {
        Hand(Vec::new())
    }

    pub(super) fn of(&mut self, battle: &Battle) -> &Hand {
        self.0.clear();
        for (slot, &id) in battle.piles.hand.iter().enumerate() {
            if battle.can_play(id) {
                self.0.push((slot as u8, battle.game.card(id).damage));
            }
        }
        self
    }

    pub(super) fn strongest(&self) -> Action {
        let best = self.0.iter().reduce(|best, other| if other.1 > best.1 { other } else { best });
        best.map_or(Action::EndTurn, |&(slot, _)| Action::Play(slot))
    }

    fn any(&self, rng: &mut Rng) -> Action {
        if self.0.is_empty() {
            Action::EndTurn
        } else {
            Action::Play(self.0[rng.below(self.0.len() as u32) as usize].0)
        }
    }
}

/// Not generic, so that the engine on lists is in the download once.
#[inline(never)]
fn drive(battle: &mut Battle, act: &mut dyn FnMut(&Battle) -> Option<Action>, watch: Watcher) -> Outcome {
    battle.fight(|battle| act(battle).inspect(|&action| watch(battle, action)))
}

impl Blind {
    pub fn fight(&self, battle: &mut Battle, seed: Seed, watch: Watcher) -> Outcome {
        let (mut hand, mut rng, mut taken) = (Hand::new(), Rng::new(seed ^ RANDOM_SALT), 0);
        let act = &mut |battle: &Battle| match self {
            Blind::Script(script) => script.actions().get(taken).copied().inspect(|_| taken += 1),
            Blind::Random => Some(hand.of(battle).any(&mut rng)),
            Blind::Greedy => Some(hand.of(battle).strongest()),
        };
        drive(battle, act, watch)
    }

    /// What the fastest engine needs, if it can play this game.
    pub fn packed<'a>(&'a self, game: &'a Game) -> Option<Packed<'a>> {
        let Blind::Script(script) = self else { return None };
        Some(Packed {
            game,
            cards: game.cards.first_chunk()?,
            piles: PackedPiles::new(game)?,
            script: script.actions(),
        })
    }
}

impl Player {
    pub fn scripted(script: Script) -> Player {
        Player::Blind(Blind::Script(script))
    }

    /// In the order of [`NAMES`].
    pub fn all(script: &Script) -> [Player; 4] {
        [Player::scripted(script.clone()), Player::Blind(Blind::Random), Player::Blind(Blind::Greedy), Player::Careful]
    }

    /// The player that a document names, if it names one.
    pub fn read(doc: &JsonCursor, script: &Script) -> Result<Option<Player>> {
        doc.find(PLAYER.path)?.map(|name| Ok(Player::all(script)[name.choice(NAMES)?].clone())).transpose()
    }

    pub fn name(&self) -> &'static str {
        NAMES[match self {
            Player::Blind(Blind::Script(_)) => 0,
            Player::Blind(Blind::Random) => 1,
            Player::Blind(Blind::Greedy) => 2,
            Player::Careful => 3,
        }]
    }

    pub fn blind(&self) -> Option<&Blind> {
        if let Player::Blind(blind) = self { Some(blind) } else { None }
    }

    pub fn script(&self) -> Option<&Script> {
        if let Player::Blind(Blind::Script(script)) = self { Some(script) } else { None }
    }

    /// `seed` is the one that the battle started from.
    pub fn fight(&self, battle: &mut Battle, seed: Seed, watch: Watcher) -> Outcome {
        match self {
            Player::Blind(blind) => blind.fight(battle, seed, watch),
            Player::Careful => {
                let mut careful = Careful::default();
                drive(battle, &mut |battle| Some(careful.act(battle)), watch)
            }
        }
    }

    /// One battle, start to finish.
    pub fn run(&self, game: &Game, seed: Seed) -> Outcome {
        self.fight(&mut Battle::new(game, seed), seed, &mut |_, _| {})
    }

    /// The most work and the most turns that a battle can take.
    pub fn extent(&self, game: &Game) -> (u64, u64) {
        let (deck, limit) = (game.order.len() as u64, game.params[Param::TurnLimit].max(1));
        let hand = deck.min(game.params[Param::HandSize].into());
        if let Some(script) = self.script() {
            let (actions, turns) = script.extent(limit);
            let work = if PackedPiles::new(game).is_some() { actions } else { 3 * actions + turns * deck / 2 };
            return (work + deck + 1, turns);
        }
        let draws = game.count(&|_, card| card.draw > 0) > 0;
        let (plays, held) = if draws { (TURN_PLAYS.into(), deck) } else { (hand, hand) };
        let search = if *self == Player::Careful { careful::most_nodes(game, held, draws) } else { 0 };
        (deck + u64::from(limit) * (plays + 1 + search) * (2 + held / 16), limit.into())
    }
}

/// Whether a few trial battles, against an enemy that lasts, reach the cap on a turn's plays.
pub fn can_loop(game: &Game) -> bool {
    if game.count(&|_, card| card.draw > 0) == 0 {
        return false;
    }
    let mut trial = game.clone();
    for (param, value) in [(Param::EnemyHp, 1_000_000), (Param::PlayerHp, 1_000_000), (Param::TurnLimit, 6)] {
        trial.params[param] = value;
    }
    (0..24)
        .any(|seed| Player::Blind(if seed % 2 == 0 { Blind::Greedy } else { Blind::Random }).run(&trial, seed).capped)
}
