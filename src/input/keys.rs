//! Keys that nothing reads. Most are slips, so each comes with the nearest key that is read.

use crate::schema::card::{CARDS, FIELDS, ID};
use crate::schema::error::excerpt;
use crate::schema::knob::Knob;
use crate::schema::{Notice, spec};
use serde_json::Value;

/// More than this many would bury the lab.
pub const MOST_LISTED: usize = 20;

/// A path is as near as its last key. Empty where no name has anything in common with the word.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> &'a str {
    let (word, mut best) = (excerpt(word).to_ascii_lowercase(), (usize::MAX, ""));
    for &path in known {
        for name in [path, path.rsplit_once('.').map_or(path, |(_, key)| key)] {
            let distance = strsim::levenshtein(&word, &name.to_ascii_lowercase());
            if distance < best.0 && distance < word.chars().count().max(name.chars().count()) {
                best = (distance, path);
            }
        }
    }
    best.1
}

/// `paths` are what is read below `value`; `at` is its own path, with a trailing dot.
fn walk(value: &Value, at: &str, paths: &[&str], notices: &mut Vec<Notice>) {
    let heads: Vec<&str> = paths.iter().filter_map(|path| path.split(['.', '[']).next()).collect();
    for (key, inner) in value.as_object().into_iter().flatten() {
        if !heads.contains(&key.as_str()) && notices.len() < MOST_LISTED {
            notices.push(Notice::UnknownKey {
                path: format!("{at}{}", excerpt(key)),
                nearest: nearest(key, &heads).to_owned(),
            });
        }
        let own = paths.iter().zip(&heads).filter(|(_, head)| *head == key);
        let below: Vec<&str> = own.filter_map(|(path, _)| Some(path.split_once('.')?.1)).collect();
        if !below.is_empty() {
            walk(inner, &format!("{at}{key}."), &below, notices);
            for (index, item) in inner.as_array().into_iter().flatten().enumerate() {
                walk(item, &format!("{at}{key}[{index}]."), &below, notices);
            }
        }
    }
}

pub fn unknown(doc: &Value, knobs: &[&Knob]) -> Vec<Notice> {
    let (paths, mut notices): (Vec<&str>, _) =
        (knobs.iter().map(|knob| knob.path).chain(["id", "note"]).collect(), Vec::new());
    walk(doc, "", &paths, &mut notices);
    notices
}

pub fn unknown_in_spec(doc: &Value) -> Vec<Notice> {
    let (mut notices, fields): (_, Vec<&str>) =
        (unknown(doc, spec::KNOBS), FIELDS.iter().chain([&ID]).map(|knob| knob.path).collect());
    for (index, card) in doc[CARDS.path].as_array().into_iter().flatten().enumerate() {
        walk(card, &format!("cards[{index}]."), &fields, &mut notices);
    }
    notices
}
