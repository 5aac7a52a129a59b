//! Series term by term, over a denominator that grows only as it must.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::growth::Growth;
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::{SERIES_NEWTON_MIN_LEN, SERIES_RECURRENCE_MAX_TERMS};
use crate::rings::qpoly::{QPoly, qpoly_coprime};
use crate::rings::zpoly::ZPoly;

/// The terms so far, as numerators over one denominator.
pub struct Earlier<'a> {
    /// Only the last `reach` of these are over `denominator`.
    pub numerators: &'a [BigInt],
    pub denominator: &'a BigInt,
}

/// The next term is `numerator`/(`divisor`·D), for the denominator D of the earlier ones.
pub struct Next {
    pub numerator: BigInt,
    pub divisor: BigInt,
}

/// The nonzero coefficients of a polynomial past its constant term, with their powers.
pub struct Lags<'a>(Vec<(usize, &'a BigInt)>);

impl<'a> Lags<'a> {
    pub fn of(f: &'a ZPoly) -> Self {
        Self(f.coefficients().iter().enumerate().skip(1).filter(|(_, c)| !c.is_zero()).collect())
    }

    /// Those whose power is at most `limit`.
    pub fn up_to(&self, limit: usize) -> impl Iterator<Item = (usize, &'a BigInt)> {
        self.0.iter().copied().take_while(move |&(lag, _)| lag <= limit)
    }
}

/// Whether `count` terms of a function of `f` come faster one by one than by Newton's iteration.
pub fn suits(f: &QPoly, count: usize) -> bool {
    count <= SERIES_NEWTON_MIN_LEN || f.len() <= SERIES_RECURRENCE_MAX_TERMS
}

/// `count` terms, each given by `next` from its index and at most `reach` terms before it.
pub fn unroll(
    count: usize,
    reach: usize,
    context: &Context,
    mut next: impl FnMut(usize, Earlier) -> Next,
) -> Result<QPoly> {
    let mut growth = Growth::new(count, context)?;
    let (mut terms, mut denominator, mut bits) = (Vec::<BigInt>::new(), BigInt::one(), 0);
    // The factors by which the denominator grew, each with the count of terms that missed it.
    let mut missed = Vec::new();
    for k in 0..count {
        let earlier = Earlier { numerators: &terms, denominator: &denominator };
        let Next { mut numerator, divisor } = next(k, earlier);
        if !divisor.is_one() {
            let common = integer::gcd(&numerator, &divisor) * divisor.signum();
            numerator = integer::div(&numerator, &common);
            let factor = integer::div(&divisor, &common);
            if !factor.is_one() {
                let first = (k + 1).saturating_sub(reach).min(k);
                terms[first..].iter_mut().for_each(|term| *term *= &factor);
                denominator *= &factor;
                missed.push((first, factor));
            }
        }
        bits = bits.max(numerator.bits()).max(denominator.bits());
        terms.push(numerator);
        if k.is_power_of_two() {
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
    Ok(qpoly_coprime(terms.into(), denominator))
}
