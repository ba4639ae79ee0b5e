//! The grammar of one statement.

use super::mistake::{Kind, Located, Wanted};
use super::spelling::nearest;
use super::tree::{Expression, Line, Operator, Statement};
use super::{functions, limits};
use unicode_ident::{is_xid_continue, is_xid_start};
use winnow::combinator::{
    self, Infix, Prefix, alt, cut_err, delimited, dispatch, eof, fail, not, opt, preceded, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::token::{one_of, rest, take_till, take_while};
use winnow::{ModalParser, Parser, Stateful};

const KEYWORDS: [&str; 8] = ["turns", "knob", "list", "stock", "let", "next", "win", "lose"];
pub(crate) const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    depth: usize,
    draws: u32,
}

type Input<'a> = Stateful<&'a str, Progress>;
type Failure = ContextError<Kind>;
type Parsed<T> = winnow::ModalResult<T, Failure>;

/// Whether a word begins a statement, or would in lower case.
pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Whether a line starts as only a statement can. A name such as `stock` may also go on with an expression.
pub(crate) fn starts_statement(line: &str) -> bool {
    let Some((keyword, rest)) = line.trim_start().split_once(' ') else { return false };
    let next = rest.trim_start().split(|sign| !is_xid_continue(sign)).next().unwrap_or("");
    KEYWORDS.contains(&keyword) && !matches!(next, "" | "and" | "or")
}

/// The name or number that a text ends in. It is empty if there is none.
pub(crate) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_xid_continue).len()..]
}

/// Every statement of a text, or its first slip.
pub(crate) fn parse(text: &str) -> Result<Vec<Line<'_>>, Located<'_>> {
    let mut lines = Vec::new();
    let mut state = Progress::default();
    for text in text.split('\n') {
        let mut input = Input { input: text, state };
        lines.extend(line(&mut input).map_err(|failure| slip(input.input, failure))?);
        state = input.state;
    }
    Ok(lines)
}

/// `rest` is what was left of the line when the parser stopped.
fn slip(rest: &str, failure: ErrMode<Failure>) -> Located<'_> {
    let word = rest.split(|character| !is_xid_continue(character)).next().unwrap_or(rest);
    let sign = rest.chars().next().filter(|&sign| sign != '#').map_or(0, char::len_utf8);
    let at = if word.is_empty() { &rest[..sign] } else { word };
    let kind = failure.into_inner().ok().and_then(|failure| failure.context().next().cloned());
    match kind.unwrap_or(Kind::Unexpected { expected: Wanted::LineEnd }) {
        Kind::Unexpected { expected: Wanted::Statement } if !word.is_empty() => {
            Kind::UnknownStatement { nearest: nearest(word, &KEYWORDS), allowed: KEYWORDS.map(String::from).into() }
        }
        Kind::Unexpected { expected: Wanted::Operator | Wanted::ClosingBracket } if at == "=" => {
            Kind::Unexpected { expected: Wanted::Comparison }
        }
        kind => kind,
    }
    .at(at)
}

fn line<'a>(input: &mut Input<'a>) -> Parsed<Option<Line<'a>>> {
    spaces(input)?;
    if opt(line_end).parse_next(input)?.is_some() {
        return Ok(None);
    }
    let text = input.input.trim_end();
    let keyword = need(Wanted::Statement, token(word.verify(|word| KEYWORDS.contains(word)))).parse_next(input)?;
    let test = || preceded(need(Wanted::When, exact_word("when")), expression);
    let statement = match keyword {
        "turns" => Statement::Turns { count: signed_number(input)?, label: opt(label).parse_next(input)? },
        "list" => Statement::List { name: assigned_name(input)?, entries: entries(input)? },
        "knob" => Statement::Knob {
            name: assigned_name(input)?,
            default: signed_number(input)?,
            low: preceded(need(Wanted::In, exact_word("in")), signed_number).parse_next(input)?,
            high: preceded(need(Wanted::Dots, token("..")), signed_number).parse_next(input)?,
            label: opt(label).parse_next(input)?,
        },
        "stock" => Statement::Stock {
            name: assigned_name(input)?,
            start: expression(input)?,
            label: opt(label).parse_next(input)?,
        },
        "let" => Statement::Let { name: assigned_name(input)?, value: expression(input)? },
        "next" => Statement::Next { name: assigned_name(input)?, value: expression(input)? },
        "win" => Statement::Win { test: test().parse_next(input)? },
        _ => Statement::Lose { test: test().parse_next(input)? },
    };
    let is_complete =
        matches!(statement, Statement::Turns { .. } | Statement::Knob { .. } | Statement::Stock { label: Some(_), .. });
    need(if is_complete { Wanted::LineEnd } else { Wanted::Operator }, line_end).parse_next(input)?;
    Ok(Some(Line { text, keyword, statement }))
}

/// They may stand in brackets, so that a long list can go on for several lines.
fn entries<'a>(input: &mut Input<'a>) -> Parsed<Vec<Expression<'a>>> {
    let bare = || separated(1.., expression, token(','));
    if opt(token('[')).parse_next(input)?.is_some() {
        return terminated(bare(), need(Wanted::ClosingBracket, token(']'))).parse_next(input);
    }
    // A round bracket may enclose them all, or belong to the first.
    let start = *input;
    delimited(token('('), bare(), (token(')'), line_end)).parse_next(input).or_else(|_| {
        *input = start;
        bare().parse_next(input)
    })
}

fn expression<'a>(input: &mut Input<'a>) -> Parsed<Expression<'a>> {
    /// An operator that joins from the left, and how tightly it binds.
    macro_rules! joins {
        ($power:literal, $operator:ident) => {
            Infix::Left($power, |_, left, right| Ok(chain(left, Operator::$operator, right)))
        };
    }
    let prefix = alt((
        token('-').value(Prefix(14, |input, value| leave(input, Expression::Negative(Box::new(value))))),
        exact_word("not").value(Prefix(6, |input, value| leave(input, Expression::Not(Box::new(value))))),
    ));
    let sign = || alt(("<=", ">=", "==", "!=", word, winnow::token::take(1_usize)));
    let infix = dispatch! { token(sign());
        "*" => joins!(12, Times),
        "/" => joins!(12, Over),
        "%" => joins!(12, Remainder),
        "+" => joins!(10, Plus),
        "-" => joins!(10, Minus),
        "<" => joins!(8, Less),
        "<=" | "≤" => joins!(8, AtMost),
        ">" => joins!(8, Greater),
        ">=" | "≥" => joins!(8, AtLeast),
        "==" => joins!(8, Equal),
        "!=" | "≠" => joins!(8, Unequal),
        "and" => joins!(4, And),
        "or" => joins!(2, Or),
        _ => fail,
    };
    combinator::expression(power).prefix(need(Wanted::Value, nested(prefix))).infix(infix).parse_next(input)
}

fn chain<'a>(left: Expression<'a>, operator: Operator, right: Expression<'a>) -> Expression<'a> {
    let (first, mut links) = match left {
        Expression::Chain(first, links) => (first, links),
        single => (Box::new(single), Vec::new()),
    };
    links.push((operator, right));
    Expression::Chain(first, links)
}

/// `^` binds tighter than a sign before it, takes a sign after it, and groups to the right.
fn power<'a>(input: &mut Input<'a>) -> Parsed<Expression<'a>> {
    let base = operand(input)?;
    // A Chinese input method types `……` for the key of `^`.
    if opt(nested(token(alt(("^", "……"))))).parse_next(input)?.is_none() {
        return Ok(base);
    }
    let exponent = exponent(input)?;
    leave(input, Expression::Power(Box::new([base, exponent])))
}

fn exponent<'a>(input: &mut Input<'a>) -> Parsed<Expression<'a>> {
    if opt(nested(token('-'))).parse_next(input)?.is_none() {
        return need(Wanted::Value, power).parse_next(input);
    }
    let inner = exponent(input)?;
    leave(input, Expression::Negative(Box::new(inner)))
}

fn operand<'a>(input: &mut Input<'a>) -> Parsed<Expression<'a>> {
    if let Some(decimal) = opt(token(decimal)).parse_next(input)? {
        return Ok(Expression::Decimal(decimal));
    }
    if let Some(digits) = opt(token(digits)).parse_next(input)? {
        return Ok(Expression::Number(digits));
    }
    let start = input.input;
    let name = opt(token(word.verify(|word| !matches!(*word, "not" | "and" | "or")))).parse_next(input)?;
    let opened = opt(nested(token(one_of(|sign| sign == '(' || sign == '[' && name.is_some())))).parse_next(input)?;
    let close = |input: &mut Input<'a>| -> Parsed<&'a str> {
        need(Wanted::ClosingBracket, token(if opened == Some('[') { ']' } else { ')' })).parse_next(input)?;
        Ok(start[..start.len() - input.input.len()].trim_end())
    };
    let whole = match (name, opened) {
        (None, None) => return fail.parse_next(input),
        (Some(name), None) => return Ok(Expression::Name(name)),
        (None, Some(_)) => Expression::Bracketed { inner: Box::new(expression(input)?), text: close(input)? },
        (Some(list), Some('[')) => Expression::Index { list, index: Box::new(expression(input)?), text: close(input)? },
        (Some(function), Some(_)) => {
            let site = input.state.draws;
            input.state.draws += u32::from(functions::is_draw(function));
            let arguments = separated(1.., expression, token(',')).parse_next(input)?;
            Expression::Call { function, arguments, site, text: close(input)? }
        }
    };
    leave(input, whole)
}

/// Parses something that opens one more level. The limit on levels is what bounds the stack.
fn nested<'a, T>(mut opener: impl ModalParser<Input<'a>, T, Failure>) -> impl ModalParser<Input<'a>, T, Failure> {
    move |input: &mut Input<'a>| {
        let before = *input;
        let opened = opener.parse_next(input)?;
        if input.state.depth == limits::NESTING {
            *input = before;
            return cut_err(fail).context(Kind::TooDeep { max: limits::NESTING }).parse_next(input);
        }
        input.state.depth += 1;
        Ok(opened)
    }
}

fn leave<'a>(input: &mut Input<'a>, value: Expression<'a>) -> Parsed<Expression<'a>> {
    input.state.depth -= 1;
    Ok(value)
}

/// Where `parser` does not match, the line is wrong at the place where it began.
fn need<'a, T>(
    expected: Wanted,
    parser: impl ModalParser<Input<'a>, T, Failure>,
) -> impl ModalParser<Input<'a>, T, Failure> {
    let mut parser = opt(parser);
    move |input: &mut Input<'a>| match parser.parse_next(input)? {
        Some(found) => Ok(found),
        None => cut_err(fail).context(Kind::Unexpected { expected }).parse_next(input),
    }
}

fn token<'a, T>(parser: impl ModalParser<Input<'a>, T, Failure>) -> impl ModalParser<Input<'a>, T, Failure> {
    terminated(parser, spaces)
}

fn exact_word<'a>(wanted: &'static str) -> impl ModalParser<Input<'a>, &'a str, Failure> {
    token(word.verify(move |word: &str| word == wanted))
}

fn spaces<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    take_while(0.., ' ').parse_next(input)
}

fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    (one_of(|first| is_xid_start(first) || first == '_'), take_while(0.., is_xid_continue)).take().parse_next(input)
}

fn digits<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    take_while(1.., '0'..='9').parse_next(input)
}

fn decimal<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    (digits, '.', digits).take().parse_next(input)
}

fn signed_number<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let no_decimal = cut_err(not(decimal)).context(Kind::Fraction);
    need(Wanted::Number, token((opt(token('-')), no_decimal, digits).take())).parse_next(input)
}

fn assigned_name<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    terminated(need(Wanted::Name, token(word)), need(Wanted::Equals, token('='))).parse_next(input)
}

/// Straight quotes may hold curly ones.
fn label<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let straight = delimited('"', take_till(0.., '"'), '"');
    let any = delimited(one_of(QUOTES), take_till(0.., QUOTES), need(Wanted::ClosingQuote, one_of(QUOTES)));
    token(alt((straight, any))).parse_next(input)
}

fn line_end<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    alt((eof, preceded('#', rest))).parse_next(input)
}
