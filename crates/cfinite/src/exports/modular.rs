//! What `modular` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::modular::CFiniteMod;
    pub use crate::modular::period::Period;
}

pub mod kernel {}
