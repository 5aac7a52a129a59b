//! Division of power series over the integers.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::ZPoly;
use super::mul::product_window;
use crate::arith::integer;
use crate::base::tuning::SERIES_BLOCK_LEN;

/// The series `numerator / denominator`, extended on demand while its terms are integers.
pub(crate) struct Quotient<'a> {
    numerator: &'a ZPoly,
    denominator: &'a [BigInt],
    /// The positive powers that occur in the denominator.
    support: Vec<usize>,
    max_bits: u64,
    pub terms: Vec<BigInt>,
}

impl<'a> Quotient<'a> {
    /// The denominator's constant term must not be zero.
    pub fn new(numerator: &'a ZPoly, denominator: &'a ZPoly, max_bits: u64) -> Self {
        let denominator = denominator.coefficients();
        let support = (1..denominator.len()).filter(|&k| !denominator[k].is_zero()).collect();
        Self { numerator, denominator, support, max_bits, terms: Vec::new() }
    }

    /// Extends to `count` terms, unless one is no integer or longer than allowed.
    pub fn extend(&mut self, count: usize) -> Option<()> {
        let known = self.terms.len();
        self.terms.extend((known..count).map(|k| self.numerator.coefficient(k).clone()));
        if self.support.len() <= SERIES_BLOCK_LEN / 4 {
            return self.solve_naive(0, known..count);
        }
        self.carry(0..known, count);
        self.solve(known..count)
    }

    /// Finishes the terms of `range`, from which those before `first` are already subtracted.
    fn solve_naive(&mut self, first: usize, range: Range<usize>) -> Option<()> {
        for k in range {
            let mut term = std::mem::take(&mut self.terms[k]);
            for &lag in self.support.iter().take_while(|&&lag| lag <= k - first) {
                term -= integer::mul(&self.denominator[lag], &self.terms[k - lag]);
            }
            if !self.denominator[0].is_one() {
                term = integer::div_exact(&term, &self.denominator[0])?;
            }
            self.terms[k] = Some(term).filter(|term| term.bits() <= self.max_bits)?;
        }
        Some(())
    }

    /// Relaxed multiplication (van der Hoeven): each half passes its effect on in one product.
    fn solve(&mut self, range: Range<usize>) -> Option<()> {
        if range.len() <= SERIES_BLOCK_LEN {
            return self.solve_naive(range.start, range);
        }
        let middle = range.start + range.len() / 2;
        self.solve(range.start..middle)?;
        self.carry(range.start..middle, range.end);
        self.solve(middle..range.end)
    }

    /// Subtracts the effect of the finished terms `done` from those that follow, up to `end`.
    fn carry(&mut self, done: Range<usize>, end: usize) {
        let reach = self.denominator.len() - 1;
        let source = &self.terms[done.start.max(done.end.saturating_sub(reach))..done.end];
        let powers = source.len()..source.len() + reach.min(end - done.end);
        let effect = product_window(source, self.denominator, powers);
        for (term, effect) in self.terms[done.end..].iter_mut().zip(effect) {
            *term -= effect;
        }
    }
}

/// The first `count` terms of `numerator / denominator`, whose denominator begins with 1.
/// No limit is checked.
pub fn integer_series(numerator: &ZPoly, denominator: &ZPoly, count: usize) -> Vec<BigInt> {
    assert!(denominator.coefficient(0).is_one(), "the denominator must begin with 1");
    let mut quotient = Quotient::new(numerator, denominator, u64::MAX);
    quotient.extend(count).expect("division by 1 is exact");
    quotient.terms
}
