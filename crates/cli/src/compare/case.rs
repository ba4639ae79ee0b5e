//! One run to compare two engines on: how it is drawn, and how it is made smaller.

use ashlab_engine::battle::{Action, Script};
use ashlab_engine::chance::{Rng, Seed};
use ashlab_engine::external::SpecDial;
use std::collections::BTreeMap;

const MAX_TURNED: u32 = 8;
const MAX_TURNS: u32 = 20;
/// Some lie past the end of a hand, which an engine must cope with too.
const HAND_POSITIONS: u32 = 6;
/// A shrunk case is tried on these seeds too.
const SMALL_SEEDS: std::ops::Range<Seed> = 0..16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    /// The dials that differ from the spec as written, by their position.
    pub turned: BTreeMap<usize, i64>,
    /// `None` leaves the actions to the spec.
    pub actions: Option<Vec<Action>>,
    pub seed: Seed,
}

/// From nearly nothing to twice the written value. A number that is written above zero stays so, as a divisor must.
fn random_value(dial: &SpecDial, rng: &mut Rng) -> i64 {
    let reach = u32::try_from(2 * dial.written.abs() + 4).unwrap_or(u32::MAX);
    let size = i64::from(rng.below(reach)) + i64::from(dial.written != 0);
    if dial.written < 0 { -size } else { size }
}

fn random_actions(rng: &mut Rng) -> Vec<Action> {
    let mut actions = Vec::new();
    for _ in 0..=rng.below(MAX_TURNS) {
        let plays = rng.below(HAND_POSITIONS);
        actions.extend((0..plays).map(|_| Action::Play(rng.below(HAND_POSITIONS) as u8)));
        actions.push(Action::EndTurn);
    }
    actions
}

/// `length`, its half, its quarter, and so on down to one.
fn halvings(length: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(length), |length| Some(length / 2)).take_while(|&length| length > 0)
}

impl Case {
    /// `dials` is not empty.
    pub(crate) fn random(dials: &[SpecDial], has_actions: bool, rng: &mut Rng) -> Case {
        let mut turned = BTreeMap::new();
        for _ in 0..rng.below(MAX_TURNED + 1) {
            let position = rng.below(dials.len() as u32) as usize;
            turned.insert(position, random_value(&dials[position], rng));
        }
        turned.retain(|&position, value| *value != dials[position].written);
        Case { turned, actions: has_actions.then(|| random_actions(rng)), seed: rng.draw() }
    }

    pub(crate) fn script(&self) -> Option<Script> {
        self.actions.clone().map(Script::from)
    }

    /// Fewer turned dials come first, then fewer actions, smaller turns of the dials, and a lower seed.
    pub(crate) fn size(&self, dials: &[SpecDial]) -> impl Ord + use<> {
        let distances = self.turned.iter().map(|(&position, value)| value.abs_diff(dials[position].written));
        (self.turned.len(), self.actions.as_ref().map(Vec::len), distances.sum::<u64>(), self.seed)
    }

    /// The cases that are one step smaller.
    pub(crate) fn smaller(&self, dials: &[SpecDial]) -> Vec<Case> {
        let mut cases = Vec::new();
        for (&position, &value) in &self.turned {
            let written = dials[position].written;
            for step in halvings(value.abs_diff(written)) {
                let mut case = self.clone();
                case.turned.insert(position, value + (written - value).signum() * step as i64);
                case.turned.retain(|&position, value| *value != dials[position].written);
                cases.push(case);
            }
        }
        let actions = self.actions.as_deref().unwrap_or_default();
        for length in halvings(actions.len() as u64).map(|length| length as usize) {
            for start in (0..actions.len()).step_by(length) {
                let kept = [&actions[..start], &actions[actions.len().min(start + length)..]].concat();
                cases.push(Case { actions: Some(kept), ..self.clone() });
            }
        }
        cases
    }

    /// The same on other seeds. A smaller case may differ only with another shuffle.
    pub(crate) fn reseeded(&self) -> impl Iterator<Item = Case> {
        SMALL_SEEDS.map(|seed| Case { seed, ..self.clone() })
    }
}
