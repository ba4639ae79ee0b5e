//! The columns of a table of cards, and the headings that people give them.

use super::typed::{self, is_typo};
use ashlab_schema::card::{self, ID};
use ashlab_schema::error::excerpt;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::{Result, limits};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A column is known by the knob that its cells set.
pub type Column = &'static Knob;

pub const COPIES: Knob = Knob::int("copies", (0, limits::DECK as i64)).slider(0, 10);
/// Where a card's copies lie in the deck, from 1. The order decides each seed's shuffle, so a download records it.
pub const POSITIONS: Knob = Knob::ints("positions", (1, limits::DECK as i64), (0, limits::DECK));
pub static COST: Column = &card::COST;
pub static ENERGY: Column = &card::ENERGY;
pub static EXHAUST: Column = &card::EXHAUST;
pub static NAME: Column = &card::NAME;

/// In the order of a download, each with the other headings that it goes by.
pub static COLUMNS: [(Column, &str); 11] = [
    (&ID, "key cardid 编号 标识 代号 卡牌id 卡牌编号"),
    (NAME, "card cardname title 名称 名字 卡名 牌名 卡牌 卡牌名 卡牌名称 卡片 卡片名称"),
    (&COPIES, "count quantity qty 张数 数量 份数"),
    (COST, "energycost manacost mana 费用 消耗 能耗 费 能量消耗"),
    (&card::DAMAGE, "dmg attack 伤害 攻击 攻击力"),
    (&card::BLOCK, "armor armour defense defence 格挡 护甲 防御 护盾"),
    (&card::DRAW, "抽牌 抽卡 过牌"),
    (ENERGY, "energygain 能量 回能 回费 获得能量"),
    (&card::VULNERABLE, "vuln 易伤"),
    (EXHAUST, "用后移除 移除 移出 一次性 消耗牌"),
    (&POSITIONS, "位置"),
];

/// Words of a heading that say that its amounts are money.
const MONEY: [&str; 12] = ["gold", "coin", "price", "shop", "buy", "$", "¥", "金", "币", "幣", "价", "價"];
/// Headings of how many times a card acts.
const REPEATS: &str = "hits hitcount times repeat repeats multihit 次数 段数 攻击次数 攻击段数 连击 连击数 連击 連击数";
/// Keys under which a JSON card lists what it does.
const EFFECT_LISTS: &str = "effect effects actions onplay ability abilities 效果";
/// Headings of effects that no battle here has.
const EFFECTS: &str = "poison burn bleed weak frail stun freeze heal healing \
    regen lifesteal strength dexterity thorns discard selfdamage \
    中毒 毒 灼烧 燃烧 流血 虚弱 脆弱 眩晕 冰冻 治疗 回血 吸血 力量 敏捷 荆棘 弃牌 自伤";
/// Headings of what a game says about a card outside a battle.
const LABELS: &str = "price gold rarity tier level weight order index version note notes art image icon \
    价格 售价 金币 稀有度 品质 等级 权重 排序 版本 备注";

/// Headings that may mean copies. Anything else that is counted, as in `draw_count`, is not copies.
const LIKE_COPIES: &str =
    "amount num number indeck cardcount deckcount numcards countindeck 张 枚数 卡牌数量 牌库数量 初始数量";
const COUNTS: [&str; 4] = ["count", "quantity", "qty", "数量"];

/// The Traditional form of each character above that has one, and its Simplified form.
const TRADITIONAL: [&str; 2] = ["編號標識稱張數費傷擊擋護禦過獲後", "编号标识称张数费伤击挡护御过获后"];

static HEADINGS: LazyLock<BTreeMap<&str, Column>> = LazyLock::new(|| {
    let names = |&(column, others): &(Column, &'static str)| {
        others.split(' ').chain([column.path]).map(move |name| (name, column))
    };
    COLUMNS.iter().flat_map(names).collect()
});

pub fn known_headings() -> Vec<&'static str> {
    HEADINGS.keys().copied().collect()
}

/// The column whose own name this is.
pub fn named(name: &str) -> Option<Column> {
    COLUMNS.iter().map(|&(column, _)| column).find(|column| column.path == name)
}

fn simplified(character: char) -> char {
    let mut pairs = TRADITIONAL[0].chars().zip(TRADITIONAL[1].chars());
    pairs.find(|&(traditional, _)| traditional == character).map_or(character, |(_, simple)| simple)
}

/// Letter case, script, spaces and a unit in brackets make no difference.
fn plain(heading: &str) -> String {
    let heading = typed::plain(heading);
    let words = heading.chars().take_while(|character| !matches!(character, '(' | '['));
    let letters = words.filter(|character| !matches!(character, ' ' | '_' | '-' | '*' | ':' | '`'));
    letters.map(|letter| if letter.is_ascii() { letter.to_ascii_lowercase() } else { simplified(letter) }).collect()
}

pub fn recognise(heading: &str) -> Option<Column> {
    let plain = plain(heading);
    HEADINGS.get(plain.strip_suffix('值').unwrap_or(&plain)).copied()
}

/// Many games call a card's cost its energy. Other headings of that column say that it is gained.
pub fn is_bare_energy(heading: &str) -> bool {
    ["energy", "能量", "能量值"].contains(&plain(heading).as_str())
}

pub fn names_money(heading: &str) -> bool {
    let heading = typed::plain(heading).to_ascii_lowercase();
    MONEY.iter().any(|word| heading.contains(word))
}

fn is_listed(heading: &str, list: &str) -> bool {
    let plain = plain(heading);
    list.split(' ').any(|name| name == plain)
}

pub fn names_repeats(heading: &str) -> bool {
    is_listed(heading, REPEATS)
}

pub fn names_effect(heading: &str) -> bool {
    is_listed(heading, EFFECTS) || names_effect_list(heading)
}

pub(crate) fn names_effect_list(heading: &str) -> bool {
    is_listed(heading, EFFECT_LISTS)
}

pub fn names_label(heading: &str) -> bool {
    is_listed(heading, LABELS) || names_money(heading)
}

/// 消耗 is a cost in some games. Beside another column that could be the cost, it is what others call exhaust.
pub fn recognise_all(headings: &[String]) -> Vec<Option<Column>> {
    let could_be_cost = |heading: &&String| *heading == "能量" || recognise(heading) == Some(COST);
    let has_two_costs = headings.iter().filter(could_be_cost).count() > 1;
    headings
        .iter()
        .map(|heading| if has_two_costs && heading == "消耗" { Some(EXHAUST) } else { recognise(heading) })
        .collect()
}

/// The column that a heading such as `mp_cost` or `dammage` may be. It is offered to the reader, and never taken unasked.
pub fn mentioned(heading: &str) -> Option<Column> {
    if is_listed(heading, LIKE_COPIES) {
        return Some(&COPIES);
    }
    if names_effect(heading) || names_repeats(heading) || names_label(heading) {
        return None;
    }
    let plain = plain(&excerpt(heading));
    let is_mention = |name: &str| plain.ends_with(name) || name.len() > 3 && plain.contains(name);
    let mentions = HEADINGS.iter().filter(|(name, _)| is_mention(name) && !COUNTS.contains(name));
    let mention = mentions.max_by_key(|(name, column)| (!is_text(column), plain.ends_with(*name), name.len()));
    mention.or_else(|| HEADINGS.iter().find(|(name, _)| is_typo(&plain, name))).map(|(_, &column)| column)
}

pub fn is_text(column: Column) -> bool {
    column.shape == Shape::Text
}

/// A table needs a column that says which card a row is, and one that says something about it.
pub fn describe_cards(columns: &[Option<Column>]) -> bool {
    columns.iter().flatten().any(|column| is_text(column)) && columns.iter().flatten().any(|column| !is_text(column))
}

pub fn is_dash(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|character| typed::narrow(character) == '-')
}

/// Whether a cell holds an amount that is settled in play, such as `X`, `X+1` or `5X`. No battle here has those.
pub fn is_variable(column: Column, text: &str) -> bool {
    let text = typed::plain(text).to_ascii_lowercase();
    let is_of_a_sum = |character: char| character.is_ascii_digit() || "x×*+- 费費".contains(character);
    column.shape == Shape::Int && *column != COPIES && text.contains('x') && text.chars().all(is_of_a_sum)
}

/// `None` for a name or an id that is left blank.
pub fn read_cell(column: Column, path: &str, text: &str) -> Result<Option<Value>> {
    let text = match column.shape {
        Shape::Text if text.is_empty() => return Ok(None),
        Shape::Int | Shape::Flag if is_dash(text.trim()) => "0",
        // A blank effect is no effect. A blank cost or number of copies is more likely a row that is no card.
        _ if text.is_empty() && column.default.is_some() => "0",
        _ => text,
    };
    typed::read_as_json(column, path, text).map(Some)
}
