//! Products modulo many primes.

use std::ops::Range;

use num_bigint::BigInt;

use super::extent::Extent;
use crate::base::context::Context;
use crate::lift::Lift;
use crate::modp::fp;

/// One product modulo each of many primes, whose transforms stay short enough for the cache.
pub fn product_multimodular(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let terms = a.len().min(b.len()) as f64;
    let bits = (Extent::of(a).bits + Extent::of(b).bits) as f64 + terms.log2();
    let operands = [a, b];
    let inputs = &operands[..if std::ptr::eq(a, b) { 1 } else { 2 }];
    let image = |field, inputs: &[Vec<u64>]| {
        Some(fp::mul_window(field, &inputs[0], &inputs[inputs.len() - 1], powers.clone()))
    };
    Lift::new("multiplying", inputs, fp::mul_work(a.len() + b.len()), &Context::unlimited())
        .by_bound(powers.len(), bits, image)
        .expect("no limit is set and nothing cancels")
}
