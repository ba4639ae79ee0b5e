//! The command line's own words.

texts! {
    of cli;
    DIFFERS: "The result differs from the report saved in this file.", "重跑的结果与文件里保存的报告不一致。";
}
