//! Files, links and typed text, turned into documents that the analyses can validate.

pub mod columns;
pub mod deck;
pub mod decode;
pub mod effects;
pub mod file;
pub mod formula;
pub mod inline;
pub mod json_cards;
pub mod keys;
pub mod link;
pub mod overrides;
pub mod packed_link;
pub mod packing;
pub mod pasted;
pub mod shared;
pub mod shop;
pub mod slips;
pub mod typed;
pub mod unread;
