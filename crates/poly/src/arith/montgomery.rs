//! Montgomery's reduction (1985), for work that wants its results only up to a unit.

use std::hint::select_unpredictable;

use crate::arith::vectors;
use crate::arith::word::{inverse_of_odd, wide};
use crate::base::tuning::LANES_COMBINATION_MIN_LEN;

/// Division by 2^64 modulo an odd word below 2^62.
#[derive(Clone, Copy, Debug)]
pub struct Montgomery {
    modulus: u64,
    /// The inverse of the modulus, modulo 2^64.
    inverse: u64,
}

impl Montgomery {
    /// `None` if the modulus is even or too large.
    pub fn new(modulus: u64) -> Option<Self> {
        let inverse = inverse_of_odd(modulus);
        (modulus % 2 == 1 && modulus >> 62 == 0).then_some(Self { modulus, inverse })
    }

    /// `value`/2^64, for a sum of up to four products of residues.
    #[inline(always)]
    pub fn reduce(self, value: u128) -> u64 {
        let multiple = wide((value as u64).wrapping_mul(self.inverse), self.modulus);
        let (difference, borrowed) =
            ((value >> 64) as u64).overflowing_sub((multiple >> 64) as u64);
        difference.wrapping_add(select_unpredictable(borrowed, self.modulus, 0))
    }

    /// Replaces `a` by (s·a + t·b + u·c)/2^64 if that is faster in lanes, and returns whether it did.
    /// Neither b nor c is shorter.
    #[inline]
    pub fn combine_in_lanes(self, a: &mut [u64], [b, c]: [&[u64]; 2], factors: [u64; 3]) -> bool {
        a.len() >= LANES_COMBINATION_MIN_LEN && {
            let [s, t, u] = factors.map(|factor| self.reduce(factor.into()));
            vectors::combine(self.modulus, (a, Some(s)), [b, c], [t, u])
        }
    }
}
