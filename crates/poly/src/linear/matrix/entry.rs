//! What a matrix can hold.

use std::fmt::Debug;
use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::Matrix;
use super::ring::Ring;
use crate::arith::{integer, rational};
use crate::base::context::Context;
use crate::base::convert::IntoInteger;
use crate::base::error::{Result, fault};
use crate::rings::qpoly::QPoly;
use crate::rings::rational_function::{RationalFunction, reduce};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::divide::divide_known;
use crate::text::parse::parse_number;

/// `BigInt`, `BigRational`, [`ZPoly`] or [`RationalFunction`]: what a [`Matrix`] holds. This trait
/// is sealed.
pub trait Entry: Domain {
    /// What quotients of entries are: `BigRational` or [`RationalFunction`].
    type Fraction: Entry + Domain<Whole = Self::Whole>;
    /// A polynomial whose coefficients are entries: [`ZPoly`] or [`QPoly`] for numbers, and
    /// otherwise the list of its coefficients, constant term first.
    type Polynomial: FromIterator<Self>;
}

/// An [`Entry`], or any [integer](IntoInteger), which becomes a `BigInt`. This trait is sealed.
pub trait IntoEntry: sealed::Sealed {
    /// The type that the matrix holds.
    type Entry: Entry;

    /// The same value as an entry.
    fn into_entry(self) -> Self::Entry;
}

mod sealed {
    pub trait Sealed {}
}

impl<I: IntoInteger> sealed::Sealed for I {}

impl<I: IntoInteger> IntoEntry for I {
    type Entry = BigInt;

    fn into_entry(self) -> BigInt {
        self.into_integer()
    }
}

macro_rules! into_entry {
    ($($type:ty),*) => {$(
        impl sealed::Sealed for $type {}
        impl sealed::Sealed for &$type {}

        impl IntoEntry for $type {
            type Entry = $type;

            fn into_entry(self) -> $type {
                self.canonical()
            }
        }

        impl IntoEntry for &$type {
            type Entry = $type;

            fn into_entry(self) -> $type {
                self.clone().canonical()
            }
        }
    )*};
}

into_entry!(BigRational, ZPoly, RationalFunction);

/// An integral domain whose default value is zero: a [`Ring`], or the field of its fractions.
pub trait Domain:
    Clone + Debug + Default + Send + Sync + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self>
{
    /// The type of numerators and denominators.
    #[doc(hidden)]
    type Whole: Ring;

    /// The numerator, and in a field the denominator.
    #[doc(hidden)]
    fn parts(&self) -> (&Self::Whole, Option<&Self::Whole>);
    #[doc(hidden)]
    fn from_whole(whole: Self::Whole) -> Self;
    /// The quotient, which in a ring must be exact.
    #[doc(hidden)]
    fn from_parts(numerator: Self::Whole, denominator: &Self::Whole) -> Self;
    /// The matrix itself, if this is a ring.
    #[doc(hidden)]
    fn as_whole(_: &Matrix<Self>) -> Option<&Matrix<Self::Whole>>
    where
        Self: Entry,
    {
        None
    }
    #[doc(hidden)]
    fn times(&self, other: &Self) -> Self;
    #[doc(hidden)]
    fn to_text(&self) -> String;
    #[doc(hidden)]
    fn from_text(text: &str) -> Result<Self>;

    #[doc(hidden)]
    fn unit() -> Self {
        Self::from_whole(Self::Whole::from_integer(BigInt::one()))
    }
    #[doc(hidden)]
    fn vanishes(&self) -> bool {
        self.parts().0.integers().is_empty()
    }
    #[doc(hidden)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    /// The same value in lowest terms.
    #[doc(hidden)]
    fn canonical(self) -> Self {
        self
    }
    /// [`from_parts`](Self::from_parts) for each numerator.
    #[doc(hidden)]
    fn over_common(numerators: Vec<Self::Whole>, denominator: &Self::Whole) -> Vec<Self> {
        numerators.into_iter().map(|numerator| Self::from_parts(numerator, denominator)).collect()
    }
}

impl Entry for BigInt {
    type Fraction = BigRational;
    type Polynomial = ZPoly;
}

impl Domain for BigInt {
    type Whole = Self;

    fn parts(&self) -> (&Self, Option<&Self>) {
        (self, None)
    }

    fn from_whole(whole: Self) -> Self {
        whole
    }

    fn from_parts(numerator: Self, denominator: &Self) -> Self {
        if denominator.is_one() { numerator } else { integer::div(&numerator, denominator) }
    }

    fn as_whole(matrix: &Matrix<Self>) -> Option<&Matrix<Self>> {
        Some(matrix)
    }

    fn times(&self, other: &Self) -> Self {
        integer::mul(self, other)
    }

    fn to_text(&self) -> String {
        integer::to_decimal(self)
    }

    fn from_text(text: &str) -> Result<Self> {
        let number = Some(parse_number(text)?).filter(BigRational::is_integer);
        Ok(number.ok_or_else(|| fault(&(0..text.len()), "this is not an integer"))?.into_raw().0)
    }
}

impl Entry for ZPoly {
    type Fraction = RationalFunction;
    type Polynomial = Vec<Self>;
}

impl Domain for ZPoly {
    type Whole = Self;

    fn parts(&self) -> (&Self, Option<&Self>) {
        (self, None)
    }

    fn from_whole(whole: Self) -> Self {
        whole
    }

    fn from_parts(numerator: Self, denominator: &Self) -> Self {
        if denominator.is_unity() { numerator } else { divide_known(&numerator, denominator) }
    }

    fn as_whole(matrix: &Matrix<Self>) -> Option<&Matrix<Self>> {
        Some(matrix)
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self> {
        text.parse()
    }
}

impl Entry for BigRational {
    type Fraction = Self;
    type Polynomial = QPoly;
}

impl Domain for BigRational {
    type Whole = BigInt;

    fn parts(&self) -> (&BigInt, Option<&BigInt>) {
        (self.numer(), Some(self.denom()))
    }

    fn from_whole(whole: BigInt) -> Self {
        whole.into()
    }

    fn from_parts(numerator: BigInt, denominator: &BigInt) -> Self {
        rational::ratio(numerator, denominator.clone())
    }

    fn times(&self, other: &Self) -> Self {
        rational::mul(self, other)
    }

    fn to_text(&self) -> String {
        rational::to_text(self)
    }

    fn from_text(text: &str) -> Result<Self> {
        parse_number(text)
    }

    fn plus(self, other: Self) -> Self {
        rational::add(&self, &other)
    }

    fn canonical(self) -> Self {
        let (numerator, denominator) = self.into_raw();
        rational::ratio(numerator, denominator)
    }

    /// What any numerator shares with the denominator, their product does too. That is mostly a
    /// short number, so one long gcd serves them all.
    fn over_common(numerators: Vec<BigInt>, denominator: &BigInt) -> Vec<Self> {
        let factors = numerators.iter().filter(|numerator| !numerator.is_zero());
        let product = factors.fold(BigInt::one(), |product, factor| {
            integer::div_rem(&integer::mul(&product, factor), denominator).1
        });
        let shared = integer::gcd(&product, denominator);
        let lowest_terms = |numerator: BigInt| {
            if numerator.is_zero() {
                return Self::zero();
            }
            let common = integer::gcd(&numerator, &shared) * denominator.signum();
            Self::new_raw(
                BigInt::from_parts(numerator, &common),
                integer::div(denominator, &common),
            )
        };
        numerators.into_iter().map(lowest_terms).collect()
    }
}

impl Entry for RationalFunction {
    type Fraction = Self;
    type Polynomial = Vec<Self>;
}

impl Domain for RationalFunction {
    type Whole = ZPoly;

    fn parts(&self) -> (&ZPoly, Option<&ZPoly>) {
        let (numerator, denominator) = self.integer_parts();
        (numerator, Some(denominator))
    }

    fn from_whole(whole: ZPoly) -> Self {
        whole.into()
    }

    fn from_parts(numerator: ZPoly, denominator: &ZPoly) -> Self {
        reduce(&numerator, denominator, &Context::unlimited()).expect("a nonzero denominator")
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self> {
        text.parse()
    }
}
