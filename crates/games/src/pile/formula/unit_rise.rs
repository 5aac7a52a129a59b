//! Moments for laws whose largest step is 1.
//!
//! The pile then passes every level, so G_{n,s} = R_s/R_n for R_s = 1/G_{s,0}, and the defining
//! equations become linear in R:
//!
//! ```text
//! R_0 = 1,    R_s = x·Σ p_j·R_max(0, s+j).
//! ```
//!
//! With x = e^t, let ρ_k(s) be derivative k of R_s at t = 0. It is C-finite, and `separated` builds
//! the moments from it.

use std::ops::Range;

use cfinite::CFinite;
use cfinite_poly::kernel::{Budget, Reshape, integer, qpoly_over, rational};
use cfinite_poly::{BigInt, BigRational, Context, Limit, QPoly, RationalFunction, ZPoly};
use num_integer::IterBinomial;
use num_traits::Zero;

use super::products;
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::steps::{Step, Steps};

/// ρ_k for k from 0 to an order.
#[derive(Clone, Debug)]
pub(super) struct Expansion {
    pub reciprocal: Vec<CFinite>,
    /// A multiple of Σ p_j·x^(1−j) − x.
    pub kernel: ZPoly,
}

impl Expansion {
    pub fn new(steps: &Steps, order: usize, context: &Context) -> Result<Self> {
        afford(steps, order, context)?;
        // For k ≥ 1, ρ_k is 0 on the floor, so a fall below it, or a reset, adds nothing. Then
        // Σ p_j·ρ_k(s+j) − ρ_k(s) = Σ ±C(k, i)·ρ_i(s) over i < k is a division of series.
        let kernel = step_kernel(steps, |change| 1 - change, context)?;
        let solver =
            CFinite::from_generating_function(RationalFunction::new(QPoly::x(), kernel.clone())?)?;
        let mut reciprocal = vec![CFinite::geometric(1, 1)];
        for k in 1..=order {
            context.report("expanding at x = 1", k as u64, Some(order as u64))?;
            let signed =
                |i: usize| reciprocal[i].scale(if (k - i).is_multiple_of(2) { 1 } else { -1 });
            let forcing = binomial_sum(k, 0..k, |i| Ok(signed(i)), context)?;
            reciprocal.push(forcing.cauchy_with(&solver, context)?);
        }
        Ok(Self { reciprocal, kernel: kernel.integer_parts().0.clone() })
    }

    /// Whether R meets its defining equations, floor included, as identities between C-finite
    /// sequences. The equations have one solution, so that is a proof.
    pub fn is_valid(&self, steps: &Steps, context: &Context) -> Result<bool> {
        let mut after_one_turn = Vec::new();
        for (k, rho) in self.reciprocal.iter().enumerate() {
            context.report(
                "checking the equations",
                k as u64,
                Some(self.reciprocal.len() as u64),
            )?;
            let unit = CFinite::geometric(u8::from(k == 0), 1);
            let mut mean = CFinite::default();
            for (step, chance) in steps.chances() {
                mean = mean.add_with(&stepped(rho, step, context)?.scale(chance), context)?;
            }
            after_one_turn.push(mean);
            let right = binomial_sum(k, 0..k + 1, |i| Ok(after_one_turn[i].clone()), context)?;
            if !rational::eq(&rho.term(0)?, &unit.term(0)?) || right != *rho {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Refuses a moment whose recurrence is too long. Its roots are products of up to `order` roots of
/// the kernel.
fn afford(steps: &Steps, order: usize, context: &Context) -> Result<()> {
    let falls = steps.weights().iter().filter(|(step, _)| *step != Step::Reset);
    let roots = falls.map(|(step, _)| 1 - step.change()).fold(1, i128::max) as f64;
    let r = order as f64;
    context.check(Limit::Degree, r.max(roots))?;
    let length = match *steps == Steps::uniform([1, -1])? {
        // Every root is 1, so the products coincide.
        true => 2.0 * r + 1.0,
        false => products::count(roots - 1.0, order),
    };
    let bits = length * r * (1.0 + integer::log2(steps.total()));
    context.afford_integers(length * r, bits)?;
    Ok(context.admit(cost::moment_formula(r, length, bits))?)
}

/// Σ p_j·x^`power`(j) − x over the steps other than a reset. No power is negative.
pub(super) fn step_kernel(
    steps: &Steps,
    power: impl Fn(i128) -> i128,
    context: &Context,
) -> Result<QPoly> {
    let mut kernel = vec![BigInt::zero(), -steps.total()];
    for (step, weight) in steps.weights().iter().filter(|(step, _)| *step != Step::Reset) {
        let power = power(step.change());
        context.afford_integers(power as f64, integer::log2(steps.total()))?;
        kernel.resize(kernel.len().max(power as usize + 1), BigInt::zero());
        kernel[power as usize] += weight;
    }
    Ok(qpoly_over(kernel.into(), steps.total().clone()))
}

/// The sequence s → a(max(0, s + `step`)).
fn stepped(a: &CFinite, step: Step, context: &Context) -> Result<CFinite> {
    let floor: BigRational = a.term(0)?;
    let constant = CFinite::geometric(&floor, 1);
    match step {
        Step::Reset => Ok(constant),
        Step::Move(rise @ 0..) => Ok(a.shift_with(rise, context)?),
        Step::Move(fall) => {
            let above_floor =
                if floor.is_zero() { a.clone() } else { a.sub_with(&constant, context)? };
            Ok(delayed(&above_floor, fall.unsigned_abs() as usize)?.add_with(&constant, context)?)
        }
    }
}

/// `places` zeros, and then the sequence.
pub(super) fn delayed(a: &CFinite, places: usize) -> Result<CFinite, Error> {
    let delay = RationalFunction::from(ZPoly::one().shifted(places));
    Ok(CFinite::from_generating_function(a.generating_function() * delay)?)
}

/// Σ C(`r`, i)·`term`(i) over these `places` i.
pub(super) fn binomial_sum(
    r: usize,
    places: Range<usize>,
    term: impl Fn(usize) -> Result<CFinite>,
    context: &Context,
) -> Result<CFinite> {
    let mut sum = CFinite::default();
    for (i, ways) in
        IterBinomial::new(BigInt::from(r)).enumerate().take(places.end).skip(places.start)
    {
        sum = sum.add_with(&term(i)?.scale(ways), context)?;
    }
    Ok(sum)
}
