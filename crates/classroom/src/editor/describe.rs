//! Describes settings and check results to the author.

use super::Editor;
use super::check::{CheckResult, Missing};
use ashlab_input::link::Pairs;
use ashlab_schema::card::CARDS;
use ashlab_schema::error::excerpt;
use ashlab_schema::kind::is_definition;
use ashlab_session::lesson::NumberQuestion;
use ashlab_text::{Lang, errors, say, writing as text};

impl Editor {
    /// Names each knob by its label if the lab on screen has it, and otherwise by its path.
    pub(crate) fn describe(&self, pairs: &Pairs, lang: Lang) -> String {
        let panel = self.snapshot.as_ref().map(|snapshot| snapshot.settings.panel(lang, None));
        let describe = |(path, value): &(String, String)| {
            let control = panel.as_ref().and_then(|panel| panel.find(path));
            let option = control.and_then(|control| control.options.iter().find(|(known, _)| known == value));
            let label = control.map_or(path, |control| &control.label);
            let value = option.map_or(value, |(_, name)| name);
            match path {
                _ if path == CARDS.path => say!(lang, text::OWN_CARDS),
                _ if is_definition(path) => say!(lang, text::OWN_FORMULA),
                _ => format!("{label} = {}", excerpt(value)),
            }
        };
        lang.list(&pairs.iter().map(describe).collect::<Vec<_>>())
    }
}

impl CheckResult {
    /// `position` is the position of the checked step.
    pub(crate) fn describe(&self, editor: &Editor, position: usize, lang: Lang) -> String {
        match self {
            CheckResult::Missing(Missing::Title) => say!(lang, text::LACKS_TITLE),
            CheckResult::Missing(Missing::Question) => say!(lang, text::LACKS_QUESTION),
            CheckResult::Missing(Missing::Choice) => say!(lang, text::LACKS_CHOICE),
            CheckResult::Missing(Missing::Answer) => say!(lang, text::LACKS_ANSWER),
            CheckResult::Missing(Missing::Figure) => say!(lang, text::LACKS_FIGURE),
            CheckResult::Missing(Missing::Tolerance) => say!(lang, text::LACKS_TOLERANCE),
            CheckResult::Missing(Missing::Bound) => say!(lang, text::LACKS_BOUND),
            CheckResult::Missing(Missing::Knob) => say!(lang, text::LACKS_KNOB),
            CheckResult::Missing(Missing::Formula) => say!(lang, text::LACKS_FORMULA),
            CheckResult::Checking { tried: 0 } => say!(lang, text::CHECKING),
            CheckResult::Checking { tried } => say!(lang, text::SEARCHING, tried),
            CheckResult::Refused(error) => errors::message(lang, error, None),
            CheckResult::NoNumber => say!(lang, text::NO_NUMBER),
            CheckResult::MetAtStart => say!(lang, text::MET_AT_START),
            CheckResult::NoSolution { tried } => say!(lang, text::NO_SOLUTION, tried),
            CheckResult::Ready => say!(lang, text::READY),
            CheckResult::Number(answer) => {
                let step = &editor.draft.steps[position];
                let answer = NumberQuestion { path: step.figure.clone(), tolerance: 0 }.with_unit(*answer);
                say!(lang, (if step.reveal.is_empty() { text::READY_TO_READ } else { text::READY_NUMBER }), answer)
            }
            CheckResult::Solved(solution) => say!(lang, text::SOLVED, solution = editor.describe(solution, lang)),
        }
    }
}
