//! The formal solutions at infinity of a rule Σ p_i(n)·a(n−i) = 0.
//!
//! They are n!^k·λ^n·exp(β·√n)·n^α times a series in t = 1/√n and log n (Birkhoff and Trjitzinsky).
//! With the first three factors divided out, the rule takes n^s to
//! n^s·Σ_i B_i(t)·(1 − i·t²)^s = n^s·Σ_m s·(s − 1)···(s − m + 1)·t^(2m)·M_m(t),
//! where M_m = Σ_i B_i·(−i)^m/m! is a *moment*. Each of k, λ, β and α in turn makes the lowest
//! power of t cancel. Solutions with other roots of n, such as exp(n^(1/3)), are left out.

use std::cmp::Ordering;

use cfinite_poly::kernel::{Budget, Reshape, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, QPoly, Series, ZPoly};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use crate::cost;
use crate::disc::{Disc, RootFinder};
use crate::error::Result;

/// The first term n!^k·λ^n·exp(β·√n)·n^α·log(n)^logarithms/logarithms! of a formal solution.
#[derive(Clone)]
pub struct Shape {
    /// 2·k.
    pub half_factorials: i64,
    pub base: Root,
    pub sqrt_exponent: Disc,
    pub power: Disc,
    pub logarithms: usize,
    /// How often the `base` is a characteristic root.
    multiplicity: usize,
}

/// A root of a polynomial.
#[derive(Clone, Default)]
pub struct Root {
    pub value: Disc,
    pub exact: Option<BigRational>,
}

impl Shape {
    /// Compares the moduli for large n. What the precision cannot tell apart is equal.
    pub fn cmp_growth(&self, other: &Self) -> Ordering {
        let cmp = |a: &Disc, b: &Disc| (a - b).sign().unwrap_or(Ordering::Equal);
        (self.half_factorials.cmp(&other.half_factorials))
            .then_with(|| cmp(&self.base.value.modulus(), &other.base.value.modulus()))
            .then_with(|| cmp(&self.sqrt_exponent, &other.sqrt_exponent))
            .then_with(|| cmp(&self.power, &other.power))
            .then(self.logarithms.cmp(&other.logarithms))
    }
}

/// The coefficients of log(n)^j/j!. Differentiating by s drops the first.
pub type InLogarithms = Vec<Disc>;

/// A rule, and the precision of the work on it.
pub struct Formal<'a> {
    pub rule: &'a [ZPoly],
    pub precision: u64,
    pub context: &'a Context,
}

impl Formal<'_> {
    fn number(&self, value: impl IntoRational) -> Disc {
        Disc::fraction(&value.into_rational(), self.precision)
    }

    /// Twice the power of n in each nonzero p_i(n)·((n − i)!/n!)^k, after i.
    fn orders(&self, half_factorials: i64) -> impl Iterator<Item = (usize, i64)> + Clone {
        let order = move |i: usize, degree: usize| 2 * degree as i64 - i as i64 * half_factorials;
        self.rule.iter().enumerate().filter_map(move |(i, p)| Some((i, order(i, p.degree()?))))
    }

    /// The shapes of independent solutions: as many as the order, unless some are left out.
    pub fn shapes(&self) -> Result<Vec<Shape>> {
        let slope = |[(i, a), (j, b)]: [(usize, i64); 2]| (b - a) / (j - i) as i64;
        let slopes = self.orders(0).array_combinations().map(slope).unique().collect_vec();
        let mut shapes = Vec::new();
        for half_factorials in slopes {
            // The summands that lead: an edge of the Newton polygon, or only a corner.
            let mut denominator = vec![BigInt::ZERO; self.rule.len()];
            for (i, _) in self.orders(half_factorials).max_set_by_key(|&(_, order)| order) {
                denominator[i] = self.rule[i].leading_coefficient().clone();
            }
            for (base, multiplicity) in self.roots(&ZPoly::from(denominator).reverse())? {
                let (sqrt_exponent, power) = Default::default();
                let start = Shape {
                    half_factorials,
                    base,
                    sqrt_exponent,
                    power,
                    logarithms: 0,
                    multiplicity,
                };
                shapes.extend(self.completed(start)?);
            }
        }
        Ok(shapes)
    }

    /// The shapes with the k and λ of `start`.
    fn completed(&self, start: Shape) -> Result<Vec<Shape>> {
        let length = 2 * start.multiplicity + 1;
        let mut shapes = Vec::new();
        // exp(β·(√(n − i) − √n)) begins as exp(−i·t·β/2), which puts (t·β/2)^m before moment m.
        let (_, halves) = lowest(&self.moments(&start, length)?, 1);
        for (half, _) in self.rough_roots(&halves)? {
            let shape = Shape { sqrt_exponent: &half + &half, ..start.clone() };
            let (_, indicial) = self.indicial(&self.moments(&shape, length)?);
            for (power, count) in self.rough_roots(&indicial)? {
                let with = |logarithms| Shape { power: power.clone(), logarithms, ..shape.clone() };
                shapes.extend((0..count).map(with));
            }
        }
        Ok(shapes)
    }

    /// The coefficients of t^0, …, t^(`count` − 1) in the solution of this shape, by Frobenius's method.
    pub fn series(&self, shape: &Shape, count: usize) -> Result<Vec<InLogarithms>> {
        let length = count + 2 * shape.multiplicity;
        let moments = self.moments(shape, length)?;
        let (delay, indicial) = self.indicial(&moments);
        let mut residual = vec![InLogarithms::new(); length];
        let mut series = Vec::new();
        for j in 0..count {
            self.context.report("expanding a formal solution", j as u64, Some(count as u64))?;
            let exponent = &shape.power - &self.number((j, 2));
            let mut term = match j {
                0 => [vec![Disc::default(); shape.logarithms], vec![self.number(1)]].concat(),
                _ => cancelling(&residual[j + delay], &exponent.taylor(&indicial, indicial.len())),
            };
            series.push(term.clone());
            for (m, moment) in moments.iter().enumerate().take((length - j).div_ceil(2)) {
                for (sum, c) in residual[j + 2 * m..].iter_mut().zip(moment) {
                    sum.resize(sum.len().max(term.len()), Disc::default());
                    sum.iter_mut().zip(&term).for_each(|(sum, part)| sum.add_product(part, c));
                }
                let factor = &exponent - &self.number(m);
                for power in 0..term.len() {
                    let mut next = term.get(power + 1).cloned().unwrap_or_default();
                    next.add_product(&term[power], &factor);
                    term[power] = next;
                }
            }
        }
        Ok(series)
    }

    /// The moments that reach below t^`length`, each to that length.
    fn moments(&self, shape: &Shape, length: usize) -> Result<Vec<Vec<Disc>>> {
        self.context.admit(cost::formal_solutions(1, self.rule.len(), length, self.precision))?;
        let orders = self.orders(shape.half_factorials);
        let top = orders.clone().map(|(_, order)| order).max().unwrap_or(0);
        let mut moments = vec![vec![Disc::default(); length]; length.div_ceil(2)];
        let falling = |j: usize| Series::new(ZPoly::from_iter([1, 0, -(j as i64)]), length);
        for (i, order) in orders.filter(|&(_, order)| top - order < length as i64) {
            let factorials = (0..i).fold(falling(0), |product, j| product * falling(j));
            let p =
                self.rule[i].reverse().truncate(length).inflated(2).shifted((top - order) as usize);
            let exact = factorials.pow_with((-shape.half_factorials, 2), self.context)?
                * Series::new(p, length);
            let mut summand = exact.coefficients().iter().map(|c| self.number(c)).collect_vec();
            if !shape.sqrt_exponent.is_zero() {
                summand = product(&summand, &self.exponential(&shape.sqrt_exponent, i, length)?);
            }
            // λ^r·λ^−i, which spares a division.
            let mut weight = shape.base.value.pow((self.rule.len() - 1 - i) as u64);
            for (m, moment) in moments.iter_mut().enumerate() {
                moment.iter_mut().zip(&summand).for_each(|(sum, c)| sum.add_product(c, &weight));
                weight = &weight * &self.number((-(i as i64), m + 1));
            }
        }
        Ok(moments)
    }

    /// exp(β·u) for u = √(n − `lag`) − √n = (√(1 − lag·t²) − 1)/t, from its derivative β·u′·exp(β·u).
    fn exponential(&self, beta: &Disc, lag: usize, length: usize) -> Result<Vec<Disc>> {
        let radicand = Series::new(ZPoly::from_iter([1, 0, -(lag as i64)]), length + 1);
        let u: Series = radicand.sqrt_with(self.context)?.coefficients()[1..].iter().collect();
        let slopes =
            u.derivative().coefficients().iter().map(|c| beta * &self.number(c)).collect_vec();
        let mut series = vec![self.number(1)];
        for j in 1..length {
            series.push(&last_of_product(&series, &slopes) * &self.number((1, j)));
        }
        Ok(series)
    }

    /// The lowest power of t that the rule leaves of n^s, and its coefficient, a polynomial in s.
    fn indicial(&self, moments: &[Vec<Disc>]) -> (usize, Vec<Disc>) {
        let (delay, weights) = lowest(moments, 2);
        let mut polynomial = vec![Disc::default(); weights.len()];
        let mut falling = ZPoly::one();
        for (m, weight) in weights.iter().enumerate() {
            let terms = polynomial.iter_mut().zip(Disc::coefficients(&falling, self.precision));
            terms.for_each(|(sum, c)| sum.add_product(weight, &c));
            falling *= ZPoly::from_iter([-(m as i64), 1]);
        }
        (delay, polynomial)
    }

    /// The roots and their multiplicities, but for those that the precision does not part.
    fn roots(&self, f: &ZPoly) -> Result<Vec<(Root, usize)>> {
        let mut roots = Vec::new();
        for (factor, multiplicity) in f.factor_with(self.context)?.factors() {
            if let [constant, leading] = factor.coefficients() {
                let exact = rational::ratio(-constant, leading.clone());
                roots
                    .push((Root { value: self.number(&exact), exact: Some(exact) }, *multiplicity));
                continue;
            }
            let discs =
                RootFinder::new(factor.clone(), None).isolate(self.precision, self.context)?;
            let root = |value| (Root { value, exact: None }, *multiplicity);
            roots.extend(discs.into_iter().flatten().map(root));
        }
        Ok(roots)
    }

    /// The roots of a polynomial that is known only roughly. From degree 2 on its monic form must
    /// be real; the simplest fractions then stand for the coefficients, which finds multiple roots.
    fn rough_roots(&self, f: &[Disc]) -> Result<Vec<(Disc, usize)>> {
        let zeros = f.iter().take_while(|c| c.may_be_zero()).count();
        let mut roots = Vec::from_iter((zeros > 0).then(|| (Disc::default(), zeros)));
        let monic: Option<Vec<Disc>> = f[zeros..].iter().map(|c| c.over(f.last()?)).collect();
        let monic = monic.unwrap_or_default();
        if let [constant, _] = &monic[..] {
            roots.push((-constant, 1));
        } else if monic.len() > 2 && monic.iter().all(Disc::may_be_real) {
            let near: QPoly = monic.iter().map(simplest).collect();
            for (Root { value, .. }, count) in self.roots(near.integer_parts().0)? {
                // Newton's step on the derivative of which it is a simple root tells the error.
                let taylor = value.taylor(&monic, count + 1);
                let error = (&taylor[count - 1] * &self.number(f.len())).over(&taylor[count]);
                roots.extend(error.map(|error| (&value + &error.spun(), count)));
            }
        }
        Ok(roots)
    }
}

/// The lowest power of t in Σ_m y_m·t^(`step`·m)·M_m(t), and there the factor of each y_m.
fn lowest(moments: &[Vec<Disc>], step: usize) -> (usize, Vec<Disc>) {
    let factors = |power: usize| {
        let reached = moments.iter().enumerate().take(power / step + 1);
        trimmed(reached.map(|(m, moment)| moment[power - step * m].clone()).collect())
    };
    let mut all = (0..moments[0].len()).map(|power| (power, factors(power)));
    all.find(|(_, factors)| !factors.is_empty()).unwrap_or_default()
}

/// The term that cancels a `residual`, given the Taylor coefficients of the indicial polynomial at
/// its exponent. Where that is a root, the term has more logarithms than the residual.
fn cancelling(residual: &InLogarithms, indicial: &[Disc]) -> InLogarithms {
    let residual = trimmed(residual.clone());
    let pivot = indicial.iter().enumerate().find_map(|(zeros, c)| Some((zeros, -&c.recip()?)));
    let Some((zeros, scale)) = pivot.filter(|_| !residual.is_empty()) else { return Vec::new() };
    let mut term = vec![Disc::default(); residual.len() + zeros];
    for (power, mut rest) in residual.into_iter().enumerate().rev() {
        let known = term[power..].iter().zip(indicial).skip(zeros + 1);
        known.for_each(|(part, c)| rest.add_product(part, c));
        term[power + zeros] = &rest * &scale;
    }
    term
}

fn trimmed(mut coefficients: Vec<Disc>) -> Vec<Disc> {
    coefficients.truncate(coefficients.iter().rposition(|c| !c.may_be_zero()).map_or(0, |k| k + 1));
    coefficients
}

/// The product of two series, to the length of the first.
fn product(a: &[Disc], b: &[Disc]) -> Vec<Disc> {
    (1..=a.len()).map(|length| last_of_product(&a[..length], b)).collect()
}

fn last_of_product(a: &[Disc], b: &[Disc]) -> Disc {
    let mut sum = Disc::default();
    a.iter().rev().zip(b).for_each(|(a, b)| sum.add_product(a, b));
    sum
}

/// The fraction of least denominator among the real parts, from the continued fractions of the ends.
pub fn simplest(value: &Disc) -> BigRational {
    let interval = value.real_parts();
    if interval.contains(0) {
        return BigRational::zero();
    }
    if interval.high().is_negative() {
        return -simplest(&-value);
    }
    let (mut low, mut high) = (interval.low().clone(), interval.high().clone());
    let mut quotients = Vec::new();
    while rational::cmp(&low.ceil(), &high).is_gt() {
        let whole = low.floor();
        (low, high) = (rational::sub(&high, &whole).recip(), rational::sub(&low, &whole).recip());
        quotients.push(whole);
    }
    quotients.iter().rev().fold(low.ceil(), |rest, whole| rational::add(whole, &rest.recip()))
}
