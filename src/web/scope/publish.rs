//! Tells the host page: the `state` attribute, the `report` property and the `change` event.

use super::Scope;
use crate::session::loaded::{LoadedLab, Status};
use crate::web::functions::to_js;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit};

#[wasm_bindgen]
extern "C" {
    /// An element that the loader defines.
    type Host;
    #[wasm_bindgen(method, setter)]
    fn set_report(this: &Host, report: &JsValue);
}

/// The report, if the host has not had it yet.
fn fresh_report(scope: &Scope, lab: &LoadedLab) -> Option<JsValue> {
    let current = lab.session.current()?;
    let before = scope.published.replace(Some(current.clone()));
    before
        .is_none_or(|before| !Rc::ptr_eq(&before, current) && before.report != current.report)
        .then(|| to_js(&current.report))
}

pub fn publish(scope: &Scope) {
    let (status, report) = match scope.read(|lab| (lab.status(), fresh_report(scope, lab))) {
        Some(news) => news,
        None if scope.failure().is_some() => (Status::Error, None),
        None => return,
    };
    let state = match status {
        Status::Busy => "busy",
        Status::Error => "error",
        Status::Ready => "ready",
    };
    if let Some(report) = &report {
        scope.host.unchecked_ref::<Host>().set_report(report);
    }
    if scope.host.get_attribute("state").as_deref() != Some(state) {
        let _ = scope.host.set_attribute("state", state);
    }
    if let Some(report) = report {
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_detail(&report);
        let _ =
            CustomEvent::new_with_event_init_dict("change", &init).and_then(|event| scope.host.dispatch_event(&event));
    }
}
