//! *Game of Pure Chance with Restricted Boundary*, by Leung and Thanatipanonda, recomputed.
//!
//! [`verify`] compares each statement and printed value with exact computation from the rules.
//! [`Conjecture`] bounds the recurrences that the first player's chance could have.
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
mod functions;
mod moments;
mod races;
mod solved;
mod statement;
#[cfg(test)]
mod tests;

use cfinite_poly::Context;
use cfinite_poly::kernel::Budget;

use crate::error::Result;
use claim::Claim;
pub use conjecture::{Conjecture, Exclusion};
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

fn claims(context: &Context) -> Result<Vec<Claim>> {
    let parts = [functions::claims, moments::claims, races::claims, errata::claims];
    let mut claims = Vec::new();
    for (done, part) in parts.iter().enumerate() {
        context.report("recomputing the paper", done as u64, Some(parts.len() as u64))?;
        claims.extend(part(context)?);
    }
    Ok(claims)
}
