//! Moments as rational functions of p.

use cfinite_poly::kernel::{Budget, afford_combining, rational};
use cfinite_poly::{BigInt, BigRational, Context, RationalFunction};
use num_integer::IterBinomial;

use crate::chain::moments::Moments;
use crate::error::Result;

impl Moments<RationalFunction> {
    /// From the sums Σ k^r·P(X = k and the event) for r = 0, 1, …; none if the event cannot happen.
    pub(super) fn from_sums_in_p(
        sums: &[RationalFunction],
        context: &Context,
    ) -> Result<Option<Self>> {
        let Ok(scale) = sums[0].recip() else { return Ok(None) };
        let raw: Vec<_> = sums.iter().map(|sum| sum * &scale).collect();
        Ok(Some(Self { chance: sums[0].clone(), central: central(&raw, context)?, raw }))
    }
}

/// The sums up to `order` from which these moments came, which have lower degrees than they do.
pub(super) fn sums(moments: Option<&Moments>, order: usize) -> Vec<BigRational> {
    match moments {
        Some(moments) => {
            moments.raw().iter().map(|raw| rational::mul(raw, moments.chance())).collect()
        }
        None => vec![BigRational::default(); order + 1],
    }
}

/// The central moments, from the `raw` ones.
pub(crate) fn central(
    raw: &[RationalFunction],
    context: &Context,
) -> Result<Vec<RationalFunction>> {
    let opposite = -raw.get(1).cloned().unwrap_or_default();
    let (mut powers, mut central) = (Vec::new(), Vec::new());
    for r in 0..raw.len() {
        context.report("shifting moments", r as u64, Some(raw.len() as u64))?;
        powers.push(opposite.pow_with(r as i64, context)?);
        central.push(binomial_sum(r, &raw[..=r], &powers, context)?);
    }
    Ok(central)
}

/// Σ C(r, i)·a_i·b_(r−i) over the i that `a` has.
pub(crate) fn binomial_sum(
    r: usize,
    a: &[RationalFunction],
    b: &[RationalFunction],
    context: &Context,
) -> Result<RationalFunction> {
    let mut sum = RationalFunction::zero();
    for ((i, a), ways) in a.iter().enumerate().zip(IterBinomial::new(BigInt::from(r))) {
        afford_combining(a, &b[r - i], context)?;
        sum += (a * &b[r - i]).scale(ways);
    }
    Ok(sum)
}
