//! The `deck` lab.

texts! {
    TITLE: "Your own deck", "给自己的牌库调平衡";
    TRY: "Edit the table, or paste one from a spreadsheet. Raise the enemy's health until the fight is close: that is where cards differ most.", "直接改表里的牌，或者从电子表格粘贴一张进来。把敌人血量调到胜负难分，各张牌的差别才最明显。";
    METHOD: "Seeds, script and order", "种子、脚本与牌序";
    COMPARE_CARDS: "Compare cards across players", "比较各打法下的卡牌价值";

    WORTH: "Card worth", "卡牌价值";
    PLAYERS: "Players", "打法对比";
    LENGTH: "Length", "对局回合数";
    HEALTH: "Health left", "剩余血量";
    CARD: "Card", "卡牌";
    CHANGE_AXIS: "Change in {observable} →", "{observable}的变化 →";
    RATE_AXIS: "Win rate (‰) →", "胜率（‰）→";
    COUNT_AXIS: "↑ Battles", "↑ 局数";
    ADDED: "One more", "加一张";
    REMOVED: "One fewer", "减一张";
    WON: "Won", "胜";
    LOST: "Lost", "负";
    PLAYS: "Times played", "打出次数";
    NEVER_PLAYED: "Never played", "从未打出";
    WORTH_OF: "{change}: {observable}", "{change}：{observable}";
    VERDICT: "{player} play wins {rate} of {seeds} battles.", "用{player}打法打 {seeds} 局，胜率 {rate}。";
    BEST: "The best card to add is {card} ({gain}).", "最值得加的是“{card}”（{gain}）。";
    NO_BEST: "No extra card raises the win rate beyond noise.", "加哪张牌，胜率都没有明显提高。";
    NO_SAVER: "No extra card saves health beyond noise.", "加哪张牌，剩余血量都没有明显增加。";
    TIED: "Level with it: {others}.", "与它并列的还有：{others}。";
    FLIPS: "A conclusion flips with skill.", "有结论会随打法反转。";
    FIGHT_FLIP: "Flips with skill: {helps} play wins most battles, and {hurts} play loses most.", "结论随打法反转：{helps}打法赢多输少，{hurts}打法输多赢少。";
    CARD_FLIP: "Flips with skill: one more {card} helps {helps} play and hurts {hurts} play.", "结论随打法反转：多一张{card}，对{helps}打法有利，对{hurts}打法有害。";
    NO_FLIP: "No conclusion flips between random, greedy and careful play beyond noise.", "在随机、贪心、谨慎三种打法之间，没有结论明显反转。";
    PLAYERS_NOTE: "Random plays any card it can afford, and greedy the one with most damage. Careful searches the turn: it takes a kill, and otherwise blocks the coming attack first.", "随机打法有牌就随便出；贪心打法先出伤害最高的；谨慎打法会算完这一回合，能击杀就击杀，否则先挡住来袭的攻击。";

    EDITOR: "Cards of the deck", "牌库里的卡牌";
    TOTAL: "{count} {count|card|cards}", "共 {count} 张";
    ADD: "Add a card", "加一种牌";
    REMOVE: "Remove {card}", "删除{card}";
    UNDO: "Undo", "撤销";
    IMPORT: "Open a file", "导入文件";
    PASTE: "Paste a table or JSON here, or drop a file", "在此粘贴表格或 JSON，也可以拖入文件";
    PASTED: "Pasted text", "粘贴的内容";
    IMPORTED: "Imported. Undo takes it back.", "已导入，可以撤销。";
    STARTER: "Example: starter", "示例：起始牌库";
    COMBO: "Example: combo", "示例：连招牌库";
    SAVED: "Saved in this browser", "保存在本浏览器";
    SAVED_ENTRY: "{cards} ({count})", "{cards}（{count} 张）";
    FORGET: "Delete the saved deck {name}", "删除已保存的牌库：{name}";
    DELETE_AGAIN: "Delete?", "确定删除？";
    NOT_SAVED: "This browser will not store the deck. Copy the link or download it to keep it.", "浏览器不允许保存牌库。想留着它，请复制链接或下载文件。";
    HELPS: "helps", "有利";
    HURTS: "hurts", "有害";
    NO_EFFECT: "no clear effect", "看不出影响";
    ONE_MORE: "One more {card}, {by}", "多一张{card}（{by}）";
    FLIP_MARK: "flips", "结论反转";
    LOST_ON_TOP: "Lost (on top)", "负（叠在胜局之上）";
    HEALTH_AXIS: "Health left, up to →", "剩余血量（不超过）→";
    EASY_VERDICT: "{player} play wins {rate}‰ of {seeds} battles, so cards are judged by the health that they save.", "用{player}打法打 {seeds} 局，胜率高达 {rate}‰，所以改按剩余血量来比较各张牌。";
    WEAKEST: "The weakest is {card} ({gain}).", "最不值得加的是“{card}”（{gain}）。";
    CARDS_NOT_COMPARED: "Cards were judged under this player alone. Turn on “Compare cards across players” to see whether a card's worth flips with skill.", "卡牌价值只按当前打法算过。想知道换一种打法结论会不会反转，请打开“比较各打法下的卡牌价值”。";
    BY_WINS: "by win rate", "看胜率";
    BY_HEALTH: "by health left", "看剩余血量";
    CHART_CUT: "The best {half} and worst {half} of {total} cards", "共 {total} 种牌，只画最好和最差的各 {half} 种";
    INCOMPLETE_KEY: "†: incomplete, with columns not read", "†：不完整，有的列没读到";
    NOT_RANKED: "Incomplete, so not ranked: {cards}.", "不完整、未参与排名：{cards}。";
    UNREAD_OF: "{card} ({columns})", "{card}（{columns}）";
    INCOMPLETE: "Incomplete cards: {cards}. No battle reads those columns, so every figure here is for the cards without them.", "这些牌不完整：{cards}。对局不会读括号里的列，所以这里的数字都没算上它们的效果。";
    NO_JUDGEMENT: "incomplete, so not judged", "不完整，不作判断";
}
