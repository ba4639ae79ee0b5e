//! How a lab should appear: from its attributes, or else from the page around it.

use super::attributes::Attributes;
use super::browser::window;
use crate::chart::Theme;
use crate::session::restrictions::Restrictions;
use crate::text::Lang;
use wasm_bindgen::JsCast;
use web_sys::{Element, ShadowRoot};

pub const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";

#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub lang: Lang,
    pub theme: Theme,
    pub projector: bool,
    /// Part of a page that has its own heading and switches, and room for the tables.
    pub on_page: bool,
    pub restrictions: Restrictions,
}

impl Look {
    pub fn of(host: &Element) -> Look {
        let attributes = Attributes::of(host);
        let inherited =
            || ancestors(host).find_map(|element| element.get_attribute("lang").filter(|tag| !tag.is_empty()));
        let tag = attributes.get("lang").or_else(inherited).or_else(|| window().navigator().language());
        let prefers_dark = || window().match_media(PREFERS_DARK).ok().flatten().is_some_and(|query| query.matches());
        // An iframe cannot see the page around it.
        let around = || if attributes.is_framed() { prefers_dark() } else { is_on_dark(host) };
        let theme = attributes.get("theme").and_then(|name| Theme::parse(&name));
        Look {
            lang: Lang::of(&tag.unwrap_or_default()),
            theme: theme.unwrap_or_else(|| if around() { Theme::Dark } else { Theme::Light }),
            projector: host.has_attribute("projector"),
            on_page: host.has_attribute("shared"),
            restrictions: attributes.restrictions(),
        }
    }

    /// How much larger than normal a chart's type and lines are.
    pub fn zoom(&self) -> f64 {
        if self.projector { 1.6 } else { 1.0 }
    }
}

/// Upward from the host's parent, through any shadow roots.
fn ancestors(host: &Element) -> impl Iterator<Item = Element> {
    let parent = |element: &Element| {
        element.parent_element().or_else(|| Some(element.parent_node()?.dyn_ref::<ShadowRoot>()?.host()))
    };
    std::iter::successors(parent(host), parent)
}

/// Judges by the nearest background, or by the text where the page paints none.
fn is_on_dark(host: &Element) -> bool {
    let color = |element: &Element, name| {
        lightness(&window().get_computed_style(element).ok()??.get_property_value(name).ok()?)
    };
    let background = ancestors(host).find_map(|element| color(&element, "background-color"));
    background.or_else(|| color(host, "color").map(|text| 1.0 - text)).is_some_and(|lightness| lightness < 0.5)
}

/// From 0 to 1, of a computed CSS colour. `None` if it is mostly transparent.
fn lightness(color: &str) -> Option<f64> {
    let (space, rest) = color.split_once('(')?;
    let numbers: Vec<f64> = rest.split([',', ' ', '/', ')']).filter_map(|part| part.parse().ok()).collect();
    let (&[first, second, third], alpha) = (numbers.first_chunk()?, numbers.get(3));
    let luma = 0.3 * first + 0.59 * second + 0.11 * third;
    alpha.is_none_or(|&alpha| alpha >= 0.5).then_some(match space {
        "rgb" | "rgba" => luma / 255.0,
        "oklab" | "oklch" => first,
        "lab" | "lch" => first / 100.0,
        _ => luma,
    })
}
