//! Termwise operators.
//!
//! The binary ones never take an owned sequence on the left. On an owned sequence, `a.add(&b)` would find the
//! operator before the method of that name, wherever its trait is in scope.

use std::ops::{Add, Mul, Neg, Sub};

use cfinite_poly::{BigInt, BigRational, IntoRational};

use super::CFinite;

macro_rules! termwise {
    ($($operator:ident $method:ident $fallible:ident |$a:ident, $number:ident| $mixed:expr;)*) => {$(
        #[doc = concat!("[`CFinite::", stringify!($fallible), "`], which panics past a default limit.")]
        impl $operator for &CFinite {
            type Output = CFinite;

            fn $method(self, other: Self) -> CFinite {
                CFinite::$fallible(self, other).unwrap_or_else(|error| panic!("{error}"))
            }
        }

        impl $operator<CFinite> for &CFinite {
            type Output = CFinite;

            fn $method(self, other: CFinite) -> CFinite {
                $operator::$method(self, &other)
            }
        }

        /// The number stands for a constant sequence.
        impl<N: IntoRational> $operator<N> for &CFinite {
            type Output = CFinite;

            fn $method(self, $number: N) -> CFinite {
                let $a = self;
                $mixed
            }
        }
    )*};
}

termwise! {
    Add add add |a, number| a + constant(number, a.offset);
    Sub sub sub |a, number| a - constant(number, a.offset);
    Mul mul hadamard |a, number| a.scale(number);
}

macro_rules! number_first {
    ($($number:ty),*) => {$(
        number_first!(@ $number, Add add |number, a| a + number);
        number_first!(@ $number, Sub sub |number, a| -(a - number));
        number_first!(@ $number, Mul mul |number, a| a * number);
    )*};
    (@ $type:ty, $operator:ident $method:ident |$number:ident, $a:ident| $result:expr) => {
        /// The number stands for a constant sequence.
        impl $operator<&CFinite> for $type {
            type Output = CFinite;

            fn $method(self, $a: &CFinite) -> CFinite {
                let $number = self;
                $result
            }
        }
    };
}

number_first!(i32, i64, u32, u64, usize, BigInt, &BigInt, BigRational, &BigRational);

fn constant(value: impl IntoRational, offset: i64) -> CFinite {
    CFinite::geometric(value, 1).with_offset(offset)
}

impl Neg for &CFinite {
    type Output = CFinite;

    fn neg(self) -> CFinite {
        CFinite { offset: self.offset, function: -&self.function }
    }
}

impl Neg for CFinite {
    type Output = CFinite;

    fn neg(self) -> CFinite {
        -&self
    }
}
