//! The number types that callers may pass.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::arith::{integer, rational};
use crate::base::error::{Error, Result};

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

/// An [integer](IntoInteger), a `BigRational`, or a pair of integers such as `(3, 5)` for 3/5, by
/// value or by reference; with the feature `rug`, also a `rug::Rational`. This trait is sealed.
///
/// A denominator of zero is an error in every function that returns a `Result`. The others panic
/// on it, as `BigRational::new` does.
///
/// # Examples
/// ```
/// use cfinite_poly::ZPoly;
///
/// let f = ZPoly::from_iter([1, 5]);
/// assert_eq!(f.evaluate((3, 5))?.to_string(), "4");
/// assert!(f.evaluate((3, 0)).is_err());
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
pub trait IntoRational: Sealed {
    /// The same number in lowest terms.
    ///
    /// # Panics
    /// If its denominator is zero.
    fn into_rational(self) -> BigRational;

    /// The same number in lowest terms.
    ///
    /// # Errors
    /// [`Error::Undefined`] if its denominator is zero.
    #[doc(hidden)]
    fn try_into_rational(self) -> Result<BigRational>
    where
        Self: Sized,
    {
        Ok(self.into_rational())
    }

    /// The same number as it was given, for algorithms that need no lowest terms.
    #[doc(hidden)]
    fn into_unreduced(self) -> BigRational
    where
        Self: Sized,
    {
        self.try_into_unreduced().unwrap_or_else(|error| panic!("{error}"))
    }

    /// As `into_unreduced`, with an error for a denominator of zero.
    #[doc(hidden)]
    fn try_into_unreduced(self) -> Result<BigRational>
    where
        Self: Sized,
    {
        self.try_into_rational()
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

    fn try_into_rational(self) -> Result<BigRational> {
        self.clone().try_into_rational()
    }

    fn try_into_unreduced(self) -> Result<BigRational> {
        self.clone().try_into_unreduced()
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

    fn try_into_rational(self) -> Result<BigRational> {
        self.into_raw().try_into_rational()
    }

    fn try_into_unreduced(self) -> Result<BigRational> {
        if self.denom().is_positive() { Ok(self) } else { self.try_into_rational() }
    }
}

impl<N: IntoInteger, D: IntoInteger> Sealed for (N, D) {}

impl<N: IntoInteger, D: IntoInteger> IntoRational for (N, D) {
    fn into_rational(self) -> BigRational {
        rational::ratio(self.0.into_integer(), self.1.into_integer())
    }

    fn try_into_rational(self) -> Result<BigRational> {
        fraction(self.0.into_integer(), self.1.into_integer())
    }
}

fn fraction(numerator: BigInt, denominator: BigInt) -> Result<BigRational> {
    if denominator.is_zero() {
        let numerator = integer::to_decimal(&numerator);
        return Err(Error::Undefined(format!("the fraction {numerator}/0 divides by zero")));
    }
    Ok(rational::ratio(numerator, denominator))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::q;

    #[test]
    fn pairs_are_reduced_and_a_zero_denominator_is_named() {
        assert_eq!((6_u8, -10_i64).into_rational().into_raw(), q("-3/5").into_raw());
        assert_eq!((&BigInt::from(4), 2).try_into_rational(), Ok(q("2")));
        let raw = BigRational::new_raw(3.into(), 0.into());
        for refused in [(3, 0).try_into_rational(), (&raw).try_into_unreduced()] {
            assert_eq!(refused.unwrap_err().to_string(), "the fraction 3/0 divides by zero");
        }
    }
}
