//! A long link, compressed. `www/embed/link.js` unpacks it.

use data_encoding::BASE64URL_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;

/// Past this many characters a link is compressed.
const LONG_LINK: usize = 600;
const LEVEL: u8 = 6;

/// Some escapes are only there for the URL's sake, and would take a third of the room.
fn without_needless_escapes(pairs: &str) -> Vec<u8> {
    let is_needless = |byte: &u8| !byte.is_ascii() || b"\"{}".contains(byte);
    let mut pieces = pairs.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()).filter(is_needless) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend("%".bytes().chain(piece.bytes())),
        }
    }
    bytes
}

/// `fragment` is `v=1&lab=…&` and the rest. In a long one, the rest becomes `z=`.
pub fn shorten(fragment: &str) -> String {
    match fragment.splitn(3, '&').collect::<Vec<_>>()[..] {
        [version, lab, rest] if fragment.len() > LONG_LINK => {
            let packed = compress_to_vec_zlib(&without_needless_escapes(rest), LEVEL);
            format!("{version}&{lab}&z={}", BASE64URL_NOPAD.encode(&packed))
        }
        _ => fragment.to_owned(),
    }
}
