//! A session on an author's engine, with this file as the engine's host.

use ashlab_charts::markup::Node;
use ashlab_charts::{Canvas, Theme};
use ashlab_engine::battle::Ending;
use ashlab_engine::external::{Batch, BatchQueue, Engine, FaultKind, Reply, RunResult};
use ashlab_engine::system::Simulation;
use ashlab_input::link::parse_pairs;
use ashlab_input::overrides::Inputs;
use ashlab_labs::{Lab, presets};
use ashlab_schema::source::SpecSource;
use ashlab_session::Session;
use ashlab_session::settings::Settings;
use ashlab_testing::{report, verdict};
use ashlab_text::Lang;
use serde_json::json;
use std::collections::BTreeSet;

const SPEC: &str = r#"{ "params": { "might": 10, "foes": 12, "luck": 0 }, "hero": { "hp": 5 } }"#;
const GRID: &str = "grid.col.from=4&grid.col.to=20&grid.col.step=4&grid.row.from=10&grid.row.to=13&seedPool=1..8";

/// Might, foes, luck and the seed.
type Run = [i64; 4];

fn runs_of(batch: &Batch) -> Vec<Run> {
    let mut runs = Vec::new();
    for cell in batch.cells.iter() {
        let [might, foes, luck] =
            ["might", "foes", "luck"].map(|name| cell.system.get(cell.system.find_dial(name).unwrap()));
        runs.extend(cell.seeds.iter().map(|&seed| [might, foes, luck, seed.into()]));
    }
    runs
}

/// A run takes 2 ms, and fails where luck is 13.
fn reply(batch: &Batch) -> Reply {
    let runs = runs_of(batch);
    let result = |&[might, foes, luck, seed]: &Run| RunResult {
        ending: if might + luck + seed % 5 > foes { Ending::Won } else { Ending::Died },
        integers: vec![("loot".to_owned(), might * seed)],
        reads: Vec::new(),
    };
    let results: Vec<RunResult> = runs.iter().take_while(|run| run[2] != 13).map(result).collect();
    let failure = Reply::failed(FaultKind::Threw, "unlucky").failure.filter(|_| results.len() < runs.len());
    Reply { micros: 2000 * results.len() as u64, results, failure }
}

fn open(lab: &str, engine: &Engine, overrides: &str) -> Session {
    let lab = Lab::find(lab).unwrap();
    let inputs = Inputs::new(SpecSource::for_engine(engine, SPEC).unwrap(), presets::inputs(lab).config());
    let mut session = Session::new(Settings::new(lab, inputs).unwrap());
    assert_eq!(session.settings.start_from(&parse_pairs(overrides)), []);
    session.update();
    session
}

fn region() -> Session {
    open("region", &Engine::new("toy.py", "0"), GRID)
}

fn set(session: &mut Session, overrides: &str) {
    assert_eq!(session.settings.apply(&parse_pairs(overrides)), []);
    session.update();
}

/// Runs the pending job, and gives the runs that it took.
fn run_job(session: &mut Session) -> Vec<Run> {
    let job = session.pending_job().unwrap().clone();
    let mut queue = BatchQueue::new(&job);
    let mut runs = Vec::new();
    while let Some(batch) = queue.take() {
        runs.extend(runs_of(&batch));
        let reply = reply(&batch);
        queue.answer(batch, reply);
    }
    assert!(queue.is_finished());
    session.deliver(job, queue.tally());
    runs
}

fn settle(session: &mut Session) -> Vec<Run> {
    std::iter::from_fn(|| session.pending_job().is_some().then(|| run_job(session))).flatten().collect()
}

fn texts<'a>(node: &'a Node, tag: &str) -> Vec<&'a str> {
    let own = (node.tag == tag).then_some(node.text.as_str());
    own.into_iter().chain(node.children.iter().flat_map(|child| texts(child, tag))).collect()
}

#[test]
fn a_run_is_repeated_only_to_check_it() {
    let mut session = region();
    let runs = settle(&mut session);
    let distinct = runs.iter().collect::<BTreeSet<_>>().len();
    assert_eq!(distinct, 17 * 4 * 8);
    assert_eq!(runs.len() - distinct, 4 + (distinct - 4).div_ceil(64));
}

#[test]
fn a_value_that_was_seen_needs_no_call() {
    let mut session = region();
    settle(&mut session);
    let first = report(&session).clone();
    // More of them than a session keeps tallies for.
    for luck in 1..=5 {
        set(&mut session, &format!("params.luck={luck}"));
        assert!(!settle(&mut session).is_empty());
    }
    for overrides in
        ["params.luck=1", "grid.col.to=15", "observable=loot", "observable=winPermille&grid.col.to=20&params.luck=0"]
    {
        set(&mut session, overrides);
        assert!(session.pending_job().is_none() && session.up_to_date().is_some(), "{overrides}");
    }
    assert_eq!(*report(&session), first);
}

#[test]
fn labs_on_one_engine_share_its_answers() {
    let engine = Engine::new("toy.py", "0");
    settle(&mut open("region", &engine, GRID));
    let coupling = open("coupling", &engine, "seeds=1..8&rows=might,foes");
    assert!(coupling.pending_job().is_none());
    assert_eq!(report(&coupling)["sumDelta"]["might"]["loot"], 36);
}

#[test]
fn coarse_cells_come_first_and_are_drawn_as_they_arrive() {
    let mut session = region();
    run_job(&mut session);
    let canvas = Canvas { width: 600.0, height: 400.0, palette: Theme::Light.palette(), titled: false };
    let mut queue = BatchQueue::new(session.pending_job().unwrap());
    let mut is_fine = Vec::new();
    let mut sketches = Vec::new();
    let mut seen = BTreeSet::new();
    while let Some(batch) = queue.take() {
        is_fine.extend(runs_of(&batch).into_iter().filter(|&run| seen.insert(run)).map(|[might, ..]| might % 4 != 0));
        let reply = reply(&batch);
        queue.answer(batch, reply);
        sketches.push(session.sketch(Lang::En, &canvas).unwrap());
    }
    assert!(is_fine.is_sorted() && !is_fine[0] && is_fine.contains(&true));
    sketches.dedup();
    assert!(sketches.len() > 20 && session.current().is_none());
}

#[test]
fn a_newer_job_waits_for_the_runs_that_a_cancelled_one_has_out() {
    let mut session = region();
    run_job(&mut session);
    let job = session.pending_job().unwrap();
    let mut cancelled = BatchQueue::new(job);
    let late = cancelled.take().unwrap();
    let mut newer = BatchQueue::new(job);
    while let Some(batch) = newer.take() {
        assert!(runs_of(&batch).iter().all(|run| !runs_of(&late).contains(run)));
        let reply = reply(&batch);
        newer.answer(batch, reply);
    }
    assert!(!newer.is_finished());
    let reply = reply(&late);
    cancelled.answer(late, reply);
    assert!(newer.is_finished() && job.fault(&newer.tally()).is_none());
}

#[test]
fn a_fault_keeps_the_readers_values_and_the_last_result() {
    let mut session = region();
    settle(&mut session);
    let before = report(&session).clone();
    set(&mut session, "params.luck=13&hero.hp=9");
    settle(&mut session);
    let dials = json!({ "might": 4, "foes": 10, "luck": 13, "hero.hp": 9 });
    let expected = json!({ "path": "engine", "code": "engineThrew", "engine": "toy.py", "engineMessage": "unlucky", "seed": 1, "dials": dials });
    assert_eq!(json!(session.conflict), expected);
    assert_eq!(session.settings.changes(), parse_pairs("params.luck=13&hero.hp=9"));
    assert_eq!(*report(&session), before);
    set(&mut session, "params.luck=1");
    settle(&mut session);
    assert!(session.conflict.is_none() && session.up_to_date().is_some());
}

#[test]
fn work_is_refused_by_the_measured_pace() {
    let mut session = region();
    settle(&mut session);
    // At 2 ms a run, 68 cells on this many seeds take 27 and 45 minutes.
    for (seeds, is_refused) in [(12_000, false), (20_000, true)] {
        set(&mut session, &format!("freshSeeds={seeds}"));
        assert_eq!(BatchQueue::new(session.pending_job().unwrap()).take().is_none(), is_refused);
    }
    assert!(run_job(&mut session).is_empty());
    assert_eq!(verdict(session.conflict.clone().map_or(Ok(()), Err)), "engineTooSlow at engine");
}

#[test]
fn a_job_is_never_tallied_from_answers_that_are_not_there() {
    let session = region();
    assert_eq!(verdict(session.lab().plan(session.settings.inputs()).unwrap().try_run()), "engineNotRun at engine");
}

#[test]
fn a_cell_opens_as_a_table_of_its_runs() {
    let mut session = region();
    settle(&mut session);
    set(&mut session, "view.cell=12,10");
    assert!(session.pending_job().is_none());
    let selection = session.view(Lang::En).selection.unwrap();
    assert_eq!(texts(&selection, "th"), ["Seed", "Result", "loot"]);
    let cells = texts(&selection, "td");
    assert_eq!(cells.len(), 3 * 8);
    assert_eq!(cells[3..9], ["2", "Lost", "20", "3", "Won", "30"]);
}

#[test]
fn nothing_that_needs_our_rules_is_offered() {
    let engine = Engine::new("toy.py", "0");
    for lab in ["coupling", "synergy", "scan", "region", "critical", "seek"] {
        let session = open(lab, &engine, "");
        let panel = session.settings.panel(Lang::En, None);
        assert!(["player", "players", "deck", "script"].iter().all(|path| panel.find(path).is_none()), "{lab}");
        assert!(panel.find("freshSeeds").unwrap().options.iter().all(|(value, _)| value != "all"));
        assert!(panel.find("params.luck").is_some(), "{lab}");
    }
}

#[test]
fn a_link_can_neither_name_an_engine_nor_replace_one() {
    let hostile = parse_pairs("engine=evil.py&engine.name=evil.py&spec.engine=evil.py");
    let mut ours = ashlab_testing::settings("region");
    assert_eq!(ours.apply(&hostile).len(), 3);
    assert!(ours.inputs().engine().is_none());

    let mut authors = region().settings;
    let before = authors.inputs().clone();
    assert_eq!(authors.apply(&[hostile, parse_pairs("formula=turns 1&campaign.fights=2")].concat()).len(), 5);
    assert_eq!(*authors.inputs(), before);
}

#[test]
fn no_dial_takes_the_path_of_a_labs_knob() {
    let engine = Engine::new("toy.py", "0");
    let labs = ashlab_labs::LABS.into_iter().filter(|lab| lab.check_takes_engine().is_ok());
    let paths = labs.flat_map(Lab::config_knobs).map(|knob| knob.path).chain(ashlab_input::link::ATTRIBUTES);
    for path in paths {
        let spec = SpecSource::for_engine(&engine, &json!({ path: 1 }).to_string()).unwrap();
        assert!(!spec.has_own_path(path) && spec.has_own_path(&format!("spec.{path}")), "{path}");
    }
}

#[test]
fn every_integer_of_a_spec_but_its_seed_is_a_dial() {
    let text = r#"{
        "seed": 1, "hp": 2, "turns": 3, "params": { "z": 4, "hp": -5, "boss": { "arms": 6 } },
        "cards": [{ "id": "jab", "cost": 7 }, { "id": "jab", "cost": 8 }], "rate": 9.0, "on": true, "code": "10"
    }"#;
    let spec = SpecSource::for_engine(&Engine::new("toy.py", "0"), text).unwrap();
    let dials = spec.external().unwrap().spec().dials().iter();
    let found: Vec<_> =
        dials.map(|dial| (&*dial.name, &*dial.path, spec.value_at(&dial.path).as_i64().unwrap())).collect();
    let expected = [
        ("z", "params.z", 4),
        ("hp", "params.hp", -5),
        ("boss.arms", "params.boss.arms", 6),
        ("spec.hp", "spec.hp", 2),
        ("turns", "spec.turns", 3),
        ("cards.jab.cost", "cards.jab.cost", 7),
        ("cards[1].cost", "cards[1].cost", 8),
    ];
    assert_eq!(found, expected);
}
