//! Scales, axes, lines and heat maps, as a tree of SVG nodes. Nothing here knows a chapter.

mod heatmap;
mod hits;
mod legend;
mod line;
mod palette;
mod plot;
mod scale;
mod tooltip;
pub mod type_size;

pub use hits::{Hits, Spot};
pub use legend::{Key, Swatch};
pub use line::{Marker, Pen};
pub use palette::{Color, Palette, Theme};
pub use plot::{Anchor, Canvas, Drawing, Plot, label};
pub use scale::Scale;
pub use tooltip::tooltip;

// At their released paths.
pub use crate::markup::{Node, el};
