//! What every layer needs: limits, errors, costs and cutoffs.

pub mod context;
pub mod convert;
pub mod cost;
pub mod error;
pub mod meter;
pub mod operators;
pub mod tuning;
