//! Convergent infinite sums.

use cfinite_poly::kernel::{Budget, Reshape, rational};
use cfinite_poly::{BigRational, Context, IntoRational};
use num_traits::{One, Signed, Zero};

use crate::error::{Error, Result};
use crate::sequence::CFinite;
use crate::sequence::hadamard::dot_convergent;

/// Moduli are first compared to this many bits, then to four times as many, and so on.
const FIRST_BITS: u64 = 16;

impl CFinite {
    /// The sum Σ a(n)·z^n over all n from the offset on.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::{BigRational, CFinite, Error};
    /// let fibonacci = CFinite::from_recurrence([1, 1], [0, 1])?;
    /// let tenth = BigRational::new(1.into(), 10.into());
    /// assert_eq!(fibonacci.sum_at(tenth)?.to_string(), "10/89");
    /// assert_eq!(fibonacci.sum_at(-1), Err(Error::Diverges));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Diverges`] if the sum does, which is decided exactly; [`Error::Algebra`] past a
    /// limit, or if z is 0 and the offset is negative.
    ///
    /// # Complexity
    /// That of [`growth`](Self::growth), to as many digits as tell the modulus from 1/|z|.
    pub fn sum_at(&self, z: impl IntoRational) -> Result<BigRational> {
        self.sum_at_with(z, &Context::new())
    }

    /// [`sum_at`](Self::sum_at) under a context.
    pub fn sum_at_with(&self, z: impl IntoRational, context: &Context) -> Result<BigRational> {
        let z = z.try_into_rational()?;
        if z.is_zero() && self.offset() < 0 {
            return Err(cfinite_poly::Error::DivisionByZero.into());
        }
        if !z.is_zero() && !self.roots(context)?.lie_within(&z.abs().recip(), context)? {
            return Err(Error::Diverges);
        }
        context.afford_integers(1.0, rational::size(&z) * (self.offset() as f64).abs())?;
        let sum = self.generating_function().evaluate_with(&z, context)?;
        Ok(rational::mul(&sum, &rational::pow(&z, self.offset())))
    }

    /// The sum Σ a(n)·b(n) over all n from the larger offset on.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::{CFinite, Error};
    /// let even = CFinite::from_generating_function("1/(1-4x^2)".parse()?)?;
    /// let odd = CFinite::from_generating_function("5+x/(1-9x^2)".parse()?)?;
    /// assert_eq!(even.dot(&odd)?.to_string(), "5"); // though both grow
    /// assert_eq!(even.dot(&even), Err(Error::Diverges));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Diverges`] if the sum does, which is decided exactly; [`Error::Algebra`] past a
    /// limit.
    ///
    /// # Complexity
    /// One Bézout equation of the two orders if the product of the two growth moduli is below 1;
    /// otherwise that of [`hadamard`](Self::hadamard), in which large roots may cancel.
    pub fn dot(&self, other: &Self) -> Result<BigRational> {
        self.dot_with(other, &Context::new())
    }

    /// [`dot`](Self::dot) under a context.
    pub fn dot_with(&self, other: &Self, context: &Context) -> Result<BigRational> {
        if self == other {
            // Squares cannot cancel: their sum converges just when the terms tend to 0.
            if !self.roots(context)?.lie_within(&BigRational::one(), context)? {
                return Err(Error::Diverges);
            }
        } else if !self.products_surely_shrink(other, context)? {
            return self.hadamard_with(other, context)?.sum_at_with(1, context);
        }
        dot_convergent(self, other, context)
    }

    /// Whether intervals show that the product of the growth moduli is below 1.
    fn products_surely_shrink(&self, other: &Self, context: &Context) -> Result<bool> {
        let (ours, theirs) = (self.roots(context)?, other.roots(context)?);
        let height = |s: &Self| s.generating_function().integer_parts().1.height();
        // A lone root is seldom nearer to 1 than the coefficients are long.
        let enough = FIRST_BITS + height(self) + height(other);
        let below_one = |a, b| rational::cmp(&rational::mul(&a, &b), &BigRational::one()).is_lt();
        let mut bits = FIRST_BITS;
        loop {
            let (a, b) = (ours.modulus(bits, context)?, theirs.modulus(bits, context)?);
            let converges = below_one(a.high, b.high);
            if converges || !below_one(a.low, b.low) || bits > enough {
                return Ok(converges);
            }
            bits *= 4;
        }
    }
}
