//! Guess the recurrence behind a sequence, and compute exactly with C-finite sequences.

mod closed_form;
mod error;
mod guess;
mod hadamard;
pub mod holonomic;
mod modular;
mod notation;
mod period;
mod repair;
mod sequence;
mod terms;

pub use cfinite_poly::{
    BigInt, BigRational, Context, IntoInteger, IntoRational, Limit, Notation, QPoly,
    RationalFunction, ZPoly,
};

pub use closed_form::*;
pub use error::Error;
pub use guess::{Guess, Guesser, Method, guess_cfinite};
pub use modular::CFiniteMod;
pub use notation::*;
pub use period::*;
pub use repair::*;
pub use sequence::CFinite;
pub use terms::*;

/// What the sibling crates need. Nothing here is stable; they pin this crate's exact version.
#[doc(hidden)]
pub mod kernel {
    pub use crate::hadamard::dot_convergent;
}
