//! A loop that the reader writes: its knobs as sliders, its stocks over the turns, and its odds.

mod controls;
mod curve;
mod distribution;
mod notes;
mod series;
mod tables;
mod units;
mod verdict;

use super::named::{Named, named};
use super::view::{Context, Figure, Presentation, Row, View};
use super::visit::{Visit, Visits};
use super::{Editor, Lab, LabPlan, shown};
use crate::shared::lab::OwnKind;
use crate::view::Shown;
use ashlab_analysis::formula::{self, Analysis};
use ashlab_analysis::plan::Plan;
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_engine::formula::Program;
use ashlab_input::file::load_formula;
use ashlab_input::link::Pairs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula::TEXT;
use ashlab_schema::kind::FORMULA;
use ashlab_schema::source::SpecSource;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Problem, Result};
use ashlab_text::examples::{EXAMPLES, Example};
use ashlab_text::formula as text;
use ashlab_text::{Lang, figures, names, say};
use distribution::Variable;
use serde::Serialize;

named!(
    pub(crate) enum Chart {
        Stocks = "stocks",
        Means = "means",
        Values = "values",
        Curve = "curve",
        Lead = "lead",
        Duration = "duration",
    }
);
named!(
    enum TableName {
        Stocks = "stocks",
        Turns = "turns",
        Means = "means",
        Duration = "duration",
        Values = "values",
        Endings = "endings",
        Curve = "curve",
    }
);

pub(crate) static LAB: Lab = Lab {
    editor: Some(Editor::Formula),
    own_kind: Some(OwnKind { format: &FORMULA, load: load_formula, example: first_example }),
    knobs: formula::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("gainPermille", figures::MEASURED_GAIN),
        ("winPermille", figures::WIN_RATE),
        ("turn", ashlab_text::loops::TURNS),
        ("errorProbability", figures::ERROR_ODDS),
        // Without chance there is one run, which is its own median.
        ("medians.*[-1]", ashlab_text::loops::LAST_STATE),
        ("distributions.*.mean", figures::LAST_MEAN),
        ("distributions.*.median", figures::LAST_MEDIAN),
        ("distributions.*.atLeastPermille", figures::AT_LEAST),
        ("distributions.*.atMostPermille", figures::AT_MOST),
        ("curve.means.*[-1]", figures::CURVE_END),
    ],
    view_knobs: controls::VIEW_KNOBS,
    controls: controls::add,
    ..Lab::new("formula", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    let formula = spec.system.as_formula().ok_or_else(|| Problem::Missing.at(TEXT.path))?;
    Ok(shown(formula::analyse(formula, spec.seed, config)?))
}

fn first_example() -> SpecSource {
    let mut spec = SpecSource::default();
    spec.set_at(TEXT.path, EXAMPLES[0].text(Lang::En));
    spec
}

impl Shown<Analysis> {
    fn program(&self) -> &Program {
        self.formula.program()
    }

    fn name(&self, lang: Lang, stock: usize) -> &str {
        names::stock(lang, self.program(), stock)
    }

    fn quoted(&self, lang: Lang, stock: usize) -> String {
        say!(lang, text::QUOTED, name = self.name(lang, stock))
    }

    /// The stock whose gain is measured, and whose last values are drawn.
    fn chosen_stock(&self) -> usize {
        self.lead.head_start.stock
    }

    /// Whether it shows many runs, and not one.
    fn has_spread(&self) -> bool {
        self.odds().sample != Some(1)
    }

    /// Whether its one point is how long a run takes, and how likely it is to be won.
    fn leads_with_odds(&self) -> bool {
        self.has_spread() && (self.program().can_win() || self.program().can_lose())
    }

    /// How many values each stock's series has.
    fn length(&self) -> usize {
        self.odds().series[0].median.len()
    }

    /// The result that the knobs started from, unless it is of another formula altogether.
    fn ghost<'a>(&self, cx: &'a Context) -> Option<&'a Self> {
        fn names(analysis: &Analysis) -> impl Iterator<Item = &String> {
            analysis.formula.program().stocks().iter().map(|stock| &stock.name)
        }
        cx.ghost::<Analysis>().filter(|ghost| names(ghost).eq(names(self)))
    }

    fn figures(&self, cx: &Context) -> Vec<Figure> {
        let mut charts = vec![(Chart::Stocks, text::STOCKS)];
        if self.has_spread() {
            charts.extend([(Chart::Means, text::MEANS), (Chart::Values, text::VALUES)]);
        }
        charts.extend(self.against.map(|_| (Chart::Curve, text::CURVE)));
        charts.push((Chart::Lead, text::LEAD));
        // It stays on offer where every run is as long, so that an author's page keeps it wherever a slider goes.
        if self.leads_with_odds() {
            let position = if self.odds().last_turn.bins.len() > 1 { 0 } else { charts.len() };
            charts.insert(position, (Chart::Duration, text::DURATION));
        }
        Figure::charts(cx, &charts)
    }

    /// The analyses that the formula has enough knobs for.
    fn visits(&self, cx: &Context) -> Option<Visits> {
        // A visit takes along what differs from the files, and the first example is in none.
        let example = cx.inputs.definition().filter(|text| Example::find(text).is_some());
        let overrides: Pairs = example.map(|text| (TEXT.path.to_owned(), text.to_owned())).into_iter().collect();
        let labs = [
            ("coupling", text::COUPLING, 1),
            ("synergy", text::SYNERGY, 2),
            ("scan", text::SCAN, 1),
            ("region", text::REGION, 1),
            ("seek", text::SEEK, 1),
        ];
        let fitting = labs.into_iter().filter(|&(.., knobs)| knobs <= self.program().knobs().len());
        let list: Vec<Visit> =
            fitting.map(|(lab, label, _)| Visit { lab, label: cx.say(label), overrides: overrides.clone() }).collect();
        (!list.is_empty()).then(|| Visits { intro: cx.say(text::ANALYSE), list })
    }
}

impl Presentation for Shown<Analysis> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        Analysis::report(self)
    }

    fn view(&self, cx: &Context) -> View {
        let mut view =
            View { verdict: self.verdict(cx), figures: self.figures(cx), visits: self.visits(cx), ..View::default() };
        self.add_notes(&mut view, cx);
        self.add_tables(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        match chart {
            Chart::Stocks => self.draw_stocks(cx, canvas),
            Chart::Lead => self.draw_lead(cx, canvas),
            Chart::Means => self.draw_means(cx, canvas),
            Chart::Duration => self.draw_distribution(Variable::Turn, cx, canvas),
            Chart::Values => self.draw_distribution(Variable::Stock(self.chosen_stock()), cx, canvas),
            Chart::Curve => self.draw_curve(cx, canvas),
        }
    }

    fn readout(&self, chart: Chart, (position, _): Spot, cx: &Context) -> Vec<String> {
        match chart {
            Chart::Stocks => self.stocks_readout(position, cx),
            Chart::Lead => self.lead_readout(position, cx),
            Chart::Means => self.means_readout(position, cx),
            Chart::Duration => self.bar_readout(Variable::Turn, position, cx),
            Chart::Values => self.bar_readout(Variable::Stock(self.chosen_stock()), position, cx),
            Chart::Curve => self.curve_readout(position, cx),
        }
    }

    fn select(&self, chart: Chart, (position, _): Spot) -> Pairs {
        if chart == Chart::Curve { self.curve_setting(position).into_iter().collect() } else { Vec::new() }
    }

    fn follow_up(&self) -> Option<Plan<()>> {
        Analysis::follow_up(self)
    }

    fn csv(&self) -> Vec<Row> {
        self.series_rows()
    }
}
