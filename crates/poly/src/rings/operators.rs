//! Operators between numbers, polynomials, rational functions and series.
//!
//! The narrower operand is embedded in the type of the wider one.

use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Rem, RemAssign, Sub, SubAssign};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use crate::base::convert::{IntoInteger, IntoRational};
use crate::rings::qpoly::QPoly;
use crate::rings::rational_function::RationalFunction;
use crate::rings::series::Series;
use crate::rings::zpoly::ZPoly;

/// A polynomial is a series that is known in full.
fn exact(polynomial: impl Into<QPoly>) -> Series {
    Series::new(polynomial, usize::MAX)
}

fn exact_constant(value: impl IntoRational) -> Series {
    exact(QPoly::constant(value))
}

/// `$left op $right`, as the same operator on what `$embed_left` and `$embed_right` make of them.
macro_rules! mixed {
    ([$($operator:ident $method:ident),*] $operands:tt) => {
        $(mixed!($operator $method $operands);)*
    };
    ($operator:ident $method:ident
        ([$($generics:tt)*] $left:ty, $right:ty => $output:ty, |$a:ident, $b:ident| $x:expr, $y:expr)
    ) => {
        impl<$($generics)*> $operator<$right> for $left {
            type Output = $output;

            #[inline]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                $operator::$method($x, $y)
            }
        }
    };
}

/// Numbers on either side. On the left each type needs its own implementation.
macro_rules! with_numbers {
    ($type:ty, $bound:ident, $embed:path, $operators:tt) => {
        mixed!($operators ([T: $bound] $type, T => $type, |a, b| a, $embed(b)));
        mixed!($operators ([T: $bound] &$type, T => $type, |a, b| a, $embed(b)));
        with_numbers!($type, $embed, $operators for i8, i16, i32, i64, i128, isize);
        with_numbers!($type, $embed, $operators for u8, u16, u32, u64, u128, usize);
        with_numbers!($type, $embed, $operators for BigInt, &BigInt, BigUint, &BigUint);
    };
    ($type:ty, $embed:path, $operators:tt for $($number:ty),*) => {$(
        mixed!($operators ([] $number, $type => $type, |a, b| $embed(a), b));
        mixed!($operators ([] $number, &$type => $type, |a, b| $embed(a), b));
    )*};
}

with_numbers!(ZPoly, IntoInteger, ZPoly::constant, [Add add, Sub sub, Mul mul]);
with_numbers!(QPoly, IntoRational, QPoly::constant, [Add add, Sub sub, Mul mul, Div div, Rem rem]);
with_numbers!(RationalFunction, IntoRational, RationalFunction::constant, [Add add, Sub sub, Mul mul, Div div]);
with_numbers!(Series, IntoRational, exact_constant, [Add add, Sub sub, Mul mul, Div div]);
with_numbers!(QPoly, QPoly::constant, [Add add, Sub sub, Mul mul, Div div, Rem rem] for BigRational, &BigRational);
with_numbers!(RationalFunction, RationalFunction::constant, [Add add, Sub sub, Mul mul, Div div] for BigRational, &BigRational);
with_numbers!(Series, exact_constant, [Add add, Sub sub, Mul mul, Div div] for BigRational, &BigRational);

/// Two types in either order, each by value or by reference.
macro_rules! between {
    ($left:ty, $right:ty => $output:ty, $operators:tt, |$a:ident, $b:ident| $x:expr, $y:expr) => {
        between!(@both $left, $right => $output, $operators, |$a, $b| $x, $y);
        between!(@both &$left, $right => $output, $operators, |$a, $b| $x, $y);
        between!(@both $left, &$right => $output, $operators, |$a, $b| $x, $y);
        between!(@both &$left, &$right => $output, $operators, |$a, $b| $x, $y);
    };
    (@both $left:ty, $right:ty => $output:ty, $operators:tt, |$a:ident, $b:ident| $x:expr, $y:expr) => {
        mixed!($operators ([] $left, $right => $output, |$a, $b| $x, $y));
        mixed!($operators ([] $right, $left => $output, |$b, $a| $y, $x));
    };
}

between!(ZPoly, QPoly => QPoly, [Add add, Sub sub, Mul mul, Div div, Rem rem], |a, b| QPoly::from(a.clone()), b);
between!(ZPoly, BigRational => QPoly, [Add add, Sub sub, Mul mul], |a, b| QPoly::from(a.clone()), QPoly::constant(b));
between!(ZPoly, RationalFunction => RationalFunction, [Add add, Sub sub, Mul mul, Div div], |a, b| RationalFunction::from(a.clone()), b);
between!(QPoly, RationalFunction => RationalFunction, [Add add, Sub sub, Mul mul, Div div], |a, b| RationalFunction::from(a.clone()), b);
between!(ZPoly, Series => Series, [Add add, Sub sub, Mul mul, Div div], |a, b| exact(a.clone()), b);
between!(QPoly, Series => Series, [Add add, Sub sub, Mul mul, Div div], |a, b| exact(a.clone()), b);

/// `a op= b`, wherever `a op b` has the type of a.
macro_rules! assigning {
    ($type:ty: $($assign:ident $name:ident $operator:ident $method:ident),*) => {$(
        impl<T> $assign<T> for $type
        where
            $type: $operator<T, Output = $type>,
        {
            fn $name(&mut self, other: T) {
                *self = $operator::$method(self.clone(), other);
            }
        }
    )*};
    ($($type:ty),*) => {$(
        assigning!($type: AddAssign add_assign Add add, SubAssign sub_assign Sub sub, MulAssign mul_assign Mul mul);
    )*};
}

assigning!(ZPoly, QPoly, RationalFunction, Series);
assigning!(QPoly: DivAssign div_assign Div div, RemAssign rem_assign Rem rem);
assigning!(RationalFunction: DivAssign div_assign Div div);
assigning!(Series: DivAssign div_assign Div div);

/// Combines neighbours of like size, as the digits of a binary counter carry, so that long products
/// meet operands of equal length.
pub fn balanced<T>(values: impl Iterator<Item = T>, combine: impl Fn(T, T) -> T) -> Option<T> {
    let mut pending: Vec<T> = Vec::new();
    for (index, value) in values.enumerate() {
        let partners = pending.len() - index.trailing_ones() as usize;
        let merged = pending.drain(partners..).rfold(value, |right, left| combine(left, right));
        pending.push(merged);
    }
    pending.into_iter().rev().reduce(|right, left| combine(left, right))
}

macro_rules! folding {
    ($($type:ty),*) => {$(
        folding!($type: Sum sum add zero);
        folding!($type: Product product mul one);
    )*};
    ($type:ty: $fold:ident $name:ident $method:ident $neutral:ident) => {
        impl $fold for $type {
            fn $name<I: Iterator<Item = Self>>(values: I) -> Self {
                balanced(values, |a: Self, b: Self| a.$method(b)).unwrap_or_else(Self::$neutral)
            }
        }

        impl<'a> $fold<&'a $type> for $type {
            fn $name<I: Iterator<Item = &'a Self>>(values: I) -> Self {
                values.cloned().$name()
            }
        }
    };
}

folding!(ZPoly, QPoly, RationalFunction);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{check, q};

    #[test]
    fn operands_mix_in_either_order() {
        let (z, x) = (ZPoly::x(), QPoly::x());
        assert_eq!((&x * &x - 2).to_string(), "x^2-2");
        assert_eq!(3 - 2 * &z, ZPoly::new([3, -2]));
        assert_eq!(q("1/2") - &z, QPoly::new([(1, 2), (-1, 1)]));
        assert_eq!(&z - &x / 3 + (1, 2), QPoly::new([(1, 2), (2, 3)]));
        assert_eq!((&z * &z + 1) % (&x - BigInt::from(2)), QPoly::constant(5));
        assert_eq!(&x / (1 - RationalFunction::x()), "x/(1-x)".parse().unwrap());
        assert_eq!(&z / (1 - Series::new(z.clone(), 3)), Series::new(ZPoly::new([0, 1, 1]), 3));
        let mut f = x.clone();
        f *= &x;
        f -= 1;
        f /= z + 1;
        assert_eq!(f, x - 1);
    }

    #[test]
    fn sums_and_products_agree_with_folds() {
        check(30, |random| {
            let list: Vec<ZPoly> =
                (0..random.below(12)).map(|k| random.zpoly(k % 4 + 1, 9)).collect();
            assert_eq!(list.iter().sum::<ZPoly>(), list.iter().fold(ZPoly::zero(), |a, b| a + b));
            let product = list.iter().fold(QPoly::one(), |a, b| a * b);
            assert_eq!(list.into_iter().map(QPoly::from).product::<QPoly>(), product);
        });
    }
}
