use super::tab::{Profile, TABLE, Tab, load};
use ashlab_engine::player::Replay;
use ashlab_engine::sweep::{Job, MovesSweep, Sweep};
use ashlab_input::link::parse_pairs;
use ashlab_session::command::{Command, Format, Interaction};
use ashlab_session::effect::Effect;
use ashlab_session::loaded::Status;
use ashlab_testing::{read, verdict};
use ashlab_text::{Lang, work};
use ashlab_workshop::WorkshopCommand;
use serde_json::{Value, json};

fn open(lab: &'static str, changes: &str) -> Tab {
    let mut tab = Profile::default().open(&format!("v=1&lab={lab}&{changes}"), &[lab]);
    tab.settled(lab);
    tab
}

#[test]
fn a_download_waits_for_the_run_and_holds_its_result() {
    let mut tab = open("deck", "freshSeeds=5000");
    tab.paste(TABLE);
    tab.send("deck", Command::Download(Format::Json, Lang::En));
    assert!(tab.saved.is_empty() && tab.lab("deck").is_stale());
    let report = tab.report("deck");
    let saved: Value = serde_json::from_str(&tab.saved[0].text).unwrap();
    assert_eq!((&saved["report"], &saved["spec"]["cards"][0]["id"]), (&report, &json!("chop")));
}

#[test]
fn the_deck_lab_answers_at_once_and_is_drawn_once_more_for_its_strong_players() {
    let profile = Profile::default();
    let mut lab = load("deck");
    let mut effects = lab.update(Command::Compute, &profile);
    assert!(!lab.is_stale());
    while let Some(job) = lab.session.pending_job().cloned() {
        effects.extend(lab.update(Command::Deliver(job.clone(), job.run_all()), &profile));
    }
    assert_eq!(effects, [Effect::Redraw, Effect::RunJob, Effect::Redraw]);
}

#[test]
fn settings_with_no_result_give_no_download() {
    let mut tab = open("region", "target.bandLo=700");
    assert_eq!(tab.download_json("region"), None);
    assert_eq!(tab.lab("region").showing.toast.as_ref().unwrap().message, work::NOTHING_TO_DOWNLOAD);
}

#[test]
fn a_json_download_comes_back_on_its_own_seeds() {
    let mut tab = open("deck", "freshSeeds=1000&params.enemyHp=70");
    let saved = tab.download_json("deck").unwrap();
    let report = tab.report("deck");
    let mut other = open("deck", "");
    other.paste(&saved);
    assert_eq!((other.report("deck"), &report["seeds"]), (report.clone(), &json!(1000)));
    other.send("deck", Command::Undo);
    assert_eq!(other.lab("deck").session.settings.changes(), []);

    other.paste(&open("scan", "freshSeeds=100").download_json("scan").unwrap());
    assert_eq!(other.lab("deck").alerts.remarks, [work::CONFIG_SKIPPED]);
    other.paste("name,copies,cost\nA,1,x");
    assert!(other.lab("deck").alerts.remarks.is_empty() && other.lab("deck").showing.toast.is_none());
}

#[test]
fn one_end_of_a_range_pushes_the_other() {
    for (lab, (path, text), (other, value)) in [
        ("region", ("target.bandLo", "700"), ("target.bandHi", 700)),
        ("region", ("target.bandHi", "550"), ("target.bandLo", 400)),
        ("region", ("grid.row.from", "120"), ("grid.row.to", 120)),
        ("seek", ("target.bandHi", "300"), ("target.bandLo", 300)),
        ("seek", ("free[1].to", "1"), ("free[1].from", 1)),
        ("scan", ("boundary.to", "30"), ("boundary.from", 30)),
        ("critical", ("exponent.windowMin", "9"), ("exponent.windowMax", 9)),
    ] {
        let mut tab = open(lab, "");
        tab.type_in(lab, path, text);
        assert_eq!(tab.settled(lab).status(), Status::Ready, "{path}");
        assert_eq!((tab.get(lab, path).to_string(), tab.get(lab, other)), (text.to_owned(), json!(value)));
    }
}

#[test]
fn a_value_that_the_lab_cannot_run_reaches_neither_the_result_nor_the_link() {
    let mut tab = open("region", "");
    let before = tab.report("region");
    tab.type_in("region", "grid.row.to", "90000");
    let refusal = tab.lab("region").session.settings.draft("grid.row.to").unwrap().error.clone();
    assert_eq!(verdict(refusal.map_or(Ok(()), Err)), "tooManyCells at grid");
    assert_eq!((tab.report("region"), tab.address()), (before, "v=1&lab=region".to_owned()));

    // It takes effect once another knob makes room for it.
    tab.edit("region", "grid.col.to", "2", Interaction::Sliding);
    assert_eq!(
        (tab.get("region", "grid.row.to"), tab.lab("region").session.settings.has_refusal()),
        (json!(90_000), false)
    );
}

#[test]
fn the_same_table_gives_the_same_numbers() {
    check_same_numbers("greedy", 455);
    check_same_numbers("careful", 435);
}

fn check_same_numbers(player: &str, win_permille: i64) {
    let twenty = read("tests/cases/imports/twenty-kinds.csv");
    let mut tab = open("deck", &format!("params.enemyHp=278&player={player}"));
    tab.paste(&twenty);
    assert_eq!(tab.report("deck")["winPermille"], win_permille);
    let first = tab.get("deck", "deck");
    let id = first.as_array().unwrap().chunk_by(|one, next| one == next).find(|run| run.len() == 3).unwrap()[0]
        .as_str()
        .unwrap();
    let copies = format!("cards.{id}.copies");
    // The same table without its last column, which spells out the order.
    let unordered = twenty.lines().map(|line| line.rsplit_once(',').unwrap().0).collect::<Vec<_>>().join("\n");
    let changes: [&dyn Fn(&mut Tab); 5] = [
        &|tab| tab.type_in("deck", &copies, "3"),
        &|tab| tab.paste(&twenty),
        &|tab| tab.paste(&unordered),
        &|tab| tab.paste(&format!("id,copies\n{id},3")),
        &|tab| {
            tab.reload();
            tab.type_in("deck", &copies, "3");
        },
    ];
    for change in changes {
        tab.type_in("deck", &copies, "2");
        change(&mut tab);
        assert_eq!(tab.get("deck", "deck"), first);
    }
    for card in ["劈砍", "铁壁"] {
        for count in ["2", "3"] {
            tab.type_in("deck", &format!("cards.{card}.copies"), count);
        }
        assert_eq!(tab.report("deck")["winPermille"], win_permille);
    }
}

#[test]
fn copies_that_come_back_restore_an_order_that_a_file_spelled_out() {
    for changes in ["", "deck=smash,jab,guard,jab,strike,jab"] {
        let mut tab = open("deck", changes);
        let first = tab.get("deck", "deck");
        let copies = first.as_array().unwrap().iter().filter(|id| **id == "jab").count();
        for count in [1, 12, copies] {
            tab.type_in("deck", "cards.jab.copies", &count.to_string());
        }
        assert_eq!(tab.get("deck", "deck"), first);
    }
}

#[test]
fn another_deal_forgets_the_moves_and_another_enemy_keeps_them() {
    for (lab, path, text, moves) in [
        ("battle", "seed", "77", json!([])),
        ("battle", "params.handSize", "4", json!([])),
        ("deck", "cards.jab.copies", "1", json!([])),
        ("battle", "params.enemyHp", "99", json!(["p0", "e"])),
    ] {
        let mut tab = Profile::default().open("v=1&lab=battle&mode=hand&actions=p0,e", &["battle", "deck"]);
        tab.send("battle", Command::TakeDeck);
        tab.type_in(lab, path, text);
        assert_eq!(tab.report("battle")["actions"], moves, "{path}");
    }
}

#[test]
fn centring_an_untouched_lab_keeps_what_there_is_to_see() {
    let centred = |lab| {
        let mut tab = open(lab, "");
        tab.send(lab, Command::Centre);
        (tab.report(lab), tab)
    };
    // The book's attack is 6, and battles turn on it from 18 to 26.
    let (critical, _) = centred("critical");
    assert_ne!(critical["slice"]["values"], open("critical", "").report("critical")["slice"]["values"]);
    assert_eq!(critical["slice"]["critical"], 18);
    let (seek, _) = centred("seek");
    assert_ne!(seek["searched"], open("seek", "").report("seek")["searched"]);
    assert!(seek["matches"].as_u64().unwrap() > 0);
    for (lab, from, to) in
        [("scan", "boundary.full2dColFrom", "boundary.full2dColTo"), ("region", "grid.col.from", "grid.col.to")]
    {
        let (_, tab) = centred(lab);
        let ends = [from, to].map(|path| tab.get(lab, path).as_i64().unwrap());
        assert!(ends[0] <= 6 && ends[1] >= 26, "{lab}: attack spans {ends:?}");
    }
}

#[test]
fn a_slow_search_is_left_as_a_job() {
    let mut tab =
        open("deck", "player=careful&params.playerHp=9000&params.turnLimit=1000&freshSeeds=4&compareCards=false");
    tab.send("deck", Command::Centre);
    assert_eq!(
        (tab.lab("deck").status(), tab.get("deck", "params.enemyHp")),
        (Status::Busy, tab.lab("deck").session.settings.start().value_at("params.enemyHp").to_json())
    );
    tab.settled("deck");
    assert!(tab.get("deck", "params.enemyHp").as_i64().unwrap() > 1000);
    assert_eq!(tab.history.len(), 2);
}

#[test]
fn a_cells_examples_are_its_first_win_and_its_first_loss() {
    let mut tab = open("region", "freshSeeds=3000");
    let mut latest = 0;
    for cell in ["96,2", "80,20", "72,20", "44,14", "76,26"] {
        tab.send("region", Command::Set(parse_pairs(&format!("view.cell={cell}"))));
        let found = tab.settled("region").session.context(Lang::En).examples.unwrap();
        let runs = &found.cell.runs;
        let count = found.cell.runs.seeds.count();
        for (example, won) in [(&found.win, true), (&found.loss, false)] {
            let first = (0..count).find(|&at| runs.systems.iter().any(|system| system.wins(runs.seeds.get(at)) == won));
            let example = example.as_ref().map(|example| (example.seed, example.replay.as_ref().unwrap().outcome.won));
            assert_eq!(example, first.map(|at| (runs.seeds.get(at), won)), "{cell}");
            latest = latest.max(first.unwrap_or(0));
        }
    }
    assert!(latest > 16, "every example lay in the first block, at {latest} or before");
}

#[test]
fn a_battle_fought_as_a_job_has_the_same_log() {
    for player in ["script", "random", "greedy", "careful"] {
        let mut tab = open("deck", "");
        tab.send("deck", WorkshopCommand::Example(1));
        tab.edit("deck", "player", player, Interaction::Choosing);
        let fight = tab.lab("deck").session.settings.system().as_battle().unwrap().clone();
        for seed in 0..20 {
            let direct = Replay::new(&fight.game, seed, &fight.player);
            let moves = MovesSweep { fight: fight.clone(), seed };
            let read = moves.read(&Job::from_iter([Sweep::Moves(moves.clone())]).run_all().0);
            assert_eq!(
                (read.outcome, read.actions, format!("{:?}", read.frames)),
                (direct.outcome, direct.actions, format!("{:?}", direct.frames))
            );
        }
    }
}

#[test]
fn cancel_takes_a_knob_back_but_keeps_a_pasted_deck() {
    let mut tab = open("deck", "freshSeeds=5000");
    let before = tab.report("deck");
    tab.edit("deck", "freshSeeds", "100000", Interaction::Choosing);
    tab.send("deck", Command::Cancel);
    assert_eq!((tab.lab("deck").status(), tab.address()), (Status::Ready, "v=1&lab=deck&freshSeeds=5000".to_owned()));
    assert_eq!(tab.report("deck"), before);

    tab.paste(TABLE);
    tab.send("deck", Command::Cancel);
    assert!(tab.lab("deck").is_stopped() && tab.get("deck", "cards.chop.damage") == 9);
    tab.send("deck", Command::Compute);
    assert_eq!(tab.report("deck")["cards"][0]["id"], "chop");

    tab.type_in("deck", "params.enemyHp", "150");
    tab.type_in("deck", "cards.chop.damage", "7");
    tab.send("deck", Command::Cancel);
    assert!(tab.lab("deck").is_stopped());
    assert_eq!([tab.get("deck", "params.enemyHp"), tab.get("deck", "cards.chop.damage")], [150, 7]);
}
