//! Everything that can happen to a lab, as data.

use super::editor::AnyEditorCommand;
use super::restrictions::Restrictions;
use ashlab_engine::sweep::{Job, Tally};
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_text::{Lang, Text};
use serde::{Deserialize, Serialize};

/// A button carries its command as JSON. The variants that serde skips have no button.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// A new value for one knob, as text.
    #[serde(skip)]
    Edit {
        path: String,
        text: String,
        by: Interaction,
    },
    /// The reader let go of a slider, or left a box.
    #[serde(skip)]
    EndGesture,
    /// Several knobs at once, as one step.
    #[serde(skip)]
    Set(Pairs),
    /// A setting of the spec, for every lab to take.
    #[serde(skip)]
    OpenSetting(Pairs),
    /// Runs this lab on the deck lab's spec from now on. Sent to the deck lab, it does so for every lab.
    TakeDeck,
    /// Goes back to the book's spec and settings.
    LeaveDeck,
    Reset,
    /// Only a lab with an editor has undo.
    Undo,

    Pin,
    Recheck,
    Centre,
    /// Cancels a long job.
    Cancel,
    /// Computes the current settings, after a cancel or a change that came from elsewhere.
    Compute,
    /// Computes nothing until another command comes, unless a knob has moved: the page shows what its author wrote.
    #[serde(skip)]
    Idle,

    /// Opens or closes the list of lessons.
    Lessons,
    Lesson(usize),
    Predict(usize),
    Reveal,
    EndLesson,

    /// For the lab's editor. A lab that has none ignores it.
    #[serde(skip)]
    Editor(AnyEditorCommand),
    /// The name and the contents of the file that `Effect::Fetch` asked for.
    #[serde(skip)]
    Fetched(String, Result<Vec<u8>>),

    Download(Format, Lang),
    Copy(Snippet, Lang),

    Tab(usize),
    /// The lab's own language switch, which overrides the page's language. `None` follows the page again.
    Language(Option<Lang>),
    /// Closes every message.
    Dismiss,
    #[serde(skip)]
    Toast(Option<Toast>),
    #[serde(skip)]
    Restrict(Restrictions),
    /// The pending job has been run.
    #[serde(skip)]
    Deliver(Job, Tally),
}

/// How a knob was moved, which decides where a step of undo and of the history ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interaction {
    /// A key in a box. The text may not be finished.
    Typing,
    /// A box was left, or Enter was pressed in it.
    Entering,
    /// A drag, or an arrow key.
    Sliding,
    /// A menu, a radio button or a checkbox.
    Choosing,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Format {
    Svg,
    Png,
    Csv,
    Json,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Svg, Format::Png, Format::Csv, Format::Json];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Csv => "csv",
            Format::Json => "json",
        }
    }
}

/// Text that reopens the lab elsewhere.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Snippet {
    Link,
    Embed,
    Frame,
}

/// A passing message.
#[derive(Clone, Debug, PartialEq)]
pub struct Toast {
    pub message: Text,
    /// Text for the reader to copy by hand. A toast that has some stays until it is closed.
    pub to_copy: Option<String>,
}

impl Command {
    pub fn toast(message: Text) -> Command {
        Command::Toast(Some(Toast { message, to_copy: None }))
    }

    /// Whether it can arrive in the middle of a drag or of typing, without any action by the reader.
    pub fn is_background(&self) -> bool {
        matches!(
            self,
            Command::Compute | Command::Idle | Command::Toast(_) | Command::Restrict(_) | Command::Deliver(..)
        )
    }
}
