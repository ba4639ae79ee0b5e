//! The card game's own loop: battles in a row, and what they do to a head start.

mod charts;
mod controls;
mod fight_log;
mod gauge;
mod map;
mod prose;

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::presets::preset;
use crate::subject::campaign::analysis_links;
use crate::view::Shown;
use crate::view::{Context, Figure, Presentation, Row, View, or_blank, row};
use crate::{Lab, shown};
use ashlab_analysis::campaign::{self, Report, config};
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_engine::sweep::Race;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::campaign::preset::Preset;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::limits;
use ashlab_schema::spec::SystemSpec;
use ashlab_text::campaign as text;
use ashlab_text::figures;
use serde::Serialize;

/// Which of the kept seeds to follow, counted from 1. At 0 it is the typical one.
const RUN: Knob = Knob::int("view.run", (0, limits::SEEDS as i64)).slider(0, 200).or(0);
/// Whether the fight log follows the run with the head start.
const AHEAD: Knob = Knob::flag("view.ahead");

named!(
    pub(crate) enum Chart {
        Lead = "lead",
        Worth = "worth",
        Wins = "wins",
        Gains = "gains",
        Map = "map",
        Run = "run",
        Series = "series",
    }
);
named!(
    enum TableName {
        Fights = "fights",
        Run = "run",
    }
);

pub(crate) static LAB: Lab = Lab {
    preset: Some(preset!("campaign.json")),
    analyses_system: true,
    knobs: config::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("gainPermille", figures::MEASURED_GAIN),
        ("winPermille", figures::WIN_RATE),
        ("meanGaps[]", figures::LAST_GAP),
        ("meanWorths[]", figures::LAST_WORTH),
    ],
    view_knobs: &[&RUN, &AHEAD],
    controls: controls::controls,
    linked_changes: controls::linked_changes,
    ..Lab::new("campaign", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(campaign::plan(spec, config)?))
}

impl Shown<Report> {
    fn fights(&self) -> usize {
        self.wins.len()
    }

    /// The position, among the kept seeds, of the one that the reader follows.
    fn followed_position(&self, cx: &Context) -> usize {
        let typical = || self.kept.iter().position(|race| race.seed == self.typical_seed).unwrap_or(0);
        cx.index(&RUN).min(self.kept.len()).checked_sub(1).unwrap_or_else(typical)
    }

    fn followed(&self, cx: &Context) -> &Race {
        &self.kept[self.followed_position(cx)]
    }

    fn win_rate(&self, wins: u64) -> i64 {
        (1000 * wins / self.seeds as u64) as i64
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let charts = [
            (Chart::Lead, text::LEAD_TAB),
            (Chart::Worth, text::WORTH_TAB),
            (Chart::Wins, text::WINS_TAB),
            (Chart::Gains, text::GAINS_TAB),
        ];
        let mut figures = Figure::charts(cx, &charts);
        let fight_log = self.fight_log(cx);
        figures.extend([self.map_figure(cx), Figure::board(Chart::Run, cx.say(text::RUN_TAB), fight_log.board(cx))]);
        if !self.series.is_empty() {
            let place = if self.preset == Some(Preset::Book) { 0 } else { figures.len() };
            figures.insert(place, Figure::chart(Chart::Series, cx.say(text::SERIES_TAB)));
        }
        let visits = Some(analysis_links(cx.lang, &self.rules.campaign));
        let mut view = View { verdict: self.verdict(cx.lang), figures, visits, ..View::default() };
        self.notes(&mut view, cx);
        self.fight_table(&mut view, cx);
        fight_log.table(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        match (chart, &self.map) {
            (Chart::Series, _) => self.draw_series(cx, canvas),
            (Chart::Worth, _) => self.draw_worth(cx, canvas),
            (Chart::Wins, _) => self.draw_wins(cx, canvas),
            (Chart::Gains, _) => self.draw_gains(cx, canvas),
            (Chart::Map, Some(map)) => Shown(map).draw(&self.rules.campaign, cx, canvas),
            (Chart::Lead | Chart::Map | Chart::Run, _) => {
                gauge::over(self, cx, canvas, |below| self.draw_lead(cx, below))
            }
        }
    }

    fn readout(&self, chart: Chart, spot: Spot, cx: &Context) -> Vec<String> {
        match (chart, &self.map) {
            (Chart::Map, Some(map)) => Shown(map).readout(&self.rules.campaign, spot, cx),
            _ => self.column_readout(chart, spot.0, cx),
        }
    }

    fn select(&self, chart: Chart, spot: Spot) -> Pairs {
        let map = self.map.as_ref().filter(|_| chart == Chart::Map);
        map.map(|map| Shown(map).select(&self.rules.campaign, spot)).unwrap_or_default()
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let gain = self.trusted_gain().map(|gain| (gain, self.gain_interval.unwrap_or((gain, gain))));
        vec![
            Finding::figure(Claim::new("loopGain"), cx.say(text::GAIN_CLAIM), gain),
            Finding::new(Claim::new("loopRegime"), cx.say(text::REGIME_CLAIM), cx.say(prose::regime_name(self.regime))),
        ]
    }

    /// Row 0 is the start.
    fn csv(&self) -> Vec<Row> {
        let head = row!["fight", "seeds", "worthSum", "gapSum", "wins", "aheadWins", "gainPermille"];
        let line = |step: usize| {
            let fight = step.checked_sub(1);
            let [wins, ahead] = [&self.wins, &self.ahead_wins].map(|wins| or_blank(fight.map(|at| wins[at] as i64)));
            let gain = or_blank(fight.and_then(|at| self.fight_gains[at]));
            row![step, self.seeds, self.worth_sums[step], self.gap_sums[step], wins, ahead, gain]
        };
        [head].into_iter().chain((0..=self.fights()).map(line)).collect()
    }
}
