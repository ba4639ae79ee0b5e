//! What becomes of a head start in a formula.

use super::paired::{Difference, PairedRun};
use super::summary::Summary;
use super::{Formula, HeadStart};
use crate::limits::SAFE_INTEGER;
use crate::stats::{Gain, Lead};

/// A lead is summed in millionths of the head start.
const LEAD_UNIT: f64 = 1e6;

/// The same seeds played again with a head start, on the same luck and the same rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct LeadHistory {
    pub head_start: HeadStart,
    /// Each turn's mean gap, in per mille of the head start, over the seeds whose two runs both reach it.
    pub gaps: Vec<i64>,
    pub gain: Option<Gain>,
}

impl Summary {
    /// [`Summary::follow_lead`] for a round amount: no larger than the stock, and too small to end the game at once.
    pub fn follow_fitting_lead(&self, formula: &Formula, seeds: &[u32], stock: usize) -> LeadHistory {
        let game_lasts = self.runs.iter().any(|run| run.turn > 1);
        let mut amount = self.round_size(stock);
        loop {
            let lead = self.follow_lead(formula, seeds, HeadStart { stock, amount });
            let lead_lasts = lead.gaps.len() > 2;
            if lead_lasts || !game_lasts || amount == 1 {
                return lead;
            }
            amount /= 10;
        }
    }

    /// `formula` and `seeds` are those of the study.
    pub fn follow_lead(&self, formula: &Formula, seeds: &[u32], head_start: HeadStart) -> LeadHistory {
        let mut paired = PairedRun::new(formula, Difference::HeadStart(head_start));
        let mut leads = Vec::with_capacity(seeds.len());
        // For each turn, the sum of its gaps and their number.
        let mut totals = Vec::<(f64, f64)>::new();
        let mut gaps = Vec::new();
        for (&seed, run) in seeds.iter().zip(&self.runs).filter(|(_, run)| run.has_started()) {
            gaps.clear();
            paired.start(seed);
            loop {
                gaps.push(paired.stock(head_start.stock).gap / head_start.amount as f64);
                if gaps.len() > run.turn as usize || paired.has_ended() || !paired.play_turn() {
                    break;
                }
            }
            totals.resize(totals.len().max(gaps.len()), (0.0, 0.0));
            for ((sum, count), gap) in totals.iter_mut().zip(&gaps) {
                *sum += gap;
                *count += 1.0;
            }
            let sum = |gaps: &[f64]| (LEAD_UNIT * gaps.iter().sum::<f64>()).round() as i128;
            leads.push(Lead { before: sum(&gaps[..gaps.len() - 1]), after: sum(&gaps[1..]) });
        }
        let share =
            |(sum, count): &(f64, f64)| ((1000.0 * sum / count).round() as i64).clamp(-SAFE_INTEGER, SAFE_INTEGER);
        let gain = match leads[..] {
            // With no chance in it, one run is every run.
            [only] if !formula.program().has_chance() => Gain::nearest(&[only, only]),
            _ => Gain::nearest(&leads),
        };
        LeadHistory { head_start, gaps: totals.iter().map(share).collect(), gain }
    }
}
