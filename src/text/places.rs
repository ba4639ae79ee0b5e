//! Where in a spec an error lies, in words. Its keys are English, so only Chinese needs them.

use super::{Lang, battle, names};
use crate::schema::cursor::{Step, steps};

texts! {
    CARD: "card {n}", "第 {n} 张牌";
    NAMED_CARD: "“{id}”", "“{id}”";
    FIELD: "{card}, {field}", "{card}的{field}";
    ENTRY: "{list}, entry {n}", "{list}第 {n} 项";
    COLUMNS: "Columns", "各列";
    CARDS: "Cards", "卡牌列表";
}

fn key(lang: Lang, path: &str) -> Option<&str> {
    let text = match path {
        "seed" => battle::SEED,
        "seeds" => battle::SEEDS,
        "params" => battle::RULES,
        "cards" => CARDS,
        "columns" => COLUMNS,
        "deck" => battle::DECK,
        "script" => battle::SCRIPT,
        "player" => battle::WHO_PLAYS,
        "rules.discardHand" => battle::DISCARD_HAND,
        "enemy.pattern" => battle::PATTERN,
        "enemy.growth" => battle::GROWTH,
        _ => return path.strip_prefix("params.").map(|param| names::name(lang, param)),
    };
    Some(text.get(lang))
}

/// `label` names a list or a single value, and `path` may end in a position in it.
pub fn within(lang: Lang, label: &str, path: &str) -> String {
    match steps(path).last() {
        Some((Step::Index(index), _)) => say!(lang, self::ENTRY, list = label, n = index + 1),
        _ => label.to_owned(),
    }
}

/// `None` for a path that is not a spec's.
pub fn in_spec(lang: Lang, path: &str) -> Option<String> {
    let of_card = |card: String, field: &str| match field {
        "" => card,
        _ => say!(lang, self::FIELD, card, field = names::name(lang, field)),
    };
    if let Some((index, field)) = path.strip_prefix("cards[").and_then(|rest| rest.split_once(']')) {
        let n = index.parse::<usize>().ok()?.saturating_add(1);
        return Some(of_card(say!(lang, self::CARD, n), field.trim_start_matches('.')));
    }
    if let Some((id, field)) = path.strip_prefix("cards.").and_then(|rest| rest.rsplit_once('.')) {
        return Some(of_card(say!(lang, self::NAMED_CARD, id = names::card_id(lang, id)), field));
    }
    Some(within(lang, key(lang, path.split('[').next()?)?, path))
}
