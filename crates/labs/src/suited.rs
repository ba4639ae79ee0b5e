//! A config for a formula, since the presets name the dials and the ranges of a battle.

use super::Lab;
use ashlab_analysis::level::OBSERVABLE;
use ashlab_analysis::survey::{self, Levels, Survey};
use ashlab_engine::battle::Param;
use ashlab_engine::formula::Formula;
use ashlab_engine::system::{Dial, Observable, Simulation, System};
use ashlab_input::overrides::Inputs;
use ashlab_schema::card::split_path;
use ashlab_schema::cursor::follow;
use ashlab_schema::formula::{TEXT, is_in};
use ashlab_schema::knob::Shape;
use ashlab_schema::limits;
use ashlab_text::Lang;
use ashlab_text::examples::EXAMPLES;
use serde_json::{Value, json};

/// Seeds for a grid and for a point, where there is chance. Without it, two show that every seed agrees.
const GRID_SEEDS: u64 = survey::SEEDS as u64;
const POINT_SEEDS: u64 = 200;
const PLAIN_SEEDS: u64 = 2;
/// Knobs differ in scale, so each is nudged by this share of its own range.
const NUDGE_PERMILLE: i64 = 20;

impl Lab {
    /// The formula lab opens on an example, unless its files hold a formula.
    pub fn with_own_kind_of_spec(&self, mut files: Inputs) -> Inputs {
        if self.edits_formula() && !is_in(&files.spec) {
            files.put(TEXT.path, EXAMPLES[0].text(Lang::En).into());
        }
        files
    }

    /// What stands in for the files' config where that was written for a battle, and the system is a formula.
    pub fn suited_config(&self, files: &Inputs, system: &System) -> Option<Value> {
        let formula = system.as_formula().filter(|formula| self.is_set_for_battles(files, formula))?;
        let (all, mut suited) = (self.settings_for(formula)?, Inputs::default());
        for knob in self.knobs {
            if let Some(value) = follow(&all, knob.path) {
                suited.put(knob.path, value.clone());
            }
        }
        Some(suited.config)
    }

    /// Whether the config names a battle's dial that the formula lacks. Any other unknown name is the author's slip.
    fn is_set_for_battles(&self, files: &Inputs, formula: &Formula) -> bool {
        let naming = self.knobs.iter().filter(|knob| matches!(knob.shape, Shape::Name | Shape::Names));
        let values = naming.map(|knob| files.get(knob.path));
        let names = values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        let of_battles =
            |name: &&str| split_path(name).is_some() || Param::ALL.iter().any(|param| param.name() == *name);
        !self.edits_formula()
            && names.filter_map(Value::as_str).filter(of_battles).any(|name| formula.find_dial(name).is_none())
    }

    /// The knobs of every analysis, of which a lab takes its own. `None` for a formula with no knob.
    fn settings_for(&self, formula: &Formula) -> Option<Value> {
        let (program, name) = (formula.program(), |dial: Dial| formula.name(dial));
        let may_choose = self.knobs.iter().any(|knob| knob.path == OBSERVABLE.path);
        let measure = if program.can_win() || !may_choose { Observable::Win } else { Observable::Stock(0) };
        let [grid_seeds, point_seeds] = if program.has_chance() { [GRID_SEEDS, POINT_SEEDS] } else { [PLAIN_SEEDS; 2] };
        // The text alone decides the axes, so that they stay put while a knob is dragged.
        let as_written = System::from(Formula::new(program.clone()));
        let Survey { along, across, levels } = Survey::new(&as_written, measure, grid_seeds)?;
        let Levels { middle, band: (low, high), .. } = levels;

        let axis = |(dial, (from, to)): (Dial, (i64, i64)), values: i64| json!({ "param": name(dial), "from": from, "to": to, "step": ((to - from) / values).max(1) });
        let ((from, to), (first, last)) = (along.1, across.1);
        let coarse = (1..=((to - from) / 8).max(1)).rev().find(|step| (to - from) % step == 0).unwrap_or(1);
        let mut slices: Vec<i64> = (1..=5).map(|part| first + (last - first) * part / 6).collect();
        // The trials ran at the knob's own value, so that is one of the slices.
        let own = as_written.get(across.0).clamp(first, last);
        *slices.iter_mut().min_by_key(|slice| slice.abs_diff(own))? = own;
        slices.dedup();
        let varies = |observable: &Observable| match observable {
            Observable::Win => program.can_win(),
            Observable::Turn => program.can_win() || program.can_lose(),
            _ => true,
        };
        let observables: Vec<&str> =
            formula.observables().into_iter().filter(varies).map(|one| formula.observable_name(one)).collect();
        let most_cells = 6 * (to - from + 1);
        Some(json!({
            "observable": formula.observable_name(measure),
            "observables": observables,
            "operatingPoint": { "param": name(along.0), "value": formula.get(along.0) },
            "step": 1,
            "stepPermille": NUDGE_PERMILLE,
            "rows": formula.dials().into_iter().map(name).collect::<Vec<_>>(),
            "seeds": { "from": 1, "count": if self.id == super::seek::LAB.id { grid_seeds } else { point_seeds } },
            "seedPool": { "from": 1, "count": grid_seeds },
            "cellsPerScan": grid_seeds,
            "boundary": {
                "swept": name(along.0), "from": from, "to": to, "coarseStep": coarse,
                "fixedParam": name(across.0), "full2dColFrom": first, "full2dColTo": last, "fixedValues": slices,
            },
            "bisect": { "crossPermille": middle, "maxRounds": 10 },
            "budget": { "maxCells": most_cells, "maxRuns": most_cells * grid_seeds as i64 },
            "grid": { "row": axis(across, i64::MAX), "col": axis(along, 20) },
            "target": { "bandLo": low, "bandHi": high, "spreadMax": (high - low).min(limits::SAFE_INTEGER) },
            "subPools": 2,
            "free": if along.0 == across.0 { vec![axis(along, i64::MAX)] } else { vec![axis(along, i64::MAX), axis(across, i64::MAX)] },
            "slice": axis(along, 60),
            "exponentSweep": axis(along, i64::MAX),
            "exponent": { "windowMin": 1, "windowMax": 10, "windows": [] },
            "robustness": {
                "coarseStepCandidates": [], "bandWidths": [], "seedCounts": [], "largeFracPermille": 1000,
                "altPoolOffsets": [1000], "criticalDriftWarn": coarse, "winSpreadWarnPermille": 400,
                "exponentDriftWarnPermille": 1000,
            },
        }))
    }
}
