//! Exact algebra in one variable: polynomials over the integers ([`ZPoly`]), the rationals ([`QPoly`])
//! and modulo a word ([`ModPoly`]), [`RationalFunction`]s, power [`Series`] and [`Matrix`].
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
//! - `rug`: GMP for long gcds and divisions; accepts and returns `rug` numbers.
//! - `serde`: serialises values, with numbers as decimal strings.

mod arith;
mod base;
mod certified;
mod factor;
mod lift;
mod linear;
mod modp;
mod rings;
mod solve;
#[cfg(any(test, feature = "_testing"))]
mod testing;
mod text;

pub use num_bigint::BigInt;
pub use num_rational::BigRational;
#[doc(no_inline)]
pub use num_traits::{One, ToPrimitive, Zero};

pub use base::context::{Context, Observer, Progress};
#[cfg(feature = "rug")]
pub use base::convert::ToRug;
pub use base::convert::{IntoInteger, IntoRational};
pub use base::error::{Error, ErrorKind, Limit, ParseError};
pub use certified::{Interval, RealRoot, format_decimal};
pub use factor::factorization::Factorization;
pub use factor::partial_fractions::{PartialFraction, PartialFractions};
pub use linear::matrix::{Entry, IntoEntry, Matrix};
pub use modp::poly::ModPoly;
pub use modp::poly::factorization::ModFactorization;
pub use rings::qpoly::QPoly;
pub use rings::rational_function::RationalFunction;
pub use rings::series::Series;
pub use rings::zpoly::ZPoly;
pub use text::parse::{parse_number, parse_number_with};
pub use text::print::format_number;
pub use text::typeset::Notation;

#[doc(hidden)]
pub mod kernel;
