//! Compresses text for a link, an offline file or a hand-in code.
//!
//! Both framings are in links and codes that people keep, so neither may change.

use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
use miniz_oxide::inflate::{
    DecompressError, TINFLStatus, decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit,
};

/// How the deflate stream is wrapped. Each framing has a checksum.
#[derive(Clone, Copy)]
pub enum Framing {
    /// For a lab's link. It is packed during a drag, so the level is a fast one.
    Zlib,
    /// A big-endian CRC-32 of the text, then the raw stream. For lessons and hand-ins.
    Crc32,
}

fn crc32(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_be_bytes()
}

pub fn pack(bytes: &[u8], framing: Framing) -> Vec<u8> {
    match framing {
        Framing::Zlib => compress_to_vec_zlib(bytes, 6),
        Framing::Crc32 => [&crc32(bytes)[..], &compress_to_vec(bytes, 9)].concat(),
    }
}

#[derive(Debug, PartialEq)]
pub enum UnpackError {
    Damaged,
    /// With as much of the start as the limit allows.
    TooLarge(Vec<u8>),
}

impl From<DecompressError> for UnpackError {
    fn from(error: DecompressError) -> UnpackError {
        match error.status {
            TINFLStatus::HasMoreOutput => UnpackError::TooLarge(error.output),
            _ => UnpackError::Damaged,
        }
    }
}

pub fn unpack(packed: &[u8], framing: Framing, max_bytes: usize) -> Result<Vec<u8>, UnpackError> {
    match framing {
        Framing::Zlib => Ok(decompress_to_vec_zlib_with_limit(packed, max_bytes)?),
        Framing::Crc32 => {
            let (checksum, stream) = packed.split_first_chunk().ok_or(UnpackError::Damaged)?;
            let bytes = decompress_to_vec_with_limit(stream, max_bytes)?;
            if crc32(&bytes) == *checksum { Ok(bytes) } else { Err(UnpackError::Damaged) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_and_excess_size_are_refused_in_either_framing() {
        let text = "金币 gold ".repeat(50).into_bytes();
        for framing in [Framing::Zlib, Framing::Crc32] {
            let mut packed = pack(&text, framing);
            assert_eq!(unpack(&packed, framing, 1 << 12), Ok(text.clone()));
            assert_eq!(unpack(&packed, framing, 100), Err(UnpackError::TooLarge(text[..100].to_vec())));
            packed[8] ^= 1;
            assert!(unpack(&packed, framing, 1 << 12).is_err());
        }
    }
}
