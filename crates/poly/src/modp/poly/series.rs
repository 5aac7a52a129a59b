//! A polynomial as a power series.

use super::{ModPoly, admit_result};
use crate::base::context::Context;
use crate::base::error::{Error, Result};
use crate::modp::fp;

impl ModPoly {
    /// The terms below x^`length` of the power series 1/f.
    ///
    /// # Errors
    /// [`Error::PoleAtZero`] if the constant term is 0, and [`Error::NotAUnit`] if it has no
    /// inverse; [`Error::Limit`] if the length is too large.
    ///
    /// # Complexity
    /// A few products of that length, by Newton's method; so too for the logarithm and exponential.
    pub fn recip_series(&self, length: usize) -> Result<Self> {
        self.recip_series_with(length, &Context::new())
    }

    /// [`recip_series`](Self::recip_series) under a context.
    pub fn recip_series_with(&self, length: usize, context: &Context) -> Result<Self> {
        if self[0] == 0 {
            return Err(Error::PoleAtZero);
        }
        admit_result(length as f64, 2.0, context)?;
        Ok(self.sibling(fp::try_series_inverse(self.field, &self.coefficients, length)?))
    }

    /// The terms below x^`length` of the power series log f.
    ///
    /// # Errors
    /// [`Error::Undefined`] unless the constant term is 1; [`Error::NotAUnit`] if the length is
    /// more than the least prime of the modulus, since the k-th term is divided by k;
    /// [`Error::Limit`] if the length is too large.
    pub fn log_series(&self, length: usize) -> Result<Self> {
        self.log_series_with(length, &Context::new())
    }

    /// [`log_series`](Self::log_series) under a context.
    pub fn log_series_with(&self, length: usize, context: &Context) -> Result<Self> {
        self.must_begin_with(1, "logarithm")?;
        admit_result(length as f64, 3.0, context)?;
        Ok(self.sibling(fp::series_log(self.field, &self.coefficients, length)?))
    }

    /// The terms below x^`length` of the power series exp f.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ModPoly;
    /// let x = ModPoly::x(7)?;
    /// assert_eq!(x.exp_series(4)?.coefficients(), [1, 1, 4, 6]); // 1, 1, 1/2, 1/6
    /// assert_eq!(x.exp_series(7)?.log_series(7)?, x);
    /// assert!(x.exp_series(8).is_err()); // 1/7! has no residue.
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Undefined`] unless the constant term is 0; otherwise as for
    /// [`log_series`](Self::log_series).
    pub fn exp_series(&self, length: usize) -> Result<Self> {
        self.exp_series_with(length, &Context::new())
    }

    /// [`exp_series`](Self::exp_series) under a context.
    pub fn exp_series_with(&self, length: usize, context: &Context) -> Result<Self> {
        self.must_begin_with(0, "exponential")?;
        admit_result(length as f64, 4.0, context)?;
        Ok(self.sibling(fp::series_exp(self.field, &self.coefficients, length)?))
    }

    fn must_begin_with(&self, constant: u64, function: &str) -> Result<()> {
        if self[0] == constant {
            return Ok(());
        }
        Err(Error::Undefined(format!(
            "the {function} of a series modulo {} needs the constant term {constant}, not {}",
            self.modulus(),
            self[0]
        )))
    }
}
