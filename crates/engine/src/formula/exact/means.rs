//! The odds of each ending and the mean of each observable, which is all that a sweep needs.

use super::budget::Effort;
use super::{Collector, solve};
use crate::formula::{Ending, Formula};
use crate::solve::{Meter, Unsolvable};

#[derive(Debug)]
pub(crate) struct Means {
    /// Won, lost, lasting to the last turn, and stopped by a fault.
    endings: [f64; 4],
    /// Each stock's last value, then the last turn.
    values: Vec<Mean>,
}

/// Summed as offsets from the first value, so that a value that never varies is exact however large it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mean {
    base: Option<i64>,
    offsets: f64,
    pub mass: f64,
}

impl Mean {
    pub(crate) fn add(&mut self, value: i64, probability: f64) {
        self.offsets += probability * (value - *self.base.get_or_insert(value)) as f64;
        self.mass += probability;
    }

    pub(crate) fn value(self) -> f64 {
        self.base.map_or(0.0, |base| base as f64 + self.offsets / self.mass)
    }

    fn times(self, scale: u64) -> i128 {
        let scaled =
            |base| i128::from(base) * i128::from(scale) + (self.offsets / self.mass * scale as f64).round() as i128;
        self.base.map_or(0, scaled)
    }
}

impl Means {
    /// Each turn, and the start, is a step of the meter.
    pub(crate) async fn of(formula: &Formula, meter: &Meter) -> Result<Means, Unsolvable> {
        let mut means = Means { endings: [0.0; 4], values: vec![Mean::default(); formula.program().stocks.len() + 1] };
        solve(formula, Effort::Full, meter, &mut means).await.map(|()| means)
    }

    /// The runs of each ending among `runs`. Rounding the running total keeps their sum right.
    pub(crate) fn endings(&self, runs: u64) -> [u64; 4] {
        let all: f64 = self.endings.iter().sum();
        let mut so_far = 0.0;
        let scaled = |probability: f64| (probability / all * runs as f64).round() as u64;
        self.endings.map(|probability| {
            let before = scaled(so_far);
            so_far += probability;
            scaled(so_far) - before
        })
    }

    /// Over `runs`, the sums of each stock's last value, of the last turn, and of 1000 for a win.
    pub(crate) fn sums(&self, runs: u64) -> Vec<i128> {
        let wins = self.endings(1000 * runs)[0];
        self.values.iter().map(|mean| mean.times(runs)).chain([wins.into()]).collect()
    }
}

impl Collector for Means {
    fn end(&mut self, turn: u32, ending: Ending, stocks: &[i64], probability: f64) {
        let kind = match ending {
            Ending::Won => 0,
            Ending::Lost => 1,
            Ending::TurnLimit => 2,
            Ending::Overflow { .. } | Ending::Undefined { .. } => 3,
        };
        self.endings[kind] += probability;
        let Some((last_turn, last_values)) = self.values.split_last_mut() else { return };
        last_turn.add(turn.into(), probability);
        // As on seeds, a run that could not start counts with stocks of 0.
        for (stock, mean) in last_values.iter_mut().enumerate() {
            mean.add(stocks.get(stock).copied().unwrap_or(0), probability);
        }
    }
}
