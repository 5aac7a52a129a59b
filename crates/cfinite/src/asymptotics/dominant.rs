//! The one characteristic root whose term outgrows all others, decided exactly.

use cfinite_poly::kernel::certified::Roots;
use cfinite_poly::kernel::{Budget, Reshape, checked_mul, integer, rational, stride};
use cfinite_poly::{BigInt, BigRational, Context, RealRoot, ZPoly};
use itertools::Itertools;
use num_traits::Signed;

use crate::error::Result;

/// Moduli are compared to this many bits, and then to twice as many.
const FIRST_BITS: u64 = 16;

/// The root and its multiplicity, for a series with this `denominator`: of the roots of largest
/// modulus, the only one of the highest multiplicity.
pub fn leader(denominator: &ZPoly, context: &Context) -> Result<Option<(RealRoot, usize)>> {
    let multiplicity = highest_multiplicity(denominator, context)?;
    let parts = denominator.square_free_parts_with(context)?;
    let Some((part, _)) = parts.iter().find(|part| part.1 == multiplicity) else { return Ok(None) };
    // The roots of a polynomial in x^k come k to a circle.
    if stride(part) > 1 {
        return Ok(None);
    }
    let characteristic = part.reverse();
    if has_positive_signature(part) {
        return Ok(characteristic.real_roots_with(context)?.pop().map(|root| (root, multiplicity)));
    }
    // Against a rival whose roots count twice, the leaders are simple only if they are larger.
    let outgrows = |f: &ZPoly, rival: &ZPoly| -> Result<bool> {
        let both = checked_mul(f, &rival.pow_with(2, context)?, context)?;
        Ok(highest_multiplicity(&both, context)? == 1)
    };
    let factors = part.factor_with(context)?;
    let mut best = &factors.factors()[0].0;
    for (factor, _) in &factors.factors()[1..] {
        if outgrows(factor, best)? {
            best = factor;
        }
    }
    if stride(best) > 1 || !outgrows(best, &part.div_exact(best)?)? {
        return Ok(None);
    }
    Ok(lone_root(&best.reverse(), context)?.map(|root| (root, multiplicity)))
}

fn highest_multiplicity(denominator: &ZPoly, context: &Context) -> Result<usize> {
    Ok(Roots::of_denominator(denominator, context)?.dominant(1, context)?.1)
}

/// Then the positive root is larger than all others, by the triangle inequality.
fn has_positive_signature(denominator: &ZPoly) -> bool {
    let (first, rest) = denominator.coefficients().split_first().expect("it is not zero");
    rest.iter().all(|c| c.sign() != first.sign())
}

/// The root of an irreducible `f` of stride 1 that is larger than all its others.
///
/// A real root of such a polynomial shares its modulus with no other (Ferguson, 1997). So the
/// largest real root is either beaten or alone, and enough precision shows which.
fn lone_root(f: &ZPoly, context: &Context) -> Result<Option<RealRoot>> {
    let mut roots = f.real_roots_with(context)?;
    if roots.is_empty() || f.length() == 2 {
        return Ok(roots.pop());
    }
    let all = Roots::of_denominator(&f.reverse(), context)?;
    let mut bits = FIRST_BITS;
    loop {
        let places = bits * f.length() as u64 + f.height();
        context.afford_integers(f.length() as f64, 2.0 * places as f64)?;
        // An upper bound on the modulus, with the root's sign.
        let outer_end = |root: &RealRoot| -> Result<BigRational> {
            let interval = root.refine_with(places as usize / 3, context)?;
            Ok(if interval.low().is_negative() { interval.low() } else { interval.high() }.clone())
        };
        let ends = [&roots[0], &roots[roots.len() - 1]];
        let points: Vec<BigRational> = ends.into_iter().map(outer_end).try_collect()?;
        let larger = usize::from(rational::cmp(&points[0].abs(), &points[1].abs()).is_lt());
        if rational::cmp(&points[larger].abs(), &all.modulus(bits, context)?.low).is_lt() {
            return Ok(None);
        }
        if is_alone_near(f, &points[larger], places, bits, context)? {
            return Ok(Some(ends[larger].clone()));
        }
        bits *= 2;
    }
}

/// A sufficient test that all roots of `f` but one are smaller than a radius just below |`point`|.
///
/// Division to so many binary `places` gives f = (x − point)·g + error. On a circle halfway between
/// the roots of g and the point, the product outweighs the error, and Rouché's theorem applies.
fn is_alone_near(
    f: &ZPoly,
    point: &BigRational,
    places: u64,
    bits: u64,
    context: &Context,
) -> Result<bool> {
    let unit = BigInt::from(1) << places;
    let point = integer::div(&(point.numer() << places), point.denom());
    let step = |carry: &mut BigInt, c: &BigInt| {
        *carry = (c << places) + (integer::mul(carry, &point) >> places);
        Some(carry.clone())
    };
    let falling: ZPoly = f.coefficients()[1..].iter().rev().scan(BigInt::ZERO, step).collect();
    let g = falling.reversed(f.length() - 1);
    let error = f.scale(&unit << places) - ZPoly::from_iter([-&point, unit.clone()]) * &g;
    let inner = Roots::of_denominator(&falling, context)?.modulus(bits, context)?.high;
    let gap = point.abs() - integer::div(&(inner.numer() << places), inner.denom()) - 1u8;
    if !gap.is_positive() {
        return Ok(false);
    }
    let (degree, places) = (g.length() as f64, places as f64);
    let (log_radius, log_margin) =
        (integer::log2(&point) - places, integer::log2(&gap) - places - 1.0);
    let product = places + integer::log2(g.leading_coefficient()) + degree * log_margin;
    let error = error.height() as f64 + (degree + 1.0).log2() + degree * log_radius.max(0.0);
    // A bit for each factor covers the rounding of these logarithms.
    Ok(error + degree < product)
}
