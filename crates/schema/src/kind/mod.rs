//! The kinds of system: how each is written in a spec, and what an analysis may assume of it.
//!
//! A new kind adds a file here, an arm to [`of`], and an entry to [`FORMATS`] if a key marks its spec.

mod battle;
mod campaign;
mod external;
mod formula;

pub use battle::BATTLE;
pub(crate) use campaign::CAMPAIGN;
pub(crate) use external::EXTERNAL;
pub use formula::FORMULA;

use super::cursor::JsonCursor;
use super::error::Result;
use super::knob::Knob;
use super::source::SpecSource;
use super::spec::SystemSpec;
use super::value::KnobValue;
use ashlab_engine::sweep::Seeds;
use ashlab_engine::system::{Dial, Observable, Simulation, System};

/// A spec has the first format whose key it holds. One that holds none is a [`BATTLE`].
pub static FORMATS: &[&Format] = &[&FORMULA, &CAMPAIGN];

pub fn of(system: &System) -> &dyn Kind {
    match system {
        System::Battle(fight) => fight,
        System::Campaign(campaign) => campaign,
        System::Formula(formula) => formula,
        System::External(external) => external,
    }
}

/// How one kind of system is written, in a spec and in a link.
pub struct Format {
    /// The top-level key that marks a spec as this kind's.
    pub(crate) key: &'static str,
    pub layout: Layout,
    pub definition: Option<Definition>,
    /// The id of the lab that shows one setting of it, if that is not the playground's own deck.
    pub home_lab: Option<&'static str>,
    /// Whether a spec is all that it takes to run it. If not, a link can neither carry it nor put another in its place.
    pub is_self_contained: bool,
    pub(crate) read: fn(&JsonCursor) -> Result<SystemSpec>,
}

/// Which keys a spec has.
pub enum Layout {
    /// The book's: cards, a deck and the battle's parameters.
    Cards,
    /// These knobs, and the values of the dials that the system declares.
    Params(&'static [&'static Knob]),
}

/// A knob whose text declares the spec's other knobs. It is applied first, and a link carries it whole.
pub struct Definition {
    pub(crate) knob: &'static Knob,
    /// Gives what a spec of any kind becomes under a new text.
    pub(crate) redefine: fn(&SpecSource, KnobValue) -> SpecSource,
}

impl Format {
    pub fn of(spec: &JsonCursor) -> &'static Format {
        FORMATS.iter().copied().find(|format| spec.has(format.key)).unwrap_or(&BATTLE)
    }

    /// The format whose definition is the knob at `path`.
    pub fn defined_by(path: &str) -> Option<&'static Format> {
        FORMATS.iter().copied().find(|format| format.definition_knob().is_some_and(|knob| knob.path == path))
    }

    /// The knobs that its spec has besides its dials, unless it is a spec of cards.
    pub fn own_knobs(&self) -> &'static [&'static Knob] {
        if let Layout::Params(own) = self.layout { own } else { &[] }
    }

    pub fn definition_knob(&self) -> Option<&'static Knob> {
        self.definition.as_ref().map(|definition| definition.knob)
    }

    /// Whether its runs are fought by our reconstruction of the book's battle.
    pub fn is_reconstruction(&self) -> bool {
        matches!(self.layout, Layout::Cards)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        self.key == other.key
    }
}

/// Whether a path is that of a text which defines a system, such as a formula.
pub fn is_definition(path: &str) -> bool {
    Format::defined_by(path).is_some()
}

/// Whether a path is in something that a reader writes, such as a formula or a shop, rather than a value to tune.
pub fn is_authored(path: &str) -> bool {
    is_definition(path) || crate::campaign::shop::Field::find(path).is_some()
}

/// What an analysis may assume of a system, beyond how to run it.
pub trait Kind: Simulation {
    fn format(&self) -> &'static Format;

    /// The path and the slider of a dial that the spec declares, rather than the code.
    fn own_dial(&self, _dial: Dial) -> Option<(String, Knob)> {
        None
    }

    /// The dials that deserve a control, best first.
    fn leading_dials(&self) -> Vec<Dial> {
        self.dials()
    }

    /// Whether an analysis can give it a list of actions to play.
    fn takes_script(&self) -> bool {
        false
    }

    /// Whether an analysis that plays a list of actions must have one in its config.
    fn needs_script(&self) -> bool {
        false
    }

    /// False if only a job can run it. Then no trial can choose its axes, and its observables are known only later.
    fn runs_in_process(&self) -> bool {
        true
    }

    /// In place of trials: the lowest and highest value that an observable has had so far.
    fn seen_span(&self, _observable: Observable) -> Option<(i64, i64)> {
        None
    }

    /// Whether these seeds were picked for how they play here, so that their intervals only illustrate.
    fn was_fitted_on(&self, seeds: &Seeds) -> bool {
        seeds.were_fitted()
    }

    fn can_win(&self) -> bool {
        true
    }

    /// Whether two seeds can give different runs.
    fn has_chance(&self) -> bool {
        true
    }

    /// Whether a run that ends out of actions has stopped on an error, and so has no last values.
    fn stops_on_errors(&self) -> bool {
        false
    }

    /// Whether its author chose each dial's range, so that a share of the range is a meaningful step.
    fn has_declared_ranges(&self) -> bool {
        false
    }

    /// Whether an observable can differ from one setting to another.
    fn varies(&self, _observable: Observable) -> bool {
        true
    }

    /// What two single settings are compared by.
    fn headline_observables(&self) -> Vec<Observable> {
        self.observables().into_iter().filter(|&observable| self.varies(observable)).collect()
    }

    /// Whether a dial means the same in both systems, so that one's result can be drawn over the other's.
    fn shares_dials_with(&self, other: &System) -> bool {
        self.format() == of(other).format() && self.dials() == other.dials()
    }
}
