//! Every part that a lab could give a page, each with its tag, for the "Embed" picker.

use super::path::figures_below;
use super::value::{Style, figure_text};
use crate::Session;
use ashlab_charts::markup::{Node, el};
use ashlab_labs::view::View;
use ashlab_schema::error::excerpt;
use ashlab_schema::knob::Shape;
use ashlab_schema::value::KnobValue;
use ashlab_text::{Lang, Text, parts as text};
use serde_json::Value;

/// A report can hold a hundred thousand figures. A search finds the rest.
const MAX_FIGURES: usize = 300;

pub struct Offer {
    pub label: String,
    pub tag: Node,
}

pub struct Offers {
    /// Each kind's title and its offers. None is empty.
    pub kinds: Vec<(Text, Vec<Offer>)>,
    /// Whether more figures match than are listed.
    pub cut: bool,
}

/// Those whose label holds every word of `search`. A figure's label has its value, so a number finds its path.
pub fn offers(session: &Session, view: &View, lang: Lang, search: &str) -> Offers {
    let words: Vec<String> = search.split_whitespace().map(str::to_lowercase).collect();
    let wanted = |offer: &Offer| {
        let label = offer.label.to_lowercase();
        words.iter().all(|word| label.contains(word))
    };
    let named =
        |tag, name: &str, title: &str| Offer { label: format!("{title} · {name}"), tag: el(tag).set("name", name) };
    let charts = view.figures.iter().map(|figure| named("ash-chart", figure.id.name(), &figure.title));
    let tables = view.tables.iter().map(|table| named("ash-table", table.name, &table.title));
    let verdict = Offer { label: excerpt(&view.verdict), tag: el("ash-verdict").text(&view.verdict) };
    let report = session.current().map(|current| &current.report);
    let figures = report.into_iter().flat_map(|report| figures_below(report, String::new()));
    let figures = figures.flat_map(|(path, value)| figure_offers(path, value, !words.is_empty()));
    let mut figures: Vec<Offer> = figures.filter(wanted).take(MAX_FIGURES + 1).collect();
    let cut = figures.len() > MAX_FIGURES;
    figures.truncate(MAX_FIGURES);

    let kinds = [
        (text::CHARTS, charts.filter(wanted).collect()),
        (text::TABLES, tables.filter(wanted).collect()),
        (text::VERDICT, Some(verdict).into_iter().filter(wanted).collect()),
        (text::KNOBS, knob_offers(session, lang).into_iter().filter(wanted).collect()),
        (text::FIGURES, figures),
    ];
    Offers { kinds: kinds.into_iter().filter(|(_, offers)| !offers.is_empty()).collect(), cut }
}

fn figure_offers(path: String, value: &Value, with_items: bool) -> Vec<Offer> {
    let offer = |path: &str, value: &Value| {
        let text = figure_text(value, Style::Plain);
        Offer { label: format!("{path} = {}", excerpt(&text)), tag: el("ash-value").set("path", path).text(&text) }
    };
    let items = value.as_array().filter(|_| with_items).into_iter().flatten().enumerate();
    [offer(&path, value)]
        .into_iter()
        .chain(items.map(|(index, item)| offer(&format!("{path}[{index}]"), item)))
        .collect()
}

fn knob_offers(session: &Session, lang: Lang) -> Vec<Offer> {
    let mut offers = Vec::new();
    for control in session.settings.panel(lang, None).groups.iter().flat_map(|group| &group.controls) {
        let mut offer = |path: &str, value: &KnobValue| {
            let number = value.as_i64().filter(|_| control.options.is_empty()).map(|number| number.to_string());
            let tag = el("ash-knob").set("path", path).text(&number.unwrap_or_default());
            offers.push(Offer { label: format!("{} · {path}", control.label), tag });
        };
        offer(&control.path, &control.value);
        let items = control.value.as_list().filter(|_| control.item_sliders && control.knob.shape == Shape::Ints);
        for (index, item) in items.into_iter().flatten().enumerate() {
            offer(&format!("{}[{index}]", control.path), item);
        }
    }
    offers
}
