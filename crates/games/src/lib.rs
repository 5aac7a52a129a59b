//! Exact solutions of games of chance.

mod error;
pub mod first_to;
pub mod subtraction;

pub use cfinite_poly::{BigInt, BigRational, Context};

pub use error::Error;
