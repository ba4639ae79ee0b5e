//! The messages that a lab shows until the reader dismisses them.

use ashlab_schema::{Error, Notice};
use ashlab_text::{Text, shell};

/// Something in a file, an attribute or a link that could not be used.
#[derive(Clone)]
pub struct InputError {
    /// A sentence that says where it came from.
    pub intro: Option<Text>,
    pub file: Option<String>,
    pub error: Error,
}

impl From<Error> for InputError {
    fn from(error: Error) -> InputError {
        InputError { intro: None, file: None, error }
    }
}

#[derive(Default)]
pub struct Alerts {
    pub errors: Vec<InputError>,
    /// Warnings from the reader of a file that was accepted.
    pub notices: Vec<Notice>,
    /// Other warnings.
    pub remarks: Vec<Text>,
}

impl Alerts {
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.notices.is_empty() && self.remarks.is_empty()
    }

    pub fn add_if_error(&mut self, result: ashlab_schema::Result<()>) {
        self.errors.extend(result.err().map(InputError::from));
    }

    /// Replaces the errors of the previous link.
    pub(crate) fn set_link_errors(&mut self, errors: Vec<Error>) {
        let intro = Some(shell::FROM_LINK);
        self.errors.retain(|known| known.intro != intro);
        self.errors.extend(errors.into_iter().map(|error| InputError { intro, ..error.into() }));
    }
}
