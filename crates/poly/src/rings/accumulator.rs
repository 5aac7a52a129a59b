//! Sums of products of integers, with no allocation for each term.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::arith::integer::{self, assign_twos_complement};
use crate::base::tuning::ACCUMULATOR_ROW_MAX_LIMBS;

/// A running sum, in limbs of 64 bits.
#[derive(Default)]
pub struct Accumulator {
    /// The positive and the negative terms, each with a spare limb for carries.
    parts: [Vec<u64>; 2],
}

impl Accumulator {
    /// Adds a·b.
    pub fn add_product(&mut self, a: &BigInt, b: &BigInt) {
        let limbs = |value: &BigInt| value.iter_u64_digits().len();
        let (short, long) = if limbs(a) <= limbs(b) { (a, b) } else { (b, a) };
        if limbs(short) > ACCUMULATOR_ROW_MAX_LIMBS {
            return self.add(&integer::mul(a, b), 0);
        }
        let part = &mut self.parts[usize::from(a.is_negative() != b.is_negative())];
        for (place, factor) in short.iter_u64_digits().enumerate() {
            add_row(part, place, factor, long.iter_u64_digits());
        }
    }

    /// Adds `value`·2^(64·`places`), rounded towards zero.
    pub fn add(&mut self, value: &BigInt, places: i64) {
        let distance = usize::try_from(places.unsigned_abs()).unwrap_or(usize::MAX);
        let (part, mut limbs) =
            (&mut self.parts[usize::from(value.is_negative())], value.iter_u64_digits());
        if places >= 0 {
            add_row(part, distance, 1, limbs);
        } else if limbs.nth(distance - 1).is_some() {
            add_row(part, 0, 1, limbs);
        }
    }

    /// Moves the sum to `target`, without its `dropped` lowest limbs, and starts again from zero.
    pub fn take_into(&mut self, target: &mut BigInt, dropped: usize) {
        let [positive, negative] = &mut self.parts;
        let length = positive.len().max(negative.len()).max(dropped + 1);
        positive.resize(length, 0);
        if !negative.is_empty() {
            negative.resize(length, 0);
            let mut borrow = false;
            for (limb, minus) in positive.iter_mut().zip(negative.drain(..)) {
                let (difference, first) = limb.overflowing_sub(minus);
                let (difference, second) = difference.overflowing_sub(borrow.into());
                (*limb, borrow) = (difference, first || second);
            }
        }
        assign_twos_complement(target, &mut positive[dropped..]);
        positive.clear();
    }
}

/// Adds `factor` times the number with these `limbs` to `sum`, from limb `place` up.
#[inline]
fn add_row(
    sum: &mut Vec<u64>,
    place: usize,
    factor: u64,
    limbs: impl ExactSizeIterator<Item = u64>,
) {
    let length = limbs.len();
    if sum.len() < place + length + 2 {
        sum.resize(place + length + 2, 0);
    }
    let (body, top) = sum[place..].split_at_mut(length);
    let mut carry = 0;
    for (slot, limb) in body.iter_mut().zip(limbs) {
        let total = u128::from(factor) * u128::from(limb) + u128::from(*slot) + u128::from(carry);
        (*slot, carry) = (total as u64, (total >> 64) as u64);
    }
    for slot in top {
        let overflowed;
        (*slot, overflowed) = slot.overflowing_add(carry);
        if !overflowed {
            break;
        }
        carry = 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;

    #[test]
    fn sums_agree_with_integer_arithmetic() {
        check(200, |random| {
            let (mut sum, mut found) = (Accumulator::default(), BigInt::ZERO);
            for dropped in [0, 2, 1] {
                let mut expected = BigInt::ZERO;
                for _ in 0..random.below(6) {
                    let sizes = [(); 3].map(|()| random.pick(&[1, 64, 128, 300, 3000]));
                    let ([a, b, c], places) =
                        (sizes.map(|bits| random.integer(bits)), random.between(-3, 3));
                    sum.add_product(&a, &b);
                    sum.add(&c, places);
                    expected += a * b + (c << (64 * (places + 3))) / (BigInt::from(1) << 192);
                }
                sum.take_into(&mut found, dropped);
                assert_eq!(found, expected >> (64 * dropped));
            }
        });
    }
}
