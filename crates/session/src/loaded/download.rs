//! Downloads. One that is asked for during a run waits for that run, so it never holds an earlier result.

use super::{LoadedLab, Status};
use crate::command::Format;
use crate::effect::{Effect, File};
use ashlab_labs::download;
use ashlab_text::{Lang, formula, work};

impl LoadedLab {
    pub(super) fn download(&mut self, format: Format, lang: Lang) {
        if !self.downloads.contains(&(format, lang)) {
            self.downloads.push((format, lang));
        }
        if self.is_result_coming() {
            self.toast(work::DOWNLOAD_WAITS);
        }
    }

    fn is_result_coming(&self) -> bool {
        self.is_stale() && self.status() == Status::Busy || self.session.awaits_follow_up()
    }

    pub(super) fn finish_downloads(&mut self) {
        if self.downloads.is_empty() || self.is_result_coming() {
            return;
        }
        for (format, lang) in std::mem::take(&mut self.downloads) {
            let Some(file) = self.file(format, lang) else { return self.toast(work::NOTHING_TO_DOWNLOAD) };
            self.effects.push(Effect::Save(file));
            if format == Format::Csv && self.session.lab().has_editor() {
                self.toast(work::CSV_HOLDS_CARDS);
            } else if self.session.settings.unfinished_formula().is_some() {
                self.toast(formula::SAVED_LAST_GOOD);
            }
        }
    }

    fn file(&self, format: Format, lang: Lang) -> Option<File> {
        let (lab, current) = (self.session.lab(), self.session.up_to_date()?);
        let outcome = &*current.outcome;
        let (media_type, text, size) = match format {
            Format::Csv => ("text/csv", download::csv(outcome), None),
            Format::Json => ("application/json", format!("{:#}", download::json(lab, outcome, &current.inputs)), None),
            Format::Svg | Format::Png => {
                let (text, size) = download::svg(lab, outcome, &self.session.context(lang));
                ("image/svg+xml", text, Some(size))
            }
        };
        let name = format!("{}.{}", lab.file_stem, format.extension());
        Some(File { name, media_type, text, raster_size: size.filter(|_| format == Format::Png) })
    }
}
