//! Files, links and typed text, turned into documents that the analyses can validate.

pub mod card_names;
mod decode;
pub mod file;
pub mod import;
pub mod keys;
pub mod link;
pub mod overrides;
pub mod table;
pub mod typed;
