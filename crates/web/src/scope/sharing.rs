//! `share`: a scope that runs on another's files, and follows its changes.

use super::{PAGE, Scope, apply, scopes};
use crate::attributes::Attributes;
use ashlab_input::link::Pairs;
use ashlab_labs::Lab;
use ashlab_schema::Result;
use ashlab_session::parts::{is_shared_knob, shares_config};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type Host;
    /// Implemented in `www/embed/elements.js`.
    #[wasm_bindgen(method, getter = _sharedScope)]
    fn shared_scope(this: &Host) -> Option<Element>;
}

/// The element that its `share` names.
fn shared_scope(host: &Element) -> Option<Element> {
    host.unchecked_ref::<Host>().shared_scope()
}

/// The element whose `attribute` gives this scope's file of that name.
pub(crate) fn file_owner(host: &Element, lab: &Lab, attribute: &str) -> Element {
    let is_shared = |other: &Element| match attribute {
        "spec" | "engine" => true,
        "config" => Attributes::of(other).lab().is_ok_and(|other| shares_config(lab, other)),
        _ => false,
    };
    shared_scope(host).filter(is_shared).unwrap_or_else(|| host.clone())
}

/// What the shared scope's author has set, as far as it applies to `lab`.
pub(crate) fn shared_preset(host: &Element, lab: &Lab) -> Result<Pairs> {
    let Some(other) = shared_scope(host) else { return Ok(Pairs::new()) };
    let attributes = Attributes::of(&other);
    let other_lab = attributes.lab()?;
    let mut pairs = attributes.preset(other_lab)?;
    pairs.retain(|(path, _)| is_shared_knob(lab, other_lab, path));
    Ok(pairs)
}

/// Joins a scope that has just opened to each running one of its group.
pub(crate) fn join_partners(scope: &Scope) {
    let Ok(key) = scope.lab else { return };
    let group = |scope: &Scope| shared_scope(&scope.host).unwrap_or_else(|| scope.host.clone().into());
    let own = group(scope);
    for partner in scopes().iter().filter(|other| other.host != scope.host && group(other) == own) {
        if let Ok(running) = partner.lab {
            apply(PAGE.with_borrow_mut(|page| page.share(running, key)));
        }
    }
}
