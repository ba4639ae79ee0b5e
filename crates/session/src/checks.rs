//! The text of the checks on a result: its comparison with a pinned one, and its rerun on fresh seeds.

use super::{OnDemand, Session};
use ashlab_analysis::compare::Comparison;
use ashlab_engine::system::Observable;
use ashlab_labs::finding::Finding;
use ashlab_labs::subject;
use ashlab_schema::seeds::FRESH;
use ashlab_text::{Lang, noise, say, shell};

impl Session {
    /// A heading, then a line for each difference. Empty with nothing pinned.
    pub fn comparison_lines(&self, lang: Lang) -> Vec<String> {
        let heading = match &self.comparison {
            _ if self.pinned.is_none() => return Vec::new(),
            _ if self.pending_job().is_some() && self.up_to_date().is_none() => shell::WORKING,
            OnDemand::Wanted => shell::WORKING,
            OnDemand::TooHeavy => noise::TOO_HEAVY,
            OnDemand::Unwanted if self.context(lang).ghost.is_none() => noise::PINNED,
            OnDemand::Unwanted if self.lab().analyses_system() => {
                return [vec![say!(lang, noise::ONE_BATTLE)], self.changed_findings(lang)].concat();
            }
            OnDemand::Unwanted => noise::EXACT,
            OnDemand::Ready(comparison) => {
                return [self.paired_lines(comparison, lang), self.changed_findings(lang)].concat();
            }
        };
        vec![say!(lang, heading)]
    }

    fn paired_lines(&self, comparison: &Comparison, lang: Lang) -> Vec<String> {
        let heading = if comparison.exact { self.exact_wording().compared } else { noise::COMPARED };
        let mut lines = vec![say!(lang, heading, seeds = comparison.seeds)];
        for (observable, estimate) in &comparison.differences {
            let name = subject::of(self.settings.system()).observable_label(lang, *observable);
            let name = match (comparison.over_grid, observable) {
                (true, Observable::Win) => say!(lang, noise::GRID_RATE),
                (true, _) => say!(lang, noise::GRID_MEAN, name),
                (false, _) => name,
            };
            lines.push(say!(lang, shell::PAIR, name, value = noise::judged(lang, estimate, comparison.seeds)));
        }
        lines
    }

    /// The current conclusions to which the pinned result gives another answer.
    fn changed_findings(&self, lang: Lang) -> Vec<String> {
        let cx = self.context(lang);
        let Some((pinned, current)) = cx.ghost.zip(self.current()) else { return Vec::new() };
        let pinned = pinned.findings(&cx);
        let change = |now: Finding| {
            let before = pinned.iter().find(|before| before.claim == now.claim && before.value != now.value)?;
            Some(cx.pair(&now.label, &format!("{} → {}", before.value, now.value)))
        };
        current.outcome.findings(&cx).into_iter().filter(|now| !now.spare).filter_map(change).collect()
    }

    /// A heading, then a line for each conclusion. Empty until a rerun is asked for.
    pub fn recheck_lines(&self, lang: Lang) -> Vec<String> {
        let (current, fresh) = match (self.current(), &self.recheck) {
            (Some(current), OnDemand::Ready(fresh)) => (current, fresh),
            (_, OnDemand::Wanted) => return vec![say!(lang, shell::WORKING)],
            (_, OnDemand::TooHeavy) => return vec![say!(lang, noise::TOO_HEAVY)],
            _ => return Vec::new(),
        };
        let mut lines = Vec::new();
        let mut held = 0;
        let cx = self.context(lang);
        let rerun = fresh.outcome.findings(&cx);
        for before in current.outcome.findings(&cx).into_iter().filter(|finding| !finding.spare) {
            let Some(now) = rerun.iter().find(|now| now.claim == before.claim) else { continue };
            let near = before
                .figure
                .zip(now.figure)
                .is_some_and(|((_, (low, high)), (figure, _))| (low..=high).contains(&figure));
            let line = match (before.value == now.value, near) {
                (true, _) => noise::HELD,
                (_, true) => noise::HELD_ROUGHLY,
                _ => noise::FELL,
            };
            held += usize::from(before.value == now.value || near);
            let range = noise::range(before.figure.map(|(_, (low, high))| (low, (high < i64::MAX).then_some(high))));
            lines.push(say!(lang, line, claim = before.label, before = before.value, now = now.value, range));
        }
        lines.insert(
            0,
            say!(
                lang,
                noise::RECHECKED,
                seeds = fresh.inputs.value(&FRESH).as_i64().unwrap_or(0),
                held,
                total = lines.len()
            ),
        );
        lines
    }
}
