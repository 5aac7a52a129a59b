//! Sums and products, and the operators.

use std::ops::{
    Add, AddAssign, Div, DivAssign, Index, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use num_bigint::{BigInt, BigUint};

use super::ModPoly;
use crate::base::convert::IntoInteger;
use crate::base::error::Result;
use crate::modp::fp;

impl ModPoly {
    /// The sum, or an error where `+` would panic: if the moduli differ.
    pub fn try_add(&self, other: &Self) -> Result<Self> {
        Ok(self.sibling(fp::add(self.field, &self.coefficients, self.operand(other)?)))
    }

    /// The difference, or an error where `-` would panic: if the moduli differ.
    pub fn try_sub(&self, other: &Self) -> Result<Self> {
        Ok(self.sibling(fp::sub(self.field, &self.coefficients, self.operand(other)?)))
    }

    /// The product, or an error where `*` would panic: if the moduli differ.
    ///
    /// # Complexity
    /// O(n·log n) word operations for degree n, whatever the modulus.
    pub fn try_mul(&self, other: &Self) -> Result<Self> {
        Ok(self.sibling(fp::mul(self.field, &self.coefficients, self.operand(other)?)))
    }
}

impl Index<usize> for ModPoly {
    type Output = u64;

    fn index(&self, power: usize) -> &u64 {
        self.coefficients.get(power).unwrap_or(&0)
    }
}

impl Neg for &ModPoly {
    type Output = ModPoly;

    fn neg(self) -> ModPoly {
        self.sibling(fp::sub(self.field, &[], &self.coefficients))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident, $assigning:ident $assign:ident: $result:expr;)*) => {$(
        impl $operator<&ModPoly> for &ModPoly {
            type Output = ModPoly;

            #[track_caller]
            fn $method(self, other: &ModPoly) -> ModPoly {
                match $result(self, other) {
                    Ok(result) => result,
                    Err(error) => panic!("{error}"),
                }
            }
        }

        impl<T> $assigning<T> for ModPoly
        where
            for<'a> &'a ModPoly: $operator<T, Output = ModPoly>,
        {
            fn $assign(&mut self, other: T) {
                *self = (&*self).$method(other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign: ModPoly::try_add;
    Sub sub, SubAssign sub_assign: ModPoly::try_sub;
    Mul mul, MulAssign mul_assign: ModPoly::try_mul;
    Div div, DivAssign div_assign: |a: &ModPoly, b| a.div_rem(b).map(|(quotient, _)| quotient);
    Rem rem, RemAssign rem_assign: |a: &ModPoly, b| a.div_rem(b).map(|(_, remainder)| remainder);
}

crate::__forward_operators!(ModPoly: Add add, Sub sub, Mul mul, Div div, Rem rem);

/// A number on either side stands for the constant polynomial.
macro_rules! with_numbers {
    ($numbers:tt: $($operator:ident $method:ident),*) => {$(
        with_numbers!(@each ModPoly: $operator $method: $numbers);
        with_numbers!(@each &ModPoly: $operator $method: $numbers);
    )*};
    (@each $polynomial:ty: $operator:ident $method:ident: [$($number:ty),*]) => {
        impl<T: IntoInteger> $operator<T> for $polynomial {
            type Output = ModPoly;

            fn $method(self, number: T) -> ModPoly {
                let constant = self.sibling(vec![self.residue(number)]);
                $operator::$method(self, constant)
            }
        }

        $(impl $operator<$polynomial> for $number {
            type Output = ModPoly;

            fn $method(self, f: $polynomial) -> ModPoly {
                $operator::$method(f.sibling(vec![f.residue(self)]), f)
            }
        })*
    };
}

with_numbers!(
    [i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, BigInt, &BigInt, BigUint, &BigUint]:
    Add add, Sub sub, Mul mul
);
