//! Euclid's algorithm by the half-gcd (von zur Gathen and Gerhard, Modern Computer Algebra, 11.1).

use super::berlekamp_massey::Profile;
use super::divide::div_rem;
use super::matrix::Steps;
use super::mul::{mul, mul_work};
use super::{invert, monic, reversed, scaled, sub, trimmed};
use crate::arith::word::Field;
use crate::base::tuning::{FP_GCD_MIN_LEN, FP_HALF_GCD_MIN_LEN};

type Pair = [Vec<u64>; 2];

/// One division step on the pair, recorded in `steps`.
fn step(field: Field, pair: &mut Pair, steps: &mut Steps) {
    let (quotient, remainder) = div_rem(field, &pair[0], &pair[1]);
    pair[0] = remainder;
    pair.swap(0, 1);
    let [upper, lower] = &mut steps.0;
    for (upper, lower) in upper.iter_mut().zip(&*lower) {
        *upper = sub(field, upper, &mul(field, &quotient, lower));
    }
    steps.0.swap(0, 1);
}

fn applied(field: Field, steps: &Steps, a: &[u64], b: &[u64]) -> Pair {
    let [pair] = steps.apply(field, [[a, b]], 0..a.len());
    pair.map(trimmed)
}

/// The steps from (a, b), deg a ≥ deg b, to the remainders with deg c ≥ deg a − `drop` > deg d.
/// They depend only on the leading 2·`drop` + 1 coefficients.
fn half_gcd(field: Field, a: &[u64], b: &[u64], drop: usize) -> Steps {
    if b.is_empty() || b.len() + drop < a.len() {
        return Steps::identity();
    }
    let cut = a.len().saturating_sub(2 * drop + 1);
    let (a, b) = (&a[cut..], &b[cut..]);
    let unfinished = |pair: &Pair| !pair[1].is_empty() && pair[1].len() + drop >= a.len();
    if drop < FP_HALF_GCD_MIN_LEN {
        let (mut pair, mut steps) = ([a.to_vec(), b.to_vec()], Steps::identity());
        while unfinished(&pair) {
            step(field, &mut pair, &mut steps);
        }
        return steps;
    }
    let mut steps = half_gcd(field, a, b, drop / 2);
    let mut pair = applied(field, &steps, a, b);
    if !unfinished(&pair) {
        return steps;
    }
    step(field, &mut pair, &mut steps);
    steps.then(field, &half_gcd(field, &pair[0], &pair[1], drop + pair[0].len() - a.len()))
}

/// The monic gcd; that of two zeros is zero.
pub fn gcd(field: Field, a: &[u64], b: &[u64]) -> Vec<u64> {
    let (mut a, mut b) = (a.to_vec(), b.to_vec());
    while !b.is_empty() {
        let remainder = div_rem(field, &a, &b).1;
        [a, b] = match remainder.len() < FP_GCD_MIN_LEN {
            true => [b, remainder],
            false => applied(field, &half_gcd(field, &b, &remainder, b.len() / 2), &b, &remainder),
        };
    }
    monic(field, &a)
}

/// The word operations in a gcd of this degree, modulo a transform prime.
pub fn gcd_work(length: usize) -> f64 {
    4.0 * mul_work(length) * (length as f64 + 2.0).log2()
}

/// The inverse of `a` modulo a polynomial of positive degree, if they are coprime.
pub fn inverse_mod(field: Field, a: &[u64], modulus: &[u64]) -> Option<Vec<u64>> {
    let a = div_rem(field, a, modulus).1;
    let steps = half_gcd(field, modulus, &a, modulus.len() - 1);
    let [gcd, _] = applied(field, &steps, modulus, &a);
    (gcd.len() == 1).then(|| scaled(field, &steps.0[0][1], invert(field, gcd[0])))
}

/// The same as `berlekamp_massey`, from the diagonal Padé approximant
/// at infinity: Euclid's algorithm on x^N and the reversed terms, stopped halfway.
pub fn pade(field: Field, terms: &[u64]) -> Profile {
    let count = terms.len();
    let mut power = vec![0; count + 1];
    power[count] = 1;
    let series = trimmed(reversed(terms));
    let steps = half_gcd(field, &power, &series, count / 2);
    let [_, remainder] = applied(field, &steps, &power, &series);
    let rule = reversed(&monic(field, &steps.0[1][1]));
    let failure = (remainder.len() >= rule.len()).then(|| count + rule.len() - 1 - remainder.len());
    Profile { rule, failure }
}
