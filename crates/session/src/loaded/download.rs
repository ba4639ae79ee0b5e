//! Downloads. One that is asked for during a run waits for that run, so it never holds an earlier result.

use crate::command::Format;
use crate::effect::File;
use crate::{Computed, Session};
use ashlab_labs::download;
use ashlab_text::Lang;

/// The downloads that have been asked for and not yet written.
#[derive(Default)]
pub(crate) struct Downloads(Vec<(Format, Lang)>);

impl Downloads {
    pub(crate) fn request(&mut self, format: Format, lang: Lang) {
        if !self.0.contains(&(format, lang)) {
            self.0.push((format, lang));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Empties the queue. `None` if the session has no result for its current settings.
    pub(crate) fn write_all(&mut self, session: &Session) -> Option<Vec<(Format, File)>> {
        let requests = std::mem::take(&mut self.0);
        let current = session.up_to_date()?;
        Some(requests.into_iter().map(|(format, lang)| (format, write(session, current, format, lang))).collect())
    }
}

fn write(session: &Session, current: &Computed, format: Format, lang: Lang) -> File {
    let lab = session.lab();
    let outcome = &*current.outcome;
    let (media_type, text, size) = match format {
        Format::Csv => ("text/csv", download::csv(outcome), None),
        Format::Json => ("application/json", format!("{:#}", download::json(lab, outcome, &current.inputs)), None),
        Format::Svg | Format::Png => {
            let (text, size) = download::svg(lab, outcome, &session.context(lang));
            ("image/svg+xml", text, Some(size))
        }
    };
    let name = format!("{}.{}", lab.file_stem, format.extension());
    File { name, media_type, text, raster_size: size.filter(|_| format == Format::Png) }
}
