//! Factors over Q(y), as far as a small, fixed amount of work finds them.
//!
//! At a y that is far larger than any coefficient of a factor, the factor's values spell it in base y.
//! Each candidate is tested by division, and what does not come back in this way stays whole.

use cfinite_poly::kernel::{Reshape, integer};
use cfinite_poly::{BigInt, Context, Limit, ZPoly};
use num_traits::{One, Zero};

use super::bivariate::Bivariate;

/// The most bits that the polynomial may have at the large value, and the most work to factor it.
const MOST_BITS: u64 = 400_000;
const MOST_WORK: u64 = 100_000_000;

/// Primitive factors with their multiplicities, for a primitive `f` that does not vanish at x = 0.
pub fn factors(f: &Bivariate) -> Vec<(Bivariate, usize)> {
    let (mut found, mut rest) = (Vec::new(), f.clone());
    // Mahler's bound on a factor that is scaled to have the same constant term as f.
    let (outer, inner) = (f.length() as u64, f.inner_degree() as u64 + 1);
    let bits = f.height() + outer + inner + u64::from((outer * inner).ilog2()) + 2;
    if outer > 2 && bits * outer * inner <= MOST_BITS {
        // A number that is 3 modulo 4 is no square, which would split 1 − y·x².
        let point = (BigInt::one() << bits) + 3;
        let value = f.at(&point);
        let factored = value.factor_with(&Context::new().limit(Limit::Work, MOST_WORK));
        for (image, multiplicity) in factored.iter().flat_map(|all| all.factors()) {
            let scale = integer::div(value.coefficient(0), image.coefficient(0));
            let spelt =
                image.coefficients().iter().map(|c| digits(integer::mul(c, &scale), &point));
            let factor = spelt.collect::<Bivariate>().primitive_part();
            let quotient = (0..*multiplicity).try_fold(rest.clone(), |f, _| f.div_exact(&factor));
            if let Some(quotient) = quotient {
                found.push((factor, *multiplicity));
                rest = quotient;
            }
        }
    }
    found.extend((rest.length() > 1).then_some((rest, 1)));
    found.sort_by_cached_key(|(f, _)| {
        (f.length(), f.inner_degree(), f.coefficients().iter().map(ZPoly::height).sum::<u64>())
    });
    found
}

/// The polynomial with coefficients below half the `base` that has this `value` there.
fn digits(mut value: BigInt, base: &BigInt) -> ZPoly {
    let half: BigInt = base >> 1;
    let digit = || {
        (!value.is_zero()).then(|| {
            let digit = integer::modulo(&(&value + &half), base) - &half;
            value = integer::div(&(&value - &digit), base);
            digit
        })
    };
    std::iter::from_fn(digit).collect()
}
