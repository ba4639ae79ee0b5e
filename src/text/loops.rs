//! The `feedback` and `delay` labs.

texts! {
    FEEDBACK_TITLE: "Positive and negative feedback", "正反馈与负反馈";
    FEEDBACK_TRY: "Nudge the convergent gain toward 1000 and watch its fixed band climb and widen. Then drag it below zero, and the loop overshoots on every turn.", "把收敛档增益慢慢推向 1000，看不动带怎样越抬越高、越来越宽；再把它拖成负数，存量就会每回合都冲过头。";
    GAIN_OF: "{regime} gain (‰)", "{regime}档增益（‰）";
    INJECTION: "Injection c", "每回合注入 c";
    START: "Start x₀", "初始存量 x₀";
    TURNS: "Turns", "回合数";
    COBWEB_OF: "Loop in close-up", "细看哪一档";

    STATES: "State by turn", "逐回合存量";
    RATIOS: "Measured ratio", "实测比值";
    COBWEB: "Cobweb", "蛛网图";
    COBWEB_TITLE: "Cobweb, G = {gain}", "蛛网图（G = {gain}）";
    TURN: "Turn", "回合";
    TURN_AXIS: "Turn →", "回合 →";
    TURN_N: "Turn {turn}", "第 {turn} 回合";
    STATE_AXIS: "↑ State x", "↑ 存量 x";
    RATIO_AXIS: "↑ Next x ÷ x (‰)", "↑ 下回合存量 ÷ 本回合（‰）";
    NOW_AXIS: "This turn's x →", "本回合存量 →";
    NEXT_AXIS: "↑ Next turn's x", "↑ 下回合存量";
    GAIN_LINE: "Gain G", "增益 G";
    RULE_LINE: "Rule", "递推式";
    STILL_LINE: "No change", "对角线";
    PATH_LINE: "Path", "轨迹";
    BAND_KEY: "Fixed band {band}", "不动带 {band}";
    REPELLING_KEY: "Repelling band {band}", "不动带 {band}（不稳定）";
    OFF_CHART: "{key}, off the chart", "{key}（在图外）";
    EVERY_INTEGER: "every integer", "全体整数";
    REPELLING: "{band}, repelling", "{band}（不稳定）";
    OVERFLOW_MARK: "overflows on turn {turn}", "第 {turn} 回合溢出";

    FEEDBACK_VERDICT: "In the long run, {fates}", "长期来看，{fates}";
    GAIN_FATE: "at G = {gain} the state {fate}", "G = {gain} 时存量{fate}";
    STOPS: "stops at {at}", "停在 {at}";
    CYCLES: "flips between {low} and {high} for ever", "在 {low} 与 {high} 之间来回跳";
    CLIMBS: "climbs by {step} a turn", "每回合匀速加 {step}";
    SINKS: "sinks by {step} a turn", "每回合匀速减 {step}";
    GROWS: "grows without bound", "向上发散";
    FALLS: "falls without bound", "向下发散";
    ALTERNATES: "swings ever wider", "正负交替，越摆越大";
    PERIODIC: "repeats a pattern between {low} and {high}", "在 {low} 到 {high} 之间周期循环";
    SPLITS: "splits into chains that go different ways", "分成几条走向不同的链";
    OVERFLOWS: "At G = {gain} the state would overflow on turn {turn}, so its curve stops there.", "G = {gain} 的存量到第 {turn} 回合就会溢出，曲线只画到那里。";

    RATIO_NOTE: "Judge a loop by G, not by the measured ratio. The ratio includes the injection, and a loop that has stopped always measures 1000‰.", "判断回路要看 G，别看实测比值：比值里掺着注入的贡献，而停住的回路量出来永远是 1000‰。";
    BAND_ERRATUM: "The book's script looks for fixed states only from 0 to 1999, so it reports none at G = {gain}. There is a band at {band}.", "书中脚本只在 0 到 1999 之间找不动点，所以 G = {gain} 时报“没有”。其实 {band} 就是一条不动带。";
    REGIME_TABLE: "The three regimes", "三档判定";
    GAIN: "Gain (‰)", "增益（‰）";
    KIND: "Book's rule", "按书中判据";
    LAST_STATE: "Last state", "期末存量";
    LAST_RATIO: "Last ratio (‰)", "期末比值（‰）";
    BAND: "Fixed band", "不动带";
    LONG_RUN: "Long run", "长期行为";
    TURN_TABLE: "Turn by turn", "逐回合数据";
    STATE_AT: "x at G = {gain}", "存量（G = {gain}）";
    RATIO_AT: "Ratio at G = {gain}", "比值（G = {gain}）";

    DELAY_TITLE: "Feedback that arrives late", "反馈延迟与回路增益";
    DELAY_TRY: "Add a longer delay and see how late the curves arrive. Then flatten the history: the zigzag goes, but the slowness stays.", "加一个更长的延迟，看曲线要晚多久才到位。再把初始历史抹平：锯齿消失了，慢却还是一样慢。";
    DELAYS: "Delays d", "延迟 d";
    GAINS: "Gains (‰)", "增益（‰）";
    HISTORY: "Opening history", "初始历史";
    FLATTEN: "Flatten", "抹平";
    THRESHOLD: "Threshold", "阈值";
    EMPTY_HISTORY_START: "Start, if the history is empty", "历史为空时的初始存量";
    THRESHOLD_KEY: "Threshold {threshold}", "阈值 {threshold}";
    GAIN_TAB: "G = {gain}‰", "G = {gain}‰";
    SETTLE_CLAUSE: "at G = {gain} the gap to the fixed band halves for good {when}", "G = {gain} 时，偏离减半且不再反弹，{when}";
    REACH_CLAUSE: "at G = {gain} the state reaches {threshold} {when}", "G = {gain} 时，存量涨到 {threshold}，{when}";
    WHEN: "on turn {turn} with d = {delay}", "d = {delay} 要 {turn} 回合";
    NEVER: "not within {horizon} turns with d = {delay}", "d = {delay} 在 {horizon} 回合内做不到";
    BOTH: "{first} and {last}", "{first}，{last}";
    ECHO_NOTE: "A delay of d is d + 1 copies of the undelayed loop, taking turns. The zigzag is the uneven history echoing through them, not overshoot, which needs a negative gain.", "延迟为 d 的回路，其实是 d + 1 条无延迟回路轮流出场。锯齿只是不平的初始历史在其中回响，并不是超调；真正的超调要负增益才会出现。";
    PADDING_NOTE: "The history has {length} {length|value|values}. A delay that reads from before it gets the first one, {first}.", "初始历史只有 {length} 个数，延迟读到更早的回合时，一律取第一个数 {first}。";
    SETTLE_ERRATUM: "At G = {gain} and d = {delay} the loop settles on turn {settle}, past the {turns}-turn window. The book's script sees only the window, where {sentinel} means “not yet”.", "G = {gain}、d = {delay} 要到第 {settle} 回合才稳定，已在 {turns} 回合的窗口之外。书中脚本只看窗口之内，它给出的 {sentinel} 意思是“还没稳定”。";
    CURVE_TABLE: "Each curve", "各条曲线";
    DELAY: "Delay", "延迟";
    REVERSALS: "Reversals", "反转次数";
    SETTLE: "Settling turn", "第几回合稳定";
    REACH: "Turn it reaches {threshold}", "第几回合到 {threshold}";
    PAST_WINDOW: "{turn} (past the window)", "{turn}（窗口外）";
    CURVES: "Curves to draw", "显示哪几条曲线";
    SHOW_REPELLING: "Show repelling bands", "显示不稳定的不动带";
    BAND_CHART: "The band", "不动带";
    BAND_TITLE: "The fixed band, G = {gain}", "不动带（G = {gain}）";
    FROM_START: "From {start}", "从 {start} 出发";
}
