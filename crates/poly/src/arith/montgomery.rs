//! Montgomery's reduction (1985), for work that wants its results only up to a unit.

use std::hint::select_unpredictable;

use crate::arith::transform::lanes::{Doubles, Lanes, MAX_PRIME, Plain, Quad, fastest, to_double};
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

    /// Replaces the first residues of `a` by (s·a + t·b + u·c)/2^64, as far as that is faster four
    /// at a time, and returns their count. Neither b nor c is shorter.
    #[inline]
    pub fn combine_in_lanes(self, a: &mut [u64], [b, c]: [&[u64]; 2], factors: [u64; 3]) -> usize {
        if a.len() < LANES_COMBINATION_MIN_LEN || self.modulus > MAX_PRIME {
            return 0;
        }
        let Some(lanes) = fastest(Plain::new([self.modulus; 4])) else { return 0 };
        let [s, t, u] = factors.map(|factor| to_double(self.reduce(factor.into()) as i64));
        let (a, b, c) = (a.as_chunks_mut::<4>().0, b.as_chunks::<4>().0, c.as_chunks::<4>().0);
        let count = 4 * a.len();
        lanes.run(
            #[inline(always)]
            move || {
                let [s, t, u] = [lanes.splat(s), lanes.splat(t), lanes.splat(u)];
                for ((a, b), c) in a.iter_mut().zip(b).zip(c) {
                    let sum = lanes.mul(lanes.load(Quad::of_words(a)), s)
                        + lanes.mul(lanes.load(Quad::of_words(b)), t)
                        + lanes.mul(lanes.load(Quad::of_words(c)), u);
                    *a = lanes.words(sum);
                }
            },
        );
        count
    }
}
