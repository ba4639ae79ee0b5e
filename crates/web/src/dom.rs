//! Makes the DOM match a node tree. Elements that stay keep their focus, caret, scroll and drag.

use super::browser::document;
use ashlab_charts::markup::Node;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};

const SVG: &str = "http://www.w3.org/2000/svg";

pub fn create(node: &Node, in_svg: bool) -> Result<Element, JsValue> {
    let in_svg = in_svg || node.tag == "svg";
    let element =
        if in_svg { document().create_element_ns(Some(SVG), node.tag) } else { document().create_element(node.tag) }?;
    update(&element, &ashlab_charts::markup::el(node.tag), node, in_svg)?;
    Ok(element)
}

/// `element` must match `old`.
pub(crate) fn update(element: &Element, old: &Node, new: &Node, in_svg: bool) -> Result<(), JsValue> {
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
    identity(old) == identity(new) && ["name", "type", "data-key"].iter().all(|name| old.get(name) == new.get(name))
}

/// Once a field has been used, its attributes no longer decide what it shows.
fn show_value(field: &Element, old: &Node, new: &Node) {
    let value = new.get("value").unwrap_or_default();
    if let Some(input) = field.dyn_ref::<HtmlInputElement>() {
        match new.get("type") {
            Some("radio" | "checkbox") => input.set_checked(new.get("checked").is_some()),
            // An input method may be midway through a word.
            Some("text") if old.get("value") == new.get("value") => {}
            _ if input.value() != value => input.set_value(value),
            _ => {}
        }
    } else if new.tag == "textarea" && new.get("name").is_some() && old.get("value") == new.get("value") {
        // An input method may be midway through a word here too.
    } else if value_of(field).is_some_and(|shown| shown != value) {
        field.dyn_ref::<HtmlSelectElement>().inspect(|menu| menu.set_value(value));
        field.dyn_ref::<HtmlTextAreaElement>().inspect(|area| area.set_value(value));
    }
}

/// What a form field holds. `None` for any other element.
pub fn value_of(field: &Element) -> Option<String> {
    let input = field.dyn_ref().map(HtmlInputElement::value);
    input
        .or_else(|| field.dyn_ref().map(HtmlSelectElement::value))
        .or_else(|| field.dyn_ref().map(HtmlTextAreaElement::value))
}
