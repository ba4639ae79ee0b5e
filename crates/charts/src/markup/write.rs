//! A node tree as text.

use super::node::Node;

/// Safe in text and in quoted attributes, in XML and in HTML.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            // XML cannot hold these at all.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            other => escaped.push(other),
        }
    }
    escaped
}

/// One element to a line, so that a snapshot's diff is readable.
pub fn markup(node: &Node) -> String {
    let mut text = format!("<{}", node.tag);
    for (name, value) in &node.attributes {
        text += &format!(" {name}=\"{}\"", escape(value));
    }
    text += if node.children.is_empty() { ">" } else { ">\n" };
    text += &escape(&node.text);
    node.children.iter().for_each(|child| text += &markup(child));
    text + "</" + node.tag + ">\n"
}
