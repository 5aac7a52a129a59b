//! Polynomials modulo an integer of any length: what `modp` does for a word, on `BigInt`s.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::ZPoly;
use super::mul::{mul_low, product_window};
use super::reshape::Reshape;
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;

/// `f` with its coefficients in `0..modulus`.
pub fn reduce_coefficients(f: &ZPoly, modulus: &BigInt) -> ZPoly {
    match modulus.to_u64().filter(|&word| word > 1).map(Field::new) {
        Some(field) => f.map(|_, c| field.reduce(c).into()),
        None => f.map(|_, c| integer::modulo(c, modulus)),
    }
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

    /// A power of a remainder, or of x.
    pub fn pow(&self, a: &ZPoly, exponent: &BigUint, context: &Context) -> Result<ZPoly> {
        let (bits, is_x) = (exponent.bits(), *a == ZPoly::x());
        (0..bits).rev().try_fold(self.div_rem(&ZPoly::one()).1, |power, bit| {
            context.report("powering", bits - bit, Some(bits))?;
            Ok(match exponent.bit(bit) {
                true if is_x => self.div_rem(&(&power * &power).shifted(1)).1,
                true => self.mul(&self.mul(&power, &power), a),
                false => self.mul(&power, &power),
            })
        })
    }
}

/// The multiple of `f` that is monic modulo a prime; zero stays zero.
fn monic(f: &ZPoly, prime: &BigInt) -> ZPoly {
    let f = reduce_coefficients(f, prime);
    let inverse = integer::inverse_mod(f.leading_coefficient(), prime);
    inverse.map_or_else(ZPoly::zero, |inverse| reduce_coefficients(&f.scale(inverse), prime))
}

/// The monic gcd modulo a prime of a monic `f` and any `g`.
fn gcd(f: &ZPoly, g: &ZPoly, prime: &BigInt) -> ZPoly {
    let (mut f, mut g) = (f.clone(), monic(g, prime));
    while !g.is_zero() {
        let remainder = ResidueRing::new(&g, prime).div_rem(&f).1;
        (f, g) = (g, monic(&remainder, prime));
    }
    f
}

/// The degrees of the irreducible factors modulo a prime p. Those of degree k divide x^(p^k) − x.
pub fn factor_degrees(f: &ZPoly, prime: &BigInt, context: &Context) -> Result<Vec<usize>> {
    let mut rest = monic(f, prime);
    context.admit(cost::long_factor_degrees(rest.len(), prime.bits()))?;
    let (mut degrees, mut power, mut degree) = (Vec::new(), ZPoly::x(), 1);
    while 2 * degree < rest.len() {
        let ring = ResidueRing::new(&rest, prime);
        power = ring.pow(&ring.div_rem(&power).1, prime.magnitude(), context)?;
        let mut common = gcd(&rest, &(&power - &ZPoly::x()), prime);
        degrees.extend((common.len() > 1).then_some(degree));
        while common.len() > 1 {
            rest = ResidueRing::new(&common, prime).div_rem(&rest).0;
            common = gcd(&common, &rest, prime);
        }
        degree += 1;
    }
    degrees.extend(rest.degree().filter(|&degree| degree > 0));
    Ok(degrees)
}
