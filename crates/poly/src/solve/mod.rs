//! Equations between rational series: Bézout sums, Hadamard products and walks.

pub mod bezout;
pub mod composed;
pub mod walk;
