//! Exact odds of random formulas, against walking every path of their draws, one at a time.

use super::exact::{assert_near, solve};
use super::random::{Case, Dice, Tree, trees};
use ashlab_engine::formula::{Distribution, Ending, Run};
use ashlab_testing::seeded;
use proptest::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

const MAX_PATHS: usize = 1500;

/// Counts through the paths like an odometer.
#[derive(Default)]
struct Path {
    /// For each draw so far, the choice made and the number of choices.
    choices: RefCell<Vec<(i128, i128)>>,
    drawn: Cell<usize>,
    probability: Cell<f64>,
}

impl Path {
    fn choose(&self, count: i128) -> i128 {
        let position = self.drawn.replace(self.drawn.get() + 1);
        let mut choices = self.choices.borrow_mut();
        if position == choices.len() {
            choices.push((0, count));
        }
        choices[position].0
    }

    /// Says whether there is another.
    fn advance(&mut self) -> bool {
        let choices = self.choices.get_mut();
        while let Some((choice, count)) = choices.pop() {
            if choice + 1 < count {
                choices.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}

impl Dice for Path {
    fn below(&self, _: u32, _: u32, faces: i128) -> i128 {
        self.probability.set(self.probability.get() / faces as f64);
        self.choose(faces)
    }

    fn weighted(&self, _: u32, _: u32, weights: &[i128]) -> i128 {
        let possible: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > 0).collect();
        let chosen = possible[self.choose(possible.len() as i128) as usize];
        self.probability.set(self.probability.get() * weights[chosen] as f64 / weights.iter().sum::<i128>() as f64);
        chosen as i128
    }
}

/// `None` if there are too many.
fn every_run(case: &Case) -> Option<Vec<(Run, f64)>> {
    let mut path = Path::default();
    let mut runs = Vec::new();
    while runs.len() < MAX_PATHS {
        path.drawn.set(0);
        path.probability.set(1.0);
        runs.push((case.walk(&path), path.probability.get()));
        if !path.advance() {
            return Some(runs);
        }
    }
    None
}

/// The probability of each value, among the runs that have one.
fn tally<K: Ord>(runs: &[(Run, f64)], value: impl Fn(&Run) -> Option<K>) -> BTreeMap<K, f64> {
    let mut odds = BTreeMap::<K, f64>::new();
    for (run, probability) in runs {
        value(run).into_iter().for_each(|value| *odds.entry(value).or_default() += probability);
    }
    let total: f64 = odds.values().sum();
    odds.into_iter().map(|(value, probability)| (value, probability / total)).collect()
}

fn assert_same<K: PartialEq + std::fmt::Debug>(found: Vec<(K, f64)>, expected: BTreeMap<K, f64>) {
    assert_eq!(found.len(), expected.len(), "{found:?} is not {expected:?}");
    for (found, expected) in found.into_iter().zip(expected) {
        assert_eq!(found.0, expected.0);
        assert_near(found.1 / expected.1, 1.0, 1e-11);
    }
}

fn values(distribution: &Distribution) -> Vec<(i64, f64)> {
    distribution.bins.iter().map(|bin| (bin.low, bin.probability)).collect()
}

fn check(case: &Case, runs: &[(Run, f64)]) {
    let odds = solve(&case.text).unwrap();
    assert_same(
        odds.endings.iter().map(|kind| (kind.ending, kind.probability)).collect(),
        tally(runs, |run| Some(run.ending)),
    );
    assert_same(values(&odds.last_turn), tally(runs, |run| Some(run.turn.into())));
    for (stock, series) in odds.series.iter().enumerate() {
        assert_same(values(&odds.last_values[stock]), tally(runs, |run| run.stocks[stock].last().copied()));
        assert_eq!(Some(series.mean.len()), runs.iter().map(|(run, _)| run.stocks[stock].len()).max());
        for turn in 0..series.mean.len() {
            let on_turn = tally(runs, |run| run.stocks[stock].get(turn.min(run.turn as usize)).copied());
            let mean: f64 = on_turn.iter().map(|(&value, probability)| value as f64 * probability).sum();
            let size = on_turn.keys().map(|value| value.abs()).max().unwrap() as f64;
            assert_near(series.mean[turn], mean, 1e-11 * size);
            for (decile, share) in [(&series.low, 0.1), (&series.median, 0.5), (&series.high, 0.9)] {
                let below: f64 = on_turn.range(..decile[turn]).map(|(_, probability)| probability).sum();
                assert!(below <= share + 1e-9 && below + on_turn[&decile[turn]] >= share - 1e-9);
            }
        }
    }
}

/// Plain random trees seldom draw, and mostly stop on a fault at once. This adds a die to each of the first six lines.
fn with_dice(mut trees: Vec<Tree>, lines: u8) -> Vec<Tree> {
    for (line, tree) in trees.iter_mut().enumerate().take(6).filter(|(line, _)| lines >> line & 1 == 1) {
        let die = Tree::Call("roll", vec![Tree::Number(0), Tree::Number(1 + line as i128 % 2)]);
        *tree = if line < 2 { die } else { Tree::Infix(die.into(), "+", tree.clone().into()) };
    }
    trees
}

#[test]
fn exact_odds_equal_enumeration() {
    let rich = Cell::new(0);
    let partly_faulted = Cell::new(0);
    proptest!(seeded(2500), |(trees in trees(), dice in 0..64_u8, turns in 0..5_i128, knob in -2..6_i128)| {
        let trees = with_dice(trees, dice);
        let case = Case::new(&trees, turns, knob);
        if let Some((case, runs)) = case.as_ref().and_then(|case| Some((case, every_run(case)?))) {
            check(case, &runs);
            let faulted = runs.iter().filter(|(run, _)| matches!(run.ending, Ending::Undefined { .. })).count();
            rich.set(rich.get() + usize::from(runs.len() > 20 && runs.iter().any(|(run, _)| run.turn > 1)));
            partly_faulted.set(partly_faulted.get() + usize::from((1..runs.len()).contains(&faulted)));
        }
    });
    assert!(rich.get() > 100 && partly_faulted.get() > 100, "{rich:?} and {partly_faulted:?}");
}
