//! What a lab shows, as data. The page, the downloads and the tests all read the same views.

use crate::finding::Finding;
use crate::named::{FigureId, Named};
use crate::visit::{Visit, Visits};
use ashlab_analysis::examples::{Cell, Examples};
use ashlab_analysis::plan::Plan;
use ashlab_charts::markup::Node;
use ashlab_charts::{Canvas, Drawing, Key, Pen, Spot, Swatch};
use ashlab_engine::battle::Game;
use ashlab_engine::stats::Estimate;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_input::unread::unread_in;
use ashlab_schema::formula::limits;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_text::{Lang, Text, coupling, deck, names, noise, say, shell, synergy};
use serde::Serialize;
use serde_json::{Value, json};
use std::any::Any;
use std::fmt::Display;
use std::ops::Deref;

pub(crate) type Row = Vec<String>;

/// Whether charts add what the book's own figures leave out: intervals, and corrections.
pub(crate) const DETAILS: Knob = Knob::flag("view.details");

/// The heading that an author gives a lab. Only labs that list this knob accept one.
pub const TITLE: Knob = Knob { length: (0, limits::LABEL), ..Knob::new("view.title", Shape::Text) };

/// An analysis's report, with the methods that its lab shows it by.
pub(crate) struct Shown<R>(pub R);

impl<R> Deref for Shown<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.0
    }
}

/// How one lab shows a finished analysis.
pub(crate) trait Presentation: Any {
    type Chart: Named;

    fn report(&self) -> impl Serialize;
    fn view(&self, cx: &Context) -> View;
    /// Draws one of the view's charts.
    fn draw(&self, chart: Self::Chart, cx: &Context, canvas: &Canvas) -> Drawing;
    /// A heading and lines about a spot that the chart's drawing holds.
    fn readout(&self, chart: Self::Chart, spot: Spot, cx: &Context) -> Vec<String>;
    /// The knobs to set when a spot is selected.
    fn select(&self, _chart: Self::Chart, _spot: Spot) -> Pairs {
        Vec::new()
    }
    /// The selected cell, whose example battles the view shows once they are found.
    fn selected_cell(&self, _cx: &Context) -> Option<Cell> {
        None
    }
    /// What it concludes, for a pin or a rerun to check.
    fn findings(&self, _cx: &Context) -> Vec<Finding> {
        Vec::new()
    }
    /// The work that is still to come, though it can be shown already.
    fn follow_up(&self) -> Option<Plan<()>> {
        None
    }
    /// The win rates that it measured, in an order that does not depend on the seeds.
    fn win_rates(&self) -> Vec<i64> {
        Vec::new()
    }
    /// The header, then the rows.
    fn csv(&self) -> Vec<Row>;
}

/// Any lab's [`Presentation`], for code that does not know which lab it has.
pub trait Outcome: Any {
    fn report(&self) -> Value;
    fn view(&self, cx: &Context) -> View;
    fn draw(&self, figure: FigureId, cx: &Context, canvas: &Canvas) -> Drawing;
    fn readout(&self, figure: FigureId, spot: Spot, cx: &Context) -> Vec<String>;
    fn select(&self, figure: FigureId, spot: Spot) -> Pairs;
    fn selected_cell(&self, cx: &Context) -> Option<Cell>;
    fn findings(&self, cx: &Context) -> Vec<Finding>;
    fn follow_up(&self) -> Option<Plan<()>>;
    fn win_rates(&self) -> Vec<i64>;
    fn csv(&self) -> Vec<Row>;
}

impl<T: Presentation> Outcome for T {
    fn report(&self) -> Value {
        json!(Presentation::report(self))
    }

    fn view(&self, cx: &Context) -> View {
        Presentation::view(self, cx)
    }

    fn draw(&self, figure: FigureId, cx: &Context, canvas: &Canvas) -> Drawing {
        Presentation::draw(self, figure.typed(), cx, canvas)
    }

    fn readout(&self, figure: FigureId, spot: Spot, cx: &Context) -> Vec<String> {
        Presentation::readout(self, figure.typed(), spot, cx)
    }

    fn select(&self, figure: FigureId, spot: Spot) -> Pairs {
        Presentation::select(self, figure.typed(), spot)
    }

    fn selected_cell(&self, cx: &Context) -> Option<Cell> {
        Presentation::selected_cell(self, cx)
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        Presentation::findings(self, cx)
    }

    fn follow_up(&self) -> Option<Plan<()>> {
        Presentation::follow_up(self)
    }

    fn win_rates(&self) -> Vec<i64> {
        Presentation::win_rates(self)
    }

    fn csv(&self) -> Vec<Row> {
        Presentation::csv(self)
    }
}

pub struct Context<'a> {
    pub lang: Lang,
    /// Read only for `view.` knobs and notes on cards, since the outcome may be older than these.
    pub inputs: &'a Inputs,
    /// The result that the knobs started from, once it differs.
    pub ghost: Option<&'a dyn Outcome>,
    pub ghost_name: Text,
    /// Example runs of the cell that was last selected.
    pub examples: Option<&'a Examples>,
}

impl Context<'_> {
    pub(crate) fn ghost<R: Any>(&self) -> Option<&Shown<R>> {
        (self.ghost? as &dyn Any).downcast_ref()
    }

    pub(crate) fn ghost_key(&self, canvas: &Canvas) -> Option<Key> {
        self.ghost.map(|_| Key(Swatch::Line(Pen::ghost(canvas.palette.ink)), self.say(self.ghost_name)))
    }

    /// For a heat map, whose ghost is a second figure in a cell.
    pub(crate) fn ghost_figure_key(&self) -> Option<Key> {
        self.ghost.map(|_| {
            Key(Swatch::Fill(Vec::new()), say!(self.lang, coupling::GHOST_KEY, ghost = self.say(self.ghost_name)))
        })
    }

    pub(crate) fn ghost_figure(before: Option<String>, now: &str) -> String {
        before.filter(|before| before != now).map(|before| format!("‹{before}›")).unwrap_or_default()
    }

    pub(crate) fn spread_key(&self, illustrative: bool) -> Key {
        Key(
            Swatch::Fill(Vec::new()),
            self.pair("±", &self.say(if illustrative { noise::ILLUSTRATIVE } else { noise::INTERVAL })),
        )
    }

    /// The legend entry for a faint mark. An exact result has no noise, and so no faint marks.
    pub(crate) fn noise_key(&self) -> Option<Key> {
        (!self.is_exact()).then(|| Key(Swatch::Fill(Vec::new()), self.say(synergy::PALE_KEY)))
    }

    /// Half an interval's width, in thousandths of `unit`.
    pub(crate) fn spread(estimate: &Estimate, unit: i64) -> String {
        let width = estimate.interval.map(|(low, high)| i128::from(high) - i128::from(low));
        let half = width.and_then(|width| (500 * width).checked_div(unit.into()));
        half.map(|half| format!("±{}", noise::decimal(half.try_into().unwrap_or(i64::MAX)))).unwrap_or_default()
    }

    pub fn say(&self, text: Text) -> String {
        text.filled(self.lang, &[])
    }

    pub(crate) fn head(&self, texts: &[Text]) -> Row {
        texts.iter().map(|&text| self.say(text)).collect()
    }

    pub(crate) fn yes_no(&self, yes: bool) -> String {
        self.say(if yes { shell::YES } else { shell::NO })
    }

    pub fn pair(&self, name: &str, value: &dyn Display) -> String {
        say!(self.lang, shell::PAIR, name, value)
    }

    /// The value of a view knob that was declared with `T`'s names.
    pub(crate) fn choice<T: Named>(&self, knob: &Knob) -> T {
        debug_assert_eq!(knob.names, T::NAMES);
        T::ALL[knob.read_choice(&self.inputs.config_reader()).unwrap_or(0)]
    }

    /// The columns of a card that its import could not read. With any, the card is incomplete.
    pub(crate) fn unread_columns(&self, id: &str) -> Vec<String> {
        self.inputs.spec().card(id).map(|card| unread_in(card.value)).unwrap_or_default()
    }

    /// Whether the seeds are all shuffles, which leave no uncertainty to show.
    pub(crate) fn is_exact(&self) -> bool {
        self.inputs.asks_all_shuffles()
    }

    pub fn shows_details(&self) -> bool {
        self.index(&DETAILS) == 1 && !self.is_exact()
    }

    pub(crate) fn index(&self, knob: &Knob) -> usize {
        knob.read_int(&self.inputs.config_reader()).unwrap_or(0) as usize
    }
}

#[derive(Default)]
pub struct View {
    /// What the result means now.
    pub verdict: String,
    pub figures: Vec<Figure>,
    pub layout: Layout,
    /// Detail on the selected spot.
    pub selection: Option<Node>,
    /// Other labs that can take this one's subject.
    pub visits: Option<Visits>,
    pub notes: Vec<Note>,
    pub tables: Vec<Table>,
}

impl View {
    /// `None` for a name that the lab lacks, or has no figure for under these settings.
    pub fn find_figure(&self, name: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.id.name() == name)
    }

    /// `None` for a name that the lab lacks, or for a table with no rows.
    pub fn find_table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }

    pub fn note(&mut self, tone: Tone, text: String) {
        self.notes.push(Note { tone, text, visits: Vec::new() });
    }

    /// Warns of each card in the deck that battles play with only part of its effect.
    pub(crate) fn incomplete_note(&mut self, cx: &Context, game: &Game) {
        let incomplete = game.card_ids().filter(|card| game.order.contains(card)).filter_map(|card| {
            let columns = Some(cx.unread_columns(&game.label(card).id)).filter(|columns| !columns.is_empty())?;
            Some(say!(
                cx.lang,
                deck::UNREAD_OF,
                card = names::card(cx.lang, game, card),
                columns = cx.lang.list(&columns)
            ))
        });
        let cards: Vec<String> = incomplete.collect();
        if !cards.is_empty() {
            self.note(Tone::Warning, say!(cx.lang, deck::INCOMPLETE, cards = cx.lang.list(&cards)));
        }
    }

    pub(crate) fn interval_note(&mut self, cx: &Context, illustrative: bool) {
        if cx.is_exact() {
            return;
        }
        let mut sentences = cx.head(&[noise::INTERVALS_NOTE, noise::FITTED_NOTE]);
        sentences.truncate(1 + usize::from(illustrative));
        self.note(Tone::Plain, cx.lang.paragraph(&sentences));
    }

    /// Keeps as many rows as a page can update at once. The CSV is never cut.
    pub(crate) fn table(
        &mut self,
        table: impl Named,
        title: String,
        head: Row,
        total: usize,
        row_at: impl Fn(usize) -> Row,
    ) {
        const MAX_CELLS: usize = 4000;
        if total > 0 {
            let rows = (0..total.min(MAX_CELLS / head.len().max(1))).map(row_at).collect();
            self.tables.push(Table { name: table.name(), title, head, rows, total });
        }
    }
}

pub struct Figure {
    pub id: FigureId,
    pub title: String,
    /// HTML to show in place of a chart.
    pub board: Option<Node>,
}

impl Figure {
    pub(crate) fn chart(chart: impl Named, title: String) -> Figure {
        Figure { id: FigureId::of(chart), title, board: None }
    }

    pub(crate) fn board(figure: impl Named, title: String, board: Node) -> Figure {
        Figure { id: FigureId::of(figure), title, board: Some(board) }
    }

    pub(crate) fn charts<T: Named>(cx: &Context, charts: &[(T, Text)]) -> Vec<Figure> {
        charts.iter().map(|&(chart, title)| Figure::chart(chart, cx.say(title))).collect()
    }
}

/// How figures share a wide stage. A narrow one always has tabs.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    Tabs,
    /// Two, side by side.
    Pair,
    /// Two, one above the other.
    Stack,
    /// One large, with two small ones beside it.
    Lead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Warning,
    /// Where the book prints something else.
    Erratum,
}

impl Tone {
    pub fn badge(self) -> Option<Text> {
        match self {
            Tone::Plain => None,
            Tone::Warning => Some(shell::WARNING),
            Tone::Erratum => Some(shell::ERRATUM),
        }
    }
}

pub struct Note {
    pub tone: Tone,
    pub text: String,
    /// Where the note leads.
    pub visits: Vec<Visit>,
}

pub struct Table {
    pub name: &'static str,
    pub title: String,
    pub head: Row,
    pub rows: Vec<Row>,
    /// How many rows there are, shown or not.
    pub total: usize,
}

impl Table {
    pub fn cut_note(&self, lang: Lang) -> Option<String> {
        (self.rows.len() < self.total)
            .then(|| say!(lang, shell::TABLE_CUT, shown = self.rows.len(), total = self.total))
    }
}

/// A missing number is an empty cell in a CSV file.
pub(crate) fn or_blank(number: Option<i64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

pub(crate) fn to_row(cells: &[&dyn Display]) -> Row {
    cells.iter().map(|cell| cell.to_string()).collect()
}

/// A row of anything printable.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { $crate::view::to_row(&[$(&$cell),*]) };
}
pub(crate) use row;
