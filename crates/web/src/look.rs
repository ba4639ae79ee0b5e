//! How a lab should appear: from its attributes, or else from the page around it.

use super::attributes::Attributes;
use super::browser::{rgb, window};
use ashlab_charts::{Color, Theme};
use ashlab_session::restrictions::Restrictions;
use ashlab_text::Lang;
use wasm_bindgen::JsCast;
use web_sys::{Element, ShadowRoot};

pub(crate) const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";

#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub lang: Lang,
    pub theme: Theme,
    pub(crate) projector: bool,
    /// Part of a page that has its own heading and switches, and room for the tables.
    pub(crate) on_page: bool,
    pub(crate) restrictions: Restrictions,
}

impl Look {
    /// `scope` is the element that holds the state, which may be `host` itself.
    pub fn of(host: &Element, scope: &Element) -> Look {
        let attributes = Attributes::of(host);
        let prefers_dark = || window().match_media(PREFERS_DARK).ok().flatten().is_some_and(|query| query.matches());
        // An iframe cannot see the page around it.
        let around = || if attributes.is_framed() { prefers_dark() } else { is_on_dark(host) };
        let theme =
            attributes.get("theme").or_else(|| scope.get_attribute("theme")).and_then(|name| Theme::parse(&name));
        Look {
            lang: lang_of(host, scope),
            theme: theme.unwrap_or_else(|| if around() { Theme::Dark } else { Theme::Light }),
            projector: host.has_attribute("projector") || scope.has_attribute("projector"),
            on_page: scope.has_attribute("shared"),
            restrictions: attributes.restrictions(),
        }
    }

    /// How much larger than normal a chart's type and lines are. On a small screen, room for its labels comes first.
    pub(crate) fn zoom(&self, (width, height): (f64, f64)) -> f64 {
        if self.projector { (width / 420.0).min(height / 310.0).clamp(1.0, 1.6) } else { 1.0 }
    }
}

/// The language of the text around the host. The scope's own `lang` overrides that of a common ancestor.
pub(crate) fn lang_of(host: &Element, scope: &Element) -> Lang {
    let tag = |element: &Element| element.get_attribute("lang").filter(|tag| !tag.is_empty());
    let marked = ancestors(host).find(|element| tag(element).is_some());
    let apart = marked.as_ref().filter(|element| !element.contains(Some(scope))).and_then(tag);
    let tag = Attributes::of(host).get("lang").or(apart).or_else(|| tag(scope)).or_else(|| tag(marked.as_ref()?));
    Lang::of(&tag.or_else(|| window().navigator().language()).unwrap_or_default())
}

/// Upward from the host's parent, through any shadow roots.
pub(crate) fn ancestors(host: &Element) -> impl Iterator<Item = Element> {
    let parent = |element: &Element| {
        element.parent_element().or_else(|| Some(element.parent_node()?.dyn_ref::<ShadowRoot>()?.host()))
    };
    std::iter::successors(parent(host), parent)
}

/// Uses the nearest background colour, or the text colour where the page paints no background.
fn is_on_dark(host: &Element) -> bool {
    let color = |element: &Element, name| computed_color(element, name).map(lightness);
    let background = ancestors(host).find_map(|element| color(&element, "background-color"));
    background.or_else(|| color(host, "color").map(|text| 1.0 - text)).is_some_and(|lightness| lightness < 0.5)
}

/// `None` if the property is not set, or is mostly transparent.
pub(crate) fn computed_color(element: &Element, property: &str) -> Option<Color> {
    let value = window().get_computed_style(element).ok()??.get_property_value(property).ok()?;
    rgb(Some(value.trim()).filter(|value| !value.is_empty())?).map(Color)
}

/// From 0 to 1.
fn lightness(Color(color): Color) -> f64 {
    let [_, red, green, blue] = color.to_be_bytes().map(f64::from);
    (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
}
