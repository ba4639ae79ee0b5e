//! The presets of `config/`, built in. Links and homework hold differences from these, so they never change.

use super::{Lab, SPEC_FILE};
use ashlab_input::file;
use ashlab_input::overrides::Inputs;
use serde_json::{Map, Value};

macro_rules! presets {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../config/", $name)))),*] };
}

const PRESETS: [(&str, &str); 8] = presets![
    "play_spec.json",
    "gd_mech_07_feedback.json",
    "gd_mech_12_coupling.json",
    "gd_play_06_scan.json",
    "gd_play_15_2_region.json",
    "seek.json",
    "deck.json",
    "campaign.json"
];

pub fn text(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
}

fn document(name: Option<&str>) -> Value {
    name.and_then(text).and_then(|text| file::parse_document(text).ok()).unwrap_or_else(|| Map::new().into())
}

pub fn spec() -> Value {
    document(Some(SPEC_FILE))
}

pub fn inputs(lab: &Lab) -> Inputs {
    Inputs { spec: spec(), config: document(lab.config_file) }
}
