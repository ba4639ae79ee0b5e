//! One axis of a grid.

use crate::system::Dial;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A dial and at least one value of it, ascending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub dial: Dial,
    values: Arc<[i64]>,
}

impl Side {
    pub fn new(dial: Dial, values: impl IntoIterator<Item = i64>) -> Side {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        Side { dial, values: values.into() }
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub fn index_of(&self, value: i64) -> Option<usize> {
        self.values.binary_search(&value).ok()
    }
}
