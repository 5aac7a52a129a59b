//! Annihilators for the law `1:p,-u:q`, with p left open.
//!
//! Let C = p·T^u − q·(T^(u−1) + … + 1), so that the kernel of `unit_rise` is (T − 1)·C. The series
//! of ρ_k is a proper fraction over (1 − x) times power k of the kernel, so (T − 1)^(k+1)·C^k
//! annihilates it from s = 0. The mean is ρ_1(s) − ρ_1(n). The second moment adds ρ_2 and, in n,
//! the square of ρ_1. Where the roots of C differ from each other and from 1, as at all but
//! finitely many p, that square brings their products in pairs. Each term of a moment is continuous
//! in p, so the same annihilators hold at the other p.

use cfinite_poly::kernel::{BiPoly, Budget, Reshape, Sampler, symmetric_square};
use cfinite_poly::{BigInt, BigRational, Context, QPoly, ZPoly};

use super::annihilator::{Annihilator, Factor, characteristic};
use super::unit_rise::Expansion;
use crate::cost;
use crate::error::Result;
use crate::pile::symbolic::SymbolicSteps;

/// The chances at which a symbolic annihilator is compared with the least numeric one.
const SAMPLE_CHANCES: [(u8, u8); 3] = [(1, 2), (1, 3), (3, 5)];

/// The annihilators in n and in s of the moment of an order up to 2.
pub(super) fn annihilators(u: u64, order: usize, context: &Context) -> Result<[Annihilator; 2]> {
    let size = u as f64 + 1.0;
    context.afford_integers(size.powi(2 * order as i32), size)?;
    context.admit(cost::symbolic_annihilator(size.powi(order as i32)))?;
    let mut factors = vec![Factor::difference(order + 1)];
    if order > 0 {
        let forms = (0..u).map(|_| -QPoly::one()).chain([QPoly::x()]).collect();
        factors.push(Factor { forms, degree: 1, power: order });
    }
    let in_start = Annihilator::new(factors.clone(), context)?;
    if order == 2 {
        factors.extend(root_products(u as usize, context)?);
    }
    Ok([Annihilator::new(factors, context)?, in_start])
}

/// Sym²(C) in two factors: the products of two different roots of C, and the squares.
///
/// Each root of C occurs u − 1 times in the first and twice in the second, so their coefficients
/// are forms of those degrees.
fn root_products(u: usize, context: &Context) -> Result<[Factor; 2]> {
    // At p = 1 all these polynomials are monic, so the samples share one scale.
    let solve = |q: &BigInt| -> Result<_> {
        let c: ZPoly = (0..u).map(|_| -q).chain([1.into()]).collect();
        let squared = (&c * c.dilated(&(-1).into())).decimated(0, 2).primitive_part();
        Ok([symmetric_square(&c, context)?.div_exact(&squared)?, squared])
    };
    let [pairs, squares] =
        Sampler::new("multiplying roots", context).polynomials((u - 1).max(2), solve)?;
    let factor = |in_q: BiPoly, degree: usize| {
        let swapped = |f: &QPoly| f.integer_parts().0.reversed(degree + 1).into();
        Factor { forms: in_q.coefficients().iter().map(swapped).collect(), degree, power: 1 }
    };
    Ok([factor(pairs, u - 1), factor(squares, 2)])
}

/// Whether, at each sample chance, the annihilators in n and s are multiples of the least ones of
/// an expansion that meets its defining equations.
pub(super) fn annihilate(
    [in_target, in_start]: &[Annihilator; 2],
    steps: &SymbolicSteps,
    order: usize,
    context: &Context,
) -> Result<bool> {
    for (above, below) in SAMPLE_CHANCES {
        let p = BigRational::new_raw(above.into(), below.into());
        let steps = steps.at(&p)?;
        let expansion = Expansion::new(&steps, order, context)?;
        if !expansion.is_valid(&steps, context)? {
            return Ok(false);
        }
        for (annihilator, sequences) in
            [(in_target, &expansion.from_floor), (in_start, &expansion.reciprocal)]
        {
            let whole = annihilator.at(&p)?.integer_parts().0.primitive_part();
            if sequences.iter().any(|a| whole.div_exact(&characteristic(a)).is_err()) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
