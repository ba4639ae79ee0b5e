//! The `campaign` lab.

use super::Text;
use ashlab_engine::system::campaign::Term;

texts! {
    TITLE: "The card game's own loop", "牌局自己的回路";
    TRY: "Start from Snowball, and raise the tax until the two runs stop drifting apart.", "从「滚雪球」出发，慢慢调高抽成，直到两条线不再越拉越开。";

    PRESET: "Rules (ours, not the book's)", "规则（ashlab 自拟，书中没有）";
    NO_FEEDBACK: "No feedback", "无反馈";
    SNOWBALL: "Snowball", "滚雪球";
    CATCH_UP_PRESET: "Catch-up", "追赶";
    LATE_CATCH_UP: "Late catch-up", "延迟追赶";
    BOOK: "As in 7.1", "7.1 的三档";
    LOOT: "Loot for HP left (‰)", "余血换金币（‰）";
    INTEREST: "Interest (‰)", "利息（‰）";
    CATCH_UP: "Enemy HP per gold (‰)", "敌人随金币加血（‰）";
    TAX: "Tax on drops (‰)", "掉落抽成（‰）";
    DELAY: "Catch-up delay", "追赶延迟（场）";
    ENEMY_GROWTH: "Enemy HP per fight", "敌人每场加血";
    START_GOLD: "Starting gold", "初始金币";
    FIGHTS: "Fights", "场数";
    HEAD_START: "Head start (gold)", "开局领先（金币）";
    THREE_SERIES: "Show the three loops of 7.1", "对照 7.1 的三档";
    RUN_KNOB: "Seed to follow (0: a typical one)", "看第几个种子（0 为最典型的）";
    GROUP: "Campaign", "连战规则";

    SHOP: "Shop", "商店";
    SHOP_CLOSED: "Shop closed", "关掉商店";
    ITEM: "Item {n}", "第 {n} 件";
    ITEM_PRICE: "Price of item {n}", "第 {n} 件的价格";
    ITEM_BY: "Amount of item {n}", "第 {n} 件加多少";
    NEW_ITEM: "Add an item", "添加商品";
    CHOOSE: "Choose…", "请选择……";
    DROP_ITEM: "(take it out of the shop)", "（下架这件商品）";
    ADD_WARE: "Add {name}", "加一张{name}";
    REMOVE_WARE: "Remove {name}", "删一张{name}";
    RAISE_WARE: "Raise: {name}", "提升：{name}";

    MAP_GROUP: "Map of G", "增益地图";
    MAP_SHOW: "Draw the map", "画出地图";
    MAP_OFFER: "See G for every pair of values of two knobs, and the line where it crosses 1000. That takes many more battles, so the sliders answer more slowly while it is on.", "任选两个旋钮，算出每一组取值下的 G，再描出 G = 1000 的分界线。这要多打很多场，开着的时候滑块会慢一些。";
    MAP_ROWS: "Up the map", "纵轴";
    MAP_COLS: "Across the map", "横轴";
    MAP_SEEDS: "Seeds in each cell", "每格种子数";
    MAP_CELL: "{first} {x}, {second} {y}", "{first} {x}，{second} {y}";
    MAP_HINT: "Select it to use these values.", "点一下就换成这组取值。";
    MAP_SEEDS_KEY: "{seeds} {seeds|seed|seeds} in each cell", "每格 {seeds} 个种子";
    UNIT_LINE: "G = 1000", "G = 1000";

    LEAD_TAB: "Head start", "领先";
    LEAD_TITLE: "Two runs on the same luck", "同样的牌运，两种开局";
    SERIES_TAB: "7.1", "7.1 三档";
    SERIES_TITLE: "The three loops of 7.1, played as battles", "用对局打出 7.1 的三档";
    WORTH_TAB: "Worth", "存量";
    WORTH_TITLE: "Worth by fight, over the seeds", "逐场累计金币";
    WINS_TAB: "Wins", "胜率";
    WINS_TITLE: "Win rate by fight", "逐场胜率";
    GAINS_TAB: "Gain", "增益";
    GAINS_TITLE: "Gain by fight", "逐场增益";
    MAP_TAB: "Map", "地图";
    RUN_TAB: "One run", "逐场";

    FIGHTS_AXIS: "Fights fought →", "已打场数 →";
    FIGHT_AXIS: "Fight →", "第几场 →";
    WORTH_AXIS: "↑ Worth: all gold so far", "↑ 累计金币（含已花掉的）";
    WINS_AXIS: "↑ Win rate (‰)", "↑ 胜率（‰）";
    GAINS_AXIS: "↑ Gap after ÷ gap before (‰)", "↑ 战后差距 ÷ 战前差距（‰）";
    AHEAD: "Head start", "开局领先";
    PLAIN: "No head start", "不领先";
    LOST_KEY: "Lost fight", "输掉的一场";
    TYPICAL_SEED: "Seed {seed}, the most typical", "种子 {seed}（最典型）";
    SEED: "Seed {seed}", "种子 {seed}";
    GAP: "Gap", "差距";
    MEAN_GAP: "Mean gap", "平均差距";
    MEAN_WORTH: "Mean worth", "平均累计金币";
    SPREAD: "Middle 80% of {seeds} {seeds|seed|seeds}", "{seeds} 个种子里居中的 80%";
    RECURRENCE: "7.1's loop, G = {gain}, c = {injection}", "7.1 的递推，G = {gain}，c = {injection}";
    BOOK_LOOP: "7.1's loop", "7.1 的递推";
    FIGHT_GAIN: "This fight's gain", "本场增益";
    MEASURED: "G = {gain}‰", "G = {gain}‰";
    NO_GAIN: "G = ?", "G = ?";
    INTERVAL: "95%: {low}–{high}", "95%：{low}–{high}";
    AT_START: "At the start", "开局";
    AFTER_FIGHT: "After fight {n}", "第 {n} 场之后";
    FIGHT_N: "Fight {n}", "第 {n} 场";
    FIGHT: "Fight", "场次";
    CLOSES: "closes", "差距缩小";
    WIDENS: "widens", "差距拉大";

    DIVERGENT: "Divergent", "发散";
    CRITICAL: "Critical", "临界";
    CONVERGENT: "Convergent", "收敛";
    UNCLEAR: "Cannot tell yet", "还不能判定";
    VERDICT: "{regime}: G = {gain}‰ (95% interval {low} to {high}).", "{regime}：G = {gain}‰（95% 区间 {low} 至 {high}）。";
    NO_INTERVAL: "{regime}: G = {gain}‰, from too few seeds for an interval.", "{regime}：G = {gain}‰，种子太少，给不出区间。";
    NO_LEAD: "{regime}: the gaps add up to no lead, so there is no G to measure.", "{regime}：各场差距加起来并不领先，量不出 G。";
    ENDS_AT: "On average a lead of {start} gold ends at {end} after {fights} {fights|fight|fights}.", "开局领先 {start} 金币，打完 {fights} 场，差距平均是 {end}。";
    PEAKS_AT: "On average a lead of {start} gold first grows to {peak}, then ends at {end}.", "开局领先 {start} 金币，差距平均先涨到 {peak}，最后回落到 {end}。";
    WON_SHARE: "The player wins {rate}‰ of the fights.", "总胜率 {rate}‰。";
    SERIES_AGREE: "Interest alone, nothing, and a tax alone end at {ends}, just as 7.1's loop does at G = {gains}.", "只给利息、什么都不加、只收抽成，存量分别走到 {ends}，与 7.1 的递推（G = {gains}）逐项相同。";
    SERIES_DIFFER: "Interest alone, nothing, and a tax alone end at {ends}. Lost fights or gold's limits part them from 7.1's loop at G = {gains}.", "只给利息、什么都不加、只收抽成，存量分别走到 {ends}。因为输过，或者金币碰到了上下限，与 7.1 的递推（G = {gains}）对不上。";
    DOUBTED: "{regime}: {cause}, so the reading of {gain}‰ is not to be trusted.", "{regime}：{cause}，量出的 {gain}‰ 不可信。";
    ROUNDED_SHORT: "rounding blurs so small a lead", "领先太小，被取整干扰";
    STALLED_SHORT: "lost fights freeze the gap", "连败冻结了差距";
    CAPPED_SHORT: "worth reaches its ceiling", "金币碰到了上限";
    OWN_SHOP: "The shop is your own, not the preset's.", "商店用的是你改过的，不是预设的。";
    CLOSED_SHOP: "Your shop is kept, but closed.", "你的商店还留着，只是暂时关了。";

    ROUNDED: "Gold and health are whole numbers, and rounding can swallow part of a head start this small. Make it larger, and see whether G holds.", "金币和血量都是整数，领先这么小，会被取整吃掉一部分。把开局领先调大，看看 G 还稳不稳。";
    STALLED: "From fight {fight} on, both runs lose on most seeds. A loss pays nothing, so the gap stands still, and G reads nearer to 1000 than the loop is.", "从第 {fight} 场起，多数种子的两种开局都在输。输了没有进账，差距就停在原地，量出的 G 会比回路本身更靠近 1000。";
    CAPPED: "Worth stops at {max}, and some runs get there. That closes the gap, whatever the loop does.", "累计金币最多 {max}，有的局已经到顶。不管回路怎样，差距都会因此缩小。";
    OURS: "These rules are ashlab's own. 7.1 describes the card game's two loops in words, and gives no rules for them.", "这套连战规则是 ashlab 自拟的。7.1 只用文字描述了牌局里的两条回路，没有给出规则。";
    RULES: "Before each fight a run buys the shop's next items, in order, while its gold lasts. A win pays the gold reward, plus loot for the HP left and interest on unspent gold, less a tax on worth. A loss pays nothing, and takes the HP penalty for good. Enemies gain HP with each fight and with the run's worth.", "每场开打前，只要金币够，就按顺序买下商店里的下一件。赢了得到奖励金币，再加上余血换来的金币和未花金币的利息，并按累计金币扣掉抽成；输了没有进账，还要永久扣掉惩罚血量。敌人的血量随场次和玩家的累计金币增长。";
    METHOD: "Each seed is played twice, once with the head start. G is the average growth of the gap in one fight. It is the book's G only where the loop is linear and has no delay.", "每个种子打两遍，其中一遍带着开局领先。G 是差距每过一场平均放大的倍数。只有回路是线性的、又没有延迟时，它才等于书里的 G。";
    UNEVEN: "Here the gain runs from {low}‰ to {high}‰ between fights, so G is only their average. Another head start or another number of fights may give another G.", "这里逐场的增益在 {low}‰ 到 {high}‰ 之间起伏，G 只是它们的平均。换一个开局领先或场数，G 也可能跟着变。";
    DELAYED: "The catch-up reads the worth of {delay} {delay|fight|fights} ago. As in 7.2, that changes how the gap gets where it is going, which one number cannot show: look at the gain by fight.", "追赶机制读的是 {delay} 场之前的累计金币。正如 7.2 所说，延迟改变的是到达的方式，一个数概括不了，请看逐场增益。";
    OVERTAKEN: "After fight {fight}, the run with the head start is behind on average.", "第 {fight} 场之后，开局领先的一方平均反而落后。";
    LOSSES: "Of {games} fights with no head start, {lost} were lost: {script} because the script ran out, {died} because the player died, and {limit} at the turn limit.", "不带领先的 {games} 场里输了 {lost} 场：{script} 场是脚本用完，{died} 场是玩家阵亡，{limit} 场是到达回合上限。";

    FIGHT_TABLE: "Fight by fight, over {seeds} {seeds|seed|seeds}", "逐场汇总（{seeds} 个种子）";
    RUN_TABLE: "{side}, on seed {seed}", "种子 {seed} 的明细（{side}）";
    PLAIN_WINS: "Win ‰", "胜率（‰）";
    AHEAD_WINS: "Win ‰, ahead", "领先方胜率（‰）";
    BOUGHT: "Bought first", "战前购买";
    RESULT: "Result", "结果";
    WORTH: "Worth", "累计金币";
    WON: "Won with {hp} HP", "胜，剩 {hp} 血";
    LOST: "Lost", "负";
    BOUT: "{result} · enemy {enemy} HP · worth {worth}", "{result} · 敌人 {enemy} 血 · 累计 {worth}";
    BOUGHT_LIST: "Bought {items}", "买了：{items}";
    BOUGHT_NOTHING: "Bought nothing", "没买东西";
    NEW_CARD: "a {name} card", "一张{name}";
    LESS_CARD: "one {name} fewer", "删一张{name}";
    OPEN_FIGHT: "Watch", "回放";
    OPEN_FIGHT_NAMED: "Watch fight {n}", "回放第 {n} 场";
    EARLIER_SEED: "Previous seed", "上一个种子";
    LATER_SEED: "Next seed", "下一个种子";

    GAIN_CLAIM: "Measured gain (‰)", "实测增益（‰）";
    REGIME_CLAIM: "Kind of loop", "回路性质";
    ANALYSE: "Run the book's tools on this campaign:", "用书里的工具分析这场连战：";
    COUPLING: "Coupling", "耦合矩阵";
    SCAN: "Scan", "相变扫描";
    REGION: "Region", "可行域";
    SEEK: "Seek", "目标求解";
    READS_THEM: "A campaign of battles does read them.", "把对局连成一场连战，它们就派上用场了。";
    MATRIX_THERE: "See this matrix on a campaign", "看连战的耦合矩阵";
    OPEN_LAB: "Open the campaign lab", "打开连战实验";
}

pub fn term(term: Term) -> Text {
    match term {
        Term::Loot => LOOT,
        Term::Interest => INTEREST,
        Term::CatchUp => CATCH_UP,
        Term::Tax => TAX,
        Term::Delay => DELAY,
        Term::EnemyGrowth => ENEMY_GROWTH,
        Term::StartGold => START_GOLD,
        Term::Fights => FIGHTS,
    }
}
