//! Tables as the text of a file.

pub mod csv;
