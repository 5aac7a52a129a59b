//! Sums of residues over the integers.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::euclid;
use crate::arith::{integer, rational};
use crate::base::context::Context;
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::base::tuning::RESIDUE_SUM_HALVING_MIN_LEN;
use crate::lift::{Lift, Reduction, minor_bits};
use crate::modp::fp;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::gcd::cofactors_with;
use crate::rings::zpoly::reshape::Reshape;

/// The sum of the residues of h/(f·g) at the roots of g, as an unreduced fraction whose denominator
/// is lc(g)^(`columns` + 1)·Π f(r). The polynomials f and g are coprime, and g is not constant.
///
/// The sum is v's coefficient of x^(deg g − 1) over lc(g). With `columns` coefficients in u, at
/// least deg f and deg h − deg g + 1, Cramer's rule and Hadamard's inequality bound both parts.
pub fn residue_sum(
    h: &ZPoly,
    f: &ZPoly,
    g: &ZPoly,
    columns: usize,
    context: &Context,
) -> Result<(BigInt, BigInt)> {
    lift_residue_sum([h, f, g], columns, 0, residue_sum_bits([h, f, g], columns), context)
}

/// A bound on both parts of [`residue_sum`].
pub fn residue_sum_bits([h, f, g]: [&ZPoly; 3], columns: usize) -> f64 {
    let degree = (g.len() - 1) as f64;
    let last_column = h.log2_norm().max(f.log2_norm() + g.log2_norm());
    columns as f64 * g.log2_norm() + (degree - 1.0) * f.log2_norm() + last_column
}

/// As [`residue_sum`], with both parts divided by 2^`twos`, which leaves integers of at most `bits`.
pub fn lift_residue_sum(
    [h, f, g]: [&ZPoly; 3],
    columns: usize,
    twos: u64,
    bits: f64,
    context: &Context,
) -> Result<(BigInt, BigInt)> {
    let work = cost::residue_sum_image(h.len(), f.len(), g.len());
    let inputs = [h, f, g].map(ZPoly::coefficients);
    let image = |group: &[Reduction; 4]| {
        let pairs = match f.len().min(g.len()) < RESIDUE_SUM_HALVING_MIN_LEN {
            true => euclid::scaled_sums(group, columns + 1),
            false => group.each_ref().map(|one| euclid::scaled_sum_by_halving(one, columns + 1)),
        };
        [0, 1, 2, 3].map(|lane| {
            let field = group[lane].0;
            let halving = field.pow(field.modulus().div_ceil(2), twos);
            Some(fp::scaled(field, &pairs[lane]?, halving))
        })
    };
    // An unlucky prime divides the leading coefficient of one of the subresultants of f and g.
    let size = f.len() + g.len();
    let unlucky = size as f64 * minor_bits(size, f.height().max(g.height()) as f64);
    let job = Lift::new("solving a Bézout equation", &inputs, work, context).unlucky(unlucky);
    let parts = job.by_bound_in_lanes(2, bits, image)?;
    Ok(<[_; 2]>::try_from(parts).expect("two outputs").into())
}

/// The value of a sum of residues; [`Error::Singular`] if f and g share a root.
pub fn residue_value(h: &ZPoly, f: &ZPoly, g: &ZPoly, context: &Context) -> Result<BigRational> {
    if h.is_zero() || g.len() == 1 {
        return Ok(BigRational::zero());
    }
    let contents = [h, f, g].map(|part| part.content().max(BigInt::one()));
    let (h, f, g) = (h.divided(&contents[0]), f.divided(&contents[1]), g.divided(&contents[2]));
    if cofactors_with(&f, &g, context)?.0.len() > 1 {
        return Err(Error::Singular);
    }
    let columns = (f.len() - 1).max((h.len() + 1).saturating_sub(g.len()));
    let (numerator, denominator) = residue_sum(&h, &f, &g, columns, context)?;
    let [of_h, of_f, of_g] = contents;
    Ok(rational::ratio(integer::mul(&numerator, &of_h), integer::mul(&denominator, &(of_f * of_g))))
}
