//! The primes of the multimodular loop.

use std::sync::{Mutex, PoisonError};

use crate::arith::transform::lanes::MAX_PRIME;

/// The bits that each prime is sure to have.
pub const PRIME_BITS: f64 = 49.0;

/// The longest transform that each prime has roots for.
pub const MAX_TRANSFORM_LEN: usize = 1 << 22;

const STEP: u64 = MAX_TRANSFORM_LEN as u64;

static KNOWN: Mutex<Vec<u64>> = Mutex::new(Vec::new());

/// Prime number `index` of the list, which descends from 2^50 through the primes with transforms of
/// length 2^22. Over seven million of them exceed 2^49.
pub fn prime(index: usize) -> u64 {
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    while known.len() <= index {
        let below = known.last().map_or(MAX_PRIME, |&last| last - 1) / STEP;
        let mut candidates = (1..below).rev().map(|k| k * STEP + 1);
        known.push(candidates.find(|&n| crate::arith::primes::is_prime(n)).expect("primes remain"));
    }
    known[index]
}
