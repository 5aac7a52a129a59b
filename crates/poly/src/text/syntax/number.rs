//! Decimal literals, read exactly.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::error::Result;

/// Reads an unsigned literal such as `12`, `1307.5`, `.5` or `1e18`; `None` if it is no such thing.
pub fn decimal_literal(text: &str, context: &Context) -> Result<Option<BigRational>> {
    if let Some(whole) = integer::from_digits(text) {
        return Ok(Some(whole.into()));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let magnitude = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    let digits = integer::from_digits(&[whole, fraction].concat());
    let (Some(digits), Some(_), Ok(exponent)) =
        (digits, integer::from_digits(magnitude), exponent.parse::<f64>())
    else {
        return Ok(None);
    };
    if digits.is_zero() {
        return Ok(Some(BigRational::zero()));
    }
    let exponent = exponent - fraction.len() as f64;
    // A literal counts as the digits that it stands for.
    context.check(crate::Limit::Input, exponent.abs())?;
    let ten = BigInt::from(10);
    let power = integer::pow(&ten, exponent.abs() as u64);
    Ok(Some(if exponent < 0.0 {
        rational::smooth_ratio(digits, power, &ten)
    } else {
        integer::mul(&digits, &power).into()
    }))
}
