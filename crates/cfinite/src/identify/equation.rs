//! Algebraic and differential equations of a generating function A(x), ordinary or exponential.

use std::collections::HashMap;

use cfinite_poly::kernel::{Math, Typesetter, fp, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Notation, QPoly, Series, ZPoly};
use itertools::{Itertools, iproduct};
use num_traits::{One, Signed, Zero};

use super::CandidateKind;
use super::puzzle::{ENOUGH_BITS, Fit, NEXT_TERMS, Puzzle};
use super::solved::closed_form;
use crate::error::Result;
use crate::modular::residues;
use crate::relation::{self, Relations};

/// An equation is searched on at most so many terms, and checked on all.
const SEARCH_TERMS: usize = 100;
const MIN_SPARE: usize = 3;
/// A term may show in an equation only this many places late, where its solution is singular.
const MAX_DELAY: usize = 8;

/// The highest derivative, the degree in A and its derivatives, and the highest power of exp(x).
#[rustfmt::skip]
const SHAPES: [(usize, usize, usize); 20] = [
    (0, 1, 0), (0, 1, 1), (0, 1, 2), (0, 2, 0), (1, 1, 0), (1, 1, 1), (0, 1, 4), (0, 3, 0), (1, 2, 0),
    (0, 2, 1), (1, 1, 2), (0, 4, 0), (2, 1, 0), (0, 5, 0), (0, 6, 0), (1, 3, 0), (2, 2, 0), (1, 1, 4),
    (0, 8, 0), (1, 4, 0),
];

/// exp(`exponential`·x) times some derivatives of A.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Monomial {
    pub exponential: usize,
    pub derivatives: Vec<usize>,
}

/// Σ p(x)·monomial = 0.
pub struct Equation(pub Vec<(ZPoly, Monomial)>);

impl Equation {
    /// The left side at the series `a`, as far as it is known.
    fn residual(&self, a: &Series, context: &Context) -> Result<Vec<BigRational>> {
        let mut sum = Series::new(QPoly::zero(), a.precision());
        for (p, monomial) in &self.0 {
            let mut product = Series::new(p.clone(), a.precision());
            if monomial.exponential > 0 {
                let exponent = Series::new(QPoly::x().scale(monomial.exponential), a.precision());
                product = product.try_mul_with(&exponent.exp_with(context)?, context)?;
            }
            for &order in &monomial.derivatives {
                let derivative = (0..order).fold(a.clone(), |a, _| a.derivative());
                product = product.try_mul_with(&derivative, context)?;
            }
            sum += product;
        }
        Ok(sum.coefficients())
    }

    /// The coefficient after the `known` ones, if the equation determines it from those alone.
    fn next(&self, known: &[BigRational], context: &Context) -> Result<Option<BigRational>> {
        let residual = |next: [BigRational; 2]| {
            let padding = std::iter::repeat_n(BigRational::zero(), MAX_DELAY);
            self.residual(&known.iter().cloned().chain(next).chain(padding).collect(), context)
        };
        let (zero, one) = (BigRational::zero, BigRational::one);
        let (at_zero, at_one) = (residual([zero(), zero()])?, residual([one(), zero()])?);
        let differs = |(a, b): (&BigRational, &BigRational)| !rational::eq(a, b);
        let Some(row) = at_zero.iter().zip(&at_one).position(differs) else { return Ok(None) };
        let next = rational::quotient(&at_zero[row], &rational::sub(&at_zero[row], &at_one[row]));
        // The row may not be linear in this coefficient, or may hold the one after it.
        let is_solved = residual([next.clone(), one()])?[..=row].iter().all(Zero::is_zero);
        Ok(is_solved.then_some(next))
    }

    fn written(&self) -> Math {
        let set = Typesetter(Notation::Text);
        let summand = |(p, monomial): &(ZPoly, Monomial)| {
            let derivative = |(count, &order): (usize, &usize)| {
                set.whole_power(Math::atom(format!("A{}(x)", "'".repeat(order))), count)
            };
            let factors = monomial.derivatives.iter().dedup_with_count().map(derivative);
            let is_negative = lowest(p).is_negative();
            let p = set.ascending(&if is_negative { -p } else { p.clone() }, "x");
            let product =
                set.product([p, exponential(monomial.exponential)].into_iter().chain(factors));
            if is_negative { product.negated() } else { product }
        };
        set.spaced_sum(self.0.iter().map(summand))
    }
}

/// The first nonzero coefficient.
pub fn lowest(p: &ZPoly) -> BigInt {
    p.coefficients().iter().find(|c| !c.is_zero()).cloned().unwrap_or_default()
}

/// exp(`multiple`·x).
pub fn exponential(multiple: usize) -> Math {
    Math::atom(match multiple {
        0 => "1".into(),
        1 => "exp(x)".into(),
        _ => format!("exp({multiple}*x)"),
    })
}

/// A generating function, and the products of its derivatives modulo the puzzle's prime.
struct Search<'a> {
    puzzle: &'a Puzzle<'a>,
    coefficients: Vec<BigRational>,
    images: HashMap<Monomial, Vec<u64>>,
}

impl Search<'_> {
    fn length(&self) -> usize {
        self.coefficients.len().min(SEARCH_TERMS)
    }

    fn image(&mut self, monomial: &Monomial) -> Result<Vec<u64>> {
        if let Some(image) = self.images.get(monomial) {
            return Ok(image.clone());
        }
        let (field, length) = (self.puzzle.field, self.length());
        let mut image = match monomial.derivatives.split_last() {
            None => {
                let exponent = Series::new(QPoly::x().scale(monomial.exponential), length);
                residues(field, &exponent.exp()?.coefficients())?
            }
            Some((&order, rest)) => {
                let a = residues(field, &self.coefficients[..length])?;
                let derivative = (0..order).fold(a, |a, _| fp::derivative(field, &a));
                let rest = self.image(&Monomial { derivatives: rest.to_vec(), ..*monomial })?;
                fp::mul(field, &rest, &derivative)
            }
        };
        image.resize(length, 0);
        self.images.insert(monomial.clone(), image.clone());
        Ok(image)
    }

    /// The equation of least degree in x within a shape, with the count of rows that it predicts.
    fn equation(&mut self, shape: (usize, usize, usize)) -> Result<Option<(Equation, usize)>> {
        let (order, degree, exponentials) = shape;
        let products =
            (0..=degree).flat_map(|degree| (0..=order).combinations_with_replacement(degree));
        let monomial = |(derivatives, exponential)| Monomial { exponential, derivatives };
        let monomials = iproduct!(products, 0..=exponentials).map(monomial).collect_vec();
        let images: Vec<Vec<u64>> = monomials.iter().map(|m| self.image(m)).try_collect()?;
        let (rows, width) = (self.length().saturating_sub(order), monomials.len());
        let holds_a = |j: usize| !monomials[j % width].derivatives.is_empty();
        let Some(needed) = self.puzzle.surprise.last_needed(ENOUGH_BITS) else { return Ok(None) };
        let unknowns = (rows + 1).saturating_sub(needed.max(MIN_SPARE));
        let relations = Relations::of_series(self.puzzle.field, &images, rows, unknowns);
        let Some(image) = relations.least(holds_a) else { return Ok(None) };
        // Rows before the last that was fitted may be empty, as those of an even function are.
        let spare =
            image.predicted.iter().rev().zip((0..rows).rev()).take_while(|(a, b)| *a == b).count();
        if spare < MIN_SPARE || self.puzzle.surprise.of_last(spare).bits < ENOUGH_BITS {
            return Ok(None);
        }
        let a: Series = self.coefficients[..self.length()].iter().collect();
        let summand = |j: usize, c: BigInt| {
            (
                std::iter::repeat_n(BigInt::ZERO, j / width).chain([c]).collect(),
                monomials[j % width].clone(),
            )
        };
        let exact = |&j: &usize| {
            Equation(vec![summand(j, BigInt::one())]).residual(&a, self.puzzle.context)
        };
        let columns: Vec<Vec<BigRational>> = image.support.iter().map(exact).try_collect()?;
        let exact_rows =
            (0..rows).map(|row| columns.iter().map(|column| column[row].clone()).collect());
        let Some(coefficients) = relation::lift(exact_rows.collect(), self.puzzle.context)? else {
            return Ok(None);
        };
        let mut polynomials = vec![ZPoly::zero(); width];
        for (&j, c) in image.support.iter().zip(coefficients) {
            polynomials[j % width] = &polynomials[j % width] + summand(j, c).0;
        }
        let mut summands = polynomials.into_iter().zip(monomials).rev().collect_vec();
        summands.retain(|(p, _)| !p.is_zero());
        if lowest(&summands[0].0).is_negative() {
            summands.iter_mut().for_each(|(p, _)| *p = -&*p);
        }
        Ok(Some((Equation(summands), spare + self.coefficients.len() - self.length())))
    }
}

/// The equation of the ordinary or the exponential generating function with the most to spare.
pub fn fit(puzzle: &Puzzle, is_exponential: bool) -> Result<Option<Fit>> {
    let Some(offset) =
        usize::try_from(puzzle.offset).ok().filter(|&offset| offset < SEARCH_TERMS / 2)
    else {
        return Ok(None);
    };
    let (context, end) = (puzzle.context, offset + puzzle.terms.len());
    let ordinary: Series = vec![BigRational::zero(); offset].iter().chain(puzzle.terms).collect();
    let series = if is_exponential { ordinary.to_exponential_with(context)? } else { ordinary };
    let mut search = Search { puzzle, coefficients: series.coefficients(), images: HashMap::new() };
    let mut equations = Vec::new();
    // A linear differential equation of the ordinary function is a holonomic rule.
    let suits = |&(_, degree, exponentials): &_| is_exponential || exponentials == 0 && degree > 1;
    for shape in SHAPES.into_iter().filter(suits) {
        equations.extend(search.equation(shape)?);
    }
    equations.sort_by_key(|(_, spare)| std::cmp::Reverse(*spare));
    for (equation, spare) in equations {
        let mut coefficients = search.coefficients.clone();
        if !equation.residual(&series, context)?.iter().all(Zero::is_zero) {
            continue;
        }
        while coefficients.len() < end + NEXT_TERMS {
            let Some(next) = equation.next(&coefficients, context)? else { break };
            coefficients.push(next);
        }
        let mut next_terms = coefficients.split_off(end);
        for (n, term) in (end..).zip(&mut next_terms).filter(|_| is_exponential) {
            *term = rational::mul(term, &(1..=n).product::<BigInt>().into_rational());
        }
        if next_terms.len() < NEXT_TERMS || !puzzle.may_continue(&next_terms) {
            continue;
        }
        let label = if is_exponential { "E.g.f." } else { "G.f." };
        let formula = match closed_form(&equation, &series, context)? {
            Some(function) => format!("{label}: {function}"),
            None => format!("{label} A(x) satisfies: {} = 0", equation.written()),
        };
        let is_algebraic = equation
            .0
            .iter()
            .all(|(_, m)| m.exponential == 0 && m.derivatives.iter().all(Zero::is_zero));
        let kind =
            if is_algebraic { CandidateKind::Algebraic } else { CandidateKind::Differential };
        let evidence = puzzle.surprise.of_last(spare);
        return Ok(Some(Fit { kind, formula, evidence, next_terms }));
    }
    Ok(None)
}
