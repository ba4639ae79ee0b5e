//! An element as data. Text stays text: the page sets it through the DOM, and export escapes it.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

/// Boxed, so that a chain of builder calls passes one pointer. It makes the download smaller.
#[derive(Clone, PartialEq)]
pub struct Node(Box<Parts>);

#[derive(Clone, PartialEq)]
pub struct Parts {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    /// An element holds either text or children.
    pub text: String,
    pub children: Vec<Node>,
}

pub fn el(tag: &'static str) -> Node {
    Node(Box::new(Parts { tag, attributes: Vec::new(), text: String::new(), children: Vec::new() }))
}

impl Deref for Node {
    type Target = Parts;
    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl DerefMut for Node {
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.0
    }
}

impl Node {
    pub fn attr(mut self, name: &'static str, value: impl Display) -> Node {
        self.push_attribute(name, &value);
        self
    }

    /// Not generic, so that its code is in the download once.
    #[inline(never)]
    fn push_attribute(&mut self, name: &'static str, value: &dyn Display) {
        self.attributes.retain(|(known, _)| *known != name);
        self.attributes.push((name, value.to_string()));
    }

    /// A length, to a tenth of a pixel.
    #[inline(never)]
    pub fn px(self, name: &'static str, value: f64) -> Node {
        self.attr(name, Px(value))
    }

    #[inline(never)]
    pub fn set(self, name: &'static str, value: &str) -> Node {
        self.attr(name, value)
    }

    pub fn flag(self, name: &'static str, on: bool) -> Node {
        if on { self.set(name, "") } else { self }
    }

    #[inline(never)]
    pub fn class(self, names: &str) -> Node {
        self.set("class", names)
    }

    #[inline(never)]
    pub fn text(mut self, text: &str) -> Node {
        text.clone_into(&mut self.text);
        self
    }

    #[inline(never)]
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

/// Formats through integers: the same on every platform, and without the float printer's weight.
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i32;
        let (sign, size) = (if tenths < 0 { "-" } else { "" }, tenths.unsigned_abs());
        if size % 10 == 0 {
            write!(out, "{sign}{}", size / 10)
        } else {
            write!(out, "{sign}{}.{}", size / 10, size % 10)
        }
    }
}

/// The `d` attribute of a path.
#[derive(Default)]
pub struct PathData(pub String);

impl PathData {
    pub fn push(&mut self, command: char, (x, y): (f64, f64)) {
        use fmt::Write;
        // Writing to a string cannot fail.
        let _ = write!(self.0, "{command}{} {}", Px(x), Px(y));
    }

    pub fn polygon(&mut self, corners: &[(f64, f64)]) {
        for (index, &corner) in corners.iter().enumerate() {
            self.push(if index == 0 { 'M' } else { 'L' }, corner);
        }
        self.0.push('Z');
    }

    pub fn rectangle(&mut self, (left, top): (f64, f64), (right, bottom): (f64, f64)) {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)]);
    }

    pub fn node(&self) -> Node {
        el("path").set("d", &self.0)
    }
}
