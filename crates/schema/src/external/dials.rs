//! The dials of a spec of any shape: every integer in it but its seed.

use crate::card::{CARDS, ID};
use crate::error::{Problem, Result};
use crate::formula::PARAMS;
use crate::limits;
use crate::spec::SEED;
use ashlab_engine::external::{AuthorSpec, PathStep, SpecDial};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeSet;

/// Goes before a path that would otherwise mean something else.
const PREFIX: &str = "spec";
/// The first keys of the paths that belong to a config, a link or another kind of spec.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "at", "bisect", "boundary", "budget", "campaign", "cellsPerScan", "engine", "exponent", "exponentSweep", "formula",
    "free", "freshFrom", "freshSeeds", "grid", "knobs", "lab", "lang", "lesson", "locked", "observable", "observables",
    "operatingPoint", "players", "probePattern", "probeTurns", "robustness", "rows", "seedPool", "seeds", "slice",
    "slotsPerTurn", PREFIX, "step", "stepPermille", "strategies", "subPools", "target", "theme", "turns", "v", "view", "z",
];

/// JSON in its author's order. A number that is written with a point is not an integer here.
#[derive(Deserialize)]
#[serde(untagged)]
enum Node {
    Integer(i64),
    Text(String),
    List(Vec<Node>),
    Object(IndexMap<String, Node>),
    Other(IgnoredAny),
}

impl Node {
    fn id(&self) -> Option<&str> {
        let Node::Object(entries) = self else { return None };
        if let Node::Text(id) = entries.get(ID.path)? { Some(id) } else { None }
    }
}

/// Adds the integers under a node, each named by its path.
fn collect(node: &Node, path: &str, steps: &mut Vec<PathStep>, dials: &mut Vec<SpecDial>) {
    let mut descend = |child: &Node, step: PathStep, path: String| {
        steps.push(step);
        collect(child, &path, steps, dials);
        steps.pop();
    };
    match node {
        Node::Object(entries) => {
            for (key, child) in entries {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                descend(child, PathStep::Key(key.clone()), path);
            }
        }
        Node::List(items) => {
            let mut ids = BTreeSet::new();
            for (index, child) in items.iter().enumerate() {
                // A card goes by its id, as it does in the book's own spec.
                let id = child.id().filter(|id| path == CARDS.path && ids.insert(*id));
                let path = id.map_or_else(|| format!("{path}[{index}]"), |id| format!("{path}.{id}"));
                descend(child, PathStep::Index(index), path);
            }
        }
        &Node::Integer(written) if path != SEED.path && written.unsigned_abs() <= limits::SAFE_INTEGER as u64 => {
            dials.push(SpecDial { name: path.to_owned(), path: path.to_owned(), steps: steps.clone(), written });
        }
        _ => {}
    }
}

fn first_key(path: &str) -> &str {
    path.split(['.', '[']).next().unwrap_or(path)
}

/// `text` is a JSON object. The dials under `params` come first, and go by the rest of their path.
pub(crate) fn read_spec(text: &str) -> Result<AuthorSpec> {
    let root: Node = crate::json::parse_as(text).ok_or_else(|| Problem::Missing.at(""))?;
    let mut dials = Vec::new();
    collect(&root, "", &mut Vec::new(), &mut dials);
    if dials.is_empty() {
        return Err(Problem::NoIntegerInSpec.at(""));
    }
    let prefix = format!("{PARAMS}.");
    dials.sort_by_key(|dial| !dial.path.starts_with(&prefix));
    let mut param_names = BTreeSet::new();
    for dial in &mut dials {
        if let Some(name) = dial.path.strip_prefix(&prefix) {
            dial.name = name.to_owned();
            param_names.insert(dial.name.clone());
        } else if param_names.contains(&dial.name) {
            dial.name = format!("{PREFIX}.{}", dial.name);
            dial.path = dial.name.clone();
        } else if TAKEN.contains(&first_key(&dial.path)) {
            dial.path = format!("{PREFIX}.{}", dial.path);
        }
    }
    Ok(AuthorSpec::new(text.to_owned(), dials))
}
