//! Division and gcd by GMP.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Signed;
use rug::Integer;
use rug::integer::Order;

fn import(value: &BigUint) -> Integer {
    Integer::from_digits(&value.to_u64_digits(), Order::Lsf)
}

fn export(value: &Integer) -> BigUint {
    // `to_digits` needs rug's feature `std`, which its older versions lack.
    let mut limbs = vec![0u64; value.significant_digits::<u64>()];
    value.write_digits(&mut limbs, Order::Lsf);
    super::from_limbs(&limbs)
}

/// The same integer, as GMP holds it.
pub fn to_rug(value: &BigInt) -> Integer {
    let magnitude = import(value.magnitude());
    if value.is_negative() { -magnitude } else { magnitude }
}

/// The same integer, as num-bigint holds it.
pub fn from_rug(value: &Integer) -> BigInt {
    BigInt::from_biguint(if *value < 0 { Sign::Minus } else { Sign::Plus }, export(value))
}

pub fn div_rem(a: &BigUint, b: &BigUint) -> (BigUint, BigUint) {
    let (quotient, remainder) = import(a).div_rem(import(b));
    (export(&quotient), export(&remainder))
}

pub fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    export(&import(a).gcd(&import(b)))
}
