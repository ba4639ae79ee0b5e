//! Lists of actions.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::kind;
use super::knob::{Knob, Shape};
use super::limits;
use ashlab_engine::battle::{Action, Script};
use ashlab_engine::system::System;

pub const SCRIPT: Knob = Knob { length: (0, limits::ACTIONS), ..Knob::new("script", Shape::Actions) };

pub fn read(list: &JsonCursor) -> Result<Script> {
    let action = |item: JsonCursor| {
        let action = item.value.as_str().and_then(Action::parse);
        action.ok_or_else(|| Problem::BadAction { value: item.quoted() }.at(&item.path))
    };
    list.items(SCRIPT.length)?.map(action).collect::<Result<Vec<_>>>().map(Script::from)
}

/// The script at a knob's path, if the document has one.
pub fn find(knob: &Knob, doc: &JsonCursor) -> Result<Option<Script>> {
    doc.find(knob.path)?.as_ref().map(read).transpose()
}

/// Whether an analysis plays the actions that a config describes at `knob`.
pub fn is_played(system: &System, knob: &Knob, config: &JsonCursor) -> Result<bool> {
    let kind = kind::of(system);
    Ok(kind.needs_script() || kind.takes_script() && config.find(knob.path)?.is_some())
}

/// `pattern`, `times` over. `path` names the knob to blame if that is too long.
pub fn repeat(pattern: &[Action], times: usize, path: &str) -> Result<Script> {
    let length = pattern.len().saturating_mul(times);
    if length > limits::ACTIONS {
        return Err(Problem::WrongLength { length, min: 0, max: limits::ACTIONS }.at(path));
    }
    Ok(pattern.repeat(times).into())
}
