//! The extension point for drawing an [`ashlab_session::editor::Editor`]. With none installed, a lab shows its knobs.

use crate::events::Handler;
use crate::scope;
use crate::surface::Surface;
use crate::ui::LabScreen;
use ashlab_charts::markup::Node;
use ashlab_session::command::Command;
use ashlab_session::editor::{Editor, EditorFactory};
use ashlab_session::loaded::LoadedLab;
use ashlab_text::Lang;
use std::cell::Cell;
use web_sys::Element;

/// How one kind of editor is drawn.
pub trait EditorView {
    /// The pane beside the charts, of class `editor`, with the lab's `alerts` in it. `None` hides the editor.
    ///
    /// While the focus is inside an element marked `data-writing-area`, the lab has the flag `data-writing`.
    fn pane(&self, screen: &LabScreen, alerts: Node) -> Option<Node>;

    /// Groups to show under the lab's knobs.
    fn groups(&self, screen: &LabScreen) -> Vec<Node>;

    /// Messages to show among the lab's alerts, until they are dismissed.
    fn notices(&self, lang: Lang) -> Vec<String>;

    /// Adds the flags that its style sheet needs to the lab's top element.
    fn flag(&self, top: Node) -> Node {
        top
    }
}

/// All that a crate of editors adds to the page.
pub struct Editors {
    pub factory: EditorFactory,
    pub view: fn(&dyn Editor) -> Option<&dyn EditorView>,
    /// The command of the button around an element, if that is one of its own.
    pub read_command: fn(&Element) -> Option<Command>,
    /// By event type. They run before the lab's own.
    pub handlers: &'static [(&'static str, Handler<Surface>)],
    pub css: &'static str,
}

thread_local! {
    static INSTALLED: Cell<Option<&'static Editors>> = const { Cell::new(None) };
}

/// Call before the first lab starts.
pub fn install(editors: &'static Editors) {
    INSTALLED.set(Some(editors));
    scope::install_editors(editors.factory);
}

pub(crate) fn view_of(lab: &LoadedLab) -> Option<&dyn EditorView> {
    (INSTALLED.get()?.view)(lab.editor()?)
}

pub(crate) fn read_command(target: &Element) -> Option<Command> {
    (INSTALLED.get()?.read_command)(target)
}

pub(crate) fn handlers() -> &'static [(&'static str, Handler<Surface>)] {
    INSTALLED.get().map_or(&[], |editors| editors.handlers)
}

pub(crate) fn css() -> &'static str {
    INSTALLED.get().map_or("", |editors| editors.css)
}
