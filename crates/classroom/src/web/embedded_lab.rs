//! The lab beside a lesson: an ordinary lab with extra styles.

use super::{ClassroomElement, add_styles};
use crate::library::LabSetup;
use ashlab_charts::markup::el;
use ashlab_session::loaded::LoadedLab;
use ashlab_session::page::InitialState;
use ashlab_web::dom;
use ashlab_web::lab_view::LabView;
use ashlab_web::scope::{Scope, View};
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, ShadowRootInit, ShadowRootMode};

const CSS: &str = include_str!("../../styles/embedded-lab.css");

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Step,
    /// A step, in larger type.
    Projected,
    /// With every knob, for an author.
    Editing,
}

pub(crate) struct EmbeddedLab {
    watcher: Rc<Watcher>,
    _view: Rc<LabView>,
}

/// Tells the classroom of each change to the lab.
struct Watcher {
    scope: Rc<Scope>,
    element: Weak<ClassroomElement>,
}

impl View for Watcher {
    fn is_in_sight(&self) -> bool {
        true
    }

    fn draw(&self) {
        if let Some(element) = self.element.upgrade() {
            self.scope.read(|lab| element.model.borrow_mut().observe(lab));
            element.refresh();
        }
    }
}

impl EmbeddedLab {
    pub(super) fn show(
        element: &Rc<ClassroomElement>,
        lab: LoadedLab,
        setup: LabSetup,
        role: Role,
    ) -> Result<EmbeddedLab, JsValue> {
        let host =
            el("div").set("slot", "lab").set("data-lab", setup.lab.id).flag("projector", role == Role::Projected);
        let host = host.flag("data-step", role != Role::Editing).flag("data-all-knobs", setup.knobs.is_none());
        let host = host.flag("data-no-knobs", setup.knobs.as_ref().is_some_and(Vec::is_empty));
        let host: HtmlElement = dom::create(&host, false)?.unchecked_into();
        let root = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open))?;
        add_styles(&root, CSS)?;
        element.services.equip(&root);
        element.host.append_child(&host)?;

        let first_command = setup.first_command();
        let scope =
            Scope::join(host.clone(), Ok((lab, InitialState { kept: setup.changes, ..InitialState::default() })));
        first_command.into_iter().for_each(|command| scope.send(command));
        let view = LabView::attach(&scope, host)?;
        let watcher = Rc::new(Watcher { scope: scope.clone(), element: Rc::downgrade(element) });
        scope.attach(Rc::<Watcher>::downgrade(&watcher));
        // The editor detects the author's changes by comparing with this first snapshot.
        scope.read(|lab| element.model.borrow_mut().observe(lab));
        scope.start();
        Ok(EmbeddedLab { watcher, _view: view })
    }
}

impl Drop for EmbeddedLab {
    /// The lab stops first, since removing a box that has the focus makes it send its value.
    fn drop(&mut self) {
        self.watcher.scope.stop();
        self.watcher.scope.host.remove();
    }
}
