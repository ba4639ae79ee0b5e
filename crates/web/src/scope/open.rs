//! From an element's attributes to the files that its lab needs, and from those to the lab.

use super::sharing;
use crate::attributes::Attributes;
use crate::browser::{fetched_bytes, locate, resolve};
use crate::scheduler;
use ashlab_engine::PLAYS_GAMES;
use ashlab_engine::external::Engine;
use ashlab_labs::{Lab, SPEC_FILE};
use ashlab_schema::Error;
use ashlab_session::loaded::{FetchedFile, Files, InputError, LabOptions, LoadedLab};
use ashlab_text::shell;
use js_sys::Array;
use web_sys::Element;

/// A file that a lab needs: what to call it in a message, and where it is.
struct Source {
    name: String,
    url: String,
}

/// The spec, the config and the lessons, where the lab has them.
fn sources(host: &Element, lab: &Lab) -> (Source, Option<Source>, Option<Source>) {
    let own = |attribute| {
        Attributes::of(&sharing::file_owner(host, lab, attribute))
            .get(attribute)
            .filter(|url| !url.is_empty())
            .map(|url| Source { name: url.clone(), url })
    };
    let preset = |file: &str| Source { name: format!("config/{file}"), url: locate(&format!("config/{file}")) };
    // The shipped lessons quote the figures of the built-in rules.
    let shipped = || engine_url(host, lab).is_none().then(|| preset(&format!("lessons/{}.json", lab.id)));
    let lessons = Attributes::of(host).get("lessons").and_then(|_| own("lessons").or_else(shipped));
    (own("spec").unwrap_or_else(|| preset(SPEC_FILE)), own("config").or_else(|| lab.config_file().map(preset)), lessons)
}

/// The URLs to fetch before a scope can open; `None` for a file that it does not have.
pub(crate) fn urls(host: &Element) -> Vec<Option<String>> {
    let attributes = Attributes::of(host);
    let Some(lab) = attributes.lab().ok().filter(|_| !attributes.is_framed()) else { return Vec::new() };
    let (spec, config, lessons) = sources(host, lab);
    let [spec, config, lessons] = [Some(spec), config, lessons].map(|source| source.map(|source| source.url));
    vec![spec, config, lessons, engine_url(host, lab)]
}

fn engine_url(host: &Element, lab: &Lab) -> Option<String> {
    Attributes::of(&sharing::file_owner(host, lab, "engine")).engine().filter(|_| PLAYS_GAMES)
}

fn engine(host: &Element, lab: &Lab, fetched: &Array) -> Result<Option<Engine>, InputError> {
    let Some(name) = engine_url(host, lab) else { return Ok(None) };
    let blame = |error: Error| InputError { file: Some(name.clone()), ..error.into() };
    let source = fetched_bytes(&fetched.get(3)).map_err(blame)?;
    Ok(Some(scheduler::engine_at(resolve(host, &name), &name, source)))
}

fn files(host: &Element, lab: &Lab, fetched: &Array) -> Files {
    if Attributes::of(host).is_framed() {
        return Files::built_in(lab);
    }
    let (spec, config, lessons) = sources(host, lab);
    let file = |source: Source, index| FetchedFile { name: source.name, bytes: fetched_bytes(&fetched.get(index)) };
    Files {
        engine: None,
        spec: file(spec, 0),
        config: config.map(|config| file(config, 1)),
        lessons: lessons.map(|lessons| file(lessons, 2)),
    }
}

pub(crate) fn load(host: &Element, fetched: &Array) -> Result<LoadedLab, InputError> {
    let attributes = Attributes::of(host);
    let lab = attributes.lab()?;
    let opening = LabOptions {
        lab,
        preset: [sharing::shared_preset(host, lab)?, attributes.preset(lab)?].concat(),
        restrictions: attributes.restrictions(),
        is_shared: attributes.get("shared").is_some(),
        errors: attributes.link_errors(),
        intro: if attributes.is_framed() { shell::FROM_LINK } else { shell::FROM_ATTRIBUTE },
    };
    LoadedLab::open(opening, &Files { engine: engine(host, lab, fetched)?, ..files(host, lab, fetched) })
}
