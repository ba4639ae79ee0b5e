//! The labs' style sheet, which every shadow root shares.

use web_sys::{CssStyleSheet, ShadowRoot};

const CSS: &str = concat!(
    include_str!("../../www/lab/frame.css"),
    include_str!("../../www/lab/controls.css"),
    include_str!("../../www/lab/board.css"),
    include_str!("../../www/lab/drawer.css"),
    include_str!("../../www/lab/editor.css"),
    include_str!("../../www/lab/formula.css"),
    include_str!("../../www/lab/work.css"),
    include_str!("../../www/lab/campaign.css"),
    include_str!("../../www/lab/visit.css"),
    include_str!("../../www/lab/picker.css"),
    include_str!("../../www/lab/parts.css"),
    include_str!("../../www/lab/forced-colors.css"),
);

thread_local! {
    static SHEET: Option<CssStyleSheet> = CssStyleSheet::new().ok().filter(|sheet| sheet.replace_sync(CSS).is_ok());
}

pub fn adopt(root: &ShadowRoot) {
    let sheets = js_sys::Array::from(&root.adopted_style_sheets());
    if let Some(sheet) = SHEET.with(Clone::clone).filter(|sheet| !sheets.includes(sheet, 0)) {
        sheets.push(&sheet);
    }
    root.set_adopted_style_sheets(&sheets);
}
