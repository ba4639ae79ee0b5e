//! The top of an imported list, with a menu over each column.

use crate::WorkshopCommand;
use ashlab_charts::markup::{Node, el};
use ashlab_import::{Choice, Preview};
use ashlab_input::columns::COLUMNS;
use ashlab_text::{Lang, import as text, names, say};
use ashlab_web::surface::button;

fn menu(lang: Lang, position: usize, (heading, chosen): &Choice) -> Node {
    let option = |value, label| el("option").set("value", value).text(label);
    let columns = COLUMNS.iter().map(|(column, _)| option(column.path, names::name(lang, column.path)));
    el("select")
        .attr("data-column", position)
        .set("aria-label", &say!(lang, text::READ_AS, heading))
        .set("value", chosen.map_or("", |column| column.path))
        .child(option("", text::LEAVE_OUT.get(lang)))
        .children(columns)
}

pub(crate) fn question(lang: Lang, preview: &Preview) -> Node {
    let cell = |tag, (_, chosen): &Choice| el(tag).flag("data-unread", chosen.is_none());
    let heads = preview.choices.iter().enumerate().map(|(position, choice)| {
        cell("th", choice).set("scope", "col").children([el("span").text(&choice.0), menu(lang, position, choice)])
    });
    let row = |cells: &Vec<String>| {
        el("tr").children(preview.choices.iter().zip(cells).map(|(choice, text)| cell("td", choice).text(text)))
    };
    let table = el("table")
        .child(el("thead").child(el("tr").children(heads)))
        .child(el("tbody").children(preview.rows.iter().map(row)));
    let ask = el("div").class("columns-ask").children([
        el("b").text(text::WHICH.get(lang)),
        button(&WorkshopCommand::ImportColumns, &say!(lang, text::IMPORT, count = preview.cards)),
    ]);
    let frame = el("div").class("columns").set("role", "group").set("aria-label", text::WHICH.get(lang));
    frame.children([ask, el("div").class("columns-table").child(table)])
}
