//! One battle with the table after every action, as a plan: a thinking player's battle can take seconds.

use super::plan::Plan;
use ashlab_engine::battle::Outcome;
use ashlab_engine::chance::Seed;
use ashlab_engine::player::Replay;
use ashlab_engine::sweep::{Job, MovesSweep, Sweep};
use ashlab_engine::system::Fight;
use ashlab_schema::Notice;
use serde::Serialize;

/// A battle this light is fought where its log is read, since a job would only fight it twice.
const LIGHT_WORK: u64 = 100_000;

pub fn plan(fight: Fight, seed: Seed) -> Plan<Replay> {
    let moves = MovesSweep { fight, seed };
    let job = Job::from_iter([Sweep::Moves(moves.clone())]);
    if job.work() <= LIGHT_WORK {
        return Plan::later(move || Replay::new(&moves.fight.game, seed, &moves.fight.player));
    }
    Plan::new(job, None, move |counters| moves.read(counters[0]))
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<Notice>,
}

pub fn report(outcome: Outcome) -> Report {
    Report { outcome, notices: Vec::from_iter(outcome.capped.then_some(Notice::TURN_CAPPED)) }
}
