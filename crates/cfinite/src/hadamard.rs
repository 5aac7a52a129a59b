//! Termwise products.

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, Context};

use crate::error::Result;
use crate::sequence::CFinite;

impl CFinite {
    /// The sequence a(n)·b(n).
    pub fn hadamard(&self, other: &Self) -> Result<Self> {
        self.hadamard_with(other, &Context::new())
    }

    /// [`hadamard`](Self::hadamard) under a context.
    pub fn hadamard_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let start = self.offset().max(other.offset());
        let count =
            2 * (self.order() * other.order() + self.transient().max(other.transient())) + 2;
        let (a, b) =
            (self.terms_with(start, count, context)?, other.terms_with(start, count, context)?);
        let products = a.iter().zip(&b).map(|(a, b)| rational::mul(a, b));
        Ok(crate::guess_cfinite(products)?.into_sequence().with_offset(start))
    }

    /// The sum Σ a(n)·b(n).
    pub fn dot(&self, other: &Self) -> Result<BigRational> {
        self.dot_with(other, &Context::new())
    }

    /// [`dot`](Self::dot) under a context.
    pub fn dot_with(&self, other: &Self, context: &Context) -> Result<BigRational> {
        dot_convergent(self, other, context)
    }
}

/// Σ a(n)·b(n), where the caller knows that each root of one rule times each root of the other has
/// modulus below 1. It is fastest when both sequences are the same.
pub fn dot_convergent(a: &CFinite, b: &CFinite, context: &Context) -> Result<BigRational> {
    Ok(a.hadamard_with(b, context)?.generating_function().evaluate_with(1, context)?)
}
