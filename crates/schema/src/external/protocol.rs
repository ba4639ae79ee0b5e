//! A batch and its reply as JSON. The runners in `www/engine/` are the other end.

use crate::error::excerpt_of;
use crate::limits;
use ashlab_engine::battle::{Action, Ending};
use ashlab_engine::external::{BATCH_BUDGET_MS, Batch, Cell, Failure, FaultKind, Reply, RunResult};
use ashlab_engine::system::Simulation;
use serde_json::{Value, json};

/// Characters of an engine's own words that an error quotes.
const LONGEST_MESSAGE: usize = 400;

fn describe_cell(Cell { system, seeds }: &Cell) -> Value {
    let actions = system.script().map(|script| script.actions().iter().map(Action::to_string).collect::<Vec<_>>());
    json!({
        "set": system.turned().map(|(dial, value)| (&dial.steps, value)).collect::<Vec<_>>(),
        "actions": actions.map(|actions| actions.join(" ")),
        "seeds": seeds,
        "watch": system.watched().map(|dial| &dial.steps).collect::<Vec<_>>(),
    })
}

/// One line of text.
pub fn request(batch: &Batch) -> String {
    let request = json!({
        "spec": batch.cells[0].system.spec().text(),
        "budgetMs": BATCH_BUDGET_MS,
        "cells": batch.cells.iter().map(describe_cell).collect::<Vec<_>>(),
    });
    request.to_string()
}

/// `None` unless it says whether the run was won. `ending` may say how it was lost.
fn read_result(result: &Value) -> Option<RunResult> {
    let won = &result["won"];
    let won = won.as_bool().or_else(|| won.as_u64().filter(|&flag| flag <= 1).map(|flag| flag == 1))?;
    let named = [Ending::TurnLimit, Ending::OutOfActions].into_iter().find(|ending| result["ending"] == ending.name());
    let ending = if won { Ending::Won } else { named.unwrap_or(Ending::Died) };
    let integer = |(name, value): (&String, &Value)| {
        let value = value.as_i64().filter(|value| value.unsigned_abs() <= limits::OBSERVED as u64)?;
        (name != "won").then(|| (name.clone(), value))
    };
    let integers = result.as_object()?.iter().filter_map(integer).collect();
    let reads = result["reads"].as_array().into_iter().flatten().map(|read| *read == true).collect();
    Some(RunResult { ending, integers, reads })
}

fn read_failure(fault: &Value) -> Option<Failure> {
    let kind = match fault["kind"].as_str()? {
        "load" => FaultKind::Load,
        "hung" => FaultKind::Hung,
        "exited" => FaultKind::Exited,
        _ => FaultKind::Threw,
    };
    let message = excerpt_of(fault["message"].as_str().unwrap_or_default(), LONGEST_MESSAGE);
    Some(Failure { kind, message, line: fault["line"].as_u64().and_then(|line| line.try_into().ok()) })
}

/// Anything that is not a reply counts as the engine's end.
pub fn read_reply(text: &str) -> Reply {
    let Some(reply) = crate::json::parse_as::<Value>(text) else {
        return Reply::failed(FaultKind::Exited, &excerpt_of(text, LONGEST_MESSAGE));
    };
    let returned = reply["results"].as_array().map(Vec::as_slice).unwrap_or_default();
    let results: Vec<RunResult> = returned.iter().map_while(read_result).collect();
    // A runner sends the text of a result that has no `won`.
    let no_won = returned.get(results.len()).map(|result| {
        let text = result.as_str().map_or_else(|| result.to_string(), str::to_owned);
        Failure { kind: FaultKind::NoWon, message: excerpt_of(&text, LONGEST_MESSAGE), line: None }
    });
    #[expect(clippy::float_arithmetic, reason = "a time, which no result depends on")]
    let micros = (1000.0 * reply["ms"].as_f64().unwrap_or(0.0)) as u64;
    let failure = no_won.or_else(|| read_failure(&reply["fault"]));
    // A runner always finishes its first run, and asking again would never end.
    if results.is_empty() && failure.is_none() {
        return Reply::failed(FaultKind::Exited, "");
    }
    Reply { results, micros, failure }
}
