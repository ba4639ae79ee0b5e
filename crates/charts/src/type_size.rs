//! Text widths, estimated: a chart is laid out with no font at hand.

pub const SMALL: f64 = 11.5;
pub(crate) const NORMAL: f64 = 12.5;
pub const TITLE: f64 = 13.5;

pub fn width(text: &str, size: f64) -> f64 {
    let ems = |character: char| match character {
        ' ' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '.' | ',' | ':' | '(' | ')' | '[' | ']' | '-' | '‹' | '›' => 0.36,
        'm' | 'w' | 'A'..='Z' | '=' | '+' | '−' | '±' | '≈' => 0.76,
        '‰' => 1.2,
        _ if character.is_ascii() => 0.61,
        _ => 1.0,
    };
    text.chars().map(ems).sum::<f64>() * size
}

/// Bold type is a little wider.
pub(crate) fn bold_width(text: &str, size: f64) -> f64 {
    width(text, size) * 1.15
}

pub(crate) fn widest<'a>(texts: impl Iterator<Item = &'a String>, size: f64) -> f64 {
    texts.map(|text| width(text, size)).fold(0.0, f64::max)
}
