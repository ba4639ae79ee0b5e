//! A lessons file, packed for a link or for the offline file.

use super::lessons_file::LessonsFile;
use ashlab_input::file::check_size;
use ashlab_input::packing::{Framing, pack, unpack};
use ashlab_schema::{Problem, Result, json, limits};
use data_encoding::BASE64URL_NOPAD;

/// The page's empty placeholders for the lessons and for the site's files.
const LESSONS_TAG: &str = r#"<meta name="ashlab-lessons" content="""#;
const FILES_TAG: &str = r#"<script type="application/json" id="ashlab-files">"#;

/// Only letters, digits, `-` and `_`, so it is safe in a URL and in HTML whatever the lessons say.
#[derive(Clone, Debug, PartialEq)]
pub struct PackedLessons(String);

impl PackedLessons {
    pub fn of(file: &LessonsFile) -> Result<PackedLessons> {
        let text = file.0.to_string();
        check_size(text.len(), "lessons")?;
        Ok(PackedLessons(BASE64URL_NOPAD.encode(&pack(text.as_bytes(), Framing::Crc32))))
    }

    /// Drops what a link picks up on its way, such as a line break or a full stop.
    pub fn from_text(text: &str) -> PackedLessons {
        PackedLessons(text.chars().filter(|&one| one.is_ascii_alphanumeric() || one == '-' || one == '_').collect())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub(crate) fn open(&self) -> Result<LessonsFile> {
        let packed = BASE64URL_NOPAD.decode(self.0.as_bytes()).ok();
        let bytes = packed.and_then(|packed| unpack(&packed, Framing::Crc32, limits::FILE_BYTES).ok());
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        json::parse(&text.ok_or_else(|| Problem::BadPacking.at("lessons"))?, "lessons").map(LessonsFile)
    }

    /// `page` is the single file as it was built. `None` if it is some other page.
    pub fn offline_file(&self, page: &str) -> Option<String> {
        let (head, rest) = page.split_once(LESSONS_TAG)?;
        Some(format!(r#"{head}<meta name="ashlab-lessons" content="{}"{rest}"#, self.0))
    }

    /// The lessons inside an offline file.
    pub fn in_offline_file(page: &str) -> Option<PackedLessons> {
        let (_, rest) = page.split_once(&LESSONS_TAG[..LESSONS_TAG.len() - 1])?;
        Some(PackedLessons::from_text(rest.split('"').next()?)).filter(|packed| !packed.0.is_empty())
    }
}

/// A page opened from disk cannot read itself, so it carries its HTML without the files. This puts them back.
pub(crate) fn single_file(shell: &str, files: &str) -> String {
    shell.replacen(FILES_TAG, &[FILES_TAG, files].concat(), 1)
}
