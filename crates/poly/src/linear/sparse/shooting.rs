//! The moments of a track, by solving its system in power series around x = 1.
//!
//! With 1/x = 1 + τ, state s has the equation Σ w·v_t − total·(1 + τ)·v_s + exit = 0. The equations
//! are taken in order, and each gives one new unknown in terms of a few free parameters; those that
//! give none determine the parameters at the end. On a band, that takes only products of long
//! numbers by short ones, and no division.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::System;
use super::track::{Track, uses};
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::error::{Error, Result};
use crate::linear::matrix::Matrix;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::mul_low;
use crate::rings::zpoly::reshape::Reshape;
use crate::rings::zpoly::series::integer_series;

/// An unknown times the product of all pivots so far: `pending`·(c_0 + Σ c_i·λ_i), for the series
/// c_i in `parts`. Pivots gather in `pending`, which is short while the unknown is in use.
struct Value {
    parts: Vec<ZPoly>,
    pending: ZPoly,
}

/// θ^r v at `start` and x = 1, for r below `length`.
pub fn moments(
    track: &Track,
    system: &System,
    exits: &[BigInt],
    start: usize,
    length: usize,
    context: &Context,
) -> Result<Vec<BigRational>> {
    let (stages, one) = (&track.stages, system.moves.len());
    let width = track.parameters() + 1;
    // The constant 1 counts as the last unknown.
    let equation = |state: usize| {
        let mut own = ZPoly::from_iter([-&system.totals[state], -&system.totals[state]]);
        let mut terms = Vec::new();
        for (to, weight) in
            system.moves[state].iter().map(|(to, w)| (*to, w)).chain([(one, &exits[state])])
        {
            match to == state {
                true => own += ZPoly::constant(weight),
                false if weight.is_zero() => {}
                false => terms.push((to, ZPoly::constant(weight))),
            }
        }
        terms.push((state, own));
        terms
    };
    let mut uses = uses(system);
    uses[start] = usize::MAX;
    uses.push(usize::MAX);
    let unit = |place| Value {
        parts: (0..width).map(|k| ZPoly::constant(u8::from(k == place))).collect(),
        pending: ZPoly::one(),
    };
    let (mut live, mut constraints, mut places) =
        (HashMap::from([(one, unit(0))]), Vec::new(), 1..);
    for (done, stage) in stages.iter().enumerate() {
        context.report("solving for moments", done as u64, Some(one as u64))?;
        live.extend(
            stage.free.iter().zip(&mut places).map(|(&unknown, place)| (unknown, unit(place))),
        );
        let (mut sum, mut pivot) = (vec![ZPoly::zero(); width], None);
        for (unknown, coefficient) in equation(stage.state) {
            uses[unknown] -= 1;
            let Some(value) = live.get(&unknown) else {
                pivot = Some(-coefficient);
                continue;
            };
            let factor = mul_low(&value.pending, &coefficient, length);
            sum.iter_mut()
                .zip(&value.parts)
                .for_each(|(sum, part)| sum.add_product(&factor, part, length));
        }
        live.retain(|&unknown, _| uses[unknown] > 0);
        let Some((unknown, pivot)) = stage.solved.zip(pivot) else {
            constraints.push(sum);
            continue;
        };
        for value in live.values_mut() {
            let pending = std::mem::take(&mut value.pending);
            value.pending.add_product(&pivot, &pending, length);
        }
        live.insert(unknown, Value { parts: sum, pending: ZPoly::one() });
    }
    let (determinant, solution) = solve_series(&constraints, length, context)?;
    let mut numerator = ZPoly::zero();
    for (part, parameter) in live[&start].parts.iter().zip(&solution) {
        numerator += mul_low(&part.dilated(&determinant), parameter, length);
    }
    let numerator = mul_low(&numerator, &live[&start].pending.dilated(&determinant), length);
    derivatives(&numerator, &live[&one].pending, &determinant, length)
}

/// The determinant δ of the constraints at τ = 0, and δ·(1, λ_1, λ_2, …) as integer series in τ/δ.
fn solve_series(
    constraints: &[Vec<ZPoly>],
    length: usize,
    context: &Context,
) -> Result<(BigInt, Vec<ZPoly>)> {
    let matrix = Matrix::from_rows(
        constraints.iter().map(|row| row[1..].iter().map(|c| c.coefficient(0).clone())),
    )?;
    let determinant =
        Some(matrix.determinant_with(context)?).filter(|d| !d.is_zero()).ok_or(Error::Singular)?;
    let dilated: Vec<Vec<ZPoly>> = constraints
        .iter()
        .map(|row| row.iter().map(|c| c.dilated(&determinant)).collect())
        .collect();
    let mut solution = vec![Vec::new(); constraints.len() + 1];
    solution[0].push(determinant.clone());
    for power in 0..length {
        let known = |row: &Vec<ZPoly>| {
            let series = row.iter().zip(&solution);
            let terms = series.flat_map(|(c, found)| {
                found.iter().enumerate().map(|(k, v)| integer::mul(c.coefficient(power - k), v))
            });
            -integer::div(&terms.sum(), &determinant)
        };
        let right: Vec<BigInt> = dilated.iter().map(known).collect();
        let (numerators, _) = matrix.solve_with(&right, context)?;
        solution[1..].iter_mut().zip(numerators).for_each(|(series, next)| series.push(next));
    }
    Ok((determinant, solution.into_iter().map(ZPoly::from).collect()))
}

/// θ^r at τ = 0 of numerator(τ/δ) / (δ·divisor(τ)), where θ = −(1 + τ)·d/dτ.
fn derivatives(
    numerator: &ZPoly,
    divisor: &ZPoly,
    determinant: &BigInt,
    length: usize,
) -> Result<Vec<BigRational>> {
    let first =
        Some(divisor.coefficient(0)).filter(|first| !first.is_zero()).ok_or(Error::Singular)?;
    // In σ = τ/unit all is integral: the function is series(σ)/unit, and unit·θ = −(1 + unit·σ)·d/dσ.
    let unit = integer::mul(determinant, first);
    let mut series = ZPoly::from(integer_series(
        &numerator.dilated(first),
        &divisor.dilated(&unit).divided(first),
        length,
    ));
    let mut denominator = unit.clone();
    let next = |order: usize| {
        let moment = rational::ratio(series.coefficient(0).clone(), denominator.clone());
        series = -(series.derivative() + series.theta().scale(&unit)).window(0..length - order - 1);
        denominator = integer::mul(&denominator, &unit);
        moment
    };
    Ok((0..length).map(next).collect())
}
