//! The battle's eight parameters.

use crate::limits;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// Its path in a spec.
    pub const fn path(self) -> &'static str {
        match self {
            Param::EnergyMax => "params.energyMax",
            Param::HandSize => "params.handSize",
            Param::PlayerHp => "params.playerHp",
            Param::EnemyHp => "params.enemyHp",
            Param::EnemyAttack => "params.enemyAttack",
            Param::TurnLimit => "params.turnLimit",
            Param::RewardGold => "params.rewardGold",
            Param::PunishHp => "params.punishHp",
        }
    }

    pub const fn name(self) -> &'static str {
        self.path().split_at("params.".len()).1
    }

    pub const fn range(self) -> (i64, i64) {
        (0, if matches!(self, Param::TurnLimit) { limits::BATTLE_TURNS } else { limits::NUMBER })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Params([u32; Param::ALL.len()]);

impl Index<Param> for Params {
    type Output = u32;

    fn index(&self, param: Param) -> &u32 {
        &self.0[param as usize]
    }
}

impl IndexMut<Param> for Params {
    fn index_mut(&mut self, param: Param) -> &mut u32 {
        &mut self.0[param as usize]
    }
}
