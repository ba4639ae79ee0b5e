//! Every lab on a page. The address holds the state of those marked `shared`.
//!
//! A change in one lab stays there. Only the deck lab's spec reaches others, and only those that the reader took it to.

mod address;
mod gesture;
mod history;
mod lending;
mod sharing;

pub use address::{Entry, Write};
pub use lending::lender;

use super::command::Command;
use super::editor::EditorFactory;
use super::effect::Effect;
use super::loaded::LoadedLab;
use super::platform::Platform;
use address::Address;
use ashlab_input::link::Pairs;
use ashlab_labs::Lab;
use gesture::Gesture;
use std::collections::BTreeMap;

/// Names a lab for as long as it is on the page.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct LabKey(u32);

/// What is left for the browser to do, in order.
#[derive(Default)]
#[must_use]
pub struct Effects {
    pub address: Option<(Write, Entry)>,
    pub labs: Vec<(LabKey, Effect)>,
    /// The chapter to scroll to.
    pub chapter: Option<(&'static Lab, ScrollReason)>,
}

/// Why the page goes to a chapter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScrollReason {
    /// The page was opened on a link to it.
    Link,
    History,
    /// A chapter link was clicked.
    Navigate,
    /// A setting was opened in it.
    Setting,
}

/// What a lab starts from when it is added to the page.
#[derive(Default)]
pub struct InitialState {
    /// The address, which a shared lab starts from.
    pub entry: Entry,
    /// What [`Page::remove`] gave when the same element last left the page.
    pub kept: Pairs,
}

pub struct Page {
    platform: Box<dyn Platform>,
    editor_factory: EditorFactory,
    labs: BTreeMap<LabKey, LoadedLab>,
    /// Labs that `share` joins. Each pair is here in both orders.
    partners: Vec<(LabKey, LabKey)>,
    keys_issued: u32,
    /// `None` until a shared lab arrives.
    address: Option<Address>,
    gesture: Option<Gesture>,
    /// Whether the step in progress has an entry of the history yet.
    step_is_recorded: bool,
    /// The id of the part of the text that the reader is working in.
    paragraph: Option<String>,
}

impl Page {
    pub fn new(platform: Box<dyn Platform>) -> Page {
        Page {
            platform,
            editor_factory: |_| None,
            labs: BTreeMap::new(),
            partners: Vec::new(),
            keys_issued: 0,
            address: None,
            gesture: None,
            step_is_recorded: false,
            paragraph: None,
        }
    }

    /// Labs that are added from now on get their editors from `factory`. Until then no lab has one.
    pub fn install_editors(&mut self, factory: EditorFactory) {
        self.editor_factory = factory;
    }

    pub fn lab(&self, key: LabKey) -> Option<&LoadedLab> {
        self.labs.get(&key)
    }

    /// The lab is behind until it gets a command.
    pub fn add(&mut self, mut lab: LoadedLab, initial: InitialState) -> (LabKey, Effects) {
        lab.set_editor((self.editor_factory)(&lab));
        self.keys_issued += 1;
        let key = LabKey(self.keys_issued);
        let mut effects = Effects::default();
        if lab.is_shared {
            self.join(key, lab, &initial, &mut effects);
        } else {
            // The author's text describes its settings, so it does not resume the reader's saved work.
            let errors = lab.restore(initial.kept);
            lab.alerts.errors.extend(errors.into_iter().map(Into::into));
            lab.with_editor(|editor, lab| editor.reattach(lab, None, &*self.platform));
            lab.session.own_settings().forget_undo();
            self.labs.insert(key, lab);
        }
        (key, effects)
    }

    /// Returns what the reader had changed.
    pub fn remove(&mut self, key: LabKey) -> Pairs {
        let kept = self.labs.remove(&key).map(|lab| lab.to_pairs()).unwrap_or_default();
        self.partners.retain(|&(one, other)| one != key && other != key);
        self.address.take_if(|_| self.labs.values().all(|lab| !lab.is_shared));
        kept
    }

    pub fn update(&mut self, key: LabKey, command: Command) -> Effects {
        let mut effects = Effects::default();
        let Some(lab) = self.labs.get_mut(&key) else { return effects };
        if command.is_background() {
            effects.labs.extend(lab.update(command, &*self.platform).into_iter().map(|effect| (key, effect)));
            return effects;
        }
        let was_moving = std::mem::replace(&mut self.gesture, Gesture::of(key, &command));
        let goes_on = was_moving.as_ref().is_some_and(|gesture| gesture.goes_on(key, &command, &lab.session.settings));
        // Its last move may still be waiting to reach the address.
        let has_ended = self.gesture.is_none() && (goes_on || command == Command::EndGesture);
        if was_moving.is_some() && has_ended && self.step_is_recorded {
            effects.address = self.entry().map(|entry| (Write::Replace, entry));
        }
        if !goes_on {
            self.begin_step();
        }
        if command != Command::EndGesture {
            let is_reset = command == Command::Reset;
            self.update_and_record(key, command, &mut effects);
            self.update_partners(key, is_reset, &mut effects);
        }
        effects
    }

    /// Call when the reader turns to a part of the text, or with `None` to anything else.
    pub fn point_at(&mut self, paragraph: Option<String>) {
        self.paragraph = paragraph;
    }

    /// The shared lab of a kind, once it has started.
    fn started(&self, kind: &Lab) -> Option<(LabKey, &LoadedLab)> {
        let is_it = |lab: &LoadedLab| lab.is_shared && lab.session.lab().id == kind.id;
        self.labs.iter().find(|(_, lab)| is_it(lab)).map(|(&key, lab)| (key, lab))
    }

    fn begin_step(&mut self) {
        self.step_is_recorded = false;
        for lab in self.labs.values_mut() {
            lab.session.settings.end_gesture();
            lab.session.own_settings().end_gesture();
        }
    }
}
