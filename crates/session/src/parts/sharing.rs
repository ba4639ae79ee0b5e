//! What two scopes joined by `share` have in common.

use ashlab_input::overrides::addresses_spec;
use ashlab_labs::Lab;

pub fn shares_config(one: &Lab, other: &Lab) -> bool {
    one.config_file().is_some() && one.config_file() == other.config_file()
}

/// The whole spec, and each knob of a shared config that both labs read. How a lab shows its result stays its own.
pub fn is_shared_knob(one: &Lab, other: &Lab, path: &str) -> bool {
    let list = path.split('[').next().unwrap_or_default();
    let reads = |lab: &Lab| lab.config_knobs().iter().any(|knob| knob.path == list || knob.path == path);
    // The dials of an author's engine can have any path that these labs have not taken.
    let is_own_dial = || !path.starts_with("view.") && !reads(one) && !reads(other);
    addresses_spec(path)
        || is_own_dial()
        || shares_config(one, other) && !path.starts_with("view.") && reads(one) && reads(other)
}
