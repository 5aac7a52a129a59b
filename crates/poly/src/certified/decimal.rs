//! Rationals as rounded decimals.

use std::f64::consts::LOG10_2;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::arith::{integer, rational};

/// Smaller values are written with an exponent.
const LEAST_PLAIN_EXPONENT: i64 = -5;

/// Writes a rational rounded to `significant_digits` digits, or to one digit if that is 0.
///
/// Halves round away from zero, and trailing zeros after the point are left out. A value below
/// 10^-5, or with more digits before the point than were asked for, gets an exponent.
///
/// # Examples
/// ```
/// # use cfinite_poly::{BigRational, format_decimal};
/// let fraction = |numerator: i64, denominator: i64| BigRational::new(numerator.into(), denominator.into());
/// assert_eq!(format_decimal(&fraction(-2, 3), 4), "-0.6667");
/// assert_eq!(format_decimal(&fraction(5, 4), 10), "1.25");
/// assert_eq!(format_decimal(&fraction(1 << 40, 1), 3), "1.1e12");
/// ```
///
/// # Complexity
/// Nearly linear in the length of the value and the digits asked for.
pub fn format_decimal(value: &BigRational, significant_digits: u16) -> String {
    write_decimal(value, significant_digits.into())
}

/// [`format_decimal`] for any count of digits that the caller has checked against its limits.
pub(super) fn write_decimal(value: &BigRational, significant_digits: usize) -> String {
    write(value, significant_digits, false)
}

/// As [`write_decimal`], with the trailing zeros.
pub(super) fn write_all_digits(value: &BigRational, significant_digits: usize) -> String {
    write(value, significant_digits, true)
}

/// The e with 10^e ≤ |`value`| < 10^(e+1), for a nonzero value.
pub(super) fn decimal_exponent(value: &BigRational) -> i64 {
    let estimate = (integer::log2(value.numer()) - integer::log2(value.denom())) * LOG10_2;
    let nearest = estimate.round() as i64;
    let power = rational::pow(&BigInt::from(10).into(), nearest);
    nearest - i64::from(rational::cmp(&value.abs(), &power).is_lt())
}

fn write(value: &BigRational, significant_digits: usize, keep_zeros: bool) -> String {
    if value.numer().is_zero() {
        return "0".into();
    }
    let wanted = i64::from(u32::try_from(significant_digits.max(1)).unwrap_or(u32::MAX));
    let (digits, exponent) = round(&value.numer().abs(), &value.denom().abs(), wanted);
    // Rounding 99.96 up gives a digit too many.
    let digits = if keep_zeros { &digits[..wanted as usize] } else { digits.trim_end_matches('0') };
    let pointed = |whole: usize| match digits.split_at_checked(whole) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
        _ => digits.to_owned() + &"0".repeat(whole - digits.len()),
    };
    let magnitude = match exponent {
        LEAST_PLAIN_EXPONENT..0 => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0.. if exponent < wanted => pointed(exponent as usize + 1),
        _ => format!("{}e{exponent}", pointed(1)),
    };
    let negative = value.numer().is_negative() != value.denom().is_negative();
    if negative { format!("-{magnitude}") } else { magnitude }
}

/// The leading digits of the positive `numerator / denominator`, and the power of ten of the first.
fn round(numerator: &BigInt, denominator: &BigInt, wanted: i64) -> (String, i64) {
    let estimate = (integer::log2(numerator) - integer::log2(denominator)) * LOG10_2;
    // Two spare digits cover the estimate's error and leave one to round by.
    let places = wanted + 2 - estimate.floor() as i64;
    let power = integer::pow(&10.into(), places.unsigned_abs());
    let scaled = match places {
        0.. => integer::div(&integer::mul(numerator, &power), denominator),
        _ => integer::div(numerator, &integer::mul(denominator, &power)),
    };
    let dropped = integer::to_decimal(&scaled).len() as i64 - wanted;
    let unit = integer::pow(&10.into(), dropped as u64);
    let digits = integer::to_decimal(&((scaled + (&unit >> 1)) / unit));
    let exponent = digits.len() as i64 - 1 + dropped - places;
    (digits, exponent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{check, q};

    #[test]
    fn rounds_and_places_the_point() {
        for (value, digits, text) in [
            ("0", 5, "0"),
            ("1", 0, "1"),
            ("1000", 4, "1000"),
            ("1000", 3, "1e3"),
            ("9995/10", 3, "1e3"),
            ("9994/10", 3, "999"),
            ("-1/8", 2, "-0.13"),
            ("1/100000", 3, "0.00001"),
            ("1/300000", 3, "3.33e-6"),
            ("22/7", 6, "3.14286"),
        ] {
            assert_eq!(write_decimal(&q(value), digits), text);
        }
    }

    #[test]
    fn agrees_with_floats() {
        check(500, |random| {
            let value = random.rational(50);
            let float = |text: String| text.parse::<f64>().unwrap();
            let exact = float(value.numer().to_string()) / float(value.denom().to_string());
            let digits = random.between(1, 12) as i32;
            let error = (float(write_decimal(&value, digits as usize)) - exact).abs();
            assert!(error <= 0.501 * exact.abs() * 10f64.powi(1 - digits));
        });
    }
}
