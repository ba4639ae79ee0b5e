//! What the editor says of settings and of its checks.

use super::Editor;
use super::check::{Lack, Verdict};
use ashlab_input::link::Pairs;
use ashlab_schema::card::CARDS;
use ashlab_schema::error::excerpt;
use ashlab_schema::formula::TEXT;
use ashlab_session::lesson::NumberQuestion;
use ashlab_text::{Lang, errors, say, writing as text};

impl Editor {
    /// Knobs go by their labels, where the lab on screen has them.
    pub fn describe(&self, pairs: &Pairs, lang: Lang) -> String {
        let panel = self.seen.as_ref().map(|seen| seen.settings.panel(lang, None));
        let describe = |(path, value): &(String, String)| {
            let control = panel.as_ref().and_then(|panel| panel.find(path));
            let option = control.and_then(|control| control.options.iter().find(|(known, _)| known == value));
            let (label, value) =
                (control.map_or(path, |control| &control.label), option.map_or(value, |(_, name)| name));
            match path {
                _ if path == CARDS.path => say!(lang, text::OWN_CARDS),
                _ if path == TEXT.path => say!(lang, text::OWN_FORMULA),
                _ => format!("{label} = {}", excerpt(value)),
            }
        };
        lang.list(&pairs.iter().map(describe).collect::<Vec<_>>())
    }
}

impl Verdict {
    /// `position` is that of its step.
    pub fn describe(&self, editor: &Editor, position: usize, lang: Lang) -> String {
        match self {
            Verdict::Lacks(Lack::Title) => say!(lang, text::LACKS_TITLE),
            Verdict::Lacks(Lack::Question) => say!(lang, text::LACKS_QUESTION),
            Verdict::Lacks(Lack::Choice) => say!(lang, text::LACKS_CHOICE),
            Verdict::Lacks(Lack::Answer) => say!(lang, text::LACKS_ANSWER),
            Verdict::Lacks(Lack::Figure) => say!(lang, text::LACKS_FIGURE),
            Verdict::Lacks(Lack::Tolerance) => say!(lang, text::LACKS_TOLERANCE),
            Verdict::Lacks(Lack::Bound) => say!(lang, text::LACKS_BOUND),
            Verdict::Lacks(Lack::Knob) => say!(lang, text::LACKS_KNOB),
            Verdict::Lacks(Lack::Formula) => say!(lang, text::LACKS_FORMULA),
            Verdict::Checking { tried: 0 } => say!(lang, text::CHECKING),
            Verdict::Checking { tried } => say!(lang, text::SEARCHING, tried),
            Verdict::Refused(error) => errors::message(lang, error, None),
            Verdict::NoNumber => say!(lang, text::NO_NUMBER),
            Verdict::MetAtStart => say!(lang, text::MET_AT_START),
            Verdict::NoSolution { tried } => say!(lang, text::NO_SOLUTION, tried),
            Verdict::Ready => say!(lang, text::READY),
            Verdict::Number(answer) => {
                let sketch = &editor.draft.sketches[position];
                let answer = NumberQuestion { path: sketch.figure.clone(), tolerance: 0 }.with_unit(answer);
                say!(lang, (if sketch.reveal.is_empty() { text::READY_TO_READ } else { text::READY_NUMBER }), answer)
            }
            Verdict::Solved(solution) => say!(lang, text::SOLVED, solution = editor.describe(solution, lang)),
        }
    }
}
