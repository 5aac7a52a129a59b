//! G for short steps and a far target, from a power modulo the steps' characteristic polynomial.
//!
//! Let the steps r run from −b to a, with weights w_r and c = w_a, and let t = 1/z. The values
//! U_i = c^i·G_{n,i−b} obey a recurrence in i with a monic polynomial χ over Z\[t\], so λ^i modulo χ
//! gives U_i from the first a + b. The floor leaves a of those unknown, and the a piles from the
//! target up, where G is 1, determine them.

use std::collections::BTreeMap;
use std::iter::once;

use cfinite_poly::kernel::{Budget, Reshape, integer};
use cfinite_poly::{BigInt, Context, Matrix, ZPoly};
use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::cost;
use crate::error::Result;
use crate::rules::steps::Step;

/// A pile game with steps both up and down, all shorter than the target.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    /// The longest steps, a and b.
    pub rise: usize,
    pub fall: usize,
    /// The steps, counted up from −b, and their weights.
    weights: BTreeMap<usize, BigInt>,
    pub target: usize,
}

impl Band {
    /// Recognises such a game among distinct steps with positive weights.
    pub fn new(weights: &[(Step, BigInt)], target: usize) -> Option<Self> {
        let (least, greatest) = weights.iter().map(|it| it.0.change()).minmax().into_option()?;
        let size = |change| usize::try_from(change).ok().filter(|size| (1..target).contains(size));
        let (rise, fall) = (size(greatest)?, size(-least)?);
        let placed =
            |(step, weight): &(Step, BigInt)| ((step.change() - least) as usize, weight.clone());
        Some(Self { rise, fall, weights: weights.iter().map(placed).collect(), target })
    }

    pub fn total(&self) -> BigInt {
        self.weights.values().sum()
    }

    /// A numerator and a denominator of G in z, for a start below the target.
    pub fn quotient(&self, start: usize, context: &Context) -> Result<(ZPoly, ZPoly)> {
        let (rise, fall, target) = (self.rise, self.fall, self.target);
        let step_bits = integer::log2(&self.total());
        context.admit(cost::band_power(rise as f64, fall as f64, target as f64, step_bits))?;
        let rule = self.rule();
        let scale = |i: usize| integer::pow(&self.weights[&(rise + fall)], i as u64);
        // U_i, in the unknowns G_{n,0} and U_(b+1), …, U_(b+a−1).
        let row = |power: &[ZPoly]| {
            let floor = (0..=fall).fold(ZPoly::zero(), |sum, i| sum + power[i].scale(scale(i)));
            once(floor).chain(power[fall + 1..].iter().cloned()).collect_vec()
        };
        let (mut power, mut rows) = (power_of_lambda(target + fall, &rule, context)?, Vec::new());
        for _ in 0..rise {
            rows.push(row(&power));
            power.insert(0, ZPoly::zero());
            reduce(&mut power, &rule);
        }
        drop(power);
        let determinant = Matrix::from_rows(rows.clone())?.determinant_with(context)?;
        // Cramer's rule, with the cheap row and column first.
        rows.insert(0, row(&power_of_lambda(start + fall, &rule, context)?));
        let right = once(BigInt::ZERO).chain((target + fall..).map(scale));
        rows.iter_mut().zip(right).for_each(|(row, value)| row.insert(1, ZPoly::constant(value)));
        let bordered = Matrix::from_rows(rows)?.determinant_with(context)?;
        let length = determinant.length();
        Ok((bordered.reversed(length), determinant.scale(scale(start + fall)).reversed(length)))
    }

    /// λ^(a+b) modulo χ.
    fn rule(&self) -> Vec<ZPoly> {
        let width = self.rise + self.fall;
        let coefficient = |i: usize| {
            let weight = self.weights.get(&i).cloned().unwrap_or_default();
            let own = ZPoly::from_iter([-weight, u8::from(i == self.fall).into()]);
            own.scale(integer::pow(&self.weights[&width], (width - 1 - i) as u64))
        };
        (0..width).map(coefficient).collect()
    }
}

/// λ^`exponent` modulo χ.
fn power_of_lambda(exponent: usize, rule: &[ZPoly], context: &Context) -> Result<Vec<ZPoly>> {
    let (mut power, rounds) = (vec![ZPoly::one()], exponent.ilog2() + 1);
    for bit in (0..rounds).rev() {
        context.report("raising the target", (rounds - 1 - bit).into(), Some(rounds.into()))?;
        let shift = exponent >> bit & 1;
        let mut square = vec![ZPoly::zero(); 2 * rule.len()];
        for (i, f) in power.iter().enumerate() {
            let twice = f.scale(2);
            square[2 * i + shift] += f * f;
            for (j, g) in power.iter().enumerate().skip(i + 1) {
                square[i + j + shift] += &twice * g;
            }
        }
        reduce(&mut square, rule);
        power = square;
    }
    Ok(power)
}

/// Replaces a polynomial in λ by its remainder modulo χ.
fn reduce(f: &mut Vec<ZPoly>, rule: &[ZPoly]) {
    for place in (0..f.len() - rule.len()).rev() {
        let top = f.pop().expect("it is longer than the rule");
        f[place..]
            .iter_mut()
            .zip(rule)
            .for_each(|(lower, factor)| add_product(lower, &top, factor));
    }
}

/// Adds `f` times a `short` polynomial in place, with no temporary for the common factors ±1.
fn add_product(sum: &mut ZPoly, f: &ZPoly, short: &ZPoly) {
    let mut sums = std::mem::take(sum).into_coefficients();
    sums.resize(sums.len().max(f.length() + short.length()), BigInt::ZERO);
    for (power, factor) in short.coefficients().iter().enumerate() {
        let pairs = sums[power..].iter_mut().zip(f.coefficients());
        match factor.to_i8() {
            Some(0) => {}
            Some(1) => pairs.for_each(|(sum, c)| *sum += c),
            Some(-1) => pairs.for_each(|(sum, c)| *sum -= c),
            _ => pairs.for_each(|(sum, c)| *sum += integer::mul(c, factor)),
        }
    }
    *sum = sums.into();
}
