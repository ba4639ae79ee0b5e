//! Where in a spec or a config an error lies, in words. Their keys are English, so only Chinese needs them.

use super::{Lang, Text, battle, campaign, knobs, names};
use ashlab_schema::cursor::{Step, steps};

pub use crate::catalogue::places::*;

/// Keys that mean the same inside any axis, list or item.
const PARTS: &[(&str, Text)] = &[
    ("param", PARAM),
    ("from", FROM),
    ("to", TO),
    ("step", STEP),
    ("value", VALUE),
    ("count", SEED_COUNT),
    ("handIndex", HAND_INDEX),
    ("price", PRICE),
    ("by", BY),
    ("ware", WARE),
    ("add", WARE),
    ("remove", WARE),
    ("raise", WARE),
];

/// Choices that `names` does not have, or has in another sense, with the path that offers them.
const CHOICES: &[(&str, Text)] = &[
    ("mode=script", battle::WATCH),
    ("mode=hand", battle::BY_HAND),
    ("view.first=up", UP),
    ("view.first=down", DOWN),
    ("preset=noFeedback", campaign::NO_FEEDBACK),
    ("preset=snowball", campaign::SNOWBALL),
    ("preset=catchUp", campaign::CATCH_UP_PRESET),
    ("preset=lateCatchUp", campaign::LATE_CATCH_UP),
    ("preset=book", campaign::BOOK),
];

fn find(table: &[(&str, Text)], lang: Lang, key: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == key).map(|(_, text)| text.get(lang))
}

/// `label` names a list or a single value, and `path` may end in a position in it.
pub(crate) fn within(lang: Lang, label: &str, path: &str) -> String {
    match steps(path).last() {
        Some((Step::Index(index), _)) => say!(lang, self::ENTRY, list = label, n = index.saturating_add(1)),
        _ => label.to_owned(),
    }
}

/// A parameter, a card's key or a table's heading, which may end in a position.
pub(crate) fn column(lang: Lang, path: &str) -> String {
    match steps(path).last() {
        Some((Step::Index(_), list)) => within(lang, names::name(lang, list), path),
        _ => names::name(lang, path).to_owned(),
    }
}

/// The card that a path such as `cards[2].cost` is in, and the rest of the path.
fn listed_card(lang: Lang, path: &str) -> Option<(String, &str)> {
    let (index, field) = path.strip_prefix("cards[")?.split_once(']')?;
    Some((say!(lang, self::CARD, n = index.parse::<usize>().ok()?.saturating_add(1)), field.trim_start_matches('.')))
}

/// `None` for a path that no spec or config has.
pub fn in_words(lang: Lang, path: &str) -> Option<String> {
    let named_card = || {
        let (id, field) = path.strip_prefix("cards.")?.rsplit_once('.')?;
        Some((say!(lang, self::NAMED_CARD, id = names::card_id(lang, id)), field))
    };
    match listed_card(lang, path).or_else(named_card) {
        Some((card, "")) => return Some(card),
        Some((card, field)) => return Some(say!(lang, self::FIELD, card, field = column(lang, field))),
        None => {}
    }
    if let Some(param) = path.strip_prefix("params.") {
        return Some(column(lang, param));
    }
    // The longest start of the path that has a name, and then each step after it.
    let path = path.strip_prefix("campaign.").unwrap_or(path);
    let starts = steps(path).skip(1).map(|(_, before)| before).chain([path]);
    let (start, name) = starts.filter_map(|start| Some((start, knobs::find(start)?.get(lang)))).last()?;
    let further = |place: String, (step, _)| match step {
        Step::Index(index) => say!(lang, self::ENTRY, list = place, n = usize::saturating_add(index, 1)),
        Step::Key(key) => {
            say!(lang, self::FIELD, card = place, field = find(PARTS, lang, key).unwrap_or(names::name(lang, key)))
        }
    };
    Some(steps(path).skip(steps(start).count()).fold(name.to_owned(), further))
}

/// What holds a key that nothing reads, and the key as it was written.
pub(crate) fn holder(lang: Lang, path: &str) -> Option<(String, &str)> {
    listed_card(lang, path).or_else(|| {
        let (holder, key) = path.rsplit_once('.')?;
        Some((in_words(lang, holder)?, key))
    })
}

/// What the page calls one of the values that `path` allows. It is the key itself if that has no other name.
pub(crate) fn choice<'a>(lang: Lang, path: &str, key: &'a str) -> &'a str {
    let knob = path.split('[').next().unwrap_or(path).replace("defaultPreset", "preset");
    find(CHOICES, lang, &format!("{knob}={key}")).unwrap_or_else(|| match knob.as_str() {
        "deck" => names::card_id(lang, key),
        "observable" | "observables" => names::observable(lang, key),
        // These are a formula's own names.
        "stock" | "view.stocks" => key,
        _ => names::name(lang, key),
    })
}
