//! A file's bytes as text, in the encodings that Notepad, Excel and WPS save in China and as Unicode.

use ashlab_schema::{Notice, Problem, Result};
use encoding_rs::Encoding;

/// Browsers and Node carry the decoders, so their tables need not be downloaded.
#[cfg(target_arch = "wasm32")]
fn decode_as(label: &str, bytes: &[u8]) -> Option<String> {
    let options = web_sys::TextDecoderOptions::new();
    options.set_fatal(true);
    web_sys::TextDecoder::new_with_label_and_options(label, &options).ok()?.decode_with_u8_array(bytes).ok()
}

#[cfg(not(target_arch = "wasm32"))]
fn decode_as(label: &str, bytes: &[u8]) -> Option<String> {
    Encoding::for_label(label.as_bytes())?.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}

/// A byte-order mark decides. With none, text is UTF-8, or else GB18030, of which GBK is a part.
pub fn decode(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<String> {
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => decode_as(encoding.name(), bytes),
        None => String::from_utf8(bytes.to_vec()).ok().or_else(|| {
            notices.push(Notice::ReadAsGb18030);
            decode_as("gb18030", bytes)
        }),
    };
    // A workbook or an archive can decode by chance, but holds NUL characters, which no text file does.
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| Problem::BadEncoding.at(""))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
