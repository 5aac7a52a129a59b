//! Integers that fit machine words. The conversions do not branch on signs, which are as good as
//! random.

use std::hint::select_unpredictable;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::arith::integer::assign_twos_complement;

/// The value, if its magnitude is below 2^63.
#[inline(always)]
pub fn word(value: &BigInt) -> Option<i64> {
    let mut limbs = value.iter_u64_digits();
    let (count, magnitude) = (limbs.len(), limbs.next().unwrap_or(0) as i64);
    let signed = select_unpredictable(value.is_negative(), magnitude.wrapping_neg(), magnitude);
    (count <= 1 && magnitude >= 0).then_some(signed)
}

/// All the values, if each magnitude is below 2^63.
pub fn words(values: &[BigInt]) -> Option<Vec<i64>> {
    // Growing terms end in their longest.
    values.last().map_or(Some(0), word)?;
    let mut all_fit = true;
    let converted = values.iter().map(word).inspect(|word| all_fit &= word.is_some());
    let words = converted.map(Option::unwrap_or_default).collect();
    all_fit.then_some(words)
}

/// The bits of the greatest magnitude.
pub fn height(words: &[i64]) -> u32 {
    u64::BITS - words.iter().fold(0, |all, word| all | word.unsigned_abs()).leading_zeros()
}

/// The same number as a `BigInt`.
#[inline(always)]
pub fn integer(word: i64) -> BigInt {
    let magnitude = BigInt::from(word.unsigned_abs());
    if word < 0 { -magnitude } else { magnitude }
}

/// The same for two words.
#[inline]
pub fn wide_integer(value: i128) -> BigInt {
    if let Ok(word) = i64::try_from(value) {
        return integer(word);
    }
    let mut long = BigInt::ZERO;
    assign_twos_complement(&mut long, &mut [value as u64, (value >> 64) as u64]);
    long
}

/// a_0·b_n + a_1·b_(n−1) + …, where b_n ends `b`; as far as the shorter goes. The sum must fit.
#[inline(always)]
pub fn dot_reversed(a: &[i64], b: &[i64]) -> i128 {
    let products = a.iter().zip(b.iter().rev()).map(|(&a, &b)| i128::from(a) * i128::from(b));
    products.fold(0, i128::wrapping_add)
}

/// The bits that a sum of `count` numbers can have beyond those of the longest.
#[inline]
pub fn carry_bits(count: usize) -> u32 {
    usize::BITS - count.saturating_sub(1).leading_zeros()
}

/// The quotient, if the nonzero `divisor` leaves no remainder.
#[inline]
pub fn div_exact(value: i128, divisor: i64) -> Option<i128> {
    // Dividing two words is a call, and several times as slow.
    let quotient = match i64::try_from(value).ok().and_then(|word| word.checked_div(divisor)) {
        Some(quotient) => quotient.into(),
        None => value.checked_div(divisor.into())?,
    };
    (quotient.wrapping_mul(divisor.into()) == value).then_some(quotient)
}
