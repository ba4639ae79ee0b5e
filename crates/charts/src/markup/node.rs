//! An element as data. Text stays text: the page sets it through the DOM, and export escapes it.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    /// An element holds either text or children.
    pub text: String,
    pub children: Vec<Node>,
}

pub fn el(tag: &'static str) -> Node {
    Node { tag, attributes: Vec::new(), text: String::new(), children: Vec::new() }
}

impl Node {
    pub fn attr(mut self, name: &'static str, value: impl Display) -> Node {
        self.attributes.retain(|(known, _)| *known != name);
        self.attributes.push((name, value.to_string()));
        self
    }

    /// A length, to a tenth of a pixel.
    pub fn px(self, name: &'static str, value: f64) -> Node {
        self.attr(name, Px(value))
    }

    pub fn set(self, name: &'static str, value: &str) -> Node {
        self.attr(name, value)
    }

    pub fn flag(self, name: &'static str, on: bool) -> Node {
        if on { self.set(name, "") } else { self }
    }

    pub fn class(self, names: &str) -> Node {
        self.set("class", names)
    }

    pub fn text(mut self, text: &str) -> Node {
        text.clone_into(&mut self.text);
        self
    }

    pub fn child(mut self, child: Node) -> Node {
        self.children.push(child);
        self
    }

    pub fn children(self, children: impl IntoIterator<Item = Node>) -> Node {
        children.into_iter().fold(self, Node::child)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}

/// A length to a tenth of a pixel, with no trailing zero and no negative zero.
pub(crate) struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // By way of an integer, so that nothing reads "-0" or "NaN".
        write!(out, "{}", f64::from((self.0 * 10.0).round() as i32) / 10.0)
    }
}
