//! The extension point for labs in which the reader makes and saves something of their own.
//!
//! `ashlab-workshop` has the implementations. Every lab works without one, as a set of knobs.

use crate::command::{Command, Format, Interaction};
use crate::loaded::LoadedLab;
use crate::platform::Platform;
use crate::settings::Settings;
use ashlab_input::link::Pairs;
use ashlab_schema::{Error, Result};
use ashlab_text::Text;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::fmt::Debug;
use std::rc::Rc;

/// Gives a lab its editor, if it should have one.
pub type EditorFactory = fn(&LoadedLab) -> Option<Box<dyn Editor>>;

/// The identity of a saved deck or formula. It stays through every edit and is never used again.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct SavedId(pub u32);

/// A method that is given the lab finds it without its editor. So `lab.replace` and `lab.dismiss` do not call back,
/// and the editor must reset its own state.
///
/// A method that is given settings gets the reader's own, even during a lesson.
pub trait Editor: Any {
    fn run(&mut self, lab: &mut LoadedLab, command: &AnyEditorCommand, platform: &dyn Platform);

    /// Handles [`Command::Edit`], by way of [`LoadedLab::edit`].
    fn edit(&mut self, lab: &mut LoadedLab, path: &str, text: &str, by: Interaction, platform: &dyn Platform);

    /// Takes a file that it asked for with `Effect::Fetch`.
    fn receive_file(&mut self, _lab: &mut LoadedLab, _name: String, _bytes: Result<Vec<u8>>, _platform: &dyn Platform) {
    }

    /// Called before anything that may change the settings.
    fn before_change(&mut self, settings: &Settings);

    /// Called after it, to save what changed.
    fn after_change(&mut self, settings: &Settings, platform: &dyn Platform);

    /// Called when a reset, an undo or a lesson replaces the settings.
    fn settings_replaced(&mut self) {}

    /// The saved item that edits go to.
    fn saved_as(&self, settings: &Settings) -> Option<SavedId>;

    /// The name of that item, which may be empty.
    fn saved_name(&self, settings: &Settings) -> Option<&str>;

    /// Opens the item that the reader last worked on. Returns whether there was one.
    fn resume(&mut self, lab: &mut LoadedLab, platform: &dyn Platform) -> bool;

    /// Called once an address has set the spec. `id` is the item that edits went to when the address was written.
    fn reattach(&mut self, lab: &mut LoadedLab, id: Option<SavedId>, platform: &dyn Platform);

    /// The reader's changes, as the address holds them.
    fn to_pairs(&self, settings: &Settings) -> Pairs {
        settings.changes()
    }

    /// The reverse of [`Editor::to_pairs`]. Returns an error for each pair that it could not use.
    fn restore(&mut self, settings: &mut Settings, pairs: Pairs) -> Vec<Error> {
        settings.restore(&pairs)
    }

    /// What to tell the reader about a download.
    fn download_note(&self, _format: Format) -> Option<Text> {
        None
    }

    /// Closes its messages and questions.
    fn dismiss(&mut self);
}

impl dyn Editor {
    pub fn downcast<T: Editor>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// An editor's own type of command.
pub trait EditorCommand: Any + Debug {
    /// False for a command that only prepares for the next one.
    fn needs_redraw(&self) -> bool;
}

/// An [`EditorCommand`] of any type. It equals only its own clones.
#[derive(Clone, Debug)]
pub struct AnyEditorCommand(Rc<dyn EditorCommand>);

impl AnyEditorCommand {
    pub fn downcast<T: EditorCommand>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(crate) fn needs_redraw(&self) -> bool {
        self.0.needs_redraw()
    }
}

impl PartialEq for AnyEditorCommand {
    fn eq(&self, other: &AnyEditorCommand) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: EditorCommand> From<T> for Command {
    fn from(command: T) -> Command {
        Command::Editor(AnyEditorCommand(Rc::new(command)))
    }
}
