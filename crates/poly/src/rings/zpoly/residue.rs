//! Polynomials modulo an integer of any length, and modulo a monic polynomial.

use num_bigint::{BigInt, BigUint};

use super::ZPoly;
use super::mul::{mul_low, product_window};
use super::reshape::Reshape;
use crate::arith::integer;

/// `f` with its coefficients in `0..modulus`.
pub fn reduce_coefficients(f: &ZPoly, modulus: &BigInt) -> ZPoly {
    f.map(|_, c| integer::modulo(c, modulus))
}

/// `count` terms of 1/`f` modulo an integer, by Newton's iteration, for f(0) = 1.
pub fn series_inverse_mod(f: &ZPoly, count: usize, modulus: &BigInt) -> ZPoly {
    if count <= 1 {
        return ZPoly::one().window(0..count);
    }
    let known = count.div_ceil(2);
    let inverse = series_inverse_mod(f, known, modulus);
    let error = product_window(f.coefficients(), inverse.coefficients(), known..count).into();
    let correction = -mul_low(&reduce_coefficients(&error, modulus), &inverse, count - known);
    inverse + reduce_coefficients(&correction, modulus).shifted(known)
}

/// The ring (Z/m)\[x\]/(f) for a monic f. Results have their coefficients in `0..m`.
#[derive(Clone, Debug)]
pub struct ResidueRing {
    f: ZPoly,
    modulus: BigInt,
    /// deg f + 1 terms of the inverse of f reversed.
    inverse: ZPoly,
}

impl ResidueRing {
    /// The ring modulo the monic `f` and the positive `modulus`.
    pub fn new(f: &ZPoly, modulus: &BigInt) -> Self {
        let inverse = series_inverse_mod(&f.reversed(f.len()), f.len(), modulus);
        Self { f: f.clone(), modulus: modulus.clone(), inverse }
    }

    /// The quotient and remainder by f.
    pub fn div_rem(&self, a: &ZPoly) -> (ZPoly, ZPoly) {
        let reduce = |g: &ZPoly| reduce_coefficients(g, &self.modulus);
        let (degree, length) = (self.f.len() - 1, (a.len() + 1).saturating_sub(self.f.len()));
        let longer = (length > self.f.len())
            .then(|| series_inverse_mod(&self.f.reversed(degree + 1), length, &self.modulus));
        let top = reduce(&a.unshifted(degree)).reversed(length);
        let quotient = reduce(&mul_low(&top, longer.as_ref().unwrap_or(&self.inverse), length))
            .reversed(length);
        let remainder = reduce(&(a.window(0..degree) - mul_low(&quotient, &self.f, degree)));
        (quotient, remainder)
    }

    /// The product of two remainders.
    pub fn mul(&self, a: &ZPoly, b: &ZPoly) -> ZPoly {
        self.div_rem(&(a * b)).1
    }

    /// A power of a remainder.
    pub fn pow(&self, a: &ZPoly, exponent: &BigUint) -> ZPoly {
        (0..exponent.bits()).rev().fold(self.div_rem(&ZPoly::one()).1, |power, bit| {
            let square = self.mul(&power, &power);
            if exponent.bit(bit) { self.mul(&square, a) } else { square }
        })
    }
}
