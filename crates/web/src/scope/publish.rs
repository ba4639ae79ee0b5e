//! Tells the host page: the `state` attribute, the `report` property and the `change` event.

use super::Scope;
use crate::values::to_js;
use ashlab_session::Computed;
use ashlab_session::loaded::{LoadedLab, Status};
use js_sys::{JSON, Object};
use std::cell::OnceCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, HtmlElement};

#[wasm_bindgen]
extern "C" {
    /// A property descriptor.
    #[wasm_bindgen(extends = Object)]
    type Property;
    #[wasm_bindgen(method, setter)]
    fn set_value(this: &Property, value: &JsValue);
    #[wasm_bindgen(method, setter)]
    fn set_get(this: &Property, getter: &JsValue);
    #[wasm_bindgen(method, setter)]
    fn set_configurable(this: &Property, is_configurable: bool);
    #[wasm_bindgen(method, setter)]
    fn set_writable(this: &Property, is_writable: bool);
}

/// The report as a property. A large one is written only if the page reads it, which it can until the next comes.
fn report_property(computed: &Rc<Computed>) -> Property {
    let property: Property = Object::new().unchecked_into();
    property.set_configurable(true);
    if computed.is_large {
        let computed = Rc::downgrade(computed);
        let written = OnceCell::new();
        let write = move || computed.upgrade().and_then(|computed| JSON::parse(&computed.report.to_string()).ok());
        let getter = Closure::<dyn Fn() -> JsValue>::new(move || {
            written.get_or_init(|| write().unwrap_or(JsValue::NULL)).clone()
        });
        property.set_get(&getter.into_js_value());
    } else {
        property.set_value(&to_js(&computed.report));
        property.set_writable(true);
    }
    property
}

/// The report, if the host has not had it yet.
fn fresh_report(scope: &Scope, lab: &LoadedLab) -> Option<Property> {
    let current = lab.session.current().filter(|_| !lab.session.awaits_follow_up())?;
    let mut published = scope.published.borrow_mut();
    let is_known = published.as_ref().is_some_and(|known| Rc::ptr_eq(known, current) || known.has_same_report(current));
    (!is_known).then(|| report_property(published.insert(current.clone())))
}

fn tell(host: &HtmlElement, status: Status, report: Option<&Property>) {
    if let Some(report) = report {
        Object::define_property(host.unchecked_ref::<Object>(), &"report".into(), report);
    }
    if host.get_attribute("state").as_deref() != Some(status.name()) {
        let _ = host.set_attribute("state", status.name());
    }
}

pub(crate) fn publish_busy(scope: &Scope) {
    scope.hosts().iter().for_each(|host| tell(host, Status::Busy, None));
}

pub(crate) fn publish(scope: &Scope) {
    let (status, report) = match scope.read(|lab| (lab.status(), fresh_report(scope, lab))) {
        Some(news) => news,
        None if scope.failure().is_some() => (Status::Error, None),
        None => return,
    };
    let hosts = scope.hosts();
    hosts.iter().for_each(|host| tell(host, status, report.as_ref()));
    let Some(report) = report else { return };
    for host in hosts {
        let init = CustomEventInit::new();
        // Only the scope's own event bubbles, so that the page gets each report once.
        init.set_bubbles(host == scope.host);
        if let Ok(event) = CustomEvent::new_with_event_init_dict("change", &init) {
            Object::define_property(event.unchecked_ref::<Object>(), &"detail".into(), &report);
            let _ = host.dispatch_event(&event);
        }
    }
}

impl Scope {
    fn hosts(&self) -> Vec<HtmlElement> {
        [self.host.clone()].into_iter().chain(self.mirrors.borrow().clone()).collect()
    }

    /// Gives another element the scope's `state`, `report` and `change`.
    pub(crate) fn add_mirror(&self, host: &HtmlElement) {
        self.mirrors.borrow_mut().push(host.clone());
        let status = self.read(LoadedLab::status).unwrap_or(Status::Error);
        let report = self.published.borrow().as_ref().map(report_property);
        tell(host, status, report.as_ref());
    }

    pub(crate) fn remove_mirror(&self, host: &HtmlElement) {
        self.mirrors.borrow_mut().retain(|mirror| mirror != host);
    }
}
