//! An author's own engine as a system.
//!
//! The engine runs elsewhere, in a process or a worker. This side knows its spec's dials, and keeps every answer that it
//! has given. A sweep reads those answers, so [`crate::external::BatchQueue`] must fetch them first.

mod answers;
mod engine;
mod fault;
mod spec;

pub use answers::RunResult;
pub use engine::Engine;
pub(crate) use engine::Lease;
pub use fault::{Fault, FaultKind};
pub use spec::{AuthorSpec, PathStep, SpecDial};

use super::{Dial, Fight, Observable, Runs, Simulation, System};
use crate::battle::{Ending, Script};
use crate::chance::Seed;
use crate::limits;
use answers::Answer;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

const WIN_RATE: &str = "winPermille";
/// An error lists the dials that were turned, and then others, up to this many.
const DIALS_IN_A_FAULT: usize = 5;

/// All that a run depends on, besides its spec and its seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Setting {
    /// The dials that differ from the spec as written, by their position.
    turned: BTreeMap<usize, i64>,
    /// `None` leaves the actions to the spec.
    script: Option<Script>,
    /// With any, a run reports which of these dials the engine read, in place of its integers.
    watched: Vec<usize>,
}

/// One setting of an author's spec, under their engine.
#[derive(Clone, Debug, PartialEq)]
pub struct External {
    engine: Engine,
    spec: Arc<AuthorSpec>,
    setting: Setting,
}

/// Some seeds at one setting.
#[derive(Clone, Debug)]
pub struct Cell {
    pub system: External,
    pub seeds: Vec<Seed>,
}

impl From<External> for System {
    fn from(external: External) -> System {
        System::External(external)
    }
}

impl External {
    /// The spec as written. Equal specs share their answers, for as long as the engine lives.
    pub fn new(engine: &Engine, spec: AuthorSpec) -> External {
        External { engine: engine.clone(), spec: engine.intern(spec), setting: Setting::default() }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn spec(&self) -> &AuthorSpec {
        &self.spec
    }

    /// `None` for another system's dial.
    pub fn spec_dial(&self, dial: Dial) -> Option<&SpecDial> {
        self.spec.position(dial).map(|position| &self.spec.dials()[position])
    }

    /// The dials that differ from the spec as written, and their values.
    pub fn turned(&self) -> impl Iterator<Item = (&SpecDial, i64)> {
        self.setting.turned.iter().map(|(&position, &value)| (&self.spec.dials()[position], value))
    }

    pub fn watched(&self) -> impl Iterator<Item = &SpecDial> {
        self.setting.watched.iter().map(|&position| &self.spec.dials()[position])
    }

    #[must_use]
    pub fn as_written(&self) -> External {
        External { setting: Setting::default(), ..self.clone() }
    }

    /// Whether it has run yet, so that its observables are known.
    pub(crate) fn is_probed(&self) -> bool {
        self.spec.observables().is_some()
    }

    /// The lowest and highest value of an observable in any answer so far.
    pub fn seen_span(&self, observable: Observable) -> Option<(i64, i64)> {
        self.spec.answers().span(self.observable_name(observable))
    }

    /// What the engine answered for a seed, if it has been asked.
    pub fn result(&self, seed: Seed) -> Option<RunResult> {
        let answers = self.spec.answers();
        answers.of(&self.setting)?.get(&seed).map(|answer| answers.spell_out(answer))
    }

    /// Those of some seeds that the engine has yet to run.
    pub(crate) fn unanswered(&self, seeds: impl Iterator<Item = Seed>) -> Vec<Seed> {
        let answers = self.spec.answers();
        let known = answers.of(&self.setting);
        seeds.filter(|seed| known.is_none_or(|known| !known.contains_key(seed))).collect()
    }

    /// Keeps an answer, and says whether it is new. A second one for the same seed must agree with the first.
    pub(crate) fn record(&self, seed: Seed, result: &RunResult) -> Result<bool, Box<Fault>> {
        let recorded = self.spec.answers().record(&self.setting, seed, result);
        recorded.map_err(|first| {
            let kind = FaultKind::Unsteady { first: first.to_string(), second: result.to_string() };
            Box::new(self.fault(kind, seed))
        })
    }

    /// The first of some seeds that has no answer, or whose answer lacks one of the `needed` observables.
    pub(crate) fn first_gap(&self, seeds: impl Iterator<Item = Seed>, needed: &[Observable]) -> Option<Fault> {
        let answers = self.spec.answers();
        let known = answers.of(&self.setting);
        let needed = needed.iter().filter(|&&one| one != Observable::Win && self.setting.watched.is_empty());
        let names = needed.map(|&one| self.observable_name(one));
        let columns: Vec<_> = names.map(|name| (name, answers.column(name))).collect();
        for seed in seeds {
            let Some(answer) = known.and_then(|known| known.get(&seed)) else {
                return Some(self.fault(FaultKind::NotRun, seed));
            };
            if let Some((name, _)) = columns.iter().find(|(_, column)| answer.value(*column).is_none()) {
                return Some(self.fault(FaultKind::NoInteger { name: (*name).to_owned() }, seed));
            }
        }
        None
    }

    /// Fixes the observables as the integers that every answer so far has.
    pub(crate) fn settle_observables(&self) {
        let mut names = self.spec.answers().common_columns();
        names.retain(|name| name != WIN_RATE);
        names.sort_by_key(|name| (usual_position(name).unwrap_or(usize::MAX), name.clone()));
        self.spec.set_observables(names);
    }

    /// A fault of one run at this setting.
    pub(crate) fn fault(&self, kind: FaultKind, seed: Seed) -> Fault {
        let others = self.spec.dials().iter().enumerate().filter(|(at, _)| !self.setting.turned.contains_key(at));
        let dials = self.turned().chain(others.map(|(_, dial)| (dial, dial.written)));
        let dials = dials.take(DIALS_IN_A_FAULT.max(self.setting.turned.len()));
        let dials = dials.map(|(dial, value)| (dial.name.clone(), value)).collect();
        Fault { seed: Some(seed), dials, ..self.engine.fault(kind) }
    }

    fn integer_names(&self) -> &[String] {
        self.spec.observables().unwrap_or_default()
    }
}

/// Where an observable of this name stands among a battle's.
fn usual_position(name: &str) -> Option<usize> {
    Fight::OBSERVABLE_NAMES.iter().position(|&known| known == name)
}

/// An integer that a battle has too is the same observable, so that an analysis can prefer it as it does there.
fn observable_called(name: &str, position: usize) -> Observable {
    usual_position(name).map_or(Observable::Stock(position), |at| Fight::OBSERVABLES[at])
}

impl Simulation for External {
    fn dials(&self) -> Vec<Dial> {
        (0..self.spec.dials().len()).map(|position| self.spec.dial(position)).collect()
    }

    fn name(&self, dial: Dial) -> String {
        self.spec_dial(dial).map(|dial| dial.name.clone()).unwrap_or_default()
    }

    fn find_dial(&self, name: &str) -> Option<Dial> {
        self.spec.find(name).map(|position| self.spec.dial(position))
    }

    fn range(&self, dial: Dial) -> (i64, i64) {
        self.spec_dial(dial).map_or((0, 0), SpecDial::range)
    }

    /// Only its runs can tell: see [`Simulation::watching`].
    fn reads(&self, dial: Dial) -> bool {
        self.spec_dial(dial).is_some()
    }

    fn get(&self, dial: Dial) -> i64 {
        let Some(position) = self.spec.position(dial) else { return 0 };
        self.setting.turned.get(&position).copied().unwrap_or(self.spec.dials()[position].written)
    }

    fn set(&mut self, dial: Dial, value: i64) {
        let Some(position) = self.spec.position(dial) else { return };
        if value == self.spec.dials()[position].written {
            self.setting.turned.remove(&position);
        } else {
            self.setting.turned.insert(position, value);
        }
    }

    fn observables(&self) -> Vec<Observable> {
        let mut own: Vec<Observable> = (0..self.setting.watched.len()).map(Observable::Stock).collect();
        if own.is_empty() {
            own.extend(self.integer_names().iter().enumerate().map(|(at, name)| observable_called(name, at)));
        }
        own.push(Observable::Win);
        own
    }

    fn observable_name(&self, observable: Observable) -> &str {
        match observable {
            Observable::Stock(position) => self.integer_names().get(position).map_or("", String::as_str),
            usual => {
                let position = Fight::OBSERVABLES.iter().position(|&known| known == usual);
                position.map_or("", |at| Fight::OBSERVABLE_NAMES[at])
            }
        }
    }

    /// Before the probe any name may turn out to be one, and each gets a stand-in of its own.
    fn find_observable(&self, name: &str) -> Option<Observable> {
        if !self.is_probed() {
            return Some(observable_called(name, FxBuildHasher.hash_one(name) as usize));
        }
        self.observables().into_iter().find(|&observable| self.observable_name(observable) == name)
    }

    /// A job checks that every answer is there before it reads any.
    fn run(&self, seeds: &[Seed], runs: &mut Runs) {
        let answers = self.spec.answers();
        let known = answers.of(&self.setting);
        let columns: Vec<Option<usize>> = match self.setting.watched.len() {
            0 => self.integer_names().iter().map(|name| answers.column(name)).collect(),
            watched => (0..watched).map(Some).collect(),
        };
        let absent = Answer::absent();
        for seed in seeds {
            let answer = known.and_then(|known| known.get(seed)).unwrap_or(&absent);
            let values = columns.iter().map(|&column| answer.value(column).unwrap_or(0));
            runs.push(answer.ending, values.chain([Observable::WON * i64::from(answer.ending == Ending::Won)]));
        }
    }

    /// Its real cost is measured as it runs. This only bounds the answers that one job can add.
    fn work(&self, _trials: u32) -> u64 {
        limits::EXTERNAL_RUN_WORK
    }

    fn script(&self) -> Option<&Script> {
        self.setting.script.as_ref()
    }

    fn set_script(&mut self, script: Script) {
        self.setting.script = Some(script);
    }

    fn watching(&self, dials: &[Dial]) -> Option<System> {
        let mut watching = self.clone();
        watching.setting.watched = dials.iter().map(|&dial| self.spec.position(dial)).collect::<Option<_>>()?;
        Some(watching.into())
    }
}
