//! A battle, move by move, against the best play: what each choice cost, and what the draws gave or took.
//!
//! A fight that is quick to solve is judged exactly. In any other, the planner plays on from each move.

use super::plan::{Plan, check_solvable};
use ashlab_engine::battle::{Action, Ending};
use ashlab_engine::player::Replay;
use ashlab_engine::solve::{Advice, Choice, GAMES, Method, Payoff};
use ashlab_engine::sweep::{AdviceSweep, Job, Sweep};
use ashlab_schema::knob::Knob;
use ashlab_schema::player::PLAYER;
use ashlab_schema::{Problem, Result};
use serde::{Serialize, Serializer};

/// Whether to show the chances while the battle goes on. A finished one is always reviewed.
pub const COACH: Knob = Knob::flag("coach");

/// The reader waits for it after every move, so it is a fraction of a second.
const SOLVE_WORK: u64 = 50_000_000;
/// Poor moves lead to positions that the best play never meets, so a battle under way may take more.
const LATER_SOLVE_WORK: u64 = 2 * SOLVE_WORK;
const ROLLOUT_WORK: u64 = 400_000_000;
const MAX_ROLLOUTS: u64 = 1_000;
const FEWEST_ROLLOUTS: u64 = 32;
/// A longer battle gets advice on its next move, and no review.
const MAX_REVIEWED_MOVES: usize = 1_000;
/// Payoffs that differ by no more are equal: chances by rounding, and health by less than the tenth that is shown.
const SAME: Payoff = Payoff { wins: 1, health: 99 };

fn as_text<S: Serializer>(action: &Action, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_str(action)
}

/// An action, and what it gives up against the best one. Noise, and the choice between two safe chances, count for nothing.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chance {
    #[serde(serialize_with = "as_text")]
    pub action: Action,
    #[serde(flatten)]
    pub payoff: Payoff,
    pub cost: u64,
    /// Counted only where the action is safe.
    pub health_cost: u64,
}

impl Chance {
    fn new(Choice { action, payoff, noise }: Choice, best: Payoff) -> Chance {
        let shortfall = |measure: fn(Payoff) -> u64| {
            let gap = measure(best).saturating_sub(measure(payoff));
            if gap > measure(noise).max(measure(SAME)) { gap } else { 0 }
        };
        let cost = if payoff.is_safe() { 0 } else { shortfall(|payoff| payoff.wins) };
        let health_cost = if best.is_safe() && cost == 0 { shortfall(|payoff| payoff.health) } else { 0 };
        Chance { action, payoff, cost, health_cost }
    }

    pub fn is_mistake(&self) -> bool {
        self.cost > 0 || self.health_cost > 0
    }
}

fn best_of(options: &[Chance]) -> Option<Chance> {
    options.iter().rev().max_by_key(|option| option.payoff.rank()).copied()
}

fn weigh(choices: Vec<Choice>) -> Vec<Chance> {
    let best = choices.iter().map(|choice| choice.payoff).max_by_key(|payoff| payoff.rank()).unwrap_or_default();
    choices.into_iter().map(|choice| Chance::new(choice, best)).collect()
}

#[derive(Debug, Serialize)]
pub struct Move {
    pub taken: Chance,
    pub best: Chance,
    /// What the cards that followed it added to the chance.
    pub luck: i64,
}

/// The moves made so far.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    pub cost: u64,
    pub health_cost: u64,
    pub luck: i64,
    pub moves: Vec<Move>,
}

impl History {
    fn new(offered: &[Vec<Chance>], actions: &[Action], start: u64, now: u64) -> History {
        let review = |(options, &action): (&Vec<Chance>, &Action)| {
            let best = best_of(options)?;
            // An action that is not legal changes nothing.
            let taken = options.iter().find(|option| option.action == action).copied();
            let taken = taken.unwrap_or(Chance { action, ..best });
            Some(Move { taken, best: if taken.is_mistake() { best } else { taken }, luck: 0 })
        };
        let mut moves: Vec<Move> = offered.iter().zip(actions).map_while(review).collect();
        let mut after = now;
        for one in moves.iter_mut().rev() {
            one.luck = after as i64 - one.taken.payoff.wins as i64;
            after = one.taken.payoff.wins + one.taken.cost;
        }
        let cost = moves.iter().map(|one| one.taken.cost).sum();
        let health_cost = moves.iter().map(|one| one.taken.health_cost).sum();
        History { cost, health_cost, luck: (now + cost) as i64 - start as i64, moves }
    }
}

/// Chances are wins out of [`GAMES`]. `now` is `start` plus the history's `luck`, less its `cost`.
#[derive(Debug, Serialize)]
pub struct Review {
    /// How many battles each figure comes from, where it is not exact.
    pub rollouts: Option<u32>,
    /// Before the opening hand.
    pub start: u64,
    pub now: u64,
    /// What can be done next.
    pub options: Vec<Chance>,
    /// `None` where only the next move was judged.
    #[serde(flatten)]
    pub history: Option<History>,
}

impl Review {
    fn new(sweep: &AdviceSweep, Advice { before_deal, choices }: Advice, ending: Ending) -> Review {
        let mut offered: Vec<Vec<Chance>> = choices.into_iter().map(weigh).collect();
        let options = offered.pop_if(|_| ending == Ending::OutOfActions).unwrap_or_default();
        let result = if ending == Ending::Won { GAMES } else { 0 };
        let now = best_of(&options).map_or(result, |best| best.payoff.wins);
        // A battle that was over before the deal has nothing to judge.
        let start = if offered.is_empty() && options.is_empty() { result } else { before_deal.wins };
        let history = (sweep.skipped == 0).then(|| History::new(&offered, sweep.actions.actions(), start, now));
        let rollouts = if let Method::Rollouts { battles } = sweep.method { Some(battles) } else { None };
        Review { rollouts, start, now, options, history }
    }

    /// The best of what can be done next.
    pub fn best(&self) -> Option<Chance> {
        best_of(&self.options)
    }

    /// A battle that is too long to judge has the reason in place of a review.
    pub fn plan(replay: &Replay) -> Plan<Result<Review>> {
        let ending = replay.outcome.ending;
        let played = replay.actions.len();
        let is_long = played > MAX_REVIEWED_MOVES;
        if is_long && ending != Ending::OutOfActions {
            return too_slow();
        }
        let battle = AdviceSweep {
            game: replay.game.clone(),
            seed: replay.seed,
            actions: replay.actions.clone().into(),
            skipped: if is_long { played } else { 0 },
            method: Method::Solve { most_work: if played == 0 { SOLVE_WORK } else { LATER_SOLVE_WORK } },
        };
        // This job is the same after every move, so a session finds out only once that the fight is too large.
        let method = Method::Solve { most_work: SOLVE_WORK };
        let opening = AdviceSweep { actions: Vec::new().into(), skipped: 0, method, ..battle.clone() };
        judge(opening, Ending::OutOfActions).then(move |opening| {
            let solved = if opening.is_ok() { judge(battle.clone(), ending) } else { Plan::ready(opening) };
            solved.then(move |solved| if solved.is_ok() { Plan::ready(solved) } else { estimate(battle, ending) })
        })
    }
}

fn too_slow() -> Plan<Result<Review>> {
    Plan::ready(Err(Problem::TooSlowToSolve.at(PLAYER.path)))
}

fn judge(sweep: AdviceSweep, ending: Ending) -> Plan<Result<Review>> {
    let job = Job::from_iter([Sweep::Advice(sweep.clone())]);
    let read = move |counters: &[&[u64]]| Review::new(&sweep, sweep.read(counters[0]), ending);
    Plan::attempt(check_solvable(&job, "").map(|()| Plan::new(job, None, read)))
}

/// Each position takes battles of its own, so the earlier ones wait until the battle is over.
fn estimate(mut sweep: AdviceSweep, ending: Ending) -> Plan<Result<Review>> {
    if ending == Ending::OutOfActions {
        sweep.skipped = sweep.actions.actions().len();
    }
    let battles = (ROLLOUT_WORK / sweep.rollout_work().max(1)).min(MAX_ROLLOUTS);
    if battles < FEWEST_ROLLOUTS {
        return too_slow();
    }
    judge(AdviceSweep { method: Method::Rollouts { battles: battles as u32 }, ..sweep }, ending)
}
