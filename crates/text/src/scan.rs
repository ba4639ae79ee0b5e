//! The `scan` lab.

texts! {
    TITLE: "Scanning for the phase boundary", "相变扫描";
    TRY: "Widen the coarse step until the scan misses the boundary, or take away its bisection rounds. Select any cell to watch a win and a loss from it.", "把粗扫步长一路调大，直到扫描器漏掉相界；或者减少二分轮数试试。点任意一格，可以回放那里的一场胜局和一场败局。";
    COARSE_STEP: "Coarse step", "粗扫步长";
    MAX_ROUNDS: "Bisection rounds", "二分轮数";
    CROSS: "{title} boundary{units}", "相界处的{title}{units}";
    SEEDS_PER_CELL: "Seeds per cell", "每格种子数";
    AXES: "Axes and slices", "坐标轴与切片";
    SWEPT: "Swept along", "沿哪个参数扫";
    FIXED: "Sliced by", "按哪个参数切片";
    FIXED_VALUES: "Slices at", "切片位置";
    BUDGET: "Budget and seed pool", "预算与种子池";
    MAX_CELLS: "Budget in cells", "格数上限";
    MAX_RUNS: "Budget in runs", "对局数上限";
    CANDIDATES: "Steps to compare", "候选步长";

    PLANE: "Phase boundary", "相界";
    SLICES: "{title} on each slice", "各切片的{title}";
    RATE_AXIS: "↑ {title}{units}", "↑ {title}{units}";
    BOUNDARY_KEY: "{cross}{unit} boundary", "{cross}{unit} 相界";
    COARSE_KEY: "Coarse scan", "粗扫";
    BISECT_KEY: "Bisection", "二分";
    MISSED_KEY: "Missed", "漏掉的临界点";
    PROBED_COARSE: "Probed by the coarse scan", "粗扫测过这一格";
    PROBED_ROUND: "Probed in bisection round {round}", "第 {round} 轮二分测过这一格";

    AGREES: "The scan matches the full grid on {slices|its one slice|every slice} ({critical}), with {cells} cells instead of {full}, {budget}.", "扫描器只测了 {cells} 格（全网格要 {full} 格），{budget}；{slices} 条切片的临界点都与全网格一致：{critical}。";
    DISAGREES: "With {cells} cells, the scan is wrong on {missed} of {slices} slices. {why}", "扫描器测了 {cells} 格，{slices} 条切片里错了 {missed} 条。{why}";
    NO_BOUNDARY: "On no slice does {measure} cross {cross}{unit} between {from} and {to}, so there is no critical point to find.", "在 {from} 到 {to} 之间，没有一条切片的{measure}跨过 {cross}{unit}，也就没有临界点可找。";
    ON_SLICES: "At {name} {values} {sentence}.", "{name}为 {values} 时，{sentence}。";
    RISES: "{measure} rises through {cross}{unit} as {name} grows", "{measure}随{name}增大而升过 {cross}{unit}";
    RISES_AT: "{measure} rises through {cross}{unit} at {name} {at}", "当{name}到 {at} 时，{measure}升过 {cross}{unit}";
    WITHIN_BUDGET: "within budget", "没超预算";
    OVER_BUDGET: "but over budget", "但超了预算";
    MISS_TAIL: "Step {step} never samples {first} to {last}. Use a step that divides the range.", "步长 {step} 采不到 {first} 到 {last} 这一段，请换一个能整除扫描范围的步长。";
    MISS_STEPPED_OVER: "{measure} crosses at {at} and comes back between two samples", "{measure}在 {at} 处跨过相界又折回，正好夹在两个采样点之间";
    USE_FINER_STEP: "Use a finer step.", "请减小步长。";
    MISS_ROUNDS: "bisection stops at ({low}, {high}], short of the exact {at}", "二分只缩到 ({low}, {high}]，还没定位到真正的 {at}";
    ALLOW_MORE_ROUNDS: "Allow more rounds.", "请增加二分轮数。";

    TOO_FINE: "Step {step} probes {cells} cells, over the budget of {max}. Use a coarser step.", "步长 {step} 要测 {cells} 格，超出预算 {max}，步长过细。";
    TOO_COARSE: "Step {step} misses the crossing on {missed} of {slices} slices. Use a finer step, or one that divides the range.", "步长 {step} 在 {slices} 条切片里漏掉 {missed} 条，步长过粗。请减小步长，或让它整除扫描范围。";
    TOO_FEW_ROUNDS: "At step {step}, a limit of {rounds} {rounds|round|rounds} leaves {missed} {missed|slice|slices} unfinished. Allow more rounds.", "步长 {step} 只配 {rounds} 轮二分，有 {missed} 条切片没定位准。请增加轮数。";
    NO_CROSSING: "{measure} does not cross the boundary in this range, whatever the step", "{measure}在扫描范围内没有跨过相界，与步长无关";
    WIDEN_RANGE: "Widen the range.", "请放宽扫描范围。";
    BUDGET_OVER: "The scan itself costs {cells} cells and {runs} runs, and its budget is {max_cells} and {max_runs}. Use a coarser step or fewer seeds.", "扫描器本身要 {cells} 格、{runs} 局，预算却只有 {max_cells} 格、{max_runs} 局。请加大步长或减少种子。";
    NEEDS_SAMPLING: "The whole plane at step 1 costs {runs} runs, over the budget of {max}, so the book's rule says to sample.", "整张平面按步长 1 扫要 {runs} 局，超过上限 {max}，按书中判据应当改用采样。";
    NO_SAMPLING: "The whole plane at step 1 costs {runs} runs, within the budget of {max}, so the book's rule needs no sampling.", "整张平面按步长 1 扫要 {runs} 局，没超过上限 {max}，按书中判据不必采样。";

    SLICE_TABLE: "Critical {name} on each slice", "各切片的临界{name}";
    BY_SCAN: "Scan", "扫描器";
    BY_GRID: "Full grid", "全网格";
    AGREE: "Agree", "一致";
    CROSSINGS: "Every crossing", "全部跨越点";
    ALWAYS_ABOVE: "always above", "始终在上方";
    ALWAYS_BELOW: "always below", "始终在下方";
    COST_TABLE: "What each method costs", "各种扫法的代价";
    METHOD: "Method", "扫法";
    CELLS: "Cells", "格数";
    RUNS: "Runs", "对局数";
    SHARE: "‰ of the full grid", "占全网格（‰）";
    WHOLE_PLANE: "Whole plane", "整张平面";
    STEP_TABLE: "Other coarse steps", "换几种粗扫步长";
    FOUND: "Found", "找到";
    CRITICAL: "Critical points", "临界点";
    RATE_TABLE: "{title} along each slice", "各切片上的{title}";
    CRITICAL_AT: "Critical point at {name} {value}", "{name}为 {value} 时的临界点";
    AGREES_CLAIM: "The scan matches the full grid", "扫描器与全网格是否一致";
}
