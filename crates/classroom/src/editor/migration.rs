//! Drafts of version 1, which had no identity, and kept what was entered apart from the start until it was taken.

use super::draft::{Draft, Sketch};
use crate::identity::{Identity, Question};
use ashlab_input::link::Pairs;
use ashlab_schema::card::CARDS;
use ashlab_schema::formula::{PARAMS, TEXT};
use serde::Deserialize;
use serde_json::Value;

/// `None` if it is damaged.
pub fn from_version_1(stored: &Value) -> Option<Draft> {
    let mut draft = Draft::deserialize(stored).ok()?;
    for (sketch, number) in draft.sketches.iter_mut().zip(1..) {
        sketch.id.get_or_insert_with(|| number.to_string());
    }
    // The identity is that of the lessons as they were handed out, so it comes before any change to a start.
    let questions: Vec<Question> = draft.sketches.iter().map(Sketch::question).collect();
    draft.identity = Identity::derived(&draft.title, &questions);
    for (sketch, stored) in draft.sketches.iter_mut().zip(stored["sketches"].as_array()?) {
        take_what_was_entered(sketch, stored);
    }
    Some(draft)
}

fn take_what_was_entered(sketch: &mut Sketch, stored: &Value) {
    let entered = Pairs::deserialize(&stored["untaken"]).unwrap_or_default();
    let has = |wanted: &str| entered.iter().any(|(path, _)| path == wanted);
    // A formula brings its own knobs, and a list of cards its own numbers.
    let is_replaced = |path: &str| {
        has(path) || has(TEXT.path) && path.starts_with(PARAMS) || has(CARDS.path) && path.starts_with(CARDS.path)
    };
    sketch.start.retain(|(path, _)| !is_replaced(path));
    sketch.start.extend(entered);
    for (other, stored) in sketch.other_labs.iter_mut().zip(stored["other_labs"].as_array().into_iter().flatten()) {
        take_what_was_entered(other, stored);
    }
}
