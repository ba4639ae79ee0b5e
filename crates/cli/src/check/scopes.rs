//! Which scope a part belongs to, and that scope's result. `www/embed/scopes.js` finds it the same way in a page.

use super::page::Element;
use super::parts::Finding;
use crate::{Result, files, threads};
use ashlab_input::link::parse_pairs;
use ashlab_input::{inline, unread};
use ashlab_labs::{Lab, SPEC_FILE, presets};
use ashlab_schema::card::{CARDS, ID};
use ashlab_schema::formula::TEXT;
use ashlab_session::Session;
use ashlab_session::loaded::{FetchedFile, Files, InputError, LabOptions, LoadedLab};
use ashlab_session::restrictions::Restrictions;
use ashlab_text::{Lang, check as text, errors, or_dash, say, shell};
use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf};

pub const SCOPE: &str = "ash-scope";
pub const LAB: &str = "ash-lab";

/// Whether it runs a lab of its own.
pub fn has_state(element: &Element) -> bool {
    element.name == SCOPE || element.name == LAB && element.attribute("for").is_none()
}

/// Where the files that a page names are.
pub struct Site<'a> {
    pub page: &'a Path,
    pub root: Option<&'a Path>,
    pub presets: Option<&'a Path>,
}

impl Site<'_> {
    fn locate(&self, url: &str, message_lang: Lang) -> Result<PathBuf> {
        let path = url.trim().split(['?', '#']).next().unwrap_or_default();
        if path.starts_with("//") || path.split('/').next().is_some_and(|scheme| scheme.contains(':')) {
            return Err(say!(message_lang, text::NOT_LOCAL, url));
        }
        let path = percent_decode_str(path).decode_utf8_lossy();
        match path.strip_prefix('/') {
            Some(path) => {
                self.root.map(|root| root.join(path)).ok_or_else(|| say!(message_lang, text::NEEDS_ROOT, url))
            }
            None => Ok(self.page.parent().unwrap_or(Path::new("")).join(&*path)),
        }
    }

    /// The file at the author's URL, or else a preset.
    fn fetch(&self, url: Option<&str>, preset: Option<&str>, message_lang: Lang) -> Result<Option<FetchedFile>> {
        let path = match (url.filter(|url| !url.is_empty()), preset, self.presets) {
            (Some(url), ..) => self.locate(url, message_lang)?,
            (None, Some(name), Some(folder)) => folder.join(name),
            (None, Some(name), None) => {
                let built_in = |text: &str| FetchedFile { name: format!("config/{name}"), bytes: Ok(text.into()) };
                return Ok(presets::text(name).map(built_in));
            }
            (None, None, _) => return Ok(None),
        };
        Ok(Some(FetchedFile { name: path.display().to_string(), bytes: Ok(files::read_bytes(message_lang, &path)?) }))
    }
}

#[derive(Default)]
struct Scope {
    /// `None` if it cannot run, or no part needs it to.
    session: Option<Session>,
    complaints: Vec<String>,
    notices: Vec<String>,
}

pub struct Scopes<'a> {
    elements: &'a [Element],
    /// One for each element.
    scopes: Vec<Scope>,
    message_lang: Lang,
}

pub fn restrictions(scope: &Element) -> Restrictions {
    let paths = |name| {
        let words = scope.attribute(name)?.split([',', ' ', '\n']);
        Some(words.filter(|path| !path.is_empty()).map(str::to_owned).collect())
    };
    Restrictions { knobs: paths("knobs"), locked: paths("locked").unwrap_or_default() }
}

fn open(element: &Element, site: &Site, message_lang: Lang) -> Result<LoadedLab> {
    let id = element.attribute("lab").unwrap_or_default().trim();
    let lab: &Lab = files::find_lab(id).map_err(|error| errors::message(message_lang, &error, None))?;
    let files = Files {
        spec: site.fetch(element.attribute("spec"), Some(SPEC_FILE), message_lang)?.ok_or(SPEC_FILE)?,
        config: site.fetch(element.attribute("config"), lab.config_file(), message_lang)?,
        lessons: site.fetch(element.attribute("lessons"), None, message_lang)?,
    };
    let inline = element.script.as_deref().map(inline::read).transpose();
    let inline =
        inline.map_err(|error| errors::message(message_lang, &error, None))?.map(|text| (TEXT.path.to_owned(), text));
    let opening = LabOptions {
        lab,
        preset: inline.into_iter().chain(parse_pairs(element.attribute("set").unwrap_or_default())).collect(),
        restrictions: restrictions(element),
        is_shared: false,
        errors: Vec::new(),
        intro: shell::FROM_ATTRIBUTE,
    };
    LoadedLab::open(opening, &files).map_err(|complaint| describe(&complaint, message_lang))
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

    fn of(element: &Element, has_parts: bool, site: &Site, message_lang: Lang) -> Result<Scope> {
        let LoadedLab { mut session, alerts, .. } = open(element, site, message_lang)?;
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
            threads::finish(&mut session, message_lang).map_err(message)?;
        }
        Ok(Scope { session: has_parts.then_some(session), complaints: Vec::new(), notices })
    }
}

impl<'a> Scopes<'a> {
    pub fn new(elements: &'a [Element], site: Site, message_lang: Lang) -> Scopes<'a> {
        let mut all = Scopes { elements, scopes: Vec::new(), message_lang };
        let parts = (0..elements.len()).filter(|&index| ![SCOPE, LAB].contains(&elements[index].name.as_str()));
        let with_parts: Vec<usize> = parts.filter_map(|index| all.scope_of(index).ok()).collect();
        let scope = |(index, element)| match has_state(element) {
            true => Scope::of(element, with_parts.contains(&index), &site, message_lang)
                .unwrap_or_else(|message| Scope::failed(vec![message])),
            false => Scope::default(),
        };
        all.scopes = elements.iter().enumerate().map(scope).collect();
        all
    }

    /// The one that its `for` names, else the one around it, else the last one before it.
    pub fn scope_of(&self, index: usize) -> Result<usize> {
        let (elements, message_lang) = (self.elements, self.message_lang);
        let Some(id) = elements[index].attribute("for").filter(|id| !id.is_empty()) else {
            let around = std::iter::successors(elements[index].parent, |&index| elements[index].parent);
            let found = around.chain((0..index).rev()).find(|&other| elements[other].name == SCOPE);
            return found.ok_or_else(|| say!(message_lang, text::NO_SCOPE, tag = elements[index].name));
        };
        let id_of = |element: &'a Element| element.attribute("id").filter(|_| has_state(element));
        elements.iter().position(|element| id_of(element) == Some(id)).ok_or_else(|| {
            let ids: Vec<String> = elements.iter().filter_map(id_of).map(str::to_owned).collect();
            say!(
                message_lang,
                text::NO_SUCH_SCOPE,
                id,
                ids = or_dash((!ids.is_empty()).then(|| message_lang.list(&ids)))
            )
        })
    }

    pub fn session(&self, scope: usize) -> Option<&Session> {
        self.scopes[scope].session.as_ref()
    }

    pub fn findings(&self, scope: usize) -> Vec<Finding> {
        let Scope { complaints, notices, .. } = &self.scopes[scope];
        complaints.iter().cloned().map(Finding::Error).chain(notices.iter().cloned().map(Finding::Notice)).collect()
    }
}
