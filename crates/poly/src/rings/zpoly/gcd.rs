//! Greatest common divisors.

use std::cmp::Reverse;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::ZPoly;
use super::reshape::Reshape;
use super::words;
use crate::arith::{integer, small};
use crate::base::context::Context;
use crate::base::error::Result;
use crate::base::tuning::WORD_GCD_MAX_LEN;
use crate::lift::{Lift, minor_bits};
use crate::modp::fp;

impl ZPoly {
    /// The greatest common divisor in Z\[x\], content included, with a positive leading
    /// coefficient. The gcd of two zeros is zero.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ZPoly;
    /// let (f, g): (ZPoly, ZPoly) = ("6x^2-6".parse()?, "-4x-4".parse()?);
    /// assert_eq!(f.gcd(&g).to_string(), "2*x+2");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Complexity
    /// O(n log² n) word operations for each 50 bits of the answer's coefficients, for degree n.
    pub fn gcd(&self, other: &Self) -> Self {
        cofactors(self, other).0
    }

    /// The least common multiple in Z\[x\], with a positive leading coefficient; zero if either is.
    /// It costs a [gcd](Self::gcd).
    pub fn lcm(&self, other: &Self) -> Self {
        let multiple = cofactors(self, other).1 * other;
        if multiple.leading_coefficient().is_negative() { -multiple } else { multiple }
    }
}

/// `(g, a/g, b/g)` for the gcd g of `a` and `b`; all zero if both are.
pub fn cofactors(a: &ZPoly, b: &ZPoly) -> (ZPoly, ZPoly, ZPoly) {
    cofactors_with(a, b, &Context::unlimited()).expect("no limit is set and nothing cancels")
}

/// [`cofactors`] under a context.
pub fn cofactors_with(a: &ZPoly, b: &ZPoly, context: &Context) -> Result<(ZPoly, ZPoly, ZPoly)> {
    if a.is_zero() || b.is_zero() || a == b {
        let sign = |f: &ZPoly| f.leading_coefficient().signum();
        let gcd = if a.is_zero() { b.scale(sign(b)) } else { a.scale(sign(a)) };
        return Ok((gcd, ZPoly::constant(sign(a)), ZPoly::constant(sign(b))));
    }
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    if long.len() <= WORD_GCD_MAX_LEN
        && !(a[0].is_zero() && b[0].is_zero())
        && let Some(a) = small::words(&a.coefficients)
        && let Some(b) = small::words(&b.coefficients)
        && let Some(found) = words::cofactors(&a, &b)
    {
        return Ok(found.into());
    }
    let content = long.common_divisor(short.content());
    let zeros = a.valuation().min(b.valuation());
    let [f, g] = [a, b].map(|f| f.unshifted(zeros).into_divided(&content));
    let is_monomial = |f: &ZPoly| f.valuation() + 1 == f.len();
    let found =
        if is_monomial(&f) || is_monomial(&g) { None } else { gcd_modular(&f, &g, context)? };
    let (gcd, f, g) = found.unwrap_or((ZPoly::one(), f, g));
    Ok((gcd.scale(content).shifted(zeros), f, g))
}

/// Cancels the common factors of positive degree. Coprime polynomials are not copied.
pub fn without_common_roots(a: ZPoly, b: ZPoly, context: &Context) -> Result<(ZPoly, ZPoly)> {
    if a.is_zero() || b.is_zero() {
        return cofactors_with(&a, &b, context).map(|(_, a, b)| (a, b));
    }
    if a.len() == 1 || b.len() == 1 {
        return Ok((a, b));
    }
    Ok(gcd_modular(&a, &b, context)?.map_or((a, b), |(_, a, b)| (a, b)))
}

/// The primitive gcd and the cofactors, or `None` if the gcd is constant (Brown, 1971).
///
/// Modulo a prime that spares the leading coefficients the gcd's degree can only rise, so a lift of
/// that degree which divides both is the gcd. Of the gcd and the two cofactors, each scaled to a
/// known leading coefficient, the first whose lift is complete gives the other two by division.
fn gcd_modular(a: &ZPoly, b: &ZPoly, context: &Context) -> Result<Option<(ZPoly, ZPoly, ZPoly)>> {
    let leading = [integer::gcd(a.leading_coefficient(), b.leading_coefficient())];
    let inputs = [a.coefficients(), b.coefficients(), &leading];
    let image = |field, inputs: &[Vec<u64>]| {
        let (a, b) = (&inputs[0], &inputs[1]);
        if a.last() == Some(&0) || b.last() == Some(&0) {
            return None;
        }
        let gcd = fp::gcd(field, a, b);
        let mut residues = fp::scaled(field, &gcd, inputs[2][0]);
        if gcd.len() > 1 {
            residues.extend([a, b].into_iter().flat_map(|f| fp::div_rem(field, f, &gcd).0));
        }
        Some((Reverse(gcd.len()), residues))
    };
    let work = fp::gcd_work(a.len().max(b.len()));
    // An unlucky prime divides a leading coefficient or one minor of Sylvester's matrix. By
    // Mignotte's bound, that size also covers the three scaled factors.
    let bits = minor_bits(a.len() + b.len() + 2, a.height().max(b.height()) as f64);
    let job = Lift::new("finding a gcd", &inputs, work, context).unlucky(bits);
    job.by_check(bits, image, |&Reverse(length), lifted| {
        if length == 1 {
            return Ok(Some(None));
        }
        let whole = 0..length;
        let (left, right) = (length..a.len() + 1, a.len() + 1..a.len() + b.len() + 2 - length);
        let settled = |places: &Range<usize>, divisor: &BigInt| {
            Some(lifted.quotients(places.clone(), divisor))
                .filter(|part| lifted.is_settled(part))
                .map(ZPoly::from)
        };
        let complete = |places| Some(settled(places, &BigInt::one())?.primitive_part());
        let from_cofactor =
            |f: &ZPoly, places| Some(f.div_exact(&complete(places)?).ok()?.primitive_part());
        let gcd = complete(&whole)
            .or_else(|| from_cofactor(a, &left))
            .or_else(|| from_cofactor(b, &right));
        let divide = |gcd: ZPoly| {
            // The lifted cofactors carry the gcd's leading coefficient, and one product checks each.
            let quotient = |f: &ZPoly, places| {
                let lifted = settled(places, gcd.leading_coefficient());
                lifted.filter(|quotient| quotient * &gcd == *f).or_else(|| f.div_exact(&gcd).ok())
            };
            let (left, right) = (quotient(a, &left)?, quotient(b, &right)?);
            Some(Some((gcd, left, right)))
        };
        Ok(gcd.and_then(divide))
    })
}

/// Euclid's algorithm on primitive pseudo-remainders.
#[cfg(test)]
pub(crate) fn gcd_naive(a: &ZPoly, b: &ZPoly) -> ZPoly {
    let (mut f, mut g) = (a.primitive_part(), b.primitive_part());
    while let Ok((_, remainder, _)) = f.pseudo_div_rem(&g) {
        (f, g) = (g, remainder.primitive_part());
    }
    f.scale(integer::gcd(&a.content(), &b.content()))
}
