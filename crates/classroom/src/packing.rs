//! Text made small, with a checksum, for a link or a chat message.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

const BEST: u8 = 9;

pub fn pack(text: &str) -> Vec<u8> {
    let checksum = crc32fast::hash(text.as_bytes()).to_be_bytes();
    [&checksum[..], &compress_to_vec(text.as_bytes(), BEST)].concat()
}

/// `None` if it is damaged, or holds more than `most_bytes`.
pub fn unpack(bytes: &[u8], most_bytes: usize) -> Option<String> {
    let (checksum, deflated) = bytes.split_first_chunk()?;
    let text = String::from_utf8(decompress_to_vec_with_limit(deflated, most_bytes).ok()?).ok()?;
    (crc32fast::hash(text.as_bytes()).to_be_bytes() == *checksum).then_some(text)
}
