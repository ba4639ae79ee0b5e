//! The controls that the `coupling` and `synergy` labs have in common.

use crate::Edit;
use crate::panel::Panel;
use crate::presets::{PresetFile, preset};
use crate::shared::centre::Centring;
use crate::shared::defaults::Defaults;
use ashlab_analysis::operating_point::{self as point, POINT_PARAM, POINT_VALUE};
use ashlab_input::link::Pairs;
use ashlab_schema::kind;
use ashlab_schema::value::KnobValue;
use ashlab_text::{battle, coupling as text, shell};

pub(crate) const PRESET: PresetFile = preset!("gd_mech_12_coupling.json");

/// `own` adds the lab's main controls, and `folded` those in its folded group.
pub(crate) fn controls(panel: &mut Panel, own: fn(&mut Panel), folded: fn(&mut Panel)) {
    let dial = panel.dial_at(&POINT_PARAM);
    // A probe runs longer than the five-turn script, so its useful range is wider.
    let point = &mut panel.add_for(dial, &POINT_VALUE, text::POINT_VALUE).knob;
    point.slider.1 = (2 * point.slider.1).clamp(point.slider.1.min(point.range.1), point.range.1);
    if panel.subject().has_declared_ranges() {
        panel.add(&point::STEP_PERMILLE, text::STEP_PERMILLE);
        panel.add(&point::STEP, text::LEAST_STEP);
    } else {
        panel.knob(&point::STEP);
    }
    own(panel);
    panel.player_and_seeds();
    panel.details();
    panel.fold(shell::MORE);
    panel.add_dials(&POINT_PARAM, text::POINT_PARAM);
    panel.add_dials(&point::ROWS, text::ROWS);
    folded(panel);
    if panel.plays_script(&point::PROBE_PATTERN) {
        panel.knob(&point::PROBE_PATTERN);
        panel.knob(&point::PROBE_TURNS);
    }
    panel.add(&point::SEEDS, battle::SEED_POOL);
    panel.rules(&[dial]);
    panel.cards();
}

/// A newly chosen dial starts from the value that it has in the spec.
pub(crate) fn linked_changes(edit: &Edit) -> Pairs {
    let dial =
        edit.value.as_str().filter(|_| edit.path == POINT_PARAM.path).and_then(|name| edit.system.find_dial(name));
    dial.map(|dial| (POINT_VALUE.path.to_owned(), edit.system.get(dial).to_string())).into_iter().collect()
}

pub(crate) fn centre(centring: &mut Centring) {
    if let Some(value) = centring.dial(&POINT_PARAM).map(|dial| centring.value(dial)) {
        centring.set(&POINT_VALUE, &value);
    }
}

pub(crate) fn set_defaults(defaults: &mut Defaults) {
    /// Dials differ in scale, so each is nudged by this share of its own range.
    const NUDGE_PERMILLE: i64 = 20;
    const SEEDS: i64 = 200;
    let system = defaults.system;
    let (dial, _) = defaults.along;
    defaults.set(&POINT_PARAM, system.name(dial));
    defaults.set(&POINT_VALUE, system.get(dial));
    defaults.set(&point::STEP, 1);
    if kind::of(system).has_declared_ranges() {
        defaults.set(&point::STEP_PERMILLE, NUDGE_PERMILLE);
    }
    defaults.set(
        &point::ROWS,
        KnobValue::from_iter(kind::of(system).leading_dials().into_iter().map(|dial| system.name(dial))),
    );
    defaults.set(&point::SEEDS, KnobValue::seed_range(1, defaults.seed_count(SEEDS)));
}
