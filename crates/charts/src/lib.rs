//! Scales, axes, lines and heat maps, as a tree of SVG nodes. Nothing here knows a chapter.

mod canvas;
mod heatmap;
mod hits;
mod legend;
mod line;
mod marker;
pub mod markup;
mod palette;
mod pen;
mod plot;
mod scale;
pub mod svg;
mod tooltip;
pub mod type_size;

pub use canvas::{Anchor, Canvas, label};
pub use hits::{Hits, Spot};
pub use legend::{Key, Swatch};
pub use marker::Marker;
pub use palette::{Color, Palette, Theme};
pub use pen::Pen;
pub use plot::{Drawing, Plot};
pub use scale::Scale;
pub use tooltip::tooltip;
