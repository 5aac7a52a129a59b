//! Decimal digits, by halving at the powers 10^(n·2^k).

use num_bigint::BigInt;
use num_traits::Signed;

use super::newton::Reciprocal;
use super::{div_rem, from_limbs, mul, pow};
use crate::arith::word::{Field, wide};
use crate::base::tuning::{
    DECIMAL_READ_MAX_DIGITS, DECIMAL_WRITE_MAX_DIGITS, SHARED_RECIPROCAL_MIN_BITS,
};

/// The most digits that a word can hold, and 10 to that power.
const GROUP: usize = 19;
const RADIX: u64 = 10_u64.pow(GROUP as u32);

/// An n of at most `leaf`, and each 5^(n·2^k) that halving so many `digits` down to n needs.
/// The powers of 2 that go with them are shifts.
fn ladder(digits: usize, leaf: usize) -> (usize, Vec<BigInt>) {
    let levels = digits.div_ceil(leaf).next_power_of_two().ilog2();
    let (width, mut powers) = (digits.div_ceil(1 << levels), Vec::new());
    for _ in 0..levels {
        let first = || pow(&5.into(), width as u64);
        powers.push(powers.last().map_or_else(first, |last| mul(last, last)));
    }
    (width, powers)
}

/// Reads one or more ASCII digits, and nothing else.
pub fn from_digits(digits: &str) -> Option<BigInt> {
    // Without an early exit, the test vectorises.
    let is_valid = digits.bytes().fold(!digits.is_empty(), |all, byte| all & byte.is_ascii_digit());
    is_valid.then(|| match digits.len() {
        ..=GROUP => read_group(digits.as_bytes()).into(),
        count => {
            let (width, powers) = ladder(count, DECIMAL_READ_MAX_DIGITS);
            read(digits.as_bytes(), width, &powers)
        }
    })
}

fn read(digits: &[u8], width: usize, powers: &[BigInt]) -> BigInt {
    let Some((power, lower)) = powers.split_last() else { return read_by_rows(digits) };
    let places = width << lower.len();
    let (high, low) = digits.split_at(digits.len().saturating_sub(places));
    (mul(&read(high, width, lower), power) << places) + read(low, width, lower)
}

fn read_group(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |value, &digit| 10 * value + u64::from(digit - b'0'))
}

fn read_by_rows(digits: &[u8]) -> BigInt {
    let (first, groups) = digits.as_rchunks::<GROUP>();
    let mut limbs = Vec::with_capacity(groups.len() + 1);
    limbs.push(read_group(first));
    for group in groups {
        let mut carry = read_group(group);
        for limb in &mut limbs {
            let total = wide(*limb, RADIX).wrapping_add(carry.into());
            (*limb, carry) = (total as u64, (total >> 64) as u64);
        }
        limbs.push(carry);
    }
    from_limbs(&limbs).into()
}

/// The decimal digits, after a minus sign if there is one.
pub fn to_decimal(value: &BigInt) -> String {
    if let Ok(short) = i128::try_from(value) {
        return short.to_string();
    }
    // 10 to this power exceeds the value.
    let most = (value.bits() as f64 * std::f64::consts::LOG10_2) as usize + 2;
    let (width, powers) = ladder(most, DECIMAL_WRITE_MAX_DIGITS);
    // The highest power divides only once.
    let is_shared = |level: usize| {
        level + 1 < powers.len() && powers[level].bits() >= SHARED_RECIPROCAL_MIN_BITS
    };
    let reciprocal = |level: usize| {
        let quotient_bits = powers[level].bits() + (width << level) as u64;
        is_shared(level).then(|| Reciprocal::new(&powers[level], quotient_bits))
    };
    let divisors: Vec<_> =
        (0..powers.len()).map(|level| (&powers[level], reciprocal(level))).collect();
    let mut text = vec![b'0'; 1 + (width << powers.len())];
    write(value.abs(), &mut text[1..], &divisors);
    let mut first = text.iter().position(|&digit| digit != b'0').expect("the value is not zero");
    if value.is_negative() {
        first -= 1;
        text[first] = b'-';
    }
    text.drain(..first);
    String::from_utf8(text).expect("digits are ASCII")
}

/// Writes a value that fits the `slots`, which hold zeros.
fn write(value: BigInt, slots: &mut [u8], divisors: &[(&BigInt, Option<Reciprocal>)]) {
    let Some(((power, reciprocal), lower)) = divisors.split_last() else {
        return write_by_rows(&value, slots);
    };
    let places = slots.len() / 2;
    let top = &value >> places;
    let bottom = value - (&top << places);
    let (quotient, remainder) = match reciprocal {
        Some(reciprocal) => reciprocal.div_rem(&top),
        None => div_rem(&top, power),
    };
    drop(top);
    let (high, low) = slots.split_at_mut(places);
    write(quotient, high, lower);
    write((remainder << places) + bottom, low, lower);
}

fn write_by_rows(value: &BigInt, slots: &mut [u8]) {
    let (field, mut limbs) = (Field::new(RADIX), value.magnitude().to_u64_digits());
    // Each division waits for its own remainder, so several share a pass.
    for groups in slots.rchunks_mut(4 * GROUP) {
        let mut rests = [0; 4];
        for limb in limbs.iter_mut().rev() {
            rests.iter_mut().for_each(|rest| (*limb, *rest) = field.div_rem(*rest, *limb));
        }
        while limbs.pop_if(|top| *top == 0).is_some() {}
        groups.rchunks_mut(GROUP).zip(rests).for_each(|(group, rest)| write_group(rest, group));
    }
}

fn write_group(value: u64, slots: &mut [u8]) {
    let mut digits = [0; GROUP + 1];
    let parts = [value / 10_u64.pow(10), value % 10_u64.pow(10)];
    for (part, digits) in parts.into_iter().zip(digits.as_chunks_mut::<10>().0) {
        let fives = [part / 100_000, part % 100_000];
        for (five, digits) in fives.into_iter().zip(digits.as_chunks_mut::<5>().0) {
            // As a fraction of 10^4, rounded up, it gives a digit for each product with 10.
            let mut fraction = five * ((1 << 32) / 10_000 + 1);
            for digit in digits {
                *digit = b'0' + (fraction >> 32) as u8;
                fraction = (fraction & 0xffff_ffff) * 10;
            }
        }
    }
    slots.copy_from_slice(&digits[GROUP + 1 - slots.len()..]);
}
