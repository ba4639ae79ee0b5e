//! What the labs have in common.

pub(crate) mod board;
mod caption;
pub(crate) mod cell;
pub(crate) mod centre;
pub(crate) mod defaults;
pub mod download;
pub(crate) mod ending;
pub mod export;
pub mod fallback;
pub mod finding;
pub(crate) mod lab;
pub(crate) mod loops;
pub(crate) mod measure;
pub mod named;
pub(crate) mod operating_point;
pub mod panel;
pub mod presets;
pub(crate) mod rivals;
pub mod sketch;
pub mod subject;
pub mod view;
pub mod visit;
