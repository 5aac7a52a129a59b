//! Series term by term, over a denominator that grows only as it must.

use std::f64::consts::E;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::growth::Growth;
use crate::arith::accumulator::Accumulator;
use crate::arith::integer::{self, ExactDivisor};
use crate::arith::{primes, rational};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::{
    SERIES_NEWTON_MIN_LEN, SERIES_RECURRENCE_MAX_TERMS, WORD_RECURRENCE_MAX_LAGS,
};
use crate::rings::qpoly::{QPoly, qpoly_coprime, qpoly_over};
use crate::rings::zpoly::ZPoly;

/// The terms so far, as numerators over one denominator D.
pub struct Earlier<'a> {
    /// Only the last `reach` of these are over D.
    pub numerators: &'a [BigInt],
    pub denominator: &'a BigInt,
}

/// The nonzero coefficients of a polynomial past its constant term, with their powers.
pub struct Lags<'a>(Vec<(usize, &'a BigInt)>);

impl<'a> Lags<'a> {
    pub fn of(f: &'a ZPoly) -> Self {
        Self(f.coefficients().iter().enumerate().skip(1).filter(|(_, c)| !c.is_zero()).collect())
    }

    /// Those whose power is at most `k`, each with the term that it meets for term `k`.
    pub fn with_terms<'b>(
        &'b self,
        k: usize,
        terms: &'b [BigInt],
    ) -> impl Iterator<Item = (usize, &'b BigInt, &'b BigInt)> {
        self.up_to(k).map(move |(j, c)| (j, c, &terms[k - j]))
    }

    /// Those whose power is at most `limit`.
    pub fn up_to(&self, limit: usize) -> impl Iterator<Item = (usize, &'a BigInt)> {
        self.0.iter().copied().take_while(move |&(lag, _)| lag <= limit)
    }
}

/// Whether `count` terms of a function of `f` come faster one by one than by Newton's iteration.
pub fn suits(f: &QPoly, count: usize) -> bool {
    let most = if f.bits() < 48.0 { WORD_RECURRENCE_MAX_LAGS } else { SERIES_RECURRENCE_MAX_TERMS };
    count <= SERIES_NEWTON_MIN_LEN || f.len() <= most
}

/// A first denominator for `count` terms of exp f and its kin. If f has a term in x they nearly
/// always need (`count` − 1)!, and starting there spares rescaling them.
pub fn factorial_start(f: &QPoly, count: usize, context: &Context) -> Result<BigInt> {
    if f.integer_parts().0.coefficient(1).is_zero() {
        return Ok(BigInt::one());
    }
    context.afford_integers(count as f64, count as f64 * (count as f64 / E).log2().max(0.0))?;
    Ok(integer::product_of_words(1..count as u64))
}

/// A first denominator for `count` terms of an integral: the lcm of the numbers below `count`.
pub fn integral_start(count: usize, context: &Context) -> Result<BigInt> {
    context.afford_integers(count as f64, 1.4 * count as f64)?;
    let highest_power = |prime: u64| prime.pow((count as u64 - 1).ilog(prime));
    Ok(integer::product_of_words(primes::below(count).into_iter().map(highest_power)))
}

/// `count` terms over a denominator that begins as `start`.
///
/// From its index and at most `reach` earlier terms, `next` adds up a sum s and returns a divisor
/// d, for which the term is s/(d·D).
pub fn unroll(
    count: usize,
    reach: usize,
    start: BigInt,
    context: &Context,
    mut next: impl FnMut(usize, Earlier, &mut Accumulator) -> BigInt,
) -> Result<QPoly> {
    let mut growth = Growth::new(count, context)?;
    let is_least = start.is_one();
    let (mut terms, mut denominator, mut bits) = (Vec::<BigInt>::new(), start, 0);
    // The factors by which the denominator grew, each with the count of terms that missed it.
    let (mut missed, mut sum) = (Vec::new(), Accumulator::default());
    for k in 0..count {
        let divisor = next(k, Earlier { numerators: &terms, denominator: &denominator }, &mut sum);
        let numerator = sum.take_quotient(&ExactDivisor::new(&divisor)).unwrap_or_else(|sum| {
            let (numerator, factor) = rational::ratio(sum, divisor.clone()).into_raw();
            let first = (k + 1).saturating_sub(reach).min(k);
            terms[first..].iter_mut().for_each(|term| *term *= &factor);
            denominator *= &factor;
            missed.push((first, factor));
            numerator
        });
        bits = bits.max(numerator.bits()).max(denominator.bits());
        terms.push(numerator);
        if k >= 16 && k.is_power_of_two() || k + 1 == count {
            growth.observe(k, bits as f64)?;
            context.admit(cost::expansion(count as f64, reach as f64, bits as f64))?;
        }
    }
    context.afford_integers(count as f64, bits as f64)?;
    let mut scale = BigInt::one();
    for (k, term) in terms.iter_mut().enumerate().rev() {
        while let Some((_, factor)) = missed.pop_if(|(first, _)| *first > k) {
            scale *= factor;
        }
        if !scale.is_one() {
            *term = integer::mul(term, &scale);
        }
    }
    Ok(if is_least { qpoly_coprime } else { qpoly_over }(terms.into(), denominator))
}
