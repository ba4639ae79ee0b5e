//! A battle, move by move, against the best play: what each choice cost, and what the draws gave or took.

use super::plan::{Plan, check_solvable};
use crate::schema::Result;
use crate::schema::knob::Knob;
use ashlab_engine::battle::{Action, Ending};
use ashlab_engine::player::Replay;
use ashlab_engine::solve::{Advice, GAMES};
use ashlab_engine::sweep::{AdviceSweep, Job, Sweep};
use serde::{Serialize, Serializer};

/// Whether to show the chances while the battle goes on. A finished one is always reviewed.
pub const COACH: Knob = Knob::flag("coach");

fn as_text<S: Serializer>(action: &Action, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_str(action)
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Chance {
    #[serde(serialize_with = "as_text")]
    pub action: Action,
    pub wins: i64,
}

#[derive(Debug, Serialize)]
pub struct Move {
    pub taken: Chance,
    pub best: Chance,
    /// What the cards that followed it added to the chance.
    pub luck: i64,
}

impl Move {
    pub fn cost(&self) -> i64 {
        self.best.wins - self.taken.wins
    }
}

/// Chances are wins out of [`GAMES`], with the best play from there on. `now` is `start` plus `luck`, less `cost`.
#[derive(Debug, Serialize)]
pub struct Review {
    /// Before the opening hand.
    pub start: i64,
    pub now: i64,
    pub cost: i64,
    pub luck: i64,
    pub moves: Vec<Move>,
    /// What can be done next.
    pub options: Vec<Chance>,
}

impl Review {
    fn new(Advice { before_deal, moves: offered }: Advice, actions: &[Action], ending: Ending) -> Review {
        let chances = |options: Vec<(Action, u64)>| {
            options.into_iter().map(|(action, wins)| Chance { action, wins: wins as i64 }).collect()
        };
        let offered: Vec<Vec<Chance>> = offered.into_iter().map(chances).collect();
        let best = |step: usize| offered.get(step)?.iter().rev().max_by_key(|option| option.wins).copied();
        let chance = |step| best(step).map_or(if ending == Ending::Won { GAMES as i64 } else { 0 }, |best| best.wins);
        let review = |(step, &action): (usize, &Action)| {
            let best = best(step)?;
            // An action that is not legal changes nothing.
            let taken = offered[step]
                .iter()
                .find(|option| option.action == action)
                .copied()
                .unwrap_or(Chance { action, ..best });
            Some(Move {
                taken,
                best: if taken.wins == best.wins { taken } else { best },
                luck: chance(step + 1) - taken.wins,
            })
        };
        let moves: Vec<Move> = actions.iter().enumerate().map_while(review).collect();
        let (start, now, cost) = (before_deal as i64, chance(moves.len()), moves.iter().map(Move::cost).sum());
        let options = offered.get(moves.len()).cloned().unwrap_or_default();
        Review { start, now, cost, luck: now + cost - start, moves, options }
    }

    /// A fight that cannot be solved has the reason in place of a review.
    pub fn plan(replay: &Replay) -> Plan<Result<Review>> {
        let sweep =
            AdviceSweep { game: replay.game.clone(), seed: replay.seed, actions: replay.actions.clone().into() };
        let (job, ending) = (Job::from_iter([Sweep::Advice(sweep.clone())]), replay.outcome.ending);
        Plan::attempt(check_solvable(&job, "").map(|()| {
            Plan::new(job, None, move |counters| Review::new(sweep.read(counters[0]), sweep.actions.actions(), ending))
        }))
    }
}
