//! Steps that run on one formula, or on one list of cards. A fix that is made in any of them reaches the others.

use super::Editor;
use super::draft::DraftStep;
use ashlab_input::link::Pairs;
use ashlab_schema::card::CARDS;
use ashlab_schema::game::DECK;
use ashlab_schema::kind::is_definition;
use ashlab_text::examples::Example;

fn value<'a>(pairs: &'a Pairs, wanted: &str) -> Option<&'a String> {
    pairs.iter().find(|(path, _)| path == wanted).map(|(_, value)| value)
}

/// The author's own formula or cards in a start.
fn own_rules(start: &Pairs) -> Option<&(String, String)> {
    start.iter().find(|(path, text)| path == CARDS.path || is_definition(path) && Example::find(text).is_none())
}

/// Gives `start` the value that `path` has in `source`, or none.
fn copy_value(start: &mut Pairs, source: &Pairs, path: &str) {
    match (start.iter_mut().find(|(known, _)| known == path), value(source, path)) {
        (Some(pair), Some(value)) => pair.1.clone_from(value),
        (None, Some(value)) => start.push((path.to_owned(), value.clone())),
        (_, None) => start.retain(|(known, _)| known != path),
    }
}

impl Editor {
    /// The positions of the other steps that share the rules of the one on screen.
    pub(crate) fn sharing_steps(&self) -> Vec<usize> {
        let own = self.step();
        let Some(rules) = own_rules(&own.start) else { return Vec::new() };
        let shares = |other: &DraftStep| other.rules_group == own.rules_group && own_rules(&other.start) == Some(rules);
        (0..self.draft.steps.len()).filter(|&at| at != self.at && shares(&self.draft.steps[at])).collect()
    }

    /// Call when the start has changed. It restarts from the steps as they were at setup, so that undo reaches them too.
    pub(super) fn pass_on_rules(&mut self) {
        let at_setup = &self.at_setup.start;
        let start = self.step().start.clone();
        let fixed =
            own_rules(&start).filter(|&rules| own_rules(at_setup).is_some_and(|old| old.0 == rules.0 && old != rules));
        for before in &self.at_setup.sharing_steps {
            let Some(step) = self.draft.steps.iter_mut().find(|step| step.id == before.id) else { continue };
            step.start.clone_from(&before.start);
            step.start_before_fix.clone_from(&before.start_before_fix);
            let Some((path, _)) = fixed else { continue };
            step.start_before_fix = Some(before.start.clone());
            copy_value(&mut step.start, &start, path);
            if path == CARDS.path && value(&before.start, DECK.path) == value(at_setup, DECK.path) {
                copy_value(&mut step.start, &start, DECK.path);
            }
        }
    }

    /// From now on, the step on screen has rules of its own.
    pub(super) fn set_apart(&mut self) {
        let last = self.draft.steps.iter().map(|step| step.rules_group).max().unwrap_or(0);
        self.draft.steps[self.at].rules_group = last.saturating_add(1);
    }

    /// Takes back a fix that came from another step.
    pub(super) fn refuse_fix(&mut self) {
        let step = &mut self.draft.steps[self.at];
        if let Some(start) = step.start_before_fix.take() {
            step.start = start;
        }
    }
}
