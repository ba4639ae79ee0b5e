//! A link that opens one lab from another.

use ashlab_charts::markup::{Node, el};
use ashlab_input::link::{Pairs, write_pairs};

/// Opens a lab over this one, on the same spec. What is done there stays there, so the reader's own settings are safe.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    /// Its id.
    pub lab: &'static str,
    pub(crate) label: String,
    /// Applied over the spec as it is here, and over that lab's own config.
    pub overrides: Pairs,
}

impl Visit {
    pub fn button(&self) -> Node {
        let button = el("button").set("type", "button").set("aria-haspopup", "dialog").set("data-visit", self.lab);
        button.set("data-with", &write_pairs(&self.overrides)).text(&self.label)
    }
}

/// Some visits, and the words that introduce them.
#[derive(Clone, Debug, PartialEq)]
pub struct Visits {
    pub(crate) intro: String,
    pub list: Vec<Visit>,
}

impl Visits {
    pub fn node(&self) -> Node {
        let buttons = el("div").class("actions").children(self.list.iter().map(Visit::button));
        el("div").class("visits").child(el("p").text(&self.intro)).child(buttons)
    }
}
