//! Starting a lab from its files and its attributes.

use super::{Complaint, Downloads, LoadedLab, Loan, PresetEdits, Showing};
use crate::Session;
use crate::lesson::Lesson;
use crate::restrictions::Restrictions;
use crate::settings::Settings;
use ashlab_input::file;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_labs::{Lab, SPEC_FILE, presets};
use ashlab_schema::source::ConfigSource;
use ashlab_schema::{Error, Notice, Problem, Result};
use ashlab_text::Text;

/// A file, with what to call it in a message.
pub struct Fetched {
    pub name: String,
    pub bytes: Result<Vec<u8>>,
}

impl Fetched {
    fn read<T>(&self, read: impl FnOnce(&[u8]) -> Result<T>) -> std::result::Result<T, Complaint> {
        self.bytes.as_deref().map_err(Clone::clone).and_then(read).map_err(|error| self.blame(error))
    }

    fn blame(&self, error: Error) -> Complaint {
        Complaint { file: Some(self.name.clone()), ..error.into() }
    }
}

pub struct Files {
    pub spec: Fetched,
    pub config: Option<Fetched>,
    pub lessons: Option<Fetched>,
}

impl Files {
    /// For a lab that shows nothing but a link or a homework.
    pub fn built_in(lab: &Lab) -> Files {
        let file = |name: &str| Fetched {
            name: format!("config/{name}"),
            bytes: presets::text(name).map(Vec::from).ok_or_else(|| Problem::Missing.at("")),
        };
        Files { spec: file(SPEC_FILE), config: lab.config_file().map(file), lessons: None }
    }
}

/// What the author asked for.
pub struct Opening {
    pub lab: &'static Lab,
    pub preset: Pairs,
    pub restrictions: Restrictions,
    pub is_shared: bool,
    /// What was already found wrong with the request, and the sentence that introduces any such error.
    pub errors: Vec<Error>,
    pub intro: Text,
}

impl LoadedLab {
    /// Nothing is computed until the lab gets its first command.
    pub fn open(opening: Opening, files: &Files) -> std::result::Result<LoadedLab, Complaint> {
        let Opening { lab, mut preset, restrictions, is_shared, mut errors, intro } = opening;
        let file::LoadedSpec { spec, mut notices } = files.spec.read(|bytes| lab.read_spec(bytes))?;
        // The view says this itself, for as long as it is true.
        notices.retain(|notice| *notice != Notice::TURN_CAPPED);
        let config = match &files.config {
            Some(config) => config.read(|bytes| lab.read_config(bytes, &mut notices))?,
            None => ConfigSource::default(),
        };
        let inputs = Inputs::new(spec, config);
        let preset_edits = PresetEdits::of(lab, &inputs);
        let mut settings = Settings::new(lab, inputs).map_err(|error| files.spec.blame(error))?;
        lab.plan(settings.inputs()).map_err(|error| files.config.as_ref().unwrap_or(&files.spec).blame(error))?;

        let tab = super::link::take_chart(&mut preset);
        if !preset.is_empty() {
            errors.extend(settings.start_from(&preset));
        }
        let listed = restrictions.knobs.iter().flatten().chain(&restrictions.locked);
        errors.extend(listed.filter_map(|path| settings.inputs().find_knob(&lab.config_knobs(), path).err()));
        let mut complaints: Vec<Complaint> =
            errors.into_iter().map(|error| Complaint { intro: Some(intro), ..error.into() }).collect();

        // A lab is still of use without its lessons.
        let read_lessons =
            |bytes: &[u8]| Lesson::read_all(&file::parse_relaxed(&file::read_text(bytes, &mut notices)?)?, &settings);
        let lessons = files.lessons.as_ref().map(|lessons| lessons.read(read_lessons));
        let lessons = lessons.and_then(|lessons| lessons.map_err(|complaint| complaints.push(complaint)).ok());

        Ok(LoadedLab {
            session: Session::new(settings),
            lessons: lessons.unwrap_or_default(),
            complaints,
            notices,
            remarks: Vec::new(),
            uses_saved_work: true,
            restrictions,
            showing: Showing { tab: tab.unwrap_or(0), ..Showing::default() },
            is_shared,
            loan: Loan::None,
            preset_edits,
            editor: None,
            is_behind: true,
            last_shown: None,
            downloads: Downloads::default(),
            effects: Vec::new(),
        })
    }
}
