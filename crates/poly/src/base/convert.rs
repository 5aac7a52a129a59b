//! The number types that callers may pass.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Signed;

use crate::arith::rational;

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

/// A primitive integer, `BigInt` or `BigUint`, by value or by reference; with the feature `rug`,
/// also a `rug::Integer`. This trait is sealed.
pub trait IntoInteger: IntoRational {
    /// The same number as a `BigInt`.
    fn into_integer(self) -> BigInt;
}

/// An [integer](IntoInteger) or a `BigRational`, by value or by reference; with the feature `rug`,
/// also a `rug::Rational`. This trait is sealed.
pub trait IntoRational: Sealed {
    /// The same number in lowest terms.
    ///
    /// # Panics
    /// If it was built by `BigRational::new_raw` with a denominator of zero.
    fn into_rational(self) -> BigRational;

    /// The same number as it was given, for algorithms that need no lowest terms.
    #[doc(hidden)]
    fn into_unreduced(self) -> BigRational
    where
        Self: Sized,
    {
        self.into_rational()
    }
}

impl<T: Sealed> Sealed for &T {}

impl<T: IntoInteger + Clone> IntoInteger for &T {
    fn into_integer(self) -> BigInt {
        self.clone().into_integer()
    }
}

impl<T: IntoRational + Clone> IntoRational for &T {
    fn into_rational(self) -> BigRational {
        self.clone().into_rational()
    }

    fn into_unreduced(self) -> BigRational {
        self.clone().into_unreduced()
    }
}

macro_rules! integers {
    ($convert:expr => $($integer:ty),*) => {$(
        impl Sealed for $integer {}

        impl IntoInteger for $integer {
            fn into_integer(self) -> BigInt {
                $convert(self)
            }
        }

        impl IntoRational for $integer {
            fn into_rational(self) -> BigRational {
                BigRational::from_integer(self.into_integer())
            }
        }
    )*};
}

integers!(BigInt::from => i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
integers!(BigInt::from => BigInt, BigUint);

impl Sealed for BigRational {}

impl IntoRational for BigRational {
    fn into_rational(self) -> BigRational {
        let (numerator, denominator) = self.into_raw();
        rational::ratio(numerator, denominator)
    }

    fn into_unreduced(self) -> BigRational {
        if self.denom().is_positive() { self } else { self.into_rational() }
    }
}

#[cfg(feature = "rug")]
pub use with_rug::ToRug;

#[cfg(feature = "rug")]
mod with_rug {
    use super::{BigInt, BigRational, IntoInteger, IntoRational, Sealed};
    use crate::arith::integer::{from_rug, to_rug};

    integers!(|value| from_rug(&value) => rug::Integer);

    impl Sealed for rug::Rational {}

    impl IntoRational for rug::Rational {
        fn into_rational(self) -> BigRational {
            BigRational::new_raw(from_rug(self.numer()), from_rug(self.denom()))
        }
    }

    /// Converts a result to its `rug` type. This trait is sealed.
    ///
    /// # Examples
    /// ```
    /// use cfinite_poly::{ToRug, ZPoly};
    ///
    /// let f = ZPoly::from_iter([rug::Integer::from(-1), rug::Integer::from(2)]);
    /// assert_eq!(f.evaluate(rug::Integer::from(-3))?.to_rug(), -7);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    pub trait ToRug: Sealed {
        /// `rug::Integer` or `rug::Rational`.
        type Rug;

        /// The same number, as GMP holds it.
        fn to_rug(&self) -> Self::Rug;
    }

    impl ToRug for BigInt {
        type Rug = rug::Integer;

        fn to_rug(&self) -> rug::Integer {
            to_rug(self)
        }
    }

    impl ToRug for BigRational {
        type Rug = rug::Rational;

        fn to_rug(&self) -> rug::Rational {
            rug::Rational::from((to_rug(self.numer()), to_rug(self.denom())))
        }
    }
}
