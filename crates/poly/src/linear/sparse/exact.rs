//! The exact solution, component by component.
//!
//! All entries share one denominator, which gains a factor whenever a component needs one. An entry
//! takes up those factors only when it is next used, so that no long gcd is ever computed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::mem::take;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::block::{Block, Layout, Part};
use super::lifting::Lifting;
use super::vector::Fractions;
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::base::tuning::SPARSE_LIFTING_MIN_STATES;
use crate::linear::matrix::Matrix;

/// Components between two reports of progress.
pub const PARTS_PER_REPORT: usize = 256;

/// The factors of the larger components, by their numbers.
#[derive(Default)]
pub struct ExactSolver {
    liftings: HashMap<usize, Lifting>,
}

/// Numerators over a denominator that grows.
struct Growing {
    numerators: Vec<BigInt>,
    /// For each numerator, how many of the factors it has taken up.
    ages: Vec<usize>,
    factors: Vec<BigInt>,
    /// The product of all factors.
    growth: BigInt,
}

impl ExactSolver {
    pub fn solve(
        &mut self,
        layout: &Layout,
        right: Fractions,
        context: &Context,
    ) -> Result<Fractions> {
        let (states, entries) = (right.numerators.len(), layout.system.entries());
        let given = right.numerators.iter().map(BigInt::bits).max().unwrap_or(0) as f64;
        let passing_on = |bits| cost::exact_substitution(states as f64, entries, given + bits);
        // The eliminations are not yet known, and count as having no fill.
        let foreseen = layout.parts.iter().map(|part| match part {
            Part::Single(_) => Cost::default(),
            Part::Block(block) => Lifting::cost(block, given, 0.0, block.entries()),
        });
        context.admit(passing_on(layout.path_bits()) + Cost::work(foreseen.sum::<Cost>().work))?;

        let (ages, growth) = (vec![0; states], BigInt::one());
        let mut values =
            Growing { numerators: right.numerators, ages, factors: Vec::new(), growth };
        for (number, part) in layout.parts.iter().enumerate() {
            if number.is_multiple_of(PARTS_PER_REPORT) {
                context.report(
                    "solving exactly",
                    number as u64,
                    Some(layout.parts.len() as u64),
                )?;
                context.admit(passing_on(values.growth.bits() as f64))?;
            }
            let arriving = part.states().iter().map(|&state| take(values.current(state)));
            let arriving = arriving.collect_vec();
            let solved = match part {
                _ if arriving.iter().all(Zero::is_zero) => continue,
                Part::Single(state) => {
                    Fractions { numerators: arriving, denominator: layout.diagonal(*state) }
                }
                Part::Block(block) => self.solve_block(number, block, arriving, context)?,
            };
            let solved = solved.reduced();
            values.grow(solved.denominator);
            for (&state, numerator) in part.states().iter().zip(solved.numerators) {
                for (to, weight) in layout.departures(state) {
                    *values.current(*to) += integer::mul(&numerator, weight);
                }
                *values.current(state) = numerator;
            }
        }
        let denominator = integer::mul(&right.denominator, &values.growth);
        Ok(Fractions { numerators: values.finish(layout), denominator })
    }

    fn solve_block(
        &mut self,
        number: usize,
        block: &Block,
        right: Vec<BigInt>,
        context: &Context,
    ) -> Result<Fractions> {
        if block.size() < SPARSE_LIFTING_MIN_STATES {
            return by_dense_solve(block, &right, context);
        }
        let lifting = match self.liftings.entry(number) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(Lifting::new(block, context)?),
        };
        lifting.solve(block, right, context)
    }
}

fn by_dense_solve(block: &Block, right: &[BigInt], context: &Context) -> Result<Fractions> {
    let equations = block.incoming.iter().zip(&block.diagonal).enumerate();
    let equations = equations.map(|(state, (sources, own))| {
        sources.iter().map(|(from, weight)| (*from, -weight)).chain([(state, own.clone())])
    });
    let (numerators, denominator) =
        Matrix::from_sparse_rows(equations)?.solve_with(right, context)?;
    assert!(denominator.is_positive(), "the determinant counts forests");
    Ok(Fractions { numerators, denominator })
}

impl Fractions {
    /// Over the least denominator.
    fn reduced(mut self) -> Self {
        let numerators = self.numerators.iter();
        let common = numerators.fold(self.denominator.clone(), |all, n| integer::gcd(&all, n));
        if !common.is_one() {
            let all = self.numerators.iter_mut().chain([&mut self.denominator]);
            all.for_each(|value| *value = integer::div(value, &common));
        }
        self
    }
}

impl Growing {
    fn grow(&mut self, factor: BigInt) {
        if !factor.is_one() {
            self.growth = integer::mul(&self.growth, &factor);
            self.factors.push(factor);
        }
    }

    /// A numerator over the present denominator.
    fn current(&mut self, state: usize) -> &mut BigInt {
        let age = std::mem::replace(&mut self.ages[state], self.factors.len());
        let numerator = &mut self.numerators[state];
        if age < self.factors.len() && !numerator.is_zero() {
            let missed = self.factors[age..].iter().cloned();
            *numerator = match age {
                0 => integer::mul(numerator, &self.growth),
                _ => {
                    let product = missed.tree_reduce(|a, b| integer::mul(&a, &b));
                    integer::mul(numerator, &product.expect("a factor was missed"))
                }
            };
        }
        numerator
    }

    /// All numerators over the last denominator. Their ages rise with their components.
    fn finish(mut self, layout: &Layout) -> Vec<BigInt> {
        let mut missed = BigInt::one();
        for &state in layout.parts.iter().rev().flat_map(Part::states) {
            for factor in self.factors.drain(self.ages[state]..) {
                missed = integer::mul(&missed, &factor);
            }
            self.numerators[state] = integer::mul(&self.numerators[state], &missed);
        }
        self.numerators
    }
}
