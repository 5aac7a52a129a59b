//! Guess the recurrence behind a sequence, and compute exactly with C-finite sequences.
//!
//! A sequence is *C-finite* if it obeys a linear recurrence with constant coefficients.
//!
//! ```
//! use cfinite::{guess_cfinite, prove};
//!
//! let guess = guess_cfinite([0, 1, 1, 2, 3, 5, 8, 13])?;
//! assert_eq!(guess.spare_terms(), 4);
//!
//! let fibonacci = guess.sequence();
//! assert_eq!(fibonacci.term(100)?.to_string(), "354224848179261915075");
//! assert_eq!(fibonacci.hadamard(fibonacci)?.order(), 3);
//! assert!(prove("F(n+1)F(n-1) - F(n)^2 = (-1)^n")?.is_proved());
//! # Ok::<(), cfinite::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Find what kind of sequence some terms come from | [`identify`] |
//! | Test a formula against terms | [`check`] |
//! | Guess a rule, or mend terms that break one | [`guess_cfinite`], [`Guesser`], [`holonomic`] |
//! | Combine sequences; get terms, closed forms, growth and sums | [`CFinite`] |
//! | The same for rules with polynomial coefficients | [`holonomic::Holonomic`] |
//! | Get terms and periods modulo an integer | [`CFiniteMod`] |
//! | Work with a parameter, as in Chebyshev's polynomials | [`parametric`] |
//! | Read formulas, lists and b-files | [`Reader`], [`Terms`] |
//! | Decide an identity or an inequality | [`prove`] |
//! | Limit, watch or cancel long work | [`Context`] |
//!
//! # Features
//! - `rug`: GMP for long gcds and divisions; accepts and returns `rug` numbers.
//! - `serde`: serialises sequences, with numbers as decimal strings.

mod asymptotics;
mod check;
mod closed_form;
mod cost;
mod disc;
mod error;
mod guess;
pub mod holonomic;
mod identify;
mod modular;
pub mod parametric;
mod prove;
mod relation;
mod sequence;
#[cfg(feature = "serde")]
mod stored;
mod text;

#[cfg(feature = "rug")]
pub use cfinite_poly::ToRug;
pub use cfinite_poly::{
    BigInt, BigRational, Context, Error as AlgebraError, ErrorKind, Factorization, IntoInteger,
    IntoRational, Limit, Matrix, Notation, Observer, ParseError, PartialFraction, PartialFractions,
    Progress, QPoly, RationalFunction, ZPoly, format_decimal, format_number,
};
#[doc(no_inline)]
pub use num_traits::{One, ToPrimitive, Zero};

pub use asymptotics::Asymptotics;
pub use check::{Check, Mismatch, Verdict, check};
pub use closed_form::{ClosedForm, GeneralSolution, Growth};
pub use error::Error;
pub use guess::repair::{Correction, Repair};
pub use guess::{Guess, Guesser, Method, guess_cfinite};
pub use identify::{Candidate, CandidateKind, Identification, Identifier, identify};
pub use modular::CFiniteMod;
pub use modular::period::Period;
pub use prove::{Counterexample, Proof, Prover, prove};
pub use sequence::CFinite;
pub use text::reader::{Reader, Reading};
pub use text::terms::Terms;

/// What the sibling crates need. Nothing here is stable; they pin this crate's exact version.
#[doc(hidden)]
pub mod kernel {
    pub use crate::closed_form::{format_for_oeis, typeset_at};
    pub use crate::parametric::fraction::Fraction;
    pub use crate::sequence::hadamard::dot_convergent;
    pub use crate::text::print::{Definition, RuleWriter};
}

// The traits that the public types promise, checked by the compiler.
const _: () = {
    const fn is_shared<T: Clone + std::fmt::Debug + Send + Sync>() {}
    const fn is_value<T: Clone + std::fmt::Debug + Eq + std::hash::Hash + Send + Sync>() {}
    is_shared::<(Context, Guesser, holonomic::Guesser, Identifier, Reader, Prover)>();
    is_value::<(CFinite, CFiniteMod, ClosedForm, Growth, Period, Terms, Reading, Error)>();
    is_value::<(Guess, Guess<CFiniteMod>, holonomic::Guess, Method, Repair, Correction)>();
    is_value::<(holonomic::Holonomic, holonomic::DifferentialEquation)>();
    is_shared::<parametric::Reader>();
    is_value::<(parametric::Sequence, parametric::ClosedForm, parametric::Exceptions)>();
    is_value::<Reading<parametric::Sequence>>();
    is_value::<(GeneralSolution, Check, Identification, Candidate)>();
    is_value::<(Asymptotics, holonomic::ProductFormula)>();
    is_value::<(Proof, Counterexample, AlgebraError, ParseError, Limit, Notation, Progress)>();
    is_value::<(ZPoly, QPoly, RationalFunction, cfinite_poly::Matrix<ZPoly>)>();
    is_value::<(Factorization, PartialFraction, PartialFractions)>();
};
