//! Recurrences that are linear in their newest term, over any arrangement of the terms.
//!
//! A kind says how its terms are arranged, as a [`Frame`], and which monomials to try.

use std::iter::repeat_n;

use cfinite_poly::kernel::{Math, Typesetter, rational};
use cfinite_poly::{BigInt, BigRational, IntoRational, Notation};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::evidence::Evidence;
use super::puzzle::{ENOUGH_BITS, NEXT_TERMS, Puzzle};
use crate::error::Result;
use crate::relation::{self, Image, Relations};

/// The indices n and k of an equation.
pub type Point = [i64; 2];

/// Where a term stands, relative to the newest one, in a frame's own way.
pub type Reference = [i64; 2];

pub const NEWEST: Reference = [0, 0];

/// A rule is searched on at most so many equations, and checked on all.
const SEARCH_ROWS: usize = 120;
pub const MIN_SPARE: usize = 2;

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

/// The position of each term that a frame is to give, and the point of its equation.
fn equations(puzzle: &Puzzle, frame: &impl Frame) -> impl Iterator<Item = (usize, Point)> {
    (0..puzzle.terms.len()).filter_map(|at| Some((at, frame.point(at)?)))
}

/// The equations on which a rule is searched, modulo the puzzle's prime.
pub struct Rows<'a, F> {
    puzzle: &'a Puzzle<'a>,
    frame: &'a F,
    all: Vec<(usize, Point)>,
}

impl<'a, F: Frame> Rows<'a, F> {
    pub fn new(puzzle: &'a Puzzle, frame: &'a F) -> Self {
        Self { puzzle, frame, all: equations(puzzle, frame).take(SEARCH_ROWS).collect() }
    }

    /// Whether no rule in these monomials can hold on this frame, nor so on any that contains it.
    pub fn rule_out(&self, monomials: &[Monomial]) -> bool {
        let is_overdetermined = self.all.len() >= monomials.len();
        is_overdetermined
            && Relations::of_columns(self.puzzle.field, &self.columns(monomials).collect_vec())
                .longest()
                .is_none()
    }

    fn are_zero(&self) -> bool {
        self.all.iter().all(|row| self.puzzle.terms[row.0].is_zero())
    }

    fn least(&self, monomials: &[Monomial], most: usize) -> Option<Image> {
        relation::least(self.puzzle.field, self.columns(monomials), most, |j| {
            monomials[j].is_leading()
        })
    }

    fn columns(&self, monomials: &[Monomial]) -> impl Iterator<Item = Vec<u64>> {
        let Puzzle { field, residues, .. } = self.puzzle;
        let indices = [0, 1].map(|i| {
            self.all
                .iter()
                .map(|row| row.1[i].rem_euclid(field.modulus() as i64) as u64)
                .collect_vec()
        });
        let mut by_reference: Vec<(Reference, Vec<u64>)> = Vec::new();
        monomials.iter().map(move |monomial| {
            for &reference in &monomial.terms {
                if by_reference.iter().all(|known| known.0 != reference) {
                    let term = |row: &(_, _)| {
                        self.frame.position(row.1, reference).map_or(0, |at| residues[at])
                    };
                    by_reference.push((reference, self.all.iter().map(term).collect()));
                }
            }
            let terms = monomial
                .terms
                .iter()
                .filter_map(|own| by_reference.iter().find(|known| known.0 == *own));
            let powers = (0..2).flat_map(|i| repeat_n(&indices[i], monomial.powers[i] as usize));
            let mut factors = terms.map(|known| &known.1).chain(powers);
            let mut column = factors.next().cloned().unwrap_or_else(|| vec![1; self.all.len()]);
            for factor in factors {
                column
                    .iter_mut()
                    .zip(factor)
                    .for_each(|(entry, &by)| *entry = field.mul(*entry, by));
            }
            column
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
    /// The rule in the fewest first `monomials` that has enough bits of evidence.
    pub fn find(puzzle: &Puzzle, frame: F, monomials: &[Monomial]) -> Result<Option<Self>> {
        Self::with_evidence(
            puzzle,
            frame,
            monomials,
            Evidence { spare: MIN_SPARE, bits: ENOUGH_BITS },
        )
    }

    /// Of the rules for these frames and monomials, the first with the most terms to spare.
    pub fn best<'a>(
        puzzle: &Puzzle,
        shapes: impl Iterator<Item = (F, &'a [Monomial])>,
        min_spare: usize,
    ) -> Result<Option<Self>> {
        let mut best: Option<Self> = None;
        for (frame, monomials) in shapes {
            let spare = best.as_ref().map_or(min_spare, |best| best.evidence.spare + 1);
            best = Self::with_evidence(puzzle, frame, monomials, Evidence { spare, bits: 0.0 })?
                .or(best);
        }
        Ok(best)
    }

    fn with_evidence(
        puzzle: &Puzzle,
        frame: F,
        monomials: &[Monomial],
        least: Evidence,
    ) -> Result<Option<Self>> {
        let rows = Rows::new(puzzle, &frame);
        let later =
            puzzle.surprise.of(equations(puzzle, &frame).skip(SEARCH_ROWS).map(|row| row.0));
        let needed = puzzle
            .surprise
            .fewest_needed(rows.all.iter().map(|row| row.0), least.bits - later.bits);
        let Some(max_rank) = needed.and_then(|needed| {
            rows.all
                .len()
                .checked_sub(needed.max(MIN_SPARE).max(least.spare.saturating_sub(later.spare)))
        }) else {
            return Ok(None);
        };
        // The search passes over columns of zeros, so the rule "0" stands apart.
        let (support, predicted) = if rows.are_zero() {
            (vec![Monomial::new([0, 0], [NEWEST])], (0..rows.all.len()).collect())
        } else {
            let Some(image) = rows.least(monomials, max_rank + 1) else { return Ok(None) };
            (image.support.iter().map(|&j| monomials[j].clone()).collect(), image.predicted)
        };
        let rows = rows.all;
        let evidence = puzzle.surprise.of(predicted.iter().map(|&row| rows[row].0)) + later;
        if evidence.bits < least.bits {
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
        let products = self.summands.iter().map(|(_, monomial)| &monomial.terms).unique();
        let side = |leading: bool, sign: &BigInt| {
            let products = products.clone().filter(|terms| terms.contains(&NEWEST) == leading);
            let products = products.sorted_by_key(|terms| terms.is_empty());
            set.spaced_sum(products.map(|terms| self.summand(terms, sign)))
        };
        let sign =
            BigInt::from(if side(true, &1.into()).to_string().starts_with('-') { -1 } else { 1 });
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
