//! The public functions, on JSON values. The wasm exports are thin wrappers, so native tests cover the same code.

use ashlab_analysis::plan::Plan;
use ashlab_analysis::{self as analysis, battle_log, coupling, critical, measure, region, scan, seek, synergy};
use ashlab_engine::player::Player;
use ashlab_engine::recurrence::{self, Loop};
use ashlab_engine::system::Fight;
use ashlab_import as import;
use ashlab_input::{file, slips, unread};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::{Spec, SystemSpec};
use ashlab_schema::{Problem, Result, formula, limits, script};
use serde_json::{Value, json};

/// The knobs of each config. Analyses that share a file pass over each other's keys.
type Knobs = [&'static [&'static Knob]];
static LOOP: &Knobs = &[analysis::feedback::KNOBS, analysis::delay::KNOBS, analysis::stability::KNOBS];
static COUPLING: &Knobs = &[coupling::KNOBS, synergy::KNOBS];
static SCAN: &Knobs = &[scan::KNOBS, critical::KNOBS];
static REGION: &Knobs = &[region::config::KNOBS];

fn check_keys(spec: &Value, config: &Value, knobs: &Knobs) -> Result<()> {
    slips::check_spec(spec)?;
    slips::check_config(config, &knobs.concat())
}

/// The spec of an analysis that plays no battle.
fn loop_spec(spec: &Value, config: &Value) -> Result<Spec> {
    check_keys(spec, config, LOOP)?;
    Spec::read(spec)
}

/// The system to run, once nothing that was meant for it would be passed over.
fn system(spec: &Value, config: &Value, knobs: &Knobs) -> Result<SystemSpec> {
    check_keys(spec, config, knobs)?;
    let system = SystemSpec::read(spec)?;
    unread::check_read(spec)?;
    Ok(system)
}

fn spec_for(spec: &Value, config: &Value, knobs: &Knobs) -> Result<SystemSpec> {
    system(spec, config, knobs)?.with_player_of(&JsonCursor::root(config))
}

/// An analysis that takes any kind of system, and so an author's engine too.
pub(crate) struct Analysis {
    knobs: &'static Knobs,
    plan: fn(SystemSpec, &Value) -> Result<Plan<Value>>,
}

impl Analysis {
    pub(crate) fn run(&self, spec: &Value, config: &Value) -> Result<Value> {
        (self.plan)(spec_for(spec, config, self.knobs)?, config)?.try_run()
    }

    /// `run_batch` answers a request of [`ashlab_schema::external`]. `spec` is JSON text, whose keys keep their order.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn run_on_engine(
        &self,
        name: &str,
        spec: &str,
        config: Value,
        run_batch: impl Fn(&str) -> String,
    ) -> Result<Value> {
        use ashlab_engine::external::{BatchQueue, Engine};
        use ashlab_schema::{external, source::SpecSource};

        slips::check_config(&config, &self.knobs.concat())?;
        let spec = SpecSource::for_engine(&Engine::new(name, ""), spec)?.read()?;
        let spec = SystemSpec::clone(&spec).with_player_of(&JsonCursor::root(&config))?;
        let plan = self.plan;
        Plan::probed(move || plan(spec.clone(), &config))?.try_run_by(&mut |job| {
            let mut queue = BatchQueue::new(job);
            while let Some(batch) = queue.take() {
                let reply = external::read_reply(&run_batch(&external::request(&batch)));
                queue.answer(batch, reply);
            }
            queue.tally()
        })
    }
}

pub(crate) static COUPLING_MATRIX: Analysis =
    Analysis { knobs: COUPLING, plan: |spec, config| Ok(coupling::plan(spec, config)?.map(|report| json!(report))) };
pub(crate) static SYNERGY_MATRIX: Analysis =
    Analysis { knobs: COUPLING, plan: |spec, config| Ok(synergy::plan(spec, config)?.map(|report| json!(report))) };
pub(crate) static CRITICAL_POINT: Analysis =
    Analysis { knobs: SCAN, plan: |spec, config| Ok(critical::plan(spec, config)?.map(|found| json!(found.report))) };
pub(crate) static GOAL_SEEK: Analysis = Analysis {
    knobs: &[seek::KNOBS],
    plan: |spec, options| Ok(seek::plan(spec, options)?.map(|report| json!(report))),
};
pub(crate) static PHASE_SCAN: Analysis = Analysis { knobs: SCAN, plan: plan_scan };
pub(crate) static PHASE_SCAN_WARN: Analysis =
    Analysis { knobs: SCAN, plan: |spec, config| Ok(plan_scan(spec, config)?.map(robustness)) };
pub(crate) static REGION_SCAN: Analysis = Analysis { knobs: REGION, plan: plan_region };
pub(crate) static REGION_SCAN_WARN: Analysis =
    Analysis { knobs: REGION, plan: |spec, config| Ok(plan_region(spec, config)?.map(robustness)) };

fn plan_scan(spec: SystemSpec, config: &Value) -> Result<Plan<Value>> {
    Ok(scan::plan(spec, config)?.with_follow_up(scan::Scan::follow_up).map(|scan| json!(scan.report)))
}

fn plan_region(spec: SystemSpec, config: &Value) -> Result<Plan<Value>> {
    Ok(region::plan(spec, config)?.with_follow_up(region::Region::follow_up).map(|region| json!(region.report)))
}

fn robustness(mut report: Value) -> Value {
    report["robustness"].take()
}

/// An absent argument is `null`.
pub fn run_loop(
    gain: &Value,
    injection: &Value,
    turns: &Value,
    x0: &Value,
    delay: &Value,
    history: &Value,
) -> Result<Value> {
    let rule = read_loop(gain, injection)?;
    let turns = JsonCursor::named(turns, "turns").int(recurrence::TURNS)?;
    let x0 = JsonCursor::named(x0, "x0").int(recurrence::STATE)?;
    let delay = if delay.is_null() { 0 } else { JsonCursor::named(delay, "delay").int(recurrence::DELAY)? };
    let mut opening = match history {
        Value::Null => Vec::new(),
        given => JsonCursor::named(given, "history").ints(recurrence::STATE, (0, limits::HISTORY))?,
    };
    if opening.is_empty() {
        opening.push(x0);
    }
    let series = rule.run(&opening, delay as usize, turns as usize);
    match series.overflow_at {
        Some(turn) => Err(Problem::Overflow { turn }.at("turns")),
        None => Ok(json!(series.xs)),
    }
}

pub fn fixed_band(gain: &Value, injection: &Value) -> Result<Value> {
    Ok(json!(read_loop(gain, injection)?.fixed_band()))
}

fn read_loop(gain: &Value, injection: &Value) -> Result<Loop> {
    let term = |value, name| JsonCursor::named(value, name).int(recurrence::TERM);
    Ok(Loop { gain: term(gain, "gain")?, injection: term(injection, "injection")? })
}

pub fn run_spec(spec: &Value, actions: &Value) -> Result<Value> {
    slips::check_spec(spec)?;
    unread::check_read(spec)?;
    let spec = Spec::read(spec)?;
    let player = if actions.is_null() {
        spec.player
    } else {
        Player::scripted(script::read(&JsonCursor::named(actions, "actions"))?)
    };
    let fight = Fight { game: spec.game, player };
    if fight.player.solves() {
        return Ok(json!(battle_log::report(battle_log::plan(fight, spec.seed).try_run()?.outcome)));
    }
    Ok(json!(battle_log::report(fight.table().fight(spec.seed))))
}

pub fn run_formula(spec: &Value) -> Result<Value> {
    slips::check_spec(spec)?;
    let spec = JsonCursor::root(spec);
    let formula = formula::read(&spec)?;
    let seed = formula::read_seed(&spec)?;
    Ok(json!(analysis::formula::run::Report::new(formula.program(), formula.run(seed))))
}

pub fn observe(spec: &Value, options: &Value) -> Result<Value> {
    Ok(json!(measure::observe(system(spec, options, &[measure::OBSERVE_KNOBS])?, options)?.try_run()?))
}

pub fn win_plane(spec: &Value, options: &Value) -> Result<Value> {
    Ok(json!(measure::win_plane(system(spec, options, &[measure::PLANE_KNOBS])?, options)?.try_run()?))
}

pub fn feedback(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(analysis::feedback::report(&loop_spec(spec, config)?, config)?))
}

pub fn delay(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(analysis::delay::report(&loop_spec(spec, config)?, config)?))
}

pub fn coupling_matrix(spec: &Value, config: &Value) -> Result<Value> {
    COUPLING_MATRIX.run(spec, config)
}

pub fn phase_scan(spec: &Value, config: &Value) -> Result<Value> {
    PHASE_SCAN.run(spec, config)
}

pub fn phase_scan_warn(spec: &Value, config: &Value) -> Result<Value> {
    PHASE_SCAN_WARN.run(spec, config)
}

pub fn region_scan(spec: &Value, config: &Value) -> Result<Value> {
    REGION_SCAN.run(spec, config)
}

pub fn region_scan_warn(spec: &Value, config: &Value) -> Result<Value> {
    REGION_SCAN_WARN.run(spec, config)
}

pub fn stability_map(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(analysis::stability::report(&loop_spec(spec, config)?, config)?))
}

pub fn critical_point(spec: &Value, config: &Value) -> Result<Value> {
    CRITICAL_POINT.run(spec, config)
}

pub fn synergy_matrix(spec: &Value, config: &Value) -> Result<Value> {
    SYNERGY_MATRIX.run(spec, config)
}

pub fn goal_seek(spec: &Value, options: &Value) -> Result<Value> {
    GOAL_SEEK.run(spec, options)
}

pub fn deck_report(spec: &Value, options: &Value) -> Result<Value> {
    Ok(json!(
        analysis::deck::plan(&spec_for(spec, options, &[analysis::deck::KNOBS])?.battle()?, options)?
            .with_follow_up(analysis::deck::Report::follow_up)
            .try_run()?
    ))
}

pub fn campaign(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(
        analysis::campaign::plan(spec_for(spec, config, &[analysis::campaign::config::KNOBS])?, config)?.try_run()?
    ))
}

pub fn import_deck(spec: &Value, bytes: &[u8]) -> Result<Value> {
    import_columns(spec, bytes, &Value::Null)
}

/// `columns` says what some headings are, such as `{ "mp_cost": "cost", "rarity": null }`.
pub fn import_columns(spec: &Value, bytes: &[u8], columns: &Value) -> Result<Value> {
    slips::check_spec(spec)?;
    let choices = import::read_choices(&JsonCursor::named(columns, "columns"))?;
    Ok(json!(import::import_with(&file::check_spec(spec.clone(), Vec::new())?.spec, bytes, &choices)?))
}

pub fn load_config(bytes: &[u8]) -> Result<Value> {
    let mut notices = Vec::new();
    let config = file::part_of(file::read_document(bytes, &mut notices)?, "config");
    Ok(json!({ "config": config, "notices": notices }))
}

pub fn load_spec(bytes: &[u8]) -> Result<Value> {
    Ok(json!(file::load_spec(bytes)?))
}
