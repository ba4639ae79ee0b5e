//! The presets of `config/`, built in. Links and homework hold differences from these, so they never change.

use crate::{LABS, Lab};
use ashlab_engine::external::Engine;
use ashlab_input::file;
use ashlab_input::overrides::Inputs;
use ashlab_schema::Result;
use ashlab_schema::source::{ConfigSource, SpecSource};

/// A file of `config/`.
#[derive(Clone, Copy)]
pub(crate) struct PresetFile {
    pub name: &'static str,
    pub text: &'static str,
}

/// Builds in the file of that name.
macro_rules! preset {
    ($name:literal) => {
        $crate::presets::PresetFile {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../config/", $name)),
        }
    };
}
pub(crate) use preset;

pub(crate) const SPEC: PresetFile = preset!("play_spec.json");

pub fn text(name: &str) -> Option<&'static str> {
    let mut files = LABS.iter().filter_map(|lab| lab.preset).chain([SPEC]);
    files.find(|file| file.name == name).map(|file| file.text)
}

pub fn spec() -> SpecSource {
    file::parse_document(SPEC.text).map(SpecSource::from).unwrap_or_default()
}

/// The book's spec, as an author's engine gets it.
pub fn spec_for(engine: &Engine) -> Result<SpecSource> {
    SpecSource::for_engine(engine, SPEC.text)
}

pub fn inputs(lab: &Lab) -> Inputs {
    let config = lab.preset.and_then(|preset| file::parse_document(preset.text).ok());
    Inputs::new(spec(), config.map(ConfigSource::from).unwrap_or_default())
}
