//! Finds the numbers in JSON as a book prints it: perhaps an excerpt, with comments, `...` or no outer braces.

use std::ops::Range;

/// Deeper than any spec or config. It bounds the length of a path.
const MAX_DEPTH: usize = 16;

#[derive(Debug, PartialEq)]
pub struct PrintedNumber {
    /// As a knob's path: `boundary.fixedValues[2]`, or `cards.jab.damage` for a card with that `id`.
    pub path: String,
    /// In bytes of the text.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Punctuation(char),
    Word(&'a str),
    Number,
    Ellipsis,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_-+".contains(character)
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        if character == '\n' || !is_escaped && text.starts_with(character) {
            return at + 1;
        }
        is_escaped = !is_escaped && character == '\\';
    }
    text.len()
}

/// The token that `text` starts with, and its length. White space and comments give no token.
fn first_token(text: &str, first: char) -> (Option<Token<'_>>, usize) {
    let until = |is_inside: fn(char) -> bool| text.find(|character| !is_inside(character)).unwrap_or(text.len());
    match first {
        '{' | '}' | '[' | ']' | ':' | ',' => (Some(Token::Punctuation(first)), 1),
        '"' | '\'' => {
            let length = string_length(text);
            (Some(Token::Word(text[..length].trim_matches(first))), length)
        }
        _ if first == '#' || text.starts_with("//") => (None, until(|character| character != '\n')),
        _ if text.starts_with("/*") => (None, text.find("*/").map_or(text.len(), |end| end + 2)),
        '.' | '…' => (Some(Token::Ellipsis), first.len_utf8()),
        _ if is_word_character(first) => {
            let length = until(|character| is_word_character(character) || character == '.');
            let word = text[..length].trim_end_matches('.');
            (Some(if word.parse::<i64>().is_ok() { Token::Number } else { Token::Word(word) }), word.len())
        }
        _ => (None, first.len_utf8()),
    }
}

fn tokens(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (token, length) = first_token(&text[at..], first);
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    tokens
}

/// Where the scan is in one object or list.
enum Level<'a> {
    Object {
        key: Option<&'a str>,
        id: Option<&'a str>,
    },
    /// The position is unknown after an ellipsis.
    List {
        position: Option<usize>,
    },
}

fn path(root: &str, levels: &[Level]) -> Option<String> {
    let mut path = root.trim().to_owned();
    for (depth, level) in levels.iter().enumerate() {
        match (level, levels.get(depth + 1)) {
            (Level::Object { key: Some(key), .. }, _) => path = format!("{path}.{key}"),
            // The outermost level stands for the braces that an excerpt may leave out.
            (Level::Object { key: None, .. }, Some(_)) if depth == 0 => {}
            (Level::Object { key: None, .. }, _) => return None,
            (Level::List { .. }, Some(Level::Object { id: Some(id), .. })) => path = format!("{path}.{id}"),
            (Level::List { position }, _) => path = format!("{path}[{}]", (*position)?),
        }
    }
    Some(path.trim_start_matches('.').to_owned())
}

/// The `id` of the object whose members `tokens` starts with.
fn id_of<'a>(tokens: &[(Token<'a>, Range<usize>)]) -> Option<&'a str> {
    let mut members = tokens.windows(3).take_while(|next| !matches!(next[0].0, Token::Punctuation('{' | '}')));
    members.find_map(|next| match (next[0].0, next[1].0, next[2].0) {
        (Token::Word("id"), Token::Punctuation(':'), Token::Word(id)) => Some(id),
        _ => None,
    })
}

/// Each whole number whose place is known. `root` is the path of the excerpt itself, and may be empty.
pub fn numbers_in(text: &str, root: &str) -> Vec<PrintedNumber> {
    let tokens = tokens(text);
    let mut levels = vec![Level::Object { key: None, id: None }];
    let mut numbers = Vec::new();
    for (index, (token, range)) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        let is_key = matches!(rest.first(), Some((Token::Punctuation(':'), _)));
        let depth = levels.len();
        match (*token, &mut levels[depth - 1]) {
            (Token::Punctuation('{'), _) => levels.push(Level::Object { key: None, id: id_of(rest) }),
            (Token::Punctuation('['), _) => levels.push(Level::List { position: Some(0) }),
            (Token::Punctuation('}' | ']'), _) if depth > 1 => levels.truncate(depth - 1),
            (Token::Punctuation(',') | Token::Ellipsis, Level::Object { key, .. }) => *key = None,
            (Token::Punctuation(','), Level::List { position }) => *position = position.map(|position| position + 1),
            (Token::Ellipsis, Level::List { position }) => *position = None,
            (Token::Word(word), Level::Object { key, .. }) if is_key => *key = Some(word),
            (Token::Number, _) if !is_key && depth <= MAX_DEPTH => {
                numbers.extend(path(root, &levels).map(|path| PrintedNumber { path, range: range.clone() }));
            }
            _ => {}
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str, root: &str) -> String {
        let pair = |number: &PrintedNumber| format!("{}={}", number.path, &text[number.range.clone()]);
        numbers_in(text, root).iter().map(pair).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_whole_number_gets_its_path() {
        for (text, root, numbers) in [
            (
                r#"{ "note": "第 7 章 \" 8", "a": { "b": -1, "c": [2, [3]] }, "d": 1.5 }"#,
                "",
                "a.b=-1 a.c[0]=2 a.c[1][0]=3",
            ),
            ("\"a\": { b: 1, // c: 2\n 'd': 3 /* 4 */ }, # 5", "", "a.b=1 a.d=3"),
            (r#"{ ..., "a": [1, 2, ..., 9], "b": [3, …], "c": 4 }"#, "", "a[0]=1 a[1]=2 b[0]=3 c=4"),
            (r#"{ "cards": [{ "cost": 1, "id": "jab" }, { "cost": 2 }] }"#, "", "cards.jab.cost=1 cards[1].cost=2"),
            (r#"{ "step": 4 }"#, "grid.row", "grid.row.step=4"),
            ("[4, 5]", "delay.gains", "delay.gains[0]=4 delay.gains[1]=5"),
            ("}]} 7 \"", "", ""),
        ] {
            assert_eq!(found(text, root), numbers, "{text}");
        }
    }
}
