//! Long division by products with a reciprocal, which Newton's iteration finds.
//!
//! Estimates are off by a few units. An exact division of what is left puts that right, so that
//! only speed rests on how close they are.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::{div_rem_backend, mul};
use crate::base::tuning::RECIPROCAL_NEWTON_MIN_BITS;

/// Bits kept beyond those that matter.
const GUARD: u64 = 32;

/// A positive divisor d of b bits, and nearly 2^(b + `bits`)/d.
pub struct Reciprocal<'a> {
    divisor: &'a BigInt,
    value: BigInt,
    bits: u64,
}

impl<'a> Reciprocal<'a> {
    /// For finding so many `bits` of a quotient at a time.
    pub fn new(divisor: &'a BigInt, bits: u64) -> Self {
        Self { divisor, value: reciprocal(divisor, bits + GUARD), bits: bits + GUARD }
    }

    /// The quotient and remainder of a number that is not negative.
    pub fn div_rem(&self, dividend: &BigInt) -> (BigInt, BigInt) {
        let length = self.divisor.bits();
        let wanted = dividend.bits().saturating_sub(length);
        if wanted > self.bits {
            let cut = wanted.div_ceil(self.bits - GUARD) / 2 * (self.bits - GUARD);
            let high = dividend >> cut;
            let low = dividend - (&high << cut);
            let (upper, rest) = self.div_rem(&high);
            let (lower, remainder) = self.div_rem(&((rest << cut) + low));
            return ((upper << cut) + lower, remainder);
        }
        let (cut, unused) =
            (length.saturating_sub(GUARD), self.bits.saturating_sub(wanted + GUARD));
        let estimate = mul(&(dividend >> cut), &(&self.value >> unused));
        let quotient = estimate >> (length - cut + self.bits - unused);
        let rest = dividend - mul(&quotient, self.divisor);
        match div_rem_backend(&rest, self.divisor) {
            (more, rest) if rest.is_negative() => (quotient + more - 1, rest + self.divisor),
            (more, rest) => (quotient + more, rest),
        }
    }
}

/// From y ≈ 1/d, the next is y + y·(1 − d·y).
fn reciprocal(divisor: &BigInt, bits: u64) -> BigInt {
    let top = divisor >> divisor.bits().saturating_sub(bits + GUARD);
    let length = top.bits();
    if bits < RECIPROCAL_NEWTON_MIN_BITS {
        return div_rem_backend(&(BigInt::one() << (length + bits)), &top).0;
    }
    let known = bits / 2 + GUARD;
    let rough = reciprocal(&top, known);
    let error = (BigInt::one() << (length + known)) - mul(&top, &rough);
    let cut = length.saturating_sub(bits - known + GUARD);
    let step = mul(&rough, &(error >> cut)) >> (length - cut + 2 * known - bits);
    (rough << (bits - known)) + step
}
