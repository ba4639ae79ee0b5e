//! What went wrong in an author's engine, in words.

use super::Lang;
use ashlab_engine::external::{Fault, FaultKind};
use ashlab_engine::limits::EXTERNAL_JOB_MINUTES;

pub use crate::catalogue::engine::*;

/// Its file and line, what it did, and the run in which it did so.
pub fn fault(lang: Lang, fault: &Fault) -> String {
    let Fault { engine, message, .. } = fault;
    let place =
        fault.line.map_or_else(|| say!(lang, self::PLACE, engine), |line| say!(lang, self::PLACE_LINE, engine, line));
    let dials: Vec<String> = fault.dials.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let run = say!(lang, self::RUN, seed = super::or_dash(fault.seed), dials = lang.list(&dials));
    match &fault.kind {
        FaultKind::Load => say!(lang, self::NOT_LOADED, place, message),
        FaultKind::LoadHung => say!(lang, self::LOAD_HUNG, place),
        FaultKind::NoPython => say!(lang, self::NO_PYTHON, place, url = message),
        FaultKind::NoWorker => say!(lang, self::NO_WORKER, place),
        FaultKind::NoInterpreter => say!(lang, self::NO_INTERPRETER, place, program = message),
        FaultKind::Threw => say!(lang, self::THREW, place, run, message),
        FaultKind::Hung => say!(lang, self::HUNG, place, run, seconds = f64::from(fault.timeout_ms) / 1000.0),
        FaultKind::Exited if message.is_empty() => say!(lang, self::EXITED, place, run),
        FaultKind::Exited => say!(lang, self::EXITED_SAYING, place, run, message),
        FaultKind::NoWon => say!(lang, self::NO_WON, place, run, message),
        FaultKind::Unsteady { first, second } => say!(lang, self::UNSTEADY, place, run, first, second),
        FaultKind::NoInteger { name } => say!(lang, self::NO_INTEGER, place, run, name),
        FaultKind::TooSlow { minutes, times } => {
            say!(lang, self::TOO_SLOW, place, minutes, times, most = EXTERNAL_JOB_MINUTES)
        }
        FaultKind::NotRun => say!(lang, self::NOT_RUN, place),
    }
}
