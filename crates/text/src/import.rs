//! The question about an imported list's columns.

texts! {
    WHICH: "Which column is which?", "这些列分别是什么？";
    READ_AS: "Read “{heading}” as", "“{heading}”这一列读作";
    LEAVE_OUT: "leave out", "不读";
    IMPORT: "Import {count} {count|card|cards} this way", "按此导入 {count} 种牌";
}
