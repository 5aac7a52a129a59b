//! The digest by which our result and a peer's are compared: its value at a point, modulo a prime.

use std::iter::Sum;
use std::ops::{Add, Div, Mul};

use cfinite_poly::{BigInt, BigRational, ModPoly, QPoly, RationalFunction, Series, ZPoly};

const POINT: u64 = 12_345;
const PRIME: u64 = 1_000_000_007;

/// A residue that stands for a result, and the result's size.
#[derive(Clone, Copy, Default)]
pub struct Digest {
    /// The residue.
    pub value: u64,
    /// The size in binary, at least a word for each number.
    pub bytes: u64,
}

impl Digest {
    /// Of the polynomial with these coefficients.
    pub fn of_list<T: Digested>(coefficients: impl DoubleEndedIterator<Item = T>) -> Self {
        coefficients.rfold(Self::default(), |sum, c| sum * POINT + c.digest())
    }
}

impl Add for Digest {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: (self.value + other.value) % PRIME, bytes: self.bytes + other.bytes }
    }
}

impl Mul<u64> for Digest {
    type Output = Self;

    fn mul(self, factor: u64) -> Self {
        Self { value: self.value * (factor % PRIME) % PRIME, ..self }
    }
}

impl Div for Digest {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let inverse = cfinite_poly::kernel::Field::new(PRIME).inv(other.value);
        self.mul(inverse.expect("the point is no pole")).add(Self { value: 0, ..other })
    }
}

impl Sum for Digest {
    fn sum<I: Iterator<Item = Self>>(digests: I) -> Self {
        digests.fold(Self::default(), Add::add)
    }
}

/// A result that has a digest. That of a list is that of a polynomial; of a pair, the sum.
pub trait Digested {
    /// The digest.
    fn digest(&self) -> Digest;
}

macro_rules! digested {
    ($(|$value:ident: $type:ty| $digest:expr;)*) => {$(
        impl Digested for $type {
            fn digest(&self) -> Digest {
                let $value = self;
                $digest
            }
        }
    )*};
}

digested! {
    |word: u64| Digest { value: word % PRIME, bytes: 8 };
    |count: usize| (*count as u64).digest();
    |text: String| Digest { bytes: text.len() as u64, ..Digest::of_list(text.bytes().map(u64::from)) };
    |value: BigInt| Digest {
        value: cfinite_poly::kernel::Field::new(PRIME).reduce(value),
        bytes: 8 * value.bits().div_ceil(64).max(1),
    };
    |value: BigRational| match value.is_integer() {
        true => value.numer().digest(),
        false => value.numer().digest() / value.denom().digest(),
    };
    |f: ZPoly| Digest::of_list(f.coefficients().iter());
    |f: ModPoly| Digest::of_list(f.coefficients().iter());
    |f: QPoly| f.integer_parts().0.digest() / f.integer_parts().1.digest();
    |f: RationalFunction| f.integer_parts().0.digest() / f.integer_parts().1.digest();
    |f: Series| f.polynomial().digest();
}

impl<T: Digested> Digested for &T {
    fn digest(&self) -> Digest {
        T::digest(self)
    }
}

impl<T: Digested> Digested for Vec<T> {
    fn digest(&self) -> Digest {
        Digest::of_list(self.iter())
    }
}

impl<A: Digested, B: Digested> Digested for (A, B) {
    fn digest(&self) -> Digest {
        self.0.digest() + self.1.digest()
    }
}
