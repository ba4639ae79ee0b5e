//! Compresses a long link, and expands it again.

use crate::packing::{Framing, UnpackError, pack, unpack};
use crate::shared::restore;
use ashlab_schema::limits;
use data_encoding::BASE64URL_NOPAD;

/// Past this many characters a link is compressed.
const LONG_LINK: usize = 600;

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
            let packed = pack(&without_needless_escapes(rest), Framing::Zlib);
            format!("{version}&{lab}&z={}", BASE64URL_NOPAD.encode(&packed))
        }
        _ => fragment.to_owned(),
    }
}

/// The value of a `z` pair. What follows its base 64 is the end of a sentence that the link stood in.
fn unpack_pairs(value: &str) -> Option<String> {
    let digits = value.split(|one: char| !one.is_ascii_alphanumeric() && one != '-' && one != '_').next()?;
    let packed = BASE64URL_NOPAD.decode(digits.as_bytes()).ok()?;
    match unpack(&packed, Framing::Zlib, limits::FILE_BYTES + 1) {
        Ok(bytes) | Err(UnpackError::TooLarge(bytes)) => Some(String::from_utf8_lossy(&bytes).into_owned()),
        Err(UnpackError::Damaged) => None,
    }
}

/// The reverse of [`shorten`], keeping any leading `#`. It leaves both failures for `Link::parse` to report: a damaged
/// `z` stays, and one that is too long is cut just past the limit.
pub fn expand(fragment: &str) -> String {
    let body = fragment.strip_prefix('#').unwrap_or(fragment);
    let restored = restore(body);
    let mut pairs: Vec<&str> = restored.split('&').collect();
    let packed = pairs.iter().enumerate().find_map(|(at, pair)| Some((at, pair.strip_prefix("z=")?)));
    let Some((at, text)) = packed.and_then(|(at, value)| Some((at, unpack_pairs(value)?))) else {
        return fragment.to_owned();
    };
    pairs[at] = &text;
    format!("{}{}", &fragment[..fragment.len() - body.len()], pairs.join("&"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(length: usize) -> String {
        format!("v=1&lab=feedback&x0={}", "7".repeat(length))
    }

    #[test]
    fn a_long_link_comes_back_after_mail_and_chat_programs() {
        let short = shorten(&link(700));
        assert!(short.starts_with("v=1&lab=feedback&z="));
        let escaped = short.replace('=', "%3D").replace('&', "%26");
        for sent in [format!("{short})。"), short.replace('&', "&amp;"), escaped, short] {
            assert_eq!(expand(&format!("#{sent}")), format!("#{}", link(700)), "{sent}");
        }
    }

    #[test]
    fn a_plain_or_damaged_link_is_left_as_it_is() {
        let short = shorten(&link(700));
        for fragment in ["", "#class", "#v=1&amp;x0=%41", "z=", "z=！", &short[..short.len() - 4]] {
            assert_eq!(expand(fragment), fragment);
        }
    }

    #[test]
    fn a_link_that_is_too_long_is_cut_just_past_the_limit() {
        let expanded = expand(&shorten(&link(3 * limits::FILE_BYTES)));
        assert_eq!(expanded.len(), "v=1&lab=feedback&".len() + limits::FILE_BYTES + 1);
    }
}
