//! A lab's part of a link: the reader's changes, the chart that they chose, and the lesson in progress.

use super::LoadedLab;
use crate::lesson::Progress;
use ashlab_input::link::{Link, PARAGRAPH, Pairs};
use ashlab_schema::Error;

/// The position of the selected chart, where charts are shown as tabs.
const CHART: &str = "view.chart";

pub(super) fn take_chart(pairs: &mut Pairs) -> Option<usize> {
    let chart = pairs.extract_if(.., |(key, value)| key == CHART && value.parse::<usize>().is_ok()).last()?;
    chart.1.parse().ok()
}

impl LoadedLab {
    fn chart_pair(&self) -> Option<(String, String)> {
        (self.showing.tab > 0).then(|| (CHART.to_owned(), self.showing.tab.to_string()))
    }

    /// All that [`LoadedLab::restore`] needs.
    pub fn to_pairs(&self) -> Pairs {
        let own = self.session.own();
        let mut pairs = self.editor().map_or_else(|| own.changes(), |editor| editor.to_pairs(own));
        match self.progress() {
            Some(progress) => pairs.extend(progress.to_pairs()),
            None => pairs.extend(self.chart_pair()),
        }
        pairs
    }

    /// The lab as it is on screen, whatever its settings started from.
    pub fn shown_pairs(&self) -> Pairs {
        self.session.settings.differences().into_iter().chain(self.chart_pair()).collect()
    }

    /// What "Copy link" gives.
    pub fn link(&self) -> Link {
        let id = self.session.lab().id;
        let mut link = Link::to(id);
        link.attributes.extend(self.showing.paragraph.clone().map(|paragraph| (PARAGRAPH.to_owned(), paragraph)));
        link.add(id, self.preset_edits.write_link(self.shown_pairs(), false));
        link
    }

    /// Shows exactly what a link holds. Returns an error for each pair that it could not use.
    pub(crate) fn restore(&mut self, mut pairs: Pairs) -> Vec<Error> {
        let progress = Progress::take_from(&mut pairs);
        // An embedded lab opens on its author's chart.
        self.showing.tab = take_chart(&mut pairs).unwrap_or(if self.is_shared { 0 } else { self.showing.tab });
        self.session.end_lesson();
        let settings = &mut self.session.settings;
        let mut errors = match &mut self.editor {
            Some(editor) => editor.restore(settings, pairs),
            None => settings.restore(&pairs),
        };
        errors.extend(progress.iter().flat_map(|progress| self.resume(progress)));
        self.downloads.clear();
        self.fall_behind();
        errors
    }
}
