//! Keys that nothing reads. Most are slips, so each comes with the nearest key that is read.

use super::unread::{IGNORED, UNREAD};
use ashlab_schema::card::{CARDS, FIELDS, ID};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::error::excerpt;
use ashlab_schema::knob::Knob;
use ashlab_schema::{Notice, spec};

/// More than this many would bury the lab.
pub const MAX_LISTED: usize = 20;

fn last_key(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, key)| key)
}

fn distance(word: &str, name: &str) -> usize {
    strsim::osa_distance(&excerpt(word).to_ascii_lowercase(), &name.to_ascii_lowercase())
}

/// Whether a word could be a slip for a name: a third of its letters differ at most, or it says a little more or less.
pub fn is_near(word: &str, path: &str) -> bool {
    let near = |word: &str, name: &str| {
        let word = word.to_ascii_lowercase();
        let name = name.to_ascii_lowercase();
        let shared = word.bytes().zip(name.bytes()).take_while(|(one, other)| one == other).count();
        let is_part = word.len().min(name.len()) >= 4 && (word.contains(&name) || name.contains(&word));
        3 * distance(&word, &name) <= word.chars().count().max(name.chars().count())
            || is_part
            || shared >= 4 && shared + 1 >= name.len()
    };
    near(word, path) || near(last_key(word), last_key(path))
}

/// A path is as close as its last key. Empty where no name has anything in common with the word.
fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let names = known.flat_map(|path| [(path, path), (last_key(path), path)]);
    let scored = names.map(|(name, path)| (distance(word, name), name, path));
    let related = scored.filter(|(distance, name, _)| *distance < word.chars().count().max(name.chars().count()));
    related.min_by_key(|&(distance, ..)| distance).map_or("", |(.., path)| path)
}

/// The name that a word is most likely a slip for. Empty where none is near.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> &'a str {
    let word = excerpt(word);
    closest(&word, known.iter().copied().filter(|path| is_near(&word, path)))
}

/// `paths` are what is read below `object`.
fn walk(object: &JsonCursor, paths: &[&str], notices: &mut Vec<Notice>) {
    let heads: Vec<&str> = paths.iter().filter_map(|path| path.split(['.', '[']).next()).collect();
    for (key, inner) in object.entries().into_iter().flatten() {
        if !heads.contains(&key) && notices.len() < MAX_LISTED {
            // Version 1 reports the closest key of a document's top level, however far. A message offers only a near one.
            let nearest = match nearest(key, &heads) {
                "" if object.path.is_empty() => closest(key, heads.iter().copied()),
                near => near,
            };
            notices.push(Notice::UnknownKey { path: object.path_to(&excerpt(key)), nearest: nearest.to_owned() });
        }
        let own = paths.iter().zip(&heads).filter(|(_, head)| **head == key);
        let below: Vec<&str> = own.filter_map(|(path, _)| Some(path.split_once('.')?.1)).collect();
        if !below.is_empty() {
            walk(&inner, &below, notices);
            walk_items(&inner, &below, notices);
        }
    }
}

fn walk_items(list: &JsonCursor, paths: &[&str], notices: &mut Vec<Notice>) {
    for item in list.items((0, usize::MAX)).into_iter().flatten() {
        walk(&item, paths, notices);
    }
}

pub fn unknown(doc: &JsonCursor, knobs: &[&Knob]) -> Vec<Notice> {
    let paths: Vec<&str> = knobs.iter().map(|knob| knob.path).chain(["id", "note"]).collect();
    let mut notices = Vec::new();
    walk(doc, &paths, &mut notices);
    notices
}

pub(crate) fn unknown_in_spec(doc: &JsonCursor) -> Vec<Notice> {
    let mut notices = unknown(doc, &spec::KNOBS);
    let fields: Vec<&str> = FIELDS.iter().chain([&ID]).map(|knob| knob.path).chain([UNREAD, IGNORED]).collect();
    if let Ok(cards) = doc.get(CARDS.path) {
        walk_items(&cards, &fields, &mut notices);
    }
    notices
}
