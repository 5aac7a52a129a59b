//! Sums of products of integers, with no allocation for each term.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::arith::integer::{self, ExactDivisor, assign_twos_complement, to_magnitude};
use crate::arith::rows::{self, Row};
use crate::arith::small;
use crate::base::tuning::ACCUMULATOR_ROW_MAX_LIMBS;

/// The rows that share a pass over the sum. Their words have 62 bits, so a column fits 128.
const BATCH: usize = 4;

/// A running sum: Σ (`limbs[i]` + `carries[i]`)·2^(64·i).
#[derive(Default)]
pub struct Accumulator {
    limbs: Vec<u64>,
    /// At least as long as the limbs, and zero below `first_carry`.
    carries: Vec<i128>,
    first_carry: usize,
    scratch: Vec<u64>,
}

#[inline(always)]
fn length(value: &BigInt) -> usize {
    value.iter_u64_digits().len()
}

impl Accumulator {
    /// Adds Σ a·b.
    #[inline]
    pub fn add_products<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a BigInt, &'a BigInt)>) {
        self.add_weighted(pairs.into_iter().map(|(a, b)| (1, a, b)));
    }

    /// Adds Σ weight·a·b. It is quickest where weight·a is a word.
    #[inline]
    pub fn add_weighted<'a>(
        &mut self,
        terms: impl IntoIterator<Item = (i64, &'a BigInt, &'a BigInt)>,
    ) {
        static ZERO: BigInt = BigInt::ZERO;
        let (mut rows, mut count) = ([(); BATCH].map(|()| Row::new(0, false, &ZERO)), 0);
        let (mut low, mut high) = (0_i128, 0_i128);
        for (weight, a, b) in terms {
            let (a, b) = if length(a) > 1 && length(b) < length(a) { (b, a) } else { (a, b) };
            let factor = small::word(a).and_then(|a| a.checked_mul(weight));
            let Some(factor) = factor.filter(|factor| factor.unsigned_abs() >> 62 == 0) else {
                self.add_long_product(weight, a, b);
                continue;
            };
            if let Some(b) = small::word(b) {
                let product = i128::from(factor) * i128::from(b);
                low = low.wrapping_add(i128::from(product as u64));
                high = high.wrapping_add(product >> 64);
                continue;
            }
            rows[count] = Row::new(factor.unsigned_abs(), (factor < 0) != b.is_negative(), b);
            count += 1;
            if count == BATCH {
                self.add_rows::<BATCH>(0, &mut rows);
                count = 0;
            }
        }
        match count {
            1 => self.add_rows::<1>(0, &mut rows),
            2 => self.add_rows::<2>(0, &mut rows),
            3 => self.add_rows::<3>(0, &mut rows),
            _ => {}
        }
        if low | high != 0 {
            self.reserve(0, 1);
            self.carries[0] += low;
            self.carries[1] += high;
        }
    }

    fn add_long_product(&mut self, weight: i64, short: &BigInt, long: &BigInt) {
        if weight.unsigned_abs() != 1 {
            return self.add_long_product(1, &(short * weight), long);
        }
        if length(short) > ACCUMULATOR_ROW_MAX_LIMBS {
            let product = integer::mul(short, long);
            return self.add_rows::<1>(
                0,
                &mut [Row::new(1, (weight < 0) != product.is_negative(), &product)],
            );
        }
        let negated = (weight < 0) ^ short.is_negative() ^ long.is_negative();
        self.reserve(length(long), length(long) + length(short));
        let owe = |_: &mut [u64], place: usize, owed| self.carries[place] += owed;
        rows::add_product(
            &mut self.limbs,
            short.iter_u64_digits(),
            || long.iter_u64_digits(),
            negated,
            owe,
        );
    }

    /// Adds `value`·2^(64·`places`), rounded towards zero.
    pub fn add(&mut self, value: &BigInt, places: i64) {
        let distance = usize::try_from(places.unsigned_abs()).unwrap_or(usize::MAX);
        let mut row = Row::new(1, value.is_negative(), value);
        if places >= 0 {
            self.add_rows::<1>(distance, &mut [row]);
        } else if row.skip(distance) {
            self.add_rows::<1>(0, &mut [row]);
        }
    }

    /// Drops the lowest limbs of the sum, rounding down, and multiplies it by a positive `factor`.
    pub fn scale(&mut self, dropped: usize, factor: &BigInt) {
        self.reserve(dropped, dropped);
        self.settle();
        std::mem::swap(&mut self.limbs, &mut self.scratch);
        let mut kept = std::mem::take(&mut self.scratch);
        // In two's complement, a negative sum is its limbs less a unit above them.
        let sign = (kept[kept.len() - 1] >> 63).wrapping_neg();
        while kept.len() > dropped && kept.pop_if(|top| *top == sign).is_some() {}
        let count = kept.len() - dropped;
        self.limbs.clear();
        self.reserve(count, count + length(factor));
        let owe = |_: &mut [u64], place: usize, owed| self.carries[place] += owed;
        rows::add_product(
            &mut self.limbs,
            factor.iter_u64_digits(),
            || kept[dropped..].iter().copied(),
            false,
            owe,
        );
        for (owed, limb) in self.carries[count..].iter_mut().zip(factor.iter_u64_digits()) {
            *owed -= i128::from(limb & sign);
        }
        self.scratch = kept;
    }

    /// Adds the first `N` of the `rows`, from limb `place` up.
    fn add_rows<const N: usize>(&mut self, place: usize, rows: &mut [Row]) {
        let rows = rows.first_chunk_mut::<N>().expect("there are so many");
        let end = place + rows.iter().map(Row::length).max().unwrap_or(0);
        self.reserve(end, end);
        self.carries[end] += rows::add_rows(&mut self.limbs[place..end], rows);
    }

    /// Makes room for carries at these places, and for a sign beyond them.
    #[inline]
    fn reserve(&mut self, first: usize, last: usize) {
        self.first_carry = if self.limbs.is_empty() { first } else { self.first_carry.min(first) };
        if self.limbs.len() < last + 2 {
            self.limbs.resize(last + 2, 0);
            if self.carries.len() < last + 2 {
                self.carries.resize(2 * last + 4, 0);
            }
        }
    }

    /// Leaves the sum in the limbs, in two's complement.
    #[inline]
    fn settle(&mut self) {
        let mut carry = 0_i128;
        for (limb, owed) in self.limbs.iter_mut().zip(&mut self.carries).skip(self.first_carry) {
            carry = carry.wrapping_add(std::mem::take(owed)).wrapping_add(i128::from(*limb));
            (*limb, carry) = (carry as u64, carry >> 64);
        }
    }

    /// The sum; the next starts from zero.
    #[inline]
    pub fn take(&mut self) -> BigInt {
        let mut sum = BigInt::ZERO;
        self.take_into(&mut sum, 0);
        sum
    }

    /// As [`take`](Self::take), into `target` and without the `dropped` lowest limbs.
    #[inline]
    pub fn take_into(&mut self, target: &mut BigInt, dropped: usize) {
        if dropped > 0 {
            self.reserve(dropped, dropped);
        }
        self.settle();
        assign_twos_complement(target, &mut self.limbs[dropped..]);
        self.limbs.clear();
    }

    /// As [`take`](Self::take), over a nonzero `divisor`. If that leaves a remainder, the error is
    /// the sum itself.
    pub fn take_quotient(&mut self, divisor: &ExactDivisor) -> Result<BigInt, BigInt> {
        if divisor.is_one() {
            return Ok(self.take());
        }
        self.settle();
        let sign = to_magnitude(&mut self.limbs);
        let quotient = divisor.divide_limbs(sign, &self.limbs, &mut self.scratch);
        let result =
            quotient.ok_or_else(|| BigInt::from_biguint(sign, integer::from_limbs(&self.limbs)));
        self.limbs.clear();
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;

    #[test]
    fn sums_agree_with_integer_arithmetic() {
        check(400, |random| {
            let mut sum = Accumulator::default();
            for dropped in [0, 2, 0, 1] {
                let (count, longest) = (random.below(11), random.pick(&[3, 5, 8]));
                let mut number = || {
                    let bits = random.pick(&[1, 61, 62, 63, 64, 128, 420, 7000][..longest]);
                    random.integer(bits)
                };
                let pairs: Vec<_> = (0..count).map(|_| (number(), number())).collect();
                let (extra, places) = (number(), random.between(-3, 3));
                let weights = [1, 1, -1, 0, 5, i64::MIN];
                let terms: Vec<_> =
                    pairs.iter().map(|(a, b)| (random.pick(&weights), a, b)).collect();
                sum.add_weighted(terms.iter().copied());
                sum.add(&extra, places);
                let products: BigInt = terms.iter().map(|&(weight, a, b)| a * b * weight).sum();
                let expected = products + (extra << (64 * (places + 3))) / (BigInt::from(1) << 192);
                if dropped == 2 {
                    let factor = random.nonzero(400).abs();
                    sum.scale(dropped, &factor);
                    assert_eq!(sum.take(), (expected >> (64 * dropped)) * factor);
                    continue;
                }
                if dropped > 0 {
                    let mut found = BigInt::from(7);
                    sum.take_into(&mut found, dropped);
                    assert_eq!(found, expected >> (64 * dropped));
                    continue;
                }
                let divisor = random.pick(&[1, -1, 2, 3, -6]).into();
                let quotient = sum.take_quotient(&ExactDivisor::new(&divisor));
                let is_exact = &expected % &divisor == BigInt::ZERO;
                assert_eq!(quotient, if is_exact { Ok(expected / divisor) } else { Err(expected) });
            }
        });
    }
}
