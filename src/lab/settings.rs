//! One lab's knobs: where they started, what has changed, and what was typed but refused.

use super::panel::{Control, Panel};
use super::{Edit, Lab};
use crate::input::link::Pairs;
use crate::input::overrides::{Docs, Overrides, addresses_spec};
use crate::input::typed;
use crate::model::{Error, Result};
use crate::text::Lang;

/// Text in a box, exactly as typed. If it is refused, the knob keeps its last good value.
#[derive(Clone)]
pub struct Draft {
    pub path: String,
    pub text: String,
    pub error: Option<Error>,
    /// Too early to judge, like a lone minus sign.
    pub unfinished: bool,
}

#[derive(Clone)]
pub struct Settings {
    pub lab: &'static Lab,
    files: Docs,
    /// The author's changes to the files.
    preset: Overrides,
    start: Docs,
    /// The reader's changes to `start`.
    changes: Overrides,
    docs: Docs,
    drafts: Vec<Draft>,
    /// Sliders stretch to reach a typed value, and do not shrink back under a dragging finger.
    stretched: Vec<(String, i64)>,
    last_edited: Option<String>,
}

pub fn is_view(path: &str) -> bool {
    path.starts_with("view.")
}

impl Settings {
    pub fn new(lab: &'static Lab, files: Docs) -> Settings {
        let (start, docs) = (files.clone(), files.clone());
        let (preset, changes) = Default::default();
        Settings {
            lab,
            files,
            preset,
            start,
            changes,
            docs,
            drafts: Vec::new(),
            stretched: Vec::new(),
            last_edited: None,
        }
    }

    /// Starts over from the files with the author's changes. Gives back what it could not use.
    pub fn start_from(&mut self, pairs: &Pairs) -> Vec<Error> {
        *self = Settings::new(self.lab, self.files.clone());
        let mut errors = self.apply(pairs);
        match self.lab.plan(&self.docs) {
            Ok(_) => (self.preset, self.start) = (self.changes.clone(), self.docs.clone()),
            Err(error) => errors.push(error),
        }
        self.reset();
        errors
    }

    pub fn reset(&mut self) {
        self.changes = Overrides::default();
        self.docs = self.start.clone();
        self.drafts.clear();
        self.stretched.clear();
        self.last_edited = None;
    }

    /// Sets knobs exactly as written, as a link does. Gives back what it could not use.
    pub fn apply(&mut self, pairs: &[(String, String)]) -> Vec<Error> {
        let errors = pairs.iter().filter_map(|(path, text)| self.set(path, text).err()).collect();
        self.docs = self.start.with(&self.changes);
        errors
    }

    /// Takes what a reader typed or dragged.
    pub fn edit(&mut self, path: &str, text: &str) {
        let error = self.set(path, text).err();
        if error.is_none() {
            let docs = self.start.with(&self.changes);
            let edit = Edit { path, value: docs.get(path), before: &self.docs, start: &self.start };
            self.apply(&(self.lab.follow_up)(&edit));
            if !is_view(path) {
                self.last_edited = Some(path.to_owned());
            }
        }
        self.keep(Draft { path: path.to_owned(), text: text.to_owned(), error, unfinished: false });
    }

    /// Keeps unfinished text in its box without giving it to the knob.
    pub fn hold(&mut self, path: &str, text: &str) {
        self.keep(Draft { path: path.to_owned(), text: text.to_owned(), error: None, unfinished: true });
    }

    fn keep(&mut self, draft: Draft) {
        self.drafts.retain(|known| known.path != draft.path);
        self.drafts.push(draft);
    }

    fn set(&mut self, path: &str, text: &str) -> Result<()> {
        let knob = self.start.knob(&self.lab.config_knobs(), path)?;
        let value = typed::parse(knob, path, text)?;
        self.drafts.retain(|draft| draft.path != path);
        let first = self.start.get(path);
        let default = knob.default.filter(|_| first.is_null());
        let is_default =
            default.is_some_and(|n| value == n || knob.names.get(n as usize).is_some_and(|name| value == *name));
        if *first == value || is_default {
            self.changes.retain(|known| known != path);
        } else {
            self.changes.set(path, value);
        }
        Ok(())
    }

    /// Takes on another lab's spec. Says whether that changed anything.
    pub fn share_spec(&mut self, spec_changes: &Pairs) -> bool {
        if self.spec_changes() == *spec_changes {
            return false;
        }
        self.changes.retain(|path| !addresses_spec(path));
        self.drafts.retain(|draft| !addresses_spec(&draft.path));
        self.apply(spec_changes);
        true
    }

    pub fn changes(&self) -> Pairs {
        self.changes.to_pairs()
    }

    pub fn spec_changes(&self) -> Pairs {
        self.changes().into_iter().filter(|(path, _)| addresses_spec(path)).collect()
    }

    /// Everything that differs from the files, which is what a link holds.
    pub fn differences(&self) -> Pairs {
        let mut all = self.preset.clone();
        self.changes.iter().for_each(|(path, value)| all.set(path, value.clone()));
        all.retain(|path| self.docs.get(path) != self.files.get(path));
        all.to_pairs()
    }

    pub fn docs(&self) -> &Docs {
        &self.docs
    }

    pub fn start(&self) -> &Docs {
        &self.start
    }

    pub fn preset(&self) -> Pairs {
        self.preset.to_pairs()
    }

    pub fn has_preset(&self) -> bool {
        self.preset.iter().any(|(path, _)| !is_view(path))
    }

    pub fn is_changed(&self, path: &str) -> bool {
        self.changes.has(path)
    }

    pub fn draft(&self, path: &str) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.path == path)
    }

    pub fn has_refusal(&self) -> bool {
        self.drafts.iter().any(|draft| draft.error.is_some())
    }

    pub fn last_edited(&self) -> Option<&str> {
        self.last_edited.as_deref()
    }

    /// `only` lists the knobs to show; `None` shows the lab's own choice.
    pub fn panel(&self, lang: Lang, only: Option<&[String]>) -> Panel<'_> {
        let mut panel = Panel::new(lang, &self.docs);
        (self.lab.controls)(&mut panel);
        if let Some(paths) = only {
            panel.show_only(paths, &self.lab.config_knobs());
        }
        for control in panel.groups.iter_mut().flat_map(|group| &mut group.controls) {
            let seen = self.stretched.iter().filter(|(path, _)| *path == control.path).map(|(_, value)| *value);
            for value in seen.chain(numbers(control)) {
                control.knob.slider = (control.knob.slider.0.min(value), control.knob.slider.1.max(value));
            }
        }
        panel
    }

    /// Call before a slider changes its knob, to hold the slider's ends where they are.
    pub fn pin_slider(&mut self, path: &str) {
        if let Some((low, high)) =
            self.panel(Lang::default(), Some(&[path.to_owned()])).find(path).map(|control| control.knob.slider)
        {
            self.stretched.retain(|(known, _)| known != path);
            self.stretched.extend([(path.to_owned(), low), (path.to_owned(), high)]);
        }
    }
}

fn numbers(control: &Control) -> Vec<i64> {
    let items = control.value.as_array().map_or(std::slice::from_ref(&control.value), Vec::as_slice);
    items.iter().filter_map(|item| item.as_i64()).collect()
}
