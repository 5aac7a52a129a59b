//! A polynomial from its values at 1, 2, 3, …

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::arith::{integer, rational};
use crate::rings::qpoly::{QPoly, qpoly_over};

/// The polynomial of least degree with these `values`, by Newton's formula
/// f(t) = Σ Δ^k f(1)/k!·(t − 1)…(t − k).
///
/// For n values and degree d it takes O(n·d) sums and products by a word.
pub fn through(mut values: Vec<BigInt>) -> QPoly {
    let (mut weights, mut factorial) = (Vec::new(), BigInt::one());
    for order in 0..values.len() {
        if values[order..].iter().all(Zero::is_zero) {
            break;
        }
        for k in (order + 1..values.len()).rev() {
            let (earlier, later) = values.split_at_mut(k);
            later[0] -= &earlier[k - 1];
        }
        // The division is exact if the polynomial has whole coefficients.
        weights.push(match integer::div_exact(&values[order], &factorial) {
            Some(whole) => whole.into(),
            None => rational::ratio(values[order].clone(), factorial.clone()),
        });
        factorial *= order + 1;
    }
    let (mut coefficients, denominator) = rational::over_common_denominator(&weights);
    let mut product = BigInt::ZERO;
    for first in (0..coefficients.len()).rev() {
        for k in first + 1..coefficients.len() {
            product.clone_from(&coefficients[k]);
            product *= first + 1;
            coefficients[k - 1] -= &product;
        }
    }
    qpoly_over(coefficients.into(), denominator)
}
