//! The words that fill the blanks for what a grid measures.

texts! {
    WIN_RATE: "the win rate", "胜率";
    PER_MILLE: " (‰)", "（‰）";
    OBSERVABLE: "Each cell measures", "每格测什么";
    SIGNED_BAND: "{low} to {high}", "{low} 至 {high}";
    RAMP_KEY: "{title}: {low} to {high}", "{title}：{low} 至 {high}";
    CELL: "{title} at the end: {figure}", "{title}的终值：{figure}";
    MEAN_NOTE: "A cell holds the value of {measure} at the end of a run, averaged over the seeds and rounded down.", "每一格是{measure}在一局结束时的值，对所有种子取平均，再向下取整。";
    NO_WIN: "No run in this cell is won.", "这一格没有胜局。";
    NO_LOSS: "Every run in this cell is won.", "这一格全是胜局。";
    NEVER_WON: "The formula has no “win when” line, so its win rate is always 0.", "公式里没有 win when，所以胜率总是 0。";
}
