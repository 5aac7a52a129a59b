//! The linear system of one order and degree, modulo a prime.
//!
//! A rule is a relation among the columns a(n−i): entry j·(r+1) + i is the coefficient of n^j in p_i.

use std::hash::{BuildHasher, RandomState};
use std::iter::{once, repeat_with};
use std::sync::LazyLock;

use cfinite_poly::kernel::{Budget, Field, primes};
use cfinite_poly::{BigRational, Context};

use crate::modular::residues;
use crate::relation::Relations;

/// Random primes have this many bits, so that the lanes of a vector hold their residues.
const RANDOM_PRIME_BITS: u32 = 49;

fn random_field() -> Field {
    let state = RandomState::new();
    let word = |k: u64| (state.hash_one(k) | 1 << 63) >> (64 - RANDOM_PRIME_BITS) | 1;
    Field::new((0..).map(word).find(|&word| primes::is_prime(word)).expect("primes abound"))
}

/// Endless random primes that divide no denominator, each with the terms modulo it. No input can
/// aim at them. The first is drawn only once, since that costs as much as a small search.
pub fn random_images(terms: &[BigRational]) -> impl Iterator<Item = (Field, Vec<u64>)> {
    static FIRST: LazyLock<Field> = LazyLock::new(random_field);
    let fields = once(*FIRST).chain(repeat_with(random_field));
    fields.filter_map(|field| Some((field, residues(field, terms).ok()?)))
}

/// The first of the [`random_images`].
pub fn random_image(terms: &[BigRational]) -> (Field, Vec<u64>) {
    random_images(terms).next().expect("the denominators have finitely many primes")
}

/// An order, and a bound on the degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub order: usize,
    pub degree: usize,
}

impl Shape {
    /// The shape that a nonzero list of coefficients fills.
    pub fn of<T>(order: usize, rule: &[T]) -> Self {
        Self { order, degree: (rule.len() - 1) / (order + 1) }
    }

    pub fn unknowns(self) -> usize {
        (self.order + 1) * (self.degree + 1)
    }

    /// The word operations that solving takes, when few solutions outlast the first equations.
    pub fn work(self, terms: usize) -> f64 {
        let unknowns = self.unknowns() as f64;
        unknowns * ((self.order + 1) as f64 * unknowns + 4.0 * terms as f64)
    }
}

/// Terms modulo a prime.
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub field: Field,
    pub offset: i64,
    pub terms: &'a [u64],
}

impl System<'_> {
    /// The terms but for the first `skipped`, at their own indices.
    pub fn after(self, skipped: usize) -> Self {
        Self { offset: self.offset + skipped as i64, terms: &self.terms[skipped..], ..self }
    }

    /// The index n of the term at `position`.
    pub fn point(self, position: usize) -> u64 {
        (i128::from(self.offset) + position as i128).rem_euclid(self.field.modulus().into()) as u64
    }

    /// The factors n^j·a(n−i) of the unknowns in the equation that ends at `position`.
    pub fn equation(self, shape: Shape, position: usize) -> Vec<u64> {
        let point = self.point(position);
        let mut factors = Vec::with_capacity(shape.unknowns());
        factors.extend(self.terms[position - shape.order..=position].iter().rev());
        for lower in 0..shape.unknowns() - factors.len() {
            factors.push(self.field.mul(factors[lower], point));
        }
        factors
    }

    /// The shortest rule within `shape` that ends in 1, if there is any; it is unique.
    pub fn solve(
        self,
        shape: Shape,
        context: &Context,
    ) -> Result<Option<Vec<u64>>, cfinite_poly::Error> {
        Ok(self.relations(shape, context)?.into_shortest())
    }

    /// The rules within `shape`.
    pub fn relations(
        self,
        shape: Shape,
        context: &Context,
    ) -> Result<Relations, cfinite_poly::Error> {
        let width = shape.order + 1;
        let mut relations = Relations::new(self.field, width, shape.unknowns());
        for position in shape.order..self.terms.len() {
            if position % 256 == 0 {
                context.report("guessing a holonomic rule", position as u64, None)?;
            }
            let Some(longest) = relations.longest() else { break };
            let filled = Shape { degree: (longest - 1) / width, ..shape };
            relations.impose(&self.equation(filled, position), self.point(position));
        }
        Ok(relations)
    }
}
