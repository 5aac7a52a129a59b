//! What `linear` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::linear::matrix::{Entry, IntoEntry, Matrix};
}

pub mod kernel {
    pub use crate::linear::lattice::long::{reduced_basis, short_kernel};
    pub use crate::linear::matrix::solve_by_bareiss;
}
