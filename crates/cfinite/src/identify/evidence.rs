//! How surprising the terms are that a rule predicts.
//!
//! Counting terms flatters a rule for small or slowly changing values: most zeros of a sparse list
//! are predicted by "0" alone. So each term counts by the bits that it takes to someone who knows
//! the other values, or the other steps between neighbours, but no rule.

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational::{self, Reduced};
use itertools::Itertools;

/// What speaks for a rule.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// The terms that it predicts, beyond those that determine it.
    pub spare: usize,
    /// Their surprise.
    pub bits: f64,
}

impl std::ops::Add for Evidence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { spare: self.spare + other.spare, bits: self.bits + other.bits }
    }
}

/// The bits of each term.
pub struct Surprise(Vec<f64>);

impl Surprise {
    pub fn new(terms: &[BigRational]) -> Self {
        let steps = terms.iter().tuple_windows().map(|(a, b)| rational::sub(b, a));
        let by_step = code_lengths(terms.iter().take(1).cloned().chain(steps));
        let by_value = code_lengths(terms.iter().cloned());
        let total = |bits: &[f64]| bits.iter().sum::<f64>();
        Self(if total(&by_step) < total(&by_value) { by_step } else { by_value })
    }

    /// The evidence of predicting the terms at these positions.
    pub fn of(&self, positions: impl IntoIterator<Item = usize>) -> Evidence {
        let one = |position: usize| Evidence { spare: 1, bits: self.0[position] };
        positions.into_iter().map(one).fold(Evidence::default(), |all, one| all + one)
    }

    /// The evidence of predicting so many last terms.
    pub fn of_last(&self, count: usize) -> Evidence {
        self.of(self.0.len().saturating_sub(count)..self.0.len())
    }

    /// How many last terms hold so many `bits`, if all do.
    pub fn last_needed(&self, bits: f64) -> Option<usize> {
        needed(self.0.iter().rev().copied(), bits)
    }

    /// The fewest terms among these `positions` that hold so many `bits`, if all do.
    pub fn fewest_needed(
        &self,
        positions: impl Iterator<Item = usize>,
        bits: f64,
    ) -> Option<usize> {
        needed(positions.map(|position| self.0[position]).sorted_by(|a, b| b.total_cmp(a)), bits)
    }
}

fn needed(mut each: impl Iterator<Item = f64>, mut bits: f64) -> Option<usize> {
    let mut count = 0;
    while bits > 0.0 {
        (count, bits) = (count + 1, bits - each.next()?);
    }
    Some(count)
}

/// −log2 of each value's chance: its share among the others, or for a new value the share of
/// values that stand alone (Good and Turing's estimate), spread over all of its length.
fn code_lengths(values: impl Iterator<Item = BigRational>) -> Vec<f64> {
    let values: Vec<Reduced> = values.map(Reduced).collect();
    let (counts, total) = (values.iter().counts(), values.len() as f64);
    let alone = counts.values().filter(|&&count| count == 1).count() as f64;
    let length = |value: &Reduced| match counts[value] {
        1 => (total / alone).log2() + (value.0.numer().bits() + value.0.denom().bits()) as f64,
        count => (total / (count - 1) as f64).log2(),
    };
    values.iter().map(length).collect()
}
