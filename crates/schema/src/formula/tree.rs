//! A parsed formula. Names and numbers stay slices of the text, which is how a later mistake knows its place.

#[derive(Debug)]
pub(crate) enum Statement<'a> {
    Turns { count: &'a str, label: Option<&'a str> },
    List { name: &'a str, entries: Vec<Expression<'a>> },
    Knob { name: &'a str, default: &'a str, low: &'a str, high: &'a str, label: Option<&'a str> },
    Stock { name: &'a str, start: Expression<'a>, label: Option<&'a str> },
    Let { name: &'a str, value: Expression<'a> },
    Next { name: &'a str, value: Expression<'a> },
    Win { test: Expression<'a> },
    Lose { test: Expression<'a> },
}

#[derive(Debug)]
pub(crate) struct Line<'a> {
    /// All of it, with the lines that continue it.
    pub text: &'a str,
    pub keyword: &'a str,
    pub statement: Statement<'a>,
}

#[derive(Debug)]
pub(crate) enum Expression<'a> {
    Number(&'a str),
    Decimal(&'a str),
    Name(&'a str),
    /// `site` counts the draws that come before it in the text.
    Call {
        function: &'a str,
        arguments: Vec<Expression<'a>>,
        site: u32,
        text: &'a str,
    },
    Index {
        list: &'a str,
        index: Box<Expression<'a>>,
        text: &'a str,
    },
    /// The base and the exponent.
    Power(Box<[Expression<'a>; 2]>),
    /// Kept apart, since `(a < b) < c` is not `a < b < c`.
    Bracketed {
        inner: Box<Expression<'a>>,
        text: &'a str,
    },
    Negative(Box<Expression<'a>>),
    Not(Box<Expression<'a>>),
    /// Worked out from left to right. A list, so that a long sum is not a deep tree.
    Chain(Box<Expression<'a>>, Vec<(Operator, Expression<'a>)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Times,
    Over,
    Remainder,
    Plus,
    Minus,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl<'a> Statement<'a> {
    pub(crate) fn expressions(&self) -> &[Expression<'a>] {
        match self {
            Statement::Turns { .. } | Statement::Knob { .. } => &[],
            Statement::List { entries, .. } => entries,
            Statement::Stock { start: value, .. }
            | Statement::Let { value, .. }
            | Statement::Next { value, .. }
            | Statement::Win { test: value }
            | Statement::Lose { test: value } => std::slice::from_ref(value),
        }
    }
}

impl<'a> Expression<'a> {
    /// Its first number, name, call or bracket.
    pub(crate) fn first_token(&self) -> &'a str {
        match self {
            Self::Number(text) | Self::Decimal(text) | Self::Name(text) => text,
            Self::Call { text, .. } | Self::Index { text, .. } | Self::Bracketed { text, .. } => text,
            Self::Power(parts) => parts[0].first_token(),
            Self::Negative(first) | Self::Not(first) | Self::Chain(first, _) => first.first_token(),
        }
    }

    pub(crate) fn last_token(&self) -> &'a str {
        match self {
            Self::Negative(inner) | Self::Not(inner) => inner.last_token(),
            Self::Chain(first, links) => links.last().map_or(&**first, |(_, last)| last).last_token(),
            Self::Power(parts) => parts[1].last_token(),
            single => single.first_token(),
        }
    }

    pub(crate) fn without_brackets(&self) -> &Self {
        if let Self::Bracketed { inner, .. } = self { inner.without_brackets() } else { self }
    }

    /// Visits itself, and then everything inside it.
    pub(crate) fn try_for_each<E>(&self, visit: &impl Fn(&Self) -> Result<(), E>) -> Result<(), E> {
        visit(self)?;
        match self {
            Self::Number(_) | Self::Decimal(_) | Self::Name(_) => Ok(()),
            Self::Index { index, .. } => index.try_for_each(visit),
            Self::Power(parts) => parts.iter().try_for_each(|part| part.try_for_each(visit)),
            Self::Call { arguments, .. } => arguments.iter().try_for_each(|argument| argument.try_for_each(visit)),
            Self::Bracketed { inner, .. } | Self::Negative(inner) | Self::Not(inner) => inner.try_for_each(visit),
            Self::Chain(first, links) => {
                first.try_for_each(visit)?;
                links.iter().try_for_each(|(_, operand)| operand.try_for_each(visit))
            }
        }
    }
}

impl Operator {
    pub(crate) fn compares(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal)
    }
}
