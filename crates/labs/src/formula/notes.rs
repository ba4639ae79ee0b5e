//! The notes under the lab's charts.

use crate::view::{Context, Shown, Tone, View};
use ashlab_analysis::formula::Analysis;
use ashlab_engine::formula::MAX_STATES;
use ashlab_schema::error::excerpt;
use ashlab_text::formula as text;
use ashlab_text::{names, say};

impl Shown<Analysis> {
    pub(super) fn add_notes(&self, view: &mut View, cx: &Context) {
        self.add_warnings(view, cx);
        let lang = cx.lang;
        let runs = self.seeds.len();
        // The verdict has the first.
        for sentence in self.threshold_sentences(cx).into_iter().skip(1) {
            view.note(Tone::Plain, sentence);
        }
        if self.leads_with_odds() && self.length() > 1 {
            view.note(Tone::Plain, lang.paragraph(&[self.behaviours(lang), self.gain(lang)]));
        }
        if self.odds().sample.is_none() {
            view.note(Tone::Plain, say!(lang, text::EXACT_NOTE, runs));
        }
        if self.could_solve {
            view.note(Tone::Plain, say!(lang, text::COULD_SOLVE_NOTE));
        }
        if self.odds().last_turn.bins.len() > 1 {
            view.note(Tone::Plain, say!(lang, text::HELD_NOTE, turns = self.summary.judged_turns));
        }
        if !self.leads_with_odds() {
            view.note(Tone::Plain, say!(lang, text::WITHIN_NOTE));
        }
        let stock = self.quoted(lang, self.chosen_stock());
        view.note(Tone::Plain, say!(lang, text::GAIN_NOTE, stock, amount = self.lead.head_start.amount));
    }

    fn add_warnings(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let runs = self.seeds.len();
        if let Some(stoppage) = self.stoppage(cx) {
            view.note(Tone::Warning, stoppage);
        }
        if self.refusal.is_some() {
            view.note(Tone::Warning, say!(lang, text::REFUSED_NOTE, max = MAX_STATES, runs));
        }
        if runs < self.runs_asked {
            view.note(Tone::Warning, say!(lang, text::FEWER_RUNS, runs, asked = self.runs_asked));
        }
        if let Some(name) = &self.missing_stock {
            let stock = self.quoted(lang, self.chosen_stock());
            view.note(Tone::Warning, say!(lang, text::NO_SUCH_STOCK, name = excerpt(name), stock));
        }
        let unread = self.program().knobs().iter().enumerate().filter(|(_, knob)| !knob.is_read);
        let unread: Vec<String> = unread.map(|(at, _)| names::knob(lang, self.program(), at).to_owned()).collect();
        if !unread.is_empty() {
            view.note(Tone::Warning, say!(lang, text::UNREAD, knobs = lang.list(&unread)));
        }
    }
}
