//! A file's bytes as text, in the encodings that Notepad, Excel and WPS save.

use crate::schema::{Notice, Problem, Result};

/// Browsers and Node carry the decoders, which would otherwise double the download.
#[cfg(target_arch = "wasm32")]
fn decode_as(encoding: &str, bytes: &[u8]) -> Option<String> {
    let options = web_sys::TextDecoderOptions::new();
    options.set_fatal(true);
    web_sys::TextDecoder::new_with_label_and_options(encoding, &options).ok()?.decode_with_u8_array(bytes).ok()
}

#[cfg(not(target_arch = "wasm32"))]
fn decode_as(encoding: &str, bytes: &[u8]) -> Option<String> {
    let encoding = encoding_rs::Encoding::for_label(encoding.as_bytes())?;
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}

pub fn decode(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<String> {
    // Without a byte-order mark, UTF-16 shows in the zero half of each ASCII character.
    let zeros = |half: usize| bytes.as_chunks::<2>().0.iter().filter(|pair| pair[half] == 0).count();
    let text = match bytes {
        [0xFF, 0xFE, ..] => decode_as("utf-16le", bytes),
        [0xFE, 0xFF, ..] => decode_as("utf-16be", bytes),
        _ if 8 * zeros(0).max(zeros(1)) > bytes.len() => {
            decode_as(if zeros(1) > zeros(0) { "utf-16le" } else { "utf-16be" }, bytes)
        }
        [0xEF, 0xBB, 0xBF, ..] => decode_as("utf-8", bytes),
        // Text in other code pages can pass for GB18030, so the guess is never silent.
        _ => decode_as("utf-8", bytes)
            .or_else(|| decode_as("gb18030", bytes).inspect(|_| notices.push(Notice::ReadAsGb18030))),
    };
    // A workbook or an archive has zeros, and no text does.
    let text = text.filter(|text| !text.contains(['\0'])).ok_or_else(|| Problem::BadEncoding.at(""))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
