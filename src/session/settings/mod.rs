//! One lab's knobs: where they started, what has changed, and what was typed but refused.

mod drafts;
mod keystrokes;
mod sliders;
mod undo;

use crate::input::import::{list, set_copies};
use crate::input::link::MOST_ERRORS;
use crate::input::link::Pairs;
use crate::input::overrides::{Inputs, Overrides, addresses_spec};
use crate::input::table::COPIES;
use crate::input::typed;
use crate::lab::Lab;
use crate::schema::card::{CARDS, split_path};
use crate::schema::cursor::JsonCursor;
use crate::schema::game::{DECK, Game};
use crate::schema::knob::{Knob, Shape};
use crate::schema::params::Param;
use crate::schema::player::PLAYER;
use crate::schema::spec::{self, Spec};
use crate::schema::{Error, Problem, Result, limits};
use drafts::Draft;
use keystrokes::Keystrokes;
use serde_json::Value;

#[derive(Clone)]
pub struct Settings {
    pub lab: &'static Lab,
    files: Inputs,
    /// The author's changes to the files.
    preset: Overrides,
    start: Inputs,
    /// The reader's changes to `start`.
    changes: Overrides,
    docs: Inputs,
    /// That of the last valid spec.
    game: Game,
    /// Earlier `changes`, in a lab with an editor, and the knob whose run of edits the last step gathers.
    undo_steps: Vec<Overrides>,
    gesture: String,
    drafts: Vec<Draft>,
    keystrokes: Option<Keystrokes>,
    /// Sliders stretch to reach a typed value, and do not shrink back under a dragging finger.
    stretched: Vec<(String, i64)>,
    last_edited: Option<String>,
}

pub fn is_view(path: &str) -> bool {
    path.starts_with("view.")
}

impl Settings {
    pub fn new(lab: &'static Lab, files: Inputs) -> Result<Settings> {
        let (game, start, docs) = (Spec::read(&files.spec)?.game, files.clone(), files.clone());
        let (preset, changes, undo_steps, gesture, drafts, stretched, last_edited) = Default::default();
        Ok(Settings {
            lab,
            files,
            preset,
            start,
            changes,
            docs,
            game,
            undo_steps,
            gesture,
            drafts,
            keystrokes: None,
            stretched,
            last_edited,
        })
    }

    /// Starts over from the files with the author's changes. Gives back what it could not use.
    pub fn start_from(&mut self, pairs: &Pairs) -> Vec<Error> {
        (self.preset, self.start) = (Overrides::default(), self.files.clone());
        self.reset();
        let mut errors = self.apply(pairs);
        match self.lab.plan(&self.docs) {
            Ok(_) => (self.preset, self.start) = (self.changes.clone(), self.docs.clone()),
            Err(error) => errors.push(error),
        }
        self.reset();
        errors
    }

    pub fn reset(&mut self) {
        self.go_back_to(Overrides::default());
    }

    /// Resets everything but the spec.
    pub fn reset_config(&mut self) {
        let mut kept = self.changes.clone();
        // A loop reads its injection from the spec, and nothing else.
        kept.retain(|path| addresses_spec(path) && (self.lab.has_battles || path != Param::RewardGold.knob().path));
        self.go_back_to(kept);
    }

    fn go_back_to(&mut self, changes: Overrides) {
        (self.changes, self.last_edited, self.keystrokes) = (changes, None, None);
        self.drafts.clear();
        self.stretched.clear();
        self.refresh();
    }

    fn refresh(&mut self) {
        self.docs = self.start.with(&self.changes);
        if let Ok(spec) = Spec::read(&self.docs.spec) {
            self.game = spec.game;
        }
    }

    /// Sets knobs exactly as written, as a link does. Gives back what it could not use.
    pub fn apply(&mut self, pairs: &[(String, String)]) -> Vec<Error> {
        if pairs.len() > limits::OVERRIDES {
            return vec![Problem::WrongLength { length: pairs.len(), min: 0, max: limits::OVERRIDES }.at("")];
        }
        let mut errors: Vec<Error> = pairs.iter().filter_map(|(path, text)| self.set(path, text).err()).collect();
        errors.truncate(MOST_ERRORS);
        self.refresh();
        errors
    }

    /// Takes on a whole spec, if it is valid.
    pub fn replace_spec(&mut self, doc: &Value) -> Result<()> {
        let (player, wanted) = (Spec::read(doc)?.player.name(), Inputs { spec: doc.clone(), config: Value::Null });
        self.undoably("", |settings| {
            settings.forget_spec();
            for knob in spec::KNOBS {
                let value = match (wanted.get(knob.path), knob.shape) {
                    (Value::Null, _) if settings.start.get(knob.path).is_null() && !doc["script"].is_null() => continue,
                    // What the spec leaves out must not show through from the start.
                    (Value::Null, Shape::Choice) => player.into(),
                    (Value::Null, _) if settings.start.get(knob.path).is_null() => continue,
                    (Value::Null, Shape::Flag) => false.into(),
                    (Value::Null, Shape::Int) => 0.into(),
                    (Value::Null, _) => Value::Array(Vec::new()),
                    (value, _) => value.clone(),
                };
                settings.store(knob, knob.path, value);
            }
            settings.refresh();
        });
        Ok(())
    }

    fn set(&mut self, path: &str, text: &str) -> Result<()> {
        let knob = self.docs.knob(&self.lab.config_knobs(), path)?;
        let value = typed::parse(knob, path, text)?;
        match split_path(path).filter(|_| knob.path == COPIES.path) {
            Some((id, _)) => {
                let mut deck = list(&self.docs.spec, DECK.path);
                set_copies(&mut deck, &id.into(), value.as_u64().unwrap_or(0) as usize);
                let deck = deck.into();
                DECK.check(&JsonCursor::named(&deck, DECK.path))?;
                self.store(&DECK, DECK.path, deck);
            }
            None => self.store(knob, path, value),
        }
        self.drafts.retain(|draft| draft.path != path);
        Ok(())
    }

    fn store(&mut self, knob: &Knob, path: &str, value: Value) {
        self.docs.put(path, value.clone());
        // A changed list of cards holds every change to a single card, so that the order of the two never matters.
        if path == CARDS.path || (split_path(path).is_some() && self.changes.has(CARDS.path)) {
            self.changes.retain(|known| split_path(known).is_none());
            let (cards, first) = (self.docs.get(CARDS.path), self.start.get(CARDS.path));
            return if cards == first {
                self.changes.retain(|known| known != CARDS.path)
            } else {
                self.changes.set(CARDS.path, cards.clone())
            };
        }
        let first = self.start.get(path);
        let is_default = first.is_null() && knob.default_value() == value;
        if *first == value || is_default {
            self.changes.retain(|known| known != path);
        } else {
            self.changes.set(path, value);
        }
    }

    fn forget_spec(&mut self) {
        self.changes.retain(|path| !addresses_spec(path));
        self.drafts.retain(|draft| !addresses_spec(&draft.path));
        (self.last_edited, self.keystrokes) = (None, None);
        self.docs = self.start.with(&self.changes);
    }

    /// Takes on another lab's spec. Says whether that changed anything.
    pub fn share_spec(&mut self, spec_changes: &Pairs) -> bool {
        let differs = self.spec_changes() != *spec_changes;
        if differs {
            self.undoably("shared", |settings| {
                settings.forget_spec();
                settings.apply(spec_changes);
            });
        }
        differs
    }

    /// Whether the cards or the rules are no longer those of the files.
    pub fn has_own_deck(&self) -> bool {
        [CARDS.path, DECK.path, "rules", "enemy"].iter().any(|&key| self.docs.spec[key] != self.files.spec[key])
    }

    /// Whether that took more than a nudge of a card's slider.
    pub fn has_made_deck(&self) -> bool {
        self.has_own_deck() && [CARDS.path, DECK.path, PLAYER.path].iter().any(|path| self.changes.has(path))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn changes(&self) -> Pairs {
        self.changes.to_pairs()
    }

    pub fn spec_changes(&self) -> Pairs {
        self.changes().into_iter().filter(|(path, _)| addresses_spec(path)).collect()
    }

    /// Everything that differs from the files, which is what a link holds.
    pub fn differences(&self) -> Pairs {
        let mut all = self.preset.clone();
        self.changes.iter().for_each(|(path, value)| all.set(path, value.clone()));
        all.retain(|path| self.docs.get(path) != self.files.get(path));
        all.to_pairs()
    }

    pub fn docs(&self) -> &Inputs {
        &self.docs
    }

    pub fn start(&self) -> &Inputs {
        &self.start
    }

    pub fn preset(&self) -> Pairs {
        self.preset.to_pairs()
    }

    pub fn has_preset(&self) -> bool {
        self.preset.iter().any(|(path, _)| !is_view(path))
    }

    pub fn is_changed(&self, path: &str) -> bool {
        self.changes.has(path)
    }
}
