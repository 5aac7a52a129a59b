//! Arithmetic on words, integers and fractions, and the transform under it.

pub mod accumulator;
pub mod convolution;
pub mod integer;
pub mod montgomery;
pub mod primes;
pub mod rational;
mod rows;
pub mod small;
pub mod table;
pub mod transform;
pub mod vectors;
pub mod word;
