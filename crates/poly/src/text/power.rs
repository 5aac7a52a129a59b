//! Powers of numbers that a text spells, held to the limits.

use std::f64::consts::LOG10_2;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::arith::rational;
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::{Error, Limit, Result};

/// An exponent that does not fit is replaced by a huge one of the same sign and parity: that is
/// right for the bases 0 and ±1, and any other base passes a limit either way.
pub fn clamp_exponent(exponent: &BigInt) -> i64 {
    exponent.to_i64().unwrap_or_else(|| {
        let huge = i64::MAX - i64::from(!exponent.bit(0));
        if exponent < &BigInt::zero() { -huge } else { huge }
    })
}

/// Refuses a power in a text that stands for more digits than the text may have, as a literal is.
pub fn afford_written_power(base: &BigRational, exponent: i64, context: &Context) -> Result<()> {
    let bits = rational::size(base) * exponent.unsigned_abs() as f64;
    context.afford_integers(1.0, bits)?;
    context.check(Limit::Input, bits * LOG10_2)
}

/// `base`^`exponent`, if the context allows it.
pub fn checked_pow(
    base: impl IntoRational,
    exponent: i64,
    context: &Context,
) -> Result<BigRational> {
    let base = base.try_into_rational()?;
    if exponent < 0 && base.is_zero() {
        return Err(Error::DivisionByZero);
    }
    context.afford_integers(1.0, rational::size(&base) * exponent.unsigned_abs() as f64)?;
    Ok(rational::pow(&base, exponent))
}
