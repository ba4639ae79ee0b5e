//! One run of a formula, as `run_formula` reports it.

use ashlab_engine::formula::{Ending, Program, Run};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub(crate) stocks: BTreeMap<String, Vec<i64>>,
    pub(crate) turn: u32,
    pub(crate) won: bool,
    pub(crate) ending: &'static str,
    /// The line that overflowed or was undefined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<u32>,
}

pub(super) fn name_and_line(ending: Ending) -> (&'static str, Option<u32>) {
    match ending {
        Ending::Won => ("won", None),
        Ending::Lost => ("lost", None),
        Ending::TurnLimit => ("turnLimit", None),
        Ending::Overflow { line } => ("overflow", Some(line)),
        Ending::Undefined { line, .. } => ("undefined", Some(line)),
    }
}

impl Report {
    pub fn new(program: &Program, run: Run) -> Report {
        let (ending, line) = name_and_line(run.ending);
        let names = program.stocks().iter().map(|stock| stock.name.clone());
        Report { stocks: names.zip(run.stocks).collect(), turn: run.turn, won: run.ending == Ending::Won, ending, line }
    }
}
