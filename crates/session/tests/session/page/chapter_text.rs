//! What a chapter's English text says once a link has changed its lab.

use super::tab::{Profile, Tab};
use ashlab_session::Session;
use ashlab_session::command::Command;
use ashlab_testing::read;
use reader::{BROKEN, Reader};

mod reader;

const CHAPTERS: [(&str, &str); 6] = [
    ("feedback", "01-feedback.md"),
    ("campaign", "02-campaign.md"),
    ("delay", "03-delay.md"),
    ("coupling", "06-coupling.md"),
    ("scan", "08-scan.md"),
    ("region", "11-region.md"),
];

fn open(lab: &'static str, settings: &str) -> Tab {
    Profile::default().open(&format!("v=1&lab={lab}&{settings}"), &[lab])
}

/// Panics if a part that a reader can see shows a mistake.
fn prose(session: &Session) -> String {
    let (_, file) = CHAPTERS.iter().find(|(lab, _)| *lab == session.lab().id).unwrap();
    Reader::new(session).prose(&read(&format!("www/chapters/en/{file}")))
}

#[track_caller]
fn check(tab: &mut Tab, lab: &str, said: &[&str], unsaid: &[&str]) {
    let prose = prose(&tab.settled(lab).session);
    for words in said {
        assert!(prose.contains(words), "{}: no “{words}” in:\n{prose}", tab.address());
    }
    for words in unsaid {
        assert!(!prose.contains(words), "{}: “{words}” in:\n{prose}", tab.address());
    }
}

const ASTRAY: &str = "the lab below is set to another question";

/// A chapter, a link's settings, what its text must say, and what it must not.
#[rustfmt::skip]
const ODD_SETTINGS: &[(&str, &str, &[&str], &[&str])] = &[
    ("feedback", "regimes.divergent=1000000", &["Its curve stops early"], &[]),
    ("feedback", "x0=0&injection=0", &["the lead ends at 0"], &["and it runs away", "stops early"]),
    ("campaign", "fights=1000&seeds=1..8", &["no G to trust, because lost fights freeze the gap."], &["Per fight", "In an average fight"]),
    ("campaign", "preset=noFeedback&startGold=100&loot=0&headStart=10&tax=100", &["because rounding blurs so small a lead."], &["Per fight", "pulls the leader back"]),
    ("campaign", "headStart=0", &["no lead to measure"], &["—", "too uncertain"]),
    ("campaign", "preset=noFeedback", &["gold for each win."], &["a shop between"]),
    ("delay", "delay.history=60,60,60", &["0 times, so it has no zigzag"], &["echoing", "Make them equal"]),
    ("delay", "delay.history=60,60,60&delay.gains=-500,1100", &["A negative gain overshoots"], &["echoing", "Make them equal"]),
    ("delay", "delay.history=60,90", &["echoing"], &["The opening leads are"]),
    ("delay", "delay.history=115,60,60", &["no gap to close"], &["halved", "halfway"]),
    ("delay", "delay.gains=900,1001&injection=0", &["does not happen in 10,000 turns"], &["—", "any gain above 1000"]),
    ("delay", "delay.threshold=-5", &["that happens on turn 0"], &["10,000"]),
    ("delay", "delay.delays=4,2,1,0", &["the loop with a delay of 0 to get halfway"], &["the slow loop"]),
    ("delay", "delay.gains=900&delay.history=60", &["This chart needs a second gain"], &[]),
    ("coupling", "params.turnLimit=0", &["does end battles here"], &["ends no battle", "Cut it to 5"]),
    ("coupling", "params.turnLimit=4&operatingPoint.value=1", &["ends no battle"], &["Cut it to 5"]),
    ("coupling", "rows=energyMax,enemyAttack", &["has no figures in this chart"], &["tight enough", "last two rows"]),
    ("coupling", "step=4", &["would take it below 0"], &["—"]),
    ("coupling", "seeds=all", &["on every shuffle"], &["1000000000"]),
    ("scan", "boundary.fixedValues=26,10", &["26 | 48 10 | 79"], &["weakest"]),
    ("scan", "observable=winPermille", &["You have"], &[ASTRAY]),
    ("scan", "params.playerHp=1", &["No battle here is lost because a script ran out"], &["gold"]),
    ("scan", "robustness.coarseStepCandidates=3", &["The table repeats"], &["costs"]),
    ("scan", "seedPool=all&boundary.full2dColFrom=10&boundary.full2dColTo=10", &["play every shuffle", "sampling would have taken"], &["1000000000"]),
    ("region", "turns=7", &["HP of 100, on a grid that ends at 100"], &["It stops", "that roof", "Give them 7"]),
    ("region", "target.bandLo=501&target.bandHi=502", &["0 give it.", "Widen the target"], &["that roof", "lucky", "green", "It reaches"]),
    ("region", "subPools=1", &["not split into batches"], &["—"]),
    ("region", "robustness.bandWidths=100", &["how loose the target is"], &["A band", "—"]),
    ("region", "seedPool=all&grid.row.step=16", &["every shuffle is counted", "Over every shuffle"], &["1000000000", "lucky", "The seeds can matter"]),
];

#[test]
fn the_text_claims_only_what_was_computed() {
    for (lab, settings, said, unsaid) in ODD_SETTINGS {
        check(&mut open(lab, settings), lab, said, unsaid);
    }
}

/// A chapter, a link's settings, and a sentence that they make false.
const BROKEN_CLAIMS: &[(&str, &str, &str)] = &[
    ("feedback", "regimes.convergent=1050", "It comes to rest on a band"),
    ("feedback", "x0=0", "the readings move to the dashed gains"),
    ("delay", "delay.gains=1100,1100", "The same place"),
    ("coupling", "operatingPoint.value=1", "Down is not up in reverse"),
    ("region", "target.bandLo=501&target.bandHi=502", "The answer is a ribbon"),
    ("region", "robustness.bandWidths=1,2", "The area depends"),
    ("region", "player=greedy", "The scripted test strategies"),
];

#[test]
fn a_sentence_is_marked_while_it_is_false() {
    for (lab, settings, sentence) in BROKEN_CLAIMS {
        let mut tab = open(lab, settings);
        check(&mut tab, lab, &[&format!("{BROKEN}{sentence}")], &[]);
        tab.send(lab, Command::Reset);
        check(&mut tab, lab, &[sentence], &[BROKEN]);
    }
}

const FORMULA: &str =
    "turns 9\nknob G = 900 in 0..2000\nknob c = 12 in 0..40\nstock x = 100\nnext x = G * x / 1000 + c";

/// `own_words` has a phrase from each of the chapter's texts.
fn check_other_questions(lab: &'static str, own_words: [&str; 3], questions: &[&str]) {
    let formula = |rest| crate::formula::lab::with_formula(FORMULA, rest);
    let other_systems = [formula(""), formula("params.G=950"), "campaign.fights=2&campaign.loot=500".to_owned()];
    for settings in questions.iter().copied().chain(other_systems.iter().map(String::as_str)) {
        let mut tab = open(lab, settings);
        check(&mut tab, lab, &[ASTRAY], &own_words);
        // A reset puts a formula's knobs back before it drops the formula.
        if settings.contains("params.G") {
            tab.send(lab, Command::Reset);
        }
        tab.send(lab, Command::Reset);
        check(&mut tab, lab, &own_words, &[ASTRAY]);
    }
}

#[test]
fn another_question_replaces_the_text_until_a_reset() {
    check_other_questions(
        "coupling",
        ["Fight an enemy", "Lower each knob", "A turn limit"],
        &[
            "operatingPoint.param=enemyAttack&operatingPoint.value=20",
            "params.turnLimit=3&observables=winPermille&operatingPoint.value=200",
            "rows=handSize,playerHp",
        ],
    );
    check_other_questions(
        "scan",
        ["You have", "A scanner", "The table"],
        &["boundary.swept=playerHp&observable=turn", "boundary.fixedParam=handSize", "observable=turn"],
    );
    check_other_questions(
        "region",
        ["Work backward", "an area of", "The seeds"],
        &["grid.row.param=playerHp&grid.col.step=1", "grid.col.param=playerHp", "observable=playerHp"],
    );
}

#[test]
fn no_lesson_leaves_a_mistake_in_its_chapter() {
    for lab in ["feedback", "delay", "coupling", "scan", "region"] {
        for lesson in ["lesson=1", "lesson=2"] {
            let mut tab = open(lab, lesson);
            let session = &tab.settled(lab).session;
            assert!(session.attempt.is_some(), "{lab} {lesson}");
            assert!(!prose(session).is_empty(), "{lab} {lesson}");
        }
    }
}
