//! What is wrong with a formula's text, and where. `ashlab_text::mistakes` puts it into words.

use serde::Serialize;

/// Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    pub line: u32,
    pub column: usize,
    /// How many characters are at fault. It is 0 where something is missing at the end of a line.
    pub length: usize,
    /// Those characters.
    pub value: String,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Kind {
    Unexpected {
        expected: Wanted,
    },
    /// A decimal where only a whole number can stand.
    Fraction,
    /// A decimal, a root or a logarithm outside `floor`, `ceil` and `round`.
    #[serde(rename = "fraction")]
    NeedsRounding {
        /// The statement, with a rounding put in.
        rewritten: String,
    },
    /// A decimal has more digits than real arithmetic keeps.
    TooPrecise {
        max: usize,
    },
    /// A division of numbers or knobs that is always 0, or that is a factor without its fraction.
    LostFraction,
    /// `%` or `‰` as the unit of an amount.
    Percent,
    /// A comma or another separator that may be inside a number.
    SplitNumber,
    /// A row of comparisons that do not all point one way.
    MixedComparisons,
    /// A bare number that `and` or `or` joins to a comparison.
    NumberAsTest,
    /// `nearest` is empty if no name is at all like it.
    UnknownName {
        nearest: String,
        allowed: Vec<String>,
    },
    UnknownFunction {
        nearest: String,
        allowed: Vec<String>,
    },
    UnknownStatement {
        nearest: String,
        allowed: Vec<String>,
    },
    NotAStock {
        nearest: String,
    },
    NotAList,
    /// A list stands where one of its entries must.
    NeedsIndex,
    /// A list's entry reads something that is not a knob or an earlier list.
    NotInList,
    ReservedName,
    /// A stock's start reads something that only a turn has.
    NotAtStart,
    /// A `let` reads itself or a later one, which is on the line `declared`.
    NotYetKnown {
        declared: u32,
    },
    /// The same was said on the line `first`.
    Duplicate {
        first: u32,
    },
    WrongArguments {
        usage: &'static str,
    },
    OutOfRange {
        min: i64,
        max: i64,
    },
    ReversedRange {
        from: i64,
        to: i64,
    },
    NoTurns,
    NoStock,
    /// A name or a label.
    TooLong {
        max: usize,
    },
    TextTooLong {
        max: usize,
    },
    TooDeep {
        max: usize,
    },
    TooMany {
        of: Counted,
        max: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Wanted {
    Statement,
    Name,
    Number,
    Value,
    Equals,
    In,
    Dots,
    When,
    ClosingBracket,
    ClosingQuote,
    /// An operator, or the end of the line.
    Operator,
    /// The same, where a single `=` stands.
    Comparison,
    LineEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Counted {
    Knobs,
    Stocks,
    Lets,
    Lists,
    Entries,
    Operations,
}

/// A mistake whose place is still a piece of the text.
pub(super) struct Located<'a> {
    pub at: &'a str,
    pub kind: Kind,
}

impl Kind {
    pub(super) fn at(self, at: &str) -> Located<'_> {
        Located { at, kind: self }
    }
}
