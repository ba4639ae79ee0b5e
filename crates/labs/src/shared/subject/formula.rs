//! A formula.

use super::{ExactWording, Subject, Wording};
use ashlab_engine::formula::Formula;
use ashlab_engine::system::{Dial, Observable, Simulation, System};
use ashlab_text::formula as text;
use ashlab_text::{Lang, Text, measure, names};

static WORDING: Wording = Wording {
    rules: text::KNOBS,
    loss_counts: [text::LOST, text::STOPPED, text::UNDECIDED],
    ending_zones: [text::LOST, text::STOPPED, text::UNDECIDED],
    loss_split: text::LOSSES,
    endings: text::ENDINGS,
    select_hint: ashlab_text::battle::SELECT_HINT,
    no_win: measure::NO_WIN,
    no_loss: measure::NO_LOSS,
    unread_dials: text::UNREAD,
    exact: ExactWording {
        name: text::ALL_OUTCOMES,
        note: text::EXACT_ANALYSIS_NOTE,
        compared: text::EXACT_COMPARED,
        cell_rate: text::EXACT_CELL_RATE,
        loss_split: text::EXACT_LOSSES,
        caveat: None,
    },
};

impl Subject for Formula {
    fn wording(&self) -> &'static Wording {
        &WORDING
    }

    fn dial_label(&self, lang: Lang, dial: Dial) -> String {
        match dial {
            Dial::Knob(position) => names::knob(lang, self.program(), position).to_owned(),
            _ => self.name(dial),
        }
    }

    fn observable_label(&self, lang: Lang, observable: Observable) -> String {
        match observable {
            Observable::Stock(position) => names::stock(lang, self.program(), position),
            _ => names::observable(lang, self.observable_name(observable)),
        }
        .to_owned()
    }

    fn exact_choice(&self) -> Option<Text> {
        self.program().has_chance().then_some(text::ALL_OUTCOMES)
    }

    fn as_written(&self) -> Option<System> {
        Some(Formula::new(self.program().clone()).into())
    }
}
