//! Matches that end when a player has won n rounds, after Volkov and Wiktorsson,
//! *First to reach n game*.
//!
//! ```
//! use cfinite_games::first_to::{FirstTo, Quantity};
//!
//! let series = FirstTo::polya(2, 2, 1)?;
//! assert_eq!(series.win_probability()?.to_string(), "7/10");
//! assert_eq!(series.law(Quantity::Rounds)?[0].1.to_string(), "2/3"); // of ending in two rounds
//! # Ok::<(), cfinite_games::Error>(())
//! ```

mod law;
mod limit;
mod model;
mod moments;
mod special;
mod splitting;
#[cfg(test)]
mod tests;
mod urn;
mod win_by;

pub use limit::{LimitKind, LimitLaw};
#[cfg(feature = "serde")]
pub(crate) use model::Regime;
pub use model::{FirstTo, Quantity};
pub use moments::Summary;
pub use win_by::WinBy;
