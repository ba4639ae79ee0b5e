//! A lab in use. Nothing here knows a DOM or a thread.
//!
//! Each of these holds the one before it:
//! - [`settings::Settings`]: the knobs, what is being typed into them, and undo.
//! - [`Session`]: the last good result, and the job that the next one needs.
//! - [`loaded::LoadedLab`]: lessons, messages and perhaps an [`editor::Editor`].
//!   It carries out a [`command::Command`].
//! - [`page::Page`]: every lab on a page, the deck that some of them borrow, and the address that holds it all.

mod centre;
mod checks;
pub mod command;
mod computed;
pub mod editor;
pub mod effect;
pub mod lesson;
pub mod loaded;
pub mod page;
pub mod parts;
pub mod platform;
pub mod restrictions;
pub mod schedule;
pub mod settings;
pub mod store;
mod truth;
mod work;

pub use computed::Computed;
pub(crate) use computed::Report;

use ashlab_analysis::compare::Comparison;
use ashlab_analysis::examples::Examples;
use ashlab_engine::sweep::{Job, Tally};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_labs::view::{Context, Tone, View};
use ashlab_labs::{Lab, subject};
use ashlab_schema::Error;
use ashlab_text::{Lang, deck, errors, shell};
use lesson::Attempt;
use settings::Settings;
use std::rc::Rc;
use work::Pending;

/// Something that a reader asked for about the current result.
#[derive(Default)]
pub(crate) enum OnDemand<T> {
    #[default]
    Unwanted,
    Wanted,
    TooHeavy,
    Ready(T),
}

pub struct Session {
    pub settings: Settings,
    /// Why the current settings, each valid alone, cannot be run together.
    pub conflict: Option<Error>,
    pub attempt: Option<Attempt>,
    /// Set while a question outside the lab is open, and the verdict would give its answer away.
    pub hides_verdict: bool,
    pub pinned: Option<Inputs>,
    pub(crate) comparison: OnDemand<Comparison>,
    /// The same settings on many fresh seeds.
    pub(crate) recheck: OnDemand<Rc<Computed>>,
    current: Option<Rc<Computed>>,
    ghost: Option<Rc<Computed>>,
    /// The inputs of a ghost that failed, which is not tried again.
    unsolvable_ghost: Option<Inputs>,
    /// For an exact result: the same settings on sampled seeds, and their result unless it was cancelled.
    sample: Option<(Inputs, Option<Rc<Computed>>)>,
    examples: Option<Examples>,
    /// What a search for the boundary has found, until it is taken.
    centring: Option<Option<Pairs>>,
    pending: Option<Pending>,
    /// Recent tallies are cached, since many knobs change only how a tally is read.
    tallies: Vec<(Job, Tally)>,
}

impl Session {
    pub fn new(settings: Settings) -> Session {
        Session {
            settings,
            conflict: None,
            attempt: None,
            hides_verdict: false,
            pinned: None,
            comparison: OnDemand::Unwanted,
            recheck: OnDemand::Unwanted,
            current: None,
            ghost: None,
            unsolvable_ghost: None,
            sample: None,
            examples: None,
            centring: None,
            pending: None,
            tallies: Vec::new(),
        }
    }

    pub fn lab(&self) -> &'static Lab {
        self.settings.lab
    }

    /// The last good result.
    pub fn current(&self) -> Option<&Rc<Computed>> {
        self.current.as_ref()
    }

    /// The last good result, if it is the one for the current settings.
    pub fn up_to_date(&self) -> Option<&Rc<Computed>> {
        self.current.as_ref().filter(|current| current.inputs == *self.settings.inputs())
    }

    /// Whether the current result is on show, with part of its report still being worked out.
    pub fn awaits_follow_up(&self) -> bool {
        self.pending.is_some() && self.up_to_date().is_some_and(|current| !current.is_whole())
    }

    pub fn context(&self, lang: Lang) -> Context<'_> {
        let differs =
            |ghost: &&Rc<Computed>| self.current.as_ref().is_some_and(|current| !current.has_same_report(ghost));
        let ghost = self.ghost.as_ref().filter(differs).map(|ghost| &*ghost.outcome);
        let start_name = if self.settings.starts_from_book() { shell::GHOST_BOOK } else { shell::GHOST_PRESET };
        let ghost_name = if self.pinned.is_some() { shell::GHOST_PINNED } else { start_name };
        let fallback = self.current.as_ref().and_then(|current| current.fallback.as_ref());
        let inputs = fallback.map_or(self.settings.inputs(), |fallback| &fallback.inputs);
        Context { lang, inputs, ghost, ghost_name, examples: self.examples.as_ref() }
    }

    pub fn view(&self, lang: Lang) -> View {
        let Some(current) = &self.current else {
            let verdict = if self.has_unread_deck() { deck::NO_RATE_YET.get(lang) } else { "" };
            return View { verdict: verdict.to_owned(), ..View::default() };
        };
        let cx = self.context(lang);
        let mut view = current.outcome.view(&cx);
        if self.hides_verdict || self.attempt.as_ref().is_some_and(Attempt::hides_verdict) {
            view.verdict.clear();
        }
        if self.lab().analyses_system() {
            subject::of(self.settings.system()).add_notes(&mut view, &cx);
        }
        if let Some(fallback) = &current.fallback {
            fallback.describe(&mut view, lang);
        }
        if current.is_exact() {
            view.note(Tone::Plain, cx.say(self.exact_wording().note));
        }
        for notice in &current.notices {
            view.note(Tone::Warning, errors::notice(lang, notice));
        }
        view
    }
}
