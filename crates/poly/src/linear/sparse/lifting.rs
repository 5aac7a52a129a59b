//! The exact solution of one component, digit by digit in base p (Dixon, 1982).
//!
//! After k steps, b = Y·A + p^k·r for the digits Y so far and a residual r. A result is returned
//! only if r is zero, or after it has been substituted into the system. The fractions are found at
//! the latest when p^k passes twice the square of their numerators and denominator.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::block::Block;
use super::elimination::Factors;
use super::plan::Plan;
use super::vector::Fractions;
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::lift::{PRIME_BITS, prime};

/// Bits by which a fraction must stay below the modulus to be worth a check.
const SETTLED_MARGIN: u64 = 24;

/// A block factored modulo a prime.
pub struct Lifting {
    plan: Plan,
    factors: Factors<Field>,
    /// For each state, the sources and weights of its moves in, if all fit in half a word.
    short_moves: Vec<Option<Vec<(u32, u32)>>>,
    /// The denominator of the last solution. Later ones mostly have the same, and are then found
    /// as integers, in half the steps.
    denominator: BigInt,
}

impl Lifting {
    /// The cost for a right side of `right_bits` bits, and factors of these sizes.
    pub fn cost(block: &Block, right_bits: f64, products: f64, entries: f64) -> Cost {
        let steps = (2.0 * block.determinant_bits() + right_bits) / PRIME_BITS + 1.0;
        let lifting = cost::sparse_lifting(block.size() as f64, block.entries() + entries, steps);
        cost::word_elimination(products, entries) + lifting
    }

    pub fn new(block: &Block, context: &Context) -> Result<Self> {
        let unfactored = Self::cost(block, 0.0, 0.0, 0.0);
        let per_entry = Self::cost(block, 0.0, 0.0, 1.0).work - unfactored.work;
        let price = |products, entries| {
            unfactored + cost::word_elimination(products, entries) + Cost::work(per_entry * entries)
        };
        let plan = Plan::new(block, price, context)?;
        // A prime fails only if it divides a leading minor, and these are positive integers.
        let attempt =
            |index| Factors::new(block, &plan, Field::new(prime(index)), context).transpose();
        let factors = (0..).find_map(attempt).expect("primes remain")?;
        let short = |(from, weight): &(usize, BigInt)| Some((from.to_u32()?, weight.to_u32()?));
        let short_moves = block.incoming.iter().map(|moves| moves.iter().map(short).collect());
        Ok(Self { plan, factors, short_moves: short_moves.collect(), denominator: BigInt::one() })
    }

    pub fn solve(
        &mut self,
        block: &Block,
        right: Vec<BigInt>,
        context: &Context,
    ) -> Result<Fractions> {
        let given = right.iter().map(BigInt::bits).max().unwrap_or(0) as f64;
        context.admit(Self::cost(block, given, 0.0, self.plan.entries))?;
        let right: Vec<BigInt> = right.iter().map(|b| integer::mul(b, &self.denominator)).collect();
        let field = self.factors.arithmetic;
        let mut digits = Digits { prime: field.modulus(), rows: Vec::new() };
        let (mut residual, mut next_try) = (right.clone(), 2);
        let mut solved = loop {
            if residual.iter().all(Zero::is_zero) {
                let whole = |state: usize| digits.value(digits.rows.len(), |row| row[state].into());
                let numerators = (0..block.size()).map(whole).collect();
                break Fractions { numerators, denominator: BigInt::one() };
            }
            if digits.rows.len() == next_try {
                next_try += 1 + next_try / 6;
                if let Some(found) = digits.fractions().filter(|found| solves(block, found, &right))
                {
                    break found;
                }
            }
            context.report("lifting", digits.rows.len() as u64, None)?;
            let mut row = field.reduce_all(&residual);
            self.factors.solve(&self.plan, &mut row);
            for (state, rest) in residual.iter_mut().enumerate() {
                *rest += self.inflow(block, state, &row) - &block.diagonal[state] * row[state];
                *rest /= field.modulus();
            }
            digits.rows.push(row);
        };
        solved.denominator = integer::mul(&solved.denominator, &self.denominator);
        self.denominator.clone_from(&solved.denominator);
        Ok(solved)
    }

    /// Σ w·digit over the moves into a state.
    fn inflow(&self, block: &Block, state: usize, row: &[u64]) -> BigInt {
        let term =
            |&(from, weight): &(u32, u32)| u128::from(row[from as usize]) * u128::from(weight);
        match &self.short_moves[state] {
            Some(moves) => moves.iter().map(term).sum::<u128>().into(),
            None => block.incoming[state].iter().map(|(from, weight)| weight * row[*from]).sum(),
        }
    }
}

/// The first digits of each unknown, lowest first.
struct Digits {
    prime: u64,
    rows: Vec<Vec<u64>>,
}

impl Digits {
    /// The number whose first `count` digits are taken from the rows by `digit`.
    fn value(&self, count: usize, digit: impl Fn(&[u64]) -> u128) -> BigInt {
        self.rows[..count]
            .iter()
            .rev()
            .fold(BigInt::ZERO, |high, row| high * self.prime + digit(row))
    }

    fn modulus(&self, count: usize) -> BigInt {
        integer::pow(&self.prime.into(), count as u64)
    }

    /// Nonnegative fractions that seem to have these digits.
    ///
    /// Their sum gives most of the denominator, and bounds every numerator, so that about half the
    /// digits are enough for each of them.
    fn fractions(&self) -> Option<Fractions> {
        let (all, modulus) = (self.rows.len(), self.modulus(self.rows.len()));
        let settled = |value: BigInt| {
            let (numerator, denominator) =
                integer::reconstruct(&integer::modulo(&value, &modulus), &modulus);
            let is_short = numerator.bits() + denominator.bits() + SETTLED_MARGIN < modulus.bits();
            (is_short && numerator.is_positive() && denominator.is_positive())
                .then_some((numerator, denominator))
        };
        let sum = self.value(all, |row| row.iter().map(|&digit| u128::from(digit)).sum());
        let (mut bound, mut denominator) = settled(sum)?;
        let count = all.min(all / 2 + 2);
        let (part, mut numerators) = (self.modulus(count), Vec::<BigInt>::new());
        for state in 0..self.rows[0].len() {
            let scaled =
                |count| integer::mul(&self.value(count, |row| row[state].into()), &denominator);
            let mut numerator = integer::modulo(&scaled(count), &part);
            if numerator > bound || bound.bits() + SETTLED_MARGIN > part.bits() {
                let missing;
                (numerator, missing) = settled(scaled(all))?;
                if !missing.is_one() {
                    let known = numerators.iter_mut().chain([&mut bound, &mut denominator]);
                    known.for_each(|value| *value = integer::mul(value, &missing));
                }
            }
            numerators.push(numerator);
        }
        Some(Fractions { numerators, denominator })
    }
}

fn solves(block: &Block, found: &Fractions, right: &[BigInt]) -> bool {
    let flow = |from: usize, weight| integer::mul(&found.numerators[from], weight);
    block.incoming.iter().enumerate().all(|(state, sources)| {
        let inflow: BigInt = sources.iter().map(|(from, weight)| flow(*from, weight)).sum();
        flow(state, &block.diagonal[state])
            == inflow + integer::mul(&right[state], &found.denominator)
    })
}
