//! Refining a rough solution until its residual proves it accurate.
//!
//! The inverse of A = T − W is nonnegative. So if a vector g has g·A ≥ s > 0, and the residual of y
//! is at most δ·s in every place, then y is wrong by at most δ·g in every place. The g used here
//! solves g·A = y·T roughly: it is y times the mean time of a visit. Nothing is assumed of the rough
//! solver, since both products with A are computed in [`Mass`]es with their own error bounds.

use super::block::Block;
use super::elimination::{Arithmetic, Doubles};
use super::mass::{GUARD_BITS, Mass};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;

/// A step that gains fewer bits than this shows that the rough solver is too rough.
const LEAST_GAIN: f64 = 4.0;

/// One place of b − y·A.
struct Residual {
    magnitude: Mass,
    is_negative: bool,
    /// The logarithm of a bound on the error of the magnitude.
    noise: f64,
}

/// The solution for a `right` side other than zero, within 2^[`GUARD_BITS`] roundings; none if
/// `roughly`, which solves in place, is not good enough for that.
pub fn refine(
    block: &Block,
    right: &[Mass],
    bits: u64,
    roughly: impl Fn(&mut [f64]) -> Result<()>,
    context: &Context,
) -> Result<Option<Vec<Mass>>> {
    context.admit(cost::refinement(block.size() as f64, block.entries(), bits as f64))?;
    let (mut first, scale) = to_doubles(right.iter());
    roughly(&mut first)?;
    let departures = first.iter().zip(&block.diagonal).map(|(y, total)| y * Doubles.convert(total));
    let mut guard: Vec<f64> = departures.collect();
    roughly(&mut guard)?;
    if !first.iter().chain(&guard).all(|value| value.is_normal() && *value > 0.0) {
        return Ok(None);
    }
    let [mut solution, guard]: [Vec<Mass>; 2] = [first, guard]
        .map(|values| values.iter().map(|&value| Mass::from_f64(value, scale, bits)).collect());
    // The logarithms of s. Each bound below gives away a bit, which covers those of the logarithms.
    let slack = |residual: Residual| {
        let size = residual.magnitude.log2();
        (residual.is_negative && size > residual.noise + 2.0).then_some(size - 1.0)
    };
    let unforced = residuals(block, &vec![Mass::ZERO; block.size()], &guard, bits);
    let Some(slack) = unforced.into_iter().map(slack).collect::<Option<Vec<f64>>>() else {
        return Ok(None);
    };
    let mut last_error = f64::INFINITY;
    for step in 0.. {
        context.report("refining", step, None)?;
        let residuals = residuals(block, right, &solution, bits);
        let excess = residuals.iter().zip(&slack).map(|(r, s)| r.magnitude.log2().max(r.noise) - s);
        let spread = guard.iter().zip(&solution).map(|(g, y)| g.log2() - y.log2());
        let error = excess.fold(f64::MIN, f64::max) + spread.fold(f64::MIN, f64::max) + 2.0;
        if error < GUARD_BITS as f64 - bits as f64 - 1.0 {
            return Ok(Some(solution));
        } else if error + LEAST_GAIN >= last_error {
            break;
        }
        last_error = error;
        let (mut correction, scale) = to_doubles(residuals.iter().map(|r| &r.magnitude));
        let negative = correction.iter_mut().zip(&residuals).filter(|(_, r)| r.is_negative);
        negative.for_each(|(value, _)| *value = -*value);
        roughly(&mut correction)?;
        for (value, change) in solution.iter_mut().zip(correction).filter(|(_, c)| c.is_finite()) {
            let size = Mass::from_f64(change, scale, bits);
            *value = if change < 0.0 { value.distance(&size) } else { value.plus(&size) };
        }
    }
    Ok(None)
}

/// Floats, and the power of two that they must be multiplied by. The greatest is about 1.
pub fn to_doubles<'a>(values: impl Iterator<Item = &'a Mass> + Clone) -> (Vec<f64>, i64) {
    let scale =
        values.clone().max().filter(|top| !top.is_zero()).map_or(0, |top| top.log2() as i64);
    (values.map(|value| value.to_f64(scale)).collect(), scale)
}

fn residuals(block: &Block, right: &[Mass], values: &[Mass], bits: u64) -> Vec<Residual> {
    let flow = |from: usize, weight| values[from].times(&Mass::new(weight, bits));
    let residual = |state: usize| {
        let sources = &block.incoming[state];
        let inflow =
            sources.iter().fold(right[state].clone(), |sum, (from, w)| sum.plus(&flow(*from, w)));
        let outflow = flow(state, &block.diagonal[state]);
        // The inflow has two roundings more than terms, the outflow two, and the distance one.
        let roundings = 2.0 * (sources.len() as f64 + 5.0);
        let noise = (&inflow).max(&outflow).log2() + roundings.log2() - bits as f64;
        Residual { magnitude: inflow.distance(&outflow), is_negative: inflow < outflow, noise }
    };
    (0..block.size()).map(residual).collect()
}
