//! The terms that every kind of rule works on, and what a kind gives back.

use std::fmt::Display;

use cfinite_poly::kernel::{Field, rational};
use cfinite_poly::{BigRational, Context};

use super::CandidateKind;
use super::evidence::{Evidence, Surprise};
use crate::holonomic::random_image;

/// How many further terms a candidate gives.
pub const NEXT_TERMS: usize = 5;

/// The bits that confirm a rule of a kind with many shapes to try.
pub const ENOUGH_BITS: f64 = 30.0;

/// Terms to explain.
pub struct Puzzle<'a> {
    pub terms: &'a [BigRational],
    /// The index of the first term.
    pub offset: i64,
    /// A random prime, and the terms modulo it.
    pub field: Field,
    pub residues: Vec<u64>,
    pub surprise: Surprise,
    pub context: &'a Context,
}

impl<'a> Puzzle<'a> {
    pub fn new(terms: &'a [BigRational], offset: i64, context: &'a Context) -> Self {
        let (field, residues) = random_image(terms);
        Self { terms, offset, field, residues, surprise: Surprise::new(terms), context }
    }

    /// `a(n) = formula`, with its range if that leaves out some terms.
    pub fn equation(&self, formula: &impl Display, from: i64) -> String {
        let range = if from > self.offset { format!(" for n >= {from}") } else { String::new() };
        format!("a(n) = {formula}{range}")
    }

    /// Whether `next` can go on from the terms: integers must go on as integers.
    pub fn may_continue(&self, next: &[BigRational]) -> bool {
        let are_integers = |terms: &[BigRational]| terms.iter().all(BigRational::is_integer);
        !next.is_empty() && (are_integers(next) || !are_integers(self.terms))
    }
}

/// A rule that every term satisfies exactly.
pub struct Fit {
    pub kind: CandidateKind,
    pub formula: String,
    pub evidence: Evidence,
    pub next_terms: Vec<BigRational>,
}

impl Fit {
    /// Whether the `other` rule only restates this one: each sequence with a linear rule also has
    /// rules of the wider kinds, and these may even leave more terms to spare.
    pub fn implies(&self, other: &Self) -> bool {
        use CandidateKind::*;
        let is_wider = match self.kind {
            Polynomial | QuasiPolynomial | CFinite => {
                matches!(other.kind, Holonomic | Algebraic | Differential | Somos)
            }
            Hypergeometric | Holonomic => other.kind == Somos,
            _ => false,
        };
        is_wider && self.next_terms.iter().zip(&other.next_terms).all(|(a, b)| rational::eq(a, b))
    }
}
