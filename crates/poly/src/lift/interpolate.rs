//! Interpolation.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::arith::rational;
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// The polynomial of least degree with these `values` at these distinct `points`, by Newton's
/// divided differences: O(n²) operations.
pub fn interpolate(points: &[BigInt], values: &[BigInt]) -> QPoly {
    let mut differences: Vec<BigRational> = values.iter().cloned().map(BigRational::from).collect();
    for order in 1..points.len() {
        for k in (order..points.len()).rev() {
            let rise = rational::sub(&differences[k], &differences[k - 1]);
            differences[k] = rational::quotient(&rise, &(&points[k] - &points[k - order]).into());
        }
    }
    let (numerators, denominator) = rational::over_common_denominator(&differences);
    let horner = |sum: ZPoly, (point, c)| sum.shifted(1) - sum.scale(point) + ZPoly::constant(c);
    qpoly_over(points.iter().zip(numerators).rev().fold(ZPoly::zero(), horner), denominator)
}
