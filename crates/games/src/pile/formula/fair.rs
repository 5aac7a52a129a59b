//! The moments of the fair game {1,−1}, as polynomials in n and s.

use cfinite::CFinite;
use cfinite_poly::kernel::{BiPoly, Math, Typesetter};
use cfinite_poly::{BigRational, Context, QPoly, ZPoly};

use super::annihilator::characteristic;
use crate::error::Result;

/// Σ a(s)·b(n) over the `parts`, in n and then s.
pub(super) fn polynomial(parts: &[[CFinite; 2]], context: &Context) -> Result<BiPoly> {
    let mut sum =
        vec![QPoly::zero(); parts.iter().map(|[_, b]| b.complexity()).fold(0, usize::max)];
    for [a, b] in parts {
        let (in_s, in_n) = (as_polynomial(a, context)?, as_polynomial(b, context)?);
        for (slot, coefficient) in sum.iter_mut().zip(in_n.coefficients()) {
            *slot = &*slot + in_s.scale(coefficient);
        }
    }
    Ok(sum.into_iter().collect())
}

fn as_polynomial(sequence: &CFinite, context: &Context) -> Result<QPoly> {
    let length = sequence.complexity();
    let differences = ZPoly::from_iter([-1, 1]).pow_with(length as u64, context)?;
    assert_eq!(characteristic(sequence), differences, "the fair game's only root is 1");
    let terms: Vec<BigRational> = sequence.terms_with(0, length, context)?;
    Ok(QPoly::interpolate_with((0_u64..).zip(terms), context)?)
}

/// Writes a moment with its factor (n − s)(n + s + 1), the mean, in front.
pub(super) fn typeset(moment: &BiPoly, set: Typesetter) -> Math {
    // Long division by n² + n − s(s + 1) leaves the quotient above the remainder.
    let (mut digits, pronic) = (moment.coefficients().to_vec(), QPoly::from_iter([0, 1, 1]));
    for k in (2..digits.len()).rev() {
        digits[k - 1] = &digits[k - 1] - &digits[k];
        digits[k - 2] = &digits[k - 2] + &digits[k] * &pronic;
    }
    if !digits.iter().take(2).all(QPoly::is_zero) {
        let (above, below) = set.bivariate(moment, "n", "s");
        return set.quotient(above, below);
    }
    let (rest, below) = set.bivariate(&digits.into_iter().skip(2).collect(), "n", "s");
    let [n, s, one] = ["n", "s", "1"].map(Math::atom);
    let factors = [set.sum([n.clone(), s.clone().negated()]), set.sum([n, s, one]), rest];
    set.quotient(set.product(factors), below)
}
