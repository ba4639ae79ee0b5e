//! CSV that a spreadsheet opens as it is.

use csv::{Terminator, WriterBuilder};

/// A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text.
fn guarded(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) && text.parse::<i64>().is_err();
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

pub fn write(rows: &[Vec<String>]) -> String {
    // Without the byte-order mark, Excel reads UTF-8 in the system's code page and garbles Chinese.
    let mark = Vec::from("\u{feff}");
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).flexible(true).from_writer(mark);
    for row in rows {
        writer.write_record(row.iter().map(|cell| guarded(cell))).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
}
