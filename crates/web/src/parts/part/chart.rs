//! `<ash-chart>`: one figure, as wide as its column, with no frame.

use super::{Part, Rendering};
use crate::browser::window;
use crate::parts::scene::{Content, Drawn, Scene};
use crate::ui;
use ashlab_charts::Canvas;
use ashlab_charts::markup::{Node, el};
use ashlab_session::loaded::Status;
use ashlab_session::parts;
use ashlab_text::parts as text;
use web_sys::Element;

const SELECTED: &str = "data-selected";
const UNSTUCK: &str = "data-unstuck";

pub(crate) fn render(part: &Part, scene: &Scene) -> Rendering {
    let look = part.look.get();
    let session = &scene.lab.session;
    let name = part.attribute("name");
    let lang = look.lang;
    let view = scene.view(look.lang);
    let figure = parts::find_chart(session.lab(), view, name.as_deref()).map_err(|mistake| mistake.message(lang))?;
    // One that is not displayed, such as the other language's, is drawn when it gets a size.
    let (Some((width, height)), Some(colors)) = (look.size, look.colors) else { return Ok(None) };
    let canvas = Canvas { width: width.max(120.0), height, palette: colors.palette, titled: true };
    let (node, chart) = match (ui::sketch(session, lang, &canvas), figure) {
        (Some(sketch), _) => (sketch, None),
        (None, Some(figure)) => ui::figure(session, lang, figure, 0, canvas),
        (None, None) if session.current().is_none() => {
            (el("div").class("figure written").flag("data-outdated", scene.lab.can_reset()).child(el("slot")), None)
        }
        (None, None) => (el("div").class("figure nothing").text(text::NO_CHART_NOW.get(lang)), None),
    };
    let is_own = figure.is_some_and(|figure| parts::holds_selection(session, figure.id));
    let selection = view.selection.clone().filter(|_| is_own);
    let is_written = scene.status == Status::Idle && part.host.child_element_count() > 0;
    let piece = el("span").class("piece").set("lang", lang.tag()).set("data-theme", colors.theme.name());
    let tree = piece.flag(SELECTED, selection.is_some()).children([
        node,
        if is_written { el("div") } else { ui::progress(lang, scene.lab) },
        el("div").children(selection),
        el("p").class("spoken").set("aria-live", "polite"),
    ]);
    Ok(Some(Drawn { tree, content: Content::Written, charts: chart.into_iter().collect() }))
}

/// A chart that sticks to the screen would hide the text behind its open cell. So it scrolls with the text while one is
/// open, from the place on the screen where it was. Call before `tree` is shown, which may push it from that place.
pub(crate) fn make_way_for_selection(host: &Element, tree: &Node) -> Option<()> {
    if tree.get(SELECTED).is_none() {
        return host.remove_attribute(UNSTUCK).ok();
    }
    let position = window().get_computed_style(host).ok()??.get_property_value("position").ok()?;
    if position == "sticky" {
        let stuck = host.get_bounding_client_rect().top();
        host.set_attribute(UNSTUCK, "").ok()?;
        window().scroll_by_with_x_and_y(0.0, host.get_bounding_client_rect().top() - stuck);
    }
    Some(())
}

/// The width inside the element's padding, and the height that the loader has reserved. `None` while it is not displayed.
pub(crate) fn room(host: &Element) -> Option<(f64, f64)> {
    let style = window().get_computed_style(host).ok()??;
    let pixels = |name| style.get_property_value(name).ok()?.strip_suffix("px")?.parse::<f64>().ok();
    let width = f64::from(host.client_width()) - pixels("padding-left")? - pixels("padding-right")?;
    Some((width, pixels("min-height")?)).filter(|_| width > 0.0)
}
