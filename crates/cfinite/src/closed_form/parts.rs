//! The kinds of summand in a closed form, and their exact values.

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, Reshape, covering_root, integer, integer_series, qpoly_over};
use cfinite_poly::{BigInt, BigRational, Context, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::Signed;

use super::field::NumberField;
use super::residues::RootSum;
use crate::error::Result;

/// `polynomial`(n)·`root`^n.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometric {
    pub root: Reduced,
    pub polynomial: QPoly,
}

impl Geometric {
    /// For a sum over one root.
    pub fn new(sum: &RootSum) -> Self {
        let [constant, leading] = [0, 1].map(|power| sum.polynomial.coefficient(power).clone());
        let polynomial: QPoly = sum.weights.iter().map(|weight| weight.coefficient(0)).collect();
        Self {
            polynomial: polynomial.scale(rational::ratio(1.into(), leading.clone())),
            root: Reduced(rational::ratio(-constant, leading)),
        }
    }

    pub fn term(&self, n: i128, context: &Context) -> Result<BigRational> {
        let root = &self.root.0;
        let field =
            NumberField::new(&ZPoly::from(vec![-root.numer(), root.denom().clone()]), context);
        let power = field.pow(&QPoly::x(), n)?.coefficient(0);
        Ok(rational::mul(&self.polynomial.evaluate_with(n, context)?, &power))
    }
}

/// n^`power` times coefficient n mod `period` of `values`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Periodic {
    pub power: usize,
    pub period: usize,
    pub values: QPoly,
}

impl Periodic {
    /// One for each nonzero weight of a sum over the primitive roots of unity of order `period`.
    pub fn split(sum: &RootSum, period: usize) -> impl Iterator<Item = Self> {
        let nonzero = sum.weights.iter().enumerate().filter(|(_, weight)| !weight.is_zero());
        nonzero.map(move |(power, weight)| {
            // Σ_r u(r)·r^n/χ'(r) is the coefficient of z^(−n−1) in u/χ.
            let (degree, (numerator, denominator)) =
                (sum.polynomial.length() - 1, weight.integer_parts());
            let rule = sum.polynomial.reversed(degree + 1);
            let values = integer_series(&numerator.reversed(degree), &rule, period);
            Self { power, period, values: qpoly_over(values.into(), denominator.clone()) }
        })
    }

    /// Adds in `other` if it has the same power and its period divides this one.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let fits = self.power == other.power && self.period.is_multiple_of(other.period);
        if fits {
            let (numerator, denominator) = other.values.integer_parts();
            let repeated =
                (0..self.period).map(|n| numerator.coefficient(n % other.period)).collect();
            self.values = &self.values + qpoly_over(repeated, denominator.clone());
        }
        fits
    }

    pub fn term(&self, n: i128) -> BigRational {
        let value = self.values.coefficient(n.rem_euclid(self.period as i128) as usize);
        rational::mul(&value, &integer::pow(&n.into(), self.power as u64).into())
    }
}

/// (`plain`(n) + `surd`(n)·√D)·`root`^n plus its conjugate, where D is the `radicand`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quadratic {
    pub radicand: BigInt,
    /// A polynomial in √D.
    pub root: QPoly,
    pub plain: QPoly,
    pub surd: QPoly,
}

impl Quadratic {
    /// For a sum over two roots.
    pub fn new(sum: &RootSum) -> Self {
        let [c, b, a] = [0, 1, 2].map(|power| sum.polynomial.coefficient(power));
        let discriminant = integer::mul(b, b) - integer::mul(a, c) * 4u8;
        let outside = integer::div(&discriminant.abs(), &covering_root(discriminant.abs(), 2));
        let radicand = integer::div(&discriminant, &integer::mul(&outside, &outside));
        let over = |numerator: &BigInt, denominator: BigInt| {
            rational::ratio(numerator.clone(), denominator)
        };
        let part =
            |k| -> QPoly { sum.weights.iter().map(|weight| weight.coefficient(k)).collect() };
        // With r = (−b + χ'(r))/2a and χ'(r) = outside·√D, split (u0 + u1·r)/χ'(r).
        let plain = part(1).scale(over(&1.into(), a * 2));
        let surd = (part(0) - plain.scale(b)).scale(over(&outside, discriminant));
        Self { root: qpoly_over(vec![-b, outside].into(), a * 2), radicand, plain, surd }
    }

    pub fn term(&self, n: i128, context: &Context) -> Result<BigRational> {
        let field = NumberField::new(&vec![-&self.radicand, 0.into(), 1.into()].into(), context);
        let weight = [self.plain.evaluate_with(n, context)?, self.surd.evaluate_with(n, context)?];
        let half = field.mul(&QPoly::from_iter(weight), &field.pow(&self.root, n)?)?;
        Ok(half.scale(2).coefficient(0))
    }
}

impl RootSum {
    pub fn term(&self, n: i128, context: &Context) -> Result<BigRational> {
        let field = NumberField::new(&self.polynomial, context);
        let weight = self.weights.iter().rev().fold(QPoly::zero(), |sum, u| sum.scale(n) + u);
        let product = field.mul(&weight, &field.pow(&QPoly::x(), n)?)?;
        // By Lagrange's formula, Σ_r g(r)/χ'(r) is g's coefficient of degree d − 1 over χ's of d.
        let leading = self.polynomial.leading_coefficient().clone().into();
        Ok(rational::quotient(&product.coefficient(field.degree() - 1), &leading))
    }
}

/// Periodic parts for sums over roots of unity, given with their orders, each merged into one of
/// a longer period where it can be. What is left of the periods 1 and 2 is in powers of 1 and −1.
pub fn merge_periods(
    sums: &[(RootSum, usize)],
    context: &Context,
) -> Result<(Vec<Periodic>, Vec<Geometric>)> {
    let entries = sums.iter().map(|(sum, period)| sum.weights.len() as f64 * *period as f64);
    context.afford_integers(entries.sum(), 0.0)?;
    let mut merged: Vec<Periodic> = Vec::new();
    let mut signs = [QPoly::zero(), QPoly::zero()];
    for (sum, period) in sums.iter().sorted_by_key(|(_, period)| std::cmp::Reverse(period)) {
        for part in Periodic::split(sum, *period) {
            if merged.iter_mut().any(|longer| longer.absorb(&part)) {
                continue;
            }
            if let Some(polynomial) = signs.get_mut(period - 1) {
                let monomial = QPoly::from(ZPoly::one().shifted(part.power));
                *polynomial = &*polynomial + monomial.scale(part.values.coefficient(0));
            } else {
                merged.push(part);
            }
        }
    }
    merged.sort_by_key(|part| (std::cmp::Reverse(part.power), part.period));
    let signs = [1, -1].into_iter().zip(signs).filter(|(_, polynomial)| !polynomial.is_zero());
    let geometric =
        |(root, polynomial)| Geometric { root: Reduced(BigInt::from(root).into()), polynomial };
    Ok((merged, signs.map(geometric).collect()))
}
