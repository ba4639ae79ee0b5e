use crate::support::{session, settings, verdict};
use ashlab::input::link::Link;
use ashlab::lab::Lab;

/// The changes that survive, and the complaints, when `fragment` opens the region lab.
fn open(fragment: &str) -> (String, Vec<String>) {
    let (link, mut settings) = (Link::parse(fragment, &Lab::ids()), settings("region"));
    let errors = [link.errors.clone(), settings.apply(&link.changes_for("region", true))].concat();
    let mut kept = Link::to("region");
    kept.add("region", settings.differences());
    (kept.fragment(), errors.into_iter().map(|error| verdict::<()>(Err(error))).collect())
}

#[test]
fn a_link_holds_only_the_differences_and_reads_back() {
    let changes = "target.bandLo=450&cards.jab.damage=5&deck=jab,smash&seedPool=1..24&strategies=0,2";
    let mut link = Link::to("region");
    link.add("region", session("region", &format!("target.bandHi=600&{changes}")).settings.differences());
    assert_eq!(link.fragment(), format!("v=1&lab=region&{changes}"));
    assert_eq!(open(&link.fragment()), (link.fragment(), Vec::new()));
}

#[test]
fn a_damaged_link_names_each_fault_and_keeps_the_rest() {
    let (kept, errors) = open("#v=9&lab=region&target.bandLo=450&target.bandHi=6x&tar&nope:a=1&params.handSize=%FF");
    assert_eq!(kept, "v=1&lab=region&target.bandLo=450");
    let expected = [
        "newerVersion at v",
        "unknownName at lab",
        "notInteger at target.bandHi",
        "unknownPath at tar",
        "notInteger at params.handSize",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn full_width_digits_are_digits() {
    assert_eq!(open("#target.bandLo= ４５０ &strategies=０，２").0, "v=1&lab=region&target.bandLo=450&strategies=0,2");
}
