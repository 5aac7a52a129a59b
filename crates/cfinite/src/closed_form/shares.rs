//! A shortcut to the partial fractions of a long function.
//!
//! Reducing a long numerator modulo each factor of the denominator makes numbers far longer than the
//! input. Where a sequence was built from short ones, its partial fractions are far shorter than the
//! input, and a few primes give them.

use cfinite_poly::kernel::lift::Lift;
use cfinite_poly::kernel::{Field, Reshape, checked_mul, qpoly_over};
use cfinite_poly::{Context, ModPoly, QPoly, ZPoly};
use itertools::Itertools;

use crate::cost;
use crate::error::Result;

/// The search ends this many bits past the height of the input.
const SPARE_BITS: u64 = 200;

/// The A_i with `numerator`/`denominator` = Σ A_i/P_i, checked exactly, unless they are long. The
/// fraction is proper, and its denominator is a multiple of the product of the coprime `powers` P_i
/// by a constant.
pub fn short_shares(
    numerator: &ZPoly,
    denominator: &ZPoly,
    powers: &[ZPoly],
    context: &Context,
) -> Result<Option<Vec<QPoly>>> {
    let most = numerator.height().max(denominator.height()) + SPARE_BITS;
    let inputs =
        [numerator, denominator].into_iter().chain(powers).map(ZPoly::coefficients).collect_vec();
    // An unlucky prime ranks below the others, and ends the search if it is the first.
    let image = |field: Field, inputs: &[Vec<u64>]| {
        Some(shares_mod(field, inputs).map_or((false, vec![0]), |shares| (true, shares)))
    };
    let work = cost::shares_image(denominator.length(), powers.len());
    let job = Lift::new("splitting into partial fractions", &inputs, work, context);
    Ok(job.by_check(most as f64, image, |&is_lucky, lifted| {
        if !is_lucky || lifted.bits() > most {
            return Ok(Some(None));
        }
        lifted.fractions(|values, common| {
            let mut values = values.into_iter();
            let shares: Vec<ZPoly> = powers
                .iter()
                .map(|power| values.by_ref().take(power.length() - 1).collect())
                .collect();
            let (above, below) = sum(&shares, powers, context)?;
            // The two denominators differ by a constant.
            let scale = below.leading_coefficient() * &common;
            let agrees = above.scale(denominator.leading_coefficient()) == numerator.scale(scale);
            let shares = shares.into_iter().map(|share| qpoly_over(share, common.clone()));
            Ok(agrees.then(|| Some(shares.collect())))
        })
    })?)
}

/// The coefficients of each A_i in turn: the numerator over the cofactor of P_i, modulo P_i.
fn shares_mod(field: Field, inputs: &[Vec<u64>]) -> Option<Vec<u64>> {
    let read = |f: &[u64]| ModPoly::new(f.iter().copied(), field.modulus()).ok();
    let (numerator, denominator) = (read(&inputs[0])?, read(&inputs[1])?);
    let mut shares = Vec::new();
    for power in &inputs[2..] {
        let modulus = read(power).filter(|_| power.last() != Some(&0))?;
        let rest = |f: &ModPoly| Some(f.div_rem(&modulus).ok()?.1);
        let cofactor = rest(&denominator.div_rem(&modulus).ok()?.0)?;
        let share = rest(&(rest(&numerator)? * cofactor.recip_mod(&modulus).ok()?))?;
        shares.extend((0..power.len() - 1).map(|k| share.coefficient(k)));
    }
    Some(shares)
}

/// Σ `shares[i]`/`powers[i]`, over the product of the powers.
fn sum(
    shares: &[ZPoly],
    powers: &[ZPoly],
    context: &Context,
) -> Result<(ZPoly, ZPoly), cfinite_poly::Error> {
    if let ([share], [power]) = (shares, powers) {
        return Ok((share.clone(), power.clone()));
    }
    let half = shares.len() / 2;
    let (a, b) = sum(&shares[..half], &powers[..half], context)?;
    let (c, d) = sum(&shares[half..], &powers[half..], context)?;
    let above = checked_mul(&a, &d, context)? + checked_mul(&c, &b, context)?;
    Ok((above, checked_mul(&b, &d, context)?))
}

#[cfg(test)]
mod tests {
    use cfinite_poly::BigInt;
    use cfinite_poly::kernel::lift::prime;
    use cfinite_poly::kernel::testing::check;

    use super::*;

    #[test]
    fn planted_shares_are_found_and_an_unlucky_prime_gives_up() {
        let context = Context::new();
        check(30, |random| {
            let power = |k: i64| ZPoly::from_iter([2 * k + 1, 0, 2]).pow(1 + k as u64 % 3).unwrap();
            let powers = (0..random.between(1, 6)).map(power).collect_vec();
            let shares = powers.iter().map(|it| random.zpoly(it.length() - 1, 40)).collect_vec();
            let (above, below) = sum(&shares, &powers, &context).unwrap();
            let expected = shares.into_iter().map(|share| qpoly_over(share, (-6).into())).collect();
            assert_eq!(
                short_shares(&above, &below.scale(-6), &powers, &context),
                Ok(Some(expected))
            );
        });
        let powers = [1, prime(0) + 1].map(|root| ZPoly::from(vec![BigInt::from(root), 1.into()]));
        let below = &powers[0] * &powers[1];
        assert_eq!(short_shares(&ZPoly::one(), &below, &powers, &context), Ok(None));
    }
}
