//! *Game of Pure Chance with Restricted Boundary*, by Leung and Thanatipanonda, recomputed.
//!
//! [`verify`] compares each statement and printed value with exact computation from the rules.
//!
//! The paper conjectures that the first player's chance is not holonomic. docs/theorem.md proves
//! that from Chudnovsky's theorem; no human referee has checked the proof. [`ExpansionCoefficient`]
//! is the series that it uses, [`verify_theorem`] tests its steps, and [`Conjecture`] rules out
//! recurrences of bounded size without it.
//!
//! ```
//! use cfinite_games::paper::{self, Status};
//!
//! let statements = paper::verify()?;
//! assert!(statements.iter().all(|statement| statement.status() != Status::Failed));
//! let sign = statements.iter().find(|s| s.name() == "Proposition 5, third moment").unwrap();
//! assert_eq!((sign.printed(), sign.computed()), ("482/15", "26"));
//! # Ok::<(), cfinite_games::Error>(())
//! ```

mod claim;
mod conjecture;
#[cfg(test)]
mod corpus;
mod errata;
mod expansion;
mod functions;
mod moments;
mod races;
mod solved;
mod statement;
#[cfg(test)]
mod tests;
mod theorem;

use cfinite_poly::Context;
use cfinite_poly::kernel::Budget;

use crate::error::Result;
use claim::Claim;
pub use conjecture::{Conjecture, Exclusion};
pub use expansion::ExpansionCoefficient;
pub use statement::{Statement, Status};

/// Recomputes the paper: its statements, its printed values, and then its errata.
///
/// A statement about all targets is compared on small ones, exactly. That can refute it but does
/// not prove it; [`formula`](crate::pile::formula) proves the formulas for moments.
///
/// # Errors
/// None under the default limits. A comparison that fails is a [`Status::Failed`], not an error.
///
/// # Complexity
/// Some thousands of comparisons, on games with targets up to 25.
pub fn verify() -> Result<Vec<Statement>> {
    verify_with(&Context::new())
}

/// [`verify`] under a context.
pub fn verify_with(context: &Context) -> Result<Vec<Statement>> {
    Ok(claims(context)?.iter().map(Statement::judge).collect())
}

/// Tests the proof of the paper's conjecture: its finite sum and its asymptotic series against exact
/// chances, and its lattice sum against the series' coefficients.
///
/// Each comparison asks whether an exact number lies in an interval, whose nearest number stands as
/// the [printed](Statement::printed) value. That can refute a step of the proof but does not prove it.
///
/// # Errors
/// As for [`verify`].
///
/// # Complexity
/// Exact races with targets up to 40.
pub fn verify_theorem() -> Result<Vec<Statement>> {
    verify_theorem_with(&Context::new())
}

/// [`verify_theorem`] under a context.
pub fn verify_theorem_with(context: &Context) -> Result<Vec<Statement>> {
    Ok(theorem::Evidence::new(context)?.claims(context)?.iter().map(Statement::judge).collect())
}

fn claims(context: &Context) -> Result<Vec<Claim>> {
    let parts = [functions::claims, moments::claims, races::claims, errata::claims];
    let mut claims = Vec::new();
    for (done, part) in parts.iter().enumerate() {
        context.report("recomputing the paper", done as u64, Some(parts.len() as u64))?;
        claims.extend(part(context)?);
    }
    Ok(claims)
}
