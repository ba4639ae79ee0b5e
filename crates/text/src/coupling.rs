//! The `coupling` lab.

texts! {
    TITLE: "How mechanisms couple", "机制之间的耦合";
    TRY: "Raise the operating point to about 200 and the win-rate column wakes up. The same knob can be dead at one point and decisive at another.", "把工作点的敌人血量抬到 200 上下，胜率那一列就活了。同一个旋钮，在这个工作点上毫无作用，换一个点却可能决定胜负。";
    POINT_PARAM: "Operating point", "工作点参数";
    POINT_VALUE: "{name} at that point", "{name}（工作点）";
    STEP: "Size of the nudge", "扰动步长";
    STEP_PERMILLE: "Nudge (‰ of range)", "扰动幅度（占旋钮范围的 ‰）";
    LEAST_STEP: "Smallest nudge", "最小扰动步长";
    UNIT: "Cells show", "格内显示";
    ROWS: "Knobs to nudge", "扰动哪些旋钮";
    OBSERVABLES: "Observables", "观测列";
    PROBE_PATTERN: "Probe, one turn", "探针策略（一回合）";
    PROBE_TURNS: "Probe turns", "探针回合数";

    NUDGE: "Each knob {change}", "每个旋钮 {change}";
    NUDGE_UP: "Each knob up", "每个旋钮调高一步";
    NUDGE_DOWN: "Each knob down", "每个旋钮调低一步";
    KNOB: "Knob", "旋钮";
    KNOB_AXIS: "Knob nudged", "被扰动的旋钮";
    DIFFERENCE_AXIS: "Change in the mean", "均值的变化";
    PERMILLE_AXIS: "Change, in ‰ of the base", "变化占基准的千分比";
    RISES: "Rises", "上升";
    FALLS: "Falls", "下降";
    HIDDEN_KEY: "≈0: lost to rounding", "≈0：有变化，但取整后为 0";
    GHOST_KEY: "‹n›: {ghost}", "‹n›：{ghost}";
    INACTIVE: "inactive here", "本工作点未激活";
    UNREAD: "never read", "从未被读取";
    STEP_TOO_SMALL: "needs a larger nudge", "扰动太小，推不动";
    OUT_OF_RANGE: "out of the knob's range", "超出旋钮范围";
    CELL: "{knob} {change} → {observable}", "{knob} {change} → {observable}";
    CELL_MEAN: "Floored mean {base} → {moved}", "取整后的均值 {base} → {moved}";
    CELL_SUM: "Sum over {seeds} seeds {sum}", "{seeds} 个种子合计 {sum}";

    VERDICT: "At {point} = {value} the most sensitive knob is {knob}, by the number of cells that it moves: {effects}", "{point}为 {value} 时，按牵动的格数算，最敏感的旋钮是{knob}：{effects}";
    VERDICT_BY_SIZE: "At {point} = {value} the most sensitive knob is {knob}, by the size of its changes: {effects}", "{point}为 {value} 时，按变化的幅度算，最敏感的旋钮是{knob}：{effects}";
    EFFECTS: "{change} gives {cells}", "{change} 时，{cells}";
    NOTHING_MOVES: "At {point} = {value} no nudge changes anything. Try a larger nudge, or another operating point.", "在{point}为 {value} 的工作点上，哪个旋钮都推不动结果，加大扰动或换个工作点试试。";
    ASYMMETRIC: "Asymmetric rows: {knobs}. A step down does not mirror a step up, so read both maps.", "不对称的行：{knobs}。减一步与加一步的效果不对等，两个方向都要看。";
    SYMMETRIC: "No row is asymmetric: wherever both steps could be taken, a step down mirrors a step up to within rounding.", "没有不对称的行：凡是加减都能测的旋钮，除去取整的误差，减一步与加一步的效果正好相反。";
    SILENT_COLUMNS: "Columns that carry no information here: {columns}. No nudge moves them.", "在这个工作点看不出变化的列：{columns}。任何扰动都推不动它们。";
    INACTIVE_ROWS: "Inactive here: {knobs}. The rules do read such a knob, so another operating point may wake it.", "本工作点未激活：{knobs}。规则会读它们，换个工作点就可能起作用。";
    UNREAD_ROWS: "Never read: {knobs}. The spec declares such a knob, but no battle rule uses it.", "从未被读取：{knobs}。规格里声明了，对局规则却根本没用到。";
    STEP_TOO_SMALL_ROWS: "Active, but not at so small a nudge: {knobs}. A tenth of such a knob's range does move the result.", "有作用，只是这一步太小：{knobs}。调动旋钮范围的十分之一，结果就变了。";
    HIDDEN_ROWS: "Zero only after rounding: {knobs}. Show the unrounded cells to see their effect.", "取整之后才是零：{knobs}。切到“不取整”就能看到它们的作用。";
    ENDINGS: "Of {games} battles at the operating point, {won} are won, {died} end in death, {limit} at the turn limit, and {script} because the probe runs out.", "工作点上的 {games} 局里，胜 {won} 局，阵亡 {died} 局，到达回合上限 {limit} 局，探针策略用完 {script} 局。";
    MATRIX: "Coupling matrix", "耦合矩阵";
    SUMS: "Exact differences of sums over {seeds} seeds", "{seeds} 个种子的总和之差（精确值）";
    CHANGE: "Nudge", "扰动";
    BASE: "Base", "基准";
    MOST_SENSITIVE: "Most sensitive knob, by cells moved", "最敏感的旋钮（按牵动的格数）";
    WIN_AT_POINT: "The win rate there is {rate}.", "这里的胜率为 {rate}。";
    ASYMMETRIC_CLAIM: "Asymmetric rows", "不对称的行";
    SILENT_CLAIM: "Columns with no information", "看不出变化的列";
    INACTIVE_CLAIM: "Inactive rows", "未激活的行";
    INTERVALS: "Unrounded changes, with 95% intervals", "不取整的变化与 95% 区间";
    MOVES_FURTHEST: "The largest single change comes from {knob}: {change} gives {cell}.", "若只看单格的变化幅度，最大的是{knob}：{change} 时，{cell}。";
    MOVES_WINS: "The win rate moves most with {knob}: {change} gives {effect}‰.", "若只看胜率，影响最大的是{knob}：{change} 时胜率 {effect}‰。";
}
