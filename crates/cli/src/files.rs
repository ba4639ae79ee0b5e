//! The files that replace the built-in presets.

use super::replay::{self, SavedReport};
use super::{Arguments, Result};
use ashlab_engine::external::Engine;
use ashlab_import as import;
use ashlab_input::overrides::Inputs;
use ashlab_input::{file, formula};
use ashlab_labs::{Lab, presets};
use ashlab_schema::source::{ConfigSource, SpecSource};
use ashlab_schema::{Notice, Problem, limits};
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, cli as text, errors, say};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub(crate) struct Opened {
    pub lab: &'static Lab,
    pub inputs: Inputs,
    pub notices: Vec<String>,
    /// Every file that was read.
    pub read_paths: Vec<PathBuf>,
    /// The report in the download that is being run again.
    pub saved_report: Option<SavedReport>,
}

/// Reads at most one byte past the size limit, which is enough to refuse the file.
pub(crate) fn read_bytes(lang: Lang, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| io_message(lang, path, &error))
}

pub(crate) fn io_message(lang: Lang, path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        ErrorKind::NotFound => text::NO_FILE.get(lang).to_owned(),
        ErrorKind::PermissionDenied => text::DENIED.get(lang).to_owned(),
        ErrorKind::IsADirectory => text::IS_FOLDER.get(lang).to_owned(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => text::NOT_FOLDER.get(lang).to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => text::NO_ROOM.get(lang).to_owned(),
        _ => error.to_string(),
    };
    format!("{}: {cause}", path.display())
}

struct Reader {
    lang: Lang,
    notices: Vec<String>,
    read_paths: Vec<PathBuf>,
}

impl Reader {
    /// Reads and parses a file. Errors and notices get its name.
    fn read<T>(
        &mut self,
        path: &Path,
        parse: impl FnOnce(&[u8], &mut Vec<Notice>) -> ashlab_schema::Result<T>,
    ) -> Result<T> {
        let bytes = read_bytes(self.lang, path)?;
        let mut notices = Vec::new();
        let name = path.display().to_string();
        let parsed = parse(&bytes, &mut notices).map_err(|error| errors::message(self.lang, &error, Some(&name)))?;
        self.notices.extend(notices.iter().map(|notice| format!("{name}: {}", errors::notice(self.lang, notice))));
        self.read_paths.push(path.to_owned());
        Ok(parsed)
    }
}

/// A whole spec, or a list of cards to put into the preset.
fn read_spec(bytes: &[u8], columns: &[String], notices: &mut Vec<Notice>) -> ashlab_schema::Result<SpecSource> {
    let choice = |flag: &String| {
        let (heading, name) = flag.rsplit_once('=').unwrap_or((flag, ""));
        import::choice(heading, name)
    };
    let choices = columns.iter().map(choice).collect::<ashlab_schema::Result<Vec<_>>>()?;
    let text = file::read_text(bytes, &mut Vec::new())?;
    let is_spec = formula::is_formula(&text) || import::is_json(&text) && import::preview(bytes).is_none();
    let loaded =
        if is_spec { file::load_spec(bytes) } else { import::import_with(presets::spec().as_json(), bytes, &choices) }?;
    *notices = loaded.notices;
    Ok(loaded.spec.into())
}

/// For a lab that runs one kind of system alone. A page would fall back on an example, but here that is an error.
fn read_own_kind(lab: &Lab, bytes: &[u8], notices: &mut Vec<Notice>) -> ashlab_schema::Result<SpecSource> {
    let loaded = lab.read_spec(bytes)?;
    *notices = loaded.notices;
    let inputs = Inputs::new(loaded.spec, ConfigSource::default());
    let wanted = lab.with_own_kind_of_spec(inputs.clone()).format();
    if wanted != inputs.format() {
        return Err(Problem::Missing.at(wanted.definition_knob().map_or("", |knob| knob.path)));
    }
    Ok(inputs.spec())
}

pub(crate) fn find_lab(id: &str) -> ashlab_schema::Result<&'static Lab> {
    Lab::find(id).ok_or_else(|| Problem::unknown_name(id, &Lab::ids()).at("lab"))
}

/// The notice for a spec that is given to a lab which runs on its config alone.
pub(crate) fn unread_spec(lang: Lang, lab: &Lab) -> Option<String> {
    (!lab.reads_spec()).then(|| say!(lang, text::READS_NO_SPEC, lab = lab.id))
}

pub(super) fn open(arguments: &Arguments, engine: Option<&Engine>, lang: Lang) -> Result<Opened> {
    let mut reader = Reader { lang, notices: Vec::new(), read_paths: Vec::new() };
    let (lab, replayed) = match find_lab(&arguments.lab.to_string_lossy()) {
        Ok(lab) => (lab, None),
        Err(error) if arguments.lab.extension().is_none() && !arguments.lab.is_file() => {
            return Err(errors::message(lang, &error, None));
        }
        Err(_) => {
            let (lab, report) =
                reader.read(&arguments.lab, |bytes, _| replay::read_download(bytes, engine.is_some()))?;
            (lab, Some(report))
        }
    };
    let source = |own: &Option<PathBuf>| own.clone().or_else(|| replayed.as_ref().map(|_| arguments.lab.clone()));
    let mut inputs = presets::inputs(lab);
    if let Some(engine) = engine {
        lab.check_takes_engine().map_err(|error| errors::message(lang, &error, None))?;
        let spec = match source(&arguments.spec) {
            Some(path) => reader.read(&path, |bytes, notices| lab.load_spec(Some(engine), bytes, notices))?,
            None => presets::spec_for(engine).map_err(|error| errors::message(lang, &error, None))?,
        };
        inputs = Inputs::new(spec, inputs.config());
        reader.read_paths.extend(arguments.engine.clone());
        reader.notices.extend(replayed.as_ref().and_then(|saved| saved.engine_notice(engine, lang)));
    } else if let Some(path) = source(&arguments.spec) {
        let has_own_kind = lab.reads_spec() && !lab.analyses_system();
        let spec = reader.read(&path, |bytes, notices| match has_own_kind {
            true => read_own_kind(lab, bytes, notices),
            false => read_spec(bytes, &arguments.column, notices),
        })?;
        inputs = Inputs::new(spec, inputs.config());
    }
    if let Some(path) = source(&arguments.config) {
        inputs = reader.read(&path, |bytes, notices| {
            let inputs = Inputs::new(inputs.spec(), lab.read_config(bytes, notices)?);
            // With --set, a config that cannot run by itself may still be valid.
            if arguments.set.is_empty() {
                lab.plan(Settings::new(lab, inputs.clone())?.inputs())?;
            }
            Ok(inputs)
        })?;
    }
    if arguments.spec.is_some() {
        reader.notices.extend(unread_spec(lang, lab));
    }
    let saved_report = replayed.filter(|_| arguments.spec.is_none() && arguments.config.is_none());
    Ok(Opened { lab, inputs, notices: reader.notices, read_paths: reader.read_paths, saved_report })
}
