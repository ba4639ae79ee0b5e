//! `<ash-chart>`: one figure, as wide as its column, with no frame.

use super::{Part, Rendering};
use crate::chart::Canvas;
use crate::markup::el;
use crate::session::parts;
use crate::text::parts as text;
use crate::web::browser::window;
use crate::web::parts::scene::{Content, Drawn, Scene};
use crate::web::ui;
use web_sys::Element;

pub fn render(part: &Part, scene: &Scene) -> Rendering {
    let (look, session, name) = (part.look.get(), &scene.lab.session, part.attribute("name"));
    let (lang, view) = (look.lang, scene.view(look.lang));
    let figure = parts::find_chart(session.lab(), view, name.as_deref()).map_err(|slip| slip.message(lang))?;
    // One that is not displayed, such as the other language's, is drawn when it gets a size.
    let (Some((width, height)), Some(colors)) = (look.size, look.colors) else { return Ok(None) };
    let canvas = Canvas { width: width.max(120.0), height, palette: colors.palette, titled: true };
    let (node, chart) = match figure {
        Some(figure) => ui::figure(session, lang, figure, 0, canvas),
        None => (el("div").class("figure nothing").text(text::NO_CHART_NOW.get(lang)), None),
    };
    // A selection belongs under the chart that it was made on.
    let is_own = part.has_focus() || part.shows_selection();
    let tree = el("span").class("piece").set("lang", lang.tag()).set("data-theme", colors.theme.name()).children([
        node,
        ui::progress(lang, scene.lab),
        el("div").children(view.selection.clone().filter(|_| is_own)),
        el("p").class("spoken").set("aria-live", "polite"),
    ]);
    Ok(Some(Drawn { tree, content: Content::Written, charts: chart.into_iter().collect() }))
}

/// The width inside the element's padding, and the height that the loader has reserved. `None` while it is not displayed.
pub fn room(host: &Element) -> Option<(f64, f64)> {
    let style = window().get_computed_style(host).ok()??;
    let pixels = |name| style.get_property_value(name).ok()?.strip_suffix("px")?.parse::<f64>().ok();
    let width = f64::from(host.client_width()) - pixels("padding-left")? - pixels("padding-right")?;
    Some((width, pixels("min-height")?)).filter(|_| width > 0.0)
}
