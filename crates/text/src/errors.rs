//! Refusals and notices in words. Each says what is allowed, or what to do.

use super::{Lang, Text, names, places};
use ashlab_input::{keys, typed};
use ashlab_schema::error::{Expected, UnreadCard};
use ashlab_schema::{Error, Notice, Problem, limits};

texts! {
    INPUT: "The input", "输入";
    LABELLED: "{label} ({path})", "{label}（{path}）";
    AT: "{field}: {problem}", "{field}：{problem}";
    MISSING: "a value is required.", "缺少这一项。";
    EXPECTED: "expected {kind}, not “{value}”.", "应当是{kind}，而不是“{value}”。";
    OBJECT: "an object", "一个对象";
    LIST: "a list", "一个列表";
    TEXT: "text", "一段文字";
    SEEDS: "a list of seeds, an object with from and count, or “all”", "种子列表、带 from 与 count 的对象，或“all”";
    BYTES: "a file's bytes, as a Uint8Array", "文件的字节（Uint8Array）";
    PLAIN_DATA: "plain data, with no cycle, function or BigInt", "普通数据，不含循环引用、函数或 BigInt";
    EMPTY: "enter a whole number from {min} to {max}.", "请填入 {min} 到 {max} 之间的整数。";
    NOT_INTEGER: "“{value}” is not a whole number. Use one from {min} to {max}.", "“{value}”不是整数，请填 {min} 到 {max} 之间的整数。";
    TWO_READINGS: "“{value}” could be thousands or a fraction. Write a whole number with no comma or point.", "分不清“{value}”是千位分隔还是小数。请填整数，不要带逗号或小数点。";
    OUT_OF_RANGE: "{value} is out of range. Use a whole number from {min} to {max}.", "{value} 超出范围，请填 {min} 到 {max} 之间的整数。";
    WRONG_LENGTH: "it has {length} {length|entry|entries}, and needs from {min} to {max}.", "现有 {length} 项，应为 {min} 到 {max} 项。";
    UNKNOWN_NAME: "“{value}” is not one of: {allowed}.", "没有“{value}”这一项，可选的有：{allowed}。";
    BAD_ACTION: "“{value}” is not an action. Use p0, p1, p2… to play a card, and e to end the turn.", "“{value}”不是合法动作。出牌写 p0、p1、p2……结束回合写 e。";
    DUPLICATE: "“{value}” is already in use. Choose a different one.", "“{value}”已经用过了，请换一个。";
    DUPLICATE_COLUMN: "the columns “{first}” and “{second}” were both read as {column}. Leave one out, or rename it.", "“{first}”和“{second}”两列都被读成了{column}。请去掉其中一列，或者给它改个名。";
    REVERSED_RANGE: "the range runs backward, from {from} to {to}. Its start must be at most {to}.", "起点 {from} 大于终点 {to}，起点最大只能取 {to}。";
    TOO_MANY_CELLS: "this needs {cells} cells, and the limit is {max}. Narrow a range.", "共需 {cells} 格，超过上限 {max}。请缩小范围。";
    TOO_MUCH_WORK: "this is too much work for one run. Divide the number of seeds by {times}, or use fewer turns, or fewer cells if there is a grid.", "一次要算的太多了。请把种子数减到现在的 1/{times}，或者减少回合数；有网格的话，也可以减少格数。";
    TOO_LARGE_TO_SOLVE: "this fight is too large to solve. The limit is {max} states, {kinds} kinds of card and a hand of {hand}. Lower the health on both sides or the turn limit, or use fewer cards. {advice}", "这场战斗太大，没法精确求解（上限是 {max} 个局面、{kinds} 种牌、{hand} 张手牌）。请调低双方血量或回合上限，或者少用些牌。{advice}";
    OR_SEEDS: "Or use seeds instead of all shuffles, with any player but the optimal one.", "也可以改用种子抽样，并选“最优”以外的打法。";
    OR_PLANNER: "Or choose another player than the optimal one, such as the planner.", "也可以把“最优”换成别的打法，比如“规划”。";
    TOO_SLOW_TO_SOLVE: "solving this is more work than is allowed. Lower the health or the turn limit, use fewer cells if there is a grid, or play on seeds with a simpler player.", "求解的计算量超过了上限。请调低血量或回合上限，有网格的话减少格数，或者用种子抽样配上更简单的打法。";
    DECK_CAN_LOOP: "these cards can draw each other without end, so the fight cannot be solved. Use the planner instead of the optimal player and, if all shuffles are chosen, seeds instead.", "这些牌能互相抽来抽去、无限循环，没法精确求解。请用“规划”打法代替“最优”；如果选了穷举所有洗牌，请改用种子抽样。";
    INEXACT_PLAYER: "all shuffles can be counted only for the script, random, greedy and optimal players. Choose one of those, or use seeds.", "只有固定脚本、随机、贪心和最优这四种打法能穷举所有洗牌。请换成其中一种，或改用种子抽样。";
    INEXACT_SYSTEM: "all shuffles can be counted only for a single battle, not for a campaign or a formula. Use seeds.", "只有单场战斗能穷举所有洗牌，连战和公式不行。请改用种子抽样。";
    TOO_MUCH_WORK_PER_SEED: "this is {times} times the work allowed, however few the seeds. {advice}", "种子再少，计算量也有上限的 {times} 倍。{advice}";
    FEWER_CELLS: "Use fewer cells or turns, or a simpler player.", "请减少格数或回合数，或者换一种更简单的打法。";
    FEWER_KINDS: "Every player is tried, and so is every kind of card. Use fewer kinds of card, a smaller hand or a lower turn limit.", "每种打法、每种牌都要试一遍，请减少牌的种类，或者调低手牌数、回合上限。";
    FEWER_ROWS: "Perturb fewer knobs, or use fewer turns or a simpler player.", "请少扰动几个旋钮，或者减少回合数、换一种更简单的打法。";
    FEWER_FIGHTS: "Use fewer fights or turns, or a simpler player.", "请减少场数或回合数，或者换一种更简单的打法。";
    FEWER_TURNS: "Use fewer turns, or a simpler player.", "请减少回合数，或者换一种更简单的打法。";
    OVERFLOW: "the state would pass ±(2^53−1) on turn {turn}. Use fewer turns.", "存量将在第 {turn} 回合超出 ±(2^53−1)，请减少回合数。";
    BAD_JSON: "not valid JSON at line {line}, column {column}: “{value}”. Check for a missing comma or bracket, and for curly quotes.", "第 {line} 行第 {column} 列不是合法的 JSON：“{value}”。请检查是否漏了逗号、括号，或误用了中文标点。";
    DUPLICATE_KEY: "line {line} repeats the key “{value}”. Keep one of the two.", "第 {line} 行的键“{value}”重复了，请只保留一个。";
    BAD_ENCODING: "this is not UTF-8 text, and could not be read. Save a workbook as CSV first. In Save As, choose “CSV UTF-8”.", "这不是 UTF-8 文本，读不出来。请在表格软件里“另存为”，类型选“CSV UTF-8”。";
    NOT_ONE_WARE: "an item needs exactly one of add, remove and raise.", "每件商品都要有 add、remove、raise 中的一项，而且只能有一项。";
    NEEDS_BATTLE: "this takes a card battle, and not a formula. Open a formula in the formula lab.", "这里要的是卡牌对局，不能用公式。公式请在“自己写一条回路”里打开。";
    NO_KNOB: "this lab turns a knob, and the formula has none. Add a line such as: knob rate = 50 in 0..200", "这个实验要靠旋钮来比较，公式里却一个也没有。请加一行，例如：knob rate = 50 in 0..200";
    UNREAD_EFFECTS: "these cards do something that was not read, so a win rate would be another deck's: {cards}. Say which column each heading is, or leave it out to play without it. In JSON, list it under the card's “ignored”.", "这些牌有没读入的效果，算出来的胜率就不是这副牌的了：{cards}。请指明这些列分别是什么，或者明确不读、照常开打。JSON 里可以把它列在这张牌的 ignored 中。";
    NO_HEADER: "no header row was found. It needs a name column and one or more of copies, cost, damage and block, with commas, semicolons or tabs between them.", "没找到表头。表头里要有“名称”，再加上“张数”“费用”“伤害”“格挡”中的至少一列，各列用半角逗号、分号或制表符隔开。";
    NOTHING_TO_IMPORT: "it holds no single list of cards, and no key of a spec. Put all the cards in one list, each with a name and a cost.", "没能从中认出一份卡牌列表，也没有规格里的设置项。请把所有牌放进同一个列表，每张写明名称和费用。";
    NO_NAMES: "none of the headings is known as the cards' names: {headings}. Head that column “name”, or say which it is.", "这些表头里认不出哪一列是牌名：{headings}。请把那一列的表头改成“名称”，或者指明是哪一列。";
    NO_COST: "“{value}” has no cost. Head a column “cost”, or say which column holds it. One headed “energy” is the energy that a card gives.", "“{value}”没有费用。请加上“费用”一列，或者指明哪一列是费用。“能量”列指的是打出后获得的能量。";
    DOUBTFUL_COLUMN: "this column may or may not be “{nearest}”, so nothing was imported. Say which column it is, or leave it out, or give it a plain heading.", "拿不准这一列是不是“{nearest}”，所以还没有导入。请指明它是哪一列，或者不读它；把表头改得明确些也行。";
    SLIP: "there is no such key. Did you mean “{nearest}”? If it is a key of your own, start it with an underscore.", "没有这个键，是不是想写“{nearest}”？如果是你自己加的键，请在前面加一条下划线。";
    OPEN_QUOTE: "a quote that opens here is not closed in its cell. Remove it, or save the table as CSV UTF-8.", "这里有个引号没在本格内闭合。请删掉它，或把表格另存为 CSV UTF-8。";
    EXTRA_CELLS: "“{value}” has no column. Put quotes around text that holds the separator.", "“{value}”没有对应的列。含有分隔符的文字要用引号括起来。";
    BAD_PACKING: "the compressed part is cut short or damaged. Ask for the link again.", "链接的压缩部分不完整或已损坏，请重新复制一次。";
    REWRITTEN_BY_MARKDOWN: "Markdown has rewritten the text of this <script>. Give the tag around it a line of its own, after a blank line, and remove the blank lines from the formula. Or save the formula as a file, and name that in spec.", "<script> 里的文字被 Markdown 改写了。请让外层标签独占一行、前面空一行，并删掉公式里的空行；也可以把公式存成文件，用 spec 引用。";
    LINE: "line {line} {column}", "第 {line} 行 {column}";
    FLAG: "true or false", "“是”或“否”（true 或 false）";
    FILE_TOO_LARGE: "larger than {max} bytes.", "超过了 {max} 字节的上限。";
    TOO_DEEP: "nested more than {max} levels deep.", "嵌套超过了 {max} 层。";
    UNKNOWN_PATH: "this lab has no such setting.", "本实验没有这个设置项。";
    NEWER_VERSION: "version “{value}” is unknown here. This copy of ashlab reads version 1.", "不认识版本“{value}”，这份 ashlab 只能读第 1 版。";
    NOT_FOUND: "could not be loaded (HTTP {status}). Check that the file is there.", "加载失败（HTTP {status}），请确认文件存在。";
    UNREACHABLE: "could not be loaded. Check the network and, for another site's file, its CORS header.", "加载失败。请检查网络；若文件在别的站点，还要确认它允许跨域读取。";
    UNKNOWN_KEY: "“{path}” is not read.", "“{path}”不会被读取。";
    UNKNOWN_KEY_IN: "“{key}” in {place} is not read.", "{place}里的“{key}”不会被读取。";
    NEAREST: "{sentence} The nearest known name is “{nearest}”.", "{sentence}最接近的已知名称是“{nearest}”。";
    DEFAULT_DECK: "The spec has no cards and no deck, so it runs on the default deck.", "规格里没有 cards 和 deck，因此使用默认牌库。";
    AS_GB18030: "The file is not UTF-8, so it was read as GB18030. If names look wrong, save it as UTF-8.", "文件不是 UTF-8，已按 GB18030 读取。若名称是乱码，请另存为 UTF-8。";
    TURN_CAPPED: "This deck can loop within a turn, so a turn ends after {max} cards.", "这副牌能在一回合内无限循环，因此每回合最多打 {max} 张就结束。";
    RUNS_STOPPED: "{count} {count|run stops|runs stop} on an overflow or an undefined value. Such a run is no win, and keeps the stocks of its last whole turn.", "有 {count} 局因数值溢出或运算无定义而中止。这些对局不算获胜，存量取最后一个完整回合的值。";
    CARDS_KEPT: "All these cards were in the deck already, so only the numbers given have changed. The other cards stay.", "这些牌都已在牌库里，所以只改了给出的数值，其余的牌不变。";
    ONE_COPY_PER_ROW: "No copies were given, so each row is one card of the deck.", "没有给出张数，因此每一行算一张牌。";
    CARD_LEFT_OUT: "“{card}” was left out. It has {field} “{value}”, and a battle here takes only fixed numbers.", "“{card}”没有导入：它的{field}是“{value}”，而这里的战斗只支持固定的数值。";
    SEEDS_CAPPED: "The pool holds only {used} seeds, so {used} were used instead of {asked}. Choose fresh seeds for more.", "种子池里只有 {used} 个种子，所以实际用了 {used} 个而不是 {asked} 个。想要更多，请改用新种子。";
    HEADINGS_SKIPPED: "Line {line} looks like a second row of headings, and was not read as a card.", "第 {line} 行像是第二行表头，没有当作卡牌读入。";
    TOTAL_KEPT: "Line {line} was read as a card, since its numbers are no totals of the others. If it is a total, remove it.", "第 {line} 行的数字不是其他各行的合计，已当作卡牌读入。如果它确实是合计，请删掉这一行。";
    TOTAL_SKIPPED: "Line {line} looks like a total, and was skipped.", "第 {line} 行像是合计，已跳过。";
}

fn expected(kind: Expected) -> Text {
    match kind {
        Expected::Object => OBJECT,
        Expected::List => LIST,
        Expected::Text => TEXT,
        Expected::Flag => FLAG,
        Expected::Seeds => SEEDS,
        Expected::Bytes => BYTES,
        Expected::PlainData => PLAIN_DATA,
    }
}

fn suggest(lang: Lang, sentence: String, nearest: &str) -> String {
    if nearest.is_empty() { sentence } else { say!(lang, self::NEAREST, sentence, nearest) }
}

/// What makes the job smaller, in the analysis that blames `path` for its size.
fn less_work(path: &str) -> Text {
    match path {
        "cards" => FEWER_KINDS,
        "rows" => FEWER_ROWS,
        "fights" => FEWER_FIGHTS,
        "player" | "" => FEWER_TURNS,
        _ => FEWER_CELLS,
    }
}

fn too_large(lang: Lang, max: u64, advice: Text) -> String {
    let (kinds, hand) = (limits::SOLVED_KINDS, limits::SOLVED_HAND);
    say!(lang, self::TOO_LARGE_TO_SOLVE, max, kinds, hand, advice = advice.get(lang))
}

/// Its path is the deck, but health and turns add as many states as cards do, so a message blames no one knob.
fn is_of_whole_fight(error: &Error) -> bool {
    matches!(error.problem, Problem::TooLargeToSolve { .. } | Problem::TooLargeForOptimal { .. })
}

/// The key to write, and in Chinese the name that the page gives it.
fn choice(lang: Lang, path: &str, key: &str) -> String {
    match places::choice(lang, path, key) {
        name if lang == Lang::Zh && name != key => say!(lang, self::LABELLED, label = key, path = name),
        _ => key.to_owned(),
    }
}

fn problem(lang: Lang, error: &Error) -> String {
    match &error.problem {
        Problem::Missing => say!(lang, self::MISSING),
        Problem::WrongType { expected: kind, value } => {
            say!(lang, self::EXPECTED, value, kind = expected(*kind).get(lang))
        }
        Problem::NotInteger { value, min, max } if value.is_empty() => say!(lang, self::EMPTY, min, max),
        Problem::NotInteger { value, .. } if typed::has_two_readings(value) => say!(lang, self::TWO_READINGS, value),
        Problem::NotInteger { value, min, max } => say!(lang, self::NOT_INTEGER, value, min, max),
        Problem::OutOfRange { value, min, max } => say!(lang, self::OUT_OF_RANGE, value, min, max),
        Problem::WrongLength { length, min, max } => say!(lang, self::WRONG_LENGTH, length, min, max),
        Problem::UnknownName { value, allowed } => {
            let allowed: Vec<String> = allowed.iter().map(|key| choice(lang, &error.path, key)).collect();
            say!(lang, self::UNKNOWN_NAME, value, allowed = lang.list(&allowed))
        }
        Problem::BadAction { value } => say!(lang, self::BAD_ACTION, value),
        Problem::Duplicate { value } => say!(lang, self::DUPLICATE, value),
        Problem::DuplicateColumn { value, headings: [first, second] } => {
            say!(lang, self::DUPLICATE_COLUMN, first, second, column = names::name(lang, value))
        }
        Problem::ReversedRange { from, to } => say!(lang, self::REVERSED_RANGE, from, to),
        Problem::TooManyCells { cells, max } => say!(lang, self::TOO_MANY_CELLS, cells, max),
        Problem::TooMuchWork { times } => say!(lang, self::TOO_MUCH_WORK, times),
        Problem::TooMuchWorkPerSeed { times } => {
            say!(lang, self::TOO_MUCH_WORK_PER_SEED, times, advice = less_work(&error.path).get(lang))
        }
        Problem::TooLargeToSolve { max } => too_large(lang, *max, OR_SEEDS),
        Problem::TooLargeForOptimal { max } => too_large(lang, *max, OR_PLANNER),
        Problem::TooSlowToSolve => say!(lang, self::TOO_SLOW_TO_SOLVE),
        Problem::DeckCanLoop => say!(lang, self::DECK_CAN_LOOP),
        Problem::InexactPlayer => say!(lang, self::INEXACT_PLAYER),
        Problem::InexactSystem => say!(lang, self::INEXACT_SYSTEM),
        Problem::Overflow { turn } => say!(lang, self::OVERFLOW, turn),
        Problem::BadJson { line, column, value } => say!(lang, self::BAD_JSON, line, column, value),
        Problem::DuplicateKey { value, line } => say!(lang, self::DUPLICATE_KEY, value, line),
        Problem::NotOneWare => say!(lang, self::NOT_ONE_WARE),
        Problem::NeedsBattle => say!(lang, self::NEEDS_BATTLE),
        Problem::NoKnob => say!(lang, self::NO_KNOB),
        Problem::UnreadEffects { cards } => {
            let named =
                |card: &UnreadCard| say!(lang, self::LABELLED, label = card.name, path = lang.list(&card.headings));
            say!(lang, self::UNREAD_EFFECTS, cards = lang.list(&cards.iter().map(named).collect::<Vec<_>>()))
        }
        Problem::NoHeader => say!(lang, self::NO_HEADER),
        Problem::NoNames { headings } => say!(lang, self::NO_NAMES, headings = lang.list(headings)),
        Problem::DoubtfulColumn { nearest, .. } => {
            say!(lang, self::DOUBTFUL_COLUMN, nearest = names::name(lang, nearest))
        }
        Problem::UnknownKey { nearest } => say!(lang, self::SLIP, nearest),
        Problem::NothingToImport => say!(lang, self::NOTHING_TO_IMPORT),
        Problem::NoCost { value } => say!(lang, self::NO_COST, value),
        Problem::OpenQuote => say!(lang, self::OPEN_QUOTE),
        Problem::ExtraCells { value } => say!(lang, self::EXTRA_CELLS, value),
        Problem::RewrittenByMarkdown => say!(lang, self::REWRITTEN_BY_MARKDOWN),
        Problem::BadPacking => say!(lang, self::BAD_PACKING),
        Problem::BadEncoding => say!(lang, self::BAD_ENCODING),
        Problem::FileTooLarge { max } => say!(lang, self::FILE_TOO_LARGE, max),
        Problem::TooDeep { max } => say!(lang, self::TOO_DEEP, max),
        Problem::UnknownPath { nearest } => suggest(lang, say!(lang, self::UNKNOWN_PATH), nearest),
        Problem::NewerVersion { value } => say!(lang, self::NEWER_VERSION, value),
        Problem::Formula(mistake) => super::mistakes::message(lang, mistake),
        Problem::FetchFailed { status: 0 } => say!(lang, self::UNREACHABLE),
        Problem::FetchFailed { status } => say!(lang, self::NOT_FOUND, status),
    }
}

/// For a message that stands right beside its field.
pub fn problem_alone(lang: Lang, error: &Error) -> String {
    let mut said = problem(lang, error);
    said.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    said
}

/// `label` is what a reader knows the file as.
pub fn message(lang: Lang, error: &Error, label: Option<&str>) -> String {
    let in_table = error.path.split_once(':').filter(|(line, _)| line.parse::<u32>().is_ok());
    // A path that does not exist is quoted as it was written.
    let is_known = !matches!(error.problem, Problem::UnknownPath { .. } | Problem::UnknownKey { .. });
    let in_words = || places::in_words(lang, &error.path).filter(|_| lang == Lang::Zh && is_known);
    let path = match in_table {
        _ if is_of_whole_fight(error) && label.is_none() => return problem_alone(lang, error),
        _ if is_of_whole_fight(error) => String::new(),
        Some((line, column)) if lang == Lang::Zh => say!(lang, self::LINE, line, column = places::column(lang, column)),
        Some((line, column)) => say!(lang, self::LINE, line, column),
        None => in_words().unwrap_or_else(|| error.path.clone()),
    };
    let field = match (label, path.trim_end()) {
        (None, "") => say!(lang, self::INPUT),
        (Some(name), "") | (None, name) => name.to_owned(),
        (Some(label), path) => say!(lang, self::LABELLED, label, path),
    };
    say!(lang, self::AT, field, problem = problem(lang, error))
}

/// For a knob that has a control. In English its path is near enough to words to help.
pub fn of_control(lang: Lang, error: &Error, label: Option<&str>) -> String {
    match (lang, label) {
        _ if is_of_whole_fight(error) => problem_alone(lang, error),
        (Lang::Zh, Some(label)) => {
            say!(lang, self::AT, field = places::within(lang, label, &error.path), problem = problem(lang, error))
        }
        _ => message(lang, error, label),
    }
}

pub fn notice(lang: Lang, notice: &Notice) -> String {
    match notice {
        Notice::UnknownKey { path, nearest } => {
            let sentence = match places::holder(lang, path).filter(|_| lang == Lang::Zh) {
                Some((place, key)) => say!(lang, self::UNKNOWN_KEY_IN, place, key),
                None => say!(lang, self::UNKNOWN_KEY, path),
            };
            suggest(lang, sentence, if keys::is_near(path, nearest) { nearest } else { "" })
        }
        Notice::DefaultDeck => say!(lang, self::DEFAULT_DECK),
        Notice::ReadAsGb18030 => say!(lang, self::AS_GB18030),
        Notice::TurnCapped { max } => say!(lang, self::TURN_CAPPED, max),
        Notice::TotalSkipped { line } => say!(lang, self::TOTAL_SKIPPED, line),
        Notice::TotalKept { line } => say!(lang, self::TOTAL_KEPT, line),
        Notice::HeadingsSkipped { line } => say!(lang, self::HEADINGS_SKIPPED, line),
        Notice::RunsStopped { count } => say!(lang, self::RUNS_STOPPED, count),
        Notice::CardsKept => say!(lang, self::CARDS_KEPT),
        Notice::OneCopyPerRow => say!(lang, self::ONE_COPY_PER_ROW),
        Notice::CardLeftOut { card, field, value } => {
            say!(lang, self::CARD_LEFT_OUT, card, value, field = names::name(lang, field))
        }
        Notice::SeedsCapped { asked, used } => say!(lang, self::SEEDS_CAPPED, asked, used),
    }
}
