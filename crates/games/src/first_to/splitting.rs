//! Sums of hypergeometric terms by binary splitting.

use std::ops::Range;

use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{BigInt, Context};

use crate::error::Result;

/// The shortest range of terms that reports its progress.
const REPORT_MIN_TERMS: u64 = 256;

/// For terms t₀ = 1, t₁, … and values vⱼ, nothing reduced: the next term is `numerator`/`denominator`, and
/// Σ tⱼ·vⱼ^r is `sums[r]`/`denominator`.
pub(super) struct Split {
    pub(super) numerator: BigInt,
    pub(super) denominator: BigInt,
    pub(super) sums: Vec<BigInt>,
}

/// Sums a positive `count` of terms, where tⱼ₊₁/tⱼ is the fraction `step(j)`, for r below `powers`.
///
/// Halving the range keeps the factors of each product equally long, so fast products pay.
pub(super) fn split(
    count: u64,
    step: &dyn Fn(u64) -> (BigInt, BigInt),
    value: &dyn Fn(u64) -> i64,
    powers: usize,
    context: &Context,
) -> Result<Split> {
    Series { count, step, value, powers, context }.sum(0..count)
}

struct Series<'a> {
    count: u64,
    step: &'a dyn Fn(u64) -> (BigInt, BigInt),
    value: &'a dyn Fn(u64) -> i64,
    powers: usize,
    context: &'a Context,
}

impl Series<'_> {
    fn sum(&self, Range { start, end }: Range<u64>) -> Result<Split> {
        if end - start == 1 {
            let ((numerator, denominator), value) = ((self.step)(start), (self.value)(start));
            let sums = std::iter::successors(Some(denominator.clone()), |sum| Some(sum * value));
            return Ok(Split { numerator, sums: sums.take(self.powers).collect(), denominator });
        }
        let middle = start.midpoint(end);
        let (left, right) = (self.sum(start..middle)?, self.sum(middle..end)?);
        if (end - start).saturating_mul(self.powers.max(1) as u64) >= REPORT_MIN_TERMS {
            self.context.report("summing chances", end, Some(self.count))?;
        }
        let join = |(first, second)| {
            integer::mul(first, &right.denominator) + integer::mul(&left.numerator, second)
        };
        Ok(Split {
            sums: left.sums.iter().zip(&right.sums).map(join).collect(),
            numerator: integer::mul(&left.numerator, &right.numerator),
            denominator: integer::mul(&left.denominator, &right.denominator),
        })
    }
}
