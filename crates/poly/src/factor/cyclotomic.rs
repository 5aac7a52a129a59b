//! Cyclotomic polynomials, and finding those that divide a polynomial.

use std::iter::successors;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::arith::primes;
use crate::arith::word::Field;
use crate::base::context::Context;
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;

/// k/φ(k) stays below this for all k under 10^16.
const MAX_TOTIENT_RATIO: usize = 7;
/// The largest common multiple of the orders that are tested modulo one prime. It leaves room in a
/// word for a million candidates.
const MAX_PERIOD: u64 = 1 << 44;
/// Above this, a polynomial seldom vanishes modulo the prime by accident.
const MIN_PRIME: u64 = 1 << 30;

/// The cyclotomic polynomial Φ_k, whose roots have order exactly `k`; Φ_1 is x − 1.
///
/// No limit is checked. Panics if `k` is zero.
pub fn cyclotomic(k: usize) -> ZPoly {
    assert!(k > 0, "no root of unity has order 0");
    if k == 1 {
        return ZPoly::from_iter([-1, 1]);
    }
    let radical = prime_divisors(k).iter().product();
    let degree = totient(radical);
    // The coefficients read the same from both ends.
    let mut half = vec![BigInt::ZERO; degree / 2 + 1];
    half[0] = BigInt::one();
    multiply_series(&mut half, radical, false);
    let whole: ZPoly = (0..=degree).map(|power| &half[power.min(degree - power)]).collect();
    whole.inflated(k / radical)
}

/// The work of multiplying or dividing `length` terms of a series by Φ_k.
pub fn series_cost(k: usize, length: usize) -> Cost {
    cost::cyclotomic_series(prime_divisors(k).len(), length)
}

/// The rising orders k of the Φ_k that divide the square-free `f`, and `f` over their product.
pub fn split_cyclotomic(f: &ZPoly, context: &Context) -> Result<(Vec<usize>, ZPoly)> {
    let zeros = f.valuation();
    let (orders, rest) = split(&f.unshifted(zeros), &Meter::new(context))?;
    Ok((orders, rest.shifted(zeros)))
}

/// [`split_cyclotomic`] for f(0) ≠ 0.
pub fn split(f: &ZPoly, meter: &Meter) -> Result<(Vec<usize>, ZPoly)> {
    let step = stride(f);
    if step == 0 {
        return Ok((Vec::new(), f.clone()));
    }
    let f = f.decimated(0, step);
    // The inverse of a root of unity is a conjugate of it.
    let (mut symmetric, other, _) = meter.cofactors(&f, &f.reversed(f.len()))?;
    meter.admit(cost::cyclotomic_search(symmetric.len()))?;
    let mut orders = Vec::new();
    let mut k = 0;
    while k < MAX_TOTIENT_RATIO * (symmetric.len() - 1) {
        // One prime serves as many orders as its group has room for.
        let (mut batch, mut period) = (Vec::new(), 1u64);
        while period <= MAX_PERIOD / (k as u64 + 1) && k < MAX_TOTIENT_RATIO * symmetric.len() {
            k += 1;
            if totient(k) < symmetric.len() {
                batch.push(k);
                period = period.lcm(&(k as u64));
            }
        }
        for order in suspects(&symmetric, batch, period, meter)? {
            meter.charge(series_cost(order, symmetric.len()))?;
            if let Some(quotient) = divide(&symmetric, order) {
                symmetric = quotient;
                // The orders of those roots of unity whose `step`-th power has this order.
                let multiples = divisors(step).into_iter().filter(|d| (step / d).gcd(&order) == 1);
                orders.extend(multiples.map(|d| d * order));
            }
        }
    }
    orders.sort_unstable();
    Ok((orders, (symmetric * other).inflated(step)))
}

/// Those `orders` k for which `f` vanishes at an element of order k modulo a prime, as it must if
/// Φ_k divides it. They all divide `period`.
fn suspects(f: &ZPoly, mut orders: Vec<usize>, period: u64, meter: &Meter) -> Result<Vec<usize>> {
    meter.charge(cost::cyclotomic_suspects(f.len(), f.height(), orders.len()))?;
    let mut candidates = (MIN_PRIME / period + 1..).map(|multiple| multiple * period + 1);
    let field = Field::new(candidates.find(|&n| primes::is_prime(n)).expect("Dirichlet's theorem"));
    let image = field.reduce_all(f.coefficients());
    let block = image.len().isqrt();
    orders.retain(|&k| {
        let primes = prime_divisors(k);
        let root = (2..)
            .map(|base| field.pow(base, (field.modulus() - 1) / k as u64))
            .find(|&root| primes.iter().all(|q| field.pow(root, (k / q) as u64) != 1))
            .expect("the group is cyclic");
        let powers = successors(Some(1), |&power| Some(field.mul(power, root)));
        let powers: Vec<u64> = powers.take(block + 1).collect();
        let horner =
            |value, run| field.add(field.mul(value, powers[block]), field.dot(run, &powers));
        image.chunks(block).rev().fold(0, horner) == 0
    });
    Ok(orders)
}

/// f/Φ_k, if that is a polynomial.
fn divide(f: &ZPoly, k: usize) -> Option<ZPoly> {
    let degree = f.degree()?.checked_sub(totient(k))?;
    let mut series = f.coefficients().to_vec();
    multiply_series(&mut series, k, true);
    series[degree + 1..].iter().all(BigInt::is_zero).then(|| series.into())
}

/// Multiplies a truncated series by Φ_k = ±∏ (1 − x^d)^μ(k/d), or by its `inverse`.
fn multiply_series(series: &mut [BigInt], k: usize, inverse: bool) {
    let mut binomials = vec![(k, inverse)];
    for prime in prime_divisors(k) {
        binomials.extend(binomials.clone().into_iter().map(|(d, below)| (d / prime, !below)));
    }
    let length = series.len();
    for (d, below) in binomials {
        let mut step = |power: usize| {
            let (low, high) = series.split_at_mut(power);
            if below { high[0] += &low[power - d] } else { high[0] -= &low[power - d] }
        };
        let powers = d..length;
        if below { powers.for_each(&mut step) } else { powers.rev().for_each(&mut step) }
    }
    if k == 1 {
        series.iter_mut().for_each(|c| *c = -std::mem::take(c));
    }
}

fn prime_divisors(k: usize) -> Vec<usize> {
    primes::factorize(k as u64).into_keys().map(|prime| prime as usize).collect()
}

/// Euler's φ(k), the degree of Φ_k.
pub fn totient(k: usize) -> usize {
    prime_divisors(k).iter().fold(k, |count, prime| count / prime * (prime - 1))
}

/// The divisors of a positive number, in no order.
pub fn divisors(k: usize) -> Vec<usize> {
    let small = (1..=k.isqrt()).filter(|&d| k.is_multiple_of(d));
    small.flat_map(|d| [Some(d), (d * d < k).then_some(k / d)]).flatten().collect()
}
