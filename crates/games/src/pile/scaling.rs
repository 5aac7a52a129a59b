//! The variable z = x/d, in which chances over the denominator d become integer weights.

use cfinite_poly::kernel::{Scaled, cofactors_with};
use cfinite_poly::{BigInt, Context, RationalFunction, ZPoly};
use num_traits::One;

use crate::error::Result;

/// The function of x that `numerator / denominator` is of z = x/`total`, in lowest terms.
pub(crate) fn unscale(
    numerator: &ZPoly,
    denominator: &ZPoly,
    total: &BigInt,
    context: &Context,
) -> Result<RationalFunction> {
    let (_, numerator, denominator) = cofactors_with(numerator, denominator, context)?;
    Ok(unscale_coprime(numerator, denominator, total))
}

/// As [`unscale`], for polynomials that are coprime already.
pub(crate) fn unscale_coprime(
    numerator: ZPoly,
    denominator: ZPoly,
    total: &BigInt,
) -> RationalFunction {
    Scaled { numerator, denominator, ratio: total.clone(), divisor: BigInt::one() }.into_function()
}
