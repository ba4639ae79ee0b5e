//! The coach of a battle played by hand.

use super::labs::words;
use super::number;
use ashlab_engine::solve::Method;
use ashlab_engine::sweep::{AdviceSweep, Job, Sweep};
use ashlab_input::link::parse_pairs;
use ashlab_session::Session;
use ashlab_testing::{read, report, session, settle, view};
use ashlab_text::Lang;
use serde_json::{Value, json};

const CLOSE_FIGHT: &str = "mode=hand&params.enemyHp=70&params.enemyAttack=22";

#[test]
fn following_the_coach_costs_nothing() {
    assert!(report(&session("battle", CLOSE_FIGHT)).get("coach").is_none());
    let mut actions: Vec<String> = Vec::new();
    let coach = loop {
        let coach =
            report(&session("battle", &format!("{CLOSE_FIGHT}&coach=true&actions={}", actions.join(","))))["coach"]
                .clone();
        match coach["options"].as_array().unwrap().iter().rev().max_by_key(|option| option["wins"].as_i64()) {
            Some(best) => actions.push(best["action"].as_str().unwrap().to_owned()),
            None => break coach,
        }
    };
    assert_eq!([&coach["start"], &coach["cost"]], [512_950_938, 0]);
    assert!(coach["now"] == 0 || coach["now"] == 1_000_000_000);
}

#[test]
fn a_review_splits_the_result_into_moves_and_luck() {
    let battle = session("battle", &format!("{CLOSE_FIGHT}&actions=e,e,e"));
    let coach = &report(&battle)["coach"];
    let opening = session("battle", &format!("{CLOSE_FIGHT}&coach=true"));
    let moves = coach["moves"].as_array().unwrap();
    let dealt = number(&report(&opening)["coach"]["now"]);
    // Passing the first turn throws away whatever the deal left.
    assert!(dealt > 0.0 && moves.len() == 3);
    assert_eq!(
        [number(&coach["cost"]), number(&moves[0]["best"]["wins"]), number(&moves[0]["taken"]["wins"])],
        [dealt, dealt, 0.0]
    );
    assert_eq!(number(&coach["luck"]), dealt - number(&coach["start"]));
    assert!(words(&battle).contains("Your moves cost") && view(&battle, Lang::En).selection.is_some());
}

/// The jobs that it takes to bring a session up to date with some changes, and whether each failed.
fn jobs_for(session: &mut Session, link: &str) -> Vec<(Job, bool)> {
    assert_eq!(session.settings.apply(&parse_pairs(link)), []);
    session.update();
    let mut jobs = Vec::new();
    while let Some(job) = session.pending_job().cloned() {
        let tally = job.run_all();
        jobs.push((job.clone(), job.failure(&tally).is_some()));
        session.deliver(job, tally);
    }
    jobs
}

fn by_hand(deck: &str) -> Session {
    let mut battle = session("battle", "mode=hand");
    ashlab_workshop::deck::import(&mut battle.settings, deck.as_bytes()).unwrap();
    settle(&mut battle);
    battle
}

fn options(battle: &Session) -> &[Value] {
    report(battle)["coach"]["options"].as_array().unwrap()
}

/// The enemy falls on the second turn, and its one attack takes 6 health, or 1 through a wall.
const TWO_TURNS: &str = r#"{"params": {"energyMax": 1, "handSize": 2, "playerHp": 60, "enemyHp": 10, "enemyAttack": 6, "turnLimit": 20},
    "cards": [{"id": "hit", "cost": 1, "damage": 5, "block": 0}, {"id": "wall", "cost": 0, "damage": 0, "block": 5}], "deck": ["hit", "wall"]}"#;

#[test]
fn a_safe_win_is_judged_by_the_health_that_each_move_keeps() {
    let mut battle = by_hand(TWO_TURNS);
    jobs_for(&mut battle, "coach=true");
    let mut judged: Vec<_> = options(&battle).iter().map(|one| json!([one["health"], one["healthCost"]])).collect();
    judged.sort_by_key(|one| one[0].as_u64());
    // Passing takes the whole attack, and leaves the two turns still to play.
    assert_eq!(json!(judged), json!([[53_000, 6_000], [59_000, 0], [59_000, 0]]));

    let default = session("battle", "mode=hand&coach=true");
    assert!(report(&default)["coach"]["rollouts"].is_null());
    assert!(options(&default).iter().all(|one| one["wins"] == 1_000_000_000));
    assert!(options(&default).last().unwrap()["healthCost"].as_u64().unwrap() > 1000);
    assert!(view(&default, Lang::En).verdict.contains("moves are compared by ♥"));
}

#[test]
fn a_fight_too_large_to_solve_is_tried_once_and_then_estimated() {
    let mut battle = by_hand(&read("config/decks/combo.json"));
    let failures = |jobs: Vec<(Job, bool)>| jobs.into_iter().map(|(_, failed)| failed).collect::<Vec<_>>();
    assert_eq!(failures(jobs_for(&mut battle, "coach=true")), [true, false]);
    for actions in ["p0", "p0,e", "p0,e,p0", "p0,e,p0,e"] {
        assert_eq!(failures(jobs_for(&mut battle, &format!("actions={actions}"))), [false], "{actions}");
        assert!(!options(&battle).is_empty() && words(&battle).contains("of 1000 trial battles"));
    }
    jobs_for(&mut battle, "actions=e,e,e,e,e,e");
    let coach = &report(&battle)["coach"];
    assert_eq!(number(&coach["start"]) + number(&coach["luck"]) - number(&coach["cost"]), 0.0);
    assert!(number(&coach["cost"]) > 0.0 && view(&battle, Lang::En).selection.is_some());
    assert!(view(&battle, Lang::En).verdict.contains("Before the deal, the planner won ≈"));
}

#[test]
fn a_deck_that_can_loop_is_coached_too() {
    let mut battle = by_hand("id,cost,damage,draw,count\ncycle,0,0,1,3\nblaze,1,9,0,1");
    jobs_for(&mut battle, "coach=true");
    assert!(report(&battle)["coach"]["rollouts"].as_u64().unwrap() >= 32);
    assert!(options(&battle).last().unwrap()["healthCost"].as_u64().unwrap() > 0);
}

/// Each opening move's chance in points, as the planner's rollouts find it and as it is solved.
fn estimates_and_truths(battle: &Session) -> Vec<[f64; 2]> {
    let mut pairs = Vec::new();
    for seed in 0..8 {
        let choices = |method| {
            let game = battle.settings.game().clone();
            let sweep = AdviceSweep { game, seed, actions: Vec::new().into(), skipped: 0, method };
            sweep.read(&Job::from_iter([Sweep::Advice(sweep.clone())]).run_all().0).choices.remove(0)
        };
        let solved = choices(Method::Solve { most_work: u64::MAX });
        let estimated = choices(Method::Rollouts { battles: 2000 });
        pairs
            .extend(estimated.iter().zip(&solved).map(|pair| [pair.0, pair.1].map(|one| one.payoff.wins as f64 / 1e7)));
    }
    pairs
}

#[test]
fn rollouts_agree_with_the_solver() {
    // Three standard errors of 2,000 battles.
    const NOISE: f64 = 3.4;
    // Every hit is free and should be played, so the planner plays this as well as anyone can.
    let plain = by_hand(
        r#"{"params": {"energyMax": 1, "handSize": 3, "playerHp": 9, "enemyHp": 4, "enemyAttack": 3, "turnLimit": 20},
        "cards": [{"id": "hit", "cost": 0, "damage": 1, "block": 0}, {"id": "dud", "cost": 9, "damage": 0, "block": 0}],
        "deck": ["hit", "hit", "hit", "hit", "hit", "dud", "dud", "dud", "dud", "dud", "dud", "dud"],
        "rules": {"discardHand": true}}"#,
    );
    let pairs = estimates_and_truths(&plain);
    assert!(pairs.iter().all(|[estimate, truth]| (estimate - truth).abs() < NOISE), "{pairs:?}");
    assert!(pairs.iter().filter(|[_, truth]| (10.0..90.0).contains(truth)).count() >= 8, "{pairs:?}");

    // A rollout that knew the real shuffle would beat the best play.
    let pairs = estimates_and_truths(&session("battle", CLOSE_FIGHT));
    assert!(pairs.iter().all(|[estimate, truth]| estimate - truth < NOISE), "{pairs:?}");
}
