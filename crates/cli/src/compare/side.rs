//! One of the two engines that are compared: ours, or an author's.

use super::case::Case;
use crate::Result;
use crate::engine::EngineHost;
use ashlab_engine::battle::Outcome;
use ashlab_engine::external::{External, RunResult, SpecDial};
use ashlab_engine::player::Player;
use ashlab_engine::sweep::{GridSweep, Job, Seeds, Sweep};
use ashlab_engine::system::{Fight, Simulation};
use ashlab_input::file;
use ashlab_schema::source::SpecSource;
use ashlab_text::{Lang, engine, errors};
use std::path::Path;

pub(crate) const BUILT_IN: &str = "builtin";

/// A spec file, and what to call it in a message.
pub(crate) struct SpecFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(crate) enum Side {
    BuiltIn(SpecSource),
    Author(Box<EngineHost>, External),
}

impl SpecFile {
    fn refusal(&self, error: &ashlab_schema::Error, lang: Lang) -> String {
        errors::message(lang, error, Some(&self.name))
    }

    /// The spec as an author's engine sees it.
    pub(crate) fn written(&self, engine: &ashlab_engine::external::Engine, lang: Lang) -> Result<External> {
        let spec = file::load_for_engine(engine, &self.bytes, &mut Vec::new()).and_then(|spec| spec.read());
        let spec = spec.map_err(|error| self.refusal(&error, lang))?;
        spec.system.as_external().cloned().ok_or_else(|| self.name.clone())
    }
}

/// What the function `run_spec` returns.
fn result_of(outcome: &Outcome) -> RunResult {
    let integers = [
        ("dealt", outcome.dealt),
        ("enemyHp", outcome.enemy_hp),
        ("played", outcome.played),
        ("playerHp", outcome.player_hp),
        ("turn", outcome.turn),
    ];
    let integers = integers.map(|(name, value)| (name.to_owned(), value.into())).into();
    RunResult { ending: outcome.ending, integers, reads: Vec::new() }
}

/// `None` for a case that our rules refuse, such as one with too many turns.
fn run_built_in(written: &SpecSource, dials: &[SpecDial], case: &Case) -> Option<RunResult> {
    let mut spec = written.clone();
    case.turned.iter().for_each(|(&position, &value)| spec.set_at(&dials[position].path, value));
    let game = spec.read().ok()?.battle().ok()?.game;
    let fight = Fight { game, player: Player::scripted(case.script()?) };
    Some(result_of(&fight.table().fight(case.seed)))
}

fn set_up(written: &External, case: &Case) -> External {
    let mut system = written.clone();
    let dials = written.dials();
    case.turned.iter().for_each(|(&position, &value)| system.set(dials[position], value));
    case.script().into_iter().for_each(|script| system.set_script(script));
    system
}

impl Side {
    pub(crate) fn open(name: &Path, spec: &SpecFile, timeout_seconds: Option<u32>, lang: Lang) -> Result<Side> {
        if name == Path::new(BUILT_IN) {
            let loaded = file::load_spec(&spec.bytes).map(|loaded| SpecSource::from(loaded.spec));
            let battle = loaded.and_then(|source| source.read()?.battle().map(|_| source));
            return battle.map(Side::BuiltIn).map_err(|error| spec.refusal(&error, lang));
        }
        let host = EngineHost::open(name, timeout_seconds, lang)?;
        let written = spec.written(&host.engine, lang)?;
        Ok(Side::Author(Box::new(host), written))
    }

    /// A result for each case that it can run.
    pub(crate) fn run(&mut self, dials: &[SpecDial], cases: &[Case], lang: Lang) -> Result<Vec<Option<RunResult>>> {
        let (host, written) = match self {
            Side::BuiltIn(spec) => return Ok(cases.iter().map(|case| run_built_in(spec, dials, case)).collect()),
            Side::Author(host, written) => (host, written),
        };
        let systems: Vec<External> = cases.iter().map(|case| set_up(written, case)).collect();
        let sweep = |(system, case): (&External, &Case)| {
            let seed = Seeds::Run { from: case.seed, count: 1 };
            Sweep::Grid(GridSweep::new(vec![system.clone().into()], Vec::new(), seed))
        };
        let job: Job = systems.iter().zip(cases).map(sweep).collect();
        match job.fault(&host.run(&job, lang)) {
            Some(fault) => Err(engine::fault(lang, &fault)),
            None => Ok(systems.iter().zip(cases).map(|(system, case)| system.result(case.seed)).collect()),
        }
    }
}
