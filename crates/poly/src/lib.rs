//! Exact algebra in one variable: [`ZPoly`], [`QPoly`], [`RationalFunction`] and [`Matrix`].
//!
//! ```
//! use cfinite_poly::{RationalFunction, ZPoly};
//!
//! let f = ZPoly::from_iter([-1, 0, 1]); // constant term first
//! assert_eq!((&f * &f).gcd(&f), f);
//!
//! let fibonacci: RationalFunction = "x/(1-x-x^2)".parse()?;
//! assert_eq!(fibonacci.series(11)?[10].to_string(), "55");
//! # Ok::<(), cfinite_poly::Error>(())
//! ```
//!
//! Large work is done modulo word-size primes, on SIMD lanes chosen at run time and on the caller's
//! rayon pool. A result is returned only after a proved size bound or an exact check. A [`Context`]
//! limits and watches whatever can outgrow its input.
//!
//! # Features
//! - `rug`: GMP for long gcds, divisions and decimal conversion; accepts and returns `rug` numbers.
//! - `serde`: serialises values, with numbers as decimal strings.

mod bezout;
mod bipoly;
mod certified;
mod composed;
mod context;
mod convert;
mod convolution;
mod error;
mod factor;
mod fp;
mod integer;
mod interpolate;
mod lift;
mod matrix;
mod operators;
mod parse;
mod print;
mod qpoly;
mod rational;
mod rational_function;
#[cfg(feature = "serde")]
mod stored;
mod syntax;
#[cfg(any(test, feature = "_testing"))]
mod testing;
mod transform;
mod tuning;
mod typeset;
mod walk;
mod word;
mod zpoly;

pub use num_bigint::BigInt;
pub use num_rational::BigRational;

pub use certified::format_decimal;
pub use context::{Context, Observer, Progress};
#[cfg(feature = "rug")]
pub use convert::ToRug;
pub use convert::{IntoInteger, IntoRational};
pub use error::{Error, Limit, ParseError};
pub use factor::factorization::Factorization;
pub use factor::partial_fractions::{PartialFraction, PartialFractions};
pub use matrix::{Entry, Matrix};
pub use parse::{parse_number, parse_number_with};
pub use print::format_number;
pub use qpoly::QPoly;
pub use rational_function::RationalFunction;
pub use typeset::Notation;
pub use zpoly::ZPoly;

#[doc(hidden)]
pub mod kernel;
