//! The `region` lab.

texts! {
    TITLE: "The feasible region", "反推的可行域";
    TRY: "Narrow the target band and watch the ribbon break up. Switch to fresh seeds to see how much of its shape was luck. Select a cell for a win and a loss.", "收窄目标带，看这条斜带怎样断开；再换一批新种子，看它的形状有几分是运气。点任意一格，可以回放那里的一场胜局和一场败局。";
    BAND_LO: "{title}, at least{units}", "{title}下限{units}";
    BAND_HI: "{title}, at most{units}", "{title}上限{units}";
    SPREAD_MAX: "Spread allowed{units}", "子池极差上限{units}";
    AXES: "Axes", "坐标轴";
    ROW: "Rows", "纵轴（行）";
    COL: "Columns", "横轴（列）";
    METHOD: "Strategies, seeds and warnings", "策略、种子与告警";
    SEEDS_GROUP: "Seeds and warnings", "种子与告警";
    SUB_POOLS: "Sub-pools", "子池个数";
    STRATEGIES: "Hand position of each strategy", "各策略打第几张（从 0 起）";
    SLOTS_PER_TURN: "Tries per turn", "每回合出牌次数";
    TURNS: "Turns in a strategy", "策略的回合数";
    BAND_WIDTHS: "Band widths to compare", "候选带宽";
    SEED_COUNTS: "Seed counts to compare", "候选种子数";
    LARGE_FRACTION: "Too loose above (‰)", "面积占比告警线（‰）";

    REFINED: "Refined region", "细化后的可行域";
    COARSE: "Coarse grid", "粗扫网格";
    IN_BAND: "In band", "带内";
    STABLE: "Stable", "稳定";
    BBOX: "Bounding box", "包围盒";
    EDGE: "Grid's edge", "触到网格边界";
    CELL_OUT: "Out of band", "在带外";
    CELL_UNSTABLE: "In band, not stable", "在带内，但不稳定";
    CELL_STABLE: "In band and stable", "在带内，且稳定";
    CELL_SPREAD: "Sub-pool spread {spread}{unit}", "子池极差 {spread}{unit}";

    VERDICT: "{cells} of {total} coarse cells lie in {band} ({stable}); at step 1 the region's area is {area}.", "{total} 个粗扫格里有 {cells} 格落在 {band}（{stable}）；细化到步长 1，可行面积为 {area}。";
    VERDICT_ON_ROWS: "{cells} of {total} coarse cells lie in {band} ({stable}); on these {rows} rows, with {name} at step 1, the region's area is {area}.", "{total} 个粗扫格里有 {cells} 格落在 {band}（{stable}）；在这 {rows} 行上把{name}细化到步长 1，可行面积为 {area}。";
    STABLE_COUNT: "{count} stable", "其中 {count} 格稳定";
    UNMEASURED: "stability not measured", "未测稳定性";
    EMPTY: "In no cell is {measure} {band}. Widen the band or move the grid.", "没有一格的{measure}落在 {band}，请放宽目标带或挪动网格。";
    EMPTY_ON_ROWS: "In no cell of these {rows} rows is {measure} {band}. Widen the band, move the grid, or try the rows between them.", "这 {rows} 行里没有一格的{measure}落在 {band}。请放宽目标带、挪动网格，或者把行距调小。";
    PROXY: "This is a proxy measure, not the best parameters.", "这只是代理指标，不是最优参数。";

    TOO_TIGHT: "Band width {width} leaves no region on this grid. Widen the band.", "带宽 {width} 时可行域为空，目标带过窄。";
    TOO_LOOSE: "Band width {width} covers {share}‰ of the grid, more than {max}‰. Narrow the band, or it tells too little apart.", "带宽 {width} 时可行面积占网格 {share}‰，超过 {max}‰。约束过松，分不出参数的好坏。";
    EDGE_NOTE: "At {name} {values} the interval touches the grid's edge. That end is where the grid stops, not where the region does.", "{name}为 {values} 的行触到了网格边界：那一端只是网格画到了头，不是可行域真正的边。";
    EDGE_OF_LINE: "The interval touches the grid's edge. That end is where the grid stops, not where the region does.", "区间触到了网格边界：那一端只是网格画到了头，不是可行域真正的边。";
    STABLE_NOTE: "The area of {area} counts the band alone, as the book does. With the spread limit too, {stable} cells remain.", "面积 {area} 沿用书中口径，只看目标带；再加上子池极差这条约束，只剩 {stable} 格。";
    ONE_POOL: "One sub-pool has no spread, so stability is not measured. Use two or more.", "只有一个子池就谈不上极差，稳定性没有测。请至少分成两个。";
    BISECTION_MISSES: "At {name} {values} the book's bisection gives a different interval. It assumes that {measure} only falls, and stops at the last coarse column. The intervals shown are exact.", "{name}为 {values} 时，书中的二分会给出不同的区间：它假定{measure}单调下降，而且只算到最后一个粗扫列。这里显示的是逐格算出的精确区间。";
    BISECTION_MISSES_LINE: "The book's bisection gives a different interval. It assumes that {measure} only falls, and stops at the last coarse column. The interval shown is exact.", "书中的二分会给出不同的区间：它假定{measure}单调下降，而且只算到最后一个粗扫列。这里显示的是逐格算出的精确区间。";
    BBOX_ERRATUM: "The region's rows run from {from} to {to}. The book's script copies the grid's, {first} to {last}, into its bounding box.", "可行域的行是 {from} 到 {to}；书中脚本把网格的行范围 {first} 到 {last} 直接当成了包围盒。";

    INTERVAL_TABLE: "Intervals, row by row", "逐行可行区间";
    WIDTH: "Width", "宽度";
    SUMMARY_TABLE: "The region in figures", "可行域概览";
    MEASURE: "Measure", "指标";
    VALUE: "Value", "数值";
    BAND_CELLS: "Coarse cells in band", "粗扫带内格";
    STABLE_CELLS: "Coarse cells that are stable", "粗扫稳定格";
    AREA: "Area", "可行面积";
    STABLE_AREA: "Stable area", "稳定面积";
    EVALS: "Cells that bisection would read", "二分细化要算的格数";
    WIDTH_TABLE: "Area by band width", "面积随带宽的变化";
    BAND_WIDTH: "Width", "带宽";
    BAND: "Band{units}", "带范围{units}";
    ROWS: "Rows", "行数";
    SHARE: "‰ of grid", "占比（‰）";
    SEED_TABLE: "Area by seed count", "面积随种子数的变化";
    SEEDS: "Seeds", "种子数";
    ASKED: "{used} ({asked} asked)", "{used}（原定 {asked}）";
    RATE_TABLE: "{title} in each coarse cell", "各粗扫格的{title}";
    RATE: "{title}{units}", "{title}{units}";
    SPREAD: "Spread{units}", "极差{units}";
    SURELY_IN: "in", "在带内";
    SURELY_OUT: "out", "在带外";
    CERTAINTY: "At 95%", "按 95% 置信度";
    CERTAINTY_NOTE: "At 95%, {sure} {sure|cell is|cells are} surely in the band, and {unsure} cannot be told yet.", "按 95% 置信度，确定在带内的有 {sure} 格，还不能判定的有 {unsure} 格。";
    UNSURE_ILLUSTRATIVE: "Cannot tell yet (illustrative)", "尚难判定（仅作示意）";
    IN_BAND_KEY: "In band: {count}", "带内 {count} 格";
    STABLE_KEY: "Also stable: {count}", "其中稳定 {count} 格";
}
