//! The Baillie–PSW test (Baillie and Wagstaff, *Lucas pseudoprimes*, 1980).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::arith::integer;
use crate::arith::word::Field;

/// Whether `n` is prime. Above 2^64 `true` is not proved, though no composite is known to pass.
pub fn is_probable_prime(n: &BigInt) -> bool {
    match n.to_u64() {
        Some(word) => super::is_prime(word),
        None => n.is_positive() && n.is_odd() && passes_base_two(n) && passes_lucas(n),
    }
}

/// Miller's test of an odd n = d·2^s + 1: 2^d = 1, or 2^(d·2^r) = −1 for some r < s.
pub(super) fn passes_base_two(n: &BigInt) -> bool {
    let minus_one = n - 1u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    let power = BigInt::from(2).modpow(&(&minus_one >> twos), n);
    power.is_one() || squares(power, twos, 0, n).any(|square| square == minus_one)
}

/// The extra strong Lucas test of an odd n = d·2^s − 1, for V(k) = P·V(k−1) − V(k−2) with the least
/// P ≥ 3 for which P² − 4 has Jacobi symbol −1: U(d) = 0 and V(d) = ±2, or V(d·2^r) = 0 for some
/// r < s − 1.
pub(super) fn passes_lucas(n: &BigInt) -> bool {
    // A square has no such P.
    if n.sqrt().pow(2) == *n {
        return false;
    }
    let p = (3..).find(|p| jacobi(p * p - 4, n) != 1).expect("only a square has no non-residue");
    if jacobi(p * p - 4, n) == 0 {
        // P + 2 is the first number to share a factor with n.
        return *n == (p + 2).into();
    }
    let (plus_one, reduce) = (n + 1u8, |value: BigInt| integer::modulo(&value, n));
    let twos = plus_one.trailing_zeros().unwrap_or(0);
    let odd = plus_one >> twos;
    // V(2k) = V(k)² − 2 and V(2k+1) = V(k)·V(k+1) − P.
    let (mut value, mut next) = (BigInt::from(2), BigInt::from(p));
    for bit in (0..odd.bits()).rev() {
        let between = reduce(&value * &next - p);
        (value, next) = match odd.bit(bit) {
            true => (between, reduce(&next * &next - 2u8)),
            false => (reduce(&value * &value - 2u8), between),
        };
    }
    // (P² − 4)·U(d) = 2·V(d+1) − P·V(d).
    let at_two = value == BigInt::from(2) || &value + 2u8 == *n;
    (at_two && reduce(next * 2u8 - &value * p).is_zero())
        || squares(value, twos - 1, 2, n).any(|square| square.is_zero())
}

/// `count` values from `first` on, each the square of the last less `shift`, modulo n.
fn squares(first: BigInt, count: u64, shift: u8, n: &BigInt) -> impl Iterator<Item = BigInt> {
    let square = move |value: &BigInt| Some(integer::modulo(&(value * value - shift), n));
    std::iter::successors(Some(first), square).zip(0..count).map(|(value, _)| value)
}

/// The Jacobi symbol (a/n), for a ≥ 2 and an odd n, by quadratic reciprocity.
fn jacobi(mut a: u64, n: &BigInt) -> i8 {
    // For a fixed a, the symbol depends only on n modulo 4a.
    let (mut n, mut sign) = (Field::new(4 * a).reduce(n), 1);
    a %= n;
    while a > 0 {
        let twos = a.trailing_zeros();
        a >>= twos;
        if (twos % 2 == 1 && matches!(n % 8, 3 | 5)) != (a % 4 == 3 && n % 4 == 3) {
            sign = -sign;
        }
        (a, n) = (n % a, a);
    }
    if n == 1 { sign } else { 0 }
}
