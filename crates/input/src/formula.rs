//! A formula as it reaches a lab: in a file, in a page, or as an override of a spec.

use super::pasted;
use ashlab_schema::formula::{self, PARAMS, TEXT, compile, with_plain_line_ends};
use serde_json::{Value, json};

/// Whether a file holds a formula, rather than JSON or a table. A mistake in it is found later, with its line.
pub fn is_formula(text: &str) -> bool {
    let text = from_file(text);
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['#', '＃']));
    first.and_then(|line| line.split_once(char::is_whitespace)).is_some_and(|(word, _)| formula::is_keyword(word))
}

/// Without the code block that a chat puts around it. Lines keep their numbers.
pub fn from_file(text: &str) -> String {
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

/// Gives a spec another text. A knob keeps its value only while the text declares it as before, so that a number typed
/// into the text always takes effect. Nothing of a battle's spec is kept.
pub fn replace_text(spec: &mut Value, text: Value) {
    if spec[TEXT.path] == text {
        return;
    }
    if !formula::is_in(spec) {
        *spec = json!({});
    }
    let old = std::mem::replace(&mut spec[TEXT.path], text);
    if spec[PARAMS].as_object().is_some_and(|params| !params.is_empty()) {
        let programs = [&old, &spec[TEXT.path]].map(|text| compile(text.as_str()?).ok());
        let is_kept = |name: &str| {
            let [old, new] = programs.each_ref().map(|program| {
                let knob = program.as_ref()?.knobs().iter().find(|knob| knob.name == name)?;
                Some((knob.default, knob.range))
            });
            new.is_some() && old == new
        };
        spec[PARAMS].as_object_mut().into_iter().for_each(|params| params.retain(|name, _| is_kept(name)));
    }
}
