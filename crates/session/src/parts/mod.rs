//! What each part of a page shows for a session. The elements and `ashlab check` both ask here, so they agree.

mod condition;
mod input_file;
mod kind;
mod knob;
mod mistake;
mod offers;
mod path;
mod phrase;
mod pieces;
mod printed_json;
mod sharing;
mod value;
mod variables;

pub use condition::Condition;
pub use input_file::InputFile;
pub use kind::{KINDS, Kind};
pub use knob::{Picked, find_knob};
pub use mistake::Mistake;
pub use offers::{Offer, offers};
pub use path::figures_below;
pub(crate) use path::follow;
pub use phrase::is_applied;
pub use pieces::{chart_height, find_chart, find_table, holds_selection, open_under, table_node};
pub use printed_json::numbers_in;
pub use sharing::{is_shared_knob, shares_config};
pub use value::{Style, value_text};
pub use variables::{expression_text, is_off_start, numbers_as_json, unused_lists, variables};
