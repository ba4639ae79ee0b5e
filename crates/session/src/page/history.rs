//! Keeps the shared labs and the address in step, whichever of them changes.

use super::address::Address;
use super::lending::lender;
use super::{Effects, Entry, InitialState, LabKey, Page, ScrollReason, Write};
use crate::command::Command;
use crate::effect::Effect;
use crate::loaded::LoadedLab;
use crate::platform::Platform;
use crate::settings::is_view;
use ashlab_input::link::{PARAGRAPH, Pairs};
use ashlab_input::overrides::Overrides;
use ashlab_labs::{LABS, Lab, SELECTED_CELL};

fn open(address: &Address, lab: &mut LoadedLab, platform: &dyn Platform) {
    let kind = lab.session.lab();
    let borrows = address.borrowers.contains(kind.id);
    let changes_of = |kind: &Lab, borrows| match address.names(kind) {
        true => lab.preset_edits.read_link(address.pairs_for(kind), borrows),
        false => Pairs::new(),
    };
    let borrowed = match lender().filter(|_| borrows) {
        Some(lender) => lab.session.own().read_spec_changes(&changes_of(lender, false)),
        None => Overrides::default(),
    };
    let changes = changes_of(kind, borrows);
    lab.borrow_spec(&borrowed);
    let mut errors = lab.restore(changes);
    let is_opened = address.opens(kind);
    if is_opened {
        errors.extend(address.link.errors.iter().cloned());
    }
    lab.alerts.set_link_errors(errors);
    lab.showing.paragraph = address.link.attribute(PARAGRAPH).filter(|_| is_opened).map(str::to_owned);
    let saved_as = address.saved_ids.get(kind.id).copied().flatten();
    lab.with_editor(|editor, lab| editor.reattach(lab, saved_as, platform));
}

/// Opens what the reader last worked on, unless the address says what the lab should show. Returns whether it did.
fn resume(address: &Address, lab: &mut LoadedLab, platform: &dyn Platform) -> bool {
    !address.decides(lab.session.lab()) && lab.with_editor(|editor, lab| editor.resume(lab, platform)) == Some(true)
}

/// The changes that add an entry to the history. Switching charts, or stepping through a replay, adds none.
fn steps_of(pairs: &Pairs) -> Vec<&(String, String)> {
    pairs.iter().filter(|(path, _)| !is_view(path) || path == SELECTED_CELL.path).collect()
}

impl Page {
    pub(super) fn join(&mut self, key: LabKey, mut lab: LoadedLab, initial: &InitialState, effects: &mut Effects) {
        let is_first = self.address.is_none();
        let address = self.address.get_or_insert_with(|| Address::of(&initial.entry));
        effects.chapter = address.chapter.filter(|_| is_first).zip(Some(ScrollReason::Link));
        open(address, &mut lab, &*self.platform);
        // Back must find resumed work as it was, but a link from outside is left as it came.
        let is_link = initial.entry.saved_ids.is_none() && !initial.entry.fragment.is_empty();
        let is_recorded = resume(address, &mut lab, &*self.platform) && !is_link;
        if is_recorded {
            address.chapter.get_or_insert(lab.session.lab());
        }
        let id = lab.session.lab().id;
        let setting = address.pending_settings.remove(id).filter(|_| address.borrowers.contains(id));
        let is_moved = setting.is_some_and(|setting| lab.show_setting(&setting));
        lab.session.own_settings().forget_undo();
        self.labs.insert(key, lab);
        self.lend_deck(effects);
        effects.labs.retain(|(other, _)| *other != key);
        if is_recorded || is_moved {
            effects.address = self.entry().map(|entry| (Write::Replace, entry));
        }
    }

    /// Call when Back, Forward or a link has changed the address.
    pub fn follow(&mut self, entry: &Entry) -> Effects {
        let mut effects = Effects::default();
        let Some(address) = &mut self.address else { return effects };
        let left = std::mem::replace(address, Address::of(entry)).chapter;
        effects.chapter = address
            .chapter
            .filter(|chapter| left.is_none_or(|left| left.id != chapter.id))
            .zip(Some(ScrollReason::History));
        // Back has reached the page as it was before any work.
        let is_untouched = entry.saved_ids.is_none() && entry.fragment.is_empty();
        for (&key, lab) in self.labs.iter_mut().filter(|(_, lab)| lab.is_shared) {
            open(address, lab, &*self.platform);
            if !is_untouched {
                resume(address, lab, &*self.platform);
            }
            effects.labs.push((key, Effect::FellBehind));
        }
        self.lend_deck(&mut effects);
        // With the saved ids, a reload shows what is on screen now.
        if is_untouched {
            effects.address =
                self.entry().map(|now| (Write::Replace, Entry { saved_ids: now.saved_ids, ..entry.clone() }));
        }
        self.gesture = None;
        self.begin_step();
        effects
    }

    /// A chapter link moves to its lab and keeps every knob.
    pub fn go_to(&mut self, chapter: &'static Lab) -> Effects {
        let mut effects = Effects { chapter: Some((chapter, ScrollReason::Navigate)), ..Effects::default() };
        self.gesture = None;
        self.begin_step();
        self.record(chapter, true, &mut effects);
        effects
    }

    pub(super) fn update_and_record(&mut self, key: LabKey, command: Command, effects: &mut Effects) {
        let Some(lab) = self.labs.get(&key) else { return };
        let kind = lab.session.lab();
        let is_shared = lab.is_shared;
        let pairs = lab.to_pairs();
        let saved_as = lab.saved_as();
        let changes_borrowing = matches!(command, Command::TakeDeck | Command::LeaveDeck);
        let is_deck_reset = command == Command::Reset && kind.lends_spec();
        let setting = if let Command::OpenSetting(setting) = &command { Some(setting.clone()) } else { None };
        if is_shared && changes_borrowing {
            self.set_borrowing(kind, command == Command::TakeDeck, effects);
        }

        let Some(lab) = self.labs.get_mut(&key) else { return };
        effects.labs.extend(lab.update(command, &*self.platform).into_iter().map(|effect| (key, effect)));
        if !is_shared {
            return;
        }
        let new_pairs = lab.to_pairs();
        let is_step = changes_borrowing || steps_of(&new_pairs) != steps_of(&pairs);
        let is_changed = is_step || new_pairs != pairs || lab.saved_as() != saved_as;
        if is_changed {
            lab.showing.paragraph.clone_from(&self.paragraph);
        }
        let can_open =
            lab.alerts.errors.is_empty() && lab.session.attempt.is_none() && lab.session.own().is_books_game();

        if is_deck_reset {
            self.recall_deck(effects);
        }
        if let Some((setting, target)) = setting.filter(|_| can_open).zip(lender()) {
            self.open_setting(key, target, &setting, effects);
            effects.chapter = Some((target, ScrollReason::Setting));
            return self.record(target, true, effects);
        }
        self.lend_deck(effects);
        if is_changed {
            self.record(kind, is_step, effects);
        }
    }

    fn record(&mut self, chapter: &'static Lab, is_step: bool, effects: &mut Effects) {
        let Some(address) = &mut self.address else { return };
        address.chapter = Some(chapter);
        let write = match &self.gesture {
            _ if is_step && !self.step_is_recorded => Write::Push,
            Some(_) => Write::Amend,
            None => Write::Replace,
        };
        self.step_is_recorded |= is_step;
        effects.address = self.entry().map(|entry| (write, entry));
    }

    /// The address for the shared labs as they are now.
    pub(crate) fn entry(&self) -> Option<Entry> {
        let address = self.address.as_ref()?;
        let started = |kind: &Lab| self.started(kind).map(|(_, lab)| lab);
        let paragraph = address.chapter.and_then(started).and_then(|lab| lab.showing.paragraph.as_deref());
        let part_of = |kind: &Lab| {
            let lab = started(kind)?;
            let changes = lab.to_pairs();
            let is_named = !changes.is_empty() || address.opened().id == kind.id;
            let borrows = address.borrowers.contains(kind.id);
            Some(if is_named { lab.preset_edits.write_link(changes, borrows) } else { changes })
        };
        let fragment = address.write(paragraph, part_of);
        let mut saved_ids = address.saved_ids.clone();
        for lab in LABS.into_iter().filter_map(started).filter(|lab| lab.editor().is_some()) {
            saved_ids.insert(lab.session.lab().id.to_owned(), lab.saved_as());
        }
        Some(Entry { fragment, saved_ids: Some(saved_ids) })
    }
}
