//! Intervals that are proved to hold a number.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::decimal::{decimal_exponent, write_all_digits};
use crate::arith::rational::{self, Reduced};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::cost;
use crate::base::error::{Error, Result};

/// The real numbers between two fractions, both included. As a result, it is proved to hold the
/// true value.
///
/// `Display` writes the fraction if the ends are equal, otherwise the [digits](Self::digits) that
/// the interval fixes, and `[low, high]` if it fixes none.
///
/// # Examples
/// ```
/// use cfinite_poly::Interval;
///
/// let pi = Interval::new((333, 106), (355, 113))?;
/// assert_eq!((pi.digits(), pi.to_string().as_str()), (5, "3.1416"));
/// assert_eq!(pi.decimal(3)?, "3.14");
/// assert!(pi.decimal(6).is_err() && !pi.contains((22, 7)));
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    low: Reduced,
    high: Reduced,
}

impl Interval {
    /// The numbers from `low` to `high`.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if `low` is above `high`.
    pub fn new(low: impl IntoRational, high: impl IntoRational) -> Result<Self> {
        let (low, high) = (low.try_into_rational()?, high.try_into_rational()?);
        if rational::cmp(&low, &high).is_gt() {
            let cause = "the lower end of an interval is above its upper end";
            return Err(Error::InvalidArgument(cause.into()));
        }
        Ok(Self::between(low, high))
    }

    /// For ends that are in lowest terms and in order.
    pub(crate) fn between(low: BigRational, high: BigRational) -> Self {
        Self { low: Reduced(low), high: Reduced(high) }
    }

    /// The lower end.
    pub fn low(&self) -> &BigRational {
        &self.low.0
    }

    /// The upper end.
    pub fn high(&self) -> &BigRational {
        &self.high.0
    }

    /// The number halfway between the ends.
    pub fn midpoint(&self) -> BigRational {
        rational::quotient(&rational::add(self.low(), self.high()), &BigInt::from(2).into())
    }

    /// The distance between the ends.
    pub fn width(&self) -> BigRational {
        rational::sub(self.high(), self.low())
    }

    /// The number itself, if the ends are equal.
    pub fn exact(&self) -> Option<&BigRational> {
        (self.low == self.high).then(|| self.low())
    }

    /// Whether `value` lies between the ends, or is one.
    pub fn contains(&self, value: impl IntoRational) -> bool {
        let value = value.into_unreduced();
        rational::cmp(self.low(), &value).is_le() && rational::cmp(&value, self.high()).is_le()
    }

    /// The most significant digits that [`decimal`](Self::decimal) can give: `usize::MAX` if the
    /// ends are equal, and otherwise 0 if the interval holds zero.
    pub fn digits(&self) -> usize {
        let nearest_zero = match (self.low().is_positive(), self.high().is_negative()) {
            _ if self.exact().is_some() => return usize::MAX,
            (true, _) => self.low(),
            (_, true) => self.high(),
            _ => return 0,
        };
        // The width is under one unit of the last digit, so the midpoint errs by under half a
        // unit, and rounding it adds at most another half.
        let digits = decimal_exponent(nearest_zero) - decimal_exponent(&self.width());
        usize::try_from(digits.max(0)).unwrap_or(usize::MAX)
    }

    /// A decimal of so many significant `digits`, which differs from every number of the interval
    /// by less than one unit of its last digit.
    ///
    /// It is written as by [`format_decimal`](crate::format_decimal), but keeps trailing zeros.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if `digits` is 0 or more than the interval
    /// [fixes](Self::digits); [`Error::Limit`] if the text would be too long.
    pub fn decimal(&self, digits: usize) -> Result<String> {
        if digits == 0 {
            return Err(Error::InvalidArgument("a decimal needs at least one digit".into()));
        }
        let fixed = self.digits();
        if digits > fixed {
            let cause = format!("the interval is too wide for {digits} digits: it fixes {fixed}");
            return Err(Error::InvalidArgument(cause));
        }
        Context::new().admit(cost::decimal(digits as f64))?;
        Ok(write_all_digits(&self.midpoint(), digits))
    }

    /// The float nearest to the midpoint.
    pub fn to_f64(&self) -> f64 {
        self.midpoint().to_f64().unwrap_or(f64::NAN)
    }
}

impl From<BigRational> for Interval {
    /// The interval that holds this number alone.
    fn from(value: BigRational) -> Self {
        let value = value.into_rational();
        Self::between(value.clone(), value)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exact(), self.digits()) {
            (Some(value), _) => f.write_str(&rational::to_text(value)),
            (_, 0) => {
                write!(f, "[{}, {}]", rational::to_text(self.low()), rational::to_text(self.high()))
            }
            (_, digits) => f.write_str(&write_all_digits(&self.midpoint(), digits)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{check, q};

    #[test]
    fn decimals_keep_their_zeros() {
        let exact = |text| Interval::from(q(text));
        assert_eq!(exact("1/2").decimal(4).unwrap(), "0.5000");
        assert_eq!(exact("-9996/100").decimal(3).unwrap(), "-100");
        assert_eq!(exact("9996/10").decimal(3).unwrap(), "1.00e3");
        assert_eq!(exact("0").decimal(3).unwrap(), "0");
        assert!(exact("1/3").decimal(usize::MAX).is_err() && exact("1/3").decimal(0).is_err());
        assert_eq!(Interval::new((-1, 2), 1).unwrap().to_string(), "[-1/2, 1]");
        assert!(Interval::new(1, 0).is_err());
    }

    #[test]
    fn a_decimal_is_within_one_unit_of_both_ends() {
        let ten_to = |exponent: i64| rational::pow(&q("10"), exponent);
        check(300, |random| {
            let low = random.rational(20);
            let width = random.rational(5).abs() * ten_to(random.between(-12, 0));
            let interval = Interval::new(&low, &low + width).unwrap();
            let digits = interval.digits().min(20);
            let Ok(text) = interval.decimal(digits) else { return assert_eq!(digits, 0) };
            let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            let places = mantissa.split_once('.').map_or(0, |(_, after)| after.len() as i64);
            let unit = ten_to(exponent.parse::<i64>().unwrap() - places);
            let value = q(&mantissa.replace('.', "")) * &unit;
            assert!([interval.low(), interval.high()].iter().all(|&e| (e - &value).abs() < unit));
        });
    }
}
