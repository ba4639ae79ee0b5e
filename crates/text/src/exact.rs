//! All shuffles, the strong players and the coach.

use ashlab_engine::solve::GAMES;

texts! {
    ALL_SHUFFLES: "All shuffles (exact)", "穷举所有洗牌（精确）";
    ALL_ESTIMATED: "All shuffles (estimated)", "所有洗牌（抽样估计）";
    NOTE: "Every shuffle is counted by its probability, so there is no sampling error. The figures are exact for our reconstruction of the battle, which may differ from the book's own. Counts and sums are out of 1,000,000,000.", "每一种洗牌都按各自的概率算了进去，没有抽样误差。这些数字对我们复原的战斗规则是精确的，但复原的规则未必与书中原版一致。局数与总和均按 10 亿局折算。";
    COMPARED: "Against the pinned result, over all shuffles", "与对照组相比（穷举所有洗牌）";
    SAMPLE_OFF: "The preset's {seeds} {seeds|seed is|seeds are} off the truth by {gap}‰ in win rate: {sampled}‰ against {truth}‰.", "预设的 {seeds} 个种子测得胜率 {sampled}‰，真值是 {truth}‰，差了 {gap}‰。";
    SAMPLES_OFF: "The preset's {seeds} {seeds|seed is|seeds are} off the truth by up to {gap}‰ in win rate: {sampled}‰ against {truth}‰ in the worst cell.", "预设的 {seeds} 个种子测得的胜率，与真值最多差 {gap}‰：差得最远的一格测得 {sampled}‰，真值是 {truth}‰。";
    SAMPLE_RIGHT: "The preset's {seeds} {seeds|seed gives|seeds give} the true win rate here.", "在这里，预设的 {seeds} 个种子测得的胜率与真值一致。";
    SAMPLE_HELD: "{held} of their {total} conclusions are true.", "它们得出的 {total} 条结论里，有 {held} 条是对的。";
    TRUTH_IS_OURS: "The truth here is that of our reconstruction of the battle.", "这里的真值，是就我们复原的战斗规则而言的。";
    FAR_BELOW_VERDICT: "A better player wins far more here.", "换一种更强的打法，胜率会高得多。";
    SAMPLE_WRONG: "{claim}: {sampled} on those seeds, {truth} in truth", "{claim}：种子测得 {sampled}，真值 {truth}";
    CELL_RATE: "Win rate {rate}% over all shuffles", "穷举所有洗牌，胜率 {rate}%";
    LOSS_SPLIT: "Of the losses on this map, {script}% come from the script running out, {died}% from death and {limit}% from the turn limit.", "这张图上的败局里，{script}% 是脚本用完，{died}% 是阵亡，{limit}% 是到达回合上限。";
    DECK_VERDICT: "{player} play wins {rate}% over all shuffles.", "穷举所有洗牌，{player}打法的胜率是 {rate}%。";
    DECK_EASY_VERDICT: "{player} play wins {rate}% over all shuffles, so cards are judged by the health that they save.", "穷举所有洗牌，{player}打法的胜率高达 {rate}%，所以改按剩余血量来比较各张牌。";
    NO_BEST: "No extra card raises the win rate.", "加哪张牌，胜率都不会提高。";
    NO_SAVER: "No extra card saves health.", "加哪张牌，剩余血量都不会增加。";
    NO_FLIP: "No conclusion flips between random and greedy play.", "在随机和贪心两种打法之间，没有结论反转。";
    NO_EFFECT: "no effect", "没有影响";
    SEEK_VERDICT: "{matches} of {searched} settings meet {band}. The nearest is {setting} (distance {distance}).", "{searched} 种设置里有 {matches} 种落在 {band}。改动最小的是{setting}，共改动 {distance} 点。";
    SEEK_RATE: "{title} {given}{unit}", "{title} {given}{unit}";
    SEEK_DEFINITION: "Every setting is tried, so nothing is assumed of the map's shape. Distance is the sum of the changes from the spec.", "每种设置都实际算过，不假定结果单调。改动量是各参数与规格之差的绝对值之和。";

    ESTIMATED: "This is an estimate from a sample of {seeds}.", "这是抽样 {seeds} 局得到的估计值。";
    PLANNER_STANDS_IN: "The planner stands in for the optimal player.", "最优打法算不出来，这里用的是规划打法。";
    PLAYER_HAS_NO_ODDS: "Every shuffle can be counted only for the script, random, greedy and optimal players.", "只有固定脚本、随机、贪心和最优这四种打法能穷举所有洗牌。";
    SYSTEM_HAS_NO_ODDS: "Every shuffle can be counted only for a single battle.", "只有单场战斗能穷举所有洗牌。";
    DECK_LOOPS: "These cards can draw each other without end, so the fight cannot be solved.", "这些牌能互相抽来抽去、无限循环，没法精确求解。";
    FIGHT_TOO_LARGE: "This fight is too large to solve.", "这场战斗太大，没法精确求解。";
    BETTER_PLAY_MAY_EXIST: "The planner played it, and better play may exist.", "这里改由规划打法来打，可能还有更强的打法。";
    SAMPLED_INSTEAD: "These figures come from {seeds} fresh seeds, with their 95% intervals.", "这里的数字来自 {seeds} 个新种子，并附有 95% 区间。";
    PLANNER_CHOSEN: "The optimal player cannot solve this fight, so the planner plays it.", "最优打法算不出这场战斗，已换成规划打法。";

    RIVALS: "Boundaries of other players", "叠加其他打法的相界";
    RIVALS_GROUP: "Skill", "打法对比";
    BY_SKILL: "Decided by skill", "胜负看打法";
    SKILL_VERDICT: "Skill decides {share}% of this map: there, some of these players reach {level} and some do not.", "这张图有 {share}% 的区域胜负看打法：有的打法能达到 {level}，有的不能。";
    TERRITORIES: "Share of the map at {level} or more: {shares}.", "各打法达到 {level} 的区域占比：{shares}。";
    SHARE: "{player} {share}%", "{player} {share}%";
    RIVAL_REFUSED: "No boundary for “{player}”. {reason}", "画不出“{player}”打法的相界。{reason}";

    GAP: "Gap to the best (‰)", "与最强打法的差距（‰）";
    FAR_BELOW: "{player} play is far below the best here: “{best}” wins {rate}‰, which is {gap}‰ more. Cards may be worth something else to a good player.", "在这场战斗里，{player}打法远不如{best}打法：后者胜率 {rate}‰，高出 {gap}‰。换成高手来打，各张牌的价值可能不一样。";
    STRONG_NOTE: "The planner weighs damage against block for the whole fight. The optimal player wins the most that any play can. Neither sees the order of the draw pile.", "规划打法着眼整场战斗，权衡伤害与格挡；最优打法的胜率是任何打法所能达到的上限。两者都看不到抽牌堆的顺序。";
    UNSOLVED_NOTE: "The optimal player is left out, since this deck is too large to solve quickly or can loop. Better play than these may exist.", "这副牌太大或者会无限循环，没有算最优打法，所以可能还有比这些更强的打法。";

    COACH: "Coach", "教练";
}

/// A thousandth of all shuffles.
const PERMILLE: i64 = GAMES as i64 / 1000;

/// Wins out of [`GAMES`] as a percentage. It is rounded down to one place, as every rate in per mille is.
pub fn percent(wins: i64) -> String {
    match wins {
        _ if wins % GAMES as i64 == 0 => (wins / PERMILLE / 10).to_string(),
        ..PERMILLE => "<0.1".to_owned(),
        _ => share((wins / PERMILLE) as usize),
    }
}

/// A difference of chances, in percentage points with a sign. Its size is rounded down.
pub fn points(wins: i64) -> String {
    match wins.abs() / PERMILLE {
        0 => "0".to_owned(),
        tenths => format!("{}{}", if wins < 0 { "−" } else { "+" }, share(tenths as usize)),
    }
}

/// Per mille as a percentage.
pub fn share(permille: usize) -> String {
    format!("{}.{}", permille / 10, permille % 10)
}
