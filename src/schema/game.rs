//! Everything that a battle depends on but its seed and its player, and the numbers in it that a sweep can turn.

use super::card::{self, CARDS, Card, CardId, FIELDS, Label, SWEPT_FIELDS};
use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::knob::{Knob, NUMBER, Shape};
use super::limits;
use super::params::{self, Param, Params};
use super::piles::PackedPiles;
use std::sync::Arc;

pub const DECK: Knob = Knob { length: (0, limits::DECK), ..Knob::new("deck", Shape::Names) };
pub const DISCARD_HAND: Knob = Knob::flag("rules.discardHand");
pub const PATTERN: Knob = Knob::ints("enemy.pattern", NUMBER, (0, limits::BATTLE_TURNS as usize)).slider(0, 3000);
pub const GROWTH: Knob = Knob::int("enemy.growth", NUMBER).slider(0, 10).or(0);

/// A number that an axis, a coupling row or a free variable can name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dial {
    Param(Param),
    /// A card, and a position in [`FIELDS`].
    Card(CardId, u8),
}

impl Dial {
    pub const ENEMY_HP: Dial = Dial::Param(Param::EnemyHp);

    pub fn knob(self) -> &'static Knob {
        match self {
            Dial::Param(param) => param.knob(),
            Dial::Card(_, field) => &FIELDS[usize::from(field)],
        }
    }

    /// Narrows a knob that holds values of this dial, such as an axis's end.
    pub fn bound(self, knob: &Knob) -> Knob {
        Knob { range: self.knob().range, slider: self.knob().slider, ..*knob }
    }

    /// Whether any rule of the battle depends on it.
    pub fn is_read(self) -> bool {
        !matches!(self, Dial::Param(Param::RewardGold | Param::PunishHp))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub params: Params,
    /// By id. The entry of `NO_CARD`, and the padding that a packed hand may index, are never affordable.
    pub(super) cards: Vec<Card>,
    /// The deck before its first shuffle.
    pub order: Vec<CardId>,
    pub discard_hand: bool,
    pattern: Vec<i64>,
    growth: u32,
    labels: Arc<Vec<Label>>,
}

impl Game {
    pub fn read(spec: &JsonCursor) -> Result<Game> {
        let params = Params::read(spec)?;
        let (mut cards, labels) = card::read_cards(&spec.get(CARDS.path)?)?;
        cards.insert(0, Card::UNPLAYABLE);
        cards.resize(cards.len().max(PackedPiles::CAPACITY + 1), Card::UNPLAYABLE);
        let (ids, mut order): (Vec<&str>, _) = (labels.iter().map(|label| label.id.as_str()).collect(), Vec::new());
        for item in spec.get(DECK.path)?.items(DECK.length)? {
            order.push(item.choice(&ids)? as CardId + 1);
        }
        Ok(Game {
            params,
            cards,
            order,
            discard_hand: DISCARD_HAND.read_int(spec)? == 1,
            pattern: PATTERN.read_optional_ints(spec)?,
            growth: GROWTH.read_int(spec)? as u32,
            labels: Arc::new(labels),
        })
    }

    pub fn kinds(&self) -> usize {
        self.labels.len()
    }

    pub fn card_ids(&self) -> std::ops::Range<CardId> {
        1..self.kinds() as CardId + 1
    }

    #[inline(always)]
    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id)]
    }

    pub fn label(&self, id: CardId) -> &Label {
        &self.labels[usize::from(id) - 1]
    }

    /// How many cards of the deck pass a test.
    pub fn count(&self, test: &dyn Fn(CardId, &Card) -> bool) -> usize {
        self.order.iter().filter(|&&id| test(id, self.card(id))).count()
    }

    pub fn has_steady_attack(&self) -> bool {
        self.pattern.is_empty() && self.growth == 0
    }

    /// Whether it uses none of the optional rules.
    pub fn is_plain(&self) -> bool {
        self.has_steady_attack() && !self.discard_hand && self.count(&|_, card| card.sets_up() || card.exhaust) == 0
    }

    /// The attack on a turn, where `enemyAttack` is `base`.
    pub fn attack(&self, base: u32, turn: u32) -> u32 {
        let share = (turn as usize - 1).checked_rem(self.pattern.len()).map_or(1000, |at| self.pattern[at]);
        (i64::from(base) * share / 1000) as u32 + self.growth * (turn - 1)
    }

    pub fn get(&self, dial: Dial) -> u32 {
        match dial {
            Dial::Param(param) => self.params[param],
            Dial::Card(id, field) => *{ *self.card(id) }.number_mut(field),
        }
    }

    pub fn set(&mut self, dial: Dial, value: u32) {
        match dial {
            Dial::Param(param) => self.params[param] = value,
            Dial::Card(id, field) => *self.cards[usize::from(id)].number_mut(field) = value,
        }
    }

    #[must_use]
    pub fn with(&self, dial: Dial, value: u32) -> Game {
        let mut game = self.clone();
        game.set(dial, value);
        game
    }

    /// The game with a dial moved, unless that leaves its range.
    pub fn nudged(&self, dial: Dial, change: i64) -> Option<Game> {
        let ((min, max), value) = (dial.knob().range, i64::from(self.get(dial)) + change);
        (min..=max).contains(&value).then(|| self.with(dial, value as u32))
    }

    pub fn dials(&self) -> Vec<Dial> {
        let mut dials = Param::ALL.map(Dial::Param).to_vec();
        for id in self.card_ids() {
            (0..SWEPT_FIELDS as u8).for_each(|field| dials.push(Dial::Card(id, field)));
        }
        dials
    }

    /// As configs and reports write it: `enemyHp`, or `cards.jab.damage`.
    pub fn name(&self, dial: Dial) -> String {
        match dial {
            Dial::Param(param) => param.name().to_owned(),
            Dial::Card(id, _) => format!("cards.{}.{}", self.label(id).id, dial.knob().path),
        }
    }

    /// As an override writes it.
    pub fn path(&self, dial: Dial) -> String {
        if let Dial::Param(param) = dial { param.knob().path.to_owned() } else { self.name(dial) }
    }

    pub fn find_dial(&self, name: &str) -> Option<Dial> {
        let Some((id, field)) = card::split_path(name) else {
            let name = name.strip_prefix("params.").unwrap_or(name);
            return params::NAMES.iter().position(|known| *known == name).map(|at| Dial::Param(Param::ALL[at]));
        };
        let field = FIELDS[..SWEPT_FIELDS].iter().position(|knob| knob.path == field)?;
        Some(Dial::Card(self.card_ids().find(|&card| self.label(card).id == id)?, field as u8))
    }

    pub fn read_dial(&self, place: &JsonCursor) -> Result<Dial> {
        place.value.as_str().and_then(|name| self.find_dial(name)).ok_or_else(|| {
            let (name, mut allowed) = (place.quoted(), params::NAMES.to_vec());
            allowed.extend(["cards.<id>.cost", "cards.<id>.damage", "cards.<id>.block"]);
            let ids: Vec<&str> = self.labels.iter().map(|label| label.id.as_str()).collect();
            match card::split_path(&name).filter(|(id, _)| !ids.contains(id)) {
                Some((id, _)) => Problem::unknown_name(id, &ids),
                None => Problem::unknown_name(&name, &allowed),
            }
            .at(&place.path)
        })
    }

    /// A list of distinct dials.
    pub fn read_dials(&self, knob: &Knob, doc: &JsonCursor) -> Result<Vec<Dial>> {
        let mut dials = Vec::new();
        for item in doc.get(knob.path)?.items(knob.length)? {
            let dial = self.read_dial(&item)?;
            if dials.contains(&dial) {
                return item.refuse(Problem::Duplicate { value: item.quoted() });
            }
            dials.push(dial);
        }
        Ok(dials)
    }
}
