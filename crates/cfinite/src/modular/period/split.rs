//! Splitting integers within a bound on the work.

use std::collections::BTreeMap;
use std::rc::Rc;

use cfinite_poly::kernel::{Budget, integer, primes};
use cfinite_poly::{BigInt, Context, Limit};
use num_traits::ToPrimitive;

use crate::cost;
use crate::error::{Error, Result};

/// Primes below 2 to this power are found by division.
const TRIAL_BITS: u64 = 16;

/// The share of the work limit that Pollard's method may spend on one number.
const RHO_SHARE: f64 = 1e-3;

/// The steps of its first attempt; each further one has four times as many.
const FIRST_RHO_STEPS: u64 = 1 << 10;

/// A power of a positive integer, and the name of the number that it came from.
pub struct Power {
    pub base: BigInt,
    pub exponent: u64,
    name: Rc<str>,
}

impl Power {
    pub fn new(base: BigInt, exponent: u64, name: &str) -> Self {
        Self { base, exponent, name: name.into() }
    }
}

/// The primes of a modulus, with their exponents.
pub fn factorize(modulus: &BigInt, context: &Context) -> Result<BTreeMap<BigInt, u64>> {
    let (mut pending, mut factors) =
        (vec![Power::new(modulus.clone(), 1, "the modulus")], BTreeMap::new());
    while let Some(power) = pending.pop() {
        match split(&power, context)? {
            Some(parts) => pending.extend(parts),
            None => *factors.entry(power.base).or_default() += power.exponent,
        }
    }
    Ok(factors)
}

/// Powers of smaller bases whose product is `power`, or `None` if its base is prime.
pub fn split(power: &Power, context: &Context) -> Result<Option<Vec<Power>>> {
    let part = |(base, times): (BigInt, u64)| Power {
        base,
        exponent: power.exponent * times,
        name: power.name.clone(),
    };
    let parts = |parts: Vec<(BigInt, u64)>| Ok(Some(parts.into_iter().map(part).collect()));
    let number = &power.base;
    if let Some(word) = number.to_u64() {
        let factors = primes::factorize(word);
        if factors.contains_key(&word) {
            return Ok(None);
        }
        return parts(factors.into_iter().map(|(prime, times)| (prime.into(), times)).collect());
    }
    context.admit(cost::trial_division(number.bits()))?;
    let small = trial_division(number);
    if small.len() > 1 {
        return parts(small);
    }
    context.admit(cost::primality_test(number.bits()))?;
    context.report("factoring", 0, None)?;
    if primes::is_probable_prime(number) {
        return Ok(None);
    }
    let root = |times: u64| {
        Some((number.nth_root(times as u32), times))
            .filter(|root| integer::pow(&root.0, times) == *number)
    };
    if let Some(root) =
        primes::below((number.bits() / TRIAL_BITS + 1) as usize).into_iter().find_map(root)
    {
        return parts(vec![root]);
    }
    match rho_divisor(number, context)? {
        Some(divisor) => parts(vec![(integer::div(number, &divisor), 1), (divisor, 1)]),
        None => Err(Error::Unfactored { name: power.name.to_string(), cofactor: number.clone() }),
    }
}

/// The small primes of `number` with their exponents, and then what is left of it.
fn trial_division(number: &BigInt) -> Vec<(BigInt, u64)> {
    let (mut rest, mut parts) = (number.clone(), Vec::new());
    for prime in primes::below(1 << TRIAL_BITS).into_iter().map(BigInt::from) {
        let mut times = 0;
        while let Some(quotient) = integer::div_exact(&rest, &prime) {
            (rest, times) = (quotient, times + 1);
        }
        parts.extend((times > 0).then_some((prime, times)));
    }
    parts.push((rest, 1));
    parts
}

/// A proper divisor of a composite number, by Pollard's method.
fn rho_divisor(number: &BigInt, context: &Context) -> Result<Option<BigInt>> {
    let allowed = RHO_SHARE * context.allowed(Limit::Work) as f64;
    let total = (allowed / cost::rho_step(number.bits()).work) as u64;
    let (mut done, mut steps, mut shift) = (0, FIRST_RHO_STEPS, 1);
    while done < total {
        context.report("factoring", done, Some(total))?;
        steps = steps.min(total - done);
        if let Some(divisor) = primes::rho_divisor(number, shift, steps) {
            return Ok(Some(divisor));
        }
        (done, steps, shift) = (done + steps, steps.saturating_mul(4), shift + 1);
    }
    Ok(None)
}
