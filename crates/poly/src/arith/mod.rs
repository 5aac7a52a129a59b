//! Arithmetic on words, integers and fractions, and the transform under it.

pub mod convolution;
pub mod integer;
pub mod montgomery;
pub mod primes;
pub mod rational;
pub mod transform;
pub mod word;
