//! The formula lab as a reader uses it: typing, sliders, saving, links and files.

use ashlab::api;
use ashlab_input::formula::from_page;
use ashlab_input::link::{Link, write_pairs};
use ashlab_labs::Lab;
use ashlab_labs::view::Tone;
use ashlab_session::settings::Settings;
use ashlab_testing::{report, session, view};
use ashlab_text::Lang;
use serde_json::{Value, json};

const LOOP: &str =
    "turns 16\nknob G = 900 in 0..2000 \"Gain\"\nknob c = 12 in -40..40\nstock x = 100\nnext x = G * x / 1000 + c";

pub(crate) fn with_formula(text: &str, rest: &str) -> String {
    format!("{}&{rest}", write_pairs(&[("formula".to_owned(), text.to_owned())]))
}

fn opened(lab: &str, text: &str, rest: &str) -> Settings {
    session(lab, &with_formula(text, rest)).settings
}

#[test]
fn the_report_holds_the_run_and_its_gain() {
    let lab = session("formula", &with_formula(LOOP, "params.G=1100&headStart=100000"));
    let run = api::run_formula(&json!({ "formula": LOOP, "params": { "G": 1100 } })).unwrap();
    ashlab_testing::assert_holds(report(&lab), &run, "report");
    assert_eq!((&report(&lab)["gainPermille"], &report(&lab)["regime"]), (&json!(1100), &json!("divergent")));
    let said = "Within 16 turns, “x” runs away to 878. A head start in “x” widens on average: its gain is 1100‰.";
    assert_eq!(view(&lab, Lang::En).verdict, said);
}

#[test]
fn a_fault_and_an_unread_knob_are_warnings() {
    let lab = session("formula", &with_formula("turns 9\nknob k = 1 in 0..5\nstock x = 3\nnext x = x - 1 + 0 / x", ""));
    let view = view(&lab, Lang::En);
    assert!(
        view.verdict.starts_with("Line 4 divides by zero") && view.verdict.contains("after 3 turns"),
        "{}",
        view.verdict
    );
    let warnings: Vec<_> = view.notes.iter().filter(|note| note.tone == Tone::Warning).map(|note| &note.text).collect();
    assert!(warnings.len() == 2 && warnings[1].starts_with("Never read: k."), "{warnings:?}");
}

#[test]
fn every_odd_run_can_be_shown() {
    for text in [
        "turns 0\nstock x = 1",
        "turns 5\nstock x = 1 / 0",
        "turns 5\nknob k = 0 in -9007199254740991..9007199254740991\nstock x = k * roll(1, 2) / 0\nlose when 1",
        "turns 2\nknob k = 3 in 3..3\nstock x = 9007199254740991 - chance(k)",
        "turns 5\nstock x = 1 / roll(0, 1)\nwin when 1",
        "turns 5\nstock x = 9007199254740991\nnext x = -x",
        "turns 50\nstock x = 0\nnext x = roll(-9007199254740991, 9007199254740991)",
        "turns 10000\nstock x = 0\nstock y = 0\nnext x = x + roll(-1, 1)\nnext y = ago(x, turn / 2)",
    ] {
        let lab = session("formula", &with_formula(text, ""));
        for lang in [Lang::En, Lang::ZhCn] {
            let outcome = &lab.current().unwrap().outcome;
            let cx = lab.context(lang);
            let (svg, _) = ashlab_labs::download::svg(lab.lab(), &**outcome, &cx);
            assert!(!svg.contains("NaN") && !svg.contains("inf") && svg.len() < 200_000, "{text}");
            for figure in &view(&lab, lang).figures {
                assert!(outcome.readout(figure.id, (0, 0), &cx).len() > 1);
            }
        }
    }
}

#[test]
fn a_slider_keeps_its_value_until_the_text_sets_it_again() {
    let mut settings = opened("formula", LOOP, "params.G=950&params.c=-5");
    let params = |settings: &Settings| settings.inputs().spec().as_json()["params"].clone();
    settings.edit("formula", &format!("{LOOP} + 1"));
    assert_eq!(params(&settings), json!({ "G": 950, "c": -5 }));
    settings.edit("formula", &LOOP.replace("900", "800"));
    assert_eq!(params(&settings), json!({ "c": -5 }));
    settings.edit("formula", &LOOP.replace(" c", " income"));
    assert_eq!(settings.differences().len(), 1);
}

#[test]
fn a_mistake_leaves_the_last_text_that_ran() {
    let mut settings = opened("formula", LOOP, "");
    settings.edit("formula", &format!("{LOOP} +"));
    assert_eq!(settings.definition(), Some(LOOP));
    assert_eq!(json!(settings.draft("formula").unwrap().error)["line"], 5);
}

#[test]
fn a_link_carries_the_text_whatever_it_ends_in() {
    for ending in ["", " # why not?", "\nstock y = 1 “名”", "\nlet a = 5 % 2 # a & b :)"] {
        let settings = opened("formula", &format!("{LOOP}{ending}"), "");
        let mut link = Link::to("formula");
        link.add("formula", settings.differences());
        let mut reopened = ashlab_testing::settings("formula");
        assert_eq!(reopened.apply(&Link::parse(&link.fragment(), &Lab::ids()).changes_for("formula", true)), []);
        assert_eq!(reopened.inputs(), settings.inputs());
    }
    // The text may come after the knobs that it declares.
    assert_eq!(
        session("formula", &format!("params.c=1&{}", with_formula(LOOP, ""))).settings.inputs().spec().as_json()["params"]
            ["c"],
        1
    );
}

#[test]
fn a_formula_and_the_shared_deck_travel_in_one_link_and_stay_apart() {
    let pairs = |text: &str| ashlab_input::link::parse_pairs(text);
    let own = pairs(&with_formula(LOOP, "params.G=1&seed=5"));
    let shared = pairs("params.enemyHp=70&seed=9");
    for (opened, formula_lab) in
        [("formula", "formula"), ("scan", "formula"), ("deck", "formula"), ("coupling", "coupling")]
    {
        let of = |lab: &str| if lab == formula_lab { own.clone() } else { shared.clone() };
        let mut link = Link::to(opened);
        for lab in [opened].into_iter().chain([formula_lab, "scan", "deck"].into_iter().filter(|lab| *lab != opened)) {
            link.add(lab, of(lab));
        }
        let link = Link::parse(&link.fragment(), &Lab::ids());
        for lab in [formula_lab, "scan", "deck"] {
            assert_eq!(link.changes_for(lab, lab == opened), of(lab), "{lab} in a link to {opened}");
        }
        assert_eq!(link.changes_for("region", false), [], "a chapter that the link does not name");
    }
}

#[test]
fn a_file_is_plain_text_or_a_spec() {
    let expected = api::run_formula(&json!({ "formula": LOOP })).unwrap();
    let utf16: Vec<u8> = format!("\u{FEFF}{LOOP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        LOOP.to_owned(),
        format!("\u{FEFF}# 注释\r\n\r\n{}", LOOP.replace('\n', "\r\n")),
        format!("Here it is:\n```\n{LOOP}\n```\n"),
        json!({ "formula": LOOP, "params": { "G": "900" } }).to_string(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let loaded = api::load_spec(&bytes).unwrap();
        assert_eq!((api::run_formula(&loaded["spec"]).unwrap(), &loaded["notices"]), (expected.clone(), &json!([])));
    }
    let refusal = json!(api::load_spec(b"turns 3\nstock x = y").unwrap_err());
    assert_eq!((&refusal["code"], &refusal["line"]), (&json!("unknownName"), &json!(2)));
    assert_eq!(json!(api::import_deck(&ashlab_testing::spec(), LOOP.as_bytes()).unwrap_err())["code"], "needsBattle");
    assert_eq!(json!(api::run_spec(&json!({ "formula": LOOP }), &Value::Null).unwrap_err())["code"], "needsBattle");
}

#[test]
fn a_download_opens_again_whole() {
    let sent = session("formula", &with_formula(&LOOP.replace("+ c", "+ roll(0, c)"), "params.c=30&seed=7&runs=50"));
    let current = sent.current().unwrap();
    let download = ashlab_labs::download::json(sent.lab(), &*current.outcome, &current.inputs);
    let mut settings = ashlab_testing::settings("formula");
    ashlab_workshop::formula::import(&mut settings, download.to_string().as_bytes()).unwrap();
    assert_eq!(settings.inputs(), &current.inputs);
}

#[test]
fn text_inside_a_page_loses_the_pages_indentation() {
    assert_eq!(from_page("\n    turns 3\n\n      stock x = 1\n  "), "turns 3\n\n  stock x = 1");
}
