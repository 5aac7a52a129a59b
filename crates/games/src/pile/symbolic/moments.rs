//! Moments as rational functions of p.

use cfinite_poly::kernel::{Budget, Reshape, integer};
use cfinite_poly::{Context, QPoly, RationalFunction};

use super::game::SymbolicLength;
use crate::cost;
use crate::error::{Error, Result};
use crate::symbolic::moments::{binomial_sum, central};

impl SymbolicLength {
    /// E\[X\] as a function of p, with the errors of [`moments`](Self::moments).
    pub fn mean(&self) -> Result<RationalFunction> {
        self.mean_with(&Context::new())
    }

    /// [`mean`](Self::mean) under a context.
    pub fn mean_with(&self, context: &Context) -> Result<RationalFunction> {
        Ok(self.moments_with(1, context)?.swap_remove(1))
    }

    /// The variance as a function of p, with the errors of [`moments`](Self::moments).
    pub fn variance(&self) -> Result<RationalFunction> {
        self.variance_with(&Context::new())
    }

    /// [`variance`](Self::variance) under a context.
    pub fn variance_with(&self, context: &Context) -> Result<RationalFunction> {
        Ok(self.central_moments_with(2, context)?.swap_remove(2))
    }

    /// E\[X^r\] for r from 0 to `order`, as functions of p that hold for 0 < p < 1.
    /// [`format_in_p`](crate::format_in_p) writes them.
    ///
    /// # Errors
    /// [`Error::CannotEnd`] if no step leads up to the target; a limit.
    ///
    /// # Complexity
    /// `order`² products and gcds, of degree up to `order` times the target.
    pub fn moments(&self, order: usize) -> Result<Vec<RationalFunction>> {
        self.moments_with(order, &Context::new())
    }

    /// [`moments`](Self::moments) under a context.
    pub fn moments_with(&self, order: usize, context: &Context) -> Result<Vec<RationalFunction>> {
        let shortest = self.shortest().ok_or(Error::CannotEnd)?;
        let (count, length) = (order as f64 + 1.0, self.denominator().len() as f64);
        let height = self.denominator().iter().map(|c| c.integer_parts().0.height()).max();
        let bits = count * (height.unwrap_or(0) as f64 + (count * length).log2());
        context.afford_integers(count * count * length, bits)?;
        context.admit(cost::symbolic_moments(count, length, bits))?;
        if shortest == 0 {
            // The determinant vanishes at x = 1 if the piles below the target cannot end.
            return Ok((0..=order).map(|r| RationalFunction::constant(u8::from(r == 0))).collect());
        }

        // Leibniz's rule on N = G·D, for the derivatives in t at x = e^t = 1.
        let derivative = |f: &[QPoly], r: usize| {
            let term = |(k, c): (usize, &QPoly)| c.scale(integer::pow(&k.into(), r as u64));
            RationalFunction::from(f.iter().enumerate().map(term).fold(QPoly::zero(), |a, b| a + b))
        };
        let (mut below, mut moments) = (Vec::new(), Vec::new());
        for r in 0..=order {
            context.report("taking moments", r as u64, Some(order as u64))?;
            below.push(derivative(self.denominator(), r));
            let known = binomial_sum(r, &moments, &below, context)?;
            moments.push((derivative(self.numerator(), r) - known) / &below[0]);
        }
        Ok(moments)
    }

    /// E\[(X − mean)^r\] for r from 0 to `order`, with the errors and cost of
    /// [`moments`](Self::moments).
    pub fn central_moments(&self, order: usize) -> Result<Vec<RationalFunction>> {
        self.central_moments_with(order, &Context::new())
    }

    /// [`central_moments`](Self::central_moments) under a context.
    pub fn central_moments_with(
        &self,
        order: usize,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        central(&self.moments_with(order, context)?, context)
    }
}
