//! One stock's distribution from turn to turn, where a run that has ended keeps its last value.

use super::means::Mean;
use crate::formula::odds::{DECILES, Distribution, Series};
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Marginal {
    /// The last values of the runs that have ended.
    ended: BTreeMap<i64, f64>,
    ended_mean: Mean,
    /// Where each decile was on the last turn. Starting from there, a turn need not read all that has ended.
    cursors: [Cursor; 3],
    series: Series,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    value: i64,
    /// The probability that a run has ended on `value` or less.
    ended_at_most: f64,
}

impl Marginal {
    pub(crate) fn last_values(&self) -> usize {
        self.ended.len()
    }

    pub(crate) fn end(&mut self, value: i64, probability: f64) {
        *self.ended.entry(value).or_default() += probability;
        self.ended_mean.add(value, probability);
        for cursor in self.cursors.iter_mut().filter(|cursor| value <= cursor.value) {
            cursor.ended_at_most += probability;
        }
    }

    /// `playing` holds the value and the probability of each state that plays on. Gives the steps that it took.
    pub(crate) fn finish_turn(&mut self, playing: &mut [(i64, f64)]) -> u64 {
        // A stable sort, so that the order of the sums below does not depend on the target.
        playing.sort_by_key(|&(value, _)| value);
        let mut mean = self.ended_mean;
        let mut at_most = 0.0;
        for (value, probability) in playing.iter_mut() {
            mean.add(*value, *probability);
            at_most += *probability;
            *probability = at_most;
        }
        let mut steps = playing.len() as u64;
        if mean.mass > 0.0 {
            for (cursor, share) in self.cursors.iter_mut().zip(DECILES) {
                steps += cursor.seek(share * mean.mass, &self.ended, playing);
            }
            self.series.push(self.cursors.map(|cursor| cursor.value), mean.value(), 0.0);
        }
        steps
    }

    pub(crate) fn finish(self) -> (Series, Distribution) {
        (self.series, Distribution::new(self.ended.into_iter().collect(), None))
    }
}

impl Cursor {
    /// Moves to the least value whose cumulative probability passes `target`. `playing` is sorted and cumulative.
    fn seek(&mut self, target: f64, ended: &BTreeMap<i64, f64>, playing: &[(i64, f64)]) -> u64 {
        let above = |value: i64| playing.partition_point(|&(known, _)| known <= value);
        let playing_at_most = |value: i64| playing[..above(value)].last().map_or(0.0, |&(_, at_most)| at_most);
        let passes = |cursor: &Cursor| cursor.ended_at_most + playing_at_most(cursor.value) > target;
        let ended_on = |value: i64| ended.get(&value).copied().unwrap_or(0.0);
        let mut steps = 0;
        while !passes(self) {
            let next_ended = ended.range(self.value + 1..).next().map(|(&value, _)| value);
            let next_playing = playing.get(above(self.value)).map(|&(value, _)| value);
            let Some(value) = next_ended.into_iter().chain(next_playing).min() else { break };
            *self = Cursor { value, ended_at_most: self.ended_at_most + ended_on(value) };
            steps += 1;
        }
        loop {
            let last_ended = ended.range(..self.value).next_back().map(|(&value, _)| value);
            let last_playing = playing[..above(self.value - 1)].last().map(|&(value, _)| value);
            let ended_at_most = self.ended_at_most - ended_on(self.value);
            match last_ended.max(last_playing).map(|value| Cursor { value, ended_at_most }).filter(passes) {
                Some(lower) => *self = lower,
                None => return steps,
            }
            steps += 1;
        }
    }
}
