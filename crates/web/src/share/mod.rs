//! Taking a lab elsewhere: links, embed code, the clipboard and files.

mod clipboard;
mod files;
mod snippets;

pub use clipboard::copy;
pub use files::save;
pub(crate) use snippets::{SnippetSupport, open_playground, part_code, write_snippet};
