//! The linear system of one order and degree, modulo a prime.
//!
//! A rule is a list in which entry j·(r+1) + i is the coefficient of n^j in p_i. The rules that
//! satisfy the first equations form a module over the polynomials in n, and the interpolation-basis
//! algorithm (Beckermann and Labahn) keeps a basis of r + 1 lists that end in 1 at different i.
//! Hence nothing in the module is shorter than the shortest of them.

use std::hash::{BuildHasher, RandomState};

use cfinite_poly::kernel::{Budget, Field, primes};
use cfinite_poly::{BigRational, Context};

use crate::modular::residues;

/// Random primes have this many bits, so that dot products of 4,000 residues need no carries.
const RANDOM_PRIME_BITS: u32 = 52;

/// A random prime that divides no denominator, and the terms modulo it. No input can aim at it.
pub fn random_image(terms: &[BigRational]) -> (Field, Vec<u64>) {
    let state = RandomState::new();
    let word = |k: u64| (state.hash_one(k) | 1 << 63) >> (64 - RANDOM_PRIME_BITS) | 1;
    let mut fields = (0..).map(word).filter(|&word| primes::is_prime(word)).map(Field::new);
    let image = fields.find_map(|field| Some((field, residues(field, terms).ok()?)));
    image.expect("the denominators have finitely many primes")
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
        let (field, width) = (self.field, shape.order + 1);
        let unit = |i| [vec![0; i], vec![1]].concat();
        // Sorted by length. A list that outgrows the shape is dropped: it cannot alter a shorter one.
        let mut basis: Vec<Vec<u64>> = (0..width).map(unit).collect();
        for position in shape.order..self.terms.len() {
            if position % 256 == 0 {
                context.report("guessing a holonomic rule", position as u64, None)?;
            }
            let Some(longest) = basis.last() else { break };
            let equation = self.equation(Shape::of(shape.order, longest), position);
            let mut errors = basis.iter().map(|rule| field.dot(rule, &equation)).enumerate();
            let Some((first, error)) = errors.find(|&(_, error)| error != 0) else { continue };
            let pivot = basis.remove(first);
            let scale = field.neg(field.inv(error).expect("the modulus is prime"));
            for rule in &mut basis[first..] {
                let error = field.dot(rule, &equation);
                field.add_scaled(rule, &pivot, field.mul(error, scale));
            }
            if pivot.len() + width <= shape.unknowns() {
                let mut raised = [&vec![0; width], &pivot[..]].concat();
                field.add_scaled(&mut raised, &pivot, field.neg(self.point(position)));
                basis.insert(basis.partition_point(|rule| rule.len() < raised.len()), raised);
            }
        }
        Ok(basis.into_iter().next())
    }
}
