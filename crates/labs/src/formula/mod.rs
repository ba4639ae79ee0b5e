//! A loop that the reader writes: its knobs as sliders, and its stocks over the turns.

mod charts;
mod prose;

use super::named::{Named, named};
use super::panel::Panel;
use super::view::{Context, Figure, Presentation, Row, View, row};
use super::visit::{Visit, Visits};
use super::{Editor, Lab, LabPlan, shown};
use crate::shared::lab::OwnKind;
use crate::view::Shown;
use ashlab_analysis::formula::{self, HEAD_START, RUNS, STOCK, Studied};
use ashlab_analysis::plan::Plan;
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_engine::formula::Program;
use ashlab_input::file::load_formula;
use ashlab_input::link::Pairs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula::{SEED, TEXT, limits};
use ashlab_schema::kind::FORMULA;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::source::SpecSource;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Problem, Result};
use ashlab_text::examples::{EXAMPLES, Example};
use ashlab_text::formula as text;
use ashlab_text::{Lang, figures, names};
use serde::Serialize;

/// The stocks that the chart draws. If it names none, the first few.
const SHOWN: Knob = Knob { length: (0, limits::STOCKS), ..Knob::new("view.stocks", Shape::Names) };
/// As many as there are colours.
const MOST_DRAWN: usize = 7;

pub use crate::view::TITLE;

named!(
    pub enum Chart {
        Stocks = "stocks",
        Lead = "lead",
    }
);
named!(
    enum Sheet {
        Stocks = "stocks",
        Turns = "turns",
    }
);

pub static LAB: Lab = Lab {
    editor: Some(Editor::Formula),
    own_kind: Some(OwnKind { format: &FORMULA, load: load_formula, example: first_example }),
    knobs: formula::KNOBS,
    figures: Chart::NAMES,
    tables: Sheet::NAMES,
    report_labels: &[
        ("gainPermille", figures::MEASURED_GAIN),
        ("winPermille", figures::WIN_RATE),
        ("turn", ashlab_text::loops::TURNS),
    ],
    view_knobs: &[&SHOWN, &TITLE],
    controls,
    ..Lab::new("formula", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    let formula = spec.system.as_formula().ok_or_else(|| Problem::Missing.at(TEXT.path))?;
    Ok(shown(Plan::ready(formula::study(formula, spec.seed, config.value)?)))
}

fn first_example() -> SpecSource {
    let mut spec = SpecSource::default();
    spec.set_at(TEXT.path, EXAMPLES[0].text(Lang::En));
    spec
}

fn controls(panel: &mut Panel) {
    let (lang, system) = (panel.lang, panel.system);
    let Some(program) = system.as_formula().map(|formula| formula.program()) else { return };
    panel.remaining_dials(&[]);
    panel.fold(text::MEASURING);
    let stocks = program.stocks();
    if stocks.len() > 1 {
        let option = |at: usize| (stocks[at].name.clone(), names::stock(lang, program, at).to_owned());
        let options: Pairs = (0..stocks.len()).map(option).collect();
        let drawn = drawn(program, &panel.inputs.value(&SHOWN));
        let control = panel.add(&SHOWN, text::SHOWN);
        (control.options, control.value) = (options.clone(), drawn.iter().map(|&at| options[at].0.clone()).collect());
        let control = panel.add(&STOCK, text::STOCK);
        if options.iter().all(|(name, _)| control.value != name.as_str()) {
            control.value = options[0].0.clone().into();
        }
        control.options = options;
    }
    panel.add(&HEAD_START, text::HEAD_START);
    if program.has_chance() {
        panel.add(&RUNS, text::RUNS);
        panel.add(&SEED, text::FIRST_SEED);
    }
}

/// The positions of the stocks that a list names. Names that the text no longer has are passed over.
fn drawn(program: &Program, names: &KnobValue) -> Vec<usize> {
    let is_named = |&at: &usize| names.items().iter().any(|name| *name == program.stocks()[at].name.as_str());
    let named: Vec<usize> = (0..program.stocks().len()).filter(is_named).collect();
    if named.is_empty() { (0..program.stocks().len().min(MOST_DRAWN)).collect() } else { named }
}

impl Shown<Studied> {
    fn program(&self) -> &Program {
        self.formula.program()
    }

    fn name(&self, lang: Lang, stock: usize) -> &str {
        names::stock(lang, self.program(), stock)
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

    /// Whether there is a spread to show.
    fn is_sampled(&self) -> bool {
        self.seeds.len() > 1
    }

    /// How many values each stock's trajectory has.
    fn length(&self) -> usize {
        self.study.trajectories[0].median.len()
    }
}

impl Presentation for Shown<Studied> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        Studied::report(self)
    }

    fn view(&self, cx: &Context) -> View {
        let figures = Figure::charts(cx, &[(Chart::Stocks, text::STOCKS), (Chart::Lead, text::LEAD)]);
        let mut view = View { verdict: self.verdict(cx.lang), figures, visits: self.visits(cx), ..View::default() };
        self.notes(&mut view, cx.lang);
        self.tables(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        match chart {
            Chart::Stocks => self.draw_stocks(cx, canvas),
            Chart::Lead => self.draw_lead(cx, canvas),
        }
    }

    fn readout(&self, chart: Chart, (turn, _): Spot, cx: &Context) -> Vec<String> {
        self.readout_at(chart, turn, cx)
    }

    fn csv(&self) -> Vec<Row> {
        let parts: &[&str] = if self.is_sampled() { &[".median", ".low", ".high"] } else { &[""] };
        let stocks = self.program().stocks().iter();
        let head = stocks.flat_map(|stock| parts.iter().map(|part| format!("{}{part}", stock.name)));
        let turn_row = |turn: usize| {
            let values = self.study.trajectories.iter().flat_map(|trajectory| {
                [&trajectory.median, &trajectory.low, &trajectory.high]
                    .into_iter()
                    .take(parts.len())
                    .map(|series| series[turn])
            });
            row![turn].into_iter().chain(values.map(|value| value.to_string())).collect()
        };
        [row!["turn"].into_iter().chain(head).collect()].into_iter().chain((0..self.length()).map(turn_row)).collect()
    }
}
