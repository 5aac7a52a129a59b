//! Termwise products.

use cfinite_poly::kernel::{hadamard, sum_of_products};
use cfinite_poly::{BigRational, Context, RationalFunction};

use crate::error::Result;
use crate::sequence::CFinite;

impl CFinite {
    /// The Hadamard product a(n)·b(n), from the larger offset on.
    ///
    /// # Errors
    /// [`Limit`](cfinite_poly::Error::Limit) if the result would be too large.
    ///
    /// # Complexity
    /// For orders d and e, O(de·log de) word operations for each of O(d + e) primes, with short
    /// coefficients. Equal recurrences halve both factors.
    pub fn hadamard(&self, other: &Self) -> Result<Self> {
        self.hadamard_with(other, &Context::new())
    }

    /// [`hadamard`](Self::hadamard) under a context.
    pub fn hadamard_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let product = on_common_indices(self, other, context, hadamard)?;
        Ok(Self::from_parts(self.offset().max(other.offset()), product))
    }
}

/// Σ a(n)·b(n), where the caller knows that each root of one rule times each root of the other has
/// modulus below 1. It is fastest when both sequences are the same.
pub fn dot_convergent(a: &CFinite, b: &CFinite, context: &Context) -> Result<BigRational> {
    on_common_indices(a, b, context, sum_of_products)
}

fn on_common_indices<T>(
    a: &CFinite,
    b: &CFinite,
    context: &Context,
    operation: impl Fn(&RationalFunction, &RationalFunction, &Context) -> Result<T, cfinite_poly::Error>,
) -> Result<T> {
    let (early, late) = if a.offset() < b.offset() { (a, b) } else { (b, a) };
    let moved = (a.offset() != b.offset())
        .then(|| early.starting_at_with(late.offset(), context))
        .transpose()?;
    Ok(operation(
        moved.as_ref().unwrap_or(early).generating_function(),
        late.generating_function(),
        context,
    )?)
}
