//! Primes: telling them, listing them, and splitting integers into them.

mod probable;
mod rho;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use probable::is_probable_prime;
pub use rho::rho_divisor;

use crate::arith::word::Field;

/// The primes that are tried as divisors before any other test.
const SMALL: [u64; 18] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];

/// The least composite number with no divisor in [`SMALL`].
const LEAST_ROUGH_COMPOSITE: u64 = 67 * 67;

/// Whether a word is prime. The answer is proved: no composite word is a strong probable prime to
/// all the bases that are tried (Jaeschke, 1993, for 32 bits; Sinclair, 2011, for 64).
pub fn is_prime(n: u64) -> bool {
    if let Some(&prime) = SMALL.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == prime;
    }
    if n < LEAST_ROUGH_COMPOSITE {
        return n > 1;
    }
    let field = Field::new(n);
    match n >> 32 {
        0 => passes_strong_tests(field, [2, 7, 61]),
        // Nearly every composite fails at base 2.
        _ => {
            passes_strong_tests(field, [2])
                && passes_strong_tests(field, [325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022])
        }
    }
}

/// Miller's test of an odd modulus d·2^s + 1: each base b, which is below the modulus, has b^d = 1
/// or b^(d·2^r) = −1 for some r < s. The bases go side by side, so that no product waits.
fn passes_strong_tests<const N: usize>(field: Field, bases: [u64; N]) -> bool {
    let minus_one = field.modulus() - 1;
    let twos = minus_one.trailing_zeros();
    let (odd, mut powers) = (minus_one >> twos, bases);
    for bit in (0..odd.ilog2()).rev() {
        powers = powers.map(|power| field.mul(power, power));
        if odd >> bit & 1 == 1 {
            powers = std::array::from_fn(|i| field.mul(powers[i], bases[i]));
        }
    }
    powers.into_iter().all(|power| {
        let squares = std::iter::successors(Some(power), |&power| Some(field.mul(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == minus_one)
    })
}

/// The primes below `bound`, rising, by the sieve of Eratosthenes.
pub fn below(bound: usize) -> Vec<u64> {
    let (mut composite, mut primes) = (vec![false; bound], Vec::new());
    for n in 2..bound {
        if !composite[n] {
            primes.push(n as u64);
            (n.saturating_mul(n)..bound).step_by(n).for_each(|multiple| composite[multiple] = true);
        }
    }
    primes
}

/// The primes of a positive word, with their exponents.
pub fn factorize(mut n: u64) -> BTreeMap<u64, u64> {
    assert!(n > 0, "zero has no factorisation");
    let mut factors = BTreeMap::new();
    for prime in SMALL {
        while n.is_multiple_of(prime) {
            n /= prime;
            *factors.entry(prime).or_default() += 1;
        }
    }
    let mut pending = Vec::from_iter((n > 1).then_some(n));
    while let Some(n) = pending.pop() {
        if is_prime(n) {
            *factors.entry(n).or_default() += 1;
        } else {
            let divisor = rho::word_divisor(n);
            pending.extend([divisor, n / divisor]);
        }
    }
    factors
}
