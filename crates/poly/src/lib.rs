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

mod arith;
mod base;
mod certified;
mod exports;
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

pub use base::context::{Context, Observer, Progress};
#[cfg(feature = "rug")]
pub use base::convert::ToRug;
pub use base::convert::{IntoInteger, IntoRational};
pub use base::error::{Error, ErrorKind, Limit, ParseError};
pub use exports::arith::public::*;
pub use exports::certified::public::*;
pub use exports::factor::public::*;
pub use exports::lift::public::*;
pub use exports::linear::public::*;
pub use exports::modp::public::*;
pub use exports::rings::public::*;
pub use exports::solve::public::*;
pub use exports::sparse::public::*;
pub use exports::text::public::*;

#[doc(hidden)]
pub mod kernel;
