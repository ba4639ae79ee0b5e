//! Long jobs, downloads that wait for them, and saved decks.

texts! {
    CANCEL: "Cancel", "取消";
    SECONDS_LEFT: "About {count} {count|second|seconds} left", "还需约 {count} 秒";
    MINUTES_LEFT: "About {count} minutes left", "还需约 {count} 分钟";
    TAKEN_BACK: "Cancelled. The knobs are back where this result had them.", "已取消，旋钮退回了图上这组取值。";
    STOPPED: "Cancelled. These settings have no result yet.", "已取消，当前设置还没有算出结果。";
    RUN: "Run", "重新计算";

    NO_EXAMPLES_YET: "Looking for a win and a loss in this cell.", "正在这一格里找一局胜、一局负。";
    THIS_SETTING: "This setting", "当前设置";

    DOWNLOAD_WAITS: "The download will start when this run ends.", "这一轮算完就开始下载。";
    NOTHING_TO_DOWNLOAD: "These settings have no result to download.", "当前设置没有算出结果，无法下载。";
    CSV_HOLDS_CARDS: "The CSV holds only the cards. To keep the enemy, the rules and the seeds too, download the JSON.", "CSV 里只有卡牌。想连敌人、规则和种子一起保存，请下载 JSON。";
    CONFIG_SKIPPED: "That file is another lab's download. Its cards and rules were imported, but not its seeds or that lab's other knobs.", "这是另一个实验下载的文件：卡牌和规则已导入，种子和那个实验自己的旋钮没有导入。";

    DECK_NUMBER: "Deck {number}", "牌库 {number}";
    DECK_NAME: "Name of {deck}", "{deck} 的名称";
    UNDATED: "Saved earlier", "早先保存";
    UNREADABLE: "Cannot be read", "无法读取";
    SET_ASIDE: "Some saved decks were damaged. The damaged text is kept in this browser's storage as “{key}”, and saving works again.", "保存的牌库有损坏。损坏的内容已另存在本浏览器的“{key}”里，现在可以照常保存。";
    SAVED_BY_NEWER: "The decks in this browser were saved by a newer ashlab, so this one leaves them alone and saves nothing. Download the deck to keep it.", "本浏览器里的牌库是更新版本的 ashlab 保存的，当前版本不会改动它们，也就无法保存。想留着这副牌，请下载文件。";
    KEPT_WITH_FILE: "Some browsers keep your work with this file where it is now. Download your work before you move or rename the file.", "有的浏览器按这个文件现在的位置保存内容。移动文件或改名之前，请先下载留底。";
}
