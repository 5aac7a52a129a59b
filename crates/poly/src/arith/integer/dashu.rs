//! Division and gcd by dashu.

use dashu_int::UBig;
use dashu_int::ops::{DivRem, Gcd};
use num_bigint::BigUint;

#[cfg(target_pointer_width = "64")]
fn import(value: &BigUint) -> UBig {
    UBig::from_words(&value.to_u64_digits())
}

#[cfg(target_pointer_width = "64")]
fn export(value: &UBig) -> BigUint {
    super::from_limbs(value.as_words())
}

#[cfg(not(target_pointer_width = "64"))]
fn import(value: &BigUint) -> UBig {
    UBig::from_le_bytes(&value.to_bytes_le())
}

#[cfg(not(target_pointer_width = "64"))]
fn export(value: &UBig) -> BigUint {
    BigUint::from_bytes_le(&value.to_le_bytes())
}

pub fn div_rem(a: &BigUint, b: &BigUint) -> (BigUint, BigUint) {
    let (quotient, remainder) = import(a).div_rem(import(b));
    (export(&quotient), export(&remainder))
}

pub fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    export(&import(a).gcd(import(b)))
}
