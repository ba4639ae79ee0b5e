//! Starting a lab from its files and its attributes.

use super::{Alerts, Borrowing, Downloads, InputError, LoadedLab, PresetEdits, Showing};
use crate::Session;
use crate::lesson::Lesson;
use crate::restrictions::Restrictions;
use crate::settings::Settings;
use ashlab_engine::external::Engine;
use ashlab_input::file;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_labs::{Lab, SPEC_FILE, presets};
use ashlab_schema::source::ConfigSource;
use ashlab_schema::{Error, Notice, Problem, Result};
use ashlab_text::Text;

/// A file, with what to call it in a message.
pub struct FetchedFile {
    pub name: String,
    pub bytes: Result<Vec<u8>>,
}

impl FetchedFile {
    fn read<T>(&self, read: impl FnOnce(&[u8]) -> Result<T>) -> std::result::Result<T, InputError> {
        self.bytes.as_deref().map_err(Clone::clone).and_then(read).map_err(|error| self.name_in(error))
    }

    fn name_in(&self, error: Error) -> InputError {
        InputError { file: Some(self.name.clone()), ..error.into() }
    }
}

pub struct Files {
    /// The author's engine, which only the page's own attribute or a flag can name.
    pub engine: Option<Engine>,
    pub spec: FetchedFile,
    pub config: Option<FetchedFile>,
    pub lessons: Option<FetchedFile>,
}

impl Files {
    /// For a lab that shows nothing but a link or a homework.
    pub fn built_in(lab: &Lab) -> Files {
        let file = |name: &str| FetchedFile {
            name: format!("config/{name}"),
            bytes: presets::text(name).map(Vec::from).ok_or_else(|| Problem::Missing.at("")),
        };
        Files { engine: None, spec: file(SPEC_FILE), config: lab.config_file().map(file), lessons: None }
    }
}

/// What the author asked for.
pub struct LabOptions {
    pub lab: &'static Lab,
    pub preset: Pairs,
    pub restrictions: Restrictions,
    pub is_shared: bool,
    /// Errors already found in the request.
    pub errors: Vec<Error>,
    /// The sentence that introduces any error in the request.
    pub intro: Text,
}

impl LoadedLab {
    /// Nothing is computed until the lab gets its first command.
    pub fn open(options: LabOptions, files: &Files) -> std::result::Result<LoadedLab, InputError> {
        let LabOptions { lab, mut preset, restrictions, is_shared, mut errors, intro } = options;
        let mut notices = Vec::new();
        let spec = files.spec.read(|bytes| lab.load_spec(files.engine.as_ref(), bytes, &mut notices))?;
        // The view shows this warning itself, for as long as it applies.
        notices.retain(|notice| *notice != Notice::TURN_CAPPED);
        let config = match &files.config {
            Some(config) => config.read(|bytes| lab.read_config(bytes, &mut notices))?,
            None => ConfigSource::default(),
        };
        let inputs = Inputs::new(spec, config);
        let preset_edits = PresetEdits::of(lab, &inputs);
        let mut settings = Settings::new(lab, inputs).map_err(|error| files.spec.name_in(error))?;
        lab.plan(settings.inputs()).map_err(|error| files.config.as_ref().unwrap_or(&files.spec).name_in(error))?;

        let tab = super::link::take_chart(&mut preset);
        if !preset.is_empty() {
            errors.extend(settings.start_from(&preset));
        }
        let listed = restrictions.knobs.iter().flatten().chain(&restrictions.locked);
        errors.extend(listed.filter_map(|path| settings.inputs().find_knob(&lab.config_knobs(), path).err()));
        let mut errors: Vec<InputError> =
            errors.into_iter().map(|error| InputError { intro: Some(intro), ..error.into() }).collect();

        // A lab still works without its lessons.
        let read_lessons =
            |bytes: &[u8]| Lesson::read_all(&file::parse_relaxed(&file::read_text(bytes, &mut notices)?)?, &settings);
        let lessons = files.lessons.as_ref().map(|lessons| lessons.read(read_lessons));
        let lessons = lessons.and_then(|lessons| lessons.map_err(|error| errors.push(error)).ok());

        Ok(LoadedLab {
            session: Session::new(settings),
            lessons: lessons.unwrap_or_default(),
            alerts: Alerts { errors, notices, remarks: Vec::new() },
            uses_saved_work: true,
            restrictions,
            showing: Showing { tab: tab.unwrap_or(0), ..Showing::default() },
            is_shared,
            borrowing: Borrowing::None,
            preset_edits,
            editor: None,
            is_behind: true,
            is_idle: false,
            last_shown: None,
            downloads: Downloads::default(),
            effects: Vec::new(),
        })
    }
}
