//! What a lab shows, as data. The page, the downloads and the tests all read the same views.

use crate::chart::{Canvas, Drawing, Key, Node, Pen, Spot, Swatch};
use crate::input::link::Pairs;
use crate::input::overrides::Docs;
use crate::model::knob::Knob;
use crate::model::read::Place;
use crate::text::{Lang, Text, shell};
use serde_json::Value;
use std::any::Any;
use std::fmt::Display;

pub type Row = Vec<String>;

/// A finished analysis.
pub trait Outcome: Any {
    fn report(&self) -> Value;
    fn view(&self, cx: &Context) -> View;
    /// Draws one of the view's charts.
    fn draw(&self, figure: usize, cx: &Context, canvas: &Canvas) -> Drawing;
    /// A heading and lines about a spot that the figure's drawing holds.
    fn readout(&self, figure: usize, spot: Spot, cx: &Context) -> Vec<String>;
    /// The knobs to set when a spot is selected.
    fn select(&self, _figure: usize, _spot: Spot) -> Pairs {
        Vec::new()
    }
    /// The header, then the rows.
    fn csv(&self) -> Vec<Row>;
}

pub struct Context<'a> {
    pub lang: Lang,
    /// Read only for `view.` knobs, since the outcome may be older than these.
    pub docs: &'a Docs,
    /// The result that the knobs started from, once it differs.
    pub ghost: Option<&'a dyn Outcome>,
    pub ghost_name: Text,
}

impl Context<'_> {
    pub fn ghost<T: Outcome>(&self) -> Option<&T> {
        (self.ghost? as &dyn Any).downcast_ref()
    }

    pub fn ghost_key(&self, canvas: &Canvas) -> Option<Key> {
        self.ghost.map(|_| Key(Swatch::Line(Pen::ghost(canvas.palette.ink)), self.say(self.ghost_name)))
    }

    pub fn say(&self, text: Text) -> String {
        text.get(self.lang).to_owned()
    }

    pub fn head(&self, texts: &[Text]) -> Row {
        texts.iter().map(|&text| self.say(text)).collect()
    }

    pub fn yes_no(&self, yes: bool) -> String {
        self.say(if yes { shell::YES } else { shell::NO })
    }

    pub fn pair(&self, name: &str, value: &dyn Display) -> String {
        shell::PAIR.fill(self.lang, &[("name", &name), ("value", value)])
    }

    pub fn choice(&self, knob: &Knob) -> usize {
        knob.read_choice(&Place::root(&self.docs.config)).unwrap_or(0)
    }

    pub fn index(&self, knob: &Knob) -> usize {
        knob.read_int(&Place::root(&self.docs.config)).unwrap_or(0) as usize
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
    pub notes: Vec<Note>,
    pub tables: Vec<Table>,
}

impl View {
    pub fn note(&mut self, tone: Tone, text: String) {
        self.notes.push(Note { tone, text });
    }

    /// Keeps as many rows as a page can update at once. The CSV is never cut.
    pub fn table(&mut self, title: String, head: Row, total: usize, row_at: &dyn Fn(usize) -> Row) {
        const MOST_CELLS: usize = 4000;
        if total > 0 {
            let rows = (0..total.min(MOST_CELLS / head.len().max(1))).map(row_at).collect();
            self.tables.push(Table { title, head, rows, total });
        }
    }
}

pub struct Figure {
    pub title: String,
    /// HTML to show in place of a chart.
    pub board: Option<Node>,
}

impl Figure {
    pub fn chart(title: String) -> Figure {
        Figure { title, board: None }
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

pub struct Note {
    pub tone: Tone,
    pub text: String,
}

pub struct Table {
    pub title: String,
    pub head: Row,
    pub rows: Vec<Row>,
    /// How many rows there are, shown or not.
    pub total: usize,
}

pub fn to_row(cells: &[&dyn Display]) -> Row {
    cells.iter().map(|cell| cell.to_string()).collect()
}

/// A row of anything printable.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { $crate::lab::view::to_row(&[$(&$cell),*]) };
}
pub(super) use row;
