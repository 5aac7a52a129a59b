//! Factors that all coefficients share.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::ZPoly;
use crate::arith::accumulator::Accumulator;
use crate::arith::integer::{self, ExactDivisor};

const DIVIDES: &str = "the number divides every coefficient";

impl ZPoly {
    /// The non-negative gcd of the coefficients.
    pub fn content(&self) -> BigInt {
        self.common_divisor(BigInt::ZERO)
    }

    /// This polynomial over its content, with a positive leading coefficient; zero stays zero.
    pub fn primitive_part(&self) -> Self {
        let content = self.content();
        self.divided(&if self.leading_coefficient().is_negative() { -content } else { content })
    }

    /// The gcd of `start` and all coefficients. The shortest goes first, to keep the gcds short.
    pub(crate) fn common_divisor(&self, start: BigInt) -> BigInt {
        if let Some(word @ 1..) = start.magnitude().to_u64() {
            // The last term of a series mostly has the fullest denominator.
            let step = |common, c| (common > 1).then(|| integer::word_gcd(c, common));
            return self.coefficients.iter().rev().try_fold(word, step).unwrap_or(1).into();
        }
        let shortest = self.coefficients.iter().filter(|c| !c.is_zero()).min_by_key(|c| c.bits());
        let mut common = start.abs();
        for coefficient in shortest.into_iter().chain(&self.coefficients) {
            if common.is_one() {
                break;
            }
            common = integer::gcd(&common, coefficient);
        }
        common
    }

    /// This polynomial over g, and g: the gcd of its content and the nonzero `divisor`, with the
    /// sign of the latter.
    pub(crate) fn cancelled(self, divisor: &BigInt) -> (Self, BigInt) {
        if divisor.is_one() || self.is_zero() {
            return (self, divisor.clone());
        }
        if divisor.bits() <= 64 {
            let common = self.common_divisor(divisor.clone()) * divisor.signum();
            return (if common.is_one() { self } else { self.into_divided(&common) }, common);
        }
        // One long gcd, with a scrambled sum, gives g or a small multiple that the divisions expose.
        let weight = |k: u32| (k + 1).wrapping_mul(0x9e37_79b9).rotate_left(k % 31) | 1;
        let (one, mut sum) = (BigInt::one(), Accumulator::default());
        sum.add_weighted((0..).zip(&self.coefficients).map(|(k, c)| (weight(k).into(), &one, c)));
        let mut common = integer::gcd(divisor, &sum.take());
        common = integer::gcd(&common, self.leading_coefficient()) * divisor.signum();
        let (mut coefficients, mut done, scratch) = (self.coefficients, 0, &mut Vec::new());
        while done < coefficients.len() && !common.is_one() {
            let exact = ExactDivisor::new(&common);
            while let Some(quotient) = coefficients.get(done).and_then(|c| exact.divide(c, scratch))
            {
                coefficients[done] = quotient;
                done += 1;
            }
            if let Some(coefficient) = coefficients.get(done) {
                let smaller = integer::gcd(&common, coefficient) * divisor.signum();
                let excess = integer::div(&common, &smaller);
                coefficients[..done].iter_mut().for_each(|c| *c = integer::mul(c, &excess));
                common = smaller;
            }
        }
        (Self { coefficients }, common)
    }

    /// Divides by a common divisor of the coefficients.
    pub(crate) fn divided(&self, divisor: &BigInt) -> Self {
        if divisor.is_one() || self.is_zero() {
            return self.clone();
        }
        let (divisor, scratch) = (ExactDivisor::new(divisor), &mut Vec::new());
        self.map(|_, c| divisor.divide(c, scratch).expect(DIVIDES))
    }

    /// As [`divided`](Self::divided), in place.
    pub(crate) fn into_divided(mut self, divisor: &BigInt) -> Self {
        if !divisor.is_one() && !self.is_zero() {
            let (divisor, scratch) = (ExactDivisor::new(divisor), &mut Vec::new());
            self.coefficients
                .iter_mut()
                .for_each(|c| *c = divisor.divide(c, scratch).expect(DIVIDES));
        }
        self
    }
}
