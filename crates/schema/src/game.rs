//! The part of a spec that describes a battle.

use super::card::{self, CARDS};
use super::cursor::JsonCursor;
use super::error::Result;
use super::knob::{Knob, NUMBER, Shape};
use super::limits;
use ashlab_engine::battle::{CardId, Enemy, Game, Param, Params};

pub const DECK: Knob = Knob { length: (0, limits::DECK), ..Knob::new("deck", Shape::Names) };
pub const DISCARD_HAND: Knob = Knob::flag("rules.discardHand");
pub const PATTERN: Knob = Knob::ints("enemy.pattern", NUMBER, (0, limits::BATTLE_TURNS as usize)).slider(0, 3000);
pub const GROWTH: Knob = Knob::int("enemy.growth", NUMBER).slider(0, 10).or(0);

pub const fn param_knob(param: Param) -> Knob {
    let (from, to) = match param {
        Param::EnergyMax => (0, 8),
        Param::HandSize => (0, 10),
        Param::PlayerHp => (1, 120),
        Param::EnemyHp => (1, 150),
        Param::EnemyAttack | Param::RewardGold => (0, 40),
        Param::TurnLimit => (1, 30),
        Param::PunishHp => (0, 20),
    };
    Knob::int(param.path(), param.range()).slider(from, to)
}

pub(crate) fn read(spec: &JsonCursor) -> Result<Game> {
    let mut params = Params::default();
    for param in Param::ALL {
        params[param] = param_knob(param).read_int(spec)? as u32;
    }
    let mut game = Game::new(params, card::read_cards(&spec.get(CARDS.path)?)?);
    let ids: Vec<&str> = game.card_ids().map(|card| game.label(card).id.as_str()).collect();
    let deck = spec.get(DECK.path)?.items(DECK.length)?;
    game.order = deck.map(|item| Ok(item.choice(&ids)? as CardId + 1)).collect::<Result<_>>()?;
    game.discard_hand = DISCARD_HAND.read_flag(spec)?;
    game.enemy = Enemy {
        pattern: PATTERN.read_optional_ints(spec)?.into_iter().map(|share| share as u32).collect(),
        growth: GROWTH.read_int(spec)? as u32,
    };
    Ok(game)
}
