//! The formula lab's editor: a text box, imports, and saved formulas. It can open a text that has a mistake.

mod spec;

pub use spec::import;

use crate::command::{Source, WorkshopCommand};
use crate::import;
use crate::saved::{SavedItem, SavedWork};
use ashlab_input::file;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::addresses_spec;
use ashlab_schema::formula::{TEXT, compile};
use ashlab_schema::source::SpecSource;
use ashlab_schema::{Error, Problem, Result};
use ashlab_session::command::Interaction;
use ashlab_session::editor::{AnyEditorCommand, Editor, SavedId};
use ashlab_session::loaded::LoadedLab;
use ashlab_session::platform::Platform;
use ashlab_session::settings::Settings;
use ashlab_text::examples::EXAMPLES;
use ashlab_text::{Lang, formula as text};

pub const STORAGE_KEY: &str = "ashlab.formulas";

pub(crate) struct FormulaEditor {
    saved: SavedWork,
    /// The knob values of a formula that was opened with a mistake. They are applied once its text runs.
    waiting_knobs: Option<Pairs>,
}

fn is_mistake(error: &Error) -> bool {
    matches!(error.problem, Problem::Formula(_))
}

/// Removes the formula and its knobs from a link's pairs, if the formula has a mistake.
fn take_mistaken_formula(pairs: &mut Pairs) -> Option<(String, Pairs)> {
    let (_, text) = pairs.iter().rfind(|(path, _)| path == TEXT.path)?.clone();
    compile(&text).err()?;
    let spec = pairs.extract_if(.., |(path, _)| addresses_spec(path));
    Some((text, spec.filter(|(path, _)| path != TEXT.path).collect()))
}

impl FormulaEditor {
    pub(crate) fn new(uses_storage: bool) -> FormulaEditor {
        FormulaEditor { saved: SavedWork::new(STORAGE_KEY, uses_storage), waiting_knobs: None }
    }

    pub(crate) fn saved(&self) -> &SavedWork {
        &self.saved
    }

    /// Makes the next edit start another saved formula.
    fn start_another(&mut self, lab: &LoadedLab) {
        self.waiting_knobs = None;
        if lab.session.attempt.is_none() {
            self.saved.detach(&lab.session.settings);
        }
    }

    /// Puts a text that cannot run in the box, with its mistake marked. Fixing it starts a new saved formula.
    fn show_mistake(&mut self, settings: &mut Settings, text: &str, knobs: Pairs) {
        settings.begin_document();
        settings.edit(TEXT.path, text);
        self.waiting_knobs = Some(knobs);
    }

    /// For a formula that ran when it was saved, and that the language now refuses.
    fn show_refused(&mut self, lab: &mut LoadedLab, doc: &SpecSource, unfinished: Option<&str>) {
        let text = unfinished.or(doc.definition()).unwrap_or_default();
        self.show_mistake(lab.session.own_settings(), text, spec::knob_values(doc));
    }

    fn show_saved(&mut self, lab: &mut LoadedLab, item: &SavedItem) -> Result<()> {
        match spec::replace(lab.session.own_settings(), &item.source()) {
            Err(error) if is_mistake(&error) => self.show_refused(lab, &item.source(), item.unfinished.as_deref()),
            Err(error) => return Err(error),
            Ok(()) => {
                lab.session.own_settings().begin_document();
                self.work_on(lab, item);
            }
        }
        Ok(())
    }

    /// A formula that was left with a mistake in it comes back with that mistake.
    fn work_on(&mut self, lab: &mut LoadedLab, item: &SavedItem) {
        self.saved.work_on(item.id, lab.session.own());
        let is_open = self.saved.current(lab.session.own()) == Some(item.id) && lab.restrictions.allows(TEXT.path);
        if let Some(text) = item.unfinished.as_ref().filter(|_| is_open) {
            lab.session.own_settings().edit(TEXT.path, text);
        }
    }

    fn open_saved(&mut self, lab: &mut LoadedLab, id: SavedId, platform: &dyn Platform) {
        let Some(item) = self.saved.load(Some(id), platform) else { return };
        self.settings_replaced();
        let opened = self.show_saved(lab, &item);
        lab.replace(|_| ());
        lab.alerts.add_if_error(opened);
    }

    fn open_example(&mut self, lab: &mut LoadedLab, position: usize) {
        let Some(example) = EXAMPLES.get(position) else { return };
        let mut doc = SpecSource::default();
        doc.set_at(TEXT.path, example.text(Lang::En));
        self.settings_replaced();
        let opened = lab.replace(|session| {
            spec::replace(&mut session.settings, &doc).inspect(|()| session.settings.begin_document())
        });
        lab.alerts.add_if_error(opened);
    }

    fn import(&mut self, lab: &mut LoadedLab, source: &Source, bytes: &Result<Vec<u8>>, platform: &dyn Platform) {
        let Some(bytes) = import::begin(self, lab, source, bytes) else { return };
        match spec::import(&mut lab.session.settings, bytes) {
            Ok(imported) => {
                self.settings_replaced();
                import::accept(lab, &mut self.saved, source, imported, platform);
                lab.toast(text::IMPORTED);
            }
            Err(error) => match is_mistake(&error).then(|| file::find_formula(bytes)).flatten() {
                Some(doc) => self.show_refused(lab, &doc.into(), None),
                None => import::refuse(lab, source, error),
            },
        }
    }
}

impl Editor for FormulaEditor {
    fn run(&mut self, lab: &mut LoadedLab, command: &AnyEditorCommand, platform: &dyn Platform) {
        let Some(command) = command.downcast() else { return };
        match command {
            WorkshopCommand::Example(position) => self.open_example(lab, *position),
            WorkshopCommand::Import(source, bytes) => self.import(lab, source, bytes, platform),
            WorkshopCommand::OpenSaved(id) => self.open_saved(lab, *id, platform),
            WorkshopCommand::RenameSaved(id, name) => self.saved.rename(*id, name, platform),
            WorkshopCommand::AskToForget(id) => self.saved.ask_to_forget(*id),
            WorkshopCommand::ForgetSaved(id) => self.saved.forget(*id, platform),
            WorkshopCommand::WriteOver => self.start_another(lab),
            WorkshopCommand::AddCard
            | WorkshopCommand::RemoveCard(_)
            | WorkshopCommand::ChooseColumn(..)
            | WorkshopCommand::ImportColumns => {}
        }
    }

    fn edit(&mut self, lab: &mut LoadedLab, path: &str, text: &str, by: Interaction, platform: &dyn Platform) {
        if path != TEXT.path {
            return lab.edit(path, text, by);
        }
        if text.trim().is_empty() {
            self.start_another(lab);
        }
        lab.edit(path, text, by);
        let runs = lab.session.settings.unfinished_definition().is_none();
        if let Some(knobs) = self.waiting_knobs.take_if(|_| runs) {
            lab.session.settings.apply(&knobs);
            lab.compute();
        }
        self.saved.undo_detach_if_same(lab.session.own(), platform);
    }

    fn before_change(&mut self, settings: &Settings) {
        self.saved.before_change(settings);
    }

    fn after_change(&mut self, settings: &Settings, platform: &dyn Platform) {
        self.saved.after_change(settings, platform);
    }

    fn settings_replaced(&mut self) {
        self.waiting_knobs = None;
    }

    fn saved_as(&self, settings: &Settings) -> Option<SavedId> {
        self.saved.current(settings)
    }

    fn saved_name(&self, settings: &Settings) -> Option<&str> {
        self.saved.current_item(settings).map(|item| item.name.as_str())
    }

    fn resume(&mut self, lab: &mut LoadedLab, platform: &dyn Platform) -> bool {
        self.saved.load_last(platform).is_some_and(|item| self.show_saved(lab, &item).is_ok())
    }

    fn reattach(&mut self, lab: &mut LoadedLab, id: Option<SavedId>, platform: &dyn Platform) {
        if let Some(item) = self.saved.load(id, platform) {
            self.work_on(lab, &item);
        }
    }

    /// A formula that was opened with a mistake stays in the address as it came, until it runs.
    fn to_pairs(&self, settings: &Settings) -> Pairs {
        match settings.unfinished_definition().zip(self.waiting_knobs.clone()) {
            Some((text, knobs)) => [vec![(TEXT.path.to_owned(), text.to_owned())], knobs].concat(),
            None => settings.changes(),
        }
    }

    fn restore(&mut self, settings: &mut Settings, mut pairs: Pairs) -> Vec<Error> {
        self.settings_replaced();
        let mistaken = take_mistaken_formula(&mut pairs);
        let errors = settings.restore(&pairs);
        if let Some((text, knobs)) = mistaken {
            self.show_mistake(settings, &text, knobs);
        }
        errors
    }

    fn dismiss(&mut self) {
        self.saved.dismiss();
    }
}
