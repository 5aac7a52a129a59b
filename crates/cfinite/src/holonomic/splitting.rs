//! Far terms by binary splitting (Chudnovsky and Chudnovsky, 1988).
//!
//! A step multiplies the window of r terms by a matrix of integers, and divides it by p_0(n). The
//! product of many steps is mostly far longer than the terms, since the divisors cancel. So steps
//! are taken in blocks whose product is about as long as the window, which is reduced after each.

use std::ops::{Add, Neg, Range};

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, ModPoly, ZPoly};
use num_traits::{One, Signed, ToPrimitive};

use super::exact::value_at;
use super::terms::{growth_bits, step_bits};
use crate::cost;
use crate::error::Result;

/// No block's product is planned to be shorter than this.
const LEAST_BLOCK_BITS: f64 = 4096.0;
/// Products of fewer steps do not report their progress.
const SILENT_STEPS: i128 = 4096;

/// The `window` of r terms before the index `start`, moved on by so many `steps`.
pub(super) fn jump(
    rule: &[ZPoly],
    window: &[BigRational],
    start: i64,
    steps: u64,
    context: &Context,
) -> Result<Vec<BigRational>> {
    let (order, count) = (window.len() as f64, steps as f64);
    let factor_bits = step_bits(rule, start, count);
    let admit = |bits: f64| context.admit(cost::binary_splitting(count, order, factor_bits, bits));
    admit(count * growth_bits(rule, start, count))?;
    let all = i128::from(start)..i128::from(start) + i128::from(steps);
    let splitter = Splitter::new(rule, all.clone(), factor_bits, context);
    let (mut numerators, mut denominator) = rational::over_common_denominator(window);
    let mut next = all.start;
    while next < all.end {
        let bits =
            numerators.iter().chain([&denominator]).map(BigInt::bits).max().unwrap_or(0) as f64;
        admit(bits)?;
        let end = all.end.min(next + (bits.max(LEAST_BLOCK_BITS) / factor_bits).ceil() as i128);
        let block = splitter.product(next..end)?;
        numerators = block.applied(&numerators);
        match denominator.is_one().then(|| exact_quotients(&numerators, &block.divisor)).flatten() {
            Some(quotients) => numerators = quotients,
            None => {
                denominator = cancel(&mut numerators, &integer::mul(&denominator, &block.divisor))
            }
        }
        next = end;
    }
    Ok(numerators
        .into_iter()
        .map(|numerator| rational::ratio(numerator, denominator.clone()))
        .collect())
}

/// The quotients, if the divisor leaves no remainder. They are found from the low bits, by one
/// inverse modulo a power of 2 (Jebelean, 1993), and then checked.
fn exact_quotients(numerators: &[BigInt], divisor: &BigInt) -> Option<Vec<BigInt>> {
    let longest = numerators.iter().map(BigInt::bits).max()?;
    let (twos, bits) =
        (divisor.trailing_zeros()?, (longest + 1).saturating_sub(divisor.bits()).max(1));
    let low = |value: &BigInt, bits: u64| value & ((BigInt::one() << bits) - 1);
    let (odd, mut inverse) = (divisor.abs() >> twos, BigInt::one());
    // Newton's iteration doubles the bits that are right: v + v·(1 − odd·v).
    for halvings in (0..bits.next_power_of_two().ilog2()).rev() {
        let (known, wanted) = (bits.div_ceil(2 << halvings), bits.div_ceil(1 << halvings));
        let error = low(&(integer::mul(&low(&odd, wanted), &inverse) >> known), wanted - known);
        inverse += low(&-integer::mul(&error, &inverse), wanted - known) << known;
    }
    let quotient = |numerator: &BigInt| {
        let size = low(&integer::mul(&low(&(numerator.abs() >> twos), bits), &inverse), bits);
        let quotient = if numerator.is_negative() == divisor.is_negative() { size } else { -size };
        (integer::mul(&quotient, divisor) == *numerator).then_some(quotient)
    };
    numerators.iter().map(quotient).collect()
}

/// Divides the numerators by what they share with the denominator, and gives what is left of that.
fn cancel(numerators: &mut [BigInt], denominator: &BigInt) -> BigInt {
    let common = numerators.iter().fold(denominator.abs(), |common, it| integer::gcd(&common, it));
    numerators.iter_mut().for_each(|numerator| *numerator = integer::div(numerator, &common));
    integer::div(denominator, &common)
}

/// An integer, or a polynomial in the index modulo a number.
pub(super) trait Entry: Clone + Neg<Output = Self> + Add<Output = Self> {
    fn times(&self, other: &Self) -> Self;
}

impl Entry for BigInt {
    fn times(&self, other: &Self) -> Self {
        integer::mul(self, other)
    }
}

impl Entry for ModPoly {
    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

fn dot<'a, T: Entry + 'a>(pairs: impl Iterator<Item = (&'a T, &'a T)>) -> T {
    pairs.map(|(a, b)| a.times(b)).reduce(T::add).expect("the order is positive")
}

/// Some steps as one: the window, oldest term first, is multiplied by `matrix`/`divisor`.
#[derive(Clone)]
pub(super) struct Steps<T> {
    /// Row by row.
    pub matrix: Vec<T>,
    pub divisor: T,
}

impl<T: Entry> Steps<T> {
    /// The step at which p_0..p_r have these `values`.
    pub fn single(mut values: Vec<T>, zero: T) -> Self {
        let (divisor, order) = (values.remove(0), values.len());
        let mut matrix = vec![zero; order * (order - 1)];
        matrix.iter_mut().skip(1).step_by(order + 1).for_each(|entry| entry.clone_from(&divisor));
        matrix.extend(values.into_iter().rev().map(T::neg));
        Self { matrix, divisor }
    }

    /// These steps, and then the `later` ones.
    pub fn then(&self, later: &Self) -> Self {
        let order = self.matrix.len().isqrt();
        let mut matrix = Vec::with_capacity(order * order);
        for row in later.matrix.chunks(order) {
            let column = |j: usize| self.matrix[j..].iter().step_by(order);
            matrix.extend((0..order).map(|j| dot(row.iter().zip(column(j)))));
        }
        Self { matrix, divisor: self.divisor.times(&later.divisor) }
    }

    /// The matrix times a window.
    pub fn applied(&self, window: &[T]) -> Vec<T> {
        self.matrix.chunks(window.len()).map(|row| dot(row.iter().zip(window))).collect()
    }
}

impl Steps<BigInt> {
    pub fn identity(order: usize) -> Self {
        let matrix = (0..order * order).map(|place| u8::from(place % (order + 1) == 0).into());
        Self { matrix: matrix.collect(), divisor: BigInt::one() }
    }
}

/// Multiplies the steps of a rule over the integers.
pub(super) struct Splitter<'a> {
    rule: &'a [ZPoly],
    /// The same polynomials, if steps can be taken in machine words.
    short_rule: Vec<Vec<i128>>,
    /// The product of so many steps fits in an `i128`.
    short_steps: i128,
    all: Range<i128>,
    context: &'a Context,
}

impl<'a> Splitter<'a> {
    pub fn new(
        rule: &'a [ZPoly],
        all: Range<i128>,
        factor_bits: f64,
        context: &'a Context,
    ) -> Self {
        // A step multiplies the largest entry by at most the count of all coefficients' monomials,
        // times the largest of those.
        let monomials: usize = rule.iter().map(|p| p.coefficients().len()).sum();
        let short_steps = (126.0 / (factor_bits + (monomials as f64).log2())) as i128;
        let short = |p: &ZPoly| p.coefficients().iter().filter_map(BigInt::to_i128).collect();
        Self { rule, short_rule: rule.iter().map(short).collect(), short_steps, all, context }
    }

    /// For at least one step.
    pub fn product(&self, indices: Range<i128>) -> Result<Steps<BigInt>> {
        let count = indices.end - indices.start;
        if count <= self.short_steps {
            return Ok(self.short_product(indices));
        } else if count == 1 {
            let values = self.rule.iter().map(|p| value_at(p, indices.start));
            return Ok(Steps::single(values.collect(), BigInt::ZERO));
        } else if count >= SILENT_STEPS {
            let (done, total) = (indices.start - self.all.start, self.all.end - self.all.start);
            self.context.report("jumping to a far term", done as u64, Some(total as u64))?;
        }
        let leaf = self.short_steps.max(1);
        let middle = indices.start + (count + leaf - 1) / leaf / 2 * leaf;
        Ok(self.product(indices.start..middle)?.then(&self.product(middle..indices.end)?))
    }

    fn short_product(&self, indices: Range<i128>) -> Steps<BigInt> {
        let order = self.rule.len() - 1;
        let (mut matrix, mut divisor) = (vec![0_i128; order * order], 1_i128);
        matrix.iter_mut().step_by(order + 1).for_each(|entry| *entry = 1);
        let mut values = vec![0; order + 1];
        for n in indices {
            for (value, p) in values.iter_mut().zip(&self.short_rule) {
                *value = p.iter().rfold(0, |value, c| value * n + c);
            }
            for column in 0..order {
                let mut newest = 0;
                for row in 0..order {
                    let entry = matrix[row * order + column];
                    newest -= values[order - row] * entry;
                    if row > 0 {
                        matrix[(row - 1) * order + column] = values[0] * entry;
                    }
                }
                matrix[(order - 1) * order + column] = newest;
            }
            divisor *= values[0];
        }
        Steps { matrix: matrix.into_iter().map(BigInt::from).collect(), divisor: divisor.into() }
    }
}
