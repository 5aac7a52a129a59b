//! Raw and central moments, as intervals.

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, Context, Interval};
use itertools::{Itertools, izip};
use num_traits::{Signed, Zero};

use super::enclosures::{Enclosures, between, quotient, whole};
use super::moments::{Moments, affine_image};
use crate::error::Result;

impl Moments<Interval> {
    /// From the sums Σ k^r·P(X = k and the event) for r = 0, 1, …; none if the first is zero.
    pub(crate) fn from_enclosed_sums(sums: &[Interval], context: &Context) -> Result<Option<Self>> {
        if sums[0].high().is_zero() {
            return Ok(None);
        }
        if let Some(exact) = sums.iter().map(|sum| sum.exact().cloned()).collect::<Option<Vec<_>>>()
        {
            return Ok(Some(Moments::from_sums(&exact, context)?.into_points()));
        }
        let higher = sums[1..].iter().map(|sum| quotient(sum, &sums[0]));
        let raw = [whole(1)].into_iter().chain(higher).collect_vec();
        Ok(Some(Self { chance: sums[0].clone(), central: central(&raw, context)?, raw }))
    }
}

/// A central moment is a polynomial in the raw ones. It moves from its value at their lower ends by
/// no more than the same polynomial with all signs positive does, at their magnitudes.
fn central(raw: &[Interval], context: &Context) -> Result<Vec<Interval>> {
    if raw.len() == 1 {
        return Ok(raw.to_vec());
    }
    let shifted = |moments: &[BigRational], sign: i8| {
        let (numerator, denominator) = (moments[1].numer() * sign, moments[1].denom());
        affine_image(moments, denominator, &numerator, denominator, context)
    };
    let lows = raw.iter().map(|moment| moment.low().clone()).collect_vec();
    let sizes = lows.iter().map(Signed::abs).collect_vec();
    let widened = sizes.iter().zip(raw).map(|(size, moment)| rational::add(size, &moment.width()));
    let all = izip!(shifted(&lows, -1)?, shifted(&sizes, 1)?, shifted(&widened.collect_vec(), 1)?);
    let enclose = |(center, size, widened)| {
        let radius = rational::sub(&widened, &size);
        between(rational::sub(&center, &radius), rational::add(&center, &radius))
    };
    Ok([whole(1), whole(0)].into_iter().chain(all.skip(2).map(enclose)).collect())
}

impl Enclosures for Moments<Interval> {
    fn is_within(&self, bits: f64) -> bool {
        self.chance.is_within(bits) && self.raw.is_within(bits) && self.central.is_within(bits)
    }
}
