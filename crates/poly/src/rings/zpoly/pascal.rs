//! Pascal's triangle on long integers: round after round of sums of neighbours.
//!
//! The numbers are cut into signed digits, and all digits of one weight lie side by side. A round is
//! then a plain vector sum, and carries wait until the spare bits of a word are used up.

use std::collections::VecDeque;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::arith::integer::assign_twos_complement;
use crate::arith::small;

/// The bits of a digit.
pub const DIGIT_BITS: usize = 48;
const DIGIT_MASK: i64 = (1 << DIGIT_BITS) - 1;
/// Rounds that a word has room for.
const ROUNDS_PER_CARRY: usize = 12;

/// A list of integers.
pub struct Pascal {
    /// Digit d of number i is `planes[d][i]`. The last plane has room for `DIGIT_BITS` more rounds.
    planes: VecDeque<Vec<i64>>,
    rounds: usize,
    limbs: Vec<u64>,
}

impl Pascal {
    pub fn new(values: &[BigInt]) -> Self {
        let bits = values.iter().map(BigInt::bits).max().unwrap_or(0);
        let count = (0..).take_while(|digits| digits * DIGIT_BITS as u64 <= bits).count() + 1;
        let mut planes = vec![vec![0; values.len()]; count];
        for (place, value) in values.iter().enumerate() {
            let (mut source, mut buffer, mut held) = (value.iter_u64_digits(), 0_u128, 0);
            let sign = if value.is_negative() { -1 } else { 1 };
            for plane in &mut planes {
                if held < DIGIT_BITS {
                    buffer |= u128::from(source.next().unwrap_or(0)) << held;
                    held += 64;
                }
                plane[place] = sign * (buffer as i64 & DIGIT_MASK);
                (buffer, held) = (buffer >> DIGIT_BITS, held - DIGIT_BITS);
            }
        }
        Self { planes: planes.into(), rounds: 0, limbs: Vec::new() }
    }

    /// Adds to each number in `places` the one that followed it. A number that has once been left
    /// out after taking part must not take part again.
    pub fn add_neighbours(&mut self, places: Range<usize>) {
        for plane in &mut self.planes {
            let digits = &mut plane[places.start..=places.end];
            for place in 1..digits.len() {
                digits[place - 1] += digits[place];
            }
        }
        self.rounds += 1;
        if self.rounds.is_multiple_of(ROUNDS_PER_CARRY) {
            self.carry(places);
        }
        if self.rounds.is_multiple_of(DIGIT_BITS) {
            self.planes.push_back(vec![0; self.planes[0].len()]);
        }
    }

    fn carry(&mut self, places: Range<usize>) {
        let planes = self.planes.make_contiguous();
        for weight in 1..planes.len() {
            let (lower, upper) = planes.split_at_mut(weight);
            let pairs =
                lower[weight - 1][places.clone()].iter_mut().zip(&mut upper[0][places.clone()]);
            for (low, high) in pairs {
                *high += *low >> DIGIT_BITS;
                *low &= DIGIT_MASK;
            }
        }
    }

    /// Divides the numbers of the last round by 2^`DIGIT_BITS`, rounding down. The count of rounds
    /// must be a positive multiple of `DIGIT_BITS`.
    pub fn drop_lowest_digit(&mut self) {
        self.planes.pop_front();
    }

    /// The number at `place`.
    pub fn value(&mut self, place: usize) -> BigInt {
        let (mut buffer, mut held, mut carry) = (0_u128, 0, 0);
        self.limbs.clear();
        // Three more digits flush the carry and extend the sign.
        for digit in self.planes.iter().map(|plane| plane[place]).chain([0; 3]) {
            carry += digit;
            buffer |= ((carry & DIGIT_MASK) as u128) << held;
            (carry, held) = (carry >> DIGIT_BITS, held + DIGIT_BITS);
            if held >= 64 {
                self.limbs.push(buffer as u64);
                (buffer, held) = (buffer >> 64, held - 64);
            }
        }
        let mut value = BigInt::ZERO;
        assign_twos_complement(&mut value, &mut self.limbs);
        value
    }
}

/// The coefficients of f(x + 1), from those of f. This is Horner's rule, by diagonals.
pub fn shift_by_one(coefficients: &[BigInt]) -> Vec<BigInt> {
    let degree = coefficients.len().saturating_sub(1);
    if let Some(words) = (degree < 63).then(|| small::words(coefficients)).flatten() {
        let mut sums: Vec<i128> = words.into_iter().map(i128::from).collect();
        for first in (0..degree).rev() {
            (first..degree).for_each(|place| sums[place] += sums[place + 1]);
        }
        return sums.into_iter().map(small::wide_integer).collect();
    }
    let mut table = Pascal::new(coefficients);
    for first in (0..degree).rev() {
        table.add_neighbours(first..degree);
    }
    (0..coefficients.len()).map(|power| table.value(power)).collect()
}

#[cfg(test)]
mod tests {
    use crate::rings::zpoly::ZPoly;
    use crate::testing::check;

    #[test]
    fn shifts_agree_with_horner() {
        check(40, |random| {
            let (length, bits) =
                (random.pick(&[1, 2, 13, 49, 110]), random.pick(&[1, 47, 48, 96, 200]));
            let (f, shift) = (random.zpoly(length, bits), random.pick(&[1, 1, -1, 0, 6]));
            let inner = ZPoly::x() + shift;
            let horner = f.coefficients().iter().rfold(ZPoly::zero(), |sum, c| sum * &inner + c);
            assert_eq!(f.taylor_shift(shift), Ok(horner));
        });
    }

    #[test]
    fn compositions_have_the_right_values() {
        check(60, |random| {
            // Long shifts go by runs, and short compositions in words.
            let (length, inner) = match random.below(4) {
                0 => (
                    random.pick(&[66, 67, 130]),
                    ZPoly::new([random.pick(&[1 << 29, 5 - (1 << 30)]), 3]),
                ),
                _ => {
                    let length = random.below(10);
                    (1 + random.below(9), random.zpoly(length, 14))
                }
            };
            let bits = random.pick(&[1, 20, 63]);
            let (f, point) = (random.zpoly(length, bits), random.nonzero(40));
            let value = f.evaluate(inner.evaluate(&point).unwrap());
            assert!(f.compose(&inner).unwrap().evaluate(&point) == value);
        });
    }
}
