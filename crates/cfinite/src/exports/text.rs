//! What `text` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::check::{Check, Mismatch, Verdict, check};
    pub use crate::text::reader::{Reader, Reading};
    pub use crate::text::terms::Terms;
}

pub mod kernel {}
