//! One type for moduli of every length, so that no caller has to choose.

use num_bigint::{BigInt, BigUint};

use super::{ModPoly, word_field};
use crate::arith::integer;
use crate::base::context::Context;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::modp::{factor, fp};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::{mul_low, product_window};
use crate::rings::zpoly::reshape::Reshape;
use crate::rings::zpoly::residue::{self, ResidueRing, reduce_coefficients};

/// A polynomial modulo any positive integer. What it is given and gives is in `0..modulus`.
pub enum AnyModPoly {
    /// For the moduli that [`ModPoly`] takes.
    Word(ModPoly),
    /// A polynomial and any other modulus.
    Long(ZPoly, BigInt),
}

impl AnyModPoly {
    /// `f` modulo the positive `modulus`.
    pub fn new(f: &ZPoly, modulus: &BigInt) -> Self {
        match word_field(modulus) {
            Some(field) => Self::Word(ModPoly::image(f, field)),
            None => Self::Long(reduce_coefficients(f, modulus), modulus.clone()),
        }
    }

    /// `count` terms of `numerator` over this polynomial, which begins with 1.
    pub fn series(&self, numerator: &ZPoly, count: usize) -> Vec<BigInt> {
        match self {
            Self::Word(ModPoly { field, coefficients }) => {
                let numerator = field.reduce_all(numerator.coefficients());
                let terms = fp::series_div(*field, &numerator, coefficients, count);
                terms.into_iter().map(BigInt::from).collect()
            }
            Self::Long(f, modulus) => {
                let inverse = residue::series_inverse_mod(f, count, modulus);
                let terms =
                    product_window(numerator.coefficients(), inverse.coefficients(), 0..count);
                terms.iter().map(|term| integer::modulo(term, modulus)).collect()
            }
        }
    }

    /// The `count` terms of that series from x^`index` on, for a nonzero `numerator`.
    pub fn far_terms(
        &self,
        numerator: &ZPoly,
        index: &BigUint,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigInt>> {
        let (denominator, modulus) = match self {
            Self::Word(ModPoly { field, coefficients }) if count == 1 => {
                let numerator = field.reduce_all(numerator.coefficients());
                return Ok(vec![
                    fp::far_term(*field, numerator, coefficients, index, context)?.into(),
                ]);
            }
            Self::Word(f) => (&f.lift(), &f.modulus().into()),
            Self::Long(f, modulus) => (f, modulus),
        };
        // If x^n ≡ Σ r_i·x^i modulo the characteristic polynomial, a(n + k) = Σ r_i·a(i + k).
        let length = numerator.len().max(denominator.len() - 1);
        let characteristic = Self::new(&denominator.reversed(length + 1), modulus);
        let weights = characteristic.power_of_x(index, context)?.reversed(length + 1);
        let first = self.series(numerator, 2 * length);
        let state = product_window(weights.coefficients(), &first, length..2 * length).into();
        let numerator = mul_low(&reduce_coefficients(&state, modulus), denominator, length);
        Ok(self.series(&reduce_coefficients(&numerator, modulus), count))
    }

    /// x^`exponent` modulo this polynomial, which is monic.
    fn power_of_x(&self, exponent: &BigUint, context: &Context) -> Result<ZPoly> {
        match self {
            Self::Word(f) => Ok(f.sibling(vec![0, 1]).pow_mod_with(exponent, f, context)?.lift()),
            Self::Long(f, modulus) => {
                ResidueRing::new(f, modulus).pow(&ZPoly::x(), exponent, context)
            }
        }
    }

    /// The degrees of the irreducible factors of this nonzero polynomial, for a prime modulus. They
    /// are distinct and rising.
    pub fn factor_degrees(&self, context: &Context) -> Result<Vec<usize>> {
        let mut degrees = match self {
            Self::Word(f) => {
                factor::degrees(f.field, &f.monic()?.coefficients, &Meter::new(context))
            }
            Self::Long(f, prime) => residue::factor_degrees(f, prime, context),
        }?;
        degrees.sort_unstable();
        degrees.dedup();
        Ok(degrees)
    }
}
