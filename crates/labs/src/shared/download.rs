//! A lab's result as files.

use crate::Lab;
use crate::export::csv;
use crate::shared::caption;
use crate::view::{Context, Outcome, TITLE};
use ashlab_charts::svg;
use ashlab_charts::{Canvas, Theme};
use ashlab_input::file::{EXPORT_FORMAT, EXPORT_VERSION};
use ashlab_input::overrides::Inputs;
use ashlab_text::{Lang, shell};
use serde_json::{Value, json};

/// Every chart on one light sheet, and the sheet's size.
pub fn svg(lab: &Lab, outcome: &dyn Outcome, cx: &Context) -> (String, (f64, f64)) {
    let canvas = Canvas { width: 860.0, height: 460.0, palette: Theme::Light.palette(), titled: true };
    let figures = outcome.view(cx).figures;
    let charts = figures.iter().filter(|figure| figure.board.is_none());
    let charts = charts.map(|figure| outcome.draw(figure.id, cx, &canvas).svg).collect();
    let mut captions =
        vec![format!("ashlab · {}", lab.own_title(cx.inputs).map_or_else(|| lab.heading(cx.lang), str::to_owned))];
    captions.extend(caption::settings(lab, cx, canvas.width));
    captions.extend(lab.plays_battles(cx.inputs).then(|| cx.say(shell::RECONSTRUCTION)));
    svg::sheet(&canvas, charts, &captions)
}

pub fn csv(outcome: &dyn Outcome) -> String {
    csv::write(&outcome.csv())
}

/// A report, with everything needed to compute it again. `inputs` are those that the outcome was computed from.
pub fn json(lab: &Lab, outcome: &dyn Outcome, inputs: &Inputs) -> Value {
    let mut download = json!({
        "format": EXPORT_FORMAT,
        "version": EXPORT_VERSION,
        "ashlab": env!("CARGO_PKG_VERSION"),
        "lab": lab.id,
        "spec": inputs.spec(),
        "config": inputs.config(),
        "report": outcome.report(),
    });
    if let Some((key, origin)) = inputs.spec().origin() {
        download[key] = origin;
    }
    download
}

impl Lab {
    /// What an author has called the lab.
    pub fn own_title<'a>(&self, inputs: &'a Inputs) -> Option<&'a str> {
        let title = inputs.config_reader().find(TITLE.path).ok()??.text().ok()?;
        (self.view_knobs.contains(&&TITLE) && !title.is_empty()).then_some(title)
    }

    pub fn heading(&self, lang: Lang) -> String {
        format!("{} {}", self.chapter, self.title.get(lang)).trim_start().to_owned()
    }
}
