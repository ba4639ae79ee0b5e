//! The hand-ins that a teacher has taken for one assignment, as a browser keeps them. Marks are never stored.

use crate::hand_in::{HandIn, MAX_NAME_LENGTH, SheetId};
use ashlab_input::typed::narrow;
use std::collections::BTreeMap;

/// In order of arrival. A student's earlier hand-ins are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HandIns(pub(crate) Vec<HandIn>);

impl HandIns {
    pub(super) fn add(&mut self, hand_ins: impl IntoIterator<Item = HandIn>) {
        for hand_in in hand_ins {
            if !self.0.contains(&hand_in) {
                self.0.push(hand_in);
            }
        }
    }

    /// The hand-ins of each student, the latest last.
    pub(super) fn by_student(&self) -> impl Iterator<Item = Vec<&HandIn>> {
        let mut students: BTreeMap<SheetId, Vec<&HandIn>> = BTreeMap::new();
        for hand_in in &self.0 {
            students.entry(hand_in.sheet()).or_default().push(hand_in);
        }
        students.into_values().map(|mut own| {
            own.sort_by_key(|hand_in| hand_in.changed);
            own
        })
    }

    pub(crate) fn add_changes(&mut self, base: &HandIns, ours: &HandIns) {
        self.0.retain(|theirs| ours.0.contains(theirs) || !base.0.contains(theirs));
        self.add(ours.0.iter().filter(|hand_in| !base.0.contains(hand_in)).cloned());
    }
}

/// A key that sorts names without regard to case, and the numbers in them by value: 1, 2, 10.
pub(super) fn name_order(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().chars().map(narrow).collect();
    let runs = letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(String::from_iter);
    let padded = |run: String| match run.starts_with(|one: char| one.is_ascii_digit()) {
        true => format!("{run:0>width$}", width = MAX_NAME_LENGTH),
        false => run,
    };
    runs.map(padded).collect()
}
