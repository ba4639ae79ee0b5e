//! Takes the deck lab's spec to the labs that the reader asked for, and keeps it up to date there.

use super::{Effects, LabKey, Page};
use crate::command::Command;
use crate::effect::Effect;
use crate::loaded::{Borrowing, LoadedLab};
use crate::settings::Settings;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Overrides, addresses_spec};
use ashlab_labs::{LABS, Lab};
use ashlab_schema::seeds::{self, FRESH};
use ashlab_text::seek;

/// The lab whose spec others can run on. It is also where a single setting is opened.
pub fn lender() -> Option<&'static Lab> {
    LABS.iter().copied().find(|lab| lab.lends_spec())
}

fn can_borrow(lab: &LoadedLab) -> bool {
    lab.is_shared && lab.session.lab().borrows_spec() && lab.session.own().is_books_game()
}

fn has_lendable_spec(settings: &Settings) -> bool {
    settings.is_books_game() && settings.inputs().spec().read().is_ok()
}

impl Page {
    /// Starts or ends a lab's borrowing. Asked of the deck lab, it does so for every lab.
    pub(super) fn set_borrowing(&mut self, asked: &Lab, borrows: bool, effects: &mut Effects) {
        for kind in LABS.into_iter().filter(|kind| kind.borrows_spec() && (asked.lends_spec() || kind.id == asked.id)) {
            let started = self.started(kind).map(|(key, _)| key);
            let lab = started.and_then(|key| self.labs.get_mut(&key));
            let Some(address) = &mut self.address else { return };
            if !borrows {
                address.borrowers.remove(kind.id);
            } else if lab.as_deref().is_none_or(can_borrow) {
                address.borrowers.insert(kind.id);
                lab.map(LoadedLab::drop_spec_changes);
                effects.labs.extend(started.map(|key| (key, Effect::FellBehind)));
            }
        }
        if borrows {
            self.lend_deck(effects);
        }
    }

    /// Gives each borrower the deck lab's spec as it is now, and updates what every lab offers.
    pub(super) fn lend_deck(&mut self, effects: &mut Effects) {
        let Some(address) = &self.address else { return };
        let lender = lender().and_then(|kind| self.started(kind)).map(|(_, lab)| lab);
        let spec = lender.map(|lab| lab.session.own().spec_changes());
        let has_changes = spec.as_ref().is_some_and(|spec| *spec != Overrides::default());
        let is_valid = || lender.is_some_and(|lab| has_lendable_spec(lab.session.own()));
        let spec = spec.filter(|_| !address.borrowers.is_empty() && is_valid());
        let name = lender.and_then(|lab| lab.editor()?.saved_name(lab.session.own())).unwrap_or_default().to_owned();
        let borrows = |lab: &LoadedLab| address.borrowers.contains(lab.session.lab().id);
        let lacks = |lab: &LoadedLab| can_borrow(lab) && !borrows(lab);
        let any_lacks = self.labs.values().any(lacks);

        for (&key, lab) in self.labs.iter_mut().filter(|(_, lab)| lab.is_shared) {
            let borrowing = if borrows(lab) {
                Borrowing::Taken { name: name.clone() }
            } else if has_changes && (lacks(lab) || lab.session.lab().lends_spec() && any_lacks) {
                Borrowing::Offered
            } else {
                Borrowing::None
            };
            let is_changed = std::mem::replace(&mut lab.borrowing, borrowing) != lab.borrowing;
            if borrows(lab) && spec.as_ref().is_some_and(|spec| lab.borrow_spec(spec)) {
                effects.labs.push((key, Effect::FellBehind));
            } else if is_changed {
                effects.labs.push((key, Effect::Redraw));
            }
        }
    }

    /// Every borrower goes back to the book's spec. Knobs that an opened setting moved go back too.
    pub(super) fn recall_deck(&mut self, effects: &mut Effects) {
        let Some(address) = &mut self.address else { return };
        address.pending_settings.clear();
        let borrowers = std::mem::take(&mut address.borrowers);
        let borrows = |lab: &LoadedLab| lab.is_shared && borrowers.contains(lab.session.lab().id);
        for (&key, lab) in self.labs.iter_mut().filter(|(_, lab)| borrows(lab)) {
            let own = lab.session.own();
            let changes = own.changes();
            let mut moved = own.to_show(&own.borrowed_spec());
            moved.retain(|change| changes.contains(change));
            lab.reset_own_knobs(&moved.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>());
            lab.borrow_spec(&Overrides::default());
            effects.labs.push((key, Effect::FellBehind));
        }
    }

    /// Puts the spec of a lab that has just taken `setting` into the deck lab `target`, and lends it to the others.
    pub(super) fn open_setting(&mut self, from: LabKey, target: &Lab, setting: &Pairs, effects: &mut Effects) {
        let lender = self.started(target).map(|(key, _)| key);
        let Some((source, address)) = self.labs.get(&from).zip(self.address.as_mut()) else { return };
        let is_edit = address.borrowers.contains(source.session.lab().id);
        let mut spec = source.session.own().differences();
        spec.retain(|(path, _)| addresses_spec(path));
        // The deck lab should give exactly the rate that the solution was listed with.
        let is_exact = source.session.own().inputs().asks_all_shuffles();
        let shuffles: Pairs = is_exact.then(|| (FRESH.path.to_owned(), seeds::ALL.to_owned())).into_iter().collect();

        match lender.and_then(|key| Some((key, self.labs.get_mut(&key)?))) {
            Some((key, lab)) => {
                lab.take_spec(&spec, is_edit, &*self.platform);
                lab.move_own_knobs(&shuffles);
                effects.labs.push((key, Effect::FellBehind));
                let toasted = lab.update(Command::toast(seek::OPENED), &*self.platform);
                effects.labs.extend(toasted.into_iter().map(|effect| (key, effect)));
            }
            None => {
                for lab in self.labs.values_mut().filter(|lab| can_borrow(lab)) {
                    lab.borrow_spec(&lab.session.own().read_spec_changes(&spec));
                }
                address.set_pairs(target, [spec, shuffles].concat());
            }
        }
        self.set_borrowing(target, true, effects);
        for lab in self.labs.values_mut().filter(|lab| can_borrow(lab)) {
            lab.show_setting(setting);
        }
        let waiting = LABS.into_iter().filter(|kind| self.started(kind).is_none());
        let pending_settings = waiting.map(|kind| (kind.id, setting.clone())).collect();
        if let Some(address) = &mut self.address {
            address.pending_settings = pending_settings;
        }
    }
}
