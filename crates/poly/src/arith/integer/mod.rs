//! The operations that num-bigint does slowly on long numbers.

#[cfg_attr(feature = "rug", path = "gmp.rs")]
#[cfg_attr(not(feature = "rug"), path = "dashu.rs")]
mod backend;
mod decimal;
mod exact;
mod half_gcd;
mod linear;
mod newton;
mod squares;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::arith::transform::garner::{Limbs, convolve, primes_needed};
use crate::arith::transform::{Buffer, Transform};
use crate::arith::word::Field;
use crate::arith::{rows, small};
use crate::base::tuning::{
    BACKEND_DIVISION_MIN_BITS, HALF_GCD_MIN_BITS, NEWTON_DIVISION_MIN_BITS, ROW_PRODUCT_MIN_BITS,
    TRANSFORM_PRODUCT_MIN_BITS,
};

pub use decimal::{from_digits, to_decimal};
pub use exact::ExactDivisor;
pub use half_gcd::{inverse_mod, reconstruct};
pub use squares::mapped_square;

#[cfg(feature = "rug")]
pub use backend::{from_rug, to_rug};

/// The product `a·b`.
pub fn mul(a: &BigInt, b: &BigInt) -> BigInt {
    match a.bits().min(b.bits()) {
        ..ROW_PRODUCT_MIN_BITS => a * b,
        ROW_PRODUCT_MIN_BITS..TRANSFORM_PRODUCT_MIN_BITS => mul_rows(a, b),
        _ => mul_transform(a, b),
    }
}

/// The schoolbook product, several rows at a time.
fn mul_rows(a: &BigInt, b: &BigInt) -> BigInt {
    let (short, long) = if a.bits() <= b.bits() { (a, b) } else { (b, a) };
    let mut limbs = vec![0; a.iter_u64_digits().len() + b.iter_u64_digits().len()];
    let store = |limbs: &mut [u64], place: usize, carry| limbs[place] = carry as u64;
    rows::add_product(&mut limbs, short.iter_u64_digits(), || long.iter_u64_digits(), false, store);
    BigInt::from_slice(a.sign() * b.sign(), &half_limbs(&limbs))
}

/// The product of two nonzero integers as a convolution of their limbs.
pub fn mul_transform(a: &BigInt, b: &BigInt) -> BigInt {
    let left = a.magnitude().to_u64_digits();
    let right = (!std::ptr::eq(a, b)).then(|| b.magnitude().to_u64_digits());
    let lengths = (left.len(), right.as_ref().unwrap_or(&left).len());
    let (length, primes) =
        (lengths.0 + lengths.1 - 1, primes_needed(128, lengths.0.min(lengths.1)));
    let digits =
        convolve(Limbs(&left, &[]), right.as_deref().map(|r| Limbs(r, &[])), 0..length, primes);
    drop((left, right));
    let mut product = BigInt::ZERO;
    digits.carry(length, |_, limbs| {
        product.assign_from_slice(a.sign() * b.sign(), &half_limbs(limbs))
    });
    product
}

/// The product of short factors, which are gathered into words.
pub fn product_of_words(factors: impl Iterator<Item = u64>) -> BigInt {
    let (mut product, mut word) = (BigInt::one(), 1_u64);
    for factor in factors {
        word = word.checked_mul(factor).unwrap_or_else(|| {
            product *= word;
            factor
        });
    }
    product * word
}

/// Overwrites `spectrum` with the transform of a number's limbs, each with its sign.
fn transform_limbs(value: &BigInt, transform: &Transform, spectrum: &mut Buffer) {
    let limbs = value.magnitude().to_u64_digits();
    let signs = vec![-1; if value.is_negative() { limbs.len().next_multiple_of(4) } else { 0 }];
    transform.forward(&limbs, &signs, false, spectrum);
}

/// `base` to the power `exponent`; the caller has checked that it fits.
pub fn pow(base: &BigInt, exponent: u64) -> BigInt {
    let Some(twos) = base.trailing_zeros().filter(|_| exponent > 0) else {
        return BigInt::from(u8::from(exponent == 0));
    };
    if let Some(power) = small::word(base)
        .zip(u32::try_from(exponent).ok())
        .and_then(|(base, exponent)| base.checked_pow(exponent))
    {
        return power.into();
    }
    let odd = base >> twos;
    let mut power = odd.clone();
    for bit in (0..exponent.ilog2()).rev() {
        power = mul(&power, &power);
        if exponent >> bit & 1 == 1 {
            power = mul(&power, &odd);
        }
    }
    power << (twos * exponent)
}

/// Quotient and remainder, rounding towards zero. Panics if `b` is zero.
pub fn div_rem(a: &BigInt, b: &BigInt) -> (BigInt, BigInt) {
    let quotient_bits = a.bits().saturating_sub(b.bits());
    if b.bits().min(quotient_bits) < NEWTON_DIVISION_MIN_BITS {
        return div_rem_backend(a, b);
    }
    // Two rounds with a reciprocal of half the length cost less than one with the whole.
    let rounds = quotient_bits.div_ceil(b.bits()) + u64::from(2 * quotient_bits > b.bits());
    let (quotient, remainder) =
        newton::Reciprocal::new(&b.abs(), quotient_bits.div_ceil(rounds)).div_rem(&a.abs());
    let signed = |sign, value: BigInt| BigInt::from_biguint(sign, value.into_parts().1);
    (signed(a.sign() * b.sign(), quotient), signed(a.sign(), remainder))
}

fn div_rem_backend(a: &BigInt, b: &BigInt) -> (BigInt, BigInt) {
    if b.bits().min(a.bits().saturating_sub(b.bits())) < BACKEND_DIVISION_MIN_BITS {
        return a.div_rem(b);
    }
    let (quotient, remainder) = backend::div_rem(a.magnitude(), b.magnitude());
    (BigInt::from_biguint(a.sign() * b.sign(), quotient), BigInt::from_biguint(a.sign(), remainder))
}

/// The quotient, rounded towards zero. Panics if `b` is zero.
pub fn div(a: &BigInt, b: &BigInt) -> BigInt {
    if b.is_one() { a.clone() } else { div_rem(a, b).0 }
}

/// The quotient, if `b` is nonzero and divides `a`.
pub fn div_exact(a: &BigInt, b: &BigInt) -> Option<BigInt> {
    let (quotient, remainder) = (!b.is_zero()).then(|| div_rem(a, b))?;
    remainder.is_zero().then_some(quotient)
}

/// The residue of `a` in `0..modulus`.
pub fn modulo(a: &BigInt, modulus: &BigInt) -> BigInt {
    let remainder = div_rem(a, modulus).1;
    if remainder.is_negative() { remainder + modulus } else { remainder }
}

/// The non-negative greatest common divisor; `gcd(0, 0)` is 0.
pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    match short.magnitude().to_u64() {
        Some(0) => long.abs(),
        Some(1) => BigInt::one(),
        Some(word) => word_gcd(long, word).into(),
        None if short.bits() > HALF_GCD_MIN_BITS && !cfg!(feature = "rug") => {
            let (a, b) = half_gcd::shrink(long.abs(), short.abs(), short.bits() / 2);
            gcd(&a, &b)
        }
        None => backend::gcd(long.magnitude(), short.magnitude()).into(),
    }
}

/// The gcd with a word above 1.
pub(crate) fn word_gcd(value: &BigInt, word: u64) -> u64 {
    let rest = match value.magnitude().to_u64() {
        Some(short) => short % word,
        None => match value.magnitude().to_u128() {
            Some(double) => (double % u128::from(word)) as u64,
            None => Field::new(word).reduce(value),
        },
    };
    rest.gcd(&word)
}

/// The non-negative least common multiple.
pub fn lcm(a: &BigInt, b: &BigInt) -> BigInt {
    if a.is_zero() { BigInt::ZERO } else { mul(a, &div(b, &gcd(a, b))).abs() }
}

/// The binary logarithm of the magnitude, to double precision; minus infinity for zero.
pub fn log2(value: &BigInt) -> f64 {
    let mut limbs = value.iter_u64_digits();
    let high = limbs.next_back().unwrap_or(0) as f64;
    match limbs.next_back() {
        Some(low) => (high * 2f64.powi(64) + low as f64).log2() + 64.0 * limbs.len() as f64,
        None => high.log2(),
    }
}

/// The number whose 64-bit digits are `limbs`, least significant first.
pub fn from_limbs(limbs: &[u64]) -> BigUint {
    match *limbs {
        [word] => word.into(),
        [low, high] => (u128::from(high) << 64 | u128::from(low)).into(),
        _ => BigUint::from_slice(&half_limbs(limbs)),
    }
}

/// The 32-bit digits, which are all that num-bigint takes.
#[inline]
fn half_limbs(limbs: &[u64]) -> Cow<'_, [u32]> {
    let limbs = &limbs[..limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)];
    match cfg!(target_endian = "little") {
        true => bytemuck::cast_slice(limbs).into(),
        false => limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect(),
    }
}

/// Sets `value` to the integer that `limbs` hold in two's complement; they are overwritten.
/// Returning it instead would stall the processor on copying what it has just written.
#[inline]
pub(crate) fn assign_twos_complement(value: &mut BigInt, limbs: &mut [u64]) {
    let sign = to_magnitude(limbs);
    value.assign_from_slice(sign, &half_limbs(limbs));
}

/// Replaces a number in two's complement by its magnitude, and returns its sign; zero is positive.
#[inline]
pub(crate) fn to_magnitude(limbs: &mut [u64]) -> Sign {
    let negative = limbs.last().is_some_and(|&top| top >> 63 == 1);
    // Branch-free, since signs are as good as random. The carry seldom passes the first limb.
    let (mask, mut carry) = (u64::from(negative).wrapping_neg(), negative);
    let mut rest = limbs.iter_mut();
    for limb in rest.by_ref() {
        (*limb, carry) = (*limb ^ mask).overflowing_add(carry.into());
        if !carry {
            break;
        }
    }
    rest.for_each(|limb| *limb ^= mask);
    if negative { Sign::Minus } else { Sign::Plus }
}

/// The residue of least magnitude.
pub fn balanced_mod(a: &BigInt, modulus: &BigInt) -> BigInt {
    let residue = modulo(a, modulus);
    let other = &residue - modulus;
    if other.magnitude() < residue.magnitude() { other } else { residue }
}
