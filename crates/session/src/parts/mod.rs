//! What each part of a page shows for a session. The elements and `ashlab check` both ask here, so they agree.

mod condition;
mod knob;
mod mistake;
mod offers;
mod path;
mod phrase;
mod pieces;
mod value;

pub use condition::Condition;
pub use knob::{Picked, find_knob};
pub use mistake::Mistake;
pub use offers::{Offer, Offers, offers};
pub use path::{figures_below, follow};
pub use phrase::is_applied;
pub use pieces::{
    CHART_HEIGHT, chart_height, find_chart, find_table, holds_selection, open_under, static_chart, table_node,
};
pub use value::{Style, figure, value_text};
