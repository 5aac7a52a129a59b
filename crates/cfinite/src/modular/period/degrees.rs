//! The degrees of a polynomial's irreducible factors modulo a prime of any length.

use cfinite_poly::kernel::{Budget, Field, Reshape, ResidueRing, fp, integer, reduce_coefficients};
use cfinite_poly::{BigInt, Context, ZPoly};
use num_traits::ToPrimitive;

use crate::error::Result;

/// The distinct degrees, rising. Those of degree k divide x^(p^k) − x.
pub fn factor_degrees(f: &ZPoly, prime: &BigInt, context: &Context) -> Result<Vec<usize>> {
    let ring = Polynomials { prime, word: prime.to_u64().map(Field::new) };
    let mut rest = ring.monic(&reduce_coefficients(f, prime));
    context.afford(0.0, rest.length() as f64 / 2.0 * ring.step_work(rest.length()))?;
    let (mut degrees, mut power, mut degree) = (Vec::new(), ZPoly::x(), 1);
    while 2 * degree < rest.length() {
        context.report(
            "factoring modulo a prime",
            degree as u64,
            Some(rest.length() as u64 / 2),
        )?;
        power = ring.frobenius(&power, &rest);
        let mut common = ring.gcd(&rest, &reduce_coefficients(&(&power - &ZPoly::x()), prime));
        degrees.extend((common.length() > 1).then_some(degree));
        while common.length() > 1 {
            rest = ring.quotient(&rest, &common);
            common = ring.gcd(&common, &rest);
        }
        degree += 1;
    }
    degrees.extend(rest.degree().filter(|&degree| degree > 0));
    Ok(degrees)
}

/// Polynomials with coefficients in `0..prime`. Every divisor is monic.
struct Polynomials<'a> {
    prime: &'a BigInt,
    word: Option<Field>,
}

impl Polynomials<'_> {
    /// The work of one p-th power and one gcd.
    fn step_work(&self, length: usize) -> f64 {
        let (size, bits) = (length as f64, self.prime.bits() as f64);
        match self.word {
            Some(_) => fp::gcd_work(length) * (1.0 + bits / 8.0),
            None => size * (size + bits) * (500.0 + 10.0 * bits),
        }
    }

    /// The two polynomials as words, if the prime is one.
    fn words(&self, f: &ZPoly, g: &ZPoly) -> Option<(Field, [Vec<u64>; 2])> {
        self.word.map(|field| (field, [f, g].map(|h| field.reduce_all(h.coefficients()))))
    }

    fn monic(&self, f: &ZPoly) -> ZPoly {
        let inverse = integer::inverse_mod(f.leading_coefficient(), self.prime);
        inverse
            .map_or_else(ZPoly::zero, |inverse| reduce_coefficients(&f.scale(inverse), self.prime))
    }

    /// f^p modulo `divisor`.
    fn frobenius(&self, f: &ZPoly, divisor: &ZPoly) -> ZPoly {
        if let Some((field, [f, divisor])) = self.words(f, divisor) {
            let ring = fp::Modulus::new(field, &divisor);
            return ring
                .pow(&fp::div_rem(field, &f, &divisor).1, self.prime.magnitude())
                .into_iter()
                .collect();
        }
        let ring = ResidueRing::new(divisor, self.prime);
        ring.pow(&ring.div_rem(f).1, self.prime.magnitude())
    }

    fn quotient(&self, f: &ZPoly, divisor: &ZPoly) -> ZPoly {
        match self.words(f, divisor) {
            Some((field, [f, divisor])) => fp::div_rem(field, &f, &divisor).0.into_iter().collect(),
            None => ResidueRing::new(divisor, self.prime).div_rem(f).0,
        }
    }

    /// The monic gcd of a monic `f` and any `g`.
    fn gcd(&self, f: &ZPoly, g: &ZPoly) -> ZPoly {
        if let Some((field, [f, g])) = self.words(f, g) {
            return fp::monic(field, &fp::gcd(field, &f, &g)).into_iter().collect();
        }
        let (mut f, mut g) = (f.clone(), self.monic(g));
        while !g.is_zero() {
            let remainder = ResidueRing::new(&g, self.prime).div_rem(&f).1;
            (f, g) = (g, self.monic(&remainder));
        }
        f
    }
}
