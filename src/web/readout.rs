//! The read-out under a pointer or the keyboard's cursor. It draws on an overlay, so moving it redraws no chart.

use super::dom;
use super::instance::Instance;
use crate::chart::{Canvas, Hits, Spot, tooltip};
use crate::lab::named::FigureId;
use crate::session::Session;
use crate::text::Lang;

/// A chart on screen.
pub struct Chart {
    pub figure: usize,
    pub id: FigureId,
    pub canvas: Canvas,
    pub hits: Hits,
}

#[derive(Default)]
pub struct Readout {
    charts: Vec<Chart>,
    /// The figure and the spot being read.
    pub at: Option<(usize, Spot)>,
    /// The pointer's read-outs are seen; only the keyboard's are also spoken.
    pub spoken: bool,
    pub pressed: bool,
}

impl Readout {
    pub fn chart(&self, figure: usize) -> Option<&Chart> {
        self.charts.iter().find(|chart| chart.figure == figure)
    }

    pub fn set_charts(&mut self, charts: Vec<Chart>) {
        self.charts = charts;
        self.at = self.at.filter(|&(figure, spot)| self.chart(figure).is_some_and(|chart| chart.hits.holds(spot)));
    }

    pub fn draw(&self, instance: &Instance, session: &Session, lang: Lang) {
        instance.find(".readout").iter().for_each(|old| old.remove());
        self.show(instance, session, lang);
    }

    fn show(&self, instance: &Instance, session: &Session, lang: Lang) -> Option<()> {
        let (figure, spot) = self.at?;
        let chart = self.chart(figure)?;
        let lines = session.current()?.outcome.readout(chart.id, spot, &session.context(lang));
        let readout = dom::create(&tooltip(&chart.canvas, &chart.hits, spot, &lines), true).ok()?;
        instance.find(&format!("[data-figure='{figure}'] .overlay"))?.append_with_node_1(&readout).ok()?;
        if self.spoken {
            instance.find(".spoken")?.set_text_content(Some(&lang.sentence(&lines)));
        }
        Some(())
    }
}
