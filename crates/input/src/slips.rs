//! Refusing a key that was meant for one that is read. Passing over it would answer for the default.
//!
//! Any other key is its writer's own. The value helps to tell them apart: `"speed": "fast"` is no `seed`.

use super::columns;
use super::typed::{is_typo, narrow};
use super::unread::is_something;
use ashlab_schema::card::{CARDS, FIELDS};
use ashlab_schema::cursor::{JsonCursor, follow};
use ashlab_schema::error::excerpt;
use ashlab_schema::formula::PARAMS;
use ashlab_schema::kind::{FORMATS, Format, Layout};
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::player::PLAYER;
use ashlab_schema::script::{self, SCRIPT};
use ashlab_schema::{Problem, Result, spec};
use serde_json::Value;

/// A key that starts with one of these is its writer's own, however it goes on.
const OWN_MARKS: [char; 4] = ['_', '$', '#', '/'];
const SEPARATORS: [char; 4] = [' ', '_', '-', '.'];
/// Words that add nothing to a name, as in `taxRate`.
const FILLERS: [&str; 10] = ["amount", "base", "card", "count", "gain", "list", "num", "permille", "rate", "value"];
/// Its keys are dials, which their reader checks.
const OF_DIALS: &str = "slice.fixed";
const ANY_PARAM: Knob = Knob::new(PARAMS, Shape::Text);

/// A knob, as seen from one object on the way to it.
#[derive(Clone, Copy)]
struct Known<'a> {
    key: &'a str,
    /// The rest of the knob's path, if the key only holds it.
    below: Option<&'a str>,
    knob: &'a Knob,
}

impl<'a> Known<'a> {
    fn new(path: &'a str, knob: &'a Knob) -> Self {
        let key = path.split(['.', '[']).next().unwrap_or(path);
        Known { key, below: path.split_once('.').map(|(_, rest)| rest), knob }
    }

    fn all(knobs: impl IntoIterator<Item = &'a Knob>) -> Vec<Self> {
        knobs.into_iter().map(|knob| Known::new(knob.path, knob)).collect()
    }

    fn could_hold(&self, value: &Value) -> bool {
        if self.below.is_some() { value.is_object() || value[0].is_object() } else { could_set(self.knob, value) }
    }

    /// `holder` is the object that has `key`.
    fn is_meant_by(&self, key: &str, holder: &Value) -> bool {
        if is_same_letters(key, self.key) {
            return true;
        }
        if !self.could_hold(&holder[key]) {
            return false;
        }
        let written = words(key);
        let name = words(self.key);
        let is_same_words = || stems(&written, &[]) == stems(&name, &[]);
        let is_other_name =
            || columns::recognise(key) == Some(self.knob) || stems(&written, &FILLERS) == stems(&name, &[]);
        is_typo(&written.concat(), &name.concat())
            || is_short_for(&written.concat(), &name.concat())
            || is_same_words()
            || !is_something(&holder[self.key]) && is_other_name()
    }
}

fn is_number(value: &Value) -> bool {
    value.is_number() || value.as_str().is_some_and(|text| text.trim().parse::<f64>().is_ok())
}

/// Whether a value is of the kind that a knob takes.
fn could_set(knob: &Knob, value: &Value) -> bool {
    let one = value.get(0).unwrap_or(value);
    match knob.shape {
        Shape::Int => is_number(value),
        Shape::Ints => is_number(one),
        Shape::Flag => value.is_boolean() || value.is_number(),
        Shape::Seeds | Shape::SeedCount => is_number(one) || value.is_object() || *value == "all",
        Shape::Choice | Shape::Choices | Shape::Name | Shape::Formula => one.is_string(),
        Shape::Names => value[0].is_string(),
        Shape::Actions => value[0].is_string() && script::read(&JsonCursor::root(value)).is_ok(),
        Shape::CardList | Shape::Shop | Shape::Strategies => value[0].is_object(),
        Shape::Spans => value[0].is_array(),
        // A card's name changes no result.
        Shape::Text => false,
    }
}

/// As `enemyHP` and `enemy_hp` are. Every extra key of every call meets every knob here, so it allocates nothing.
fn is_same_letters(one: &str, other: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = char> {
        key.chars().map(narrow).filter(|letter| !SEPARATORS.contains(letter)).map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// The words of `enemyHP`, `enemy_hp` or `Enemy HP`, in lower case.
fn words(key: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower = false;
    for character in excerpt(key).chars().map(narrow) {
        if follows_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        follows_lower = character.is_lowercase();
        spaced.push(character.to_ascii_lowercase());
    }
    spaced.split(SEPARATORS).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn singular(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if word.ends_with("xes") => word.trim_end_matches("es").to_owned(),
        None => word.strip_suffix('s').unwrap_or(word).to_owned(),
    }
}

/// The words in the singular and sorted, less one of the `fillers`.
fn stems(words: &[String], fillers: &[&str]) -> Vec<String> {
    let mut stems: Vec<String> = words.iter().map(|word| singular(word)).collect();
    if let Some(filler) = stems.iter().rposition(|stem| fillers.contains(&stem.as_str())) {
        stems.remove(filler);
    }
    stems.sort();
    stems
}

/// As `dmg` is for `damage`.
fn is_short_for(word: &str, name: &str) -> bool {
    let mut letters = name.chars();
    word.len() >= 3
        && word.get(..1) == name.get(..1)
        && word.chars().all(|wanted| letters.any(|letter| letter == wanted))
}

/// The knob that a key names from the wrong place: `enemyHp` or `enemy.hp` for `params.enemyHp`.
fn misplaced<'a>(key: &str, holder: &JsonCursor, knobs: &[Known<'a>]) -> Option<&'a str> {
    let written = [key, &holder.path_to(key)];
    let is_named = |path: &str| {
        let last = path.rsplit('.').next().unwrap_or(path);
        [path, last].iter().any(|name| written.iter().any(|spelling| is_same_letters(spelling, name)))
    };
    let meant =
        knobs.iter().map(|known| known.knob).find(|knob| is_named(knob.path) && could_set(knob, &holder.value[key]));
    meant.map(|knob| knob.path)
}

/// `here` is what is read in this object, and `anywhere` what is read in the whole document.
fn walk(object: &JsonCursor, here: &[Known], anywhere: &[Known]) -> Result<()> {
    let entries = object.value.as_object().into_iter().flatten();
    for (key, value) in entries.filter(|(key, value)| !value.is_null() && !key.starts_with(OWN_MARKS)) {
        if here.iter().all(|known| known.key != key) {
            let meant = here.iter().filter(|known| known.is_meant_by(key, object.value));
            let nearest = meant.map(|known| known.key).min_by_key(|name| strsim::osa_distance(&excerpt(key), name));
            if let Some(nearest) = nearest.or_else(|| misplaced(key, object, anywhere)) {
                return Err(Problem::UnknownKey { nearest: nearest.to_owned() }.at(&object.path_to(&excerpt(key))));
            }
        }
        let own = here.iter().filter(|known| known.key == key);
        let below: Vec<Known> = own.filter_map(|known| Some(Known::new(known.below?, known.knob))).collect();
        if below.is_empty() || object.path_to(key) == OF_DIALS {
            continue;
        }
        let inner = JsonCursor::named(value, &object.path_to(key));
        if value.is_array() {
            inner.items((0, usize::MAX))?.try_for_each(|item| walk(&item, &below, anywhere))?;
        } else {
            walk(&inner, &below, anywhere)?;
        }
    }
    Ok(())
}

/// JSON writes NaN as `null`, which must not pass for a number that is left out, and so for 0.
fn refuse_nulls(object: &JsonCursor, known: &[Known]) -> Result<()> {
    let optional =
        known.iter().map(|known| known.knob).filter(|knob| knob.shape == Shape::Int && knob.default.is_some());
    for knob in optional {
        if let Some(null @ Value::Null) = follow(object.value, knob.path) {
            JsonCursor::named(null, &object.path_to(knob.path)).int(knob.range)?;
        }
    }
    Ok(())
}

/// For a whole spec, or any part of one.
pub fn check_spec(doc: &Value) -> Result<()> {
    let root = JsonCursor::root(doc);
    if let Layout::Params(own) = Format::of(&root).layout {
        // The system's own reader checks the keys of its params.
        let mut known = Known::all(own.iter().copied());
        known.push(Known { key: PARAMS, below: Some(""), knob: &ANY_PARAM });
        return walk(&root, &known, &[]);
    }
    let known =
        Known::all(spec::KNOBS.iter().copied().chain(FORMATS.iter().filter_map(|format| format.definition_knob())));
    walk(&root, &known, &known)?;
    refuse_nulls(&root, &known)?;
    let fields = Known::all(&FIELDS);
    for card in JsonCursor::named(&doc[CARDS.path], CARDS.path).items(CARDS.length).into_iter().flatten() {
        walk(&card, &fields, &[])?;
        refuse_nulls(&card, &fields)?;
    }
    Ok(())
}

/// For a config or a call's options. `knobs` are those of every analysis that shares the config.
pub fn check_config(config: &Value, knobs: &[&Knob]) -> Result<()> {
    let known = Known::all(knobs.iter().copied().chain([&PLAYER, &SCRIPT]));
    walk(&JsonCursor::root(config), &known, &known)
}

/// For an object whose keys are no knobs, such as a lesson. Only a known key that is absent can have been meant.
pub fn check_keys(object: &JsonCursor, known: &[&str]) -> Result<()> {
    let Some(entries) = object.value.as_object() else { return Ok(()) };
    for key in entries.keys().filter(|key| !known.contains(&key.as_str()) && !key.starts_with(OWN_MARKS)) {
        let written = words(key).concat();
        let mut absent = known.iter().filter(|name| !entries.contains_key(**name));
        if let Some(nearest) = absent.find(|name| is_typo(&written, &words(name).concat())) {
            return Err(Problem::UnknownKey { nearest: (*nearest).to_owned() }.at(&object.path_to(&excerpt(key))));
        }
    }
    Ok(())
}
