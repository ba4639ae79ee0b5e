//! A text in every language, with blanks to fill.

use super::Lang;
use std::fmt::Display;

/// `{name}` is a blank. `{name|one|many}` picks a word by whether the blank is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text(pub(crate) &'static [&'static str; Lang::ALL.len()]);

impl Text {
    pub fn get(self, lang: Lang) -> &'static str {
        self.0[lang as usize]
    }

    pub fn filled(self, lang: Lang, values: &[(&str, &dyn Display)]) -> String {
        let mut parts = self.get(lang).split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (blank, after) in parts.filter_map(|part| part.split_once('}')) {
            let mut words = blank.split('|');
            let name = words.next().unwrap_or_default();
            let value = values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
            debug_assert!(value.is_some(), "no value for {name} in {}", self.0[0]);
            match value {
                Some(value) => text += words.nth(usize::from(value != "1")).unwrap_or(&value),
                None => text += &format!("{{{name}}}"),
            }
            text += after;
        }
        text
    }

    /// Whether every blank is among `names`.
    pub const fn is_filled_by(self, names: &[&str]) -> bool {
        let mut rest = self.0[0].as_bytes();
        while let Some((blank, after)) = next_blank(rest) {
            let mut unseen = names;
            loop {
                match unseen {
                    [] => return false,
                    [name, ..] if same(name.as_bytes(), blank) => break,
                    [_, others @ ..] => unseen = others,
                }
            }
            rest = after;
        }
        true
    }
}

// What follows runs in the compiler, which has no iterators and cannot compare slices.

/// The name of the first blank, and what comes after it.
const fn next_blank(mut text: &[u8]) -> Option<(&[u8], &[u8])> {
    while let [first, rest @ ..] = text {
        if *first == b'{' {
            let mut length = 0;
            while !matches!(rest[length], b'}' | b'|') {
                length += 1;
            }
            return Some(rest.split_at(length));
        }
        text = rest;
    }
    None
}

const fn same(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([], []) => true,
        ([a, left @ ..], [b, right @ ..]) => *a == *b && same(left, right),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARDS: Text = Text(&["{who} drew {n} {n|card|cards}"; Lang::ALL.len()]);

    #[test]
    fn blanks_are_filled_by_name() {
        assert_eq!(CARDS.filled(Lang::En, &[("n", &1), ("who", &"{n}")]), "{n} drew 1 card");
        assert_eq!(CARDS.filled(Lang::En, &[("n", &2), ("who", &"You")]), "You drew 2 cards");
    }

    #[test]
    fn a_missing_or_misspelt_argument_is_found() {
        assert!(CARDS.is_filled_by(&["n", "who"]));
        assert!(!CARDS.is_filled_by(&["n"]));
        assert!(!CARDS.is_filled_by(&["n", "whom"]));
    }

    #[test]
    #[cfg_attr(debug_assertions, should_panic = "no value for who")]
    fn a_blank_with_no_value_never_vanishes() {
        assert_eq!(CARDS.filled(Lang::En, &[("n", &2)]), "{who} drew 2 cards");
    }
}
