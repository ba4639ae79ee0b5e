//! Gathers a formula's [`Odds`] over every outcome.

use super::budget::{Effort, MAX_STATES};
use super::marginal::Marginal;
use super::states::States;
use super::{Collector, solve};
use crate::formula::odds::{Endings, Odds};
use crate::formula::{Ending, Formula};
use crate::solve::{Meter, Task, Unsolvable};
use std::rc::Rc;

/// The work of sorting one value into a stock's distribution.
const SORTING_WORK: u64 = 20;

struct Gatherer {
    endings: Endings,
    stocks: Vec<Marginal>,
    playing: Vec<(i64, f64)>,
    steps: u64,
}

impl Odds {
    /// Each turn, and the start, is a step of the meter.
    pub(crate) async fn exact(formula: &Formula, meter: &Meter) -> Result<Odds, Unsolvable> {
        gather(formula, Effort::Full, meter).await
    }

    /// The exact odds, unless they would make a slider lag. That depends on the formula alone.
    pub fn exact_if_quick(formula: &Formula) -> Option<Odds> {
        let formula = formula.clone();
        let meter = Rc::<Meter>::default();
        let mut task = Task::new(meter.clone(), async move { gather(&formula, Effort::Quick, &meter).await });
        task.resume(u64::MAX)?.ok()
    }
}

async fn gather(formula: &Formula, effort: Effort, meter: &Meter) -> Result<Odds, Unsolvable> {
    let stocks = formula.program().stocks.iter().map(|_| Marginal::default()).collect();
    let mut gatherer = Gatherer { endings: Endings::default(), stocks, playing: Vec::new(), steps: 0 };
    solve(formula, effort, meter, &mut gatherer).await?;
    Ok(Odds::new(None, gatherer.endings, gatherer.stocks.into_iter().map(Marginal::finish)))
}

impl Collector for Gatherer {
    fn end(&mut self, turn: u32, ending: Ending, stocks: &[i64], probability: f64) {
        self.endings.add(turn, ending, probability);
        self.steps += stocks.len() as u64;
        // Past the limit the solve is refused at the end of this turn, and needs no more memory until then.
        if self.last_values() <= MAX_STATES {
            self.stocks.iter_mut().zip(stocks).for_each(|(stock, &value)| stock.end(value, probability));
        }
    }

    fn finish_turn(&mut self, playing: &States) -> Result<u64, Unsolvable> {
        if self.last_values() > MAX_STATES {
            return Err(Unsolvable::TooManyStates);
        }
        for (column, stock) in self.stocks.iter_mut().enumerate() {
            self.playing.clear();
            self.playing.extend(playing.iter().map(|(row, probability)| (row[column], probability)));
            self.steps += stock.finish_turn(&mut self.playing);
        }
        Ok(SORTING_WORK * std::mem::take(&mut self.steps))
    }
}

impl Gatherer {
    fn last_values(&self) -> usize {
        self.stocks.iter().map(Marginal::last_values).sum()
    }
}
