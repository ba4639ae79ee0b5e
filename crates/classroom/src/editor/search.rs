//! The settings to try in looking for a challenge's solution: each knob alone, coarse to fine, and all of them at once.

use ashlab_input::link::Pairs;
use ashlab_labs::panel::Control;
use ashlab_schema::knob::Shape;
use ashlab_schema::value::KnobValue;
use ashlab_session::lesson::Lesson;
use ashlab_session::settings::{Settings, is_view};
use ashlab_text::Lang;

const MAX_TRIES: usize = 6000;
/// For one numeric knob.
const MAX_VALUES: usize = 4096;

/// The integers of a range: its ends, its middle, its quarters, and so on.
fn coarse_to_fine((low, high): (i64, i64)) -> Vec<i64> {
    let mut values = if low < high { vec![low, high] } else { vec![low] };
    let mut gaps = std::collections::VecDeque::from([(low, high)]);
    while let Some((below, above)) = gaps.pop_front().filter(|_| values.len() < MAX_VALUES) {
        let middle = below.midpoint(above);
        if below < middle && middle < above {
            values.push(middle);
            gaps.extend([(below, middle), (middle, above)]);
        }
    }
    values
}

/// What a student could give one knob with its sliders or its menu.
fn values_of(control: &Control) -> Vec<String> {
    let numbers = || coarse_to_fine(control.knob.slider).into_iter();
    match (control.knob.shape, control.value.as_list()) {
        _ if !control.options.is_empty() => control.options.iter().map(|(value, _)| value.clone()).collect(),
        (Shape::Int, _) => numbers().map(|number| number.to_string()).collect(),
        (Shape::Ints, Some(items)) => {
            let with_item = |(number, at): (i64, usize)| {
                let mut items = items.to_vec();
                items[at] = number.into();
                KnobValue::List(items).to_string()
            };
            numbers()
                .flat_map(|number| (0..items.len()).map(move |at| (number, at)))
                .take(MAX_TRIES)
                .map(with_item)
                .collect()
        }
        _ => Vec::new(),
    }
}

/// `start` is the lesson's. Each try is what a student's hand-in would hold.
pub(crate) fn tries(lesson: &Lesson, start: &Settings) -> Vec<Pairs> {
    let panel = start.panel(Lang::default(), lesson.offered_knobs());
    let controls = panel.groups.iter().flat_map(|group| &group.controls).filter(|control| !is_view(&control.path));
    let mut knobs: Vec<(&Control, Vec<String>)> = controls.map(|control| (control, values_of(control))).collect();
    knobs.retain(|(_, values)| !values.is_empty());
    let points = knobs.iter().fold(1_usize, |points, (_, values)| points.saturating_mul(values.len()));
    let mut tries = Vec::new();
    for round in 0..points.min(MAX_TRIES) {
        for (control, values) in &knobs {
            let value = values.get(round).filter(|value| **value != control.value.to_string());
            tries.extend(value.map(|value| vec![(control.path.clone(), value.clone())]));
        }
        if knobs.len() > 1 {
            // A prime stride visits every point of a small grid, and scatters over a large one.
            let mut point = (round as u128 * 0x1fff_ffff_ffff_ffff) % points as u128;
            let pick = |(control, values): &(&Control, Vec<String>)| {
                let at = (point % values.len() as u128) as usize;
                point /= values.len() as u128;
                (control.path.clone(), values[at].clone())
            };
            tries.push(knobs.iter().map(pick).collect());
        }
        if tries.len() >= MAX_TRIES {
            break;
        }
    }
    tries
}
