mod gain;
mod input;
mod lab;

use ashlab_testing::{changed, spec};
use serde_json::{Value, json};

/// The `campaign` function on the book's spec, with changes to it.
fn campaign(spec_changes: Value, config: &Value) -> Value {
    ashlab::api::campaign(&changed(spec(), spec_changes), config).unwrap()
}

fn seeds(from: usize, count: usize) -> Value {
    json!({ "from": from, "count": count })
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}
