//! A formula.

use super::{Subject, Wording};
use ashlab_engine::formula::Formula;
use ashlab_engine::system::{Dial, Observable, Simulation, System};
use ashlab_text::formula as text;
use ashlab_text::{Lang, measure, names};

static WORDING: Wording = Wording {
    rules: text::KNOBS,
    loss_counts: [text::LOST, text::STOPPED, text::UNDECIDED],
    territories: [text::LOST, text::STOPPED, text::UNDECIDED],
    loss_split: text::LOSSES,
    endings: text::ENDINGS,
    no_win: measure::NO_WIN,
    no_loss: measure::NO_LOSS,
    unread_dials: text::UNREAD,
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

    fn as_written(&self) -> Option<System> {
        Some(Formula::new(self.program().clone()).into())
    }
}
