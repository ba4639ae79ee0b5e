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
}
