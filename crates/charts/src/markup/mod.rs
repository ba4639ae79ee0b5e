//! HTML and SVG as data: a tree of nodes, which the page patches into the DOM and a download writes as text.

mod node;
mod path;
mod write;

pub(crate) use node::Px;
pub use node::{Node, el};
pub(crate) use path::PathData;
pub use write::{escape, markup};
