//! Division of power series over the integers.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::ZPoly;
use super::mul::product_window;
use super::words;
use crate::arith::accumulator::Accumulator;
use crate::arith::integer::ExactDivisor;
use crate::arith::small;
use crate::base::tuning::{SERIES_BLOCK_LEN, WORD_DIVISION_MAX_LEN, WORD_RECURRENCE_MAX_LAGS};

/// The series `numerator / denominator`, extended on demand while its terms are integers.
pub(crate) struct Quotient<'a> {
    numerator: &'a ZPoly,
    denominator: &'a [BigInt],
    /// The positive powers that occur in the denominator, once words no longer suffice.
    support: Vec<usize>,
    max_bits: u64,
    /// Whether term k is divided by k, and not by the constant term.
    is_integral: bool,
    sum: Accumulator,
    pub terms: Vec<BigInt>,
}

impl<'a> Quotient<'a> {
    /// The denominator's constant term must not be zero.
    pub fn new(numerator: &'a ZPoly, denominator: &'a ZPoly, max_bits: u64) -> Self {
        let (denominator, sum) = (denominator.coefficients(), Accumulator::default());
        Self {
            numerator,
            denominator,
            support: Vec::new(),
            max_bits,
            is_integral: false,
            sum,
            terms: Vec::new(),
        }
    }

    /// The y with θy + `weights`·y = 0 that begins with the constant `start`, where the weights have
    /// no constant term.
    pub fn integral(start: &'a ZPoly, weights: &'a ZPoly) -> Self {
        Self {
            is_integral: true,
            terms: vec![start[0].clone()],
            ..Self::new(start, weights, u64::MAX)
        }
    }

    /// Extends to `count` terms, unless one is no integer or longer than allowed.
    pub fn extend(&mut self, count: usize) -> Option<()> {
        self.terms.reserve_exact(count.saturating_sub(self.terms.len()));
        if self.terms.is_empty() {
            self.start_in_words(count);
        }
        let known = self.terms.len();
        if known >= count {
            return Some(());
        }
        if self.support.is_empty() {
            self.support
                .extend((1..self.denominator.len()).filter(|&k| !self.denominator[k].is_zero()));
        }
        self.terms.extend((known..count).map(|k| self.numerator.coefficient(k).clone()));
        let is_short = |lag: &usize| self.denominator[*lag].bits() < 62;
        let most = if self.support.iter().all(is_short) {
            WORD_RECURRENCE_MAX_LAGS
        } else {
            SERIES_BLOCK_LEN / 4
        };
        if self.support.len() <= most {
            return self.solve_naive(0, known..count);
        }
        self.carry(0..known, count);
        self.solve(known..count)
    }

    fn start_in_words(&mut self, count: usize) {
        let head = |f: &'a [BigInt]| small::words(&f[..f.len().min(count.max(1))]);
        if self.denominator.len().min(count) <= WORD_DIVISION_MAX_LEN
            && let Some(b) = head(self.denominator)
            && let Some(a) = head(self.numerator.coefficients())
        {
            self.terms.extend(words::series(&a, &b, count).into_iter().map(small::integer));
        }
    }

    /// Finishes the terms of `range`, from which those before `first` are already subtracted.
    fn solve_naive(&mut self, first: usize, range: Range<usize>) -> Option<()> {
        let constant = (!self.is_integral).then(|| ExactDivisor::new(&self.denominator[0]));
        for k in range {
            let lags = self.support.iter().take_while(|&&lag| lag <= k - first);
            self.sum
                .add_weighted(lags.map(|&lag| (-1, &self.denominator[lag], &self.terms[k - lag])));
            if !self.terms[k].is_zero() {
                self.sum.add(&self.terms[k], 0);
            }
            let term = match &constant {
                Some(constant) => self.sum.take_quotient(constant).ok(),
                None => self.sum.take_quotient(&ExactDivisor::new(&k.into())).ok(),
            };
            self.terms[k] = term.filter(|term| term.bits() <= self.max_bits)?;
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
