//! Generating functions by recurrences in the target.
//!
//! Everything here is in z = x/d, for positive integer weights that sum to d, and not reduced:
//! D_n = det(I − xP) and N_{n,s} = D_n·G_{n,s}. Weights need not be coprime.

use std::ops::Range;

use cfinite_poly::kernel::{Budget, Reshape, divide_known, integer};
use cfinite_poly::{BigInt, Context, ZPoly};

use crate::cost;
use crate::error::Result;
use crate::pile::two_step::TwoStep;
use crate::rules::steps::Step;

/// N_{n,s} and D_n for distinct steps, by the fastest way. At or past the target, N is D.
pub(crate) fn unreduced(
    weights: &[(Step, BigInt)],
    target: usize,
    start: usize,
    context: &Context,
) -> Result<(ZPoly, ZPoly)> {
    let below = start.min(target.saturating_sub(1));
    let (numerator, determinant) = match TwoStep::new(weights, target) {
        Some(game) => game.unreduced(below, context)?,
        None => {
            let (mut numerators, determinant) =
                by_levels(weights, target, below..below + 1, context)?;
            (numerators.pop().unwrap_or_default(), determinant)
        }
    };
    Ok((if start < target { numerator } else { determinant.clone() }, determinant))
}

/// N_{n,s} for every start below the target, and D_n, by the recurrence that suits the steps.
pub(crate) fn all_starts(
    weights: &[(Step, BigInt)],
    target: usize,
    context: &Context,
) -> Result<(Vec<ZPoly>, ZPoly)> {
    let Some(game) = TwoStep::new(weights, target) else {
        return by_levels(weights, target, 0..target, context);
    };
    let n = target as f64;
    context.afford_integers(n * n, n * integer::log2(&(&game.up + &game.down)))?;
    Ok(match game.rise {
        1 => unit_rise(&game),
        2 => {
            let (parts, determinant) = split_by_final_pile(&game.up, &game.down, target, context)?;
            (parts.into_iter().map(|[exact, over]| exact + over).collect(), determinant)
        }
        _ => unit_fall(&game),
    })
}

/// `weight`·z^`power`·f.
fn times(f: &ZPoly, weight: &BigInt, power: usize) -> ZPoly {
    f.scale(weight).shifted(power)
}

/// Steps {1,−u}: Corollary 10, D_n = D_{n−1} − q·p^u·x^(u+1)·D_{n−u−1}, and N = (px)^(n−s)·D_s.
fn unit_rise(game: &TwoStep) -> (Vec<ZPoly>, ZPoly) {
    let (n, u) = (game.target, game.fall);
    let mut determinants = vec![ZPoly::one()];
    for m in 1..=n {
        // Up to m = u the fall from the top pile stops at the floor, and closes a shorter cycle.
        let cycle = m.min(u + 1);
        let weight = &game.down * integer::pow(&game.up, cycle as u64 - 1);
        determinants.push(&determinants[m - 1] - times(&determinants[m - cycle], &weight, cycle));
    }
    let climb = |s: usize| times(&determinants[s], &integer::pow(&game.up, (n - s) as u64), n - s);
    ((0..n).map(climb).collect(), determinants[n].clone())
}

/// Steps {2,−1}: for each start the numerators of P and Q, the games that end on n and on n + 1,
/// and their denominator D_n. These are equations 28 to 31 with the denominators cleared.
pub(crate) fn split_by_final_pile(
    up: &BigInt,
    down: &BigInt,
    target: usize,
    context: &Context,
) -> Result<(Vec<[ZPoly; 2]>, ZPoly)> {
    let n = target as f64;
    context.admit(cost::levels(n, n, n * integer::log2(&(up + down)) / 2.0))?;
    let (mut parts, mut determinant) = (Vec::<[ZPoly; 2]>::new(), ZPoly::one());
    for level in 0..target {
        context.report("raising the target", level as u64, Some(target as u64))?;
        // From pile 0 a fall stays at 0, as if it had come back exactly.
        let floor = [ZPoly::one(), ZPoly::zero()];
        let [exact, over] = parts.last().unwrap_or(&floor);
        let next = &determinant - times(exact, down, 1);
        let top = [times(over, down, 1), times(&determinant, up, 1)];
        for [exact, over] in &mut parts {
            let raised = divide_known(&(&top[0] * &*exact + &*over * &next), &determinant);
            *over = times(exact, up, 1);
            *exact = raised;
        }
        parts.push(top);
        determinant = next;
    }
    Ok((parts, determinant))
}

/// Steps {u,−1}: D_n = A_n − qx·A_{n−1} and N_{n,n−1} = D_n − (1 − x)·A_{n−1}, where
/// A_m = A_{m−1} − p·q^u·x^(u+1)·A_{m−u−1}. Each pile's equation then gives N for the one below.
fn unit_fall(game: &TwoStep) -> (Vec<ZPoly>, ZPoly) {
    let (n, u) = (game.target, game.rise);
    let weight = &game.up * integer::pow(&game.down, u as u64);
    let mut sums = vec![ZPoly::one(); u + 1];
    for m in u + 1..=n {
        sums.push(&sums[m - 1] - times(&sums[m - u - 1], &weight, u + 1));
    }
    let determinant = &sums[n] - times(&sums[n - 1], &game.down, 1);
    let mut numerators = vec![ZPoly::zero(); n];
    numerators[n - 1] =
        &determinant - &sums[n - 1] + times(&sums[n - 1], &(&game.up + &game.down), 1);
    let fall = ZPoly::x().scale(&game.down);
    for s in (1..n).rev() {
        let risen = times(numerators.get(s + u).unwrap_or(&determinant), &game.up, 1);
        numerators[s - 1] = divide_known(&(&numerators[s] - risen), &fall);
    }
    (numerators, determinant)
}

/// Any steps: N_{n,s} for those of `starts` that are below the target, and D_n.
///
/// At level m, entry j of row t over D_m generates the play from t until the pile is first at
/// least m, and then is m + j. Only the rows that are wanted or that a fall can reach are kept.
pub(crate) fn by_levels(
    weights: &[(Step, BigInt)],
    target: usize,
    starts: Range<usize>,
    context: &Context,
) -> Result<(Vec<ZPoly>, ZPoly)> {
    let n = target as i128;
    let changes = || weights.iter().map(|(step, weight)| (step.change().min(n), weight));
    let width = changes().map(|(change, _)| change).fold(1, i128::max) as usize;
    let depth = changes().map(|(change, _)| -change).filter(|&fall| fall < n).fold(0, i128::max);
    let depth = depth as usize;
    let entries = (starts.len() + depth + 2) as f64 * width as f64;
    let bits = n as f64 * integer::log2(&weights.iter().map(|(_, weight)| weight).sum());
    context.afford_integers(entries * n as f64, bits)?;
    context.admit(cost::levels(entries, n as f64, bits))?;

    let (mut rows, mut determinant) = (Vec::<Vec<ZPoly>>::new(), ZPoly::one());
    for level in 0..target {
        context.report("raising the target", level as u64, Some(target as u64))?;
        rows.push(vec![ZPoly::zero(); width]);
        rows[level][0] = determinant.clone();
        // Entry j: one turn from this level, and play on until the pile is back at level + j.
        let mut returns = vec![ZPoly::zero(); width + 1];
        for (change, weight) in changes() {
            let (row, first) = match change {
                1.. => (std::slice::from_ref(&determinant), change as usize),
                _ => (&rows[(level as i128 + change).max(0) as usize][..], 0),
            };
            for (sum, entry) in returns[first..].iter_mut().zip(row) {
                *sum = &*sum + times(entry, weight, 1);
            }
        }
        let next = &determinant - &returns[0];
        for (pile, row) in rows.iter_mut().enumerate().filter(|(_, row)| !row.is_empty()) {
            if pile > 0 && pile + depth <= level && !starts.contains(&pile) {
                row.clear();
                continue;
            }
            let here = row.remove(0);
            row.push(ZPoly::zero());
            for (entry, onward) in row.iter_mut().zip(&returns[1..]) {
                *entry = divide_known(&(&*entry * &next + &here * onward), &determinant);
            }
        }
        determinant = next;
    }
    let wanted = rows.into_iter().take(starts.end).skip(starts.start);
    let sum = |row: Vec<ZPoly>| row.into_iter().fold(ZPoly::zero(), |sum, entry| sum + entry);
    Ok((wanted.map(sum).collect(), determinant))
}
