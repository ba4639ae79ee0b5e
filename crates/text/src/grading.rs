//! The gradebook.

texts! {
    TITLE: "Grading", "批改作业";
    DROP: "Drop the whole class's files here, or paste their codes", "把全班的作业文件拖到这里，或者粘贴作业码";
    PASTE: "Paste here. A whole chat log is fine.", "粘贴到这里，整段聊天记录也可以。";
    CHOOSE: "Choose files", "选择文件";
    PRIVATE: "Every challenge is replayed from the student's settings. Hand-ins stay in this browser until you clear them. A CSV that you downloaded here can be dropped back in.", "每道挑战题都按学生的设置重新跑一遍。收到的作业保存在本浏览器里，清空之前一直都在。从这里下载的 CSV 也可以再拖回来。";
    PROGRESS: "Graded {done} of {count}", "已批 {done} 份，共 {count} 份";
    SUMMARY: "{count} {count|student|students}, with a mean of {mean} out of {most}", "共 {count} 人，平均 {mean} 分（满分 {most}）";
    HEAD_COUNT: "{count} {count|student|students}", "共 {count} 人";
    SAVE_CSV: "Download CSV", "下载 CSV";
    SNAGS: "{count} {count|entry needs|entries need} a look", "有 {count} 份需要留意";
    MORE_SNAGS: "And {count} more.", "另有 {count} 份未列出。";
    BY_QUESTION: "By question", "逐题情况";
    BY_STUDENT: "By student", "逐人成绩";
    NAME: "Name", "姓名";
    SCORE: "Score", "得分";
    SCORE_OF: "Score out of {most}", "得分（满分 {most}）";
    POINT_COLUMN: "Q{n} {title}", "第 {n} 题 {title}";
    ANSWER_COLUMN: "Q{n} answer", "第 {n} 题作答";
    CODE_COLUMN: "Hand-in code", "作业码";
    FORMERLY: "{name} (was {former})", "{name}（原填 {former}）";
    REMOVE: "Remove", "删除";
    REMOVE_ROW: "Remove {name}", "删除 {name}";
    RESTORE_ROW: "Bring back {name}", "找回 {name}";
    CLEAR: "Clear these hand-ins from this browser", "从本浏览器清空这些作业";
    CLEAR_FOR_GOOD: "Clear {count} {count|student|students} for good", "确认清空 {count} 人的作业";
    RIGHT: "Right", "正确";
    RIGHT_NUMBER: "Right ({answer})", "正确（{answer}）";
    WRONG: "Wrong", "错误";
    MET: "Met", "达成";
    NOT_MET: "Not met", "未达成";
    BLANK: "No answer", "未答";
    WRITTEN: "Answered", "已答";
    NOT_ON_OFFER: "moves {path}, which is not on offer", "动了题目没有开放的 {path}";
    UNUSABLE: "cannot be used", "答案无效";
    OTHER_VERSION: "Had another version", "做的是另一版";
    OTHER_VERSIONS: "{count} {count|student|students} had a copy in which a step was missing, or had another start, lab, kind or number of choices. That step earns no point here. The copy that they had can still grade it.", "有 {count} 人拿到的版本与这份不同：少了某道题，或者那道题的起点、实验、题型、选项个数不一样。那道题在这里不计分，用他们当时拿到的版本仍然可以批改。";

    FILE_LINE: "{file}, line {line}", "{file} 第 {line} 行";
    PASTED_LINE: "pasted text, line {line}", "粘贴内容第 {line} 行";
    NO_CODE: "No hand-in was found in this: {place}.", "{place}：里面没有找到作业码。";
    DAMAGED: "{name} ({place}): the code is damaged or cut short. Ask for it again.", "{name}（{place}）：作业码已损坏或不完整，请让学生重发。";
    DAMAGED_UNNAMED: "A code is damaged or cut short ({place}). Ask for it again.", "{place}：有一个作业码已损坏或不完整，请让学生重发。";
    OTHER_ASSIGNMENT: "{name} ({place}): this is for another assignment. It is not graded.", "{name}（{place}）：交的是另一份作业，未批改。";
    LOOKALIKE: "{name} ({place}): this is for another assignment, with steps like these. It is not graded.", "{name}（{place}）：交的是另一份作业，只是题目设置相仿，未批改。";
    ADOPT: "Grade that assignment as this one", "把那份作业当作这份来批";
    RENAMED: "{to} ({place}): handed in before as {from}. It counts once, by the later answers.", "{to}（{place}）：之前用“{from}”这个名字交过，只计一次，以较晚的为准。";
    REPEATED: "{name} ({place}): handed in twice with the same answers. It counts once.", "{name}（{place}）：重复提交，内容相同，只计一次。";
    RESUBMITTED: "{name} ({place}): handed in twice with different answers. The later ones are graded.", "{name}（{place}）：交了两次，答案不同，按较晚的一次批改。";
    SAME_NAME: "{name} ({place}): another hand-in has this name, but was begun separately. Both are graded.", "{name}（{place}）：有同名的作业，但不是同一份答卷，两份都已批改。";
    TOO_MANY: "From here on nothing was read ({place}): a gradebook holds {most} hand-ins.", "{place}：一次最多批改 {most} 份，从这里往后的没有读取。";
}
