//! Products.

use std::ops::Mul;

use itertools::Itertools;
use num_traits::Zero;

use super::ZPoly;
use super::reshape::Reshape;
pub use crate::arith::convolution::product_window;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;

/// `a·b` modulo x^`length`.
pub fn mul_low(a: &ZPoly, b: &ZPoly, length: usize) -> ZPoly {
    product_window(
        &a.coefficients,
        &b.coefficients,
        0..length.min((a.len() + b.len()).saturating_sub(1)),
    )
    .into()
}

/// `a·b`, if the context allows a product of that size.
pub fn checked_mul(a: &ZPoly, b: &ZPoly, context: &Context) -> Result<ZPoly> {
    let length = (a.len() + b.len()).saturating_sub(1);
    context.afford_integers(length as f64, (a.height() + b.height()) as f64)?;
    Ok(a * b)
}

impl Mul for &ZPoly {
    type Output = ZPoly;

    fn mul(self, other: Self) -> ZPoly {
        mul_low(self, other, usize::MAX)
    }
}

/// The largest k such that `f` is a polynomial in x^k; 0 for a constant.
pub fn stride(f: &ZPoly) -> usize {
    stride_from(f, 0)
}

/// The [`stride`] of the terms from x^`first` on, moved down to start at x^0.
pub fn stride_from(f: &ZPoly, first: usize) -> usize {
    let mut powers = f.coefficients.iter().skip(first).positions(|c| !c.is_zero());
    let step = |common, power| Some(num_integer::gcd(common, power)).filter(|&gcd| gcd != 1);
    powers.try_fold(0, step).unwrap_or(1)
}
