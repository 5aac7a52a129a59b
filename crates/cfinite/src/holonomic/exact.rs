//! The rule of one shape over the rationals.
//!
//! A rational solution scales to a nonzero one modulo any prime, so a prime can only shorten the
//! shortest solution, or invent one. Images therefore rank by length, and having none ranks highest.

use cfinite_poly::kernel::lift::{Lift, height, minor_bits, offer_fractions};
use cfinite_poly::kernel::{Accumulator, Budget, Field, rational, small};
use cfinite_poly::{BigInt, BigRational, Context, ZPoly};
use num_traits::{ToPrimitive, Zero};

use super::system::{Shape, System};
use crate::error::Result;

/// The polynomials p_0..p_r of a list of coefficients in the order that [`System`] uses.
pub fn polynomials(order: usize, rule: &[BigInt]) -> Vec<ZPoly> {
    (0..=order).map(|lag| rule.iter().skip(lag).step_by(order + 1).collect()).collect()
}

/// p(n), by Horner's rule, in words for as long as they suffice.
pub fn value_at(p: &ZPoly, n: i128) -> BigInt {
    let (mut rest, mut value) = (p.coefficients(), 0_i64);
    while let [lower @ .., c] = rest
        && let Some(next) = (|| value.checked_mul(n.to_i64()?)?.checked_add(c.to_i64()?))()
    {
        (rest, value) = (lower, next);
    }
    rest.iter().rfold(small::integer(value), |value, c| value * n + c)
}

/// Σ p_i(n)·t_i for the `terms` t taken from the last back, as a numerator and a denominator.
pub fn combination(polynomials: &[ZPoly], n: i128, terms: &[BigRational]) -> (BigInt, BigInt) {
    combination_in(&mut Accumulator::default(), polynomials, n, terms)
}

/// [`combination`], in a `sum` that many calls share.
pub fn combination_in(
    sum: &mut Accumulator,
    polynomials: &[ZPoly],
    n: i128,
    terms: &[BigRational],
) -> (BigInt, BigInt) {
    let weigh = |(p, term): (&ZPoly, &BigInt)| sum.add_products([(&value_at(p, n), term)]);
    if terms.iter().all(BigRational::is_integer) {
        polynomials.iter().zip(terms.iter().rev().map(BigRational::numer)).for_each(weigh);
        return (sum.take(), 1.into());
    }
    let (numerators, denominator) = rational::over_common_denominator(terms);
    polynomials.iter().zip(numerators.iter().rev()).for_each(weigh);
    (sum.take(), denominator)
}

/// The `rule`, if every term satisfies it exactly.
fn checked(
    rule: Vec<BigInt>,
    order: usize,
    offset: i64,
    terms: &[BigRational],
    context: &Context,
) -> Result<Option<Vec<BigInt>>, cfinite_poly::Error> {
    let (polynomials, mut sum) = (polynomials(order, &rule), Accumulator::default());
    for (position, window) in (order..).zip(terms.windows(order + 1)) {
        context.report("checking the rule", position as u64, Some(terms.len() as u64))?;
        let n = i128::from(offset) + position as i128;
        if !combination_in(&mut sum, &polynomials, n, window).0.is_zero() {
            return Ok(None);
        }
    }
    Ok(Some(rule))
}

/// As [`lift`], where the shortest rule modulo one prime is known and is enough to show it.
pub fn lift_image(
    field: Field,
    image: &[u64],
    order: usize,
    offset: i64,
    terms: &[BigRational],
    context: &Context,
) -> Result<Option<Vec<BigInt>>> {
    let least =
        |&c: &u64| if c > field.modulus() / 2 { -BigInt::from(field.neg(c)) } else { c.into() };
    let check = |rule, _| checked(rule, order, offset, terms, context);
    Ok(offer_fractions(|| image.iter().map(least), &field.modulus().into(), check)?)
}

/// The shortest integer rule within `shape` that every term satisfies exactly, if there is one.
pub fn lift(
    shape: Shape,
    offset: i64,
    terms: &[BigRational],
    context: &Context,
) -> Result<Option<Vec<BigInt>>> {
    let (numerators, denominators): (Vec<BigInt>, Vec<BigInt>) =
        terms.iter().map(|term| term.clone().into_raw()).unzip();
    let image = |field: Field, parts: &[Vec<u64>]| {
        let divide = |(&above, &below)| Some(field.mul(above, field.inv(below)?));
        let terms: Vec<u64> = parts[0].iter().zip(&parts[1]).map(divide).collect::<Option<_>>()?;
        // The loop itself reports after each prime.
        let rule = System { field, offset, terms: &terms }.solve(shape, &Context::new()).ok()?;
        Some(rule.map_or((usize::MAX, Vec::new()), |rule| (rule.len(), rule)))
    };
    let inputs = [&numerators[..], &denominators[..]];
    // The rule's coefficients are quotients of minors of the equations, each cleared of its
    // denominators. An unlucky prime divides one such minor, or a denominator.
    let index_bits = (offset.unsigned_abs() as f64 + terms.len() as f64 + 1.0).log2();
    let entry_bits = height(&numerators)
        + shape.order as f64 * height(&denominators)
        + shape.degree as f64 * index_bits;
    let bits = minor_bits(shape.unknowns(), entry_bits);
    let unlucky = bits + terms.len() as f64 * height(&denominators);
    let job = Lift::new("lifting a holonomic rule", &inputs, shape.work(terms.len()), context);
    Ok(job.unlucky(unlucky).by_check(bits, image, |&length, lifted| {
        if length == usize::MAX {
            return Ok(Some(None));
        }
        lifted
            .fractions(|rule, _| Ok(checked(rule, shape.order, offset, terms, context)?.map(Some)))
    })?)
}
