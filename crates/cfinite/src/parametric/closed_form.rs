//! Closed forms in square roots.
//!
//! A root r = u + v·√δ of multiplicity m gives the solutions n^j·r^n for j < m, and so does its
//! conjugate. With r^n = U(n) + V(n)·√δ, the pair (a ± b·√δ)·r^n adds up to 2a·U(n) + 2b·δ·V(n). The
//! first terms are a linear system for all the a and b.

use std::fmt;

use cfinite_poly::kernel::{Budget, Math, Reshape, Typesetter, integer};
use cfinite_poly::{BigInt, Context, Matrix, Notation, RationalFunction, ZPoly};
use num_traits::Zero;

use super::bivariate::Bivariate;
use super::exceptions::Exceptions;
use super::print::{in_parameter, unit_power};
use super::{Sequence, factor};
use crate::error::{Error, Result};

/// Squares of numbers up to this one are taken out of a square root.
const LARGEST_EXTRACTED: u32 = 1000;

/// A denominator with more coefficients than this is written out.
const LONGEST_FACTORED: usize = 100;

/// a + b·√δ, as a and b.
type Pair = [RationalFunction; 2];

/// A formula for the terms of a [`Sequence`], as a sum of polynomials in n times powers.
///
/// It holds for either sign of each square root, and reads back as the same sequence from
/// [`holds_from`](Self::holds_from) on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClosedForm {
    parameter: char,
    from: i64,
    parts: Vec<Part>,
}

/// A rational root, or two conjugate ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Part {
    /// δ, or zero for a rational root.
    radicand: ZPoly,
    root: Pair,
    /// From n^0 up.
    coefficients: Vec<Pair>,
}

impl Sequence {
    /// A closed form, if the characteristic roots need no more than square roots over Q(y).
    ///
    /// Factors are searched with a small, fixed amount of work, so a long rule may get none.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// One linear system over Q(y), whose size is the order.
    pub fn closed_form(&self) -> Result<Option<ClosedForm>> {
        self.closed_form_with(&Context::new())
    }

    /// [`closed_form`](Self::closed_form) under a context.
    pub fn closed_form_with(&self, context: &Context) -> Result<Option<ClosedForm>> {
        let (order, transient) = (self.order(), (self.complexity() - self.order()) as i64);
        let from = self.offset.checked_add(transient).ok_or(Error::IndexOverflow)?;
        let factors = factor::factors(&self.function.denominator.primitive_part());
        let (mut parts, mut columns) = (Vec::new(), Vec::new());
        for (factor, multiplicity) in &factors {
            let Some(part) = Part::new(factor, context)? else { return Ok(None) };
            context.afford_integers((order * order) as f64, 0.0)?;
            columns.extend((0..*multiplicity).flat_map(|j| part.solutions(j, from, order)));
            parts.push(part);
        }
        let matrix = Matrix::from_fn(order, order, |i, j| columns[j][i].clone());
        let solution = matrix.solution_with(&self.terms_with(from, order, context)?, context)?;
        let mut solution = solution.expect("distinct roots give independent solutions").into_iter();
        for (part, (factor, multiplicity)) in parts.iter_mut().zip(&factors) {
            let mut next =
                |is_used: bool| is_used.then(|| solution.next()).flatten().unwrap_or_default();
            part.coefficients =
                (0..*multiplicity).map(|_| [next(true), next(factor.length() > 2)]).collect();
        }
        Ok(Some(ClosedForm { parameter: self.letter(), from, parts }))
    }
}

impl Part {
    /// The roots of the reverse of a `factor`, if they are one or two distinct ones.
    fn new(factor: &Bivariate, context: &Context) -> Result<Option<Self>> {
        let over = |above: ZPoly, below: ZPoly| RationalFunction::new(above, below);
        let (radicand, root) = match factor.coefficients() {
            [a, b] => (ZPoly::zero(), [over(-b, a.clone())?, RationalFunction::zero()]),
            [a, b, c] if b * b != (a * c).scale(4) => {
                let (outside, inside) = split_square(&(b * b - (a * c).scale(4)), context)?;
                (inside, [over(-b, a.scale(2))?, over(outside, a.scale(2))?])
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { radicand, root, coefficients: Vec::new() }))
    }

    fn is_constant(&self) -> bool {
        self.coefficients.len() == 1
            && self.root == [RationalFunction::one(), RationalFunction::zero()]
    }

    /// What a = 1, and then what b = 1, adds to `count` terms from the index `from`, at n^`power`.
    fn solutions(&self, power: usize, from: i64, count: usize) -> Vec<Vec<RationalFunction>> {
        let ([u, v], radicand) = (&self.root, RationalFunction::from(self.radicand.clone()));
        let next = |[a, b]: &Pair| Some([a * u + b * v * &radicand, a * v + b * u]);
        let powers =
            std::iter::successors(Some([RationalFunction::one(), RationalFunction::zero()]), next);
        let copies = if radicand.is_zero() { 1 } else { 2 };
        let term = |(k, [a, b]): (usize, Pair)| {
            let weight = integer::pow(&(BigInt::from(from) + k), power as u64) * copies;
            (a.scale(&weight), (b * &radicand).scale(&weight))
        };
        let (first, second) = powers.take(count).enumerate().map(term).unzip();
        [first, second].into_iter().take(copies).collect()
    }
}

/// g and δ with f = g²·δ.
fn split_square(f: &ZPoly, context: &Context) -> Result<(ZPoly, ZPoly)> {
    let mut outside = ZPoly::one();
    for (part, multiplicity) in f.primitive_part().square_free_parts_with(context)? {
        outside *= part.pow_with(multiplicity as u64 / 2, context)?;
    }
    let mut content = f.content();
    for k in 2..=LARGEST_EXTRACTED {
        while (&content % (k * k)).is_zero() {
            (content, outside) = (content / (k * k), outside.scale(k));
        }
    }
    let inside = f.div_exact(&(&outside * &outside))?;
    Ok((outside, inside))
}

impl ClosedForm {
    /// The first index at which the formula gives the term.
    pub fn holds_from(&self) -> i64 {
        self.from
    }

    /// The values of the parameter at which the formula divides by zero, as it may where two roots
    /// meet. At all others it holds, with 0^0 = 1.
    pub fn fails_at(&self) -> Exceptions {
        let pairs = self.parts.iter().flat_map(|part| part.coefficients.iter().chain([&part.root]));
        Exceptions::new(self.parameter, pairs.flatten().map(|f| f.integer_parts().1.clone()))
    }

    /// The formula in n and the parameter.
    pub fn format(&self, notation: Notation) -> String {
        let (set, n) = (Typesetter(notation), || Math::atom("n"));
        let exponent = set.sum([n(), Math::integer(&-BigInt::from(self.from))]);
        let mut terms = Vec::new();
        for Part { radicand, root, coefficients } in &self.parts {
            let radical = set.sqrt(&in_parameter(set, &radicand.clone().into(), self.parameter));
            let signs = if radicand.is_zero() { 1 } else { 2 };
            for is_conjugate in [false, true].into_iter().take(signs) {
                let write = |[a, b]: &Pair| {
                    let b = if is_conjugate { -b } else { b.clone() };
                    let (parts, common) = Bivariate::cleared(&[a.clone(), b]);
                    let [a, b] = [0, 1]
                        .map(|k| in_parameter(set, &parts.coefficient(k).into(), self.parameter));
                    let below = match common.length() {
                        ..=LONGEST_FACTORED => {
                            set.factored_descending(&common, &self.parameter.to_string())
                        }
                        _ => in_parameter(set, &common.into(), self.parameter),
                    };
                    set.quotient(set.sum([a, set.product([b, radical.clone()])]), below)
                };
                let monomial = |(j, c)| set.product([write(c), set.whole_power(n(), j)]);
                let weight = set.sum(coefficients.iter().enumerate().rev().map(monomial));
                terms.push(set.product([weight, set.power(write(root), exponent.clone())]));
            }
        }
        let sum = set.spaced_sum(terms);
        match &self.parts[..] {
            // Without n, the parameter would be taken for the index.
            [part] if part.is_constant() => {
                set.product([sum, unit_power(set, Math::atom("1"), n())])
            }
            _ => sum,
        }
        .to_string()
    }
}

impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
