//! Powers.

use num_bigint::BigUint;
use num_traits::Zero;

use super::ZPoly;
use super::mul::stride_from;
use super::reshape::Reshape;
use crate::arith::accumulator::Accumulator;
use crate::arith::integer::{self, ExactDivisor};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::POWER_RECURRENCE_MAX_LIMBS;

impl ZPoly {
    /// This polynomial to a power; 0^0 is 1.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the result would be too large.
    ///
    /// # Complexity
    /// Nearly linear in the size of the result.
    pub fn pow(&self, exponent: u64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: u64, context: &Context) -> Result<Self> {
        let Some(degree) = self.degree().filter(|_| exponent > 0) else {
            return Ok(Self::constant(u8::from(exponent == 0)));
        };
        let bits = self.log2_sum() * exponent as f64;
        let valuation = self.valuation();
        context.afford_integers(degree as f64 * exponent as f64 + 1.0, 0.0)?;
        // A polynomial in x^step is raised as one in x.
        let step = stride_from(self, valuation).max(1);
        let base = self.decimated(valuation, step);
        let count = (base.len() - 1) as f64 * exponent as f64 + 1.0;
        let limbs: u64 = base.coefficients.iter().map(|c| c.bits().div_ceil(64)).sum();
        let power = if base.len() > 1
            && bits > 128.0
            && limbs <= exponent.min(POWER_RECURRENCE_MAX_LIMBS)
        {
            context.admit(cost::power_by_recurrence(count, limbs as f64, bits))?;
            pow_miller(&base, exponent)
        } else {
            context.afford_integers(count, bits)?;
            pow_squaring(&base, exponent)
        };
        let power = if step > 1 { power.inflated(step) } else { power };
        Ok(if valuation > 0 { power.shifted(valuation * exponent as usize) } else { power })
    }

    /// The binary logarithm of the sum of the coefficients' magnitudes; 0 for the zero polynomial.
    pub(super) fn log2_sum(&self) -> f64 {
        let mut sum = BigUint::ZERO;
        self.coefficients.iter().for_each(|c| sum += c.magnitude());
        integer::log2(&sum.into()).max(0.0)
    }
}

/// For a positive exponent.
pub(super) fn pow_squaring(f: &ZPoly, exponent: u64) -> ZPoly {
    if let [constant] = f.coefficients() {
        return ZPoly::constant(integer::pow(constant, exponent));
    }
    (0..exponent.ilog2()).rev().fold(f.clone(), |power, bit| {
        let square = &power * &power;
        if exponent >> bit & 1 == 1 { square * f } else { square }
    })
}

/// By f·y' = e·f'·y, that is k·f_0·y_k = Σ ((e + 1)·j − k)·f_j·y_(k−j) (J. C. P. Miller), for
/// f(0) ≠ 0 and a positive degree.
pub(super) fn pow_miller(f: &ZPoly, exponent: u64) -> ZPoly {
    let lags: Vec<_> =
        (0_i64..).zip(&f.coefficients).skip(1).filter(|(_, c)| !c.is_zero()).collect();
    let (degree, slope) = ((f.len() - 1) * exponent as usize, exponent as i64 + 1);
    let (mut terms, mut sum) = (Vec::with_capacity(degree + 1), Accumulator::default());
    terms.push(integer::pow(&f[0], exponent));
    for k in 1..=degree as i64 {
        let reaching = lags.iter().take_while(|&&(j, _)| j <= k);
        sum.add_weighted(reaching.map(|&(j, c)| (slope * j - k, c, &terms[(k - j) as usize])));
        let term = sum.take_quotient(&ExactDivisor::new(&(&f[0] * k)));
        terms.push(term.expect("a power has integer coefficients"));
    }
    terms.into()
}
