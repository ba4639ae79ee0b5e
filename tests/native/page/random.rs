//! Random sequences of what a reader does, with the promises checked after every step.

use super::tab::{Profile, TABLE, Tab};
use crate::support::seeded;
use ashlab::api;
use ashlab::input::link::parse_pairs;
use ashlab::schema::spec::Spec;
use ashlab::session::command::{Command, Means};
use ashlab::session::decks::SavedDeck;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

const LABS: [&str; 5] = ["feedback", "scan", "battle", "deck", "formula"];
/// Few and alike, so that one deck often passes through another's numbers.
const NUMBERS: [&str; 9] = ["2", "20", "25", "4", "40", "9", "0", "2.5", "2000000"];
/// `CARD` stands for the deck's first card.
const KNOBS: [(&str, &str); 10] = [
    ("deck", "cards.CARD.damage"),
    ("deck", "cards.CARD.damage"),
    ("deck", "cards.CARD.copies"),
    ("deck", "params.enemyHp"),
    ("scan", "cards.CARD.damage"),
    ("scan", "boundary.to"),
    ("scan", "params.playerHp"),
    ("battle", "seed"),
    ("feedback", "x0"),
    ("feedback", "params.rewardGold"),
];
/// The last has a mistake.
const FORMULAS: [&str; 3] = [
    "turns 3\nstock x = 1\nnext x = (x + 2)",
    "turns 3\nknob c = 2 in 0..9\nstock x = 1\nnext x = x + c # 涨了？",
    "turns 3\nstock x = 1\nnext x = x + y",
];

#[derive(Clone, Debug)]
enum Step {
    Type((&'static str, &'static str), &'static str),
    Drag((&'static str, &'static str), [&'static str; 2]),
    /// A command that edits the deck on screen.
    Change(Command),
    Paste(&'static str),
    /// Text typed over the formula.
    Write(&'static str),
    /// A command that must change no saved deck.
    Look(&'static str, Command),
    OpenSaved(usize),
    /// The deck on screen with another damage, as a link from someone else.
    Link {
        damage: &'static str,
        in_new_tab: bool,
    },
    PlainVisit,
    Go(isize),
    Reload,
}

fn step() -> impl Strategy<Value = Step> {
    let (knob, number) = (|| select(&KNOBS[..]), || select(&NUMBERS[..]));
    let lesson =
        select(vec![Command::Lesson(0), Command::Lesson(1), Command::Predict(0), Command::Reveal, Command::EndLesson]);
    let by_hand = Command::Set(parse_pairs("mode=hand&actions=p0,e"));
    let looks = vec![
        ("deck", Command::Reset),
        ("scan", Command::Reset),
        ("deck", Command::Example(0)),
        ("battle", by_hand),
        ("formula", Command::Reset),
        ("formula", Command::Example(1)),
    ];
    prop_oneof![
        6 => (knob(), number()).prop_map(|(knob, text)| Step::Type(knob, text)),
        2 => (knob(), number(), number()).prop_map(|(knob, first, last)| Step::Drag(knob, [first, last])),
        3 => select(vec![Command::Undo, Command::Undo, Command::AddCard, Command::RemoveCard("card1".to_owned())]).prop_map(Step::Change),
        2 => select(vec![TABLE, "name,copies,cost,damage\nchop,3,1,2\nzap,3,0,4", "name,copies,cost\nchop,x,1"]).prop_map(Step::Paste),
        3 => select(&FORMULAS[..]).prop_map(Step::Write),
        3 => (select(vec!["feedback", "scan"]), lesson).prop_map(|(lab, command)| Step::Look(lab, command)),
        2 => select(looks).prop_map(|(lab, command)| Step::Look(lab, command)),
        1 => (0..3_usize).prop_map(Step::OpenSaved),
        3 => (select(vec!["9", "2", "20"]), any::<bool>()).prop_map(|(damage, in_new_tab)| Step::Link { damage, in_new_tab }),
        1 => Just(Step::PlainVisit),
        3 => select(vec![-1, -1, -2, 1]).prop_map(Step::Go),
        2 => Just(Step::Reload),
    ]
}

fn with_card(tab: &Tab, path: &str) -> String {
    path.replace("CARD", tab.get("deck", "cards")[0]["id"].as_str().unwrap())
}

fn play(tab: &mut Tab, step: &Step) {
    match step.clone() {
        Step::Type((lab, path), text) => tab.type_in(lab, &with_card(tab, path), text),
        Step::Drag((lab, path), texts) => {
            texts.iter().for_each(|text| tab.edit(lab, &with_card(tab, path), text, Means::Sliding));
            tab.send(lab, Command::EndGesture);
        }
        Step::Change(command) => tab.send("deck", command),
        Step::Paste(text) => tab.paste(text),
        Step::Write(text) => tab.type_in("formula", "formula", text),
        Step::Look(lab, command) => tab.send(lab, command),
        Step::OpenSaved(at) => {
            tab.profile.shelf().decks.get(at).into_iter().for_each(|deck| tab.send("deck", Command::OpenSaved(deck.id)))
        }
        Step::Link { damage, in_new_tab } => {
            let link = format!("{}&{}={damage}", tab.link("deck"), with_card(tab, "cards.CARD.damage"));
            if in_new_tab { *tab = tab.profile.open(&link, &LABS) } else { tab.visit(&link) }
        }
        Step::PlainVisit => *tab = tab.profile.open("", &LABS),
        Step::Go(by) => tab.go(by),
        Step::Reload => tab.reload(),
    }
}

fn meaning(spec: &Value) -> Option<Spec> {
    Spec::read(spec).ok()
}

fn deck_on_screen(tab: &Tab) -> Option<Spec> {
    meaning(&tab.lab("deck").session.settings.docs().spec)
}

/// The decks in `before` that are no longer saved as they were.
fn changed(before: &[SavedDeck], tab: &Tab) -> Vec<SavedDeck> {
    let now = tab.profile.shelf();
    before.iter().filter(|deck| now.get(deck.id).map(|now| &now.spec) != Some(&deck.spec)).cloned().collect()
}

fn saved_formulas(tab: &Tab) -> Vec<Value> {
    tab.lab("formula").decks.shelf.decks.iter().map(|saved| saved.spec["formula"].clone()).collect()
}

/// The result on screen, unless it is marked as being for other settings.
fn shown(tab: &mut Tab, lab: &str) -> Option<Value> {
    (!tab.settled(lab).is_stale()).then(|| tab.report(lab))
}

fn check_reopening(tab: &mut Tab, lab: &'static str) {
    let on_screen = shown(tab, lab);
    // Another reader, who has a saved deck of their own.
    let receiver = Profile::default();
    receiver.open("", &["deck"]).paste("name,copies,cost,damage\ntheirs,9,1,1");
    // A link that came in for another lab says nothing of the formula, which stays the reader's own.
    let address =
        Some(tab.address()).filter(|address| !address.is_empty() && (lab != "formula" || tab.wrote_address()));
    for link in address.into_iter().chain([tab.link(lab)]) {
        assert_eq!(shown(&mut receiver.open(&link, &[lab]), lab), on_screen, "{lab} from {link}");
    }
    let download = tab.download_json(lab);
    assert_eq!(download.is_some(), on_screen.is_some());
    let Some((text, on_screen)) = download.zip(on_screen) else { return };
    let saved: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(saved["report"], on_screen);
    match lab {
        "feedback" => assert_eq!(api::feedback(&saved["spec"], &saved["config"]).unwrap(), on_screen),
        "scan" => assert_eq!(api::phase_scan(&saved["spec"], &saved["config"]).unwrap(), on_screen),
        "deck" | "formula" => {
            let mut afresh = receiver.open("", &[lab]);
            afresh.paste_in(lab, &text);
            assert_eq!(afresh.report(lab), on_screen);
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn no_work_is_lost_and_what_is_shared_is_what_was_shown(steps in prop::collection::vec((step(), select(&LABS[..])), 40)) {
        let mut tab = Profile::default().open("", &LABS);
        // The decks that were saved when someone else's deck came on screen. Editing that one must spare them all.
        let mut spared: Vec<SavedDeck> = Vec::new();
        for (step, lab) in &steps {
            let (saved, was_on_screen) = (tab.profile.shelf().decks, deck_on_screen(&tab));
            let in_lesson = |lab| tab.lab(lab).session.attempt.is_some();
            let is_edit = match step {
                Step::Type((lab, _), _) | Step::Drag((lab, _), _) => !in_lesson(lab),
                Step::Change(_) => true,
                _ => false,
            };
            let before_reload = matches!(step, Step::Reload).then(|| shown(&mut tab, lab));
            let formulas = saved_formulas(&tab);
            play(&mut tab, step);

            let lost = formulas.iter().filter(|text| !saved_formulas(&tab).contains(text)).count();
            prop_assert!(lost <= usize::from(matches!(step, Step::Write(_))), "{step:?} lost a formula of {formulas:?}");

            let altered = changed(&saved, &tab);
            prop_assert!(altered.len() <= usize::from(is_edit), "{step:?} changed {altered:?}");
            prop_assert!(altered.iter().all(|deck| meaning(&deck.spec) == was_on_screen), "{step:?} changed a deck that was not on screen");
            match step {
                Step::Link { in_new_tab, .. } if *in_new_tab || deck_on_screen(&tab) != was_on_screen => spared = saved,
                Step::Type(..) | Step::Drag(..) | Step::Reload | Step::Link { .. } => prop_assert_eq!(changed(&spared, &tab), []),
                _ => spared.clear(),
            }
            let is_editors = matches!(step, Step::Type(("deck", _), _) | Step::Paste(_) | Step::Change(Command::AddCard));
            let now = deck_on_screen(&tab);
            if is_editors && now != was_on_screen && !tab.lab("deck").session.settings.spec_changes().is_empty() {
                prop_assert!(tab.profile.shelf().decks.iter().any(|deck| meaning(&deck.spec) == now), "{step:?} was not saved");
            }
            for other in LABS.into_iter().filter(|&lab| lab != "formula") {
                prop_assert_eq!(meaning(&tab.lab(other).session.own().docs().spec), now.clone(), "{} has another spec", other);
            }
            if let Some(before) = before_reload {
                prop_assert_eq!(shown(&mut tab, lab), before);
            }
            check_reopening(&mut tab, lab);
        }
    }
}
