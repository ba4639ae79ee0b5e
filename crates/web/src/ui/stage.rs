//! The charts and the verdict: the part that stays in view.

use super::{LabScreen, progress};
use crate::surface::{Chart, button};
use ashlab_charts::Canvas;
use ashlab_charts::markup::{Node, el};
use ashlab_labs::view::{Figure, Layout, View};
use ashlab_session::Session;
use ashlab_session::command::Command;
use ashlab_text::{Lang, say, shell};

/// In less width than this, figures are shown as tabs.
const ROOM_FOR_TWO: f64 = 620.0;

/// The layout's class, and each figure's share of the width and height. `styles/frame.css` has the same fractions.
fn arrange(layout: Layout) -> (&'static str, &'static [(f64, f64)]) {
    match layout {
        Layout::Tabs => ("tabs", &[]),
        Layout::Pair => ("pair", &[(0.5, 1.0), (0.5, 1.0)]),
        Layout::Stack => ("stack", &[(1.0, 0.6), (1.0, 0.4)]),
        Layout::Lead => ("lead", &[(0.58, 1.0), (0.42, 0.5), (0.42, 0.5)]),
    }
}

/// A board, or a chart that a pointer and the keyboard can read. `index` distinguishes it from others on its surface.
pub(crate) fn figure(
    session: &Session,
    lang: Lang,
    figure: &Figure,
    index: usize,
    canvas: Canvas,
) -> (Node, Option<Chart>) {
    let Some(current) = session.current().filter(|_| figure.board.is_none()) else {
        return (el("div").class("figure").children(figure.board.clone()), None);
    };
    let drawing = current.outcome.draw(figure.id, &session.context(lang), &canvas);
    let holder =
        el("div").class("figure chart").attr("data-figure", index).set("tabindex", "0").set("role", "application");
    let holder = holder.set("aria-label", &say!(lang, shell::CHART_KEYS, title = figure.title));
    let node = holder.child(drawing.svg).child(canvas.svg().class("overlay").set("aria-hidden", "true"));
    (node, Some(Chart { figure: index, id: figure.id, canvas, hits: drawing.hits }))
}

/// The cells so far of a map that an engine is still running.
pub(crate) fn sketch(session: &Session, lang: Lang, canvas: &Canvas) -> Option<Node> {
    Some(el("div").class("figure sketch").child(session.sketch(lang, canvas)?))
}

pub(crate) fn stage(screen: &LabScreen, view: &View) -> (Node, Vec<Chart>) {
    let lang = screen.lang;
    let loaded = screen.lab;
    let size = screen.layout.size.unwrap_or((360.0, 280.0));
    let session = &loaded.session;
    let zoom = screen.layout.look.zoom(size);
    let width = size.0 / zoom;
    let height = size.1 / zoom;
    let layout = if width < ROOM_FOR_TWO { Layout::Tabs } else { view.layout };
    let (class, shares) = arrange(layout);
    let tab = loaded.showing.tab.min(view.figures.len().saturating_sub(1));
    let tabbed = layout == Layout::Tabs && view.figures.len() > 1;
    let tabs = view.figures.iter().enumerate().filter(|_| tabbed);
    let tabs = tabs.map(|(index, figure)| {
        button(&Command::Tab(index), &figure.title).attr("data-index", index).attr("aria-pressed", index == tab)
    });

    let mut figures = el("div").class("figures").set("data-layout", class);
    let mut charts = Vec::new();
    let shown = view.figures.iter().enumerate().filter(|(index, _)| layout != Layout::Tabs || *index == tab);
    let has_board = shown.clone().any(|(_, figure)| figure.board.is_some());
    for (index, shown) in shown {
        let (across, down) = shares.get(index).copied().unwrap_or((1.0, 1.0));
        let width = (width * across).max(120.0);
        let height = (height * down).max(120.0);
        let canvas = Canvas { width, height, palette: screen.layout.theme().palette(), titled: !tabbed };
        let (node, chart) = figure(session, lang, shown, index, canvas);
        figures = figures.child(node);
        charts.extend(chart);
    }

    let whole = Canvas { width, height, palette: screen.layout.theme().palette(), titled: !tabbed };
    if let Some(sketch) = sketch(session, lang, &whole) {
        figures = el("div").class("figures").set("data-layout", "tabs").flag("data-sketch", true).child(sketch);
        charts.clear();
    }
    let figures = figures.flag("data-board", has_board);
    let busy = session.pending_job().is_some();
    let verdict = if view.verdict.is_empty() && busy { shell::WORKING.get(lang) } else { &view.verdict };
    let parts = [
        el("div").class("tabs").set("role", "group").set("aria-label", shell::CHARTS.get(lang)).children(tabs),
        figures,
        progress::progress(lang, loaded),
        el("div").class("verdict").set("role", "status").set("tabindex", "0").child(verdict_line(verdict)),
        el("p").class("spoken").set("aria-live", "polite"),
    ];
    (el("div").class("stage").flag("data-busy", busy).children(parts), charts)
}

/// A setting such as `d = 4` stays on one line.
pub(crate) fn verdict_line(verdict: &str) -> Node {
    el("p").text(&verdict.replace(" = ", "\u{a0}=\u{a0}"))
}
