//! Tables and reports as the text of a file.

pub mod csv;
pub mod json;
