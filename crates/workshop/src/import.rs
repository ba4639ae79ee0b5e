//! The steps of an import that decks and formulas share.

use crate::command::Source;
use crate::saved::SavedWork;
use ashlab_input::file;
use ashlab_schema::{Error, Notice, Result};
use ashlab_session::editor::Editor;
use ashlab_session::effect::{Effect, ScrollTarget};
use ashlab_session::loaded::{InputError, LoadedLab};
use ashlab_session::platform::Platform;
use ashlab_session::settings::Settings;
use ashlab_text::work;

pub struct Imported {
    pub(crate) notices: Vec<Notice>,
    /// The file was another lab's download, whose config does not fit this lab.
    pub(crate) skipped_config: bool,
}

/// Clears the messages, and scrolls to where new ones will show. `None` if the file could not be read, which it says.
pub(crate) fn begin<'a>(
    editor: &mut dyn Editor,
    lab: &mut LoadedLab,
    source: &Source,
    bytes: &'a Result<Vec<u8>>,
) -> Option<&'a [u8]> {
    lab.dismiss();
    editor.dismiss();
    lab.request(Effect::Show(ScrollTarget::PanelTop));
    bytes.as_deref().inspect_err(|&error| refuse(lab, source, error.clone())).ok()
}

/// Imports a spec with `import_spec`, as one undo step. This lab's own JSON download brings its config too.
pub(crate) fn with_config(
    settings: &mut Settings,
    bytes: &[u8],
    import_spec: fn(&mut Settings, &[u8]) -> Result<Vec<Notice>>,
) -> Result<Imported> {
    let export = file::read_document(bytes, &mut Vec::new()).ok().filter(file::is_export);
    let skipped_config = export.as_ref().is_some_and(|export| export["lab"] != settings.lab.id);
    let before = settings.overrides().clone();
    settings.undoably("", |settings| {
        let notices = import_spec(settings, bytes)?;
        if let Some(export) = export.filter(|_| !skipped_config) {
            settings.replace_config(&export["config"].clone().into()).inspect_err(|_| settings.go_back_to(before))?;
        }
        Ok(Imported { notices, skipped_config })
    })
}

/// Computes and saves what was imported. The item that it replaces stays as it was saved.
pub(crate) fn accept(
    lab: &mut LoadedLab,
    saved: &mut SavedWork,
    source: &Source,
    imported: Imported,
    platform: &dyn Platform,
) {
    lab.replace(|session| session.settings.begin_document());
    lab.alerts.notices = imported.notices;
    lab.alerts.remarks.extend(imported.skipped_config.then_some(work::CONFIG_SKIPPED));
    if lab.session.attempt.is_none() {
        saved.save_import(&lab.session.settings, source.saved_name(), platform);
    }
}

pub(crate) fn refuse(lab: &mut LoadedLab, source: &Source, error: Error) {
    lab.alerts.errors.push(InputError { file: Some(source.label().to_owned()), ..error.into() });
}
