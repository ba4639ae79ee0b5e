//! A browser tab, as far as a page can tell.

use ashlab_input::link::Pairs;
use ashlab_labs::{Lab, SPEC_FILE};
use ashlab_session::command::{Command, Format, Interaction};
use ashlab_session::effect::{Effect, File};
use ashlab_session::loaded::{FetchedFile, Files, LabOptions, LoadedLab};
use ashlab_session::page::{Effects, Entry, InitialState, LabKey, Page, Write};
use ashlab_session::platform::{Denied, Platform};
use ashlab_session::restrictions::Restrictions;
use ashlab_session::store::{self, Reading};
use ashlab_testing::read;
use ashlab_text::{Lang, shell};
use ashlab_workshop::saved::{SavedList, SavedWork};
use ashlab_workshop::{Source, WorkshopCommand, deck};
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub(crate) const TABLE: &str = "name,copies,cost,damage,block\nchop,5,1,9,0\nshield,4,1,0,6\ncrush,2,2,14,0\n";

/// What a browser's tabs share.
#[derive(Clone, Default)]
pub(crate) struct Profile {
    pub storage: Rc<RefCell<HashMap<String, String>>>,
    pub clock: Rc<Cell<i64>>,
    /// Only a write that takes no more room succeeds.
    pub is_full: Rc<Cell<bool>>,
    /// What the site's host has replaced in its copy of `config/`.
    pub edits: &'static [(&'static str, &'static str)],
}

impl Platform for Profile {
    fn now(&self) -> i64 {
        self.clock.get()
    }

    fn load(&self, key: &str) -> Result<Option<String>, Denied> {
        Ok(self.storage.borrow().get(key).cloned())
    }

    fn store(&self, key: &str, text: &str) -> Result<(), Denied> {
        if self.is_full.get() && text.len() > self.storage.borrow().get(key).map_or(0, String::len) {
            return Err(Denied);
        }
        self.storage.borrow_mut().insert(key.to_owned(), text.to_owned());
        Ok(())
    }
}

impl Profile {
    /// An empty page, with the editors installed.
    pub(crate) fn page(&self) -> Page {
        let mut page = Page::new(Box::new(self.clone()));
        page.install_editors(ashlab_workshop::editor_for);
        page
    }

    pub(crate) fn saved_decks(&self) -> SavedList {
        self.saved_at(deck::STORAGE_KEY)
    }

    pub(crate) fn saved_at(&self, key: &str) -> SavedList {
        match self.load(key).unwrap().map(|text| store::read(&text)) {
            None => SavedList::default(),
            Some(Ok(Reading::Whole(saved))) => saved,
            Some(other) => panic!("{other:?}"),
        }
    }

    /// Opens an address from outside, on a page with these labs.
    pub(crate) fn open(&self, fragment: &str, labs: &[&'static str]) -> Tab {
        let mut tab = Tab {
            profile: self.clone(),
            page: self.page(),
            labs: labs.to_vec(),
            keys: HashMap::new(),
            history: vec![Entry { fragment: fragment.to_owned(), saved_ids: None }],
            at: 0,
            saved: Vec::new(),
        };
        tab.reload();
        tab
    }
}

pub(crate) fn load(id: &str) -> LoadedLab {
    load_with_preset(id, Vec::new())
}

/// As an element with a `set` attribute loads it.
pub(crate) fn load_with_preset(id: &str, preset: Pairs) -> LoadedLab {
    load_edited(id, preset, &[])
}

fn load_edited(id: &str, preset: Pairs, edits: &[(&str, &str)]) -> LoadedLab {
    let lab = Lab::find(id).unwrap();
    let text = |name| edits.iter().fold(read(&format!("config/{name}")), |text, (old, new)| text.replace(old, new));
    let file = |name: &str| FetchedFile { name: name.to_owned(), bytes: Ok(text(name.to_owned()).into_bytes()) };
    let lessons =
        ["feedback", "delay", "coupling", "scan", "region"].contains(&id).then(|| file(&format!("lessons/{id}.json")));
    let files = Files { engine: None, spec: file(SPEC_FILE), config: lab.config_file().map(file), lessons };
    let restrictions = Restrictions::default();
    let intro = shell::FROM_ATTRIBUTE;
    let opening = LabOptions { lab, preset, restrictions, is_shared: true, errors: Vec::new(), intro };
    LoadedLab::open(opening, &files).ok().unwrap()
}

pub(crate) struct Tab {
    pub profile: Profile,
    pub page: Page,
    labs: Vec<&'static str>,
    keys: HashMap<&'static str, LabKey>,
    pub history: Vec<Entry>,
    at: usize,
    /// The downloads so far.
    pub saved: Vec<File>,
}

impl Tab {
    pub(crate) fn reload(&mut self) {
        self.page = self.profile.page();
        for id in std::mem::take(&mut self.labs) {
            self.start(id);
        }
    }

    /// Adds a lab to the page.
    pub(crate) fn start(&mut self, id: &'static str) {
        self.add(id, load_edited(id, Vec::new(), self.profile.edits));
    }

    pub(crate) fn add(&mut self, id: &'static str, lab: LoadedLab) {
        let arrival = InitialState { entry: self.history[self.at].clone(), kept: Vec::new() };
        let (key, effects) = self.page.add(lab, arrival);
        self.labs.push(id);
        self.keys.insert(id, key);
        self.apply(effects);
    }

    fn apply(&mut self, effects: Effects) {
        match effects.address {
            Some((Write::Push, entry)) if entry.fragment != self.address() => self.push(entry),
            Some((_, entry)) => self.history[self.at] = entry,
            None => {}
        }
        for (key, effect) in effects.labs {
            let next = match effect {
                Effect::Send(command) => *command,
                Effect::Fetch(name) => Command::Fetched(name.clone(), Ok(read(&name).into_bytes())),
                Effect::Save(file) => {
                    self.saved.push(file);
                    continue;
                }
                _ => continue,
            };
            let effects = self.page.update(key, next);
            self.apply(effects);
        }
    }

    fn push(&mut self, entry: Entry) {
        self.history.truncate(self.at + 1);
        self.history.push(entry);
        self.at += 1;
    }

    pub(crate) fn address(&self) -> String {
        self.history[self.at].fragment.clone()
    }

    /// Whether the address is the page's own, and not a link as it came in.
    pub(crate) fn wrote_address(&self) -> bool {
        self.history[self.at].saved_ids.is_some()
    }

    fn follow(&mut self) {
        let effects = self.page.follow(&self.history[self.at].clone());
        self.apply(effects);
    }

    /// Follows a link without loading the page again.
    pub(crate) fn visit(&mut self, fragment: &str) {
        self.push(Entry { fragment: fragment.to_owned(), saved_ids: None });
        self.follow();
    }

    /// Back, or Forward.
    pub(crate) fn go(&mut self, by: isize) {
        if let Some(at) = self.at.checked_add_signed(by).filter(|&at| at < self.history.len()) {
            self.at = at;
            self.follow();
        }
    }

    pub(crate) fn go_to(&mut self, chapter: &str) {
        let effects = self.page.go_to(Lab::find(chapter).unwrap());
        self.apply(effects);
    }

    /// Leaves any job that the command starts undone.
    pub(crate) fn send(&mut self, lab: &str, command: impl Into<Command>) {
        self.profile.clock.set(self.profile.clock.get() + 100);
        let effects = self.page.update(self.keys[lab], command.into());
        self.apply(effects);
    }

    pub(crate) fn edit(&mut self, lab: &str, path: &str, text: &str, by: Interaction) {
        self.send(lab, Command::Edit { path: path.to_owned(), text: text.to_owned(), by });
    }

    /// Selects what a box holds, types over it key by key, and leaves it.
    pub(crate) fn type_in(&mut self, lab: &str, path: &str, text: &str) {
        for end in (1..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            self.edit(lab, path, &text[..end], Interaction::Typing);
        }
        self.edit(lab, path, text, Interaction::Entering);
        self.send(lab, Command::EndGesture);
    }

    /// Selects the whole formula and pastes another over it.
    pub(crate) fn paste_formula(&mut self, text: &str) {
        self.send("formula", WorkshopCommand::WriteOver);
        self.edit("formula", "formula", text, Interaction::Typing);
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.paste_in("deck", text);
    }

    pub(crate) fn paste_in(&mut self, lab: &str, text: &str) {
        self.send(lab, WorkshopCommand::Import(Source::Pasted("pasted".to_owned()), Ok(text.as_bytes().to_vec())));
    }

    pub(crate) fn lab(&self, id: &str) -> &LoadedLab {
        self.page.lab(self.keys[id]).unwrap()
    }

    pub(crate) fn saved_work(&self, id: &str) -> &SavedWork {
        ashlab_workshop::saved_work(self.lab(id)).unwrap()
    }

    pub(crate) fn get(&self, lab: &str, path: &str) -> Value {
        self.lab(lab).session.settings.inputs().value_at(path).to_json()
    }

    /// The lab, once it has nothing left to compute.
    pub(crate) fn settled(&mut self, id: &str) -> &LoadedLab {
        if self.lab(id).is_behind() {
            self.send(id, Command::Compute);
        }
        while let Some(job) = self.lab(id).session.pending_job().cloned() {
            self.send(id, Command::Deliver(job.clone(), job.run_all()));
        }
        self.lab(id)
    }

    /// What the lab shows, which must be for its settings.
    pub(crate) fn report(&mut self, id: &str) -> Value {
        Value::clone(&self.settled(id).session.up_to_date().expect("a result for the settings").report)
    }

    /// What "Copy link" gives.
    pub(crate) fn link(&self, id: &str) -> String {
        self.lab(id).link().fragment()
    }

    pub(crate) fn download_json(&mut self, id: &str) -> Option<String> {
        self.send(id, Command::Download(Format::Json, Lang::En));
        self.settled(id);
        self.saved.pop().map(|file| file.text)
    }
}
