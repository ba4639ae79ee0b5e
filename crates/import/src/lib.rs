//! A designer's file or pasted table, read and put into the spec that they have.

pub mod card_names;
mod merge;
mod records;
mod sheet;
mod table;
mod totals;

pub use merge::choose_player;
pub use table::{Choice, Preview, choice, read_choices};

use ashlab_input::file::{self, LoadedSpec};
use ashlab_input::overrides::addresses_spec;
use ashlab_input::{json_cards, pasted};
use ashlab_schema::card::CARDS;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::kind::Format;
use ashlab_schema::script::SCRIPT;
use ashlab_schema::{Notice, Problem, Result};
use serde_json::Value;
use sheet::{Header, Sheet};

pub fn is_json(text: &str) -> bool {
    pasted::starts_as_json(&pasted::unwrap(text))
}

/// What a file holds: a list of cards, other keys of a spec, or both.
struct Contents {
    sheet: Option<Sheet>,
    keys: Value,
}

fn read_json(text: &str) -> Result<Contents> {
    let doc = file::parse_relaxed(text)?;
    let is_export = file::is_export(&doc);
    let mut doc = if is_export { doc } else { json_cards::unwrap(doc) };
    let list = if is_export { None } else { json_cards::take_list(&mut doc) };
    let sheet = list.map(|(path, cards)| Sheet::of_json(&JsonCursor::named(&cards, &path))).transpose()?;
    let keys = file::spec_of(file::tidy_document(doc)?)?;
    if sheet.is_none() {
        JsonCursor::root(&keys).find(CARDS.path)?;
        if !keys.as_object().is_some_and(|entries| entries.keys().any(|key| addresses_spec(key))) {
            return Err(Problem::NothingToImport.at(""));
        }
    }
    Ok(Contents { sheet, keys })
}

fn read(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Contents> {
    let whole = file::read_text(bytes, notices)?;
    let text = pasted::unwrap(&whole);
    let table = |text: &str, header, notices: &mut Vec<Notice>| {
        Ok(Contents { sheet: Some(Sheet::of_table(text, header, notices)?), keys: Value::Null })
    };
    if let Some(header) = Header::known(&text) {
        return table(&text, header, notices);
    }
    let json = if pasted::starts_as_json(&text) { Some(text.clone()) } else { pasted::json_after_prose(&text) };
    // A code block may hold only a command, with the table beside it.
    let prose = pasted::prose(&whole);
    let beside = Some(&prose).filter(|prose| **prose != text);
    match (json.as_deref().map(read_json), beside.and_then(|prose| Header::known(prose))) {
        (None | Some(Err(_)), Some(header)) => table(&prose, header, notices),
        (Some(contents), _) => contents,
        // The headings are probably there, in another code page.
        _ if notices.contains(&Notice::ReadAsGb18030) => Err(Problem::BadEncoding.at("")),
        _ => {
            let likely = |text: &String| table(text, Header::likely(text)?, notices).ok();
            [&text].into_iter().chain(beside).find_map(likely).ok_or_else(|| Problem::NoHeader.at(""))
        }
    }
}

/// The top of the file's list of cards, if it has one.
pub fn preview(bytes: &[u8]) -> Option<Preview> {
    read(bytes, &mut Vec::new()).ok()?.sheet.map(Sheet::preview)
}

/// `spec` is valid. So is the result, or the import is refused whole.
pub fn import(spec: &Value, bytes: &[u8]) -> Result<LoadedSpec> {
    import_with(spec, bytes, &[])
}

/// As [`import`], with the reader's choices for some of the headings.
pub fn import_with(spec: &Value, bytes: &[u8], choices: &[Choice]) -> Result<LoadedSpec> {
    if file::load_spec(bytes).is_ok_and(|loaded| !Format::of(&JsonCursor::root(&loaded.spec)).is_reconstruction()) {
        return Err(Problem::NeedsBattle.at(""));
    }
    let mut merged = spec.clone();
    let mut notices = Vec::new();
    let Contents { sheet, keys } = read(bytes, &mut notices)?;
    if let Some(sheet) = sheet {
        let answered = sheet.check_answered(choices);
        let read = sheet.cards(choices, &mut notices).and_then(|cards| merge::cards(&mut merged, cards, &mut notices));
        match read {
            // A number may be out of range only because its column was mistaken, as a price is for a cost.
            Err(error) if !matches!(error.problem, Problem::OutOfRange { .. }) => return Err(error),
            read => answered.and(read)?,
        }
    }
    merge::keys(&mut merged, &keys);
    if keys[SCRIPT.path].is_null() {
        choose_player(&mut merged, spec);
    }
    file::check_spec(merged, notices)
}
