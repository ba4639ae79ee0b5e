//! The command line's own words.

texts! {
    DIFFERS: "The result differs from the report saved in this file.", "重跑的结果与文件里保存的报告不一致。";
    NO_FILE: "there is no such file.", "找不到这个文件。";
    DENIED: "access was denied. Is it read-only, or open in another program?", "没有访问权限。请检查它是否只读，或正被别的程序占用。";
    IS_FOLDER: "this is a folder, where a file is needed.", "这是文件夹，这里需要的是文件。";
    NOT_FOLDER: "a file stands where a folder is needed.", "这里需要文件夹，但已有同名的文件。";
    NO_ROOM: "the disk is full. The file is as it was.", "磁盘空间不足，文件保持原样。";
    OVERWRITES_INPUT: "writing {output} would replace the input {input}, so nothing was written. Give --out another folder.", "写入 {output} 会覆盖输入文件 {input}，所以什么也没有写。请给 --out 换一个文件夹。";
    READS_NO_SPEC: "The {lab} lab reads no spec, so nothing in that file has any effect. Its settings go in a config.", "{lab} 实验不读取规格，这个文件不起任何作用。它的设置要写在 config 里。";
}
