//! The `synergy` lab.

texts! {
    TITLE: "Two knobs at once", "协同与反协同";
    TRY: "Most pairs simply add up. Make the nudge larger, or use many fresh seeds, and see which of the rest stand out from the noise.", "大多数旋钮对的效果只是简单相加。把扰动调大些，或换上更多新种子，看剩下的哪几对能从随机波动里显出来。";
    OBSERVABLE: "Observable", "观测量";
    MAP: "What each pair adds", "每对旋钮多出来的效果";
    ADDITIVE: "additive", "互不影响";
    REINFORCING: "reinforcing", "协同";
    CANCELLING: "cancelling", "反协同";
    PALE_KEY: "Faint: within noise", "淡色：可能只是随机波动";
    PAIR: "{a} with {b}", "{a}与{b}";
    VERDICT: "For {observable}, the clearest pair is {pair}: {kind}, S = {synergy}.", "看{observable}，相互作用最明显的一对是{pair}，属于{kind}：S = {synergy}。";
    ALL_ADDITIVE: "For {observable}, every pair simply adds up.", "看{observable}，每一对的效果都正好相加。";
    PRUNES: "Pruning {count} {count|knob|knobs} makes a search {times} times smaller.", "剪枝去掉 {count} 个不起作用的旋钮，搜索空间可缩小到 1/{times}。";
    NO_PRUNING: "No knob can be pruned.", "没有可剪枝的旋钮。";
    PRUNABLE: "Prunable", "可剪枝";
    PRUNE_NOTE: "Prunable here: {knobs}. They change nothing on any seed, alone or in a pair. Trying each knob down, still and up then takes {after} settings instead of {before}.", "在这个工作点可剪枝：{knobs}。无论单独动还是成对动，它们在所有种子上都不起作用。每个旋钮试“减、不动、加”三档，组合数就从 {before} 降到 {after}。";
    DEFINITION: "S = Σ(A+B) − Σ(A) − Σ(B) + Σ(base), over the same seeds. A pair is additive if S is 0, cancelling if S opposes the sum of its two effects, and otherwise reinforcing.", "在同一批种子上算 S = Σ(A+B) − Σ(A) − Σ(B) + Σ(基准)。S 为 0 说明两者互不影响；与两个单独效果之和反向是反协同；其余是协同。";
    TABLE: "Each pair, as sums over {seeds} seeds", "各对旋钮（{seeds} 个种子的总和）";
    PAIR_HEAD: "Pair", "旋钮对";
    KIND: "Kind", "类型";
    MEAN: "Mean S", "S 的均值";
    SURPLUS_AXIS: "{observable}: both nudges, less each alone", "{observable}：同时动，比分别动之和多出多少";
    LEFT_OUT: "{count} idle {count|knob|knobs} left out", "已略去 {count} 个不起作用的旋钮";
    NO_PAIRS: "No pair could be measured. Choose two knobs that have room for the nudge.", "没有可测的旋钮对。请至少选两个还有调整余地的旋钮。";
}
