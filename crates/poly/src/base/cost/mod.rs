//! What each job costs, as a named formula in its sizes. The benchmark `costs` calibrates them.

mod lift;
mod linear;
mod modp;
mod rings;
mod sparse;
mod text;

pub use lift::*;
pub use linear::*;
pub use modp::*;
pub use rings::*;
pub use sparse::*;
pub use text::*;

use std::iter::Sum;
use std::ops::{Add, Mul};

/// An estimate of what a job needs. Its parts are floats, which cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// The working set.
    pub bytes: f64,
    /// Word operations, of about a nanosecond each.
    pub work: f64,
}

impl Cost {
    /// A job whose memory is negligible, or is counted elsewhere.
    pub fn work(work: f64) -> Self {
        Self { bytes: 0.0, work }
    }

    /// A job whose time is negligible, or is counted elsewhere.
    pub fn bytes(bytes: f64) -> Self {
        Self { bytes, work: 0.0 }
    }

    /// The job done so many times over, in the same memory.
    #[must_use]
    pub fn repeated(self, times: f64) -> Self {
        Self { work: self.work * times, ..self }
    }
}

/// Both jobs, with both results kept.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { bytes: self.bytes + other.bytes, work: self.work + other.work }
    }
}

/// So many such jobs, with every result kept.
impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, count: f64) -> Self {
        Self { bytes: self.bytes * count, work: self.work * count }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

/// Building `count` integers of `bits` bits each, by a few fast products.
pub fn integers(count: f64, bits: f64) -> Cost {
    Cost { bytes: 64.0 + bits, work: 100.0 + 2.0 * bits } * count
}
