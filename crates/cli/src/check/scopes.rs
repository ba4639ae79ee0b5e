//! Which scope a part belongs to, and that scope's result. `www/embed/scopes.js` finds it the same way in a page.

use super::page::Element;
use super::parts::Finding;
use super::site::Site;
use crate::{Result, files};
use ashlab_input::link::{Pairs, parse_pairs};
use ashlab_input::{inline, unread};
use ashlab_labs::{Lab, SPEC_FILE};
use ashlab_schema::card::{CARDS, ID};
use ashlab_schema::formula::TEXT;
use ashlab_session::loaded::{Files, InputError, LabOptions, LoadedLab};
use ashlab_session::restrictions::Restrictions;
use ashlab_session::{Session, parts};
use ashlab_text::{Lang, check as text, errors, or_dash, say, shell};

pub(crate) const SCOPE: &str = "ash-scope";
pub(crate) const LAB: &str = "ash-lab";

/// Whether it runs a lab of its own.
pub(crate) fn has_state(element: &Element) -> bool {
    element.name == SCOPE || element.name == LAB && element.attribute("for").is_none()
}

#[derive(Default)]
struct Scope {
    /// `None` if it cannot run, or no part needs it to.
    session: Option<Session>,
    complaints: Vec<String>,
    notices: Vec<String>,
}

pub(crate) struct Scopes<'a> {
    elements: &'a [Element],
    /// One for each element.
    scopes: Vec<Scope>,
    message_lang: Lang,
}

pub(crate) fn restrictions(scope: &Element) -> Restrictions {
    let paths = |name| {
        let words = scope.attribute(name)?.split([',', ' ', '\n']);
        Some(words.filter(|path| !path.is_empty()).map(str::to_owned).collect())
    };
    Restrictions { knobs: paths("knobs"), locked: paths("locked").unwrap_or_default() }
}

fn with_id(elements: &[Element], id: &str, lang: Lang) -> Result<usize> {
    fn id_of(element: &Element) -> Option<&str> {
        element.attribute("id").filter(|_| has_state(element))
    }
    elements.iter().position(|element| id_of(element) == Some(id)).ok_or_else(|| {
        let ids: Vec<String> = elements.iter().filter_map(id_of).map(str::to_owned).collect();
        say!(lang, text::NO_SUCH_SCOPE, id, ids = or_dash((!ids.is_empty()).then(|| lang.list(&ids))))
    })
}

fn lab_of(scope: &Element, lang: Lang) -> Result<&'static Lab> {
    let id = scope.attribute("lab").unwrap_or_default().trim();
    files::find_lab(id).map_err(|error| errors::message(lang, &error, None))
}

/// The formula inside a scope, then its `set`.
fn preset(scope: &Element, lang: Lang) -> Result<Pairs> {
    let formula = scope.script.as_deref().map(inline::read).transpose();
    let formula =
        formula.map_err(|error| errors::message(lang, &error, None))?.map(|text| (TEXT.path.to_owned(), text));
    Ok(formula.into_iter().chain(parse_pairs(scope.attribute("set").unwrap_or_default())).collect())
}

/// The scope that its `share` names.
fn shared_scope<'a>(scope: &Element, elements: &'a [Element], lang: Lang) -> Result<Option<&'a Element>> {
    let Some(id) = scope.attribute("share") else { return Ok(None) };
    let shared = &elements[with_id(elements, id, lang)?];
    if shared.attribute("share").is_some() {
        return Err(say!(lang, text::SHARES_ITSELF, id));
    }
    Ok(Some(shared))
}

fn open(scope: &Element, elements: &[Element], site: &Site, lang: Lang) -> Result<LoadedLab> {
    let lab = lab_of(scope, lang)?;
    let mut spec = scope.attribute("spec");
    let mut engine = scope.attribute("engine");
    let mut config = scope.attribute("config");
    let mut pairs = Pairs::new();
    if let Some(shared) = shared_scope(scope, elements, lang)? {
        let shared_lab = lab_of(shared, lang)?;
        spec = shared.attribute("spec");
        engine = shared.attribute("engine");
        if parts::shares_config(lab, shared_lab) {
            config = shared.attribute("config");
        }
        pairs = preset(shared, lang)?;
        pairs.retain(|(path, _)| parts::is_shared_knob(lab, shared_lab, path));
    }
    pairs.extend(preset(scope, lang)?);
    let files = Files {
        engine: site.engine(engine, lang)?,
        spec: site.fetch(spec, Some(SPEC_FILE), lang)?.ok_or(SPEC_FILE)?,
        config: site.fetch(config, lab.config_file(), lang)?,
        lessons: site.fetch(scope.attribute("lessons"), None, lang)?,
    };
    let opening = LabOptions {
        lab,
        preset: pairs,
        restrictions: restrictions(scope),
        is_shared: false,
        errors: Vec::new(),
        intro: shell::FROM_ATTRIBUTE,
    };
    LoadedLab::open(opening, &files).map_err(|complaint| describe(&complaint, lang))
}

fn describe(complaint: &InputError, message_lang: Lang) -> String {
    errors::message(message_lang, &complaint.error, complaint.file.as_deref())
}

/// A notice for each card that battles play with only part of its effect.
fn unread_effects(session: &Session, message_lang: Lang) -> Vec<String> {
    let cards = session.settings.inputs().value(&CARDS);
    let notices = cards.items().iter().filter_map(|card| {
        let effects = Some(unread::unread_in(&card.to_json())).filter(|effects| !effects.is_empty())?;
        let effects = message_lang.list(&effects);
        Some(say!(message_lang, text::UNREAD_EFFECTS, card = card.field(ID.path), effects))
    });
    notices.collect()
}

impl Scope {
    fn failed(complaints: Vec<String>) -> Scope {
        Scope { complaints, ..Scope::default() }
    }

    fn of(element: &Element, elements: &[Element], has_parts: bool, site: &Site, message_lang: Lang) -> Result<Scope> {
        let LoadedLab { mut session, alerts, .. } = open(element, elements, site, message_lang)?;
        if !alerts.errors.is_empty() {
            return Ok(Scope::failed(alerts.errors.iter().map(|one| describe(one, message_lang)).collect()));
        }
        let mut notices: Vec<String> =
            alerts.notices.iter().map(|notice| errors::notice(message_lang, notice)).collect();
        notices.extend(unread_effects(&session, message_lang));
        if element.attribute("spec").is_some_and(|url| !url.is_empty()) || element.script.is_some() {
            notices.extend(files::unread_spec(message_lang, session.lab()));
        }
        let message = |error| errors::message(message_lang, &error, None);
        session.lab().plan(session.settings.inputs()).map_err(message)?;
        if has_parts {
            site.engines.finish(&mut session, message_lang).map_err(message)?;
        }
        Ok(Scope { session: has_parts.then_some(session), complaints: Vec::new(), notices })
    }
}

impl<'a> Scopes<'a> {
    pub(crate) fn new(elements: &'a [Element], site: &Site, message_lang: Lang) -> Scopes<'a> {
        let mut all = Scopes { elements, scopes: Vec::new(), message_lang };
        let part_indices = (0..elements.len()).filter(|&index| ![SCOPE, LAB].contains(&elements[index].name.as_str()));
        let with_parts: Vec<usize> = part_indices.filter_map(|index| all.scope_of(index).ok()).collect();
        let scope = |(index, element)| match has_state(element) {
            true => Scope::of(element, elements, with_parts.contains(&index), site, message_lang)
                .unwrap_or_else(|message| Scope::failed(vec![message])),
            false => Scope::default(),
        };
        all.scopes = elements.iter().enumerate().map(scope).collect();
        all
    }

    /// The one that its `for` names, else the one around it, else the last one before it.
    pub(crate) fn scope_of(&self, index: usize) -> Result<usize> {
        let elements = self.elements;
        let message_lang = self.message_lang;
        let Some(id) = elements[index].attribute("for").filter(|id| !id.is_empty()) else {
            let around = std::iter::successors(elements[index].parent, |&index| elements[index].parent);
            let found = around.chain((0..index).rev()).find(|&other| elements[other].name == SCOPE);
            return found.ok_or_else(|| say!(message_lang, text::NO_SCOPE, tag = elements[index].name));
        };
        with_id(elements, id, message_lang)
    }

    pub(crate) fn session(&self, scope: usize) -> Option<&Session> {
        self.scopes[scope].session.as_ref()
    }

    pub(crate) fn findings(&self, scope: usize) -> Vec<Finding> {
        let Scope { complaints, notices, .. } = &self.scopes[scope];
        complaints.iter().cloned().map(Finding::Error).chain(notices.iter().cloned().map(Finding::Notice)).collect()
    }
}
