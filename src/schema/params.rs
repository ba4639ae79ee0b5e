//! The battle's eight parameters.

use super::cursor::JsonCursor;
use super::error::Result;
use super::knob::{Knob, NUMBER};
use super::limits;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    EnergyMax,
    HandSize,
    PlayerHp,
    EnemyHp,
    EnemyAttack,
    TurnLimit,
    RewardGold,
    PunishHp,
}

pub const NAMES: &[&str] =
    &["energyMax", "handSize", "playerHp", "enemyHp", "enemyAttack", "turnLimit", "rewardGold", "punishHp"];

pub static KNOBS: [Knob; 8] = [
    Knob::int("params.energyMax", NUMBER).slider(0, 8),
    Knob::int("params.handSize", NUMBER).slider(0, 10),
    Knob::int("params.playerHp", NUMBER).slider(1, 120),
    Knob::int("params.enemyHp", NUMBER).slider(1, 150),
    Knob::int("params.enemyAttack", NUMBER).slider(0, 40),
    Knob::int("params.turnLimit", (0, limits::BATTLE_TURNS)).slider(1, 30),
    Knob::int("params.rewardGold", NUMBER).slider(0, 40),
    Knob::int("params.punishHp", NUMBER).slider(0, 20),
];

impl Param {
    pub const ALL: [Param; 8] = [
        Param::EnergyMax,
        Param::HandSize,
        Param::PlayerHp,
        Param::EnemyHp,
        Param::EnemyAttack,
        Param::TurnLimit,
        Param::RewardGold,
        Param::PunishHp,
    ];

    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    pub fn knob(self) -> &'static Knob {
        &KNOBS[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Params([u32; 8]);

impl Params {
    pub fn read(spec: &JsonCursor) -> Result<Params> {
        let mut values = [0; 8];
        for (value, knob) in values.iter_mut().zip(&KNOBS) {
            *value = knob.read_int(spec)? as u32;
        }
        Ok(Params(values))
    }
}

impl Index<Param> for Params {
    type Output = u32;
    #[inline(always)]
    fn index(&self, param: Param) -> &u32 {
        &self.0[param as usize]
    }
}

impl IndexMut<Param> for Params {
    fn index_mut(&mut self, param: Param) -> &mut u32 {
        &mut self.0[param as usize]
    }
}
