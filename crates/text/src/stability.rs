//! The `stability` lab.

texts! {
    TITLE: "Where a loop is stable", "回路的稳定域";
    TRY: "Allow fewer turns and watch the stable corner shrink, longest delay first. Then look for a gain that keeps its class when it is 10% off.", "把回合数调少，看稳定域怎样从长延迟那一侧退缩。再找一个增益，让它偏差一成也不改变判定。";
    TURNS: "Turns allowed", "限定回合数";
    GAIN: "Gain to perturb (‰)", "待扰动的增益（‰）";
    SHRINK_NUM: "Shrink to: numerator", "偏离须缩到的比例（分子）";
    SHRINK_DEN: "Shrink to: denominator", "偏离须缩到的比例（分母）";
    SCALES: "Scales (%)", "缩放比例（%）";
    SCALED_DELAYS: "Delays to perturb at", "扰动时的延迟";

    MAP: "Gain by delay", "增益 × 延迟";
    SCALED: "G = {gain}, scaled", "缩放 G = {gain}";
    GAIN_AXIS: "Gain G (‰) →", "增益 G（‰）→";
    SCALE_AXIS: "Scale (%) →", "缩放比例（%）→";
    DELAY_AXIS: "↑ Delay d", "↑ 延迟 d";
    STABLE: "Stable", "稳定";
    TOO_SLOW: "Too slow", "太慢";
    NOT_CONVERGENT: "Not convergent", "不收敛";
    STABLE_KEY: "n: stable from turn n", "n：第 n 回合起稳定";
    TOO_SLOW_KEY: "(n): too slow", "(n)：太慢";
    NOT_CONVERGENT_KEY: "×: not convergent", "×：不收敛";
    SETTLES: "{class}, turn {turn}", "{class}，第 {turn} 回合";
    ROBUST: "Robust", "稳健";
    VERDICT: "{stable} of {total} settings are stable within {turns} turns. G = {gain} {robustness}.", "{total} 种设置里，有 {stable} 种能在 {turns} 回合内稳定。G = {gain} {robustness}。";
    IS_ROBUST: "is robust: no scale changes its class", "是稳健的，怎么缩放都不改变判定";
    NEVER_CONVERGES: "is not convergent at any scale", "无论怎样缩放都不收敛";
    NOT_ROBUST: "is not robust: scaling it changes its class at d = {delays}", "不稳健：d = {delays} 时，增益稍一缩放，判定就会改变";
    DEFINITION: "From a flat start at x₀, a loop is stable if its distance to the fixed band shrinks to the given fraction, for good, in the turns allowed. If that takes longer it is too slow; if it never happens, not convergent.", "从 x₀ 的平坦历史出发，若与不动带的偏离在限定回合内缩小到给定比例且不再反弹，就算稳定；来不及的算太慢，永远做不到的算不收敛。";
}
