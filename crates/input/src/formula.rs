//! A formula as it reaches a lab, in a file or in a page.

use super::pasted;
use ashlab_schema::formula::{self, with_plain_line_ends};

/// Whether a file holds a formula, rather than JSON or a table. A mistake in it is found later, with its line.
pub fn is_formula(text: &str) -> bool {
    let text = from_file(text);
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['#', '＃']));
    first.and_then(|line| line.split_once(char::is_whitespace)).is_some_and(|(word, _)| formula::is_keyword(word))
}

/// Without the code block that a chat puts around it. Lines keep their numbers.
pub(crate) fn from_file(text: &str) -> String {
    pasted::unwrap(&with_plain_line_ends(text)).to_string()
}

/// The text of a `<script>`, less the line break after its tag and the page's own indentation.
pub fn from_page(text: &str) -> String {
    let text = with_plain_line_ends(text);
    let lines = text.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines.clone().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    lines.map(|line| &line[common.min(indent(line))..]).collect::<Vec<_>>().join("\n")
}
