//! The rings that a matrix can hold.

use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;
use num_traits::Zero;

use crate::arith::integer;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::divide::divide_known;
use crate::rings::zpoly::reshape::Reshape;

/// `BigInt` or [`ZPoly`]: what a [`Matrix`](super::Matrix) holds. This trait is sealed.
pub trait Entry: Domain {}

impl Entry for BigInt {}
impl Entry for ZPoly {}

/// An integral domain, whose default value is zero.
pub trait Domain:
    Clone + Default + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self>
{
    #[doc(hidden)]
    fn unit() -> Self;
    #[doc(hidden)]
    fn vanishes(&self) -> bool;
    #[doc(hidden)]
    fn times(&self, other: &Self) -> Self;
    #[doc(hidden)]
    fn over(&self, exact_divisor: &Self) -> Self;
    /// The degree, and the bits of a coefficient.
    #[doc(hidden)]
    fn extent(&self) -> (usize, u64);
}

impl Domain for BigInt {
    fn unit() -> Self {
        1.into()
    }

    fn vanishes(&self) -> bool {
        self.is_zero()
    }

    fn times(&self, other: &Self) -> Self {
        integer::mul(self, other)
    }

    fn over(&self, exact_divisor: &Self) -> Self {
        integer::div(self, exact_divisor)
    }

    fn extent(&self) -> (usize, u64) {
        (0, self.bits())
    }
}

impl Domain for ZPoly {
    fn unit() -> Self {
        Self::one()
    }

    fn vanishes(&self) -> bool {
        self.is_zero()
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, exact_divisor: &Self) -> Self {
        divide_known(self, exact_divisor)
    }

    fn extent(&self) -> (usize, u64) {
        (self.degree().unwrap_or(0), self.height())
    }
}
