//! The words of the parts: their slips, their controls, and the picker that offers their tags.

texts! {
    LACKS: "This part needs a “{attribute}” attribute.", "这个部件缺少 {attribute} 属性。";
    NOT_A_NUMBER: "“{attribute}” must be a whole number, not “{value}”.", "{attribute} 应为整数，而不是“{value}”。";
    NO_FIGURE: "The report has no “{name}”.", "报告里没有“{name}”。";
    NOT_ONE_FIGURE: "“{name}” holds several figures.", "“{name}”下面有好几个数。";
    NO_KNOB: "This lab has no knob “{name}”.", "本实验没有“{name}”这个旋钮。";
    NO_CHART: "This lab has no chart “{name}”.", "本实验没有“{name}”这张图。";
    NO_TABLE: "This lab has no table “{name}”.", "本实验没有“{name}”这张表。";
    NEAR: "Try: {names}.", "相近的有：{names}。";

    BACK: "Back to the printed values", "恢复文中取值";
    NO_CHART_NOW: "There is no such chart under these settings.", "当前参数下没有这张图。";
    NO_ROWS: "This table has no rows under these settings.", "当前参数下这张表是空的。";
    DRAG_HINT: "{label}: drag sideways, or type", "{label}：左右拖动，或直接输入";
    LOWER: "{label}, one less", "{label}减 1";
    RAISE: "{label}, one more", "{label}加 1";

    EMBED: "Embed", "嵌入";
    PICK: "Put one piece of this lab in your own page", "把本实验的一部分放进你的页面";
    SEARCH: "Search by name or by value", "按名称或数值查找";
    CHARTS: "Charts", "图";
    TABLES: "Tables", "表";
    VERDICT: "Verdict", "结论";
    KNOBS: "Knobs", "旋钮";
    FIGURES: "Figures", "数字";
    MORE_FIGURES: "There are more figures. Search to find them.", "数字没有列完，请用查找缩小范围。";
    NO_MATCH: "Nothing matches.", "没有找到。";
    TAG: "Its tag", "对应的标签";
    ONCE: "For more parts of the same lab, repeat only the last line.", "同一实验的其他部件，只需再写最后一行。";
    COPY_TAG: "Copy", "复制";
}
