//! Reading polynomials, rational functions and numbers from text.

use std::str::FromStr;

use num_rational::BigRational;
use num_traits::One;

use crate::arith::integer::from_digits;
use crate::base::context::Context;
use crate::base::error::{Error, Limit, Result};
use crate::rings::qpoly::{QPoly, qpoly_coprime};
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::text::evaluate::{constant, evaluate};
use crate::text::syntax::{self, fault};

impl RationalFunction {
    /// Reads a formula in x, as [`FromStr`] does, under a context.
    ///
    /// It may use `+ - * / ^ **`, brackets, exact decimals and implied products: `x(1+2x)/(1-x)^2`.
    ///
    /// # Errors
    /// [`Error::Parse`], with the place, for anything else, for a division by zero, and for an
    /// implied product after `/`, which is ambiguous; [`Error::Limit`] if it is too large.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        evaluate(&syntax::parse(text, &|_| false, context)?, Some("x"), context)
    }
}

impl QPoly {
    /// Reads a polynomial as [`RationalFunction::parse_with`] does, and refuses other functions.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        let (numerator, denominator) =
            RationalFunction::parse_with(text, context)?.into_integer_parts();
        if denominator.len() > 1 {
            return Err(fault(&(0..text.len()), "this is not a polynomial: x is in a denominator"));
        }
        Ok(qpoly_coprime(numerator, denominator[0].clone()))
    }
}

impl ZPoly {
    /// Reads a polynomial as [`QPoly::parse_with`] does, and refuses fractional coefficients.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        match QPoly::parse_with(text, context)?.into_integer_parts() {
            (f, denominator) if denominator.is_one() => Ok(f),
            _ => Err(fault(&(0..text.len()), "the coefficients must be integers")),
        }
    }
}

macro_rules! from_str {
    ($($type:ty),*) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Self::parse_with(text, &Context::new())
            }
        }
    )*};
}

from_str!(ZPoly, QPoly, RationalFunction);

/// Reads a constant such as `-3/7`, `0.25`, `1e18` or `10^18 + 9`, exactly.
///
/// # Errors
/// As [`RationalFunction::parse_with`].
pub fn parse_number(text: &str) -> Result<BigRational> {
    parse_number_with(text, &Context::new())
}

/// [`parse_number`] under a context.
pub fn parse_number_with(text: &str, context: &Context) -> Result<BigRational> {
    // A plain literal has no use for a tree.
    if let Some(number) =
        (text.len() as u64 <= context.allowed(Limit::Input)).then(|| from_digits(text)).flatten()
    {
        return Ok(number.into());
    }
    constant(&syntax::parse(text, &|_| false, context)?, context)
}
