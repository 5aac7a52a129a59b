//! Certified answers from approximate arithmetic.

mod decimal;
mod power;
mod threshold;

pub use decimal::format_decimal;
pub use threshold::first_at_most;
