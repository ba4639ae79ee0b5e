//! A lab's result as files.

use super::view::{Context, Outcome};
use super::{Lab, caption};
use crate::export::{csv, json};
use ashlab_charts::svg;
use ashlab_charts::{Canvas, Theme};
use ashlab_input::overrides::Inputs;
use ashlab_text::{Lang, shell};
use serde_json::Value;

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

/// `inputs` are those that the outcome was computed from.
pub fn json(lab: &Lab, outcome: &dyn Outcome, inputs: &Inputs) -> Value {
    json::document(lab.id, inputs, &outcome.report())
}

impl Lab {
    /// What an author has called their formula.
    pub fn own_title<'a>(&self, inputs: &'a Inputs) -> Option<&'a str> {
        inputs.get(super::formula::TITLE.path).as_str().filter(|title| self.edits_formula() && !title.is_empty())
    }

    pub fn heading(&self, lang: Lang) -> String {
        format!("{} {}", self.chapter, self.title.get(lang)).trim_start().to_owned()
    }
}
