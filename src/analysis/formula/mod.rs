//! What a formula does.

pub mod run;
