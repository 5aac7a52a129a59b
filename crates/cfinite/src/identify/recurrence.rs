//! Recurrences that are linear in their newest term, over any arrangement of the terms.
//!
//! A kind says how its terms are arranged, as a [`Frame`], and which monomials to try.

use cfinite_poly::kernel::{Field, Math, Typesetter, rational};
use cfinite_poly::{BigInt, BigRational, IntoRational, Notation};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::evidence::Evidence;
use super::puzzle::{NEXT_TERMS, Puzzle};
use super::relation;
use crate::error::Result;

/// The indices n and k of an equation.
pub type Point = [i64; 2];

/// Where a term stands, relative to the newest one, in a frame's own way.
pub type Reference = [i64; 2];

pub const NEWEST: Reference = [0, 0];

/// A rule is searched on at most so many equations, and checked on all.
const SEARCH_ROWS: usize = 120;
const MIN_SPARE: usize = 2;

/// An arrangement of the terms, and the part of them that one rule is to give.
pub trait Frame {
    /// The point of the equation for the term at `position`, if that term is in this part.
    fn point(&self, position: usize) -> Option<Point>;

    /// The position of a term in the equation at `point`, or `None` for a term that counts as 0.
    fn position(&self, point: Point, reference: Reference) -> Option<usize>;

    /// The term as it is written.
    fn name(&self, reference: Reference) -> String;

    /// The equations from `first` on, in words such as `n >= 2`.
    fn range(&self, first: Point) -> String;
}

/// n^i·k^j times some terms.
#[derive(Clone, PartialEq)]
pub struct Monomial {
    pub powers: [u32; 2],
    pub terms: Vec<Reference>,
}

impl Monomial {
    pub fn new(powers: [u32; 2], terms: impl IntoIterator<Item = Reference>) -> Self {
        Self { powers, terms: terms.into_iter().collect() }
    }

    fn is_leading(&self) -> bool {
        self.terms.contains(&NEWEST)
    }

    fn residue(&self, frame: &impl Frame, point: Point, field: Field, terms: &[u64]) -> u64 {
        let index = |i: usize| point[i].rem_euclid(field.modulus() as i64) as u64;
        let indices = (0..2).flat_map(|i| (0..self.powers[i]).map(move |_| index(i)));
        let term = |&reference| frame.position(point, reference).map_or(0, |at| terms[at]);
        let factors = indices.chain(self.terms.iter().map(term));
        factors.reduce(|a, b| field.mul(a, b)).unwrap_or(1)
    }

    /// The value at `point`, with the newest term left out unless `terms` has it.
    fn value(&self, frame: &impl Frame, point: Point, terms: &[BigRational]) -> BigRational {
        let weight: BigInt = (0..2).map(|i| BigInt::from(point[i]).pow(self.powers[i])).product();
        self.terms.iter().fold(weight.into(), |product, &reference| {
            match frame.position(point, reference).map(|at| terms.get(at)) {
                None => BigRational::zero(),
                Some(None) => product,
                Some(Some(term)) => rational::mul(&product, term),
            }
        })
    }
}

/// Σ c·monomial = 0, which determines the terms of a frame from `first` on.
pub struct Rule<F> {
    frame: F,
    summands: Vec<(BigInt, Monomial)>,
    first: Point,
    pub evidence: Evidence,
}

impl<F: Frame> Rule<F> {
    /// The rule in the fewest first `monomials` with at least so many `bits` of evidence.
    pub fn find(
        puzzle: &Puzzle,
        frame: F,
        monomials: &[Monomial],
        bits: f64,
    ) -> Result<Option<Self>> {
        let equations = || (0..puzzle.terms.len()).filter_map(|at| Some((at, frame.point(at)?)));
        let rows: Vec<(usize, Point)> = equations().take(SEARCH_ROWS).collect();
        let column = |monomial: &Monomial| -> Vec<u64> {
            let entry =
                |row: &(_, _)| monomial.residue(&frame, row.1, puzzle.field, &puzzle.residues);
            rows.iter().map(entry).collect()
        };
        let Some(max_rank) = rows.len().checked_sub(MIN_SPARE) else { return Ok(None) };
        // The search passes over columns of zeros, so the rule "0" stands apart.
        let (support, predicted) = if rows.iter().all(|row| puzzle.terms[row.0].is_zero()) {
            (vec![Monomial::new([0, 0], [NEWEST])], (0..rows.len()).collect())
        } else {
            let (columns, leads) =
                (monomials.iter().map(column), |j: usize| monomials[j].is_leading());
            let Some(image) = relation::least(puzzle.field, columns, max_rank, leads) else {
                return Ok(None);
            };
            (image.support.iter().map(|&j| monomials[j].clone()).collect(), image.predicted)
        };
        let later = equations().skip(SEARCH_ROWS).map(|row| row.0);
        let evidence = puzzle.surprise.of(predicted.iter().map(|&row| rows[row].0).chain(later));
        if evidence.bits < bits {
            return Ok(None);
        }
        let exact =
            |row: &(_, _)| support.iter().map(|m| m.value(&frame, row.1, puzzle.terms)).collect();
        let Some(coefficients) = relation::lift(rows.iter().map(exact).collect(), puzzle.context)?
        else {
            return Ok(None);
        };
        let summands = coefficients.into_iter().zip(support).collect();
        let rule = Self { frame, summands, first: rows[0].1, evidence };
        let gives = |at: usize| {
            rule.frame.point(at).is_none()
                || rule
                    .next(&puzzle.terms[..at])
                    .is_some_and(|t| rational::eq(&t, &puzzle.terms[at]))
        };
        Ok((0..puzzle.terms.len()).all(gives).then_some(rule))
    }

    pub fn frame(&self) -> &F {
        &self.frame
    }

    /// The term after `terms`, if it is in the frame and the rule determines it.
    fn next(&self, terms: &[BigRational]) -> Option<BigRational> {
        let point = self.frame.point(terms.len())?;
        let (mut leading, mut rest) = (BigRational::zero(), BigRational::zero());
        for (c, monomial) in &self.summands {
            let value =
                rational::mul(&c.into_rational(), &monomial.value(&self.frame, point, terms));
            let side = if monomial.is_leading() { &mut leading } else { &mut rest };
            *side = rational::add(side, &value);
        }
        (!leading.is_zero()).then(|| rational::quotient(&-rest, &leading))
    }

    /// The equation with the newest term on the left, and its range.
    pub fn equation(&self) -> String {
        let set = Typesetter(Notation::Text);
        let top = self.summands.iter().rfind(|(_, monomial)| monomial.is_leading());
        let sign = top.map_or_else(BigInt::zero, |(c, _)| c.signum());
        let products = self.summands.iter().map(|(_, monomial)| &monomial.terms).unique();
        let side = |leading: bool, sign: &BigInt| {
            let products = products.clone().filter(|terms| terms.contains(&NEWEST) == leading);
            let products = products.sorted_by_key(|terms| terms.is_empty());
            set.spaced_sum(products.map(|terms| self.summand(terms, sign)))
        };
        let range = self.frame.range(self.first);
        format!("{} = {} for {range}", side(true, &sign), side(false, &-&sign))
    }

    /// One product of terms, times its polynomial in n and k.
    fn summand(&self, terms: &[Reference], sign: &BigInt) -> Math {
        let set = Typesetter(Notation::Text);
        let own = self.summands.iter().filter(|(_, monomial)| monomial.terms == terms);
        let own =
            own.sorted_by_key(|(_, m)| std::cmp::Reverse((m.powers[0] + m.powers[1], m.powers)));
        let is_negative = own.clone().next().is_some_and(|(c, _)| (c * sign).is_negative());
        let monomial = |(c, monomial): &(BigInt, Monomial)| {
            let power = |(name, power)| set.whole_power(Math::atom(name), power as usize);
            let c = Math::integer(&if is_negative { -(c * sign) } else { c * sign });
            set.product(
                [c].into_iter().chain(["n", "k"].into_iter().zip(monomial.powers).map(power)),
            )
        };
        let power =
            |(count, &reference)| set.whole_power(Math::atom(self.frame.name(reference)), count);
        let factors = terms.iter().dedup_with_count().map(power);
        let product = set.product([set.sum(own.map(monomial))].into_iter().chain(factors));
        if is_negative { product.negated() } else { product }
    }
}

/// The next terms by rules that share them out, if they give them all.
pub fn continuation<F: Frame>(puzzle: &Puzzle, rules: &[&Rule<F>]) -> Option<Vec<BigRational>> {
    /// Far enough for a rule that fits by luck to leave the integers.
    const LOOKAHEAD: usize = 8;
    let mut terms = puzzle.terms.to_vec();
    for _ in 0..LOOKAHEAD {
        terms.push(rules.iter().find_map(|rule| rule.next(&terms))?);
    }
    let next = &terms[puzzle.terms.len()..];
    puzzle.may_continue(next).then(|| next[..NEXT_TERMS].to_vec())
}

/// `n`, `n-2` or `n+1`.
pub fn shifted(index: &str, shift: i64) -> String {
    if shift == 0 { index.into() } else { format!("{index}{shift:+}") }
}
