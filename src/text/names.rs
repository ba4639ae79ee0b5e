//! What to call the keys that appear in configs and reports.

use super::Lang;

type Names = &'static [(&'static str, [&'static str; 2])];

const PARAMS: Names = &[
    ("energyMax", ["Energy", "能量上限"]),
    ("handSize", ["Hand size", "手牌数"]),
    ("playerHp", ["Player HP", "玩家血量"]),
    ("enemyHp", ["Enemy HP", "敌人血量"]),
    ("enemyAttack", ["Enemy attack", "敌人攻击"]),
    ("turnLimit", ["Turn limit", "回合上限"]),
    ("rewardGold", ["Gold reward", "奖励金币"]),
    ("punishHp", ["HP penalty", "惩罚血量"]),
];

const OBSERVABLES: Names = &[
    ("dealt", ["Dealt", "总伤害"]),
    ("played", ["Cards", "出牌数"]),
    ("turn", ["Turns", "回合数"]),
    ("playerHp", ["HP left", "剩余血"]),
    ("winPermille", ["Win ‰", "胜率‰"]),
];

const OPTIONS: Names = &[
    ("divergent", ["Divergent", "发散"]),
    ("critical", ["Critical", "临界"]),
    ("convergent", ["Convergent", "收敛"]),
    ("difference", ["Difference", "整数差"]),
    ("permille", ["Per mille", "千分比"]),
    ("exact", ["Unrounded", "不取整"]),
    ("script", ["Follow the script", "按脚本回放"]),
    ("hand", ["Play by hand", "亲手打一局"]),
    ("cost", ["cost", "费用"]),
    ("damage", ["damage", "伤害"]),
    ("block", ["block", "格挡"]),
];

const CARDS: Names = &[
    ("guard", ["Guard", "防御"]),
    ("jab", ["Jab", "轻击"]),
    ("strike", ["Strike", "打击"]),
    ("smash", ["Smash", "重击"]),
    ("bash", ["Bash", "盾击"]),
];

fn find(names: Names, lang: Lang, key: &str) -> Option<&'static str> {
    names.iter().find(|(known, _)| *known == key).map(|(_, words)| words[lang as usize])
}

/// A parameter, or an option of a control.
pub fn name(lang: Lang, key: &str) -> &str {
    find(PARAMS, lang, key).or(find(OPTIONS, lang, key)).unwrap_or(key)
}

pub fn observable(lang: Lang, key: &str) -> &str {
    find(OBSERVABLES, lang, key).unwrap_or(key)
}

/// The preset's cards have names. Any other card goes by its id.
pub fn card(lang: Lang, id: &str) -> &str {
    find(CARDS, lang, id).unwrap_or(id)
}
