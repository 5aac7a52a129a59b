//! Results, their size, and the digest by which ours and a peer's are compared.

use cfinite_poly::kernel::Field;
use cfinite_poly::{BigInt, BigRational, RationalFunction, ZPoly};

/// Digests are values at this point modulo this prime.
const POINT: u64 = 12_345;
const PRIME: u64 = 1_000_000_007;

/// The result of a workload.
pub enum Answer {
    /// A number.
    Number(BigRational),
    /// Polynomials, in any order.
    Polynomials(Vec<ZPoly>),
    /// A rational function.
    Function(RationalFunction),
}

/// The bytes of integers in binary, at least a word each.
pub fn bytes<'a>(values: impl IntoIterator<Item = &'a BigInt>) -> u64 {
    values.into_iter().map(|value| 8 * value.bits().div_ceil(64).max(1)).sum()
}

impl Answer {
    /// The size in binary.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Number(value) => bytes([value.numer(), value.denom()]),
            Self::Polynomials(list) => bytes(list.iter().flat_map(ZPoly::coefficients)),
            Self::Function(f) => {
                bytes(<[_; 2]>::from(f.integer_parts()).into_iter().flat_map(ZPoly::coefficients))
            }
        }
    }

    /// The value modulo a prime; of several polynomials, the sum of their values.
    pub fn digest(&self) -> u64 {
        let field = Field::new(PRIME);
        let value = |f: &ZPoly| {
            f.coefficients()
                .iter()
                .rev()
                .fold(0, |sum, c| field.add(field.mul(sum, POINT), field.reduce(c)))
        };
        let (above, below) = match self {
            Self::Number(number) => (field.reduce(number.numer()), field.reduce(number.denom())),
            Self::Polynomials(list) => (list.iter().fold(0, |sum, f| field.add(sum, value(f))), 1),
            Self::Function(f) => (value(f.integer_parts().0), value(f.integer_parts().1)),
        };
        field.mul(above, field.inv(below).expect("the point is no pole"))
    }
}
