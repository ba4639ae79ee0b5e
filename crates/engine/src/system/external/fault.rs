//! The ways in which an author's engine can fail.

use crate::chance::Seed;
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code")]
pub enum FaultKind {
    /// Its file could not be loaded, or has no `run_spec`.
    #[serde(rename = "engineLoad")]
    Load,
    /// Its file never finished loading.
    #[serde(rename = "engineLoad")]
    LoadHung,
    /// The page could not fetch Python. The message is where it looked.
    #[serde(rename = "engineNoPython")]
    NoPython,
    /// The page may not start a worker.
    #[serde(rename = "engineNoWorker")]
    NoWorker,
    /// The command line could not start the program that the message names.
    #[serde(rename = "engineNoInterpreter")]
    NoInterpreter,
    #[serde(rename = "engineThrew")]
    Threw,
    #[serde(rename = "engineHung")]
    Hung,
    /// Its process or worker ended.
    #[serde(rename = "engineExited")]
    Exited,
    /// The message is what it returned.
    #[serde(rename = "engineNoWon")]
    NoWon,
    /// It gave two answers for one seed.
    #[serde(rename = "engineUnsteady")]
    Unsteady { first: String, second: String },
    /// An answer lacks an integer that the first ones had, and that the analysis reads.
    #[serde(rename = "engineNoInteger")]
    NoInteger { name: String },
    /// At its measured pace the job would take `minutes`, which is `times` too long.
    #[serde(rename = "engineTooSlow")]
    TooSlow { minutes: u64, times: u64 },
    /// A job was run by a caller that had not fetched its answers.
    #[serde(rename = "engineNotRun")]
    NotRun,
}

impl FaultKind {
    /// False where the engine never got as far as a run.
    pub(crate) fn is_of_one_run(&self) -> bool {
        use FaultKind::*;
        !matches!(self, Load | LoadHung | NoPython | NoWorker | NoInterpreter)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    #[serde(flatten)]
    pub kind: FaultKind,
    pub engine: String,
    /// The engine's own words. They are never translated.
    #[serde(rename = "engineMessage")]
    pub message: String,
    /// In the engine's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    #[serde(serialize_with = "as_map")]
    pub dials: Vec<(String, i64)>,
    #[serde(skip)]
    pub timeout_ms: u32,
}

fn as_map<S: Serializer>(dials: &[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(dials.iter().map(|(name, value)| (name, value)))
}
