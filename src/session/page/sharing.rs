//! Keeps the shared labs and the address in step, whichever of them changes.

use super::address::Address;
use super::{Arrival, Effects, Entry, LabKey, Memo, Occasion, Page, Write};
use crate::input::link::{Link, Pairs};
use crate::input::overrides::addresses_spec;
use crate::lab::{LABS, Lab, deck};
use crate::schema::formula::TEXT;
use crate::schema::spec::Spec;
use crate::session::command::Command;
use crate::session::effect::Effect;
use crate::session::loaded::LoadedLab;
use crate::session::platform::Platform;
use crate::text::seek;

/// The lab that best shows one setting.
pub static SETTING_LAB: &Lab = &deck::LAB;

fn open(address: &Address, lab: &mut LoadedLab, platform: &dyn Platform) {
    let is_opened = address.opens(lab.session.lab());
    let mut errors = lab.restore(address.pairs_for(lab.session.lab()));
    // What is wrong with the spec or the whole link is said once.
    errors.retain(|error| is_opened || !addresses_spec(&error.path));
    errors.extend(address.link.errors.iter().filter(|_| is_opened).cloned());
    lab.complain_of_link(errors);
    lab.find_deck(address.deck, platform);
}

/// Opens the formula that was last worked on, unless a link or the history says what the lab should show.
fn resume_formula(address: &Address, lab: &mut LoadedLab, arrival: &Arrival, platform: &dyn Platform) {
    let this = lab.session.lab();
    if arrival.entry.memo.is_none() && !address.opens(this) && address.pairs_for(this).is_empty() {
        let resumed = lab.resume_deck(platform);
        lab.find_deck(resumed, platform);
    }
}

impl Page {
    pub(super) fn join(&mut self, key: LabKey, mut lab: LoadedLab, arrival: &Arrival, effects: &mut Effects) {
        let is_first = self.address.is_none();
        let address = self.address.get_or_insert_with(|| Address::of(&arrival.entry));
        open(address, &mut lab, &*self.platform);
        effects.chapter = address.chapter.filter(|_| is_first).zip(Some(Occasion::Link));
        // A link shows what its sender saw, even the book's deck. Only a plain visit resumes the reader's own.
        let is_plain = arrival.entry.memo.is_none() && address.chapter.is_none() && !address.link.has_changes();
        if lab.session.lab().edits_formula() {
            resume_formula(address, &mut lab, arrival, &*self.platform);
        }
        let is_plain = is_plain && !lab.session.lab().edits_formula();
        let resumed = (is_first && is_plain && arrival.may_resume).then(|| lab.resume_deck(&*self.platform)).flatten();
        if resumed.is_some() {
            (address.chapter, address.deck) = (Some(&deck::LAB), resumed);
            address.spec = Some(lab.session.own().spec_changes());
            lab.find_deck(resumed, &*self.platform);
        }
        lab.session.own_settings().forget_undo();
        self.labs.insert(key, lab);
        effects.address = resumed.and_then(|_| self.entry()).map(|entry| (Write::Replace, entry));
    }

    /// Call when Back, Forward or a link has changed the address.
    pub fn follow(&mut self, entry: &Entry) -> Effects {
        let mut effects = Effects::default();
        let Some(address) = &mut self.address else { return effects };
        let left = std::mem::replace(address, Address::of(entry)).chapter;
        effects.chapter = address
            .chapter
            .filter(|chapter| left.is_none_or(|left| left.id != chapter.id))
            .zip(Some(Occasion::History));
        for (&key, lab) in self.labs.iter_mut().filter(|(_, lab)| lab.is_shared) {
            open(address, lab, &*self.platform);
            effects.labs.push((key, Effect::FellBehind));
        }
        // With a memo, a reload of a plain address shows what is on screen now, and does not resume a saved deck.
        if entry.memo.is_none() && address.chapter.is_none() && entry.fragment.is_empty() {
            effects.address = Some((Write::Replace, Entry { memo: Some(Memo::default()), ..entry.clone() }));
        }
        self.gesture = None;
        self.begin_step();
        effects
    }

    /// A chapter link moves to its lab and keeps every knob.
    pub fn go_to(&mut self, chapter: &'static Lab) -> Effects {
        let mut effects = Effects { chapter: Some((chapter, Occasion::Navigate)), ..Effects::default() };
        self.gesture = None;
        self.begin_step();
        self.record(chapter, &mut effects);
        effects
    }

    pub(super) fn update_and_share(&mut self, key: LabKey, command: Command, effects: &mut Effects) {
        let Some(lab) = self.labs.get_mut(&key) else { return };
        let (own, mut chapter) = (lab.session.own(), lab.session.lab());
        let before = lab.is_shared.then(|| (lab.to_pairs(), own.spec_changes(), own.lineage(), lab.saved_as()));
        let (is_reset, setting) = match &command {
            Command::OpenSetting(setting) => (false, Some(setting.clone())),
            other => (*other == Command::Reset, None),
        };
        effects.labs.extend(lab.update(command, &*self.platform).into_iter().map(|effect| (key, effect)));
        let Some((pairs, spec, lineage, saved_as)) = before else { return };

        let (own, is_changed) = (lab.session.own(), lab.to_pairs() != pairs || lab.saved_as() != saved_as);
        let (new_spec, is_other_deck) = (own.spec_changes(), own.lineage() != lineage);
        let setting = setting.filter(|_| lab.complaints.is_empty() && lab.session.attempt.is_none());
        let had_formula = spec.iter().any(|(path, _)| path == TEXT.path);
        let setting = setting.filter(|_| own.formula().is_none());
        if had_formula && own.formula().is_none() {
            self.rejoin_shared_spec(key, effects);
        } else if new_spec != spec && Spec::read(&own.docs().spec).is_ok() {
            self.share_spec(key, &new_spec, is_other_deck, effects);
            if is_reset {
                let dropped = spec.into_iter().filter(|change| !new_spec.contains(change)).collect();
                self.stop_showing(&dropped, effects);
            }
        }
        if let Some(setting) = &setting {
            self.show_setting(setting, effects);
            (chapter, effects.chapter) = (SETTING_LAB, Some((SETTING_LAB, Occasion::Setting)));
        }
        if is_changed || setting.is_some() {
            self.record(chapter, effects);
        }
    }

    /// A lab that gives up its formula goes back to the spec that the others have.
    fn rejoin_shared_spec(&mut self, key: LabKey, effects: &mut Effects) {
        let Some((address, lab)) = self.address.as_ref().zip(self.labs.get_mut(&key)) else { return };
        let mut shared = address.pairs_for(&deck::LAB);
        shared.retain(|(path, _)| addresses_spec(path));
        if lab.take_spec(&shared, false, &*self.platform) {
            effects.labs.push((key, Effect::FellBehind));
        }
    }

    fn share_spec(&mut self, from: LabKey, spec: &Pairs, is_other_deck: bool, effects: &mut Effects) {
        for (&key, other) in self.labs.iter_mut().filter(|(key, lab)| **key != from && lab.is_shared) {
            if other.take_spec(spec, is_other_deck, &*self.platform) {
                effects.labs.push((key, Effect::FellBehind));
            }
        }
        if let Some(address) = &mut self.address {
            address.spec = Some(spec.clone());
        }
    }

    /// Moves the labs whose own knobs would hide a setting of the spec.
    fn show_setting(&mut self, setting: &Pairs, effects: &mut Effects) {
        for (&key, lab) in self.labs.iter_mut().filter(|(_, lab)| lab.is_shared) {
            let mut moved = lab.session.own().to_show(setting);
            moved.retain(|(path, _)| !lab.restrictions.is_locked(path));
            if lab.move_own_knobs(&moved) {
                effects.labs.push((key, Effect::FellBehind));
            }
            if lab.session.lab().id == SETTING_LAB.id {
                let toasted = lab.update(Command::toast(seek::OPENED), &*self.platform);
                effects.labs.extend(toasted.into_iter().map(|effect| (key, effect)));
            }
        }
    }

    /// Knobs that stand where [`Page::show_setting`] would put them go back when the setting does.
    fn stop_showing(&mut self, setting: &Pairs, effects: &mut Effects) {
        for (&key, lab) in self.labs.iter_mut().filter(|(_, lab)| lab.is_shared) {
            let (mut followed, changes) = (lab.session.own().to_show(setting), lab.session.own().changes());
            followed.retain(|change| changes.contains(change));
            if lab.reset_own_knobs(&followed.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>()) {
                effects.labs.push((key, Effect::FellBehind));
            }
        }
    }

    fn record(&mut self, chapter: &'static Lab, effects: &mut Effects) {
        let Some(address) = &mut self.address else { return };
        address.chapter = Some(chapter);
        let write = match (std::mem::replace(&mut self.step_is_recorded, true), &self.gesture) {
            (false, _) => Write::Push,
            (true, Some(_)) => Write::Amend,
            (true, None) => Write::Replace,
        };
        effects.address = self.entry().map(|entry| (write, entry));
    }

    /// The address for the shared labs as they are now.
    pub fn entry(&self) -> Option<Entry> {
        let address = self.address.as_ref()?;
        let started = |id: &str| self.labs.values().find(|lab| lab.is_shared && lab.session.lab().id == id);
        let opened = address.chapter.unwrap_or(LABS[0]);
        let mut link = Link::to(opened.id);
        for lab in [opened].into_iter().chain(LABS.into_iter().filter(|lab| lab.id != opened.id)) {
            link.add(lab.id, started(lab.id).map_or_else(|| address.pairs_for(lab), LoadedLab::to_pairs));
        }
        let deck = started(deck::LAB.id).map_or(address.deck, LoadedLab::saved_as);
        Some(Entry { fragment: link.fragment(), memo: Some(Memo { deck }) })
    }
}
