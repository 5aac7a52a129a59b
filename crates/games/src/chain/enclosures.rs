//! Answers as intervals, and the search for a precision that makes them narrow enough.
//!
//! Every question is computed once, on intervals. At [`Precision::Exact`] they are points.

use std::f64::consts::LOG2_10;

use cfinite_poly::kernel::sparse::{GUARD_BITS, Precision};
use cfinite_poly::kernel::{Budget, cost, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Interval, Limit};
use num_traits::Signed;

use super::moments::afford_order;
use crate::error::Result;
use crate::tuning::{CERTIFIED_DOUBLINGS, CERTIFIED_QUICK_EXACT_WORK};

/// Bits for the errors of several solves, and for a little cancellation.
const SPARE_BITS: u64 = 12;

/// Bits that each order of a central moment is expected to cancel.
const BITS_PER_ORDER: u64 = 3;

/// A precision that gives a few right digits.
pub(crate) const ROUGH: Precision = Precision::Bits(2 * GUARD_BITS);

/// An answer that is made of intervals.
pub(crate) trait Enclosures {
    /// Whether each is a point, or narrower than 2^−`bits` of every number in it.
    fn is_within(&self, bits: f64) -> bool;
}

impl Enclosures for Interval {
    fn is_within(&self, bits: f64) -> bool {
        let low = integer::mul(self.low().numer(), self.high().denom());
        let high = integer::mul(self.high().numer(), self.low().denom());
        let least = integer::log2(&low).min(integer::log2(&high));
        low == high || (low.sign() == high.sign() && integer::log2(&(high - low)) + bits < least)
    }
}

impl<T: Enclosures> Enclosures for Option<T> {
    fn is_within(&self, bits: f64) -> bool {
        self.as_ref().is_none_or(|value| value.is_within(bits))
    }
}

impl<T: Enclosures> Enclosures for Vec<T> {
    fn is_within(&self, bits: f64) -> bool {
        self.iter().all(|value| value.is_within(bits))
    }
}

impl<T: Enclosures> Enclosures for (String, T) {
    fn is_within(&self, bits: f64) -> bool {
        self.1.is_within(bits)
    }
}

/// The bits that fix so many decimal digits.
pub(crate) fn bits_for(digits: usize, context: &Context) -> Result<f64> {
    context.admit(cost::decimal(digits as f64))?;
    Ok((digits as f64 + 1.0) * LOG2_10 + 1.0)
}

/// The first answer of `attempt` that fixes so many digits. It holds moments up to `order`.
///
/// Only a difference can fail to. If it is zero, no precision is enough, and only the exact answer
/// shows that.
pub(crate) fn certify<T: Enclosures>(
    digits: usize,
    order: usize,
    context: &Context,
    attempt: impl Fn(Precision, &Context) -> Result<T>,
) -> Result<T> {
    afford_order(order, context)?;
    let wanted = bits_for(digits, context)?;
    let bits = wanted as u64 + GUARD_BITS + SPARE_BITS + BITS_PER_ORDER * order.max(2) as u64;
    for doublings in 0..=CERTIFIED_DOUBLINGS {
        let answer = attempt(Precision::Bits(bits.max(2 * GUARD_BITS) << doublings), context)?;
        if answer.is_within(wanted) {
            return Ok(answer);
        }
        if doublings == 0
            && let Some(exact) = within(CERTIFIED_QUICK_EXACT_WORK, context, |quick| {
                attempt(Precision::Exact, quick)
            })?
        {
            return Ok(exact);
        }
    }
    attempt(Precision::Exact, context)
}

/// The result of a job, unless it needs more than so much work or passes another limit.
pub(crate) fn within<T>(
    work: f64,
    context: &Context,
    job: impl FnOnce(&Context) -> Result<T>,
) -> Result<Option<T>> {
    match job(&context.clone().limit(Limit::Work, context.allowed(Limit::Work).min(work as u64))) {
        Err(error) if error.limit().is_some() => Ok(None),
        result => result.map(Some),
    }
}

/// The value of an interval that was computed at [`Precision::Exact`].
pub(crate) fn exactly(point: &Interval) -> BigRational {
    point.exact().expect("exact arithmetic gives points").clone()
}

/// The interval of one whole number.
pub(crate) fn whole(value: impl Into<BigInt>) -> Interval {
    BigRational::from_integer(value.into()).into()
}

/// For ends that are in order.
pub(crate) fn between(low: BigRational, high: BigRational) -> Interval {
    Interval::new(low, high).expect("the ends are in order")
}

/// The image of two intervals under an operation that is monotone in each.
fn image(
    a: &Interval,
    b: &Interval,
    operation: fn(&BigRational, &BigRational) -> BigRational,
) -> Interval {
    if let (Some(a), Some(b)) = (a.exact(), b.exact()) {
        return operation(a, b).into();
    }
    let mut corners =
        [a.low(), a.high()].map(|a| [b.low(), b.high()].map(|b| operation(a, b))).concat();
    corners.sort_by(rational::cmp);
    between(corners[0].clone(), corners.swap_remove(3))
}

pub(crate) fn sum(a: &Interval, b: &Interval) -> Interval {
    image(a, b, rational::add)
}

pub(crate) fn difference(a: &Interval, b: &Interval) -> Interval {
    image(a, b, rational::sub)
}

pub(crate) fn product(a: &Interval, b: &Interval) -> Interval {
    image(a, b, rational::mul)
}

/// For a positive divisor.
pub(crate) fn quotient(a: &Interval, divisor: &Interval) -> Interval {
    assert!(divisor.low().is_positive(), "the divisor is positive");
    image(a, divisor, rational::quotient)
}
