//! Makes the DOM match a node tree. Elements that stay keep their focus, caret, scroll and drag.

use super::browser::{document, property, set_property};
use crate::markup::Node;
use wasm_bindgen::JsValue;
use web_sys::Element;

const SVG: &str = "http://www.w3.org/2000/svg";

pub fn create(node: &Node, in_svg: bool) -> Result<Element, JsValue> {
    let in_svg = in_svg || node.tag == "svg";
    let element =
        if in_svg { document().create_element_ns(Some(SVG), node.tag) } else { document().create_element(node.tag) }?;
    update(&element, &crate::markup::el(node.tag), node, in_svg)?;
    Ok(element)
}

/// `element` must match `old`.
pub fn update(element: &Element, old: &Node, new: &Node, in_svg: bool) -> Result<(), JsValue> {
    for (name, _) in old.attributes.iter().filter(|(name, _)| new.get(name).is_none()) {
        element.remove_attribute(name)?;
    }
    for (name, value) in new.attributes.iter().filter(|(name, value)| old.get(name) != Some(value)) {
        element.set_attribute(name, value)?;
    }
    if old.text != new.text {
        element.set_text_content(Some(&new.text));
    }
    update_children(element, &old.children, &new.children, in_svg || new.tag == "svg")?;
    if matches!(new.tag, "input" | "select" | "textarea") {
        show_value(element, old, new);
    }
    Ok(())
}

fn update_children(parent: &Element, old: &[Node], new: &[Node], in_svg: bool) -> Result<(), JsValue> {
    let mut next = if old.is_empty() { None } else { parent.first_element_child() };
    for index in 0..old.len().max(new.len()) {
        let child = next.take();
        next = child.as_ref().and_then(Element::next_element_sibling);
        match (child.zip(old.get(index)), new.get(index)) {
            (Some((_, old)), Some(new)) if old == new => {}
            (Some((child, old)), Some(new)) if is_same_element(old, new) => update(&child, old, new, in_svg)?,
            (Some((child, _)), Some(new)) => child.replace_with_with_node_1(create(new, in_svg)?.as_ref())?,
            (Some((child, _)), None) => child.remove(),
            (None, Some(new)) => parent.append_with_node_1(create(new, in_svg)?.as_ref())?,
            (None, None) => {}
        }
    }
    Ok(())
}

fn is_same_element(old: &Node, new: &Node) -> bool {
    let identity = |node: &'_ Node| (node.tag, node.children.is_empty() && !node.text.is_empty());
    identity(old) == identity(new) && ["name", "type"].iter().all(|name| old.get(name) == new.get(name))
}

/// Once a field has been used, its attributes no longer decide what it shows.
fn show_value(field: &Element, old: &Node, new: &Node) {
    let value = JsValue::from(new.get("value").unwrap_or_default());
    match new.get("type") {
        Some("radio" | "checkbox") => set_property(field, "checked", &new.get("checked").is_some().into()),
        // An input method may be midway through a word.
        Some("text") if old.get("value") == new.get("value") => {}
        _ if property(field, "value") != value => set_property(field, "value", &value),
        _ => {}
    }
}
