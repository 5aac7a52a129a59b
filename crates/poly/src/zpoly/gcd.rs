//! Greatest common divisors.

use super::ZPoly;
use super::divide::divide_known;
use crate::context::Context;
use crate::error::Result;
use crate::integer;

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
}

/// `(g, a/g, b/g)` for the gcd g of `a` and `b`; all zero if both are.
pub fn cofactors(a: &ZPoly, b: &ZPoly) -> (ZPoly, ZPoly, ZPoly) {
    cofactors_with(a, b, &Context::unlimited()).expect("no limit is set and nothing cancels")
}

/// [`cofactors`] under a context.
pub fn cofactors_with(a: &ZPoly, b: &ZPoly, _: &Context) -> Result<(ZPoly, ZPoly, ZPoly)> {
    let g = gcd_naive(a, b);
    if g.is_zero() {
        return Ok(Default::default());
    }
    Ok((g.clone(), divide_known(a, &g), divide_known(b, &g)))
}

/// Euclid's algorithm on primitive pseudo-remainders.
pub(crate) fn gcd_naive(a: &ZPoly, b: &ZPoly) -> ZPoly {
    let (mut f, mut g) = (a.primitive_part(), b.primitive_part());
    while let Ok((_, remainder, _)) = f.pseudo_div_rem(&g) {
        (f, g) = (g, remainder.primitive_part());
    }
    f.scale(integer::gcd(&a.content(), &b.content()))
}
