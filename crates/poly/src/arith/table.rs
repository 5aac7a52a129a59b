//! A list of integers that are replaced, one at a time, by sums of words times their neighbours.
//!
//! Each is a row of signed digits in base 2^64. So signs need no care, a short number is padded with
//! zeros, and a digit of a sum is a plain dot product down a column.

use num_bigint::{BigInt, Sign};
use num_traits::Signed;

use crate::arith::transform::lanes::{Plain, with_wide_lanes};
use crate::arith::word::inverse_of_odd;
use crate::arith::{integer, small};
use crate::base::tuning::TABLE_LANES_MIN_DIGITS;

/// The magnitudes of the weights in a sum add up to at most so many bits.
const WEIGHT_BITS: u32 = 62;

/// Long rows are padded to a multiple of so many digits, which vector loops take in one turn.
const RUN: usize = 32;

/// A sum of up to so many earlier rows runs along them, which suits long numbers.
pub const FEW_ROWS: usize = 3;

/// The `values` from the last to the first, if they can be the weights of a sum even when each is
/// multiplied by up to `factor`.
pub fn weights(values: &[BigInt], factor: usize) -> Option<Vec<i64>> {
    let mut words = small::words(values)?;
    words.reverse();
    let bits = small::height(&words) + small::carry_bits(words.len()) + small::carry_bits(factor);
    (bits <= WEIGHT_BITS).then_some(words)
}

/// A fixed count of integers.
pub struct Table {
    /// Digit d of row r is at r·`stride` + d.
    digits: Vec<i64>,
    rows: usize,
    stride: usize,
    /// For each column in use, a row before which it and all later columns are zero.
    starts: Vec<usize>,
    limbs: Vec<u64>,
}

/// Takes the lowest digit out of `sum`, and leaves what is carried.
#[inline(always)]
fn take_digit(sum: &mut i128) -> i64 {
    let digit = *sum as i64;
    *sum = ((*sum >> 64) as i64).wrapping_sub(digit >> 63).into();
    digit
}

#[inline(always)]
fn add_product(sum: i128, a: i64, b: i64) -> i128 {
    sum.wrapping_add(i128::from(a).wrapping_mul(b.into()))
}

/// Writes the sum of up to four `rows` by halves of digits, which vectorises, and returns its carry.
/// It gives up if the weights are long, or if a carry passes beyond the next digit, which is rare.
fn combine_in_lanes<const N: usize>(
    target: &mut [i64],
    rows: [&[i64]; N],
    weights: [i64; N],
) -> Option<i64> {
    if small::height(&weights) > 28 {
        return None;
    }
    let (weights, bias) = (weights.map(|weight| weight as i32), weights.iter().sum::<i64>() << 31);
    with_wide_lanes!(Plain::new([1; 4]), |_lanes| {
        let (rows, mut carry, mut overflow) = (rows.map(|row| &row[..target.len()]), 0, 0);
        for column in 0..target.len() {
            // The sum is `high`·2^32 + `low`. The lower half of a digit is biased to have a sign.
            let (mut high, mut low) = (0_i64, bias);
            for k in 0..N {
                let (digit, weight) = (rows[k][column], i64::from(weights[k]));
                high = high.wrapping_add(weight.wrapping_mul(digit >> 32));
                low = low.wrapping_add(weight.wrapping_mul((digit as i32 ^ i32::MIN).into()));
            }
            let digit = (high << 32).wrapping_add(low);
            let sum = digit.wrapping_add(carry);
            overflow |= (digit ^ sum) & (carry ^ sum);
            (target[column], carry) =
                (sum, high.wrapping_add(low >> 32).wrapping_add(1 << 31) >> 32);
        }
        (overflow >= 0).then_some(carry)
    })
}

/// Writes the `limbs` of the magnitude of these `digits`, where `mask` is all ones if they are
/// negative. A digit lends to the one below if that is negative. Returns whether there is a zero,
/// which would pass a loan on.
#[inline(always)]
fn lend(limbs: &mut [u64], digits: &[i64], mask: i64) -> bool {
    let mut zeros = 0;
    limbs[0] = (digits[0].wrapping_add(mask) ^ mask) as u64;
    for ((limb, &digit), &lower) in limbs[1..].iter_mut().zip(&digits[1..]).zip(digits) {
        *limb = (digit as u64).wrapping_sub(lower as u64 >> 63) ^ mask as u64;
        zeros |= lower.wrapping_sub(1) & !lower;
    }
    zeros < 0
}

impl Table {
    /// So many zeros.
    pub fn new(rows: usize) -> Self {
        // Zeroed memory is slow to come by in small amounts.
        let (stride, digits) = (4, std::iter::repeat_n(0, 4 * rows).collect());
        Self { digits, rows, stride, starts: Vec::new(), limbs: Vec::new() }
    }

    /// A bound on the bits of every number so far.
    pub fn bits(&self) -> f64 {
        64.0 * self.starts.len() as f64
    }

    /// The columns that rows up to this one may use.
    #[inline]
    fn width(&self, row: usize) -> usize {
        self.starts.iter().rposition(|&start| start <= row).map_or(0, |column| column + 1)
    }

    /// Writes a digit in a column that the row may use, or in the next.
    fn put(&mut self, row: usize, column: usize, digit: i64) {
        if column >= self.stride {
            let step = if column + column / 2 < TABLE_LANES_MIN_DIGITS { 1 } else { RUN };
            let (old, new) = (self.stride, (column + column / 2).next_multiple_of(step));
            self.digits.resize(self.rows * new, 0);
            for row in (0..self.rows).rev() {
                self.digits.copy_within(row * old..(row + 1) * old, row * new);
                self.digits[row * new..][old..new].fill(0);
            }
            self.stride = new;
        }
        self.digits[row * self.stride + column] = digit;
        match self.starts.get_mut(column) {
            Some(start) => *start = row.min(*start),
            None => self.starts.push(row),
        }
    }

    /// Adds `value` to a row.
    pub fn add(&mut self, row: usize, value: &BigInt) {
        let (mut limbs, mut sum, mut column) = (value.iter_u64_digits(), 0_i128, 0);
        while limbs.len() > 0 || sum != 0 {
            let limb = i128::from(limbs.next().unwrap_or(0));
            let old =
                if column < self.stride { self.digits[row * self.stride + column] } else { 0 };
            sum += i128::from(old) + if value.is_negative() { -limb } else { limb };
            self.put(row, column, take_digit(&mut sum));
            column += 1;
        }
    }

    /// Makes a row zero.
    pub fn clear(&mut self, row: usize) {
        self.digits[row * self.stride..][..self.stride].fill(0);
    }

    /// Replaces `row` by the sum of [`weights`] times rows, where the last weight is its own and
    /// rows before `first` count as zero.
    #[inline]
    pub fn combine(&mut self, row: usize, first: usize, weights: &[i64]) {
        let weights = &weights[weights.len().saturating_sub(row + 1 - first)..];
        let width = self.width(row);
        let carry = match *weights {
            [a, 0] => self.combine_few(row, width, [a], 0),
            [a, b, 0] => self.combine_few(row, width, [a, b], 0),
            [a, b, c, 0] => self.combine_few(row, width, [a, b, c], 0),
            [a, own] => self.combine_few(row, width, [a], own),
            [a, b, own] => self.combine_few(row, width, [a, b], own),
            [a, b, c, own] => self.combine_few(row, width, [a, b, c], own),
            _ => self.combine_many(row, width, weights),
        };
        if carry != 0 {
            self.put(row, width, carry);
        }
    }

    #[inline(always)]
    fn combine_few<const N: usize>(
        &mut self,
        row: usize,
        width: usize,
        weights: [i64; N],
        own: i64,
    ) -> i64 {
        let stride = self.stride;
        let (earlier, target) = self.digits.split_at_mut(row * stride);
        let rows: [_; N] = std::array::from_fn(|k| &earlier[(row - N + k) * stride..]);
        if width >= TABLE_LANES_MIN_DIGITS && own == 0 {
            let padded = &mut target[..width.next_multiple_of(RUN)];
            let carry = combine_in_lanes(padded, rows, weights);
            // The columns past the width are zero, so the first of them gets the carry.
            let spilt = padded.get_mut(width).map_or(0, std::mem::take);
            if let Some(carry) = carry {
                return carry + spilt;
            }
        }
        let rows = rows.map(|row| &row[..width]);
        // Raised by half the base, the carry has no sign, and a column waits only two steps for it.
        let (half, mut carry) = (1 << 63, 1_u64 << 63);
        for (column, digit) in (0..width).zip(&mut target[..width]) {
            let products = (0..N).fold(0, |sum, k| add_product(sum, weights[k], rows[k][column]));
            let sum = add_product(products, own, *digit);
            let (low, overflow) = (sum as u64).overflowing_add(carry);
            carry = ((sum >> 64) as u64 ^ half).wrapping_add(overflow.into());
            *digit = (low ^ half) as i64;
        }
        (carry ^ half) as i64
    }

    fn combine_many(&mut self, row: usize, width: usize, weights: &[i64]) -> i64 {
        let (stride, mut sum) = (self.stride, 0);
        for column in (0..width).step_by(2) {
            let weights = &weights[weights.len().saturating_sub(row + 1 - self.starts[column])..];
            let rows = &self.digits[(row + 1 - weights.len()) * stride..(row + 1) * stride];
            let rows = rows.chunks_exact(stride).zip(weights);
            if column + 1 == width {
                sum = rows.fold(sum, |sum, (row, &weight)| add_product(sum, weight, row[column]));
                self.digits[row * stride + column] = take_digit(&mut sum);
                break;
            }
            // Two columns share a pass, and their sums do not wait for each other.
            let mut next = 0;
            for (row, &weight) in rows {
                sum = add_product(sum, weight, row[column]);
                next = add_product(next, weight, row[column + 1]);
            }
            self.digits[row * stride + column] = take_digit(&mut sum);
            sum += next;
            self.digits[row * stride + column + 1] = take_digit(&mut sum);
        }
        sum as i64
    }

    /// Divides a row by a positive divisor of it, from the lowest digit up.
    pub fn divide(&mut self, row: usize, divisor: i64) {
        let (width, twos) = (self.width(row), divisor.trailing_zeros());
        let (digits, odd) = (&mut self.digits[row * self.stride..][..width], divisor >> twos);
        if odd > 1 {
            let (inverse, mut rest) = (inverse_of_odd(odd as u64) as i64, 0_i128);
            for digit in digits.iter_mut() {
                rest += i128::from(*digit);
                *digit = (rest as i64).wrapping_mul(inverse);
                rest = add_product(rest, *digit, -odd) >> 64;
            }
            assert!(rest == 0, "the divisor leaves a remainder");
        }
        if twos > 0 && width > 0 {
            assert!(digits[0].trailing_zeros() >= twos, "the divisor leaves a remainder");
            let mut sum = i128::from(digits[0] >> twos);
            for column in 1..width {
                sum += i128::from(digits[column]) << (64 - twos);
                digits[column - 1] = take_digit(&mut sum);
            }
            digits[width - 1] = sum as i64;
        }
    }

    /// Moves the last `count` rows to the front. The others hold anything.
    pub fn keep_last(&mut self, count: usize) {
        let dropped = self.rows - count;
        self.digits.copy_within(dropped * self.stride.., 0);
        self.starts.iter_mut().for_each(|start| *start = start.saturating_sub(dropped));
    }

    /// The integer in a row.
    #[inline]
    pub fn value(&mut self, row: usize) -> BigInt {
        let digits = &self.digits[row * self.stride..][..self.width(row)];
        let top = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0);
        if top == 0 {
            return small::integer(digits.first().copied().unwrap_or(0));
        }
        // The magnitude of a negative x is the complement of x − 1.
        let mask = digits[top] >> 63;
        self.limbs.resize(top + 1, 0);
        let limbs = &mut self.limbs[..];
        let may_lend_on = match top < TABLE_LANES_MIN_DIGITS {
            true => lend(limbs, digits, mask),
            false => with_wide_lanes!(Plain::new([1; 4]), |_lanes| lend(limbs, digits, mask)),
        };
        if may_lend_on {
            let mut lent = mask & 1;
            for (limb, &digit) in self.limbs.iter_mut().zip(digits) {
                (*limb, lent) = ((digit.wrapping_sub(lent) ^ mask) as u64, (digit < lent).into());
            }
        }
        let sign = if mask < 0 { Sign::Minus } else { Sign::Plus };
        BigInt::from_biguint(sign, integer::from_limbs(&self.limbs))
    }

    /// All the integers.
    pub fn values(mut self) -> Vec<BigInt> {
        (0..self.rows).map(|row| self.value(row)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;

    #[test]
    fn rows_agree_with_integer_arithmetic() {
        check(300, |random| {
            let rows = 1 + random.below(9);
            let (mut table, mut twin) = (Table::new(rows), vec![BigInt::ZERO; rows]);
            for _ in 0..30 {
                let (row, bits) = (random.below(rows), random.pick(&[1, 63, 64, 127, 400, 2000]));
                let (value, first) = (random.integer(bits), random.below(row + 1));
                table.add(row, &value);
                twin[row] += value;
                assert_eq!(table.value(row), twin[row]);

                let (count, bits) = (1 + random.below(7), random.pick(&[1, 28, 30]));
                let mut factors: Vec<_> = (0..count).map(|_| random.integer(bits)).collect();
                if random.below(2) == 0 {
                    factors[0] = BigInt::ZERO;
                }
                let divisor = random.pick(&[1, 1, 3, 12, 1 << 29, (1 << 29) - 1]);
                let pairs = factors.iter().zip(twin[first..=row].iter().rev());
                twin[row] = pairs.map(|(factor, value)| factor * value).sum();
                factors.iter_mut().for_each(|factor| *factor *= divisor);
                table.combine(row, first, &weights(&factors, 1).unwrap());
                table.divide(row, divisor);
            }
            assert_eq!(table.values(), twin);
        });
    }

    #[test]
    fn a_carry_runs_through_digits_at_their_limit() {
        let all_digits =
            |digit: i64| (0..TABLE_LANES_MIN_DIGITS).fold(BigInt::ZERO, |n, _| (n << 64) + digit);
        for (digit, other) in [(i64::MAX, 1), (i64::MIN, -1)] {
            let (mut table, values) = (Table::new(3), [all_digits(digit), other.into()]);
            (0..2).for_each(|row| table.add(row, &values[row]));
            table.combine(2, 0, &[1, 1, 0]);
            assert_eq!(table.value(2), &values[0] + &values[1]);
        }
    }
}
