//! What `solve` gives to users, and to the sibling crates.

pub mod public {}

pub mod kernel {
    pub use crate::solve::bezout::{sum_of_products, sum_of_products_mod};
    pub use crate::solve::composed::{composed_product, hadamard, symmetric_square};
    pub use crate::solve::walk::Walk;
}
