//! The chart or table that a name means.

use super::mistake::{Mistake, nearest};
use crate::Session;
use ashlab_charts::markup::{Node, el};
use ashlab_input::link::Pairs;
use ashlab_labs::named::FigureId;
use ashlab_labs::view::{Figure, Table, View};
use ashlab_labs::{CELL_CHART, Lab};
use ashlab_text::Lang;

/// In pixels. It is the same at every width, so a static chart holds the room that the live one needs.
pub(crate) const CHART_HEIGHT: u32 = 340;

/// What an `<ash-chart>`'s `height` attribute asks for. `www/embed/reserve.js` reads it the same way.
pub fn chart_height(attribute: Option<&str>) -> u32 {
    attribute.and_then(|height| height.parse::<u32>().ok()).map_or(CHART_HEIGHT, |height| height.clamp(160, 1200))
}

/// With no name, the main one. `None` if the lab has such a chart, but not under these settings.
pub fn find_chart<'a>(lab: &Lab, view: &'a View, name: Option<&str>) -> Result<Option<&'a Figure>, Mistake> {
    match named(name) {
        None => Ok(view.figures.first()),
        Some(name) if lab.figures.contains(&name) => Ok(view.find_figure(name)),
        Some(name) => Err(Mistake::NoChart { name: name.to_owned(), near: nearest(name, lab.figures.iter().copied()) }),
    }
}

/// What [`CELL_CHART`] calls a chart.
fn chart_number(lab: &Lab, figure: FigureId) -> usize {
    lab.figures.iter().position(|name| *name == figure.name()).map_or(0, |index| index + 1)
}

/// Makes the cell that `selection` selects, if it selects one, open under the part that shows `figure`.
pub fn open_under(lab: &Lab, figure: FigureId, selection: &mut Pairs) {
    if let Some((_, chart)) = selection.iter_mut().find(|(path, _)| path == CELL_CHART.path) {
        *chart = chart_number(lab, figure).to_string();
    }
}

/// Whether the selected cell belongs under the part that shows `figure`.
pub fn holds_selection(session: &Session, figure: FigureId) -> bool {
    session.settings.inputs().value(&CELL_CHART) == chart_number(session.lab(), figure) as i64
}

/// With no name, the main one. `None` if the table has no rows.
pub fn find_table<'a>(lab: &Lab, view: &'a View, name: Option<&str>) -> Result<Option<&'a Table>, Mistake> {
    match named(name) {
        None => Ok(lab.tables.first().and_then(|name| view.find_table(name))),
        Some(name) if lab.tables.contains(&name) => Ok(view.find_table(name)),
        Some(name) => Err(Mistake::NoTable { name: name.to_owned(), near: nearest(name, lab.tables.iter().copied()) }),
    }
}

fn named(name: Option<&str>) -> Option<&str> {
    name.map(str::trim).filter(|name| !name.is_empty())
}

/// A plain table, for the page's own styles to dress. It is the same live and static.
pub fn table_node(table: &Table, lang: Lang) -> Node {
    let head = el("tr").children(table.head.iter().map(|text| el("th").set("scope", "col").text(text)));
    let rows = table.rows.iter().map(|row| el("tr").children(row.iter().map(|text| el("td").text(text))));
    let cut = table
        .cut_note(lang)
        .map(|note| el("tfoot").child(el("tr").child(el("td").attr("colspan", table.head.len()).text(&note))));
    el("table")
        .child(el("caption").text(&table.title))
        .child(el("thead").child(head))
        .child(el("tbody").children(rows))
        .children(cut)
}
