//! What `certified` gives to users, and to the sibling crates.

pub mod public {
pub use crate::certified::format_decimal;
}

#[allow(missing_docs)]
pub mod kernel {
pub mod certified { pub use crate::certified::*; }}
