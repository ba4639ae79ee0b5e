//! CSV that a spreadsheet opens as it is.

/// A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text.
fn field(text: &str) -> String {
    let formula = text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) && text.parse::<i64>().is_err();
    let text = if formula { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.split('"').collect::<Vec<_>>().join("\"\""))
    } else {
        text
    }
}

/// Without the byte-order mark, Excel reads UTF-8 in the system's code page and garbles Chinese.
pub fn write(rows: &[Vec<String>]) -> String {
    let mut text = String::from('\u{feff}');
    for row in rows {
        text += &row.iter().map(|cell| field(cell)).collect::<Vec<_>>().join(",");
        text += "\r\n";
    }
    text
}
