//! The `formula` lab, and what other labs say of a formula.

texts! {
    TITLE: "Write your own loop", "自己写一条回路";
    TRY: "Change a number in the text, or add a knob. The comments say what to try.", "改一改文字里的数，或者加一个旋钮。注释里写了可以试什么。";
    CAP: "Cap", "封顶";
    INFLATION: "Inflation", "通货膨胀";
    OVERSHOOT: "Overshoot", "追赶过头";
    RUBBER_BAND: "Rubber band", "橡皮筋";
    PITY: "Pity", "抽卡保底";

    EDITOR: "Formula", "公式";
    EXAMPLES: "Examples", "示例";
    REFERENCE: "How to write one", "写法速查";
    LAST_GOOD: "The chart shows the last version that ran.", "图里还是上一个能运行的版本。";
    SHELF: "Your formulas", "我的公式";
    SHELF_EMPTY: "A formula that you edit is saved here, in this browser.", "改过的公式会自动存在这里，只保存在本浏览器中。";
    NUMBER: "Formula {number}", "公式 {number}";
    NOT_SAVED: "This browser is not saving your formula. Download it to keep it.", "这个浏览器没法保存你的公式。想留着它，请下载文件。";
    OPEN_FILE: "Open a file", "打开文件";
    COPIED_LAST_GOOD: "Copied, with the last version that ran. The text in the box still has a mistake.", "已复制。框里的公式还有错，复制的是上一个能运行的版本。";
    SAVED_LAST_GOOD: "The download is of the last version that ran. The text in the box still has a mistake.", "框里的公式还有错，下载的是上一个能运行的版本。";
    UNFINISHED: "{stocks} (unfinished)", "{stocks}（没写完）";
    IMPORTED: "The formula is open.", "公式已打开。";
    SAYS_TURNS: "how long a run lasts", "一局多少回合";
    SAYS_KNOB: "a slider", "旋钮，也就是滑块";
    SAYS_STOCK: "a state, and its start", "存量及其初值";
    SAYS_LET: "a value for this turn", "本回合的中间量";
    SAYS_NEXT: "the stock after this turn", "回合结束时的存量";
    SAYS_END: "optional ends", "胜负条件，可不写";
    SAYS_SIGNS: "whole numbers; division truncates", "只有整数，除法向零截断";
    SAYS_TESTS: "a test is 1 or 0", "判断的结果是 1 或 0";
    SAYS_LIMITS: "keep a value in bounds", "限制取值";
    SAYS_IF: "one of two values", "二选一";
    SAYS_AGO: "x as it was 2 turns earlier", "2 回合之前的 x";
    SAYS_LUCK: "a die; 1 with a chance of 250‰", "掷骰；以 250‰ 的概率得 1";

    KNOBS: "The formula's knobs", "公式的旋钮";
    MEASURING: "Gain and seeds", "增益与种子";
    STOCK: "Measure the gain of", "测哪个存量的增益";
    HEAD_START: "Head start (0: automatic)", "先手优势（0 为自动）";
    RUNS: "Runs", "局数";
    FIRST_SEED: "First seed", "起始种子";
    SHOWN: "Stocks drawn", "画出哪些存量";

    ANALYSE: "Point the book's tools at it:", "用书里的工具分析它：";
    COUPLING: "Coupling", "耦合矩阵";
    SYNERGY: "Synergy", "协同";
    SCAN: "Phase scan", "相变扫描";
    REGION: "Feasible region", "可行域";
    SEEK: "Seek a target", "按目标反推";

    STOCKS: "Stocks by turn", "存量随回合的变化";
    LEAD: "A head start", "先手的去向";
    VALUE_AXIS: "↑ Value", "↑ 数值";
    MEDIAN_AXIS: "↑ Median of {runs} runs", "↑ {runs} 局的中位数";
    GAP_AXIS: "↑ Gap in {stock}", "↑ {stock}的差距";
    BAND_KEY: "Middle 80% of runs", "中间 80% 的对局";
    GAP_KEY: "The gap", "差距";
    MEAN_GAP_KEY: "The mean gap", "平均差距";
    HEAD_START_KEY: "The head start, {amount}", "先手优势 {amount}";
    SPREAD: "{median} ({low} to {high})", "{median}（{low} 至 {high}）";

    QUOTED: "“{name}”", "“{name}”";
    CLAUSE: "{stock} {does}", "{stock}{does}";
    WITHIN: "Within {turns} {turns|turn|turns}, {clauses}", "{turns} 回合之内，{clauses}";
    WITHIN_MEDIAN: "Within {turns} {turns|turn|turns}, by the median, {clauses}", "{turns} 回合之内，看中位数，{clauses}";
    STAYS: "stays at {at}", "一直是 {at}";
    SETTLES: "settles at {at} on turn {from}", "从第 {from} 回合起稳定在 {at}";
    SETTLES_NEAR: "settles near {at}", "稳定在 {at} 附近";
    DAMPS: "settles in shrinking swings, ending at {at}", "振荡着收敛，最后是 {at}";
    CYCLES: "cycles between {low} and {high} every {period} turns", "在 {low} 与 {high} 之间循环，周期 {period} 回合";
    CYCLES_ROUGHLY: "cycles between {low} and {high}, about every {period} turns", "在 {low} 与 {high} 之间振荡，周期约 {period} 回合";
    DRIFTS_UP: "rises to {to}", "持续上升到 {to}";
    DRIFTS_DOWN: "falls to {to}", "持续下降到 {to}";
    SLOWING: "{drifts}, ever more slowly", "{drifts}，但越来越慢";
    SPREADS: "stays level while the runs drift apart, from {low} to {high}", "基本不动，各局却越散越开（{low} 至 {high}）";
    RUNS_AWAY: "runs away to {to}", "越来越快地发散到 {to}";
    SWINGS_AWAY: "runs away in ever wider swings", "振荡着发散，幅度越来越大";
    HELD: "{rests} because division truncates", "{rests}，这是除法截断造成的";
    HELD_SHORT_OF: "{rests} because division truncates (without truncation it would reach {free})", "{rests}，这是除法截断造成的（不截断会到 {free}）";
    COMPOUNDS_EVENLY: "compounds to {to}, at a pace that truncation keeps even (without it, {free})", "按复利滚到 {to}，只因除法截断才显得匀速（不截断会到 {free}）";
    BRIEF: "ends at {to}, too soon to show a trend", "最后是 {to}，回合太少，看不出趋势";
    NEVER_STARTS: "has no start", "算不出初值";
    WINS: "The win rate is {rate}.", "胜率 {rate}。";
    WON_ON: "The run is won on turn {turn}.", "第 {turn} 回合获胜。";
    LOST_ON: "The run is lost on turn {turn}.", "第 {turn} 回合告负。";
    NOT_WON: "The run ends with no win.", "到最后也没有获胜。";
    GAIN: "A head start in {stock} {regime}: its gain is {gain}.", "给{stock}一点先手，差距{regime}，增益为 {gain}。";
    GAIN_UNTRUNCATED: "Truncation aside, a head start in {stock} {regime}: its gain is {gain}.", "撇开截断，给{stock}一点先手，差距{regime}，增益为 {gain}。";
    GAIN_FLIPS: "A head start in {stock} turns into a lag, so no one gain describes it.", "给{stock}一点先手，后来反而会落后，没法用一个增益来概括。";
    NO_GAIN: "A head start in {stock} leaves no lead to follow through a turn, so its gain cannot be measured.", "给{stock}一点先手，却没有可以逐回合比较的领先，所以测不出增益。";
    DIVERGENT: "widens on average", "平均来看越拉越大";
    CRITICAL: "holds on average", "平均来看保持不变";
    CONVERGENT: "fades on average", "平均来看逐渐消退";
    UNCLEAR: "may widen or fade", "是涨是消还判断不了";

    OVERFLOWS: "Line {line} passes ±(2⁵³−1)", "第 {line} 行的数值超出了 ±(2⁵³−1)";
    UNDEFINED: "Line {line} divides by zero, rolls an empty range or has a negative ago", "第 {line} 行除以了零、roll 的范围为空，或 ago 的回合数为负";
    STOPS: "{fault}, which stops the run after {turn} {turn|turn|turns}.", "{fault}，这一局只跑完 {turn} 回合。";
    STOPS_SOME: "{fault} on seed {seed}, after {turn} {turn|turn|turns}. In all, {count} of {runs} runs stop on an error.", "种子 {seed} 跑完 {turn} 回合后，{fault}。{runs} 局里共有 {count} 局因出错而中止。";
    FEWER_RUNS: "This formula is long, so it was run on {runs} {runs|seed|seeds} instead of {asked}.", "公式较长，只跑了 {runs} 个种子，而不是 {asked} 个。";
    NO_SUCH_STOCK: "There is no stock called “{name}”, so the gain is that of {stock}.", "没有叫“{name}”的存量，所以改测{stock}的增益。";
    UNREAD: "Never read: {knobs}. No line of the formula uses such a knob.", "从未被读取：{knobs}。公式里没有哪一行用到它们。";
    HELD_NOTE: "A run that has ended keeps its last value in the chart. The verdict covers the {turns} turns that at least half of the runs last.", "已经结束的对局，在图里保持最后的数值。结论只看至少一半对局还在进行的前 {turns} 回合。";
    GAIN_NOTE: "Each run is played twice on the same luck and the same rounding, once with {amount} more of {stock}. The gain is the mean growth of that gap in a turn. It is the G of 7.1 only for a loop that is linear and has no delay; a cap can close a gap that first grew.", "每局用同样的运气、同样的取整跑两遍，第二遍让{stock}多出 {amount}。增益就是这个差距平均每回合变成原来的多少。只有线性、无延迟的回路，它才等于 7.1 的 G；封顶会把先拉开的差距再抹平。";
    WITHIN_NOTE: "The verdict describes these turns only. A longer run may do something else.", "结论只针对这些回合，跑得更久也许是另一个样子。";

    STOCK_TABLE: "What each stock does", "各存量的走势";
    TURN_TABLE: "Turn by turn", "逐回合数值";
    MEDIAN_TABLE: "Medians, turn by turn", "逐回合的中位数";
    NAME_HEAD: "Stock", "存量";
    START_HEAD: "Start", "初值";
    LAST_HEAD: "Last", "终值";
    DOES_HEAD: "Within the run", "走势";

    LOSSES: "Of the {lost} runs that are not won, {died} are lost, {limit} last to the final turn, and {script} stop on an error.", "没有获胜的 {lost} 局里，告负 {died} 局，跑满回合 {limit} 局，出错中止 {script} 局。";
    ENDINGS: "Of {games} runs at the operating point, {won} are won, {died} are lost, {limit} last to the final turn, and {script} stop on an error.", "工作点上的 {games} 局里，胜 {won} 局，负 {died} 局，跑满回合 {limit} 局，出错中止 {script} 局。";
    LOST: "Lost", "告负";
    STOPPED: "Stopped on an error", "出错中止";
    UNDECIDED: "No win by the last turn", "跑满回合未胜";
}
