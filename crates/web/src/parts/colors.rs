//! A part's colours: the page's own paper and ink, and whichever `--ash-` properties the author has set.

use crate::look::{Look, ancestors, computed_color};
use crate::surface::Surface;
use ashlab_charts::{Color, Palette, Theme};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Colors {
    pub theme: Theme,
    pub palette: &'static Palette,
}

/// A canvas holds its palette for good. A page has only a few, so each is kept once.
fn keep(palette: Palette) -> &'static Palette {
    thread_local! {
        static KEPT: RefCell<Vec<&'static Palette>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        kept.iter().copied().find(|known| **known == palette).unwrap_or_else(|| {
            let palette: &'static Palette = Box::leak(Box::new(palette));
            kept.push(palette);
            palette
        })
    })
}

impl Colors {
    pub(crate) fn around(host: &Element, scope: &Element, is_printing: bool) -> Colors {
        if is_printing {
            return Colors { theme: Theme::Light, palette: Theme::Light.palette() };
        }
        let theme = Look::of(host, scope).theme;
        let own = theme.palette();
        let set = |name: &str| computed_color(host, &format!("--ash-{name}"));
        let background = || ancestors(host).find_map(|element| computed_color(&element, "background-color"));
        let blank = if theme == Theme::Light { Color(0xffffff) } else { own.paper };
        let paper = set("paper").or_else(background).unwrap_or(blank);
        let ink = set("ink").or_else(|| computed_color(host, "color")).unwrap_or(own.ink);
        let palette = Palette {
            paper,
            ink,
            muted: set("muted").unwrap_or(ink.mix(paper, 0.26)),
            grid: set("grid").unwrap_or(paper.mix(ink, 0.1)),
            ember: set("ember").unwrap_or(own.ember),
            gold: set("gold").unwrap_or(own.gold),
            blue: set("blue").unwrap_or(own.blue),
            green: set("green").unwrap_or(own.green),
            violet: set("violet").unwrap_or(own.violet),
        };
        Colors { theme, palette: keep(palette) }
    }

    /// Gives the labs' style sheet these colours. A strict policy forbids `style` attributes, but not this.
    pub(crate) fn apply(&self, surface: &Surface) -> Option<()> {
        let Palette { paper, ink, muted, .. } = *self.palette;
        let style = surface.find("[data-theme]")?.unchecked_into::<HtmlElement>().style();
        let properties = [
            ("--paper", paper),
            ("--wash", paper.mix(ink, 0.05)),
            ("--line", paper.mix(ink, 0.15)),
            ("--edge", paper.mix(ink, 0.5)),
            ("--muted", muted),
            ("--ink", ink),
        ];
        properties.into_iter().try_for_each(|(name, color)| style.set_property(name, &color.to_string()).ok())
    }
}
