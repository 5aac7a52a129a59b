//! Seeded inputs for the benchmarks that have no peer.

use cfinite::CFinite;
use cfinite_games::{Length, PileGame, Steps};
use cfinite_poly::{BigInt, RationalFunction, ZPoly};

/// A linear congruential generator modulo 2^31, of which each draw keeps the top 15 bits.
pub struct Generator(pub u64);

impl Generator {
    fn draw(&mut self) -> u64 {
        self.0 = (self.0 * 1_103_515_245 + 12_345) % (1 << 31);
        self.0 >> 16
    }

    /// `count` numbers from −9 to 9, the last not zero.
    pub fn digits(&mut self, count: usize) -> Vec<i64> {
        let mut digits: Vec<i64> = (0..count).map(|_| (self.draw() % 19) as i64 - 9).collect();
        if let Some(last @ 0) = digits.last_mut() {
            *last = 1;
        }
        digits
    }

    /// A signed number of `bits` bits, a multiple of 8, drawn byte by byte from the lowest.
    pub fn integer(&mut self, bits: usize) -> BigInt {
        let bytes: Vec<u8> = (0..bits / 8).map(|_| (self.draw() >> 7) as u8).collect();
        BigInt::from_signed_bytes_le(&bytes)
    }

    /// A polynomial of this degree with such coefficients.
    pub fn polynomial(&mut self, degree: usize, bits: usize) -> ZPoly {
        (0..=degree).map(|_| self.integer(bits)).collect()
    }
}

/// A sequence of this order whose generating function has one-digit coefficients.
pub fn sequence(order: usize, seed: u64) -> CFinite {
    let numerator = ZPoly::from_iter(Generator(seed + 100).digits(order));
    let denominator = ZPoly::from_iter([vec![1], Generator(seed).digits(order)].concat());
    let function = RationalFunction::new(numerator, denominator).expect("it begins with 1");
    CFinite::from_generating_function(function).expect("it begins with 1")
}

/// Terms of a recurrence with polynomial coefficients, about 40 more than it has unknowns.
pub fn holonomic_terms(order: usize, degree: usize) -> Vec<BigInt> {
    let coefficients = Generator(7).digits(order * (degree + 1));
    let mut terms: Vec<BigInt> = Generator(8).digits(order).into_iter().map(BigInt::from).collect();
    for n in 0..(order + 1) * (degree + 2) + 40 - order {
        let at_n =
            |polynomial: &[i64]| polynomial.iter().rev().fold(BigInt::ZERO, |sum, c| sum * n + c);
        terms.push(
            coefficients.chunks(degree + 1).zip(&terms[n..]).map(|(p, term)| at_n(p) * term).sum(),
        );
    }
    terms
}

/// A pile game from an empty pile.
pub fn pile(law: &str, target: usize) -> Length {
    let steps: Steps = law.parse().expect("a valid law");
    PileGame::new(steps, target as u64).and_then(|game| game.length(0)).expect("a valid game")
}
