//! Mistakes in a formula, in words. Each says where it is, and what to write.

use super::{Lang, Text};
use ashlab_schema::formula::mistake::{Counted, Kind, Mistake, Wanted};

texts! {
    PLACE: "line {line}, column {column}: {what}", "第 {line} 行第 {column} 列，{what}";
    FOUND: "expected {wanted}, not “{value}”.", "这里应当是{wanted}，而不是“{value}”。";
    CUT_SHORT: "the line ends where it needs {wanted}.", "这一行还没写完，缺少{wanted}。";
    STATEMENT: "a word such as knob, stock or next", "语句开头的词，如 knob、stock、next";
    NAME: "a name that starts with a letter", "一个名称（不能以数字开头）";
    NUMBER: "a whole number", "一个整数";
    VALUE: "a number, a name or a bracket", "数字、名称或左括号";
    EQUALS: "=", "等号";
    IN: "a range, such as in 0..100", "取值范围，如 in 0..100";
    DOTS: "two dots, as in 0..100", "两个点，如 0..100";
    WHEN: "the word when", "单词 when";
    CLOSING_BRACKET: "a closing bracket", "右括号";
    CLOSING_QUOTE: "a closing quote", "后引号";
    OPERATOR: "a sign such as + or *, or the end of the line", "运算符（如 + 或 *）或行尾";
    COMPARISON: "== to compare two values", "表示相等的 ==";
    LINE_END: "the end of the line", "行尾";
    FRACTION: "only whole numbers are allowed. For 0.9 × x, write 900 * x / 1000.", "只能用整数。0.9 × x 请写成 900 * x / 1000。";
    LOST_FRACTION: "“{value}” loses its fraction, because division truncates. Multiply first and divide last: to add 15% to x, write x * 115 / 100.", "除法会截断，“{value}”的小数部分会丢掉。请先乘后除，比如让 x 增加 15%，写成 x * 115 / 100。";
    PERCENT: "“{value}” looks like a percentage, and formulas have none. For 15% of x, write x * 15 / 100. For a remainder, space it as in x % 3 or x % -3.", "“{value}”像是百分数或千分数，公式里不能这样写。x 的 15% 请写成 x * 15 / 100；如果是求余数，请照 x % 3、x % -3 这样留空格。";
    SPLIT_NUMBER: "“{value}” could be one number or two. Write a whole number with no thousands separator, as in 1500, and put a space after a comma between values, as in min(x, 1, 500).", "“{value}”分不清是一个数还是两个。一个数请写成不带千位分隔符的整数，如 1500；两个数请在逗号后加空格，如 min(x, 1, 500)。";
    MIXED_COMPARISONS: "the comparisons in “{value}” do not run one way, as those in 1 <= x < 9 do. Write them apart, joined by and.", "“{value}”不能连写，连写的比较要像 1 <= x < 9 这样方向一致。请分开写，再用 and 连接。";
    NUMBER_AS_TEST: "“{value}” is compared with nothing. Write each comparison in full, as in x == 1 or x == 2.", "“{value}”没有和任何值比较。每个比较都要写全，如 x == 1 or x == 2。";
    UNKNOWN_NAME: "nothing here is called “{value}”.", "这里没有叫“{value}”的名称。";
    UNKNOWN_FUNCTION: "there is no function “{value}”.", "没有“{value}”这个函数。";
    UNKNOWN_STATEMENT: "a line cannot start with “{value}”.", "语句不能以“{value}”开头。";
    NOT_A_STOCK: "“{value}” is not a stock, and only a stock has a next or an earlier value.", "“{value}”不是存量，只有存量才能用 next 和 ago。";
    NEAREST: "Did you mean “{nearest}”?", "是不是想写“{nearest}”？";
    ALLOWED: "You can use: {allowed}.", "可用的有：{allowed}。";
    RESERVED_NAME: "“{value}” already has a meaning. Choose another name.", "“{value}”是保留字，请换一个名称。";
    NOT_AT_START: "a stock's start can read knobs, but not “{value}”.", "存量的初值可以引用旋钮，但不能引用“{value}”。";
    NOT_YET_KNOWN: "“{value}” is not known until after line {declared}. A let reads only the lets above it.", "“{value}”要到第 {declared} 行之后才有值，let 只能引用写在它上面的 let。";
    DUPLICATE: "“{value}” was already given on line {first}. Keep one of the two.", "“{value}”在第 {first} 行已经写过了，请只保留一处。";
    WRONG_ARGUMENTS: "write it as {usage}.", "正确的写法是 {usage}。";
    OUT_OF_RANGE: "{value} is out of range. Use a whole number from {min} to {max}.", "{value} 超出范围，请写 {min} 到 {max} 之间的整数。";
    REVERSED_RANGE: "the range runs backward. Write {to}..{from}.", "范围写反了，应为 {to}..{from}。";
    NO_TURNS: "say how long a run lasts, with a line such as “turns 20”.", "还没写一局有多少回合，请加一行，如“turns 20”。";
    NO_STOCK: "add something to follow, with a line such as “stock x = 100”.", "还没有存量，请加一行，如“stock x = 100”。";
    TOO_LONG: "“{value}” is longer than {max} characters.", "“{value}”超过了 {max} 个字符。";
    TEXT_TOO_LONG: "a formula holds at most {max} characters.", "公式最多 {max} 个字符。";
    TOO_DEEP: "this is nested more than {max} deep. Move a part into a let.", "嵌套超过了 {max} 层，请把一部分移到 let 里。";
    TOO_MANY: "a formula holds at most {max} {things}.", "一份公式最多 {max} {things}。";
    KNOBS: "knobs", "个旋钮";
    STOCKS: "stocks", "个存量";
    LETS: "lets", "条 let";
    OPERATIONS: "operations", "次运算";
}

/// A longer list of names would bury the message.
const MOST_LISTED: usize = 12;

fn wanted(wanted: Wanted) -> Text {
    match wanted {
        Wanted::Statement => STATEMENT,
        Wanted::Name => NAME,
        Wanted::Number => NUMBER,
        Wanted::Value => VALUE,
        Wanted::Equals => EQUALS,
        Wanted::In => IN,
        Wanted::Dots => DOTS,
        Wanted::When => WHEN,
        Wanted::ClosingBracket => CLOSING_BRACKET,
        Wanted::ClosingQuote => CLOSING_QUOTE,
        Wanted::Operator => OPERATOR,
        Wanted::Comparison => COMPARISON,
        Wanted::LineEnd => LINE_END,
    }
}

fn counted(counted: Counted) -> Text {
    match counted {
        Counted::Knobs => KNOBS,
        Counted::Stocks => STOCKS,
        Counted::Lets => LETS,
        Counted::Operations => OPERATIONS,
    }
}

fn with_advice(lang: Lang, sentence: String, nearest: &str, allowed: &[String]) -> String {
    let advice = match (nearest, allowed.len()) {
        ("", 1..=MOST_LISTED) => say!(lang, self::ALLOWED, allowed = lang.list(allowed)),
        ("", _) => return sentence,
        _ => say!(lang, self::NEAREST, nearest),
    };
    lang.paragraph(&[sentence, advice])
}

pub fn message(lang: Lang, mistake: &Mistake) -> String {
    let value = &mistake.value;
    let unknown = |text: Text, nearest, allowed| with_advice(lang, say!(lang, text, value), nearest, allowed);
    let what = match &mistake.kind {
        Kind::NoTurns => return say!(lang, self::NO_TURNS),
        Kind::NoStock => return say!(lang, self::NO_STOCK),
        Kind::Unexpected { expected } => {
            let text = if value.is_empty() { CUT_SHORT } else { FOUND };
            say!(lang, text, value, wanted = wanted(*expected).get(lang))
        }
        Kind::Fraction => say!(lang, self::FRACTION),
        Kind::LostFraction => say!(lang, self::LOST_FRACTION, value),
        Kind::Percent => say!(lang, self::PERCENT, value),
        Kind::SplitNumber => say!(lang, self::SPLIT_NUMBER, value),
        Kind::MixedComparisons => say!(lang, self::MIXED_COMPARISONS, value),
        Kind::NumberAsTest => say!(lang, self::NUMBER_AS_TEST, value),
        Kind::UnknownName { nearest, allowed } => unknown(UNKNOWN_NAME, nearest, allowed),
        Kind::UnknownFunction { nearest, allowed } => unknown(UNKNOWN_FUNCTION, nearest, allowed),
        Kind::UnknownStatement { nearest, allowed } => unknown(UNKNOWN_STATEMENT, nearest, allowed),
        Kind::NotAStock { nearest } => unknown(NOT_A_STOCK, nearest, &[]),
        Kind::ReservedName => say!(lang, self::RESERVED_NAME, value),
        Kind::NotAtStart => say!(lang, self::NOT_AT_START, value),
        Kind::NotYetKnown { declared } => say!(lang, self::NOT_YET_KNOWN, value, declared),
        Kind::Duplicate { first } => say!(lang, self::DUPLICATE, value, first),
        Kind::WrongArguments { usage } => say!(lang, self::WRONG_ARGUMENTS, usage),
        Kind::OutOfRange { min, max } => say!(lang, self::OUT_OF_RANGE, value, min, max),
        Kind::ReversedRange { from, to } => say!(lang, self::REVERSED_RANGE, from, to),
        Kind::TooLong { max } => say!(lang, self::TOO_LONG, value, max),
        Kind::TextTooLong { max } => say!(lang, self::TEXT_TOO_LONG, max),
        Kind::TooDeep { max } => say!(lang, self::TOO_DEEP, max),
        Kind::TooMany { of, max } => say!(lang, self::TOO_MANY, max, things = counted(*of).get(lang)),
    };
    say!(lang, self::PLACE, line = mistake.line, column = mistake.column, what)
}
