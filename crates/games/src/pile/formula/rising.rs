//! Moments for laws that never fall.
//!
//! The floor then plays no part, so the moment M_r depends only on the distance d = n − s. For
//! r ≥ 1 it is 0 at d ≤ 0, and otherwise M_r(d) = 1 + Σ p_j·Σ C(r, i)·M_i(d − j) over 1 ≤ i ≤ r.
//! With P = Σ p_j·x^j, that is a division of series by 1 − P.

use cfinite::CFinite;
use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{Context, Limit, QPoly, RationalFunction};

use super::products;
use super::unit_rise::{binomial_sum, delayed, step_kernel};
use crate::cost;
use crate::error::Result;
use crate::rules::steps::Steps;

/// M_0 to M_r, as sequences in d.
#[derive(Clone, Debug)]
pub(super) struct Ascent {
    pub moments: Vec<CFinite>,
}

impl Ascent {
    pub fn new(steps: &Steps, order: usize, is_central: bool, context: &Context) -> Result<Self> {
        let (rise, r) = (steps.weights()[0].0.change() as f64, order as f64);
        context.check(Limit::Degree, r)?;
        // Only the powers of the mean bring products of roots.
        let length = if is_central { products::count(rise - 1.0, order) } else { rise * r + 1.0 };
        let bits = length * r * integer::log2(steps.total());
        context.afford_integers(length * r, bits)?;
        context.admit(cost::moment_formula(r, length, bits))?;

        let turn = turn(steps, context)?;
        let solver = (RationalFunction::one() - turn.generating_function()).recip()?;
        let solver = CFinite::from_generating_function(solver)?;
        let mut moments = vec![CFinite::geometric(1, 1)];
        for k in 1..=order {
            context.report("taking moments", k as u64, Some(order as u64))?;
            let lower = binomial_sum(k, 1..k, |i| Ok(moments[i].clone()), context)?;
            let forcing = lower.cauchy_with(&turn, context)?.add_with(&unfinished()?, context)?;
            moments.push(forcing.cauchy_with(&solver, context)?);
        }
        Ok(Self { moments })
    }

    /// Whether the moments meet their defining equations, as identities between C-finite sequences.
    pub fn is_valid(&self, steps: &Steps, context: &Context) -> Result<bool> {
        let turn = turn(steps, context)?;
        for (k, moment) in self.moments.iter().enumerate().skip(1) {
            let later = binomial_sum(k, 1..k + 1, |i| Ok(self.moments[i].clone()), context)?;
            let right = later.cauchy_with(&turn, context)?.add_with(&unfinished()?, context)?;
            if right != *moment {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The highest moment, about 0 or about the mean.
    pub fn moment(&self, is_central: bool, context: &Context) -> Result<CFinite> {
        let order = self.moments.len() - 1;
        if !is_central || order == 0 {
            return Ok(self.moments[order].clone());
        }
        let mut powers = vec![self.moments[0].clone()];
        for k in 0..order {
            powers.push(-powers[k].hadamard_with(&self.moments[1], context)?);
        }
        let term = |i: usize| Ok(self.moments[i].hadamard_with(&powers[order - i], context)?);
        binomial_sum(order, 0..order + 1, term, context)
    }
}

/// The chances of the steps 0, 1, 2, …
fn turn(steps: &Steps, context: &Context) -> Result<CFinite> {
    let chances = step_kernel(steps, |change| change, context)? + QPoly::x();
    Ok(CFinite::from_generating_function(chances.into())?)
}

/// 1 at each positive distance.
fn unfinished() -> Result<CFinite> {
    delayed(&CFinite::geometric(1, 1), 1)
}
