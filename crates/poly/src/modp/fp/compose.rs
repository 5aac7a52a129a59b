//! Powers, and the substitution of one polynomial into another.

use super::mul::mul;
use super::{add, trimmed};
use crate::arith::word::Field;

/// f^`exponent`.
pub fn pow(field: Field, f: &[u64], exponent: u64) -> Vec<u64> {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(vec![1], |power, bit| {
        let square = mul(field, &power, &power);
        if exponent >> bit & 1 == 1 { mul(field, &square, f) } else { square }
    })
}

/// `outer`(`inner`). Neighbouring parts a and b become a + b·g, and g is squared, until one is left.
pub fn compose(field: Field, outer: &[u64], inner: &[u64]) -> Vec<u64> {
    let mut parts: Vec<_> = outer.iter().map(|&c| trimmed(vec![c])).collect();
    let mut power = inner.to_vec();
    while parts.len() > 1 {
        let join = |pair: &[Vec<u64>]| match pair {
            [low, high] => add(field, low, &mul(field, high, &power)),
            _ => pair[0].clone(),
        };
        parts = parts.chunks(2).map(join).collect();
        if parts.len() > 1 {
            power = mul(field, &power, &power);
        }
    }
    parts.pop().unwrap_or_default()
}
