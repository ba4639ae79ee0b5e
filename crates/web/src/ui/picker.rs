//! "Embed": the tag for any one chart, table, knob or figure of a lab.

use super::LabScreen;
use crate::dom::value_of;
use crate::share::part_code;
use ashlab_charts::markup::{Node, el};
use ashlab_labs::view::View;
use ashlab_session::parts::{Offer, offers};
use ashlab_text::parts as text;
use web_sys::Element;

/// What the reader has done with the picker.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Picker {
    pub(crate) is_open: bool,
    search: String,
    /// The [`key`] of an offer. If that is not on the list, the first is chosen.
    chosen: String,
}

impl Picker {
    /// Takes a click on, or input in, one of the lab's elements.
    pub(crate) fn handle_event(&mut self, target: &Element) {
        match target.get_attribute("data-act").as_deref() {
            Some("pick") => self.is_open = !self.is_open,
            Some("search-parts") => self.search = value_of(target).unwrap_or_default(),
            Some("choose-part") => self.chosen = value_of(target).unwrap_or_default(),
            _ => {}
        }
    }
}

/// A stable key for an offer. Its label will not do, since a figure's label includes its value.
fn key(Offer { tag, .. }: &Offer) -> String {
    format!("{} {}", tag.tag, tag.get("path").or(tag.get("name")).unwrap_or_default())
}

pub(crate) fn opener(screen: &LabScreen) -> Node {
    let button = el("button").set("type", "button").set("data-act", "pick").text(text::EMBED.get(screen.lang));
    button.attr("aria-expanded", screen.layout.picker.is_open)
}

pub(crate) fn picker(screen: &LabScreen, view: &View) -> Option<Node> {
    let lang = screen.lang;
    let session = &screen.lab.session;
    let Picker { search, chosen, .. } = Some(&screen.layout.picker).filter(|picker| picker.is_open)?;
    let found = offers(session, view, lang, search);
    let all = || found.kinds.iter().flat_map(|(_, offers)| offers);
    let chosen = all().find(|offer| key(offer) == *chosen).or(all().next());

    let search = el("input").set("type", "search").set("data-act", "search-parts").set("value", search);
    let search = search.set("aria-label", text::SEARCH.get(lang)).set("placeholder", text::SEARCH.get(lang));
    let kinds = found.kinds.iter().map(|(title, offers)| {
        let options = offers.iter().map(|offer| el("option").set("value", &key(offer)).text(&offer.label));
        el("optgroup").set("label", title.get(lang)).children(options)
    });
    let list = el("select").set("size", "8").set("data-act", "choose-part").set("aria-label", text::PICK.get(lang));
    let list = list.set("value", &chosen.map(key).unwrap_or_default()).children(kinds);
    let cut = found.cut.then(|| el("p").text(text::MORE_FIGURES.get(lang)));

    let code = match chosen {
        Some(offer) => {
            let code = part_code(&session.settings, screen.host, &offer.tag);
            let area = el("textarea").set("readonly", "").set("aria-label", text::TAG.get(lang)).set("value", &code);
            let copy = el("button").set("type", "button").class("primary").set("data-act", "copy-tag");
            vec![area, el("p").text(text::ONCE.get(lang)), copy.text(text::COPY_TAG.get(lang))]
        }
        None => vec![el("p").set("role", "status").text(text::NO_MATCH.get(lang))],
    };
    Some(el("div").class("part-picker").children([
        el("b").text(text::PICK.get(lang)),
        el("div").child(search).child(list).children(cut),
        el("div").children(code),
    ]))
}
