//! The `seek` lab.

texts! {
    TITLE: "Seeking a target", "按目标反推参数";
    TRY: "Narrow the band, and count how many solutions fresh seeds throw out. Free a card's damage too, and see whether a nearer one appears.", "收窄目标带，数一数有多少个解经不起新种子的复核。再把某张牌的伤害也放开，看有没有改动更小的解。";
    FREE: "Free knob {n}", "自由参数 {n}";
    FREE_GROUP: "Free knobs", "自由参数";
    UNUSED: "Not used", "不使用";
    CHART: "{title} of each", "各解的{title}";
    LIST: "Nearest settings", "改动最小的解";
    RANK_AXIS: "Nearest first →", "改动由小到大 →";
    GIVEN: "Given seeds", "原有种子";
    FRESH: "Fresh seeds", "新种子";
    LEAVES: "Leaves the band", "换种子后不达标";
    MISS: "Closest miss", "未达标，但最接近";
    DISTANCE: "Distance", "改动量";
    OPEN: "Open", "采用";
    VIEW: "View", "查看";
    VIEW_NAMED: "View what happens at {setting}", "查看{setting} 时的走势";
    OPEN_NAMED: "Open {setting} in the other labs", "在其他实验中采用：{setting}";
    VERDICT: "{matches} of {searched} settings meet {band}. The nearest is {setting} (distance {distance}). On fresh seeds, {left} of the {listed} listed {left|leaves|leave} the band.", "{searched} 种设置里有 {matches} 种落在 {band}。改动最小的是{setting}，共改动 {distance} 点。换一批种子重跑，列出的 {listed} 个解里有 {left} 个不再达标。";
    ALREADY_MET: "The current setting already meets the target: {measure} is {level}{unit}.", "当前设置已经达标，{measure}为 {level}{unit}。";
    MET_BY_LUCK: "The current setting meets the target on the given seeds, where {measure} is {level}{unit}, but not on fresh ones.", "当前设置在原有种子上达标，{measure}为 {level}{unit}，换一批种子就不行了。";
    MET_OUTSIDE: "The current setting already meets the target: {measure} is {level}{unit}. It lies outside the ranges searched.", "当前设置已经达标，{measure}为 {level}{unit}，只是不在搜索范围内。";
    NO_SOLUTION: "None of the {searched} settings meets {band}. The closest miss is {setting}, where {measure} is {rate}. Widen the band or a range.", "{searched} 种设置没有一种落在 {band}。最接近的是{setting}，{measure} {rate}。请放宽目标带或参数范围。";
    DEFINITION: "Every setting is tried, so nothing assumes that {measure} only falls. Distance is the sum of the changes from the spec. Each solution is rerun on {seeds} fresh seeds.", "每种设置都实际跑过，不假定{measure}单调。改动量是各参数与规格之差的绝对值之和。每个解都另用 {seeds} 个新种子复核。";
    NEAREST_CLAIM: "Nearest setting", "改动最小的解";
    EXISTS_CLAIM: "Some setting meets the band", "有没有达标的设置";
    RATES: "{title} {given}{unit}, then {fresh}{unit} on fresh seeds", "{title} {given}{unit}，换种子后 {fresh}{unit}";
    OPENED: "This lab and the others now use that setting.", "这里和其他实验都已改用这个解。";
}
