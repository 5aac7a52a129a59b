//! Division with remainder, and arithmetic modulo a polynomial.

use super::mul::{Plan, Spectrum, add_narrow, mul, mul_naive, wants_transform};
use super::series::{series_div, series_inverse};
use super::{UNITS, head, invert, reversed, scaled, sub, trimmed, try_invert, wrap};
use crate::arith::transform::Shape;
use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::tuning::{FP_DOT_DIVISION_MIN_LEN, FP_NEWTON_MIN_LEN};

/// [`div_rem`] by long division.
pub fn div_rem_naive(field: Field, a: &[u64], b: &[u64]) -> (Vec<u64>, Vec<u64>) {
    divide_by_rows(field, a, b, invert(field, b[b.len() - 1]))
}

/// `inverse` is that of the leading coefficient of `b`.
fn divide_by_rows(field: Field, a: &[u64], b: &[u64], inverse: u64) -> (Vec<u64>, Vec<u64>) {
    let degree = b.len() - 1;
    let mut remainder = a.to_vec();
    let mut quotient = vec![0; a.len().saturating_sub(degree)];
    for (power, digit) in quotient.iter_mut().enumerate().rev() {
        *digit = field.mul(remainder[power + degree], inverse);
        field.add_scaled(&mut remainder[power..], &b[..degree], field.neg(*digit));
    }
    remainder.truncate(degree);
    (quotient, trimmed(remainder))
}

/// [`divide_by_rows`] where no sum passes a word, so that each is reduced only once.
fn divide_in_words(field: Field, a: &[u64], b: &[u64], inverse: u64) -> (Vec<u64>, Vec<u64>) {
    let (degree, mut sums) = (b.len() - 1, a.to_vec());
    for top in (degree..a.len()).rev() {
        sums[top] = field.mul(sums[top], inverse);
        let factor = field.neg(sums[top]);
        add_narrow(&mut sums[top - degree..top], b, factor);
    }
    let quotient = sums.split_off(degree.min(a.len()));
    sums.iter_mut().for_each(|sum| *sum = field.reduce_word(*sum));
    (quotient, trimmed(sums))
}

/// The quotient and remainder of `a` by the nonzero `b`.
pub fn div_rem(field: Field, a: &[u64], b: &[u64]) -> (Vec<u64>, Vec<u64>) {
    try_div_rem(field, a, b).expect(UNITS)
}

/// [`div_rem`] for any leading coefficient.
pub fn try_div_rem(field: Field, a: &[u64], b: &[u64]) -> Result<(Vec<u64>, Vec<u64>)> {
    let (degree, length) = (b.len() - 1, (a.len() + 1).saturating_sub(b.len()));
    let inverse = try_invert(field, b[degree])?;
    if field.sums_in_a_word(length.min(degree) + 1) {
        return Ok(divide_in_words(field, a, b, inverse));
    }
    if length.min(degree) < FP_DOT_DIVISION_MIN_LEN {
        return Ok(divide_by_rows(field, a, b, inverse));
    }
    // With a monic divisor, no product by the inverse holds up the next term.
    let from_top = |f: &[u64]| -> Vec<u64> {
        f.iter().rev().take(length).map(|&c| field.mul_residues(c, inverse)).collect()
    };
    let mut quotient = series_div(field, &from_top(a), &from_top(b), length);
    quotient.reverse();
    if !wants_transform(field, length.min(degree) / 2) {
        let mut remainder = mul_naive(field, &quotient, b, 0..degree);
        remainder.iter_mut().zip(a).for_each(|(r, &a)| *r = field.sub(a, *r));
        return Ok((quotient, trimmed(remainder)));
    }
    // The remainder is short, so it can be found modulo x^size − 1.
    let shape = Shape::cyclic(degree);
    let plan = Plan::new(field, shape);
    let multiple = plan.product(plan.forward(&quotient), Some(&plan.forward(b)), 0..degree);
    Ok((quotient, sub(field, head(&wrap(field, a, shape.size), degree), &multiple)))
}

/// The ring of polynomials modulo a fixed one, whose leading coefficient is a unit.
pub struct Modulus {
    field: Field,
    f: Vec<u64>,
    barrett: Option<Barrett>,
    /// For a low degree d, row i has the coefficients of x^i in the remainders of x^d, …, x^(2d−1).
    powers: Vec<u64>,
}

/// Stored transforms: of ⌊x^2d / f⌋ for the quotient, and of f wrapped around for the remainder.
struct Barrett {
    whole: Plan,
    reciprocal: Spectrum,
    wrapped: Plan,
    f: Spectrum,
    size: usize,
}

/// The [`powers`](Modulus::powers) of `f`.
fn high_powers(field: Field, f: &[u64]) -> Vec<u64> {
    let degree = f.len() - 1;
    let first = scaled(field, &f[..degree], field.neg(invert(field, f[degree])));
    let (mut rows, mut power) = (vec![0; degree * degree], first.clone());
    for column in 0..degree {
        rows[column..].iter_mut().step_by(degree).zip(&power).for_each(|(slot, &c)| *slot = c);
        power.rotate_right(1);
        let top = std::mem::take(&mut power[0]);
        field.add_scaled(&mut power, &first, top);
    }
    rows
}

impl Modulus {
    /// The ring modulo the nonzero `f`.
    pub fn new(field: Field, f: &[u64]) -> Self {
        let degree = f.len() - 1;
        let barrett = (degree >= FP_NEWTON_MIN_LEN).then(|| {
            let (whole, shape) =
                (Plan::new(field, Shape::truncated(2 * degree)), Shape::cyclic(degree));
            let reciprocal =
                whole.forward(&reversed(&series_inverse(field, &reversed(f), degree + 1)));
            let wrapped = Plan::new(field, shape);
            Barrett { f: wrapped.forward(f), whole, reciprocal, wrapped, size: shape.size }
        });
        let powers = if barrett.is_none() { high_powers(field, f) } else { Vec::new() };
        Self { field, f: f.to_vec(), barrett, powers }
    }

    /// The remainder of any polynomial.
    pub fn reduce(&self, a: &[u64]) -> Vec<u64> {
        let (field, degree) = (self.field, self.f.len() - 1);
        if !self.powers.is_empty() && (degree + 1..=2 * degree).contains(&a.len()) {
            let (low, high) = a.split_at(degree);
            let rows = self.powers.chunks_exact(degree).zip(low);
            return trimmed(rows.map(|(row, &c)| field.add(c, field.dot(high, row))).collect());
        }
        let fits = (degree + 8..=2 * degree).contains(&a.len());
        let Some(Barrett { whole, reciprocal, wrapped, f, size }) =
            self.barrett.as_ref().filter(|_| fits)
        else {
            return div_rem(field, a, &self.f).1;
        };
        let quotient =
            whole.product(whole.forward(&a[degree..]), Some(reciprocal), degree..a.len());
        let multiple = wrapped.product(wrapped.forward(&quotient), Some(f), 0..degree);
        sub(field, head(&wrap(field, a, *size), degree), &multiple)
    }

    /// The product of two remainders.
    pub fn mul(&self, a: &[u64], b: &[u64]) -> Vec<u64> {
        self.reduce(&mul(self.field, a, b))
    }

    /// Multiplication of remainders by the remainder `b`, for many uses.
    ///
    /// With ⌊b·x^d / f⌋ stored, the quotient of a·b comes straight from a (Shoup, 1995).
    pub fn times(&self, b: &[u64]) -> impl Fn(&[u64]) -> Vec<u64> + use<'_> {
        let (degree, b) = (self.f.len() - 1, b.to_vec());
        let stored =
            self.barrett.as_ref().filter(|_| wants_transform(self.field, b.len())).map(|plans| {
                let Barrett { whole, reciprocal, wrapped, .. } = plans;
                let ratio = whole.product(whole.forward(&b), Some(reciprocal), degree..2 * degree);
                (plans, whole.forward(&sub(self.field, &[], &ratio)), wrapped.forward(&b))
            });
        move |a| {
            let Some((Barrett { whole, wrapped, f, .. }, minus_ratio, b)) = &stored else {
                return self.mul(a, &b);
            };
            let minus_quotient =
                whole.product(whole.forward(a), Some(minus_ratio), degree..2 * degree);
            let [a, minus_quotient] = [a, &minus_quotient].map(|g| wrapped.forward(g));
            trimmed(wrapped.sum_of_products([&a, b, &minus_quotient, f], 0..degree))
        }
    }
}
