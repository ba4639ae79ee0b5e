//! A set of states with their probabilities, in which equal states are merged.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Rows of equal width, in the order that they were first added. That order fixes the order of every sum, so the
/// probabilities are the same on every machine.
#[derive(Default)]
pub(crate) struct States {
    width: usize,
    values: Vec<i64>,
    probabilities: Vec<f64>,
}

/// Finds the rows of the one [`States`] that is being filled.
#[derive(Default)]
pub(crate) struct RowIndex(HashTable<u32>);

impl States {
    pub(crate) fn reset(&mut self, width: usize) {
        self.width = width;
        self.values.clear();
        self.probabilities.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.probabilities.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn get(&self, position: usize) -> (&[i64], f64) {
        (self.row(position), self.probabilities[position])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[i64], f64)> {
        (0..self.len()).map(|position| self.get(position))
    }

    fn row(&self, position: usize) -> &[i64] {
        &self.values[position * self.width..][..self.width]
    }

    /// Becomes a copy of `other`, with some more columns that are the same in every row.
    pub(crate) fn fill_from(&mut self, other: &States, more: &[i64]) {
        self.reset(other.width + more.len());
        for (row, probability) in other.iter() {
            self.push(row, probability);
            self.values.extend_from_slice(more);
        }
    }

    /// Adds a row without looking for its like.
    pub(crate) fn push(&mut self, row: &[i64], probability: f64) {
        self.values.extend_from_slice(row);
        self.probabilities.push(probability);
    }

    #[inline]
    pub(crate) fn merge(&mut self, index: &mut RowIndex, row: &[i64], probability: f64) {
        // Comparing by value avoids a call to `memcmp`, which WebAssembly runs a byte at a time.
        let is_same = |&known: &u32| self.row(known as usize).iter().zip(row).all(|(known, new)| known == new);
        match index.0.entry(hash(row), is_same, |&known| hash(self.row(known as usize))) {
            Entry::Occupied(known) => self.probabilities[*known.get() as usize] += probability,
            Entry::Vacant(slot) => {
                slot.insert(self.len() as u32);
                self.push(row, probability);
            }
        }
    }
}

impl RowIndex {
    /// Clearing takes time in proportion to the capacity, so a table that has become far too large is dropped.
    pub(crate) fn clear(&mut self, expected_rows: usize) {
        if self.0.capacity() > 64 * (expected_rows.max(self.0.len()) + 16) {
            self.0 = HashTable::new();
        }
        self.0.clear();
    }
}

/// The table reads only the low 32 bits on a 32-bit target, so the well-mixed high bits are folded into those.
fn hash(row: &[i64]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    row.iter().fold(0, |hash: u64, &value| {
        let product = (hash ^ value as u64).wrapping_mul(ODD);
        product ^ (product >> 32)
    })
}
