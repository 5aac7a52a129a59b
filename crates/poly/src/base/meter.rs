//! A running total of work, for searches whose cost is not known in advance.

use std::cell::Cell;

use crate::base::context::{Budget, Context};
use crate::base::error::{Limit, Result};
use crate::modp::fp;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::gcd::cofactors_with;
use crate::rings::zpoly::reshape::Reshape;

/// Holds all the steps of one factorisation, together, to the context's work limit.
pub struct Meter<'a> {
    pub context: &'a Context,
    spent: Cell<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, spent: Cell::new(0.0) }
    }

    /// Refuses to start on what cannot be finished, without counting it.
    pub fn foresee(&self, bytes: f64, work: f64) -> Result<()> {
        self.context.afford(bytes, self.spent.get() + work)
    }

    /// Counts `work` operations and gives the observer a chance to cancel.
    pub fn spend(&self, work: f64) -> Result<()> {
        let total = self.spent.get() + work;
        self.context.check(Limit::Work, total)?;
        self.spent.set(total);
        self.context.report("factoring", (total / 1e6) as u64, None)
    }

    /// The gcd and its cofactors. Reducing the input and one modular image are counted; the gcd
    /// checks the rest itself.
    pub fn cofactors(&self, a: &ZPoly, b: &ZPoly) -> Result<(ZPoly, ZPoly, ZPoly)> {
        let long = a.len().max(b.len()) as f64;
        let words = a.height().max(b.height()) as f64 / 64.0;
        let reducing = long * (100.0 + words * (10.0 + words / 2.0));
        self.spend(reducing + 3.0 * fp::gcd_work(a.len().min(b.len())))?;
        cofactors_with(a, b, self.context)
    }
}

/// The work of a product of polynomials with `length` coefficients of `bits` bits.
pub fn product_work(length: usize, bits: u64) -> f64 {
    length as f64 * (200.0 + 4.0 * bits as f64)
}

/// The work of a product modulo a prime and a polynomial of this degree.
pub fn modular_product_work(degree: usize) -> f64 {
    let degree = degree as f64;
    200.0 + degree * (2.0 * degree).min(6.0 * (degree + 2.0).log2())
}
