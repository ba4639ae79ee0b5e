//! Opening a whole formula in a lab: an example, a saved one, or a file. Each is one undo step.

use crate::import::{self, Imported};
use ashlab_input::file;
use ashlab_input::link::Pairs;
use ashlab_schema::formula::{PARAMS, SEED, TEXT, knob_path};
use ashlab_schema::source::SpecSource;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Problem, Result};
use ashlab_session::settings::Settings;

/// Takes a formula's spec, if it is valid. The lab's other knobs belonged to another text, so they are reset.
pub(super) fn replace(settings: &mut Settings, doc: &SpecSource) -> Result<()> {
    let spec = doc.read()?;
    let system = &spec.system;
    let text = doc.definition().ok_or_else(|| Problem::Missing.at(TEXT.path))?;
    let mut pairs = vec![(TEXT.path.to_owned(), text.to_owned())];
    pairs.extend(system.dials().into_iter().map(|dial| (knob_path(&system.name(dial)), system.get(dial).to_string())));
    pairs.push((SEED.path.to_owned(), spec.seed.to_string()));
    settings.undoably("", |settings| {
        settings.reset();
        settings.try_apply(&pairs)
    })
}

/// `bytes` hold a formula's text, its spec, or the lab's JSON download.
pub fn import(settings: &mut Settings, bytes: &[u8]) -> Result<Imported> {
    import::with_config(settings, bytes, |settings, bytes| {
        let loaded = file::load_formula(bytes)?;
        replace(settings, &loaded.spec.into())?;
        Ok(loaded.notices)
    })
}

/// The values of a spec's knobs and its seed, read without compiling its text.
pub(super) fn knob_values(doc: &SpecSource) -> Pairs {
    let doc = doc.as_json();
    let params = doc[PARAMS].as_object().into_iter().flatten().map(|(name, value)| (knob_path(name), value));
    let seed = doc.get(SEED.path).map(|seed| (SEED.path.to_owned(), seed));
    params.chain(seed).map(|(path, value)| (path, KnobValue::from(value).to_string())).collect()
}
