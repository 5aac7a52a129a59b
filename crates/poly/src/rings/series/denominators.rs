//! Proved multiples of the denominators in a composition, found without factoring.
//!
//! Let B(k) = Π_j r_j^⌊k/j⌋ for positive integers r_j. Then B(i)·B(j) divides B(i + j). So if each
//! B(k)·h_k is an integer, so is B(k) times coefficient k of any power of h. For h_k = 1/k!, the
//! least choice of each r_j in turn gives B(k) = k!.

use num_bigint::BigInt;
use num_traits::One;

use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::rings::qpoly::QPoly;

/// What is left of a polynomial's denominator as factors are taken out of it.
struct Uncovered(BigInt);

impl Uncovered {
    fn cover(&mut self, factor: &BigInt) {
        if !self.0.is_one() && !factor.is_one() {
            self.0 = integer::div(&self.0, &integer::gcd(&self.0, factor));
        }
    }

    /// Takes out, and returns, the denominator of `numerator` over what is left.
    fn cover_fraction(&mut self, numerator: &BigInt) -> BigInt {
        if self.0.is_one() {
            return BigInt::one();
        }
        let common = integer::gcd(&self.0, &integer::div_rem(numerator, &self.0).1);
        let missing = integer::div(&self.0, &common);
        self.0 = common;
        missing
    }
}

/// The ratios B(k)/B(k − 1) for k below `count`, the first being 1. The constant term of `h` must
/// be an integer.
pub fn ratios(h: &QPoly, count: usize, context: &Context) -> Result<Vec<BigInt>> {
    let (numerator, denominator) = h.integer_parts();
    let (mut ratios, mut uncovered) = (vec![BigInt::one(); count], Uncovered(denominator.clone()));
    let mut bits = 0.0;
    for k in 1..count {
        uncovered.cover(&ratios[k]);
        let missing = uncovered.cover_fraction(numerator.coefficient(k));
        if !missing.is_one() {
            bits += integer::log2(&missing) * ((count - 1) / k) as f64;
            context.afford_integers(count as f64, bits)?;
            ratios[k..].iter_mut().step_by(k).for_each(|ratio| *ratio *= &missing);
        }
    }
    Ok(ratios)
}

/// A common denominator of the f_m·(x^`valuation`·h)^m up to the last power for which h has
/// `ratios`, counted from x^0.
///
/// With N that power, term m needs B(N − m·`valuation`) and the denominator of f_m. The last
/// ratios of B(N) are spare, and cover what they can of the latter.
pub fn of_composition(f: &QPoly, valuation: usize, ratios: &[BigInt]) -> BigInt {
    let (numerator, denominator) = f.integer_parts();
    let (mut common, mut uncovered) = (ratios.iter().product(), Uncovered(denominator.clone()));
    for (coefficient, spare) in numerator.coefficients().iter().zip(ratios.rchunks(valuation)) {
        common *= uncovered.cover_fraction(coefficient);
        spare.iter().for_each(|ratio| uncovered.cover(ratio));
    }
    common
}
