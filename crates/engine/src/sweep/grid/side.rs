//! One axis of a grid.

use crate::system::Dial;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A dial and at least one value of it, ascending.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub dial: Dial,
    values: Arc<[i64]>,
    /// The values that a slow system should run first, if not all.
    #[serde(skip)]
    coarse: Option<Arc<[i64]>>,
}

/// The order of the runs changes no tally, so a kept one is still found.
impl PartialEq for Side {
    fn eq(&self, other: &Side) -> bool {
        self.dial == other.dial && self.values == other.values
    }
}

impl Side {
    pub fn new(dial: Dial, values: impl IntoIterator<Item = i64>) -> Side {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        Side { dial, values: values.into(), coarse: None }
    }

    /// Marks the values that the book's own grid has.
    #[must_use]
    pub fn with_coarse(self, values: impl IntoIterator<Item = i64>) -> Side {
        Side { coarse: Some(Side::new(self.dial, values).values), ..self }
    }

    pub fn coarse_values(&self) -> &[i64] {
        self.coarse.as_ref().unwrap_or(&self.values)
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub fn index_of(&self, value: i64) -> Option<usize> {
        self.values.binary_search(&value).ok()
    }
}
