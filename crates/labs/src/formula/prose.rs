//! The formula's verdict, notes and tables.

use super::Sheet;
use crate::view::Shown;
use crate::view::{Context, Tone, View, row};
use ashlab_analysis::formula::Studied;
use ashlab_engine::formula::{Behaviour, Cause, Ending, Program, Trajectory};
use ashlab_engine::stats::Regime;
use ashlab_schema::error::excerpt;
use ashlab_text::formula as text;
use ashlab_text::{Lang, loops, names, noise, say};

/// The verdict has room for this many stocks. The table has the rest.
const MOST_JUDGED: usize = 3;

/// A predicate whose subject is a stock.
fn does(lang: Lang, program: &Program, trajectory: &Trajectory) -> String {
    match (trajectory.behaviour, trajectory.untruncated) {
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

fn fault(lang: Lang, ending: Ending) -> Option<String> {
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

impl Shown<Studied> {
    pub(super) fn quoted(&self, lang: Lang, stock: usize) -> String {
        say!(lang, text::QUOTED, name = self.name(lang, stock))
    }

    /// The first run that stops on an error, and how many do.
    fn stoppage(&self, lang: Lang) -> Option<String> {
        let runs = self.study.runs.iter().zip(&self.seeds);
        let mut stopped = runs.filter_map(|(run, seed)| Some((fault(lang, run.ending)?, run.turn, seed)));
        let (fault, turn, seed) = stopped.next()?;
        let sentence = if self.is_sampled() { text::STOPS_SOME } else { text::STOPS };
        Some(say!(lang, sentence, fault, turn, seed, count = 1 + stopped.count(), runs = self.seeds.len()))
    }

    fn behaviours(&self, lang: Lang) -> String {
        let chosen = self.lead.head_start.stock;
        let others = (0..self.study.trajectories.len()).filter(|&stock| stock != chosen);
        let clause = |stock: usize| {
            say!(
                lang,
                text::CLAUSE,
                stock = self.quoted(lang, stock),
                does = does(lang, self.program(), &self.study.trajectories[stock])
            )
        };
        let clauses: Vec<String> = [chosen].into_iter().chain(others).take(MOST_JUDGED).map(clause).collect();
        let opening = if self.is_sampled() { text::WITHIN_MEDIAN } else { text::WITHIN };
        say!(lang, opening, turns = self.study.judged_turns, clauses = lang.sentence(&clauses))
    }

    fn result(&self, lang: Lang) -> Option<String> {
        let (first, (rate, interval), can_win) = (&self.study.runs[0], self.wins(), self.program().can_win());
        match first.ending {
            _ if self.is_sampled() => can_win.then(|| say!(lang, text::WINS, rate = noise::rate(lang, rate, interval))),
            Ending::Won => Some(say!(lang, text::WON_ON, turn = first.turn)),
            Ending::Lost => Some(say!(lang, text::LOST_ON, turn = first.turn)),
            _ => can_win.then(|| say!(lang, text::NOT_WON)),
        }
    }

    fn gain(&self, lang: Lang) -> String {
        let stock = self.quoted(lang, self.lead.head_start.stock);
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
        let figure = match gain.interval.filter(|(low, high)| self.is_sampled() && low < high) {
            Some(interval) => noise::rate(lang, gain.permille, interval),
            None => format!("{}‰", gain.permille),
        };
        let is_truncated = self.study.trajectories[self.lead.head_start.stock].untruncated.is_some();
        // A gain of 1000 needs no excuse for a stock that stands still, and may come of a rate truncated to 0.
        let sentence =
            if is_truncated && gain.regime() != Regime::Critical { text::GAIN_UNTRUNCATED } else { text::GAIN };
        say!(lang, sentence, stock, gain = figure, regime = regime.get(lang))
    }

    pub(super) fn verdict(&self, lang: Lang) -> String {
        let sentences = match self.stoppage(lang) {
            Some(stoppage) if self.length() <= 1 => vec![stoppage],
            Some(stoppage) => vec![stoppage, self.behaviours(lang)],
            None => [self.behaviours(lang)].into_iter().chain(self.result(lang)).chain([self.gain(lang)]).collect(),
        };
        lang.paragraph(&sentences)
    }

    pub(super) fn notes(&self, view: &mut View, lang: Lang) {
        let (stock, runs) = (self.quoted(lang, self.lead.head_start.stock), self.seeds.len());
        if let Some(stoppage) = self.stoppage(lang) {
            view.note(Tone::Warning, stoppage);
        }
        if runs < self.runs_asked {
            view.note(Tone::Warning, say!(lang, text::FEWER_RUNS, runs, asked = self.runs_asked));
        }
        if let Some(name) = &self.missing_stock {
            view.note(Tone::Warning, say!(lang, text::NO_SUCH_STOCK, name = excerpt(name), stock));
        }
        let unread = self.program().knobs().iter().enumerate().filter(|(_, knob)| !knob.is_read);
        let unread: Vec<String> = unread.map(|(at, _)| names::knob(lang, self.program(), at).to_owned()).collect();
        if !unread.is_empty() {
            view.note(Tone::Warning, say!(lang, text::UNREAD, knobs = lang.list(&unread)));
        }
        if self.study.runs.iter().any(|run| (run.turn as usize) + 1 < self.length()) {
            view.note(Tone::Plain, say!(lang, text::HELD_NOTE, turns = self.study.judged_turns));
        }
        view.note(Tone::Plain, say!(lang, text::WITHIN_NOTE));
        view.note(Tone::Plain, say!(lang, text::GAIN_NOTE, stock, amount = self.lead.head_start.amount));
    }

    pub(super) fn tables(&self, view: &mut View, cx: &Context) {
        let (lang, trajectories, last) = (cx.lang, &self.study.trajectories, self.length().saturating_sub(1));
        let head = cx.head(&[text::NAME_HEAD, text::START_HEAD, text::LAST_HEAD, text::DOES_HEAD]);
        view.table(Sheet::Stocks, cx.say(text::STOCK_TABLE), head, trajectories.len(), |stock| {
            let [start, end] = [0, last].map(|turn| self.figure(lang, stock, turn));
            row![self.name(lang, stock), start, end, does(lang, self.program(), &trajectories[stock])]
        });
        let names = (0..trajectories.len()).map(|stock| self.name(lang, stock).to_owned());
        let head = cx.head(&[loops::TURN]).into_iter().chain(names).collect();
        let title = cx.say(if self.is_sampled() { text::MEDIAN_TABLE } else { text::TURN_TABLE });
        view.table(Sheet::Turns, title, head, self.length(), |turn| {
            row![turn].into_iter().chain((0..trajectories.len()).map(|stock| self.figure(lang, stock, turn))).collect()
        });
    }
}
