//! Files, links and typed text, turned into documents that the analyses can validate.

pub mod file;
pub mod link;
pub mod overrides;
pub mod typed;
