//! Factorials, binomial coefficients, and functions of the primes of a number.

use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::{Node, Span};
use cfinite_poly::kernel::{integer, primes};
use cfinite_poly::{BigInt, BigRational};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Bindings, Evaluator, Outcome, Surd, refuse, site, undefined};
use crate::cost;

/// A factorial or binomial is stepped to from the last one at its place, if that is so near.
const NEAR: u64 = 32;

impl Evaluator<'_> {
    pub(super) fn of_integers(&self, node: &Node, name: &str, values: &[&BigInt]) -> Outcome<Surd> {
        let span = &node.span;
        match (name, values) {
            ("factorial", [n]) => self.factorial(node, n),
            ("gamma", [n]) => self.factorial(node, &(*n - 1)),
            ("double_factorial", [n]) if **n >= -BigInt::one() => {
                self.progression_product(&Surd::integer((*n).clone()), -2, &((*n + 1) / 2), span)
            }
            ("double_factorial", [_]) => undefined(span, "a double factorial below -1"),
            ("totient", [n]) => {
                let factors = self.factors(n, span)?.into_iter();
                Ok(Surd::integer(factors.fold((*n).clone(), |rest, (p, _)| rest / p * (p - 1))))
            }
            ("moebius", [n]) => {
                let signs =
                    self.factors(n, span)?.into_values().map(|e| if e > 1 { 0 } else { -1 });
                Ok(Surd::integer(signs.product::<i8>()))
            }
            ("prime", [n]) => self.prime(n, span),
            _ => self.defined(name, values, span),
        }
    }

    /// first·(first + step)·…, with `count` factors.
    pub(super) fn progression_product(
        &self,
        first: &Surd,
        step: i8,
        count: &BigInt,
        span: &Span,
    ) -> Outcome<Surd> {
        let count = count.to_u64().unwrap_or(u64::MAX);
        self.meter.spend(cost::rising_product(count as f64, first.bits()))?;
        self.halved_product(first, step, 0..count, span)
    }

    fn halved_product(
        &self,
        first: &Surd,
        step: i8,
        places: std::ops::Range<u64>,
        span: &Span,
    ) -> Outcome<Surd> {
        let middle = places.start.midpoint(places.end);
        match places.end - places.start {
            0 => Ok(Surd::integer(1)),
            1 => Ok(first.add(&Surd::integer(BigInt::from(middle) * step))),
            _ => self.mul(
                &self.halved_product(first, step, places.start..middle, span)?,
                &self.halved_product(first, step, middle..places.end, span)?,
                span,
            ),
        }
    }

    /// to!/from! for to ≥ from, and else 1.
    fn rise(&self, from: u64, to: u64, span: &Span) -> Outcome<BigInt> {
        let product = self.progression_product(
            &Surd::integer(to),
            -1,
            &to.saturating_sub(from).into(),
            span,
        )?;
        Ok(product.into_rational().map(BigRational::into_raw).expect("the factors are integers").0)
    }

    fn factorial(&self, node: &Node, n: &BigInt) -> Outcome<Surd> {
        if n.is_negative() {
            return undefined(&node.span, "a negative integer has no factorial");
        }
        self.multinomial(node, [n.to_u64().unwrap_or(u64::MAX), 0, 0]).map(Surd::integer)
    }

    /// a!/(b!·c!), which must be an integer. In a sum or a list of terms it is mostly one short
    /// product and quotient away from the last value at the same place.
    fn multinomial(&self, node: &Node, [a, b, c]: [u64; 3]) -> Outcome<BigInt> {
        let last = self.memory.borrow_mut().multinomials.remove(&site(node));
        let is_near = |(old, _): &([u64; 3], _)| {
            old.iter().zip([a, b, c]).all(|(x, y)| x.abs_diff(y) <= NEAR)
        };
        let larger = b.max(c);
        let start = if b >= c { [larger, larger, 0] } else { [larger, 0, larger] };
        let ([x, y, z], old) = last.filter(is_near).unwrap_or((start, BigInt::one()));
        let product = |rises: [(u64, u64); 3]| {
            let times = |total, (from, to)| {
                Outcome::Ok(integer::mul(&total, &self.rise(from, to, &node.span)?))
            };
            rises.into_iter().filter(|(from, to)| from < to).try_fold(BigInt::one(), times)
        };
        let (gained, lost) =
            (product([(x, a), (b, y), (c, z)])?, product([(a, x), (y, b), (z, c)])?);
        self.meter
            .spend(cost::multiplying((old.bits() + gained.bits()) as f64, lost.bits() as f64))?;
        let value = integer::div(&integer::mul(&old, &gained), &lost);
        self.memory.borrow_mut().multinomials.insert(site(node), ([a, b, c], value.clone()));
        Ok(value)
    }

    /// top·(top − 1)·…/bottom!, which is 0 for a negative `bottom`.
    pub(super) fn binomial(&self, node: &Node, top: &Surd, bottom: &BigInt) -> Outcome<Surd> {
        let span = &node.span;
        let mut bottom = bottom.clone();
        match top.as_integer() {
            _ if bottom.is_negative() => return Ok(Surd::integer(0)),
            Some(n) if n.is_negative() => {
                let value = self.binomial(node, &Surd::integer(&bottom - n - 1), &bottom)?;
                return Ok(if bottom.is_odd() { value.neg() } else { value });
            }
            Some(n) if *n < bottom => return Ok(Surd::integer(0)),
            Some(n) => match n.to_u64().zip(bottom.to_u64()) {
                Some((n, k)) => return self.multinomial(node, [n, k, n - k]).map(Surd::integer),
                None => bottom = (n - &bottom).min(bottom),
            },
            None => {}
        }
        let falling = self.progression_product(top, -1, &bottom, span)?;
        let factorial = self.progression_product(&Surd::integer(1), 1, &bottom, span)?;
        self.mul(&falling, &self.recip(&factorial, span)?, span)
    }

    fn factors(&self, n: &BigInt, span: &Span) -> Outcome<BTreeMap<u64, u64>> {
        if n.is_negative() || n.is_zero() {
            return undefined(span, "divisors are only taken of a positive integer");
        }
        let Some(n) = n.to_u64() else { return refuse(span, "divisors are only taken below 2^64") };
        self.meter.spend(cost::factoring_word(n as f64))?;
        Ok(primes::factorize(n))
    }

    pub(super) fn divisors<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Vec<u64>> {
        let mut divisors = vec![1];
        for (prime, exponent) in self.factors(&self.integer(node, at)?, &node.span)? {
            let coprime = divisors.len();
            for _ in 0..exponent {
                let last = divisors.len() - coprime;
                divisors.extend_from_within(last..);
                divisors[last + coprime..].iter_mut().for_each(|divisor| *divisor *= prime);
            }
        }
        Ok(divisors)
    }

    fn prime(&self, place: &BigInt, span: &Span) -> Outcome<Surd> {
        if !place.is_positive() {
            return undefined(span, "the primes are counted from 1");
        }
        let place = place.to_usize().unwrap_or(usize::MAX);
        let primes = &mut self.memory.borrow_mut().primes;
        if place > primes.len() {
            // The nth prime is below n·(ln n + ln ln n) from n = 6 on (Rosser); 2n·ln n is more.
            let bound = 2.0 * (place as f64 + 6.0) * (place as f64 + 6.0).ln();
            self.meter.spend(cost::sieve(bound))?;
            *primes = primes::below(bound as usize);
        }
        Ok(Surd::integer(primes[place - 1]))
    }
}
