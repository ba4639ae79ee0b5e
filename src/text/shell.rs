//! The words around every lab: buttons, groups, sharing and lessons.

texts! {
    TRY: "Try this", "试一试";
    MORE: "More knobs", "更多旋钮";
    RESET_BOOK: "Reset to the book's values", "恢复书中取值";
    RESET_PRESET: "Reset to the starting values", "恢复初始取值";
    RESET: "Reset", "重置";
    GHOST_BOOK: "The book's values", "书中取值";
    GHOST_PRESET: "Starting values", "初始取值";
    OTHER_LANGUAGE: "中文", "English";
    LOCKED: "locked", "已锁定";
    SLIDER: "{label}, slider", "{label}滑块";
    ITEM: "{label}, value {n}", "{label}第 {n} 项";
    CHART_KEYS: "{title}. Use the arrow keys to read values.", "{title}。可用方向键逐个读数。";
    CHARTS: "Charts", "图表";
    KNOBS: "Knobs of {title}", "{title}的旋钮";
    WORKING: "Running battles", "正在模拟对局";
    DRAWER: "Notes and tables", "解读与数据表";
    WARNING_COUNT: "{count} soft {count|warning|warnings}", "{count} 条软告警";
    WARNING: "Soft warning", "软告警";
    ERRATUM: "Differs from the book", "与书中不同";
    TABLE_CUT: "Showing the first {shown} of {total} rows.", "共 {total} 行，这里只列前 {shown} 行。";
    YES: "yes", "是";
    NO: "no", "否";
    NONE: "none", "无";
    PAIR: "{name}: {value}", "{name}：{value}";
    CLOSE: "Close", "关闭";
    VISITING: "Changes made here stay here.", "这里的改动不会影响原来的实验。";
    SETTINGS: "Settings", "参数设置";
    FROM_LINK: "Part of the link could not be read.", "链接里有一部分无法识别。";
    FROM_ATTRIBUTE: "Part of this lab's attributes could not be read.", "本实验的属性里有一部分无法识别。";
    RECONSTRUCTION: "The book does not publish its battle engine; this one is a reconstruction, calibrated to the printed tables.", "书中没有公开战斗引擎，这里用的是对照书中表格校准的重建版。";
    MODEL_LINK: "Rules and calibration", "规则与校准";
    MODEL_PAGE: "docs/battle-model.html", "docs/battle-model.zh-CN.html";

    COPY_LINK: "Copy link", "复制链接";
    COPY_EMBED: "Copy embed code", "复制嵌入代码";
    COPY_FRAME: "Copy iframe code", "复制 iframe 代码";
    DOWNLOAD: "Download {format}", "下载 {format}";
    COPIED: "Copied.", "已复制。";
    COPY_BY_HAND: "The browser blocked the clipboard. The text is selected here: copy it yourself.", "浏览器不允许写入剪贴板。内容已在下方选中，请手动复制。";
    COPY_TEXT: "Text to copy", "待复制的内容";
    PNG_FAILED: "The browser could not make a PNG. Download the SVG instead.", "浏览器没能生成 PNG，请改为下载 SVG。";
    FALLBACK: "Open this lab in ashlab", "在 ashlab 中打开这个实验";

    LESSONS: "Lessons", "练习题";
    PICK_LESSON: "Choose a lesson", "选一道题";
    PREDICT: "The class's prediction", "全班的预测";
    REVEAL: "Reveal", "揭晓";
    ANSWER: "The answer is: {answer}", "答案是：{answer}";
    RIGHT: "The prediction was right.", "猜对了。";
    WRONG: "Not quite. The answer is: {answer}", "没猜中，答案是：{answer}";
    CHALLENGE_OPEN: "Not there yet.", "还没达成。";
    CHALLENGE_MET: "Challenge met.", "挑战达成！";
    END_LESSON: "End lesson", "结束本题";
    RESET_LAB: "Reset this lab, and keep your deck", "重置本实验，保留你的牌库";
    GHOST_PINNED: "Pinned", "对照组";
    OWN_DECK: "Not the book's deck", "自定义牌库";
    DECKS: "Other decks", "其他牌库";
}
