//! Charts, tables and reports as the text of a file.

pub mod csv;
pub mod json;
pub mod svg;
