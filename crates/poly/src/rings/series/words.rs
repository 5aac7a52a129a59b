//! Series from an operand whose coefficients are words, by sums on a [`Table`].
//!
//! Each result is an integer polynomial over a denominator that is known ahead. A function returns
//! `None` where it does not apply, or where another way is faster.

use num_bigint::BigInt;
use num_traits::One;

use super::growth::Growth;
use super::recurrence::{factorial_start, integral_start};
use crate::arith::table::{self, FEW_ROWS, Table};
use crate::arith::{integer, rational, small};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::{
    PSEUDO_DIVISION_MAX_BITS, SERIES_BLOCK_LEN, TABLE_INPUT_MAX_BITS, WORD_COMPOSITION_MAX_PAIRS,
    WORD_RECURRENCE_MAX_LAGS, WORD_RECURRENCE_MAX_LEN,
};
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::rings::zpoly::words::{polynomial, series};

/// The [weights](table::weights) of `f` for a recurrence of `count` terms, which may be any number
/// if it has at most so many `lags`.
fn recurrence_weights(f: &ZPoly, factor: usize, lags: usize, count: usize) -> Option<Vec<i64>> {
    let is_short = f.len() <= lags + 1 || count <= WORD_RECURRENCE_MAX_LEN;
    let weights = is_short.then(|| table::weights(f.coefficients(), factor))??;
    // A table multiplies by zeros too.
    (weights.len() <= 4 * weights.iter().filter(|&&weight| weight != 0).count()).then_some(weights)
}

/// Whether the coefficients of `f` may be added to a table, whose rows are all as long as the longest.
fn suits_table(f: &ZPoly) -> bool {
    f.height() <= TABLE_INPUT_MAX_BITS
}

/// The `count` integers y_k = (`inputs`_k + Σ w_j·y_(k−j))/d, for j from 1.
///
/// From k, `rule` may change the `weights`, which end in w_1 and a spare place, and returns d.
fn unroll(
    inputs: &[BigInt],
    mut weights: Vec<i64>,
    count: usize,
    context: &Context,
    mut rule: impl FnMut(usize, &mut [i64]) -> i64,
) -> Result<Vec<BigInt>> {
    let (mut growth, reach) = (Growth::new(count, context)?, weights.len() - 1);
    let rows = count.min(2 * reach + SERIES_BLOCK_LEN);
    let (mut table, mut row, mut bits) = (Table::new(rows), 0, 0);
    let mut terms = Vec::with_capacity(count.min(WORD_RECURRENCE_MAX_LEN));
    for k in 0..count {
        if row == rows {
            table.keep_last(reach);
            row = reach;
        }
        let divisor = rule(k, &mut weights);
        weights[reach] = (k < inputs.len()).into();
        if let Some(input) = inputs.get(k) {
            table.clear(row);
            table.add(row, input);
        }
        table.combine(row, 0, &weights);
        if divisor > 1 {
            table.divide(row, divisor);
        }
        let term = table.value(row);
        bits = term.bits().max(bits);
        terms.push(term);
        row += 1;
        if k >= SERIES_BLOCK_LEN && k.is_power_of_two() || k + 1 == count {
            growth.observe(k, bits as f64)?;
            context.admit(cost::expansion(count as f64, reach as f64, bits as f64))?;
        }
    }
    Ok(terms)
}

/// `count` terms of a/b, over b_0^`count`.
pub fn quotient(a: &QPoly, b: &QPoly, count: usize, context: &Context) -> Option<Result<QPoly>> {
    let ((a, a_denominator), (b, b_denominator)) = (a.integer_parts(), b.integer_parts());
    if count <= SERIES_BLOCK_LEN
        && a_denominator == b_denominator
        && let (Some(a), Some(b)) = (small::words(a.coefficients()), small::words(b.coefficients()))
        && let terms = series(&a, &b, count)
        && terms.len() == count
    {
        return Some(
            context.afford_integers(count as f64, 64.0).map(|()| polynomial(&terms).into()),
        );
    }
    let mut weights =
        suits_table(a).then(|| recurrence_weights(b, 1, WORD_RECURRENCE_MAX_LAGS, count))??;
    let constant = *weights.last()?;
    if (count as u64).saturating_mul(constant.abs().ilog2().into()) > PSEUDO_DIVISION_MAX_BITS {
        return None;
    }
    weights.iter_mut().for_each(|weight| *weight *= -constant.signum());
    let common = integer::pow(&constant.abs().into(), count as u64);
    let inputs = if constant == 1 { a } else { &a.scale(&common * constant.signum()) };
    let terms = unroll(inputs.coefficients(), weights, count, context, |_, _| constant.abs());
    Some(terms.map(|terms| {
        let terms = qpoly_over(terms.into(), common);
        if a_denominator == b_denominator { terms } else { terms * (b_denominator, a_denominator) }
    }))
}

/// `count` terms of exp f, over (`count` − 1)!, for an integer f with a term in x.
pub fn exp(f: &QPoly, count: usize, context: &Context) -> Option<Result<QPoly>> {
    let (numerator, denominator) = f.integer_parts();
    let applies = denominator.is_one() && numerator[1].bits() > 0;
    let mut weights =
        applies.then(|| recurrence_weights(numerator, f.len(), FEW_ROWS, count))??;
    weights.iter_mut().rev().zip(0..).for_each(|(weight, power)| *weight *= power);
    Some(factorial_start(f, count, context).and_then(|common| {
        let start = std::slice::from_ref(&common);
        let terms = unroll(start, weights, count, context, |k, _| k as i64)?;
        Ok(qpoly_over(terms.into(), common))
    }))
}

/// `count` terms of log f, over the lcm of their powers, for an integer f with a term in x.
///
/// In k·y_k = k·f_k − Σ (k − j)·f_j·y_(k−j), that denominator takes the place of y_0.
pub fn log(f: &QPoly, count: usize, context: &Context) -> Option<Result<QPoly>> {
    let (f, denominator) = f.integer_parts();
    let applies = denominator.is_one() && f[1].bits() > 0 && f.len() <= WORD_RECURRENCE_MAX_LAGS;
    let coefficients = applies.then(|| recurrence_weights(f, count, FEW_ROWS, count))??;
    let rule = |k: usize, weights: &mut [i64]| {
        let lags = weights.iter_mut().zip(&coefficients).rev().take(k + 1);
        for ((weight, coefficient), lag) in lags.zip(0..) {
            *weight = coefficient * if lag == k as i64 { lag } else { lag - k as i64 };
        }
        k as i64
    };
    Some(integral_start(count, context).and_then(|common| {
        let start = std::slice::from_ref(&common);
        let mut terms = unroll(start, coefficients.clone(), count, context, rule)?;
        terms[0] = BigInt::ZERO;
        Ok(qpoly_over(terms.into(), common))
    }))
}

/// Whether `count` terms come faster by sweeps than by so many `compositions` modulo many primes.
fn suits_sweeps(g: &ZPoly, count: usize, compositions: usize) -> bool {
    count.saturating_mul(g.len() + 18) <= compositions * WORD_COMPOSITION_MAX_PAIRS
}

/// `count` terms of f(g), for an integer g = x·h. Horner's rule multiplies by h in place.
pub fn compose(f: &QPoly, g: &QPoly, count: usize, context: &Context) -> Option<Result<QPoly>> {
    let ((f, f_denominator), (g, g_denominator)) = (f.integer_parts(), g.integer_parts());
    let applies =
        g_denominator.is_one() && g.len() > 1 && suits_table(f) && suits_sweeps(g, count, 1);
    let weights = applies.then(|| table::weights(&g.coefficients()[1..], 1))??;
    let sweeps = || {
        let mut sum = Table::new(count);
        for power in (0..f.len()).rev() {
            let end = count.min(power + 1 + (f.len() - 1 - power) * weights.len());
            (power + 1..end).rev().for_each(|row| sum.combine(row, power + 1, &weights));
            sum.add(power, &f[power]);
            afford_sweep(&sum, power, count, context)?;
        }
        Ok(qpoly_over(sum.values().into(), f_denominator.clone()))
    };
    Some(sweeps())
}

/// `count` terms of the reversion r of g = x·h/d.
///
/// Let h(0) = 1 = d. As r^j·g(r) = x·r^j, the coefficients of x^k in r^k, r^(k−1), …, r are the
/// series of those of x^(k−1), over h. Otherwise r(x) is c·s(d·x/c²), where c = h(0) and s
/// reverts x·h(c·x)/c.
pub fn revert(g: &QPoly, count: usize, context: &Context) -> Option<Result<QPoly>> {
    let (g, denominator) = g.integer_parts();
    let mut weights =
        suits_sweeps(g, count, 2).then(|| table::weights(&g.coefficients()[1..], 1))??;
    let slope = weights.pop()?;
    let (mut power, limit) = (Some(-1_i64), (1 << 61) / (weights.len() as u64 + 1));
    for weight in weights.iter_mut().rev() {
        *weight = power?.checked_mul(*weight).filter(|scaled| scaled.unsigned_abs() < limit)?;
        power = power?.checked_mul(slope);
    }
    weights.push(1);
    let sweeps = || {
        let (mut powers, mut terms) = (Table::new(count - 1), Vec::with_capacity(count));
        powers.add(0, &BigInt::one());
        terms.push(BigInt::ZERO);
        for last in 0..count - 1 {
            (1..=last).for_each(|row| powers.combine(row, 0, &weights));
            terms.push(powers.value(last));
            afford_sweep(&powers, last, count, context)?;
        }
        let reverted = QPoly::from(ZPoly::from(terms));
        if slope == 1 && denominator.is_one() {
            return Ok(reverted);
        }
        let factor = rational::ratio(denominator.clone(), BigInt::from(slope) * slope);
        Ok(reverted.scale_variable(&factor, context)? * slope)
    };
    Some(sweeps())
}

/// Holds a table to the limits and reports, once in some sweeps.
fn afford_sweep(table: &Table, sweep: usize, count: usize, context: &Context) -> Result<()> {
    if !sweep.is_multiple_of(SERIES_BLOCK_LEN) {
        return Ok(());
    }
    context.afford_integers(count as f64, table.bits())?;
    context.report("composing series", sweep as u64, None)
}
