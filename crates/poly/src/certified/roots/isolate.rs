//! Isolating real roots by Descartes's rule of signs, on rounded Bernstein coefficients
//! (Eigenwillig and others, 2005).
//!
//! On [0, 1], f = Σ b_k·C(n, k)·x^k·(1 − x)^(n−k) has as many roots as the b_k have changes of sign,
//! or fewer by an even number. De Casteljau's rule gives the b_k of both halves by taking means, so
//! that it never magnifies an error. A sign that is lost in the error counts as either.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_traits::{One, Zero};

use super::bracket::Bracket;
use super::value::{Dyadic, Evaluator, shifted};
use super::{Source, Tally};
use crate::arith::integer;
use crate::base::cost;
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::pascal::{DIGIT_BITS, Pascal, shift_by_one};

/// The bits that the value at an end keeps at the least. Only speed depends on it.
const GUARD_BITS: u64 = 40;

/// The positive roots of a square-free polynomial with no rational root.
pub fn positive_roots(f: &ZPoly, tally: &mut Tally) -> Result<Vec<Source>> {
    let signs = f.coefficients().iter().filter(|c| !c.is_zero()).map(BigInt::sign);
    let most = signs.dedup().count() - 1;
    if most == 0 {
        return Ok(Vec::new());
    }
    // The roots are parted near the geometric mean of their moduli, and the larger are inverted.
    let ratio = integer::log2(f.coefficient(0)) - integer::log2(f.leading_coefficient());
    let middle = (ratio / (f.len() - 1) as f64).round() as i64;
    let point = Dyadic { mantissa: BigInt::one(), exponent: middle };
    let sign = Evaluator::new(f).value(&point, 1, tally)?.mantissa.sign();
    let halves = [(f.clone(), middle, false), (f.reverse(), -middle, true)];
    let is_odd = halves.each_ref().map(|(f, ..)| f.coefficient(0).sign() != sign);
    let mut unexplained = most - is_odd.iter().filter(|&&odd| odd).count();
    let mut roots = Vec::new();
    for ((f, scale, inverted), is_odd) in halves.into_iter().zip(is_odd) {
        let cells = match unexplained {
            0 => Vec::from_iter(is_odd.then(Cell::whole)),
            _ => cells_with_roots(&f, scale, tally)?,
        };
        unexplained -= cells.len() - usize::from(is_odd);
        let polynomial = Arc::new(f);
        for Cell { index, depth } in cells {
            let bracket = Bracket::new(&polynomial, index, scale - depth as i64, tally)?;
            roots.push(Source {
                polynomial: polynomial.clone(),
                bracket,
                inverted,
                negated: false,
            });
        }
    }
    Ok(roots)
}

/// The numbers from `index` to `index` + 1, over 2^`depth`.
#[derive(Clone)]
struct Cell {
    index: BigInt,
    depth: u64,
}

impl Cell {
    fn whole() -> Self {
        Self { index: BigInt::ZERO, depth: 0 }
    }

    fn half(&self, side: u8) -> Self {
        Self { index: &self.index * 2_u8 + side, depth: self.depth + 1 }
    }

    /// Whether this ends where `other` begins, or earlier.
    fn precedes(&self, other: &Self) -> bool {
        (&self.index + 1_u8) << other.depth <= &other.index << self.depth
    }
}

/// Cells of [0, 1] that each hold one root of f(2^`scale`·x), and together all of them.
fn cells_with_roots(f: &ZPoly, scale: i64, tally: &mut Tally) -> Result<Vec<Cell>> {
    let exact = Weighted::new(f, scale, tally)?;
    let (mut found, mut resume, mut precision) = (Vec::new(), Cell::whole(), GUARD_BITS);
    // Cells are settled from left to right. Where a value is lost in its error, the search starts
    // again with more bits, and passes over what is settled.
    'search: loop {
        let whole = exact.rounded(GUARD_BITS + precision, tally)?;
        let all_changes = whole.most_changes().max(1);
        let mut pending = vec![(Cell::whole(), whole)];
        while let Some((cell, piece)) = pending.pop() {
            if cell.precedes(&resume) {
                continue;
            }
            let changes = piece.most_changes();
            // A cell that reaches into the settled part may owe its root to that part.
            let is_new = &cell.index << resume.depth >= &resume.index << cell.depth;
            match changes {
                0 => continue,
                1 if is_new => {
                    found.push(cell);
                    continue;
                }
                _ => {}
            }
            // Fewer roots leave less room for the values to dip between the ends.
            let piece = piece.trimmed(GUARD_BITS + precision * changes / all_changes);
            let (length, bits) = (piece.coefficients.len() as f64, piece.height() as f64);
            let stack = cost::stored(length * pending.len() as f64, bits);
            tally.spend(cost::pascal(length, bits) + stack)?;
            let Some([left, right]) = piece.halves() else {
                precision *= 2;
                resume = if is_new { cell } else { resume };
                continue 'search;
            };
            pending.extend([(cell.half(1), right), (cell.half(0), left)]);
        }
        return Ok(found);
    }
}

/// The exact b_k·C(n, k), up to a positive factor.
struct Weighted(Vec<BigInt>);

impl Weighted {
    /// They are the coefficients of (1 + x)^n·g(x/(1 + x)), for g = f(2^`scale`·x).
    fn new(f: &ZPoly, scale: i64, tally: &mut Tally) -> Result<Self> {
        let degree = f.len() as i64 - 1;
        let places = |power: i64| power * scale - (degree * scale).min(0);
        let terms = || f.coefficients().iter().enumerate().map(|(k, c)| (c, places(k as i64)));
        let bits = terms().map(|(c, places)| c.bits() as i64 + places).max().unwrap_or(0);
        tally.spend(cost::pascal(f.len() as f64, (bits + degree) as f64))?;
        let mut weighted =
            shift_by_one(&terms().rev().map(|(c, places)| c << places).collect_vec());
        weighted.reverse();
        Ok(Self(weighted))
    }

    /// The b_k, in units that leave `bits` bits to the smaller end.
    fn rounded(&self, bits: u64, tally: &mut Tally) -> Result<Piece> {
        let degree = self.0.len() - 1;
        let places = bits as i64 - self.0[0].bits().min(self.0[degree].bits()) as i64;
        tally.spend(cost::integers(degree as f64, (degree as u64 + bits) as f64))?;
        let mut binomial = BigInt::one();
        let divide = |(k, weighted): (usize, &BigInt)| {
            let coefficient = integer::div(&shifted(weighted.clone(), places), &binomial);
            binomial = &binomial * (degree - k) / (k + 1);
            coefficient
        };
        Ok(Piece { coefficients: self.0.iter().enumerate().map(divide).collect(), error: 2 })
    }
}

/// Bernstein coefficients on a cell. The first and the last, which are values, have sure signs.
struct Piece {
    coefficients: Vec<BigInt>,
    /// No coefficient is further from the truth.
    error: u64,
}

impl Piece {
    fn height(&self) -> u64 {
        self.coefficients.iter().map(BigInt::bits).max().unwrap_or(0)
    }

    fn sure_sign(&self, coefficient: &BigInt) -> Option<Sign> {
        (coefficient.bits() > u64::from(self.error.ilog2()) + 1).then(|| coefficient.sign())
    }

    /// The most changes of sign that the true coefficients can have. It has their parity.
    fn most_changes(&self) -> u64 {
        let sure =
            (0_u64..).zip(&self.coefficients).filter_map(|(k, c)| Some((k, self.sure_sign(c)?)));
        let between = |((i, a), (j, b)): ((u64, Sign), (u64, Sign))| {
            j - i - u64::from((j - i).is_multiple_of(2) != (a == b))
        };
        sure.tuple_windows().map(between).sum()
    }

    /// Drops the bits beyond the first `bits` of the smaller end.
    fn trimmed(mut self, bits: u64) -> Self {
        let last = self.coefficients.len() - 1;
        let smaller = self.coefficients[0].bits().min(self.coefficients[last].bits());
        let excess = smaller.saturating_sub(bits);
        if excess > 0 {
            self.coefficients.iter_mut().for_each(|c| *c >>= excess);
            self.error = (self.error >> excess.min(63)) + 2;
        }
        self
    }

    /// De Casteljau's rule; none if a value at an end of a half has no sure sign.
    fn halves(self) -> Option<[Self; 2]> {
        let (mut table, degree) = (Pascal::new(&self.coefficients), self.coefficients.len() - 1);
        let (mut left, mut right) = (vec![self.coefficients[0].clone()], self.coefficients);
        for round in 1..=degree {
            table.add_neighbours(0..degree + 1 - round);
            if round.is_multiple_of(DIGIT_BITS) {
                table.drop_lowest_digit();
            }
            left.push(table.value(0) >> (round % DIGIT_BITS));
            right[degree - round] = table.value(degree - round) >> (round % DIGIT_BITS);
        }
        let error = self.error + (degree / DIGIT_BITS) as u64 + 1;
        let halves = [left, right].map(|coefficients| Self { coefficients, error });
        let ends_are_sure = |half: &Self| {
            [0, degree].iter().all(|&end| half.sure_sign(&half.coefficients[end]).is_some())
        };
        halves.iter().all(ends_are_sure).then_some(halves)
    }
}
