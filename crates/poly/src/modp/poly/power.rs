//! Powers and composition, in full or modulo a polynomial.

use num_traits::Signed;

use super::{ModPoly, admit_result};
use crate::base::context::Context;
use crate::base::convert::IntoInteger;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::modp::fp;
use crate::modp::quotient::{Quotient, Substitution};

impl ModPoly {
    /// A power; 0^0 is 1.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the degree times the exponent is too large.
    pub fn pow(&self, exponent: u64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: u64, context: &Context) -> Result<Self> {
        admit_result(self.degree().unwrap_or(0) as f64 * exponent as f64 + 1.0, 2.0, context)?;
        Ok(self.sibling(fp::pow(self.field, &self.coefficients, exponent)))
    }

    /// The remainder of a power by the polynomial `divisor`. The exponent may be any integer.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ModPoly;
    /// // x^n ≡ F(n)·x + F(n−1) modulo x² − x − 1.
    /// let x = ModPoly::x(1_000_000)?;
    /// let rule = &x * &x - &x - 1;
    /// assert_eq!(x.pow_mod(10u64.pow(18), &rule)?[1], 546_875);
    /// assert_eq!(x.pow_mod(-1, &rule)?, x - 1);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`div_rem`](Self::div_rem), and for a negative exponent those of
    /// [`recip_mod`](Self::recip_mod); [`Error::Limit`](crate::Error::Limit).
    ///
    /// # Complexity
    /// A few products of the divisor's degree for each bit of the exponent.
    pub fn pow_mod(&self, exponent: impl IntoInteger, divisor: &Self) -> Result<Self> {
        self.pow_mod_with(exponent, divisor, &Context::new())
    }

    /// [`pow_mod`](Self::pow_mod) under a context.
    pub fn pow_mod_with(
        &self,
        exponent: impl IntoInteger,
        divisor: &Self,
        context: &Context,
    ) -> Result<Self> {
        let (exponent, meter) = (exponent.into_integer(), Meter::for_task("powering", context));
        let base = match exponent.is_negative() {
            true => self.recip_mod(divisor)?,
            false => self.div_rem(divisor)?.1,
        };
        let ring = Quotient::new(self.field, &divisor.coefficients, &meter)?;
        Ok(self.sibling(ring.pow(&base.coefficients, exponent.magnitude())?))
    }

    /// This polynomial with `inner` in place of x.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the product of the degrees is too large.
    ///
    /// # Complexity
    /// O(log n) products of the result's degree, for this one's degree n.
    pub fn compose(&self, inner: &Self) -> Result<Self> {
        self.compose_with(inner, &Context::new())
    }

    /// [`compose`](Self::compose) under a context.
    pub fn compose_with(&self, inner: &Self, context: &Context) -> Result<Self> {
        let [n, k] = [self, inner].map(|f| f.degree().unwrap_or(0) as f64);
        let inner = self.operand(inner)?;
        admit_result(n * k + 1.0, (n + 2.0).log2(), context)?;
        Ok(self.sibling(fp::compose(self.field, &self.coefficients, inner)))
    }

    /// The Taylor shift f(x + `shift`), at the cost of [`compose`](Self::compose).
    pub fn taylor_shift(&self, shift: impl IntoInteger) -> Self {
        self.sibling(fp::compose(self.field, &self.coefficients, &[self.residue(shift), 1]))
    }

    /// The remainder of [`compose`](Self::compose) by the polynomial `divisor`.
    ///
    /// # Errors
    /// Those of [`div_rem`](Self::div_rem); [`Error::Limit`](crate::Error::Limit).
    ///
    /// # Complexity
    /// For degree n and a divisor of degree d, 2√n products of degree d and n·d word operations
    /// (Brent and Kung, 1978).
    pub fn compose_mod(&self, inner: &Self, divisor: &Self) -> Result<Self> {
        self.compose_mod_with(inner, divisor, &Context::new())
    }

    /// [`compose_mod`](Self::compose_mod) under a context.
    pub fn compose_mod_with(
        &self,
        inner: &Self,
        divisor: &Self,
        context: &Context,
    ) -> Result<Self> {
        self.operand(inner)?;
        let (inner, meter) = (inner.div_rem(divisor)?.1, Meter::for_task("composing", context));
        let ring = Quotient::new(self.field, &divisor.coefficients, &meter)?;
        let table = Substitution::new(&ring, &inner.coefficients, self.coefficients.len())?;
        Ok(self.sibling(table.apply(&self.coefficients)?))
    }
}
