//! Which engine an author named, and what has been learnt of it.

use super::fault::{Fault, FaultKind};
use super::spec::AuthorSpec;
use super::{Cell, External};
use crate::chance::Seed;
use crate::limits;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A pace that is measured over less time than this is mostly the engine's start.
const TRUSTED_MICROS: u64 = 500_000;

/// A handle to an author's engine. It holds no code: whoever made it knows how to run that. Clones share its answers.
#[derive(Clone)]
pub struct Engine {
    name: Arc<str>,
    hash: Arc<str>,
    timeout_ms: u32,
    learnt: Arc<Mutex<Learnt>>,
}

#[derive(Default)]
struct Learnt {
    specs: Vec<Arc<AuthorSpec>>,
    /// A tally holds only numbers, so it names a fault by its position here.
    faults: Vec<Fault>,
    timed_runs: u64,
    timed_micros: u64,
    /// Nanoseconds for one run of the last batch.
    recent_pace: Option<u64>,
    leases: Vec<Weak<()>>,
    /// The batches that are out, each with the lease of its job.
    batches: Vec<(Weak<()>, Weak<[Cell]>)>,
}

/// Stands for one job that is under way.
pub(crate) type Lease = Arc<()>;

impl Engine {
    pub fn new(name: &str, hash: &str) -> Engine {
        Engine { name: name.into(), hash: hash.into(), timeout_ms: limits::EXTERNAL_RUN_MS, learnt: Arc::default() }
    }

    /// Sets how long one run may take before it counts as hung.
    #[must_use]
    pub fn with_timeout_ms(self, timeout_ms: u32) -> Engine {
        Engine { timeout_ms, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub(crate) fn timeout_ms(&self) -> u32 {
        self.timeout_ms
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn intern(&self, spec: AuthorSpec) -> Arc<AuthorSpec> {
        let specs = &mut self.learnt().specs;
        specs.iter().find(|known| ***known == spec).cloned().unwrap_or_else(|| {
            let spec = Arc::new(spec);
            specs.push(spec.clone());
            spec
        })
    }

    /// Keeps its answers from being dropped while the lease is held. With none held, too many are dropped now.
    pub(crate) fn lease(&self) -> Lease {
        let mut learnt = self.learnt();
        learnt.leases.retain(|lease| lease.strong_count() > 0);
        let kept = || learnt.specs.iter().map(|spec| spec.answers().len()).sum::<usize>();
        if learnt.leases.is_empty() && kept() > limits::EXTERNAL_ANSWERS {
            learnt.specs.iter().for_each(|spec| spec.answers().clear());
        }
        let lease = Lease::default();
        learnt.leases.push(Arc::downgrade(&lease));
        lease
    }

    /// The batch counts as under way until it is dropped.
    pub(crate) fn note_batch(&self, lease: &Lease, cells: &Arc<[Cell]>) {
        let batches = &mut self.learnt().batches;
        batches.retain(|(_, cells)| cells.strong_count() > 0);
        batches.push((Arc::downgrade(lease), Arc::downgrade(cells)));
    }

    /// The seeds at a setting that the batches of other jobs have under way.
    pub(crate) fn seeds_under_way(&self, own: &Lease, system: &External) -> Vec<Seed> {
        let learnt = self.learnt();
        let others = learnt.batches.iter().filter(|(lease, _)| lease.as_ptr() != Arc::as_ptr(own));
        let mut seeds = Vec::new();
        for cells in others.filter_map(|(_, cells)| cells.upgrade()) {
            seeds.extend(cells.iter().filter(|cell| cell.system == *system).flat_map(|cell| &cell.seeds));
        }
        seeds
    }

    pub(crate) fn note_time(&self, runs: u64, micros: u64) {
        let mut learnt = self.learnt();
        if let Some(pace) = micros.saturating_mul(1000).checked_div(runs) {
            learnt.recent_pace = Some(pace);
            learnt.timed_runs += runs;
            learnt.timed_micros = learnt.timed_micros.saturating_add(micros);
        }
    }

    /// Nanoseconds for one run of the last batch.
    pub(crate) fn recent_pace(&self) -> Option<u64> {
        self.learnt().recent_pace
    }

    /// Nanoseconds for one run, once enough has been timed. A slow start alone does not make it slow.
    pub(crate) fn trusted_pace(&self) -> Option<u64> {
        let learnt = self.learnt();
        let is_trusted = learnt.timed_micros >= TRUSTED_MICROS && learnt.timed_runs > 2;
        let mean = is_trusted.then(|| learnt.timed_micros.saturating_mul(1000) / learnt.timed_runs);
        mean.min(learnt.recent_pace)
    }

    /// A fault of the engine as a whole.
    pub(crate) fn fault(&self, kind: FaultKind) -> Fault {
        Fault {
            kind,
            engine: self.name().to_owned(),
            message: String::new(),
            line: None,
            seed: None,
            dials: Vec::new(),
            timeout_ms: self.timeout_ms,
        }
    }

    /// Gives the fault a number, which is never zero.
    pub(crate) fn number_fault(&self, fault: Fault) -> u64 {
        let faults = &mut self.learnt().faults;
        let position = faults.iter().position(|known| *known == fault).unwrap_or_else(|| {
            faults.push(fault);
            faults.len() - 1
        });
        position as u64 + 1
    }

    pub(crate) fn numbered_fault(&self, number: u64) -> Option<Fault> {
        self.learnt().faults.get(number.checked_sub(1)? as usize).cloned()
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Engine) -> bool {
        Arc::ptr_eq(&self.learnt, &other.learnt)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(out)
    }
}
