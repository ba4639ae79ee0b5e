//! Mistakes in a formula, in words. Each says where it is, and what to write.

use super::{Lang, Text};
use ashlab_schema::formula::mistake::{Counted, Kind, Mistake, Wanted};

pub use crate::catalogue::mistakes::*;

/// A longer list of names would bury the message.
const MAX_LISTED: usize = 12;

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
        Counted::Lists => LISTS,
        Counted::Entries => ENTRIES,
        Counted::Operations => OPERATIONS,
    }
}

fn with_advice(lang: Lang, sentence: String, nearest: &str, allowed: &[String]) -> String {
    let advice = match (nearest, allowed.len()) {
        ("", 1..=MAX_LISTED) => say!(lang, self::ALLOWED, allowed = lang.list(allowed)),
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
        Kind::NeedsRounding { rewritten } => say!(lang, self::NEEDS_ROUNDING, value, rewritten),
        Kind::TooPrecise { max } => say!(lang, self::TOO_PRECISE, value, max),
        Kind::NotAList => say!(lang, self::NOT_A_LIST, value),
        Kind::NeedsIndex => say!(lang, self::NEEDS_INDEX, value),
        Kind::NotInList => say!(lang, self::NOT_IN_LIST, value),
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
