//! Random sequences of what a reader does, with the promises checked after every step.

use super::tab::{Profile, TABLE, Tab};
use ashlab::api;
use ashlab_input::link::parse_pairs;
use ashlab_schema::spec::Spec;
use ashlab_session::command::{Command, Interaction};
use ashlab_session::loaded::Borrowing;
use ashlab_testing::seeded;
use ashlab_workshop::saved::SavedItem;
use ashlab_workshop::{WorkshopCommand, deck, formula};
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
    Change(WorkshopCommand),
    Undo,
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
    /// Turns to the reader's other tab.
    OtherTab,
    /// The browser's storage fills up, or has room again.
    Full(bool),
}

fn step() -> impl Strategy<Value = Step> {
    let knob = || select(&KNOBS[..]);
    let number = || select(&NUMBERS[..]);
    let lesson =
        select(vec![Command::Lesson(0), Command::Lesson(1), Command::Predict(0), Command::Reveal, Command::EndLesson]);
    let by_hand = Command::Set(parse_pairs("mode=hand&actions=p0,e"));
    let looks = vec![
        ("deck", Command::Reset),
        ("scan", Command::Reset),
        ("scan", Command::TakeDeck),
        ("scan", Command::LeaveDeck),
        ("deck", Command::TakeDeck),
        ("deck", WorkshopCommand::Example(0).into()),
        ("battle", by_hand),
        ("formula", Command::Reset),
        ("formula", WorkshopCommand::Example(1).into()),
    ];
    prop_oneof![
        6 => (knob(), number()).prop_map(|(knob, text)| Step::Type(knob, text)),
        2 => (knob(), number(), number()).prop_map(|(knob, first, last)| Step::Drag(knob, [first, last])),
        3 => select(vec![Step::Undo, Step::Undo, Step::Change(WorkshopCommand::AddCard), Step::Change(WorkshopCommand::RemoveCard("card1".to_owned()))]),
        2 => select(vec![TABLE, "name,copies,cost,damage\nchop,3,1,2\nzap,3,0,4", "name,copies,cost\nchop,x,1"]).prop_map(Step::Paste),
        3 => select(&FORMULAS[..]).prop_map(Step::Write),
        3 => (select(vec!["feedback", "scan"]), lesson).prop_map(|(lab, command)| Step::Look(lab, command)),
        4 => select(looks).prop_map(|(lab, command)| Step::Look(lab, command)),
        1 => (0..3_usize).prop_map(Step::OpenSaved),
        3 => (select(vec!["9", "2", "20"]), any::<bool>()).prop_map(|(damage, in_new_tab)| Step::Link { damage, in_new_tab }),
        1 => Just(Step::PlainVisit),
        3 => select(vec![-1, -1, -2, 1]).prop_map(Step::Go),
        2 => Just(Step::Reload),
        2 => Just(Step::OtherTab),
        2 => any::<bool>().prop_map(Step::Full),
    ]
}

fn with_card(tab: &Tab, lab: &str, path: &str) -> String {
    path.replace("CARD", tab.get(lab, "cards")[0]["id"].as_str().unwrap())
}

fn play(tab: &mut Tab, other_tab: &mut Tab, step: &Step) {
    match step.clone() {
        Step::Type((lab, path), text) => tab.type_in(lab, &with_card(tab, lab, path), text),
        Step::Drag((lab, path), texts) => {
            texts.iter().for_each(|text| tab.edit(lab, &with_card(tab, lab, path), text, Interaction::Sliding));
            tab.send(lab, Command::EndGesture);
        }
        Step::Change(command) => tab.send("deck", command),
        Step::Undo => tab.send("deck", Command::Undo),
        Step::Paste(text) => tab.paste(text),
        Step::Write(text) => {
            tab.send("formula", WorkshopCommand::WriteOver);
            tab.type_in("formula", "formula", text);
        }
        Step::Look(lab, command) => tab.send(lab, command),
        Step::OpenSaved(at) => tab
            .profile
            .saved_decks()
            .items
            .get(at)
            .into_iter()
            .for_each(|deck| tab.send("deck", WorkshopCommand::OpenSaved(deck.id))),
        Step::Link { damage, in_new_tab } => {
            let link = format!("{}&{}={damage}", tab.link("deck"), with_card(tab, "deck", "cards.CARD.damage"));
            if in_new_tab { *tab = tab.profile.open(&link, &LABS) } else { tab.visit(&link) }
        }
        Step::PlainVisit => *tab = tab.profile.open("", &LABS),
        Step::Go(by) => tab.go(by),
        Step::Reload => tab.reload(),
        Step::OtherTab => std::mem::swap(tab, other_tab),
        Step::Full(is_full) => tab.profile.is_full.set(is_full),
    }
}

fn meaning(spec: &Value) -> Option<Spec> {
    Spec::read(spec).ok()
}

fn deck_on_screen(tab: &Tab) -> Option<Spec> {
    meaning(tab.lab("deck").session.settings.inputs().spec().as_json())
}

/// Those of `before` that are no longer stored as they were.
fn changed(before: &[SavedItem], tab: &Tab, key: &str) -> Vec<SavedItem> {
    let now = tab.profile.saved_at(key);
    let is_kept =
        |old: &SavedItem| now.get(old.id).is_some_and(|now| now.spec == old.spec && now.unfinished == old.unfinished);
    before.iter().filter(|deck| !is_kept(deck)).cloned().collect()
}

fn is_saving(tab: &Tab, lab: &str) -> bool {
    tab.saved_work(lab).unsaved().is_none()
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
    // A link that came in for another lab says nothing of the formula, which stays the reader's own. Nor does an
    // address on the book's deck put the receiver's own deck away.
    let is_own = lab == "formula" && !tab.wrote_address()
        || lab == "deck" && (!tab.wrote_address() || tab.lab(lab).to_pairs().is_empty());
    let address = Some(tab.address()).filter(|address| !address.is_empty() && !is_own);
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
        let mut other_tab = tab.profile.open("", &LABS);
        // The decks that were saved when someone else's deck came on screen. Editing that one must spare them all.
        let mut spared: Vec<SavedItem> = Vec::new();
        for (step, lab) in &steps {
            let (saved, was_on_screen) = (tab.profile.saved_decks().items, deck_on_screen(&tab));
            let is_edit = matches!(step, Step::Type(("deck", _), _) | Step::Drag(("deck", _), _) | Step::Change(_) | Step::Undo);
            let before_reload = matches!(step, Step::Reload).then(|| shown(&mut tab, lab));
            let formulas = tab.profile.saved_at(formula::STORAGE_KEY).items;
            // Work that found no room is saved with a later step.
            let (owed_deck, owed_formula) = (!is_saving(&tab, "deck"), !is_saving(&tab, "formula"));
            let chapters = ["feedback", "scan", "battle"].map(|lab| (lab, tab.lab(lab).session.own().inputs().clone(), tab.lab(lab).borrowing.clone()));
            play(&mut tab, &mut other_tab, step);

            if !owed_formula {
                prop_assert_eq!(changed(&formulas, &tab, formula::STORAGE_KEY), [], "{:?} changed a saved formula", step);
            }
            if let Step::Write(text) = step {
                let holds = |saved: &SavedItem| saved.unfinished.as_deref().or(saved.spec["formula"].as_str()) == Some(text);
                let is_stored = tab.profile.saved_at(formula::STORAGE_KEY).items.iter().any(holds);
                prop_assert!(is_stored || !is_saving(&tab, "formula"), "{step:?} was not saved, and nothing says so");
            }
            let altered = changed(&saved, &tab, deck::STORAGE_KEY);
            if owed_deck {
                spared.clear();
                prop_assert!(altered.iter().all(|deck| tab.profile.saved_decks().get(deck.id).is_some()), "{step:?} lost {altered:?}");
            } else {
                prop_assert!(altered.len() <= usize::from(is_edit), "{step:?} changed {altered:?}");
                prop_assert!(altered.iter().all(|deck| meaning(&deck.spec) == was_on_screen), "{step:?} changed a deck that was not on screen");
            }
            match step {
                Step::Link { in_new_tab, .. } if *in_new_tab || deck_on_screen(&tab) != was_on_screen => spared = saved,
                Step::Type(..) | Step::Drag(..) | Step::Reload | Step::Link { .. } => prop_assert_eq!(changed(&spared, &tab, deck::STORAGE_KEY), []),
                _ => spared.clear(),
            }
            let is_editors = matches!(step, Step::Type(("deck", _), _) | Step::Paste(_) | Step::Change(WorkshopCommand::AddCard));
            let now = deck_on_screen(&tab);
            if is_editors && now != was_on_screen && tab.lab("deck").session.settings.spec_changes().paths().next().is_some() {
                let is_stored = tab.profile.saved_decks().items.iter().any(|deck| meaning(&deck.spec) == now);
                prop_assert!(is_stored || !is_saving(&tab, "deck"), "{step:?} was not saved, and nothing says so");
            }
            let acted_in = match step {
                Step::Look(_, Command::TakeDeck) => None,
                Step::Type((lab, _), _) | Step::Drag((lab, _), _) | Step::Look(lab, _) => Some(*lab),
                Step::Change(_) | Step::Undo | Step::Paste(_) | Step::OpenSaved(_) => Some("deck"),
                Step::Write(_) | Step::Full(_) => Some("formula"),
                _ => None,
            };
            for (chapter, inputs, loan) in chapters {
                let follows = acted_in == Some("deck") && matches!(loan, Borrowing::Taken { .. });
                if acted_in.is_some_and(|lab| lab != chapter) && !follows {
                    prop_assert_eq!(tab.lab(chapter).session.own().inputs(), &inputs, "{:?} changed {}", step, chapter);
                }
            }
            if let Some(before) = before_reload {
                prop_assert_eq!(shown(&mut tab, lab), before);
            }
            check_reopening(&mut tab, lab);
        }
    }
}
