//! Factors that all coefficients share.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::ZPoly;
use crate::arith::integer;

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
        let sum: BigInt = (0..).zip(&self.coefficients).map(|(k, c)| c * weight(k)).sum();
        let mut common = integer::gcd(divisor, &sum);
        common = integer::gcd(&common, self.leading_coefficient()) * divisor.signum();
        let mut coefficients = self.coefficients;
        for k in 0..coefficients.len() {
            if common.is_one() {
                break;
            }
            let (mut quotient, remainder) = integer::div_rem(&coefficients[k], &common);
            if !remainder.is_zero() {
                let smaller = integer::gcd(&common, &remainder) * divisor.signum();
                let excess = integer::div(&common, &smaller);
                coefficients[..k].iter_mut().for_each(|done| *done = integer::mul(done, &excess));
                (quotient, common) = (integer::div(&coefficients[k], &smaller), smaller);
            }
            coefficients[k] = quotient;
        }
        (Self { coefficients }, common)
    }

    /// Divides by a common divisor of the coefficients.
    pub(crate) fn divided(&self, divisor: &BigInt) -> Self {
        self.map(|_, c| integer::div(c, divisor))
    }

    /// As [`divided`](Self::divided), in place.
    pub(crate) fn into_divided(mut self, divisor: &BigInt) -> Self {
        let twos = divisor.trailing_zeros().unwrap_or(0);
        let odd = divisor >> twos;
        for coefficient in &mut self.coefficients {
            *coefficient >>= twos;
            if !odd.is_one() {
                *coefficient = integer::div(coefficient, &odd);
            }
        }
        self
    }
}
