//! The lab's knobs and their controls.

use crate::named::{Named, named};
use crate::panel::Panel;
use crate::view::TITLE;
use ashlab_analysis::formula::{AGAINST, HEAD_START, RUNS, STOCK, THRESHOLD};
use ashlab_engine::formula::{Formula, Program};
use ashlab_engine::system::{Observable, Simulation};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_schema::formula::{SEED, limits};
use ashlab_schema::kind::Kind;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::seeds;
use ashlab_text::formula as text;
use ashlab_text::{Lang, Text, names, say};

named!(
    /// Which probability a distribution's bars show.
    pub(crate) enum Tail {
        Exactly = "exactly",
        AtLeast = "atLeast",
        AtMost = "atMost",
    }
);

/// The stocks that the charts by turn draw. If it names none, the first few.
const SHOWN: Knob = Knob { length: (0, limits::STOCKS), ..Knob::new("view.stocks", Shape::Names) };
/// What the curve shows.
const OBSERVABLE: Knob = Knob::new("view.observable", Shape::Name);
pub(crate) const TAIL: Knob = Knob::choice("view.odds", Tail::NAMES).or(0);
/// Whether probabilities, and values whose label has `‰`, are shown as percentages.
pub(crate) const PERCENT: Knob = Knob::flag("view.percent");
/// An author's title for the axis that the stocks share.
pub(crate) const VALUE_TITLE: Knob = Knob { length: (0, limits::LABEL), ..Knob::new("view.valueTitle", Shape::Text) };
pub(crate) const VIEW_KNOBS: &[&Knob] = &[&SHOWN, &TITLE, &OBSERVABLE, &TAIL, &PERCENT, &VALUE_TITLE];

/// As many as there are colours.
const MAX_DRAWN: usize = 7;
const RUN_COUNTS: [i64; 4] = [0, 200, 1_000, 10_000];

impl Tail {
    pub(crate) fn label(self, lang: Lang) -> &'static str {
        names::name(lang, self.name())
    }
}

/// The positions of the stocks to draw. Names that the text no longer has are passed over.
pub(crate) fn drawn_stocks(program: &Program, inputs: &Inputs) -> Vec<usize> {
    let names = inputs.value(&SHOWN);
    let is_named = |&at: &usize| names.items().iter().any(|name| *name == program.stocks()[at].name.as_str());
    let named: Vec<usize> = (0..program.stocks().len()).filter(is_named).collect();
    if named.is_empty() { (0..program.stocks().len().min(MAX_DRAWN)).collect() } else { named }
}

/// The one that the reader chose, or else the first stock: the win rate and the length of a run are often constant.
pub(crate) fn curve_observable(formula: &Formula, inputs: &Inputs) -> Observable {
    let name = inputs.value(&OBSERVABLE);
    let named = formula.observables().into_iter().find(|&observable| name == formula.observable_name(observable));
    named.unwrap_or(Observable::Stock(0))
}

pub(crate) fn add(panel: &mut Panel) {
    let Some(formula) = panel.system.as_formula() else { return };
    panel.remaining_dials(&[]);
    panel.fold(text::CHARTS);
    add_stocks(panel, formula.program());
    add_curve(panel, formula);
    if formula.program().has_chance() {
        let lang = panel.lang;
        panel.add(&TAIL, text::TAIL).options =
            Tail::ALL.iter().map(|tail| (tail.name().to_owned(), tail.label(lang).to_owned())).collect();
        panel.add(&THRESHOLD, text::THRESHOLD);
    }
    panel.add(&PERCENT, text::PERCENT);
    panel.fold(text::MEASURING);
    if formula.program().has_chance() {
        add_runs(panel);
        panel.add(&SEED, text::FIRST_SEED);
    }
    panel.add(&HEAD_START, text::HEAD_START);
}

/// A choice that shows `default` while the config names none of its options.
fn add_choice(panel: &mut Panel, knob: &Knob, label: Text, options: Pairs, default: &str) {
    let control = panel.add(knob, label);
    if options.iter().all(|(name, _)| control.value != name.as_str()) {
        control.value = default.into();
    }
    control.options = options;
}

fn add_stocks(panel: &mut Panel, program: &Program) {
    let stocks = program.stocks();
    if stocks.len() < 2 {
        return;
    }
    let option = |at: usize| (stocks[at].name.clone(), names::stock(panel.lang, program, at).to_owned());
    let options: Pairs = (0..stocks.len()).map(option).collect();
    let drawn = drawn_stocks(program, panel.inputs);
    let control = panel.add(&SHOWN, text::SHOWN);
    control.value = drawn.iter().map(|&at| stocks[at].name.clone()).collect();
    control.options = options.clone();
    add_choice(panel, &STOCK, text::STOCK, options, &stocks[0].name);
}

fn add_curve(panel: &mut Panel, formula: &Formula) {
    let lang = panel.lang;
    let program = formula.program();
    let Some(first) = program.knobs().iter().find(|knob| knob.is_read) else { return };
    let subject = panel.subject();
    let option =
        |observable| (formula.observable_name(observable).to_owned(), subject.observable_label(lang, observable));
    let observables: Pairs = formula.observables().into_iter().filter(|&one| formula.varies(one)).map(option).collect();
    if observables.len() > 1 {
        add_choice(panel, &OBSERVABLE, text::OBSERVABLE, observables, &program.stocks()[0].name);
    }
    if program.knobs().len() > 1 {
        let option = |at: usize| (program.knobs()[at].name.clone(), names::knob(lang, program, at).to_owned());
        add_choice(panel, &AGAINST, text::AGAINST, (0..program.knobs().len()).map(option).collect(), &first.name);
    }
}

fn add_runs(panel: &mut Panel) {
    let lang = panel.lang;
    let control = panel.add(&RUNS, text::RUNS);
    let mut counts: Vec<i64> = RUN_COUNTS.into_iter().chain(control.value.as_i64()).collect();
    counts.sort_unstable();
    counts.dedup();
    let label = |count| if count == 0 { say!(lang, text::AUTOMATIC) } else { say!(lang, text::SEED_COUNT, count) };
    control.options = counts.into_iter().map(|count| (count.to_string(), label(count))).collect();
    control.options.push((seeds::ALL.to_owned(), say!(lang, text::ALL_OUTCOMES)));
}
