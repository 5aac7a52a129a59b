//! Padé approximants.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Series;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::lift::{Lift, minor_bits};
use crate::modp::fp;
use crate::rings::rational_function::{RationalFunction, reduce};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::mul_low;
use crate::rings::zpoly::reshape::Reshape;

impl Series {
    /// The Padé approximant: the function whose numerator has a degree of at most `m` and whose
    /// denominator has one of at most `n`, and which gives the first m + n + 1 coefficients.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{QPoly, Series};
    /// let euler = Series::new(QPoly::x(), 5).exp()?;
    /// assert_eq!(euler.pade(2, 2)?.to_string(), "(12+6*x+x^2)/(12-6*x+x^2)");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if fewer coefficients are known; [`Error::Undefined`] if there is
    /// no such function, as for cos x with m = n = 1.
    ///
    /// # Complexity
    /// O(n·(m + n)) word operations for each 25 bits of the answer's coefficients.
    pub fn pade(&self, m: usize, n: usize) -> Result<RationalFunction> {
        self.pade_with(m, n, &Context::new())
    }

    /// [`pade`](Self::pade) under a context.
    pub fn pade_with(&self, m: usize, n: usize, context: &Context) -> Result<RationalFunction> {
        if m.saturating_add(n) >= self.precision {
            return Err(Error::InvalidArgument(format!(
                "a Padé approximant of degrees {m} and {n} needs {} coefficients, and {} are known",
                m as u128 + n as u128 + 1,
                self.precision
            )));
        }
        let count = m + n + 1;
        context.afford_integers(count as f64, 0.0)?;
        let head = self.polynomial.truncate(count);
        let (f, divisor) = head.integer_parts();
        // All solutions of Q·f ≡ P are multiples of the least. Its coefficients are minors of a
        // Toeplitz matrix, and modulo a prime that spares two of those its degree does not fall.
        let bits = minor_bits(n + 1, f.height() as f64);
        let image = |field, inputs: &[Vec<u64>]| {
            let denominator = least_denominator(field, &inputs[0], m, count);
            Some((denominator.len(), denominator))
        };
        let solution = |denominator: Vec<BigInt>, _| {
            let denominator = ZPoly::from(denominator);
            let numerator = mul_low(&denominator, f, count);
            Ok((numerator.len() <= m + 1).then_some((numerator, denominator)))
        };
        let (inputs, work) = ([f.coefficients()], cost::modular_pade(count as f64, n as f64).work);
        let job =
            Lift::new("finding a Padé approximant", &inputs, work, context).unlucky(2.0 * bits);
        let (numerator, denominator) =
            job.by_check(bits, image, |_, lifted| lifted.fractions(solution))?;
        if denominator.coefficient(0).is_zero() {
            return Err(Error::Undefined(format!(
                "no rational function of degrees {m} and {n} gives the first {count} coefficients"
            )));
        }
        reduce(&numerator, &denominator.scale(divisor), context)
    }
}

/// The monic Q of least degree for which Q·f modulo x^`count` has a degree of at most `m`: Euclid's
/// algorithm on x^`count` and f, stopped at the first such remainder.
fn least_denominator(field: Field, f: &[u64], m: usize, count: usize) -> Vec<u64> {
    let mut power = vec![0; count + 1];
    power[count] = 1;
    let (mut remainders, mut factors) = ((power, fp::trimmed(f.to_vec())), (vec![], vec![1]));
    while remainders.1.len() > m + 1 {
        let (quotient, remainder) = fp::div_rem(field, &remainders.0, &remainders.1);
        let factor = fp::sub(field, &factors.0, &fp::mul(field, &quotient, &factors.1));
        (remainders, factors) = ((remainders.1, remainder), (factors.1, factor));
    }
    fp::monic(field, &factors.1)
}
