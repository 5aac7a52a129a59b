//! What `certified` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::certified::{Interval, RealRoot, format_decimal};
}

pub mod kernel {
    /// Certified answers from approximate arithmetic.
    pub mod certified {
        pub use crate::certified::{Roots, first_at_most};
    }
}
