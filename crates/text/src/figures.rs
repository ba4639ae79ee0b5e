//! What to call the figures that a lesson can ask about.

texts! {
    RESTS_AT: "Where it stops", "最终停在";
    REACHES: "Turn it reaches the threshold", "第几回合到阈值";
    WIN_RATE: "Win rate (‰)", "胜率（‰）";
    CRITICAL: "Critical point", "临界点";
    SLICE: "Slice at {at}", "切片 {at}";
    SCAN_CELLS: "Cells that the scanner probes", "扫描器测的格数";
    FULL_CELLS: "Cells of the full grid", "全网格的格数";
    AGREE: "The scanner matches the full grid", "扫描器与全网格一致";
    AREA: "Area of the region", "可行面积";
    BAND_CELLS: "Cells in the band", "带内格数";
    STABLE_CELLS: "Stable cells", "稳定格数";
    FEASIBLE_ROWS: "Rows with a feasible cell", "有可行格的行数";
    TOP_ROW: "Highest feasible row", "可行域的最高一行";
    LAST_COLUMN: "Highest feasible column", "可行域的最右一列";
    WON: "The battle is won", "打赢了";
    HEALTH_LEFT: "Player HP left", "玩家剩余血量";
    ENEMY_LEFT: "Enemy HP left", "敌人剩余血量";
    SEARCH_SIZE: "Search size after pruning", "剪枝后的搜索量";
    LARGEST_DROP: "Largest drop (‰)", "最大跌幅（‰）";
    SLOPE: "Fitted slope (‰)", "拟合斜率（‰）";
    MATCHES: "Settings that meet the target", "达标的设置数";
    PLAYS: "Times played", "打出次数";
    LAST_GAP: "Mean gap at the end", "最终的平均差距";
    LAST_WORTH: "Mean worth at the end", "最终的平均累计金币";
    MEASURED_GAIN: "Measured gain (‰)", "实测增益（‰）";
}
