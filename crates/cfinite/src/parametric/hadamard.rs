//! Termwise products, by interpolation.
//!
//! After scaling x, both denominators begin with 1. Let w be the least slope with deg_y Q_k ≤ k·w for
//! the coefficients of a denominator Q, and h the least lead with deg_y P_k ≤ h + k·w for those of its
//! numerator. Then each root grows like y^w at most, and term k has a degree of at most h + k·w. In
//! the product, whose roots are the products of the roots, slopes add and so do leads.

use cfinite_poly::kernel::{
    BiPoly, Budget, Reshape, Sampler, composed_product, divide_known, integer, integer_series,
    mul_low, symmetric_square,
};
use cfinite_poly::{BigInt, Context, ZPoly};

use super::bivariate::Bivariate;
use super::fraction::Fraction;
use crate::cost;
use crate::error::Result;

/// Covers the rounding of slopes.
const MARGIN: f64 = 1e-6;

/// The series whose term k is c^(k+1)·a_k, where c is the constant term of a denominator.
pub(super) struct Scaled {
    pub numerator: Bivariate,
    pub denominator: Bivariate,
    pub scale: ZPoly,
    pub slope: f64,
    pub lead: f64,
}

impl Scaled {
    pub fn new(f: &Fraction, context: &Context) -> Result<Self> {
        let scale = f.denominator.coefficient(0);
        let length = f.numerator.length().max(f.denominator.length()) as f64;
        let degree = length * (scale.length() - 1) as f64 + 1.0;
        context.afford_integers(length * degree, length * scale.log2_norm())?;
        let denominator = f.denominator.dilated(&scale).map(|c| divide_known(c, &scale));
        let numerator = f.numerator.dilated(&scale);
        let slope = degrees(&denominator).skip(1).map(|(k, degree)| degree / k).fold(0.0, f64::max);
        let lead = degrees(&numerator).map(|(k, degree)| degree - k * slope).fold(0.0, f64::max);
        Ok(Self { numerator, denominator, scale, slope, lead })
    }

    /// An upper bound on the bits that each further term gains.
    pub fn growth(&self) -> f64 {
        let size = |c: &ZPoly| c.log2_norm() + (c.length() as f64).log2() / 2.0;
        let terms = || self.denominator.terms().skip(1);
        let spread = (terms().count().max(1) as f64).log2().min(1.0);
        spread + terms().map(|(k, c)| size(c) / k as f64).fold(0.0, f64::max)
    }

    pub fn order(&self) -> usize {
        self.denominator.length() - 1
    }

    fn transient(&self) -> usize {
        self.numerator.length().saturating_sub(self.order())
    }
}

/// Each power of x that occurs, with the degree of its coefficient.
fn degrees(f: &Bivariate) -> impl Iterator<Item = (f64, f64)> {
    f.terms().map(|(k, c)| (k as f64, (c.length() - 1) as f64))
}

impl Fraction {
    /// The termwise product of two power series.
    ///
    /// # Errors
    /// A limit.
    pub fn hadamard(&self, other: &Self, context: &Context) -> Result<Self> {
        let (a, b) = (Scaled::new(self, context)?, Scaled::new(other, context)?);
        let is_symmetric = a.denominator == b.denominator;
        let (r, s) = (a.order() as f64, b.order() as f64);
        let order = if is_symmetric { r * (r + 1.0) / 2.0 } else { r * s };
        let length = order + a.transient().max(b.transient()) as f64;
        let slope = a.slope + b.slope;
        let degree = (a.lead + b.lead + (length - 1.0) * slope).max(order * slope) + MARGIN;
        let bits = degree * (degree + 2.0).log2() + length * (a.growth() + b.growth());
        context.afford_integers(length + 1.0, 0.0)?;
        context.admit(cost::termwise_products(degree + 1.0, length, bits))?;

        let length = length as usize;
        let solve = |point: &BigInt| -> Result<_> {
            let [q, s] = [&a, &b].map(|f| f.denominator.at(point));
            let below = match is_symmetric {
                _ if q.length().min(s.length()) == 1 => ZPoly::one(),
                true => symmetric_square(&q, context)?,
                false => composed_product(&q, &s, context)?,
            };
            let below = below.scale(below.coefficient(0));
            let first = integer_series(&a.numerator.at(point), &q, length);
            let second = integer_series(&b.numerator.at(point), &s, length);
            let products = first.iter().zip(&second).map(|(a, b)| integer::mul(a, b)).collect();
            Ok([mul_low(&products, &below, length), below])
        };
        let parts =
            Sampler::new("multiplying termwise", context).polynomials(degree as usize, solve)?;
        let whole =
            |f: &BiPoly| f.coefficients().iter().map(|c| c.integer_parts().0.clone()).collect();
        let product = Self::new(whole(&parts[0]), whole(&parts[1]), context)?;
        Ok(product.unscaled(&(a.scale * b.scale)))
    }

    /// f(x/c)/c.
    fn unscaled(self, c: &ZPoly) -> Self {
        let length = self.numerator.length().max(self.denominator.length());
        let contracted = |f: &Bivariate| f.reversed(length).dilated(c).reversed(length);
        Self::from_coprime(
            contracted(&self.numerator),
            contracted(&self.denominator).map(|d| d * c),
        )
    }
}
