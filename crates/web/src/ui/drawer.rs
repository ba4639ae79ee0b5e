//! The notes and tables under a lab.

use ashlab_charts::markup::{Node, el};
use ashlab_labs::view::{Note, Table, Tone, View};
use ashlab_labs::visit::Visit;
use ashlab_text::{Lang, say, shell};

/// A longer table starts folded. So does any once this many cells are open, since each must be laid out on every change.
const MAX_OPEN_ROWS: usize = 16;
const MAX_OPEN_CELLS: usize = 160;
/// A wider one gets a line of the grid to itself.
const MAX_NARROW_COLUMNS: usize = 5;
const MAX_NARROW_BYTES: usize = 44;

fn note(lang: Lang, note: &Note) -> Node {
    let class = ["plain", "warning", "erratum"][note.tone as usize];
    el("li")
        .class(class)
        .children(note.tone.badge().map(|badge| el("b").text(badge.get(lang))))
        .child(el("span").text(&note.text))
        .children(note.visits.iter().map(Visit::button))
}

fn table(lang: Lang, table: &Table, open_cells: &mut usize) -> Node {
    let cells = table.total * table.head.len();
    let open = table.total <= MAX_OPEN_ROWS && *open_cells + cells <= MAX_OPEN_CELLS;
    *open_cells += if open { cells } else { 0 };
    let is_prose = |column: usize| table.rows.iter().any(|row| row[column].ends_with(['.', '。']));
    let prose = (0..table.head.len()).find(|&column| is_prose(column));
    let line = |tag, texts: &[String]| {
        let cell = |(column, text): (usize, &String)| el(tag).flag("data-prose", prose == Some(column)).text(text);
        el("tr").children(texts.iter().enumerate().map(cell))
    };
    let head = line("th", &table.head);
    let rows = table.rows.iter().map(|row| line("td", row));
    let grid =
        el("table").set("aria-label", &table.title).child(el("thead").child(head)).child(el("tbody").children(rows));
    let cut = table.cut_note(lang).map(|note| el("p").text(&note));
    let holder = el("details").class(
        if table.head.len() > MAX_NARROW_COLUMNS || table.rows[0].concat().len() > MAX_NARROW_BYTES {
            "table wide"
        } else {
            "table"
        },
    );
    let scroller = el("div").set("role", "group").set("aria-label", &table.title).set("tabindex", "0").child(grid);
    holder.flag("open", open).child(el("summary").text(&table.title)).child(scroller).children(cut)
}

pub(crate) fn drawer(lang: Lang, view: &View, open: bool) -> Node {
    let count = view.notes.iter().filter(|note| note.tone == Tone::Warning).count();
    let mut open_cells = 0;
    let badge = (count > 0).then(|| el("b").text(&say!(lang, shell::WARNING_COUNT, count)));
    el("details").class("drawer").flag("open", open).children([
        el("summary").child(el("span").text(shell::DRAWER.get(lang))).children(badge),
        el("ul").class("notes").children(view.notes.iter().map(|one| note(lang, one))),
        el("div").class("tables").children(view.tables.iter().map(|one| table(lang, one, &mut open_cells))),
    ])
}
