//! Annihilators for the law `1:p,-u:q`, with p left open.
//!
//! Let C = p·T^u − q·(T^(u−1) + … + 1), so that the kernel of `unit_rise` is (T − 1)·C. At all but
//! finitely many p its roots are distinct. By the bound in `separated`, the moment of order r then
//! has in n the products of d roots of C, r − d + 1 times each, for d from 0 to r. In s a raw moment
//! is linear in the ρ_k, and has only d ≤ 1.
//!
//! A central moment has all the products in s too, but the root 1 only ⌊r/2⌋ + 1 times: the part of
//! log R that belongs to that root is linear in the pile, and centring removes its term in t.
//!
//! Each term of a moment is continuous in p, so the same annihilators hold at the other p.

use cfinite_poly::kernel::{BiPoly, Budget, Reshape, Sampler};
use cfinite_poly::{BigInt, BigRational, Context, Limit, QPoly, ZPoly};

use super::annihilator::{Annihilator, Factor, characteristic};
use super::products::{self, Orbit};
use super::separated::Separated;
use super::unit_rise::Expansion;
use crate::cost;
use crate::error::Result;
use crate::pile::symbolic::SymbolicSteps;

/// The chances at which a symbolic annihilator is compared with the least numeric one.
const SAMPLE_CHANCES: [(u8, u8); 3] = [(1, 2), (1, 3), (3, 5)];

/// The annihilators in n and in s of the moment of an order, central or not.
pub(super) fn annihilators(
    u: u64,
    (order, is_central): (usize, bool),
    context: &Context,
) -> Result<[Annihilator; 2]> {
    context.check(Limit::Degree, (order as f64).max(u as f64))?;
    let length = products::count(u as f64, order);
    context.admit(cost::symbolic_annihilator(length, length * order as f64 / (u as f64 + 2.0)))?;
    let mut in_target = vec![Factor::difference(if is_central { order / 2 } else { order } + 1)];
    for orbit in Orbit::all(u as usize, order) {
        let (forms, degree) = (forms(&orbit, u as usize, context)?, orbit.degree());
        in_target.push(Factor { forms, degree, power: order - orbit.factors() + 1 });
    }
    let in_start = in_target.iter().take(if is_central { usize::MAX } else { 2 }).cloned();
    let in_start = Annihilator::new(in_start.collect(), context)?;
    Ok([Annihilator::new(in_target, context)?, in_start])
}

/// The polynomial in T whose roots are an orbit of products of the roots of C.
///
/// Its coefficients are symmetric in those roots, with at most the orbit's degree in each, and so
/// are polynomials of that degree in q/p.
fn forms(orbit: &Orbit, u: usize, context: &Context) -> Result<BiPoly> {
    let at = |ratio: &BigInt| -> Result<_> {
        let reversed: ZPoly = [1.into()].into_iter().chain((0..u).map(|_| -ratio)).collect();
        Ok([orbit.polynomial(&reversed, context)?.reversed(orbit.size() + 1)])
    };
    let [in_ratio] = Sampler::new("multiplying roots", context).polynomials(orbit.degree(), at)?;
    let swapped = |f: &QPoly| f.integer_parts().0.reversed(orbit.degree() + 1).into();
    Ok(in_ratio.coefficients().iter().map(swapped).collect())
}

/// Whether, at each sample chance, the annihilators in n and s are multiples of the least ones of
/// an expansion that meets its defining equations.
pub(super) fn annihilate(
    [in_target, in_start]: &[Annihilator; 2],
    steps: &SymbolicSteps,
    (order, is_central): (usize, bool),
    context: &Context,
) -> Result<bool> {
    for (above, below) in SAMPLE_CHANCES {
        let p = BigRational::new_raw(above.into(), below.into());
        let steps = steps.at(&p)?;
        let expansion = Expansion::new(&steps, order, context)?;
        if !expansion.is_valid(&steps, context)? {
            return Ok(false);
        }
        let parts = Separated::new(&expansion, is_central, context)?.parts()?;
        for (side, annihilator) in [in_start, in_target].into_iter().enumerate() {
            let whole = annihilator.at(&p)?.integer_parts().0.primitive_part();
            if parts.iter().any(|part| whole.div_exact(&characteristic(&part[side])).is_err()) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
