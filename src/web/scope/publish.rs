//! Tells the host page: the `state` attribute, the `report` property and the `change` event.

use super::Scope;
use crate::session::loaded::{LoadedLab, Status};
use crate::web::functions::to_js;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, HtmlElement};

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

fn tell(host: &HtmlElement, status: Status, report: Option<&JsValue>) {
    report.inspect(|report| host.unchecked_ref::<Host>().set_report(report));
    if host.get_attribute("state").as_deref() != Some(status.name()) {
        let _ = host.set_attribute("state", status.name());
    }
}

pub fn publish(scope: &Scope) {
    let (status, report) = match scope.read(|lab| (lab.status(), fresh_report(scope, lab))) {
        Some(news) => news,
        None if scope.failure().is_some() => (Status::Error, None),
        None => return,
    };
    let hosts: Vec<HtmlElement> = [scope.host.clone()].into_iter().chain(scope.mirrors.borrow().clone()).collect();
    hosts.iter().for_each(|host| tell(host, status, report.as_ref()));
    let Some(report) = report else { return };
    for host in hosts {
        let init = CustomEventInit::new();
        // The page as a whole hears of each report once.
        init.set_bubbles(host == scope.host);
        init.set_detail(&report);
        let _ = CustomEvent::new_with_event_init_dict("change", &init).and_then(|event| host.dispatch_event(&event));
    }
}

impl Scope {
    /// Gives another element the scope's `state`, `report` and `change`.
    pub fn add_mirror(&self, host: &HtmlElement) {
        self.mirrors.borrow_mut().push(host.clone());
        let news = self.read(|lab| (lab.status(), lab.session.current().map(|current| to_js(&current.report))));
        let (status, report) = news.unwrap_or((Status::Error, None));
        tell(host, status, report.as_ref());
    }

    pub fn remove_mirror(&self, host: &HtmlElement) {
        self.mirrors.borrow_mut().retain(|mirror| mirror != host);
    }
}
