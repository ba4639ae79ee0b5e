//! What a command leaves for the browser to do.

use super::command::{Command, Snippet};
use ashlab_text::Lang;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Draw the lab again, run its pending job, and tell the host page.
    Redraw,
    /// Run its pending job. Nothing that is shown has changed.
    RunJob,
    /// Its settings changed from elsewhere. Send `Command::Compute` when there is time.
    FellBehind,
    /// Bring something into the reader's view.
    Show(ScrollTarget),
    /// Send this next, as if the reader had.
    Send(Box<Command>),
    /// Hide the toast in a while.
    ExpireToast,
    Save(File),
    Copy(Snippet, Lang),
    /// Fetch one of the site's files, and send it in `Command::Fetched`.
    Fetch(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScrollTarget {
    /// The top of the knobs, where messages and a selected cell are.
    PanelTop,
    /// What a pin or a rerun found.
    Checks,
    Lesson,
    /// A lesson's answer, and why.
    Explanation,
    /// The last row of the editor's table.
    LastRow,
    /// The text that a toast offers to copy.
    ToastText,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub media_type: &'static str,
    pub text: String,
    /// If given, the text is an SVG of this size, to be saved as a PNG.
    pub raster_size: Option<(f64, f64)>,
}
