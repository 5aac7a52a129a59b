//! A module of relations that grows by generators, where [`Relations`] shrinks by rows.

use cfinite_poly::kernel::{Field, fp};
use itertools::Itertools;

use super::Relations;

/// A basis in weak Popov form, kept so by the steps of Mulders and Storjohann.
pub struct Module {
    field: Field,
    /// For each column, the list that ends there, or an empty one.
    by_column: Vec<Vec<u64>>,
}

impl From<Relations> for Module {
    fn from(Relations { field, width, basis, .. }: Relations) -> Self {
        let mut module = Self { field, by_column: vec![Vec::new(); width] };
        basis.into_iter().for_each(|list| module.insert(list));
        module
    }
}

impl Module {
    pub fn width(&self) -> usize {
        self.by_column.len()
    }

    /// The basis, shortest first.
    pub fn basis(&self) -> impl Iterator<Item = &Vec<u64>> {
        self.by_column.iter().filter(|list| !list.is_empty()).sorted_by_key(|list| list.len())
    }

    /// The degree of the determinant, if the rank is full.
    pub fn determinant_degree(&self) -> Option<usize> {
        self.by_column.iter().map(|list| Some(list.len().checked_sub(1)? / self.width())).sum()
    }

    /// The same relations, with one more column that they do not involve.
    pub fn widened(&self) -> Self {
        let spread =
            |list: &Vec<u64>| fp::trimmed(list.chunks(self.width()).collect_vec().join(&0));
        let by_column = self.by_column.iter().map(spread).chain([Vec::new()]).collect();
        Self { field: self.field, by_column }
    }

    /// Adds a generator.
    pub fn insert(&mut self, mut list: Vec<u64>) {
        let (field, width) = (self.field, self.width());
        while let Some(&last) = list.last() {
            let other = &mut self.by_column[(list.len() - 1) % width];
            if last == 0 {
                list.pop();
            } else if other.is_empty() || other.len() > list.len() {
                std::mem::swap(other, &mut list);
            } else {
                let (places, leading) = (list.len() - other.len(), other[other.len() - 1]);
                let (low, high) = list.split_at_mut(places);
                fp::combine_rows(field, high, other, [leading, field.neg(last)]);
                low.iter_mut().for_each(|entry| *entry = field.mul(*entry, leading));
            }
        }
    }
}
