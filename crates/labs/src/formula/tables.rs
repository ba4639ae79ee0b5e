//! The lab's tables, and its CSV.

use super::TableName;
use super::controls::Tail;
use super::distribution::{self, Variable};
use super::units::{self, Unit};
use super::verdict::{does, fault};
use crate::named::Named;
use crate::view::{Context, Row, Shown, View, row};
use ashlab_analysis::formula::Analysis;
use ashlab_engine::formula::Ending;
use ashlab_schema::kind::Kind;
use ashlab_text::formula as text;
use ashlab_text::say;

impl Shown<Analysis> {
    pub(super) fn add_tables(&self, view: &mut View, cx: &Context) {
        let units: Vec<Unit> = (0..self.program().stocks().len()).map(|stock| self.stock_unit(stock, cx)).collect();
        self.add_stock_table(view, &units, cx);
        let title = cx.say(if self.has_spread() { text::MEDIAN_TABLE } else { text::TURN_TABLE });
        view.table(TableName::Turns, title, self.turn_head(&units, cx), self.length(), |turn| {
            let cells = units.iter().enumerate().map(|(stock, unit)| self.median_on(cx.lang, stock, unit, turn));
            row![turn].into_iter().chain(cells).collect()
        });
        if self.has_spread() {
            view.table(TableName::Means, cx.say(text::MEAN_TABLE), self.turn_head(&units, cx), self.length(), |turn| {
                let cells = units.iter().enumerate().map(|(stock, unit)| self.mean_on(cx.lang, stock, unit, turn));
                row![turn].into_iter().chain(cells).collect()
            });
            if self.leads_with_odds() {
                self.add_distribution_table(view, Variable::Turn, cx);
            }
            self.add_distribution_table(view, Variable::Stock(self.chosen_stock()), cx);
            self.add_ending_table(view, cx);
        }
        self.add_curve_table(view, cx);
    }

    fn turn_head(&self, units: &[Unit], cx: &Context) -> Row {
        let names = units.iter().map(|unit| unit.label.clone());
        [units::turn_heading(cx.lang, self.program())].into_iter().chain(names).collect()
    }

    fn add_stock_table(&self, view: &mut View, units: &[Unit], cx: &Context) {
        let last = self.length().saturating_sub(1);
        let head = match self.has_spread() {
            true => cx.head(&[
                text::NAME_HEAD,
                text::START_HEAD,
                text::LAST_MEDIAN_HEAD,
                text::LAST_MEAN_HEAD,
                text::DOES_HEAD,
            ]),
            false => cx.head(&[text::NAME_HEAD, text::START_HEAD, text::LAST_HEAD, text::DOES_HEAD]),
        };
        view.table(TableName::Stocks, cx.say(text::STOCK_TABLE), head, units.len(), |stock| {
            // Its last column quotes the stock's own values, so the whole row keeps to them.
            let unit = Unit { label: self.name(cx.lang, stock).to_owned(), converts: false };
            let [start, end] = [0, last].map(|turn| self.median_on(cx.lang, stock, &unit, turn));
            let mut cells = row![unit.label, start, end];
            cells.extend(self.has_spread().then(|| self.mean_on(cx.lang, stock, &unit, last)));
            cells.push(does(cx.lang, self.program(), self.summary.trends[stock]));
            cells
        });
    }

    fn add_distribution_table(&self, view: &mut View, variable: Variable, cx: &Context) {
        let unit = self.unit_of(variable, cx);
        let bins = distribution::bins(variable.of(self.odds()));
        let (name, title) = match variable {
            Variable::Turn => (TableName::Duration, cx.say(text::DURATION_TABLE)),
            Variable::Stock(stock) => {
                (TableName::Values, say!(cx.lang, text::VALUE_TABLE, stock = self.quoted(cx.lang, stock)))
            }
        };
        let head = [unit.label.clone()]
            .into_iter()
            .chain(Tail::ALL.iter().map(|tail| tail.label(cx.lang).to_owned()))
            .collect();
        view.table(name, title, head, bins.len(), |at| {
            let odds = Tail::ALL.iter().map(|&tail| units::probability(bins[at].height(tail), cx));
            [bins[at].label(cx.lang, &unit)].into_iter().chain(odds).collect()
        });
    }

    fn add_ending_table(&self, view: &mut View, cx: &Context) {
        let endings = &self.odds().endings;
        let head = cx.head(&[text::ENDING_HEAD, text::ODDS_HEAD, text::EARLIEST_HEAD]);
        view.table(TableName::Endings, cx.say(text::ENDING_TABLE), head, endings.len(), |at| {
            let name = fault(cx.lang, endings[at].ending).unwrap_or_else(|| match endings[at].ending {
                Ending::Won => cx.say(text::WON),
                Ending::Lost => cx.say(text::LOST),
                _ => cx.say(text::UNDECIDED),
            });
            row![name, units::probability(endings[at].probability, cx), endings[at].earliest_turn]
        });
    }

    fn add_curve_table(&self, view: &mut View, cx: &Context) {
        let Some(curve) = self.curve.get() else { return };
        let knob = self.knob_unit(cx);
        let varying = curve.levels.iter().filter(|(observable, _)| self.formula.varies(*observable));
        let columns: Vec<_> =
            varying.map(|(observable, levels)| (self.observable_unit(*observable, cx), levels)).collect();
        let head =
            [&knob].into_iter().chain(columns.iter().map(|(unit, _)| unit)).map(|unit| unit.label.clone()).collect();
        view.table(TableName::Curve, cx.say(text::CURVE_TABLE), head, curve.values.len(), |at| {
            let cells = columns.iter().map(|(unit, levels)| unit.mean(cx.lang, levels[at].mean, levels[at].interval));
            [knob.whole(curve.values[at])].into_iter().chain(cells).collect()
        });
    }

    /// The means come after all the other columns, which so keep their places.
    pub(super) fn series_rows(&self) -> Vec<Row> {
        let parts: &[&str] = if self.has_spread() { &[".median", ".low", ".high"] } else { &[""] };
        let stocks = self.program().stocks();
        let series = &self.odds().series;
        let with_means = if self.has_spread() { stocks.len() } else { 0 };
        let mut head = row!["turn"];
        head.extend(stocks.iter().flat_map(|stock| parts.iter().map(|part| format!("{}{part}", stock.name))));
        head.extend(stocks[..with_means].iter().map(|stock| format!("{}.mean", stock.name)));
        let turn_row = |turn: usize| {
            let wholes = series
                .iter()
                .flat_map(|series| [&series.median, &series.low, &series.high].into_iter().take(parts.len()));
            let mut cells = row![turn];
            cells.extend(wholes.map(|values| values[turn].to_string()));
            cells.extend(series[..with_means].iter().map(|series| format!("{:.6}", series.mean[turn])));
            cells
        };
        [head].into_iter().chain((0..self.length()).map(turn_row)).collect()
    }
}
