//! The errors and notices of [`crate::api`], and the small integer models.
#![allow(deprecated)]

pub use crate::schema::{Error, Notice, Problem, Result, error};
#[doc(hidden)]
pub use crate::schema::{axis, json, knob, limits};
pub use ashlab_engine::{recurrence, stats as uncertainty};

pub mod rng {
    pub use ashlab_engine::chance::Rng;
}

#[doc(hidden)]
pub mod action {
    pub use ashlab_engine::battle::{Action, Script};
}

#[doc(hidden)]
pub mod battle {
    pub use crate::released::battle::{Battle, take_attack};
    pub use ashlab_engine::battle::{Ending, Outcome};
}

#[doc(hidden)]
pub mod card {
    pub use crate::schema::card::*;
    pub use ashlab_engine::battle::{Card, CardId, Label};

    #[deprecated = "an empty slot is `None`"]
    pub const NO_CARD: CardId = 0;
    #[deprecated = "every `CardNumber` can be swept"]
    pub const SWEPT_FIELDS: usize = ashlab_engine::battle::CardNumber::ALL.len();
}

#[doc(hidden)]
pub mod game {
    pub use crate::schema::game::*;
    pub use ashlab_engine::{battle::Game, system::Dial};
}

#[doc(hidden)]
pub mod params {
    use crate::schema::{game::param_knob, knob::Knob};
    pub use ashlab_engine::battle::{Param, Params};
    use std::sync::LazyLock;

    #[deprecated = "use `Param::name`"]
    pub const NAMES: &[&str] =
        &["energyMax", "handSize", "playerHp", "enemyHp", "enemyAttack", "turnLimit", "rewardGold", "punishHp"];
    #[deprecated = "use `schema::game::param_knob`"]
    pub static KNOBS: LazyLock<[Knob; 8]> = LazyLock::new(|| Param::ALL.map(param_knob));
}

#[doc(hidden)]
pub mod piles {
    pub use ashlab_engine::battle::piles::*;
}

#[doc(hidden)]
pub mod player {
    pub use crate::schema::player::PLAYER;
    pub use ashlab_engine::battle::{Held as Hand, PlainGame as Packed};
    pub use ashlab_engine::player::{Blind, Player, can_loop};

    #[deprecated = "use `Player::NAMES`"]
    pub const NAMES: &[&str] = PLAYER.names;
    #[deprecated = "use `Table::fight_watched`"]
    pub type Watcher<'a> = &'a mut dyn FnMut(&super::battle::Battle, super::action::Action);
}

#[doc(hidden)]
pub mod read {
    pub use crate::schema::cursor::{JsonCursor as Place, Step, follow, steps};
}

#[doc(hidden)]
pub mod seeds {
    pub use crate::schema::seeds::{FRESH, FRESH_FROM};
    pub use ashlab_engine::{chance::Seed, sweep::Seeds};
}

pub mod spec {
    pub use crate::schema::spec::Spec;
    #[doc(hidden)]
    pub use crate::schema::{
        script::SCRIPT,
        spec::{KNOBS, SEED, with_default_deck},
    };
}
