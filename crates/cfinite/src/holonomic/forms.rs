//! The one mechanism of all closure operations (Stanley, *Differentiably finite power series*).
//!
//! A rule writes each a(n+k) as a *form*: a combination of a(n), …, a(n−r+1) whose weights are
//! rational functions. Forms for a sum or a product follow from those of its parts, and lie in a
//! space of finite dimension. So the first of them that depends on earlier ones gives a rule.
//! The same holds for the derivatives of a function that obeys a differential equation.

use std::collections::VecDeque;

use cfinite_poly::kernel::{Budget, Reshape, divide_known, reduce};
use cfinite_poly::{BigInt, Context, Matrix, RationalFunction, ZPoly};

use super::exact::value_at;
use super::sequence::primitive;
use crate::cost;
use crate::error::Result;

/// Forms are first compared at this point, where independence is cheap to see.
const PROBE: i128 = 1_000_003;

pub type Form = Vec<RationalFunction>;

/// The forms of a(n), a(n+1), …, as functions of x, where n = `first` + `step`·x.
///
/// They hold, and have no pole, wherever the rule gives every term from a(n) on.
pub struct Shifts<'a> {
    rule: &'a [ZPoly],
    /// The index of the newest form, as a polynomial.
    index: ZPoly,
    /// The numerators of the last r forms, newest first.
    window: VecDeque<Vec<ZPoly>>,
    denominator: ZPoly,
    /// The steps to the next form that is wanted.
    pending: u64,
    context: &'a Context,
}

impl<'a> Shifts<'a> {
    pub fn new(rule: &'a [ZPoly], first: i64, step: i64, context: &'a Context) -> Result<Self> {
        let order = rule.len() - 1;
        context.admit(cost::forms(order as f64, order as f64, 0.0, 0.0))?;
        let unit = |place| (0..order).map(|i| ZPoly::constant(u8::from(i == place))).collect();
        let (index, window) = (ZPoly::new([first, step]), (0..order).map(unit).collect());
        Ok(Self { rule, index, window, denominator: ZPoly::one(), pending: 0, context })
    }

    /// The next form. The one after it lies so many `steps` on.
    pub fn take(&mut self, steps: u64) -> Result<Form> {
        let (steps, context) = (std::mem::replace(&mut self.pending, steps), self.context);
        let Some(newest) = self.window.front() else { return Ok(Form::new()) };
        let (count, order) = (steps as f64, self.window.len() as f64);
        let ((degree, bits), (own_degree, own_bits)) = (size(self.rule), size(newest));
        let (degree, bits) =
            (own_degree + count * degree, own_bits + count * (bits + 8.0 * degree));
        context.admit(cost::forms(order, order, degree, bits).repeated(count))?;
        for done in 0..steps {
            context.report("shifting a rule", done, Some(steps))?;
            self.index += 1;
            let at = |p: &ZPoly| p.compose_with(&self.index, context);
            let (divisor, mut next) = (at(&self.rule[0])?, vec![ZPoly::zero(); self.window.len()]);
            for (p, earlier) in self.rule[1..].iter().zip(&self.window) {
                let weight = at(p)?;
                next.iter_mut().zip(earlier).for_each(|(total, entry)| *total -= &weight * entry);
            }
            self.window.pop_back();
            self.window
                .iter_mut()
                .flatten()
                .chain([&mut self.denominator])
                .for_each(|p| *p *= &divisor);
            self.window.push_front(next);
        }
        self.window[0].iter().map(|entry| Ok(reduce(entry, &self.denominator, context)?)).collect()
    }
}

pub fn unit(dimension: usize, place: usize) -> Form {
    (0..dimension).map(|i| RationalFunction::constant(u8::from(i == place))).collect()
}

pub fn add_multiple(
    sum: &mut [RationalFunction],
    factor: &RationalFunction,
    form: &[RationalFunction],
) {
    for (total, weight) in sum.iter_mut().zip(form) {
        if !weight.is_zero() && !factor.is_zero() {
            *total = &*total + &(factor * weight);
        }
    }
}

/// The form of a product, in the products of the two bases.
pub fn tensor(
    left: &[RationalFunction],
    right: &[RationalFunction],
    context: &Context,
) -> Result<Form> {
    let ((a, b), (c, d)) = (form_size(left), form_size(right));
    let dimension = left.len() as f64 * right.len() as f64;
    context.admit(cost::forms(1.0, dimension, a + c, b + d))?;
    Ok(left.iter().flat_map(|a| right.iter().map(move |b| a * b)).collect())
}

/// The greatest degree and height.
pub fn size<'a>(polynomials: impl IntoIterator<Item = &'a ZPoly>) -> (f64, f64) {
    polynomials.into_iter().fold((0.0, 0.0), |(degree, bits), p| {
        (f64::max(degree, p.degree().unwrap_or(0) as f64), f64::max(bits, p.height() as f64))
    })
}

fn form_size(form: &[RationalFunction]) -> (f64, f64) {
    size(form.iter().flat_map(|weight| <[_; 2]>::from(weight.integer_parts())))
}

/// The numerators of some fractions over their least common denominator, and that.
pub fn cleared(form: &[RationalFunction]) -> (Vec<ZPoly>, ZPoly) {
    let common = form.iter().fold(ZPoly::one(), |common, f| common.lcm(f.integer_parts().1));
    let over_common = |(numerator, denominator)| numerator * divide_known(&common, denominator);
    (form.iter().map(RationalFunction::integer_parts).map(over_common).collect(), common)
}

/// Coprime q_K, …, q_0 with Σ q_k·form_k = 0 and q_K ≠ 0, for the least K. Zeros at the end are left out.
pub fn first_relation(
    mut next: impl FnMut() -> Result<Form>,
    context: &Context,
) -> Result<Vec<ZPoly>> {
    let (mut columns, mut denominators, mut probes) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        let (column, denominator) = cleared(&next()?);
        if column.iter().all(ZPoly::is_zero) {
            return Ok(vec![ZPoly::one()]);
        }
        context.report("combining rules", columns.len() as u64, Some(column.len() as u64 + 1))?;
        probes.push(column.iter().map(|p| value_at(p, PROBE)).collect::<Vec<BigInt>>());
        columns.push(column);
        denominators.push(denominator);
        if Matrix::new(probes.clone())?.rank_with(context)? == columns.len() {
            continue;
        }
        if let Some(weights) = Matrix::new(columns.clone())?.transpose().kernel_with(context)?.pop()
        {
            let relation = weights.iter().zip(&denominators).map(|(weight, d)| weight * d);
            return Ok(primitive(relation.rev().collect()));
        }
    }
}

/// The rule of a sequence c whose terms c(n), c(n+1), … have the given forms for n ≥ `from`, and the
/// index from which it holds.
pub fn rule_of(
    mut next: impl FnMut() -> Result<Form>,
    from: i128,
    context: &Context,
) -> Result<(Vec<ZPoly>, i128)> {
    let mut newest = -1_i64;
    let counted = || {
        newest += 1;
        next()
    };
    let relation = first_relation(counted, context)?;
    Ok((translated(&relation, -newest, context)?, from + i128::from(newest)))
}

/// Each p(n + `places`).
pub fn translated(
    rule: &[ZPoly],
    places: impl Into<BigInt>,
    context: &Context,
) -> Result<Vec<ZPoly>> {
    let places = places.into();
    rule.iter().map(|p| Ok(p.taylor_shift_with(&places, context)?)).collect()
}

/// The rule Σ_j outer_j(n)·b(n−j) = 0, where b(n) = Σ_i inner_i(n)·a(n−i).
pub fn composed(outer: &[ZPoly], inner: &[ZPoly], context: &Context) -> Result<Vec<ZPoly>> {
    let ((a, b), (c, d)) = (size(outer), size(inner));
    context.admit(cost::forms(outer.len() as f64, inner.len() as f64, a + c, b + d))?;
    let mut rule = vec![ZPoly::zero(); outer.len() + inner.len() - 1];
    for (lag, q) in outer.iter().enumerate().filter(|(_, q)| !q.is_zero()) {
        for (total, p) in rule[lag..].iter_mut().zip(translated(inner, -(lag as i64), context)?) {
            *total = &*total + q * p;
        }
    }
    Ok(rule)
}

/// The rule of a(n)·b(n), from that of a and from q_0(n)·b(n) + q_1(n)·b(n−1) = 0. It needs no forms,
/// since b(n)·q_0(n)·…·q_0(n−i+1) = (−1)^i·q_1(n)·…·q_1(n−i+1)·b(n−i).
pub fn twisted(rule: &[ZPoly], [q0, q1]: [&ZPoly; 2], context: &Context) -> Result<Vec<ZPoly>> {
    let (((a, b), (c, d)), order) = ((size(rule), size([q0, q1])), rule.len() - 1);
    let count = order as f64;
    context.admit(cost::forms(count, 2.0, a + count * c, b + count * (d + c * count.log2())))?;
    let mut product = rule.to_vec();
    let (mut earlier, mut later) = (ZPoly::one(), ZPoly::one());
    for lag in 0..order {
        context.report("multiplying rules", lag as u64, Some(order as u64))?;
        earlier *= -q1.taylor_shift_with(-(lag as i64), context)?;
        product[lag + 1] *= &earlier;
        later *= q0.taylor_shift_with(-((order - 1 - lag) as i64), context)?;
        product[order - 1 - lag] *= &later;
    }
    Ok(product)
}
