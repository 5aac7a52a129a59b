//! The period and preperiod of a sequence modulo an integer.
//!
//! Modulo a prime p, a root of the denominator of degree k has an order that divides p^k − 1, the
//! product of the Φ_j(p) for j | k. A multiplicity up to p^t costs a factor p^t, and passing to p^e
//! at most p^(e−1). From this multiple of the period, factors are removed while the sequence allows.
//!
//! For complexity L, the part that is not periodic is a multiple of p after L terms, and so is zero
//! modulo p^e after L·e terms.

mod split;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use cfinite_poly::kernel::{AnyModPoly, Budget, factor, integer};
use cfinite_poly::{BigInt, Context};
use num_traits::One;
use split::{Power, factorize, split};

use crate::error::Result;
use crate::modular::CFiniteMod;

/// When a sequence of residues starts to repeat, and how often. See [`CFiniteMod::period`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    preperiod: usize,
    period: BigInt,
    probable_primes: Vec<BigInt>,
}

impl Period {
    /// How many terms, from the offset, come before the cycle.
    pub fn preperiod(&self) -> usize {
        self.preperiod
    }

    /// The least length of the cycle, which is at least 1.
    pub fn period(&self) -> &BigInt {
        &self.period
    }

    /// The factors above 2^64, of the modulus or the period, that were taken for primes; rising.
    ///
    /// If there are none, the result is proved. Otherwise it rests on their being prime: they pass
    /// the Baillie–PSW test, which no composite number is known to do.
    pub fn probable_primes(&self) -> &[BigInt] {
        &self.probable_primes
    }
}

impl CFiniteMod {
    /// The least period and preperiod, found from factorisations and not by stepping.
    ///
    /// Factors above 2^64 count as prime when they pass the Baillie–PSW test, and
    /// [`Period::probable_primes`] then lists them.
    ///
    /// # Examples
    /// ```
    /// use cfinite::CFinite;
    ///
    /// let last_digits = CFinite::geometric(1, 2).modulo(1000)?.period()?;
    /// assert_eq!((last_digits.preperiod(), last_digits.period()), (3, &100.into()));
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unfactored`](crate::Error::Unfactored) if the modulus, or a part of some Φ_k(p) that
    /// the period needs, resists factoring for a thousandth of the work limit;
    /// [`Limit`](cfinite_poly::Error::Limit) if the order or the modulus is too large.
    ///
    /// # Complexity
    /// For each prime p of the modulus and order d: the degrees of the denominator's factors, the
    /// factoring of numbers, and a far term at an index of up to d·log p bits for each factor.
    pub fn period(&self) -> Result<Period> {
        self.period_with(&Context::new())
    }

    /// [`period`](Self::period) under a context.
    pub fn period_with(&self, context: &Context) -> Result<Period> {
        let (mut preperiod, mut period) = (0, BigInt::one());
        let (numerator, denominator) = self.generating_function();
        if numerator.is_zero() {
            return Ok(Period { preperiod, period, probable_primes: Vec::new() });
        }
        let mut primes = BTreeSet::new();
        for (prime, exponent) in factorize(self.modulus(), context)? {
            let part = Self::new(0, integer::pow(&prime, exponent), numerator, denominator)?;
            let settled =
                part.complexity().saturating_mul(exponent.try_into().unwrap_or(usize::MAX));
            let (cycle, its_primes) = part.least_period(
                part.period_multiple(&prime, exponent, context)?,
                settled,
                context,
            )?;
            let (first, later) =
                (part.terms_with(0, settled, context)?, part.terms_with(&cycle, settled, context)?);
            let last_difference = first.iter().zip(&later).rposition(|(a, b)| a != b);
            preperiod = preperiod.max(last_difference.map_or(0, |position| position + 1));
            period = integer::lcm(&period, &cycle);
            primes.extend(its_primes.into_iter().chain([prime]));
        }
        let probable_primes = primes.into_iter().filter(|prime| prime.bits() > 64).collect();
        Ok(Period { preperiod, period, probable_primes })
    }

    /// Powers whose product is a period, where the modulus is `prime`^`exponent`.
    fn period_multiple(
        &self,
        prime: &BigInt,
        exponent: u64,
        context: &Context,
    ) -> Result<Vec<Power>> {
        let degrees =
            AnyModPoly::new(self.generating_function().1, prime).factor_degrees(context)?;
        let divisors = |&degree: &usize| (1..=degree).filter(move |k| degree % k == 0);
        let orders: BTreeSet<usize> = degrees.iter().flat_map(divisors).collect();
        let multiplicity =
            (0..).take_while(|&t| integer::pow(prime, t) < self.order().into()).count();
        let mut powers =
            vec![Power::new(prime.clone(), exponent - 1 + multiplicity as u64, "the modulus")];
        for k in orders {
            let value = factor::cyclotomic(k).evaluate_with(prime, context)?.into_raw().0;
            powers.push(Power::new(value, 1, &format!("Φ_{k}({})", integer::to_decimal(prime))));
        }
        Ok(powers)
    }

    /// The least period that divides the product of `pending`, and the primes in it. The preperiod
    /// is at most `settled`.
    ///
    /// A composite is split only once the period proves to need some of it.
    fn least_period(
        &self,
        mut pending: Vec<Power>,
        settled: usize,
        context: &Context,
    ) -> Result<(BigInt, Vec<BigInt>)> {
        let mut primes = Vec::new();
        let mut period: BigInt =
            pending.iter().map(|power| integer::pow(&power.base, power.exponent)).product();
        let state = |index: BigInt| self.terms_with(index + settled, self.complexity(), context);
        let start = state(BigInt::ZERO)?;
        while let Some(mut power) = pending.pop() {
            context.report("finding the period", 0, None)?;
            // Halving steps remove the greatest power that can go.
            let mut step = power.exponent;
            while step > 0 {
                let shorter = integer::div(&period, &integer::pow(&power.base, step));
                if state(shorter.clone())? == start {
                    (period, power.exponent) = (shorter, power.exponent - step);
                    step = step.min(power.exponent);
                } else {
                    step /= 2;
                }
            }
            if power.exponent > 0 {
                match split(&power, context)? {
                    Some(parts) => pending.extend(parts),
                    None => primes.push(power.base),
                }
            }
        }
        Ok((period, primes))
    }
}
