//! Files, links and typed text, turned into documents that the analyses can validate.

pub mod card_names;
pub mod columns;
pub mod decode;
mod effects;
pub mod file;
pub mod formula;
pub mod import;
pub mod inline;
mod json_cards;
pub mod keys;
pub mod link;
mod merge;
pub mod overrides;
pub mod packed_link;
pub mod packing;
mod pasted;
mod records;
pub mod shared;
mod sheet;
pub mod shop;
pub mod slips;
pub mod table;
mod totals;
pub mod typed;
pub mod unread;
