//! Ready-made campaigns, tuned on the book's deck. Links name them, so their numbers do not change.

use crate::card::CARDS;
use crate::cursor::JsonCursor;
use crate::error::{Problem, Result};
use crate::knob::Knob;
use ashlab_engine::battle::{CardId, CardNumber, Game, Param};
use ashlab_engine::system::campaign::{Campaign, Item, Term, Terms, Ware};
use ashlab_engine::system::{Dial, Fight, System};
use serde::Serialize;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Preset {
    NoFeedback,
    Snowball,
    CatchUp,
    LateCatchUp,
    /// The loop of 7.1, at G = 1100.
    Book,
}

pub const PRESET: Knob = Knob::choice("preset", &["noFeedback", "snowball", "catchUp", "lateCatchUp", "book"]);
/// Stands for `preset` where the spec has no campaign of its own.
pub const DEFAULT_PRESET: Knob = Knob { path: "defaultPreset", ..PRESET };

impl Preset {
    /// In the order of [`PRESET`]'s names.
    pub(crate) const ALL: [Preset; 5] =
        [Preset::NoFeedback, Preset::Snowball, Preset::CatchUp, Preset::LateCatchUp, Preset::Book];
    pub const HEAD_START: i64 = 100;

    pub fn name(self) -> &'static str {
        PRESET.names[self as usize]
    }

    fn find(knob: &Knob, config: &JsonCursor) -> Result<Option<Preset>> {
        config.find(knob.path)?.map(|name| Ok(Preset::ALL[name.choice(knob.names)?])).transpose()
    }

    pub fn campaign(self, fight: &Fight) -> Campaign {
        use Term::{CatchUp, Delay, EnemyGrowth, Fights, Interest, Loot, StartGold, Tax};
        let (own, has_shop): (&[(Term, i64)], _) = match self {
            Preset::NoFeedback => (&[(Fights, 12), (Loot, 500)], false),
            Preset::Snowball => (&[(Fights, 12), (Loot, 500), (EnemyGrowth, 5)], true),
            Preset::CatchUp => (&[(Fights, 12), (Loot, 500), (CatchUp, 150), (Tax, 200)], true),
            Preset::LateCatchUp => (&[(Fights, 12), (Loot, 500), (CatchUp, 150), (Tax, 200), (Delay, 3)], true),
            Preset::Book => (&[(Fights, 16), (StartGold, 100), (Interest, 100)], false),
        };
        let mut terms = Terms::default();
        own.iter().for_each(|&(term, value)| terms[term] = value);
        Campaign { fight: fight.clone(), terms, shop: if has_shop { stock(&fight.game) } else { Vec::new() } }
    }
}

/// The campaign that a config starts from and may then change: its preset, or else the spec's own.
#[derive(Clone, Debug)]
pub struct Base {
    pub fight: Fight,
    pub preset: Option<Preset>,
    pub campaign: Option<Campaign>,
}

impl Base {
    pub fn read(system: &System, config: &JsonCursor) -> Result<Base> {
        let fight = system.fight().ok_or_else(|| Problem::Missing.at(CARDS.path))?;
        let own = system.as_campaign();
        let fallback = Preset::find(&DEFAULT_PRESET, config)?.filter(|_| own.is_none());
        let preset = Preset::find(&PRESET, config)?.or(fallback);
        let campaign = preset.map(|preset| preset.campaign(fight)).or_else(|| own.cloned());
        Ok(Base { fight: fight.clone(), preset, campaign })
    }
}

/// Names its cards by what they do, so that it suits any deck: the two commonest attacks get sharper, and the
/// hardest gets another copy.
fn stock(game: &Game) -> Vec<Item> {
    let is_attack = |&card: &CardId| game.card(card).damage > 0 && game.copies(card) > 0;
    let mut attacks: Vec<CardId> = game.card_ids().filter(is_attack).collect();
    attacks.sort_by_key(|&card| Reverse(game.copies(card)));
    let sharpen = |rank: usize| {
        let dial = Dial::Card(*attacks.get(rank)?, CardNumber::Damage);
        Some(Item { ware: Ware::Raise { dial, by: 1 }, price: 20 })
    };
    let health = Item { ware: Ware::Raise { dial: Dial::Param(Param::PlayerHp), by: 20 }, price: 20 };
    let hardest = attacks.iter().min_by_key(|&&card| Reverse(game.card(card).damage));
    let copy = hardest.map(|&card| Item { ware: Ware::Add(card), price: 40 });
    [sharpen(0), Some(health), sharpen(1), copy].into_iter().flatten().collect()
}
