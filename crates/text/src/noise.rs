//! Intervals, comparisons and reruns.

use super::Lang;
use ashlab_engine::solve::GAMES;
use ashlab_engine::stats::{Estimate, Interval, Sign};

texts! {
    INTERVAL: "95% interval", "95% 区间";
    ILLUSTRATIVE: "95% interval, illustrative", "95% 区间，仅作示意";
    FITTED_NOTE: "The preset's seeds were chosen to match the book's tables, so their intervals are illustrative. Fresh seeds give real ones.", "预设种子是为了对上书中表格而挑出来的，所以区间仅作示意；换成新种子，区间才作数。";
    OURS_NOTE: "These definitions are ashlab's own, and may differ from the book's.", "这里的定义是 ashlab 自拟的，未必与书中一致。";
    INTERVALS_NOTE: "The intervals are ashlab's addition, not the book's.", "置信区间是 ashlab 加上的，书中没有。";
    RATE: "{rate}‰ ({low}–{high})", "{rate}‰（{low}–{high}）";
    ESTIMATE: "{mean} ({low} to {high})", "{mean}（{low} 至 {high}）";
    NONE_SEEN: "none seen in {seeds} {seeds|seed|seeds}", "{seeds} 个种子里未见差异";
    CANNOT_TELL: "Cannot tell yet", "种子太少，尚难判定";
    RANGE: "Range at 95%", "95% 范围";

    PIN: "Pin", "设为对照";
    UNPIN: "Unpin", "取消对照";
    PINNED: "Pinned. Now move a knob.", "已把当前结果设为对照，动一个旋钮比比看。";
    EXACT: "This lab draws no random numbers, so every difference from the pinned result is real.", "这个实验不含随机数，与对照组的差别都是实打实的。";
    COMPARED: "Against the pinned result, on the same {seeds} {seeds|seed|seeds}", "与对照组相比（用同样的 {seeds} 个种子）";
    GRID_RATE: "Mean win rate over the grid (‰)", "整张网格的平均胜率（‰）";
    GRID_MEAN: "{name}, mean over the grid", "整张网格的平均{name}";
    EXCEEDS: "{estimate}, which exceeds noise", "{estimate}，不是随机波动能解释的";
    WITHIN: "{estimate}, which is within noise", "{estimate}，可能只是随机波动";

    RECHECK: "Rerun on fresh seeds", "换新种子复核";
    RECHECKED: "On {seeds} fresh seeds, {held} of {total} conclusions held.", "换 {seeds} 个新种子重跑，{total} 条结论里有 {held} 条站得住。";
    TOO_HEAVY: "That would be more work than is allowed. Use a smaller grid or fewer seeds.", "这样计算量会超过上限，请缩小网格或减少种子。";
    HELD: "✓ {claim}: {now}", "✓ {claim}：{now}";
    HELD_ROUGHLY: "✓ {claim}: {before} → {now}, within its range {range}", "✓ {claim}：{before} → {now}，仍在区间 {range} 内";
    FELL: "✗ {claim}: {before} → {now}", "✗ {claim}：{before} → {now}";
    DETAILS: "Show uncertainty", "显示误差范围";
    LONG_LIST: "{first}… ({count} in all)", "{first}……（共 {count} 项）";
    MORE_SETTINGS: "The JSON download has the rest of the settings.", "其余设置见下载的 JSON 文件。";
    ONE_BATTLE: "Against the pinned battle. One battle says nothing about other shuffles.", "与对照的那一局相比。只是一局，换个洗牌顺序未必如此。";
}

/// Thousandths, with fewer places the larger the number.
pub fn decimal(thousandths: i64) -> String {
    let (sign, size) = (if thousandths < 0 { "-" } else { "" }, thousandths.unsigned_abs());
    match size {
        0 => "0".to_owned(),
        1..5 => format!("{sign}0.00{size}"),
        5..9995 => format!("{sign}{}.{:02}", (size + 5) / 1000, (size + 5) / 10 % 100),
        9995..99_950 => format!("{sign}{}.{}", (size + 50) / 1000, (size + 50) / 100 % 10),
        _ => format!("{sign}{}", (size + 500) / 1000),
    }
}

pub fn signed(thousandths: i64) -> String {
    format!("{}{}", if thousandths > 0 { "+" } else { "" }, decimal(thousandths))
}

pub fn rate(lang: Lang, rate: i64, (low, high): Interval) -> String {
    if low == high { format!("{rate}‰") } else { say!(lang, RATE, rate, low, high) }
}

/// No pool of seeds is as large as all shuffles count for.
fn is_exact(seeds: usize) -> bool {
    seeds as u64 == GAMES
}

pub fn estimate(lang: Lang, estimate: &Estimate, seeds: usize) -> String {
    match estimate.interval {
        _ if is_exact(seeds) => signed(estimate.mean),
        Some((low, high)) => say!(lang, ESTIMATE, mean = signed(estimate.mean), low = signed(low), high = signed(high)),
        None if estimate.sign == Sign::NoneSeen => say!(lang, NONE_SEEN, seeds),
        None => signed(estimate.mean),
    }
}

/// An estimate, and in so many words whether it exceeds noise.
pub fn judged(lang: Lang, found: &Estimate, seeds: usize) -> String {
    let estimate = estimate(lang, found, seeds);
    match found.sign {
        Sign::NoneSeen => estimate,
        _ if is_exact(seeds) => estimate,
        _ => say!(lang, if found.exceeds_noise() { EXCEEDS } else { WITHIN }, estimate),
    }
}

/// An open end is one that the axis does not reach.
pub fn range(range: Option<(i64, Option<i64>)>) -> String {
    super::or_dash(
        range.map(|(from, to)| format!("[{from}, {}]", to.map_or_else(|| "…".to_owned(), |to| to.to_string()))),
    )
}
