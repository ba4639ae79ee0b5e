//! A file's bytes as text, in the encodings that Notepad, Excel and WPS save in China and as Unicode.

use ashlab_schema::{Notice, Problem, Result};

/// Browsers and Node carry the decoders, so their tables need not be downloaded.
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

/// The Encoding Standard's "decode": a byte-order mark decides. With none, what is not UTF-8 is taken as GB18030.
pub fn decode(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<String> {
    let encoding = match bytes {
        [0xFF, 0xFE, ..] => "utf-16le",
        [0xFE, 0xFF, ..] => "utf-16be",
        [0xEF, 0xBB, 0xBF, ..] => "utf-8",
        _ if std::str::from_utf8(bytes).is_ok() => "utf-8",
        _ => {
            notices.push(Notice::ReadAsGb18030);
            "gb18030"
        }
    };
    // A workbook or an archive has zeros, and no text does.
    let text = decode_as(encoding, bytes).filter(|text| !text.contains('\0'));
    Ok(text.ok_or_else(|| Problem::BadEncoding.at(""))?.trim_start_matches('\u{feff}').to_owned())
}
