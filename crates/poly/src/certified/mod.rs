//! Certified answers from approximate arithmetic.

mod ball;
mod decimal;
mod dominant;
mod float;
mod graeffe;
mod interval;
mod power;
mod roots;
mod threshold;

pub use decimal::format_decimal;
pub use dominant::Roots;
pub use interval::Interval;
pub use roots::RealRoot;
pub use threshold::first_at_most;
