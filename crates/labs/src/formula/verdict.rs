//! The lab's verdict.

use super::distribution::Variable;
use super::units::{self, Unit};
use crate::view::{Context, Shown};
use ashlab_analysis::formula::{Analysis, THRESHOLD};
use ashlab_engine::formula::{Behaviour, Cause, Distribution, Ending, Program, Trend};
use ashlab_engine::stats::Regime;
use ashlab_text::formula as text;
use ashlab_text::{Lang, noise, say};

/// The verdict has room for this many stocks. The table has the rest.
const MAX_JUDGED: usize = 3;

/// A predicate whose subject is a stock.
pub(crate) fn does(lang: Lang, program: &Program, trend: Trend) -> String {
    match (trend.behaviour, trend.untruncated) {
        (None, _) => say!(lang, text::NEVER_STARTS),
        (Some(Behaviour::RunsAway { to, .. }), Some(free)) => say!(lang, text::COMPOUNDS_EVENLY, to, free),
        (Some(rest @ Behaviour::Settles { at, .. }), Some(free)) => {
            let held = match (program.rounds(), free == at) {
                (false, true) => text::HELD,
                (false, false) => text::HELD_SHORT_OF,
                (true, true) => text::ROUNDED,
                (true, false) => text::ROUNDED_SHORT_OF,
            };
            say!(lang, held, rests = shape(lang, rest), free)
        }
        (Some(behaviour), _) => shape(lang, behaviour),
    }
}

fn shape(lang: Lang, behaviour: Behaviour) -> String {
    match behaviour {
        Behaviour::Settles { at, from: Some(0) } => say!(lang, text::STAYS, at),
        Behaviour::Settles { at, from: Some(from) } => say!(lang, text::SETTLES, at, from),
        Behaviour::Settles { at, from: None } => say!(lang, text::SETTLES_NEAR, at),
        Behaviour::Damps { at } => say!(lang, text::DAMPS, at),
        Behaviour::Cycles { low, high, period, exact } => {
            say!(lang, if exact { text::CYCLES } else { text::CYCLES_ROUGHLY }, low, high, period)
        }
        Behaviour::Drifts { to, rising, slowing } => {
            let drifts = say!(lang, if rising { text::DRIFTS_UP } else { text::DRIFTS_DOWN }, to);
            if slowing { say!(lang, text::SLOWING, drifts) } else { drifts }
        }
        Behaviour::Spreads { low, high } => say!(lang, text::SPREADS, low, high),
        Behaviour::RunsAway { swinging: true, .. } => say!(lang, text::SWINGS_AWAY),
        Behaviour::RunsAway { to, .. } => say!(lang, text::RUNS_AWAY, to),
        Behaviour::Brief { to } => say!(lang, text::BRIEF, to),
    }
}

pub(crate) fn fault(lang: Lang, ending: Ending) -> Option<String> {
    match ending {
        Ending::Overflow { line } => Some(say!(lang, text::OVERFLOWS, line)),
        Ending::Undefined { line, cause } => {
            let sentence = match cause {
                Cause::Division => text::DIVIDES_BY_ZERO,
                Cause::Ago => text::NEGATIVE_AGO,
                Cause::Roll => text::EMPTY_ROLL,
                Cause::Odds => text::NO_ODDS,
                Cause::Weights => text::BAD_WEIGHTS,
                Cause::Index => text::BAD_INDEX,
                Cause::Exponent => text::NEGATIVE_EXPONENT,
                Cause::Root => text::NEGATIVE_ROOT,
                Cause::Logarithm => text::NO_LOGARITHM,
            };
            Some(say!(lang, sentence, line))
        }
        Ending::Won | Ending::Lost | Ending::TurnLimit => None,
    }
}

impl Shown<Analysis> {
    pub(super) fn verdict(&self, cx: &Context) -> String {
        let lang = cx.lang;
        let stoppage = self.stoppage(cx);
        let mut sentences = Vec::from_iter(stoppage.clone());
        if stoppage.is_some() && self.length() <= 1 {
            return lang.paragraph(&sentences);
        }
        if self.leads_with_odds() {
            sentences.extend([self.duration(lang), self.likelihood(cx)]);
        } else {
            sentences.push(self.behaviours(lang));
            sentences.extend(self.last_mean(lang));
            if stoppage.is_none() {
                sentences.extend(self.single_result(lang));
                sentences.push(self.gain(lang));
            }
        }
        sentences.extend(self.threshold_sentences(cx).into_iter().next());
        match self.odds().sample {
            None => sentences.push(say!(lang, text::IS_EXACT)),
            Some(runs) if self.refusal.is_some() => {
                sentences.extend([say!(lang, text::TOO_LARGE), say!(lang, text::IS_SAMPLED, runs)]);
            }
            Some(runs) if self.leads_with_odds() => sentences.push(say!(lang, text::IS_SAMPLED, runs)),
            Some(_) => {}
        }
        lang.paragraph(&sentences)
    }

    /// An error that stops some runs, and how likely it is that one does.
    pub(super) fn stoppage(&self, cx: &Context) -> Option<String> {
        let lang = cx.lang;
        if self.odds().sample.is_none() {
            let faults = self.odds().endings.iter().filter(|kind| kind.ending.is_fault());
            let likeliest = faults.max_by(|a, b| a.probability.total_cmp(&b.probability))?;
            let odds = units::probability(self.odds().probability(Ending::is_fault), cx);
            let fault = fault(lang, likeliest.ending)?;
            return Some(say!(lang, text::STOPS_EXACTLY, fault, turn = likeliest.earliest_turn, odds));
        }
        let runs = self.summary.runs.iter().zip(&self.seeds);
        let mut stopped = runs.filter_map(|(run, seed)| Some((fault(lang, run.ending)?, run.turn, seed)));
        let (fault, turn, seed) = stopped.next()?;
        let sentence = if self.has_spread() { text::STOPS_SOME } else { text::STOPS };
        Some(say!(lang, sentence, fault, turn, seed, count = 1 + stopped.count(), runs = self.seeds.len()))
    }

    /// The odds of the threshold, if one is set: as a run's length where that varies, and as the stock's last value.
    pub(super) fn threshold_sentences(&self, cx: &Context) -> Vec<String> {
        if !self.has_spread() || cx.inputs.value(&THRESHOLD).is_unset() {
            return Vec::new();
        }
        let length = (self.leads_with_odds() && self.odds().last_turn.bins.len() > 1).then_some(Variable::Turn);
        let variables = length.into_iter().chain([Variable::Stock(self.chosen_stock())]);
        variables.filter_map(|variable| self.threshold_odds(variable, cx)).collect()
    }

    /// `None` where the threshold lies inside a group of values.
    fn threshold_odds(&self, variable: Variable, cx: &Context) -> Option<String> {
        let lang = cx.lang;
        let threshold = self.threshold;
        let distribution = variable.of(self.odds());
        let at_least = units::probability(distribution.between(threshold, i64::MAX)?, cx);
        let at_most = units::probability(distribution.between(i64::MIN, threshold)?, cx);
        Some(match variable {
            Variable::Turn => {
                let threshold = units::turns(lang, self.program(), &threshold.to_string());
                say!(lang, text::TURN_THRESHOLD, threshold, at_least, at_most)
            }
            Variable::Stock(stock) => {
                say!(lang, text::STOCK_THRESHOLD, stock = self.quoted(lang, stock), threshold, at_least, at_most)
            }
        })
    }

    fn duration(&self, lang: Lang) -> String {
        let Distribution { bins, mean, margin, deciles: [_, median, high] } = &self.odds().last_turn;
        let turns = units::turns(lang, self.program(), &units::decimal(*mean));
        let sentence = match bins.len() {
            1 => text::ALWAYS_LASTS,
            _ if self.is_exact() => text::LASTS,
            _ => text::LASTS_ABOUT,
        };
        say!(lang, sentence, turns, margin = units::decimal(*margin), median, high)
    }

    /// Of a win, or of a loss where there is nothing to win.
    fn likelihood(&self, cx: &Context) -> String {
        let can_win = self.program().can_win();
        let wanted = if can_win { Ending::Won } else { Ending::Lost };
        if self.is_exact() && self.odds().endings.iter().all(|kind| kind.ending == wanted) {
            return cx.say(if can_win { text::ALWAYS_WON } else { text::ALWAYS_LOST });
        }
        let mut rate = units::probability(self.odds().probability(|ending| ending == wanted), cx);
        if !self.is_exact() {
            let count = self.summary.count(|ending| ending == wanted) as u64;
            let (low, high) = ashlab_engine::stats::wilson(count, self.seeds.len() as u64);
            let unit = Unit::of_odds(cx);
            rate = say!(cx.lang, text::SPREAD, median = rate, low = unit.whole(low), high = unit.whole(high));
        }
        say!(cx.lang, if can_win { text::WINS } else { text::LOSES }, rate)
    }

    pub(super) fn behaviours(&self, lang: Lang) -> String {
        let trends = &self.summary.trends;
        let others = (0..trends.len()).filter(|&stock| stock != self.chosen_stock());
        let clause = |stock: usize| {
            say!(lang, text::CLAUSE, stock = self.quoted(lang, stock), does = does(lang, self.program(), trends[stock]))
        };
        let clauses: Vec<String> =
            [self.chosen_stock()].into_iter().chain(others).take(MAX_JUDGED).map(clause).collect();
        let turns = units::turns(lang, self.program(), &self.summary.judged_turns.to_string());
        let opening = if self.has_spread() { text::WITHIN_MEDIAN } else { text::WITHIN };
        say!(lang, opening, turns, clauses = lang.sentence(&clauses))
    }

    fn last_mean(&self, lang: Lang) -> Option<String> {
        let stock = self.chosen_stock();
        let unit = Unit { label: self.quoted(lang, stock), converts: false };
        let mean = self.mean_on(lang, stock, &unit, self.length().saturating_sub(1));
        (self.odds().last_values[stock].bins.len() > 1)
            .then(|| say!(lang, text::ENDS_ON_AVERAGE, stock = unit.label, mean))
    }

    fn single_result(&self, lang: Lang) -> Option<String> {
        let run = &self.summary.runs[0];
        match run.ending {
            Ending::Won => Some(say!(lang, text::WON_ON, turn = run.turn)),
            Ending::Lost => Some(say!(lang, text::LOST_ON, turn = run.turn)),
            _ => self.program().can_win().then(|| say!(lang, text::NOT_WON)),
        }
    }

    pub(super) fn gain(&self, lang: Lang) -> String {
        let stock = self.quoted(lang, self.chosen_stock());
        if self.lead_flips() {
            return say!(lang, text::GAIN_FLIPS, stock);
        }
        let Some(gain) = self.lead.gain else { return say!(lang, text::NO_GAIN, stock) };
        let regime = match gain.regime() {
            Regime::Divergent => text::DIVERGENT,
            Regime::Critical => text::CRITICAL,
            Regime::Convergent => text::CONVERGENT,
            Regime::Unclear => text::UNCLEAR,
        };
        let figure = match gain.interval.filter(|(low, high)| self.seeds.len() > 1 && low < high) {
            Some(interval) => noise::rate(lang, gain.permille, interval),
            None => format!("{}‰", gain.permille),
        };
        let is_truncated = self.summary.trends[self.chosen_stock()].untruncated.is_some();
        // A gain of 1000 needs no excuse for a stock that stands still, and may come of a rate truncated to 0.
        let sentence =
            if is_truncated && gain.regime() != Regime::Critical { text::GAIN_UNTRUNCATED } else { text::GAIN };
        say!(lang, sentence, stock, gain = figure, regime = regime.get(lang))
    }
}
