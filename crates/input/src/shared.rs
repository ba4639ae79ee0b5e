//! What happens to a link on its way through mail and chat programs, undone.

use super::typed;
use ashlab_schema::formula::{TEXT, compile};
use ashlab_schema::json;
use percent_encoding::percent_decode_str;

/// What is left of `&` as HTML, once the text is split there.
const ENTITIES: [&str; 4] = ["amp", "#38", "#038", "#x26"];
/// Keys that programs add to count who shared a link. No knob has one of these names.
const TRACKERS: [&str; 8] = ["from", "isappinstalled", "scene", "clicktime", "enterid", "spm", "fbclid", "gclid"];
const ANCHORS: [&str; 2] = ["#wechat_redirect", "#rd"];
/// Marks after which a Chinese sentence goes on with no space.
const BREAKS: &str = "，。、；：！？（）【】「」『』《》“”‘’…～";
/// Each that opens, and the one that closes it. A name may hold a pair.
const BRACKETS: [&str; 2] = ["([（【「『《“‘", ")]）】」』》”’"];
/// Keys of lists of names, which may be in Chinese and have Chinese commas between them.
const NAME_LISTS: [&str; 4] = ["deck", "rows", "observables", "view.stocks"];
/// No sentence ends in more marks than this, and each try at a formula compiles it.
const MAX_TRIES: usize = 8;

pub(crate) fn after_entity(mut pair: &str) -> &str {
    while let Some(rest) = ENTITIES.iter().find_map(|entity| {
        let rest = pair.strip_prefix(entity)?;
        rest.strip_prefix(';').or(rest.strip_prefix("%3B"))
    }) {
        pair = rest;
    }
    pair
}

fn path_of(key: &str) -> &str {
    key.rsplit(':').next().unwrap_or(key)
}

/// Whether the value is a person's own words, which may end in anything.
fn is_words(key: &str) -> bool {
    key.ends_with(".name") || ["view.title", "lesson"].contains(&path_of(key))
}

fn is_tracker(pair: &str) -> bool {
    pair.split_once('=').is_some_and(|(key, _)| TRACKERS.contains(&key) || key.starts_with("utm_"))
}

/// A pair without the query or the anchor that was added after it. ashlab escapes `?` and `#`, but a person may not.
fn without_suffix(pair: &str) -> &str {
    let pair = ANCHORS.iter().find_map(|anchor| pair.strip_suffix(anchor)).unwrap_or(pair);
    let Some((key, value)) = pair.split_once('=') else { return pair };
    let is_free = is_words(key) || path_of(key) == TEXT.path || value.starts_with(['[', '%']);
    match pair.rsplit_once('?') {
        Some((own, query)) if is_tracker(query) || !is_free && own.contains('=') && query.contains('=') => own,
        _ => pair,
    }
}

/// The fragment as it was written, still percent-encoded once.
pub(crate) fn restore(fragment: &str) -> String {
    let after_key = fragment.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let is_encoded = after_key.starts_with("%3D") || after_key.starts_with("%3d") || !fragment.contains('=');
    let fragment = if is_encoded { percent_decode_str(fragment).decode_utf8_lossy() } else { fragment.into() };
    let pairs = fragment.split('&').map(after_entity).filter(|pair| !is_tracker(pair));
    pairs.map(without_suffix).collect::<Vec<_>>().join("&")
}

fn ends_in_stray(value: &str) -> bool {
    let count = |mark| value.matches(mark).count();
    let Some(last) = value.chars().next_back() else { return false };
    match BRACKETS[1].chars().zip(BRACKETS[0].chars()).find(|&(closing, _)| closing == last) {
        Some((closing, opening)) => count(closing) > count(opening),
        None if matches!(last, '"' | '\'') => count(last) % 2 == 1,
        None => is_closing(last),
    }
}

/// Where the sentence goes on after a value. It takes a mark to tell, since 4万 is not 4.
fn prose_start(path: &str, value: &str, earlier: &[(String, String)]) -> Option<usize> {
    let holds_names = NAME_LISTS.contains(&path) || value.contains("cards.") || path.ends_with(".ware");
    let is_break = |mark: char| BREAKS.contains(mark) || !holds_names && (mark == ',' || mark.is_whitespace());
    let mut breaks = value.match_indices(is_break).map(|(at, mark)| (at, mark, &value[at + mark.len()..]));
    let is_foreign = |letter: char| typed::narrow(letter).is_alphabetic() && !typed::narrow(letter).is_ascii();
    let (at, mark, rest) = breaks.find(|&(at, _, rest)| at > 0 && rest.starts_with(is_foreign))?;
    let word = rest.split(|letter: char| !letter.is_alphanumeric()).next()?;
    let is_separator = mark == "，" && !value[..at].contains(',');
    let is_name = is_separator && NAME_LISTS.contains(&path)
        || rest.contains(['.', ','])
        || earlier.iter().any(|(_, known)| known.contains(word));
    (!(holds_names && is_name)).then_some(at)
}

/// Whether this could be the rest of the sentence that a link stood in.
pub fn is_sentence_end(rest: &str) -> bool {
    !rest.contains('\n') && (rest.starts_with(|mark| BREAKS.contains(mark)) || rest.chars().all(is_closing))
}

/// The length of a formula without what follows it. One that does not compile either way is left for its author.
fn formula_length(text: &str) -> Option<usize> {
    let marks = text.rmatch_indices(|mark: char| !mark.is_alphanumeric()).map(|(at, _)| at);
    let cuts = marks.take(MAX_TRIES).filter(|&at| is_sentence_end(&text[at..]));
    [text.len()].into_iter().chain(cuts).find(|&end| compile(&text[..end]).is_ok())
}

fn is_closing(mark: char) -> bool {
    ".,;!?>)]\"'".contains(mark) || BREAKS.contains(mark) || typed::is_invisible(mark)
}

/// Takes off what a link picks up from the sentence around it. A card's own name keeps its own.
pub(crate) fn trim_sentence_end(pairs: &mut [(String, String)]) {
    let Some(((key, value), earlier)) = pairs.split_last_mut().filter(|((key, _), _)| !is_words(key)) else { return };
    let path = path_of(key);
    if path == TEXT.path {
        return value.truncate(formula_length(value).unwrap_or(value.len()));
    }
    if path == "cards" || path.ends_with("shop") {
        return value.truncate(json::leading_list_length(value).unwrap_or(value.len()));
    }
    let is_own = |value: &str| {
        let last_id = json::quote(value.rsplit(',').next().unwrap_or(value));
        path == "deck" && earlier.iter().any(|(_, cards)| cards.contains(&last_id))
    };
    if let Some(end) = prose_start(path, value, earlier) {
        value.truncate(end);
    }
    for _ in 0..MAX_TRIES {
        if ends_in_stray(value) && !is_own(value) {
            value.pop();
        }
    }
}
