//! JSON files, as people save them.

use super::decode::decode;
use super::{formula, json_cards, keys, pasted, slips, typed};
use ashlab_engine::external::Engine;
use ashlab_engine::player;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::error::excerpt;
use ashlab_schema::external;
use ashlab_schema::formula::{PARAMS, TEXT};
use ashlab_schema::kind::{FORMULA, Format, Layout};
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::source::SpecSource;
use ashlab_schema::spec::{SystemSpec, with_default_deck};
use ashlab_schema::{Notice, Problem, Result, json, limits};
use serde::Serialize;
use serde_json::Value;

pub const EXPORT_FORMAT: &str = "ashlab-export";
pub const EXPORT_VERSION: i64 = 1;

/// Keys whose text is text, however much it looks like a number.
const WORDS: [&str; 8] = ["id", "name", "note", "deck", "unread", "ignored", "add", "remove"];

pub fn check_size(bytes: usize, path: &str) -> Result<()> {
    if bytes > limits::FILE_BYTES { Err(Problem::FileTooLarge { max: limits::FILE_BYTES }.at(path)) } else { Ok(()) }
}

pub fn read_text(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<String> {
    check_size(bytes.len(), "")?;
    decode(bytes, notices)
}

/// JSON that may have comments and trailing commas, stand in a Markdown code block, or be indented by a web page.
pub fn parse_relaxed(text: &str) -> Result<Value> {
    json::parse(&to_strict_json(text), "")
}

/// Blanks out what [`parse_relaxed`] allows. Every line keeps its number.
fn to_strict_json(text: &str) -> String {
    let indent_plainly = |line: &str| {
        let rest = line.trim_start_matches([' ', '\u{a0}', '\u{3000}']);
        " ".repeat(line[..line.len() - rest.len()].chars().count()) + rest
    };
    let text: &str = &pasted::unwrap(text).split_inclusive('\n').map(indent_plainly).collect::<String>();
    let mut bytes = text.as_bytes().to_vec();
    // A lone carriage return ends a line too, and so a comment.
    for at in 0..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
    let lines = bytes.clone();
    if json_strip_comments::strip_slice(&mut bytes).is_err() {
        return text.to_owned();
    }
    // Blanking a block comment must not shift the line numbers of later errors.
    bytes.iter_mut().zip(lines).filter(|(_, was)| *was == b'\n').for_each(|(byte, was)| *byte = was);
    String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned())
}

/// Turns `"12"` into 12 wherever text is not expected.
pub(crate) fn unquote_numbers(value: &mut Value) {
    match value {
        Value::String(text) => *value = typed::number(text),
        Value::Array(items) => items.iter_mut().for_each(unquote_numbers),
        Value::Object(entries) => {
            entries
                .iter_mut()
                .filter(|(key, _)| !WORDS.contains(&key.as_str()))
                .for_each(|(_, item)| unquote_numbers(item));
        }
        _ => {}
    }
}

/// A spec or a config.
pub fn read_document(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Value> {
    parse_document(&read_text(bytes, notices)?)
}

pub fn parse_document(text: &str) -> Result<Value> {
    tidy_document(parse_relaxed(text)?)
}

pub fn tidy_document(mut doc: Value) -> Result<Value> {
    json_cards::spell_out_deck(&mut doc)?;
    json_cards::tidy(&mut doc);
    unquote_numbers(&mut doc);
    match &doc["version"] {
        version if is_export(&doc) && *version != EXPORT_VERSION => {
            Err(Problem::NewerVersion { value: typed::show(version) }.at("version"))
        }
        _ => Ok(doc),
    }
}

pub fn is_export(doc: &Value) -> bool {
    doc["format"] == EXPORT_FORMAT
}

/// The document itself, or that part of it if it is a lab's JSON download.
pub fn part_of(mut doc: Value, part: &str) -> Value {
    if is_export(&doc) { doc[part].take() } else { doc }
}

/// The spec in a file. A download's is taken as it ran: a slip in it changed nothing of its report.
pub fn spec_of(doc: Value) -> Result<Value> {
    if let Some(name) = doc[external::KEY]["name"].as_str().filter(|_| is_export(&doc)) {
        return Err(Problem::NeedsEngine { name: excerpt(name) }.at(external::KEY));
    }
    if !is_export(&doc) {
        slips::check_spec(&doc)?;
    }
    Ok(part_of(doc, "spec"))
}

/// The same for a config. `knobs` are those of every lab that shares it.
pub fn config_of(doc: Value, knobs: &[&Knob]) -> Result<Value> {
    if !is_export(&doc) {
        slips::check_config(&doc, knobs)?;
    }
    Ok(part_of(doc, "config"))
}

#[derive(Debug, Serialize)]
pub struct LoadedSpec {
    pub spec: Value,
    pub notices: Vec<Notice>,
}

/// Checks a spec, and fills in the default deck if it has none.
pub fn check_spec(doc: Value, mut notices: Vec<Notice>) -> Result<LoadedSpec> {
    if let Layout::Params(own) = Format::of(&JsonCursor::root(&doc)).layout {
        notices.extend(keys::unknown(&JsonCursor::root(&doc), &[own, &[&Knob::new(PARAMS, Shape::Text)]].concat()));
        return SystemSpec::read(&doc).map(|_| LoadedSpec { spec: doc, notices });
    }
    notices.extend(keys::unknown_in_spec(&JsonCursor::root(&doc)));
    let spec = with_default_deck(&doc).inspect(|_| notices.push(Notice::DefaultDeck)).unwrap_or(doc);
    if player::can_loop(&SystemSpec::read(&spec)?.battle()?.game) {
        notices.push(Notice::TURN_CAPPED);
    }
    Ok(LoadedSpec { spec, notices })
}

/// A spec in JSON, or the plain text of a formula.
pub fn load_spec(bytes: &[u8]) -> Result<LoadedSpec> {
    load(bytes, formula::is_formula)
}

/// A spec for an author's engine: JSON of any shape, of which nothing is tidied, filled in or refused.
///
/// Of a download it takes the spec alone. `engine` runs it, whichever engine the download records.
pub fn load_for_engine(engine: &Engine, bytes: &[u8], notices: &mut Vec<Notice>) -> Result<SpecSource> {
    let text = to_strict_json(&read_text(bytes, notices)?);
    let doc = json::parse(&text, "")?;
    if !is_export(&doc) {
        return SpecSource::for_engine(engine, &text);
    }
    let recorded = &doc[external::KEY];
    let text = recorded["specText"].as_str().map_or_else(|| doc["spec"].to_string(), str::to_owned);
    let mut spec = SpecSource::for_engine(engine, &text)?;
    for (path, value) in recorded["dials"].as_object().into_iter().flatten() {
        spec.set_at(path, value);
    }
    spec.read().map(|_| spec)
}

/// The same, where anything that is not JSON is meant as a formula.
pub fn load_formula(bytes: &[u8]) -> Result<LoadedSpec> {
    load(bytes, |text| !pasted::starts_as_json(&pasted::unwrap(text)))
}

/// The spec in a file, if it is a formula, whether or not that runs.
pub fn find_formula(bytes: &[u8]) -> Option<Value> {
    read_spec(bytes, formula::is_formula, &mut Vec::new()).ok().filter(|doc| *Format::of(&doc.into()) == FORMULA)
}

fn read_spec(bytes: &[u8], is_formula: fn(&str) -> bool, notices: &mut Vec<Notice>) -> Result<Value> {
    let text = read_text(bytes, notices)?;
    match is_formula(&text) {
        true => Ok(serde_json::json!({ TEXT.path: formula::from_file(&text) })),
        false => spec_of(parse_document(&text)?),
    }
}

fn load(bytes: &[u8], is_formula: fn(&str) -> bool) -> Result<LoadedSpec> {
    let mut notices = Vec::new();
    let doc = read_spec(bytes, is_formula, &mut notices)?;
    check_spec(doc, notices)
}
