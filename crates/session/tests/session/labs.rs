use ashlab_labs::view::Tone;
use ashlab_labs::{LABS, download};
use ashlab_schema::knob::Shape;
use ashlab_session::Session;
use ashlab_session::settings::Settings;
use ashlab_testing::{draw, report, seeded, session, settings, settle, verdict, view};
use ashlab_text::Lang;
use proptest::prelude::*;

#[track_caller]
fn check(lab: &str, overrides: &str, expected: &str) {
    let view = view(&session(lab, overrides), Lang::En);
    let notes = view.notes.iter().map(|note| note.text.as_str());
    let prose = [view.verdict.as_str()].into_iter().chain(notes).collect::<Vec<_>>().join("\n");
    assert!(prose.contains(expected), "no “{expected}” in:\n{prose}");
}

#[test]
fn the_prose_says_what_the_numbers_mean() {
    check("feedback", "regimes.convergent=-900", "flips between 3 and 10");
    check("feedback", "x0=-130", "G = 1100 the state falls without bound");
    check("feedback", "turns=1000", "G = 1100 the state would overflow on turn 330");
    check("delay", "", "turn 26 with d = 4");
    check("coupling", "", "most sensitive knob is Energy");
    check("coupling", "", "Asymmetric rows: Energy, Hand size.");
    check("coupling", "", "no information here: Dealt, Win ‰.");
    check("scan", "boundary.coarseStep=32", "Step 32 never samples 73 to 100");
    check("scan", "bisect.maxRounds=1", "Allow more rounds");
    check("scan", "budget.maxCells=10", "over budget");
    check("region", "", "not the best parameters");
    check("region", "", "At Enemy HP 68, 72 the interval touches");
    check("stability", "", "22 of 40 settings are stable within 24 turns. G = 900 is not robust");
    check("stability", "perturb.gain=700", "G = 700 is robust");
    check("critical", "", "nearly a cliff, so no exponent fits");
    check(
        "critical",
        "exponent.windowMin=30&exponent.windowMax=31&slice.param=enemyHp&slice.to=99&exponentSweep.from=70&exponentSweep.to=99",
        "fewer than two positive points",
    );
    check("synergy", "", "Prunable here: Turn limit, Gold reward, HP penalty.");
    check("synergy", "", "their intervals are illustrative");
    check("seek", "free[0].to=41&free[1].to=3", "None of the 4 settings meets 450–550‰. The closest miss is");
    check("deck", "cards.jab.cost=0&cards.jab.damage=0&cards.jab.draw=5", "a turn ends after 250 cards");
    check("battle", "params.enemyHp=100", "The script runs out on turn 6");
}

#[test]
fn each_correction_of_the_book_has_its_footnote() {
    for (lab, figure) in [("feedback", "[-129, -120]"), ("delay", "turn 26"), ("region", "40 to 72")] {
        let notes = view(&session(lab, ""), Lang::En).notes;
        assert!(notes.iter().any(|note| note.tone == Tone::Erratum && note.text.contains(figure)), "{lab}");
    }
}

#[test]
fn a_refused_value_keeps_the_last_result() {
    let mut session = session("region", "target.bandLo=450");
    let before = report(&session).clone();
    for text in ["1.5", "1001", "-1", "", "四百", "601"] {
        session.settings.edit("target.bandLo", text);
        settle(&mut session);
        assert!(session.settings.has_refusal() || session.conflict.is_some(), "{text}");
        assert_eq!(*report(&session), before);
    }
}

#[test]
fn a_result_that_is_no_longer_owed_is_never_shown() {
    let mut session = session("scan", "");
    session.settings.edit("freshSeeds", "20000");
    session.update();
    let stale = session.pending_job().unwrap().clone();
    session.settings.edit("freshSeeds", "30000");
    session.update();
    session.deliver(stale.clone(), stale.run_all());
    assert_eq!(report(&session)["seeds"], 32);
    settle(&mut session);
    assert_eq!(report(&session)["seeds"], 30000);
}

#[test]
fn choosing_the_other_axis_swaps_them() {
    let mut session = session("region", "");
    session.settings.edit("grid.row.param", "enemyAttack");
    settle(&mut session);
    assert_eq!([&report(&session)["rowParam"], &report(&session)["colParam"]], ["enemyAttack", "enemyHp"]);
}

#[test]
fn csv_has_the_books_columns() {
    for (lab, start) in [
        (
            "feedback",
            "turn,xDivergent,xCritical,xConvergent,gDivergent,gCritical,gConvergent\r\n0,100,100,100,1220,1120,1020\r\n",
        ),
        ("delay", "turn,convD0,convD1,convD2,convD4,divD0,divD1,divD2,divD4\r\n0,60,"),
        ("coupling", "param,step,dealt,played,turn,playerHp,winPermille\r\nenergyMax,-1,0,0,1,-8,0\r\n"),
        ("region", "rowValue,colValue,winratePermille,spread,inBand,stable\r\n40,2,"),
    ] {
        let csv = download::csv(&*session(lab, "").current().unwrap().outcome);
        assert!(csv.starts_with(&format!("\u{feff}{start}")), "{lab}: {}", &csv[..160]);
    }
}

/// What selecting a spot sets is accepted as it is, and leaves a lab that can run.
fn check_selection(session: &Session, changes: &[(String, String)]) {
    let mut settings = Settings::new(session.lab(), session.current().unwrap().inputs.clone()).unwrap();
    assert_eq!(settings.apply(changes), [], "{changes:?}");
    for (path, text) in changes {
        let knob = settings.inputs().find_knob(&session.lab().config_knobs(), path).unwrap();
        assert_eq!(settings.inputs().effective_value(&knob, path).to_string(), *text, "{path}");
    }
    assert_eq!(verdict(session.lab().plan(settings.inputs())), "ok", "{changes:?}");
}

#[test]
fn selecting_a_corner_of_the_map_opens_that_cell() {
    let region = session("region", "");
    let figure = view(&region, Lang::En).figures[0].id;
    let changes = region.current().unwrap().outcome.select(figure, (0, 0));
    assert!(changes.contains(&("view.cell".to_owned(), "40,2".to_owned())), "{changes:?}");
}

/// Everything that the page would ask of a result.
pub(crate) fn show_everything(session: &Session) {
    let outcome = &*session.current().unwrap().outcome;
    for lang in [Lang::En, Lang::ZhCn] {
        let view = view(session, lang);
        assert!(!view.verdict.is_empty());
        assert!(view.tables.iter().all(|table| table.rows.iter().all(|row| row.len() == table.head.len())));
        assert!(!session.settings.panel(lang, None).groups.is_empty());
        for figure in (0..view.figures.len()).filter(|&figure| view.figures[figure].board.is_none()) {
            let hits = draw(session, figure, lang, (120.0, 120.0)).hits;
            let corners = [(0, 0), hits.step((0, 0), (isize::MAX, isize::MAX))];
            for spot in corners.into_iter().filter(|&spot| hits.holds(spot)) {
                assert!(!outcome.readout(view.figures[figure].id, spot, &session.context(lang)).is_empty());
                check_selection(session, &outcome.select(view.figures[figure].id, spot));
            }
        }
    }
    assert!(outcome.findings(&session.context(Lang::ZhCn)).iter().all(|finding| !finding.label.is_empty()));
    assert!(download::csv(outcome).ends_with("\r\n"));
}

/// Text for one of a lab's controls: mostly the ends of its range, where the bugs are.
fn edit(session: &Session, pick: usize, how: usize) -> (String, String) {
    let panel = session.settings.panel(Lang::En, None);
    let controls: Vec<_> = panel.groups.iter().flat_map(|group| &group.controls).collect();
    let control = controls[pick % controls.len()];
    let knob = control.knob;
    let (min, max) = control.knob.range;
    let numbers = [min, max, 0, 1, 2, -1, knob.slider.0, knob.slider.1, (knob.slider.0 + knob.slider.1) / 2];
    let number = |at: usize| numbers[at % numbers.len()].to_string();
    let text = match knob.shape {
        Shape::Int if control.options.is_empty() => number(how),
        Shape::Spans => format!("{}..{}", number(how), number(how / 9)),
        _ if !control.options.is_empty() => control.options[how % control.options.len()].0.clone(),
        Shape::Actions | Shape::Names => {
            control.value.to_string().split(',').take(how % 4).collect::<Vec<_>>().join(",")
        }
        _ => (0..how % 4).map(|at| number(how / 4 + at)).collect::<Vec<_>>().join(","),
    };
    (control.path.clone(), text)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_setting_panics_or_blanks_a_lab(lab in 0..LABS.len(), edits in prop::collection::vec((0..999usize, 0..999usize), 1..7)) {
        let mut session = Session::new(settings(LABS[lab].id));
        settle(&mut session);
        for (pick, how) in edits {
            let (path, text) = edit(&session, pick, how);
            session.settings.edit(&path, &text);
            session.update();
        }
        // A job too heavy for a test would leave the result of earlier settings, so another case takes its place.
        prop_assume!(session.pending_job().is_none_or(|job| job.work() < 20_000_000));
        settle(&mut session);
        prop_assert!(session.conflict.is_some() || session.current().unwrap().inputs == *session.settings.inputs());
        show_everything(&session);
    }
}

#[test]
fn a_verdict_says_what_the_chart_shows() {
    for (lab, overrides, words) in [
        ("scan", "boundary.swept=playerHp", "rises through 500‰"),
        (
            "critical",
            "slice.param=playerHp&slice.from=10&slice.to=100&slice.fixed.enemyAttack=14",
            "rises through 500‰",
        ),
        ("stability", "perturb.gain=1200", "not convergent at any scale"),
        ("delay", "delay.history=115,115,115", "at G = 900 the state stops at 115"),
        ("delay", "delay.gains=500,700,1050", "at G = 1050"),
    ] {
        let verdict = session(lab, overrides).view(Lang::En).verdict;
        assert!(verdict.to_lowercase().contains(&words.to_lowercase()), "{verdict}");
    }
}

#[test]
fn an_axis_on_a_card_that_has_left_the_deck_names_the_cards_there_are() {
    let mut scan = session("scan", "boundary.swept=cards.smash.damage");
    ashlab_workshop::deck::import(&mut scan.settings, b"name,copies,cost\nzap,3,1").unwrap();
    scan.update();
    let said = ashlab_text::errors::message(Lang::En, &scan.conflict.unwrap(), None);
    assert_eq!(said, "boundary.swept: “smash” is not one of: zap.");
}
