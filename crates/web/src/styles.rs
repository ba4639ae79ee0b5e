//! The labs' style sheet, which every shadow root shares.

use crate::editors;
use web_sys::{CssStyleSheet, ShadowRoot};

const BASE: &str = concat!(
    include_str!("../styles/frame.css"),
    include_str!("../styles/controls.css"),
    include_str!("../styles/board.css"),
    include_str!("../styles/drawer.css"),
);

/// These come after the editors' rules, and so override them.
const OVERRIDES: &str = concat!(
    include_str!("../styles/work.css"),
    include_str!("../styles/campaign.css"),
    include_str!("../styles/visit.css"),
    include_str!("../styles/picker.css"),
    include_str!("../styles/parts.css"),
    include_str!("../styles/forced-colors.css"),
);

thread_local! {
    static SHEET: Option<CssStyleSheet> = CssStyleSheet::new().ok().filter(|sheet| sheet.replace_sync(&[BASE, editors::css(), OVERRIDES].concat()).is_ok());
}

pub fn adopt(root: &ShadowRoot) {
    let sheets = js_sys::Array::from(&root.adopted_style_sheets());
    if let Some(sheet) = SHEET.with(Clone::clone).filter(|sheet| !sheets.includes(sheet, 0)) {
        sheets.push(&sheet);
    }
    root.set_adopted_style_sheets(&sheets);
}
