//! The `critical` lab.

texts! {
    TITLE: "Around the critical point", "临界点附近";
    TRY: "Along enemy attack, the win rate falls off a cliff. Open “Slice and map” and sweep along enemy HP instead: there is a slope to fit.", "沿敌人攻击看，胜率是断崖式下跌的。展开“切片与相图”，改成沿敌人血量扫，就有斜坡可以拟合了。";
    FIXED_AT: "{name} on the slice", "切片上的{name}";
    WINDOW_MIN: "Fit from δ", "拟合窗口起点 δ";
    WINDOW_MAX: "Fit to δ", "拟合窗口终点 δ";
    WINDOWS: "Other windows", "其他窗口";
    LOG_BASE: "Base of the logarithm", "对数的底";
    AXES: "Slice and map", "切片与相图";
    SWEEP_FROM: "Exponent sweep from", "指数扫描起点";
    SWEEP_TO: "Exponent sweep to", "指数扫描终点";
    METHOD: "Windows, seeds and warnings", "窗口、种子与告警";
    OFFSETS: "Seed offsets", "种子池偏移";
    CRITICAL_LIMIT: "Critical drift allowed", "临界点漂移告警线";
    SPREAD_LIMIT: "Win-rate spread allowed (‰)", "胜率极差告警线（‰）";
    EXPONENT_LIMIT: "Exponent drift allowed (‰)", "指数漂移告警线（‰）";

    SLICE: "Slice", "切片";
    MAP: "Phase map", "相图";
    FIT: "Exponent", "临界指数";
    SUSCEPTIBILITY: "Susceptibility", "敏感度";
    OTHER_POOLS: "Other pools", "其他种子池";
    DELTA_AXIS: "1000 × log δ →", "1000 × log δ →";
    RISE_AXIS: "↑ 1000 × log of the rise", "↑ 1000 × log 胜率差";
    IN_WINDOW: "In the window", "窗口内";
    OUT_OF_WINDOW: "Outside", "窗口外";
    SLOPE_KEY: "Slope {slope}‰", "斜率 {slope}‰";
    RISE: "|w(pc − δ) − w(pc)|", "|w(pc − δ) − w(pc)|";
    FITS_CLAIM: "An exponent fits", "能否拟合出指数";
    NO_FIT_MARK: "No exponent fits", "拟合不出指数";

    VERDICT: "The win rate falls through {cross}‰ at {name} {critical}.", "{name}到 {critical} 时，胜率跌破 {cross}‰。";
    VERDICT_RISING: "The win rate rises through {cross}‰ at {name} {critical}.", "{name}到 {critical} 时，胜率升过 {cross}‰。";
    FITS: "The fitted exponent is {slope}‰.", "拟合出的临界指数为 {slope}‰。";
    ONE_STEP: "Just before the critical point, one step makes most of the change, so no exponent fits.", "临界点附近的变化大半集中在一步里，拟合不出临界指数。";
    CLIFF: "The curve is nearly a cliff, so no exponent fits.", "胜率几乎是一步突变，拟合不出临界指数。";
    TOO_FEW: "The window has fewer than two positive points, so no exponent fits.", "窗口内胜率差为正的点不足两个，拟合不出临界指数。";
    NO_CRITICAL: "The win rate does not cross {cross}‰ on this slice, so it has no critical point and no exponent.", "这条切片上胜率没有跨过 {cross}‰，既没有临界点，也没有临界指数。";
    NO_WIN_LINE: "A critical point is where the win rate crosses {cross}‰, and this formula cannot be won. Add a “win when” line, or scan a stock in 6.3.", "临界点是胜率跨过 {cross}‰ 的位置，而这个公式没有获胜条件。请加一行 win when，或者到 6.3 去扫某个存量。";
    DRIFTS: "{figure} differs by {spread} between seed pools, over the limit of {limit}. Use more seeds.", "换一批种子，{figure}最多相差 {spread}，超过告警线 {limit}。请增加种子。";
    COMES_AND_GOES: "{figure} exists on some seed pools and not on others. Use more seeds, or widen the range.", "{figure}在有的种子池上存在，有的不存在。请增加种子或放宽范围。";
    CRITICAL_POINT: "The critical point", "临界点";
    WIN_RATE: "The win rate (‰)", "胜率（‰）";
    EXPONENT: "The exponent (‰)", "临界指数（‰）";
    DEFINITION: "pc is the first value at which the win rate w has crossed the boundary. Susceptibility is w(1000 − w)/1000. The exponent is the least-squares slope of log |w(pc − δ) − w(pc)| on log δ.", "pc 是胜率 w 第一次跨过相界的位置；敏感度为 w(1000 − w)/1000；临界指数是 log |w(pc − δ) − w(pc)| 对 log δ 的最小二乘斜率。";
    WINDOW_TABLE: "Slope in each window", "各窗口的斜率";
    WINDOW: "Window", "窗口";
    POINTS: "Positive points", "可用点数";
    SLOPE: "Slope (‰)", "斜率（‰）";
    POOL_TABLE: "On other seed pools", "换种子池重跑";
    OFFSET: "Offset", "偏移";
    SHEER: "It is a cliff: one step, from {from} to {to}, costs {drop}‰.", "这是一道断崖：从 {from} 到 {to} 只差一步，胜率就掉了 {drop}‰。";
    STEEPEST: "Its steepest step, from {from} to {to}, costs {drop}‰.", "最陡的一步在 {from} 到 {to} 之间，掉了 {drop}‰。";
    SHEER_RISING: "It is a cliff: one step, from {from} to {to}, adds {drop}‰.", "这是一处突变：从 {from} 到 {to} 只差一步，胜率就涨了 {drop}‰。";
    STEEPEST_RISING: "Its steepest step, from {from} to {to}, adds {drop}‰.", "最陡的一步在 {from} 到 {to} 之间，涨了 {drop}‰。";
    CRITICAL_MARK: "critical: {critical}", "临界点 {critical}";
}
