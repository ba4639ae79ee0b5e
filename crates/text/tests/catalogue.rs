//! What the build refuses in a language's folder.

#[path = "../build/catalogue.rs"]
mod catalogue;

use ashlab_import::card_names::SHIPPED;
use ashlab_text::{Lang, names};

const ENGLISH: &str = "[deck]\nDREW = '{who} drew {n} {n|card|cards}'\nNAMES = { jab = 'Jab' }";

#[track_caller]
fn check(entries: &str, expected: &[&str]) {
    let other = toml::from_str(&format!("[deck]\n{entries}")).unwrap();
    assert_eq!(catalogue::mistakes(&other, &toml::from_str(ENGLISH).unwrap()), expected);
}

#[test]
fn a_language_needs_the_keys_and_blanks_of_the_english() {
    check("DREW = '{who}抽了 {n} 张'\nNAMES = { jab = '轻击' }", &[]);
    check("NAMES = { jab = '轻击' }", &["deck.DREW is missing"]);
    check(
        "DREW = '{who}{n}'\nNAMES = { jib = '' }",
        &["deck.NAMES.jib is not in locales/en", "deck.NAMES.jab is missing"],
    );
    check("DREW = '{who}'\nNAMES = { jab = '' }", &[r#"deck.DREW has the blanks {"who"}, and needs {"n", "who"}"#]);
    check("DREW = '{who} {n'\nNAMES = { jab = '' }", &["deck.DREW has a { that is not closed"]);
}

#[test]
fn an_import_knows_the_shipped_cards_by_their_names_on_screen() {
    for (id, known) in SHIPPED {
        assert_eq!(*known, [Lang::En, Lang::ZhCn].map(|lang| names::card_id(lang, id)));
    }
}
