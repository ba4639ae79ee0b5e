//! A student's answers as a code that survives a chat message.
//!
//! A code holds only letters and digits, in either case. So line breaks, quote marks, Markdown and invisible
//! characters can all be ignored, and a checksum tells any other damage.

use super::encoding::{decode, encode};
use super::identity::{Fingerprint, StepKey};
use ashlab_input::typed::narrow;
use ashlab_schema::error::excerpt;
use ashlab_session::lesson::Answer;
use serde::{Deserialize, Serialize};

/// Base 32 has no 0 or 1, so neither of these can occur inside a code. The 1 is also the format's version.
const OPENING: &str = "ASH1CODE";
const CLOSING: &str = "0END";
/// In characters.
pub(crate) const MAX_NAME_LENGTH: usize = 40;

/// Identifies a student's answer sheet, even after its name is corrected.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SheetId {
    /// In milliseconds since 1970.
    pub(crate) began: i64,
    /// A checksum of the name it started with, since a whole class may start in the same millisecond.
    pub(crate) first_name: u32,
}

impl SheetId {
    pub(crate) fn new(began: i64, name: &str) -> SheetId {
        SheetId { began, first_name: crc32fast::hash(name.as_bytes()) }
    }
}

/// The ids of the assignment, sheet and steps that a hand-in's answers belong to.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AnswerIds {
    pub(crate) assignment: String,
    pub(crate) first_name: u32,
    /// These two are in the order of the answers.
    pub(crate) steps: Vec<StepKey>,
    pub(crate) chosen: Vec<Option<u32>>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct HandIn {
    #[serde(rename = "assignment")]
    pub fingerprint: Fingerprint,
    pub name: String,
    /// When the student began, in milliseconds since 1970.
    pub began: i64,
    /// When an answer last changed, by the student's clock.
    pub changed: i64,
    /// By lesson.
    pub answers: Vec<Option<Answer>>,
    /// Old codes have none, and are matched by fingerprint and position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<AnswerIds>,
}

/// One line of visible text, of a length that fits a table.
pub(crate) fn tidy_name(name: &str) -> String {
    let is_hidden = |one: char| {
        matches!(one, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
            || one.is_control() && !one.is_whitespace()
    };
    let visible: String = name.chars().filter(|&one| !is_hidden(one)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_NAME_LENGTH).collect()
}

impl HandIn {
    pub fn sheet(&self) -> SheetId {
        let by_ids = self.ids.as_ref().map(|ids| SheetId { began: self.began, first_name: ids.first_name });
        by_ids.unwrap_or_else(|| SheetId::new(self.began, &self.name))
    }

    /// `None` if it is too large to be read.
    pub(crate) fn code(&self) -> Option<String> {
        Some(format!("{OPENING}{}{CLOSING}", encode(self)?))
    }

    /// The name stands before the code, so that a damaged one can be traced.
    pub fn write(&self) -> Option<String> {
        Some(format!("{}: {}", self.name, self.code()?))
    }
}

/// A candidate code in a text. It may be damaged.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundCode {
    /// From 1.
    pub(crate) line: usize,
    /// The text before it on that line, which is normally the student's name.
    pub(crate) lead: String,
    body: String,
}

impl FoundCode {
    /// `None` if it is damaged.
    pub fn read(&self) -> Option<HandIn> {
        let hand_in: HandIn = decode(&self.body)?;
        Some(HandIn { name: tidy_name(&hand_in.name), ..hand_in }).filter(|hand_in| !hand_in.name.is_empty())
    }
}

/// Every code in a text, such as a whole chat log. One that has lost its beginning or its end is found, as damaged.
pub fn find_codes(text: &str) -> Vec<FoundCode> {
    let kept = text.char_indices().map(|(at, one)| (at, narrow(one))).filter(|(_, one)| one.is_ascii_alphanumeric());
    let (offsets, letters): (Vec<usize>, String) = kept.map(|(at, one)| (at, one.to_ascii_uppercase())).unzip();
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let found_at = |letter: usize, body: &str| {
        let line = line_starts.partition_point(|&start| start <= offsets[letter]);
        let before = &text[line.checked_sub(1).map_or(0, |line| line_starts[line])..offsets[letter]];
        let lead = tidy_name(&excerpt(before)).trim_matches([':', '：', '>', ' ']).to_owned();
        FoundCode { line: line + 1, lead, body: body.to_owned() }
    };
    // A word such as "10 ends" has no long run of base 32 before it.
    let is_tail = |at: usize| {
        at >= 24
            && letters[at - 24..at].bytes().all(|one| !b"0189".contains(&one))
            && offsets[at] - offsets[at - 24] < 27
    };
    let openings = letters.match_indices(OPENING).map(|(at, _)| (at, true));
    let mut marks: Vec<(usize, bool)> =
        openings.chain(letters.match_indices(CLOSING).map(|(at, _)| (at, false))).collect();
    marks.sort_unstable();
    let mut found = Vec::new();
    let mut open = None;
    for (at, is_opening) in marks {
        match open.take() {
            Some(start) if is_opening => found.push(found_at(start, "")),
            Some(start) => found.push(found_at(start, letters.get(start + OPENING.len()..at).unwrap_or_default())),
            None if !is_opening && is_tail(at) => found.push(found_at(at, "")),
            None => {}
        }
        open = is_opening.then_some(at);
    }
    found.extend(open.map(|start| found_at(start, "")));
    found
}
