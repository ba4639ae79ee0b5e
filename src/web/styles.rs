//! The labs' style sheet, which every shadow root shares.

use super::browser::{property, set_property};
use js_sys::Array;
use web_sys::{CssStyleSheet, ShadowRoot};

const SOURCE: &[u8] = concat!(
    include_str!("../../www/lab/frame.css"),
    include_str!("../../www/lab/controls.css"),
    include_str!("../../www/lab/board.css"),
    include_str!("../../www/lab/drawer.css"),
    include_str!("../../www/lab/editor.css"),
)
.as_bytes();

/// Copies the source less its comments and the spaces after punctuation, and gives the length needed.
const fn tighten(css: &mut [u8]) -> usize {
    let (mut at, mut length, mut in_comment, mut last) = (0, 0, false, b'}');
    while at < SOURCE.len() {
        let byte = SOURCE[at];
        in_comment |= byte == b'/' && SOURCE[at + 1] == b'*';
        if !(in_comment || byte.is_ascii_whitespace() && matches!(last, b'{' | b'}' | b';' | b':' | b',')) {
            if !css.is_empty() {
                css[length] = byte;
            }
            (length, last) = (length + 1, byte);
        }
        in_comment &= !(byte == b'/' && at > 0 && SOURCE[at - 1] == b'*');
        at += 1;
    }
    length
}

static CSS: [u8; tighten(&mut [])] = {
    let mut css = [0; tighten(&mut [])];
    tighten(&mut css);
    css
};

thread_local! {
    static SHEET: Option<CssStyleSheet> = CssStyleSheet::new().ok().inspect(|sheet| {
        let _ = sheet.replace_sync(std::str::from_utf8(&CSS).unwrap_or_default());
    });
}

pub fn adopt(root: &ShadowRoot) {
    let sheets = Array::from(&property(root, "adoptedStyleSheets"));
    if let Some(sheet) = SHEET.with(Clone::clone).filter(|sheet| !sheets.includes(sheet, 0)) {
        sheets.push(&sheet);
    }
    set_property(root, "adoptedStyleSheets", &sheets);
}
