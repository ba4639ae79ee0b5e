//! What a reader can do in an editor, as data.

use ashlab_schema::Result;
use ashlab_session::editor::{EditorCommand, SavedId};
use serde::{Deserialize, Serialize};

/// A button carries its command as JSON. The variants that serde skips have no button.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum WorkshopCommand {
    Example(usize),
    #[serde(skip)]
    Import(Source, Result<Vec<u8>>),

    OpenSaved(SavedId),
    #[serde(skip)]
    RenameSaved(SavedId, String),
    AskToForget(SavedId),
    /// Takes effect only after [`WorkshopCommand::AskToForget`].
    ForgetSaved(SavedId),

    AddCard,
    /// By the card's id.
    RemoveCard(String),
    /// Names the column at a position of the import's preview.
    #[serde(skip)]
    ChooseColumn(usize, String),
    ImportColumns,

    /// The next edit replaces several lines of the formula at once, so it starts another formula.
    #[serde(skip)]
    WriteOver,
}

impl EditorCommand for WorkshopCommand {
    fn needs_redraw(&self) -> bool {
        !matches!(self, WorkshopCommand::WriteOver)
    }
}

/// Where an import came from, with what to call it in a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    File(String),
    Example(String),
    Pasted(String),
}

impl Source {
    pub(crate) fn label(&self) -> &str {
        let (Source::File(label) | Source::Example(label) | Source::Pasted(label)) = self;
        label
    }

    /// The name to save the import under: a file's, without its extension.
    pub(crate) fn saved_name(&self) -> &str {
        match self {
            Source::File(name) => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
            Source::Example(_) | Source::Pasted(_) => "",
        }
    }
}
