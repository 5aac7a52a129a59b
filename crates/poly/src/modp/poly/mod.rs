//! The public type of polynomials modulo a word.

pub mod any;
mod divide;
mod evaluate;
pub mod factorization;
mod operators;
mod power;
mod series;
#[cfg(test)]
mod tests;
mod text;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::fp;
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoInteger;
use crate::base::cost;
use crate::base::error::{Error, Limit, Result};
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;

/// A polynomial modulo any number from 2 to 2^64 − 1, with coefficients in `0..modulus`.
///
/// Only [`factor`](Self::factor), [`roots`](Self::roots) and square-free parts need a prime modulus. With any other,
/// whatever has to divide by a number that shares a factor with it gives [`Error::NotAUnit`].
///
/// `+`, `-` and `*` take values, references and integers; `/` and `%` take polynomials.
/// Operators panic where their methods, such as [`try_add`](Self::try_add) and
/// [`div_rem`](Self::div_rem), give an error. Every method that takes a second polynomial gives
/// [`Error::UnlikeModuli`] if the moduli differ.
///
/// # Examples
/// ```
/// use cfinite_poly::ModPoly;
///
/// let f = ModPoly::new([-1, 0, 1], 7)?; // constant term first
/// assert_eq!(f.to_string(), "x^2+6 (mod 7)");
/// assert_eq!(&f * &f + 3, "x^4-2x^2+4 (mod 7)".parse()?);
/// assert_eq!(f.roots()?, [(1, 1), (6, 1)]);
/// assert!(f.try_add(&ModPoly::new([1], 5)?).is_err());
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ModPoly {
    field: Field,
    /// Never ends in zero.
    coefficients: Vec<u64>,
}

fn word_field(modulus: &BigInt) -> Option<Field> {
    modulus.to_u64().filter(|&word| word >= 2).map(Field::new)
}

/// The arithmetic of a modulus that a caller gave.
fn field_of(modulus: impl IntoInteger) -> Result<Field> {
    let modulus = modulus.into_integer();
    word_field(&modulus).ok_or_else(|| {
        let modulus = integer::to_decimal(&modulus);
        Error::InvalidArgument(format!("the modulus must be from 2 to 2^64 - 1, not {modulus}"))
    })
}

/// Refuses a result of `length` coefficients, which takes so many `products` of that length.
fn admit_result(length: f64, products: f64, context: &Context) -> Result<()> {
    context.check(Limit::Degree, length - 1.0)?;
    context.admit(cost::mod_result(length, products))
}

impl ModPoly {
    /// The polynomial with the residues of these coefficients, from the constant term up.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the modulus is from 2 to 2^64 − 1.
    pub fn new(
        coefficients: impl IntoIterator<Item = impl IntoInteger>,
        modulus: impl IntoInteger,
    ) -> Result<Self> {
        let field = field_of(modulus)?;
        let residues = coefficients.into_iter().map(|c| field.reduce(&c.into_integer()));
        Ok(Self { field, coefficients: fp::trimmed(residues.collect()) })
    }

    /// The zero polynomial, with the errors of [`new`](Self::new).
    pub fn zero(modulus: impl IntoInteger) -> Result<Self> {
        Self::constant(0, modulus)
    }

    /// The constant 1, with the errors of [`new`](Self::new).
    pub fn one(modulus: impl IntoInteger) -> Result<Self> {
        Self::constant(1, modulus)
    }

    /// A constant polynomial, with the errors of [`new`](Self::new).
    pub fn constant(value: impl IntoInteger, modulus: impl IntoInteger) -> Result<Self> {
        Self::new([value], modulus)
    }

    /// The polynomial x, with the errors of [`new`](Self::new).
    pub fn x(modulus: impl IntoInteger) -> Result<Self> {
        Self::new([0, 1], modulus)
    }

    /// The modulus.
    pub fn modulus(&self) -> u64 {
        self.field.modulus()
    }

    /// Whether this is the zero polynomial.
    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    /// The degree; zero has none.
    pub fn degree(&self) -> Option<usize> {
        self.coefficients.len().checked_sub(1)
    }

    /// The coefficients from the constant term to the last nonzero one.
    pub fn coefficients(&self) -> &[u64] {
        &self.coefficients
    }

    /// As [`coefficients`](Self::coefficients), without a copy.
    pub fn into_coefficients(self) -> Vec<u64> {
        self.coefficients
    }

    /// The coefficient of x^`power`, which is zero past the degree. So is `self[power]`.
    pub fn coefficient(&self, power: usize) -> u64 {
        self[power]
    }

    /// The coefficient of the highest power; zero for the zero polynomial.
    pub fn leading_coefficient(&self) -> u64 {
        self.coefficients.last().copied().unwrap_or(0)
    }

    /// The integer polynomial with these coefficients.
    pub fn lift(&self) -> ZPoly {
        self.coefficients.iter().collect()
    }

    /// This polynomial times a constant.
    pub fn scale(&self, factor: impl IntoInteger) -> Self {
        self.sibling(fp::scaled(self.field, &self.coefficients, self.residue(factor)))
    }

    /// The multiple with leading coefficient 1; zero stays zero.
    ///
    /// # Errors
    /// [`Error::NotAUnit`] if the leading coefficient has no inverse.
    pub fn monic(&self) -> Result<Self> {
        let leading = self.coefficients.last().copied().unwrap_or(1);
        Ok(self.scale(fp::try_invert(self.field, leading)?))
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        self.sibling(fp::derivative(self.field, &self.coefficients))
    }

    /// The antiderivative with constant term 0.
    ///
    /// # Errors
    /// [`Error::NotAUnit`] if there is a term in x^(k−1) for a k that has no inverse.
    pub fn integral(&self) -> Result<Self> {
        Ok(self.sibling(fp::integral(self.field, &self.coefficients)?))
    }

    /// The coefficients in the opposite order: x^n·f(1/x), for degree n.
    pub fn reverse(&self) -> Self {
        self.sibling(fp::reversed(&self.coefficients))
    }

    /// The terms below x^`length`.
    pub fn truncate(&self, length: usize) -> Self {
        self.sibling(fp::head(&self.coefficients, length).to_vec())
    }

    fn image(f: &ZPoly, field: Field) -> Self {
        Self { field, coefficients: fp::trimmed(field.reduce_all(f.coefficients())) }
    }

    /// The polynomial with these residues, and this one's modulus.
    fn sibling(&self, coefficients: Vec<u64>) -> Self {
        Self { field: self.field, coefficients: fp::trimmed(coefficients) }
    }

    fn residue(&self, number: impl IntoInteger) -> u64 {
        self.field.reduce(&number.into_integer())
    }

    /// The coefficients of `other`, which must have this one's modulus.
    fn operand<'a>(&self, other: &'a Self) -> Result<&'a [u64]> {
        if self.modulus() != other.modulus() {
            let [left, right] = [self, other].map(|f| BigInt::from(f.modulus()));
            return Err(Error::UnlikeModuli { left, right });
        }
        Ok(&other.coefficients)
    }

    /// As [`operand`](Self::operand), for one that must not be zero.
    fn divisor<'a>(&self, other: &'a Self) -> Result<&'a [u64]> {
        Some(self.operand(other)?).filter(|f| !f.is_empty()).ok_or(Error::DivisionByZero)
    }
}

impl ZPoly {
    /// This polynomial modulo a word, with the errors of [`ModPoly::new`].
    pub fn modulo(&self, modulus: impl IntoInteger) -> Result<ModPoly> {
        Ok(ModPoly::image(self, field_of(modulus)?))
    }
}

impl QPoly {
    /// This polynomial modulo a word.
    ///
    /// # Errors
    /// Those of [`ModPoly::new`]; [`Error::NotAUnit`] if a denominator has no inverse.
    pub fn modulo(&self, modulus: impl IntoInteger) -> Result<ModPoly> {
        let (numerator, denominator) = self.integer_parts();
        let image = numerator.modulo(modulus)?;
        match image.field.inv(image.field.reduce(denominator)) {
            Some(1) => Ok(image),
            Some(inverse) => Ok(image.scale(inverse)),
            None => {
                Err(Error::NotAUnit { value: denominator.clone(), modulus: image.modulus().into() })
            }
        }
    }
}
