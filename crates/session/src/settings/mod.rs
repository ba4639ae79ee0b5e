//! One lab's knobs: their starting values, the reader's changes, and text that was typed but refused.
//!
//! Each part keeps its own state. [`Settings`] keeps the parts consistent with one another.

mod drafts;
mod keystrokes;
mod layers;
mod ranges;
mod sliders;
mod undo;

pub use ashlab_engine::system::System;
pub use undo::DocumentId;

use ashlab_engine::battle::Game;
use ashlab_input::deck::{self, DeckOrder};
use ashlab_input::link::{MAX_ERRORS, Pairs};
use ashlab_input::overrides::{Inputs, Overrides, addresses_spec};
use ashlab_labs::panel::Panel;
use ashlab_labs::{Edit, Lab};
use ashlab_schema::card::CARDS;
use ashlab_schema::game::DECK;
use ashlab_schema::kind::{self, is_definition};
use ashlab_schema::knob::Knob;
use ashlab_schema::source::{ConfigSource, SpecSource};
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Error, Problem, Result, limits};
use ashlab_text::Lang;
use drafts::{Draft, Drafts};
use layers::Layers;
use ranges::RangeDrag;
use sliders::SliderEnds;
use std::sync::LazyLock;
use undo::UndoStack;

#[derive(Clone)]
pub struct Settings {
    pub lab: &'static Lab,
    layers: Layers,
    drafts: Drafts,
    undo: UndoStack,
    slider_ends: SliderEnds,
    range_drag: RangeDrag,
    deck_order: DeckOrder,
}

/// Whether a knob changes only how a result is shown.
pub fn is_view(path: &str) -> bool {
    path.starts_with("view.")
}

/// Reading.
impl Settings {
    pub fn inputs(&self) -> &Inputs {
        self.layers.current()
    }

    /// What a reset returns to.
    pub fn start(&self) -> &Inputs {
        self.layers.start()
    }

    pub fn system(&self) -> &System {
        self.layers.system()
    }

    /// A system with no battle in it has a game with no cards.
    pub fn game(&self) -> &Game {
        static NO_GAME: LazyLock<Game> = LazyLock::new(|| Game::new(Default::default(), Vec::new()));
        self.system().fight().map_or(&NO_GAME, |fight| &fight.game)
    }

    /// The text that defines the system, such as a formula, if it has one.
    pub fn definition(&self) -> Option<&str> {
        self.inputs().definition()
    }

    /// The contents of the definition's box, if they cannot run.
    pub fn unfinished_definition(&self) -> Option<&str> {
        self.refused().find(|draft| is_definition(&draft.path)).map(|draft| draft.text.as_str())
    }

    /// Whether the system is the book's game, which the presets and the hints are written for.
    pub fn is_books_game(&self) -> bool {
        self.inputs().format().is_reconstruction()
    }

    /// False if every run has to be waited for, so that even a small result is slow to come.
    pub fn runs_in_process(&self) -> bool {
        kind::of(self.system()).runs_in_process()
    }

    /// Everything that differs from the start, in the form that [`Settings::go_back_to`] takes.
    pub fn overrides(&self) -> &Overrides {
        self.layers.changes()
    }

    /// The same, as text.
    pub fn changes(&self) -> Pairs {
        self.overrides().to_pairs()
    }

    pub fn spec_changes(&self) -> Overrides {
        let mut changes = self.overrides().clone();
        changes.retain(addresses_spec);
        changes
    }

    pub fn is_changed(&self, path: &str) -> bool {
        self.overrides().has(path)
    }

    /// Everything that differs from the files, which is what a copied link holds.
    pub fn differences(&self) -> Pairs {
        self.layers.differences()
    }

    pub(crate) fn preset(&self) -> Pairs {
        self.layers.preset().to_pairs()
    }

    pub fn borrowed_spec(&self) -> Pairs {
        self.layers.borrowed().to_pairs()
    }

    /// Whether a reset goes back to values that the book prints.
    pub fn starts_from_book(&self) -> bool {
        self.layers.starts_from_files() && self.is_books_game()
    }

    /// Whether the cards or the rules differ from those of the files.
    pub fn has_own_deck(&self) -> bool {
        self.is_books_game() && !deck::has_same_deck(&self.inputs().spec(), &self.layers.files().spec())
    }

    /// Whether the reader has changed the list of cards or the deck, and not only a card's numbers.
    pub fn has_other_cards(&self) -> bool {
        self.has_own_deck() && [CARDS.path, DECK.path].iter().any(|path| self.is_changed(path))
    }

    pub fn draft(&self, path: &str) -> Option<&Draft> {
        self.drafts.get(path)
    }

    pub fn refused(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.refused()
    }

    pub fn has_refusal(&self) -> bool {
        self.refused().next().is_some()
    }

    pub fn last_edited(&self) -> Option<&str> {
        self.drafts.last_edited()
    }

    /// The lab's controls. `only` lists the knobs to show; `None` shows the lab's own choice.
    pub fn panel(&self, lang: Lang, only: Option<&[String]>) -> Panel<'_> {
        let mut panel = Panel::new(lang, self.inputs(), self.system());
        (self.lab.controls)(&mut panel);
        if let Some(paths) = only {
            panel.show_only(paths, &self.lab.config_knobs());
        }
        self.slider_ends.stretch(&mut panel);
        panel
    }

    /// The changes to the lab's own knobs that centre its axes and its operating point on a setting of the spec.
    /// Each axis keeps its width and its step, so showing a setting twice changes nothing more.
    pub fn to_show(&self, setting: &Pairs) -> Pairs {
        if setting.is_empty() {
            return Vec::new();
        }
        self.lab.centred_on(self.inputs(), &self.layers.system_at(setting))
    }
}

/// Changes that come from an author, a link, a file or another lab.
impl Settings {
    pub fn new(lab: &'static Lab, files: Inputs) -> Result<Settings> {
        Ok(Settings {
            lab,
            layers: Layers::new(lab, files)?,
            drafts: Drafts::default(),
            undo: UndoStack::default(),
            slider_ends: SliderEnds::default(),
            range_drag: RangeDrag::default(),
            deck_order: DeckOrder::default(),
        })
    }

    /// Starts over from the files with the author's changes. Returns an error for each that it could not use.
    pub fn start_from(&mut self, pairs: &Pairs) -> Vec<Error> {
        self.layers.set_preset(Overrides::default());
        let mut errors = self.apply(pairs);
        match self.lab.plan(self.inputs()) {
            Ok(_) => self.layers.set_preset(self.overrides().clone()),
            Err(error) => errors.push(error),
        }
        self.reset();
        errors
    }

    pub fn reset(&mut self) {
        self.go_back_to(Overrides::default());
    }

    /// Resets everything but one knob and the text in its box.
    pub(crate) fn reset_all_but(&mut self, kept_path: &str) {
        let mut kept = self.overrides().clone();
        kept.retain(|path| path == kept_path);
        let draft = self.draft(kept_path).cloned();
        self.go_back_to(kept);
        if let Some(draft) = draft {
            self.drafts.put(draft);
        }
    }

    pub(crate) fn reset_knobs(&mut self, paths: &[&str]) {
        self.layers.retain_changes(|path| !paths.contains(&path));
    }

    pub fn go_back_to(&mut self, changes: Overrides) {
        self.layers.set_changes(changes);
        self.drafts = Drafts::default();
        self.slider_ends = SliderEnds::default();
        self.range_drag = RangeDrag::default();
    }

    /// Sets exactly the knobs named, as a link does. Returns an error for each that it could not use.
    pub fn apply(&mut self, pairs: &[(String, String)]) -> Vec<Error> {
        if pairs.len() > limits::OVERRIDES {
            return vec![Problem::WrongLength { length: pairs.len(), min: 0, max: limits::OVERRIDES }.at("")];
        }
        let pairs = layers::in_order_of_use(pairs);
        let mut errors: Vec<Error> = pairs.filter_map(|(path, text)| self.set(path, text).err()).collect();
        errors.truncate(MAX_ERRORS);
        self.layers.refresh();
        errors
    }

    /// [`Settings::apply`], failing with its first error.
    pub fn try_apply(&mut self, pairs: &[(String, String)]) -> Result<()> {
        self.apply(pairs).into_iter().next().map_or(Ok(()), Err)
    }

    /// Makes `pairs` the only changes, as one undo step. If that changes the spec, it is another document.
    pub fn restore(&mut self, pairs: &Pairs) -> Vec<Error> {
        let spec = self.inputs().spec();
        self.end_gesture();
        let errors = self.undoably("", |settings| {
            settings.reset();
            settings.apply(pairs)
        });
        if self.inputs().spec() != spec {
            self.begin_document();
        }
        errors
    }

    fn set(&mut self, path: &str, text: &str) -> Result<()> {
        let change = self.inputs().read_change(&self.lab.config_knobs(), self.system(), path, text)?;
        self.layers.store(&change.knob, &change.path, change.value);
        if change.moves_items {
            self.drafts.remove_items_of(&change.path);
        }
        self.drafts.remove(path);
        Ok(())
    }

    /// Takes a whole spec of cards as one undo step, if it is valid.
    pub fn replace_spec(&mut self, spec: &SpecSource) -> Result<()> {
        let values = deck::spec_values(self.start(), spec)?;
        self.undoably("", |settings| {
            settings.forget_spec();
            for (knob, value) in values {
                settings.layers.store(knob, knob.path, value);
            }
            settings.layers.refresh();
        });
        Ok(())
    }

    /// Gives the lab's own knobs the values of `config`, or else their defaults.
    pub fn replace_config(&mut self, config: &ConfigSource) -> Result<()> {
        let pair = |knob: &Knob| {
            let value = config.value_at(knob.path).or_default_of(knob);
            (!value.is_unset()).then(|| (knob.path.to_owned(), value.to_string()))
        };
        self.try_apply(&self.lab.config_knobs().into_iter().filter_map(pair).collect::<Pairs>())
    }

    /// Makes these the only changes to the spec, as one undo step.
    pub(crate) fn set_spec_changes(&mut self, changes: &Pairs) {
        self.undoably("", |settings| {
            settings.forget_spec();
            settings.apply(changes);
        });
    }

    fn forget_spec(&mut self) {
        self.drafts.forget_spec();
        self.layers.retain_changes(|path| !addresses_spec(path));
    }

    /// Parses a link's changes to another lab's spec.
    pub(crate) fn read_spec_changes(&self, pairs: &Pairs) -> Overrides {
        let mut other = self.clone();
        other.layers.set_borrowed(Overrides::default());
        other.apply(&pairs.iter().filter(|(path, _)| addresses_spec(path)).cloned().collect::<Pairs>());
        other.overrides().clone()
    }

    /// Starts from another lab's changes to the spec. Those made here stay on top, unless that lab has since changed
    /// the same knob. Returns whether there was anything new.
    pub(crate) fn borrow_spec(&mut self, spec: &Overrides) -> bool {
        if self.layers.borrowed() == spec {
            return false;
        }
        let kept = self.overrides().rebased(self.layers.borrowed(), spec);
        let before = self.inputs().clone();
        self.drafts.forget_spec();
        self.layers.set_borrowed(spec.clone());
        self.layers.set_changes(kept);
        self.drop_stale_moves(&before);
        true
    }

    /// Moves played by hand are positions in a hand, which mean nothing once other cards are dealt.
    fn drop_stale_moves(&mut self, before: &Inputs) {
        let Some(moves) = self.lab.hand_moves else { return };
        if self.is_changed(moves.path) && !deck::deals_same_hands(&before.spec(), &self.inputs().spec()) {
            self.drafts.remove(moves.path);
            self.reset_knobs(&[moves.path]);
        }
    }

    /// The deck of `after`, an edit of the spec `before`, in an order that does not depend on earlier edits.
    pub fn arrange_deck(&mut self, before: &SpecSource, after: &SpecSource) -> KnobValue {
        self.deck_order.arrange(&self.layers.start().spec(), before, after)
    }
}

/// The reader's edits, and undo.
impl Settings {
    /// Takes what a reader typed or dragged.
    pub fn edit(&mut self, path: &str, text: &str) {
        self.drafts.stop_typing_unless(path, text);
        let error = self.undoably(path, |settings| {
            if let Some(before) = settings.drafts.changes_before_typing() {
                settings.layers.set_changes(before.clone());
            }
            settings.set_with_linked(path, text).err()
        });
        if error.is_none() && !is_view(path) {
            self.drafts.mark_edited(path);
        }
        self.drafts.put_entered(path, text, error);
    }

    /// Sets a knob, and the knobs that the lab moves along with it.
    pub(crate) fn set_with_linked(&mut self, path: &str, text: &str) -> Result<()> {
        let before = self.inputs().clone();
        self.set(path, text)?;
        if deck::is_copies(path) {
            let deck = self.arrange_deck(&before.spec(), &self.inputs().spec());
            self.layers.store(&DECK, DECK.path, deck);
        }
        let value = &self.inputs().value_at(path);
        let edit = Edit { path, value, before: &before, start: self.layers.unchanged(), system: self.system() };
        self.apply(&(self.lab.linked_changes)(&edit));
        self.drop_stale_moves(&before);
        Ok(())
    }

    /// Takes back an edit that its knob accepted but the lab cannot run. The text stays in its box, with the error.
    pub(crate) fn refuse(&mut self, path: &str, text: &str, error: Error, before: Overrides) {
        self.layers.set_changes(self.drafts.changes_before_typing().cloned().unwrap_or(before));
        self.drafts.put_entered(path, text, Some(error));
    }

    /// Call with a box's text before each [`Settings::edit`] of it, so that a refused value takes back its prefixes.
    pub fn note_typing(&mut self, path: &str, text: &str) {
        self.drafts.note_key(path, text, self.layers.changes());
    }

    /// Whether `text` is one key away from what was last typed into the same box.
    pub(crate) fn continues_typing(&self, path: &str, text: &str) -> bool {
        self.drafts.continues_typing(path, text)
    }

    /// Keeps unfinished text in its box without giving it to the knob.
    pub(crate) fn hold(&mut self, path: &str, text: &str) {
        self.drafts.put_unfinished(path, text);
    }

    /// Call before a slider changes its knob, so that the slider's ends stay where they are.
    pub(crate) fn pin_slider(&mut self, path: &str) {
        self.range_drag.note_move(path, self.layers.current());
        if self.inputs().value_at(path).as_i64().is_some_and(|value| self.slider_ends.covers(path, value)) {
            return;
        }
        let panel = self.panel(Lang::default(), Some(&[path.to_owned()]));
        if let Some(ends) = panel.find(path).map(|control| control.knob.slider) {
            self.slider_ends.remember(path, ends);
        }
    }

    /// The change that keeps the other end of the range that `path` bounds on its own side.
    pub(crate) fn pushed_end(&self, path: &str) -> Option<(String, String)> {
        self.range_drag.pushed_end(path, self.inputs())
    }

    /// Makes what `action` does one undo step. Consecutive actions with the same non-empty `gesture` share a step.
    pub fn undoably<T>(&mut self, gesture: &str, action: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.undo.begin_step(self.layers.changes());
        let result = action(self);
        if let Some(before) = before {
            self.undo.end_step(gesture, before, self.layers.changes());
        }
        result
    }

    /// The next edit is a step of its own, even if it is to the same knob.
    pub(crate) fn end_gesture(&mut self) {
        self.undo.end_gesture();
        self.drafts.stop_typing();
        self.range_drag = RangeDrag::default();
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(changes) = self.undo.pop() {
            self.go_back_to(changes);
        }
    }

    pub(crate) fn forget_undo(&mut self) {
        self.undo.clear();
    }

    pub fn document(&self) -> DocumentId {
        self.undo.document()
    }

    /// Call once the spec has become another deck or formula, rather than a later version of the same one.
    pub fn begin_document(&mut self) {
        self.undo.begin_document();
        self.deck_order = DeckOrder::default();
    }
}
