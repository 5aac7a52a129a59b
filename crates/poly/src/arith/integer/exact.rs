//! Exact division from the lowest limb up, which needs no estimate of a quotient (Jebelean, 1993).

use num_bigint::{BigInt, Sign};
use num_traits::{One, ToPrimitive};

use super::{div_rem, from_limbs, mul};
use crate::arith::word::{inverse_of_odd, wide};
use crate::base::tuning::EXACT_DIVISION_MAX_LIMBS;

/// A nonzero number, ready to divide its multiples.
pub struct ExactDivisor<'a> {
    value: &'a BigInt,
    twos: u64,
    /// The lowest limb of the odd part, and its inverse modulo 2^64.
    low: u64,
    inverse: u64,
    /// The other limbs of the odd part.
    high: Vec<u64>,
}

impl<'a> ExactDivisor<'a> {
    /// Panics if the value is zero.
    pub fn new(value: &'a BigInt) -> Self {
        let twos = value.trailing_zeros().expect("a divisor is not zero");
        let odd = value.magnitude() >> twos;
        let mut limbs = odd.iter_u64_digits();
        let low = limbs.next().unwrap_or(1);
        Self { value, twos, low, inverse: inverse_of_odd(low), high: limbs.collect() }
    }

    /// Whether this is 1.
    pub fn is_one(&self) -> bool {
        self.value.is_one()
    }

    /// The quotient, if there is no remainder. `scratch` holds it on the way.
    pub fn divide(&self, dividend: &BigInt, scratch: &mut Vec<u64>) -> Option<BigInt> {
        scratch.clear();
        scratch.extend(dividend.iter_u64_digits());
        self.divide_in_place(dividend.sign(), scratch)
    }

    /// The same for the dividend `value`·`factor`. It is quickest if the factor is a word.
    pub fn divide_product(
        &self,
        value: &BigInt,
        factor: &BigInt,
        scratch: &mut Vec<u64>,
    ) -> Option<BigInt> {
        let Some(word) = factor.magnitude().to_u64() else {
            return self.divide(&mul(value, factor), scratch);
        };
        let mut carry = 0;
        scratch.clear();
        scratch.extend(value.iter_u64_digits().map(|limb| {
            let product = wide(limb, word).wrapping_add(carry);
            carry = product >> 64;
            product as u64
        }));
        scratch.push(carry as u64);
        self.divide_in_place(value.sign() * factor.sign(), scratch)
    }

    /// The same for a dividend given by its sign and magnitude.
    pub fn divide_limbs(
        &self,
        sign: Sign,
        limbs: &[u64],
        scratch: &mut Vec<u64>,
    ) -> Option<BigInt> {
        scratch.clear();
        scratch.extend_from_slice(limbs);
        self.divide_in_place(sign, scratch)
    }

    fn divide_in_place(&self, sign: Sign, limbs: &mut [u64]) -> Option<BigInt> {
        let Some(top) = limbs.iter().rposition(|&limb| limb != 0) else {
            return Some(BigInt::ZERO);
        };
        let (zeros, rest) = limbs[..=top].split_at_mut_checked((self.twos / 64) as usize)?;
        let shift = (self.twos % 64) as u32;
        if zeros.iter().any(|&limb| limb != 0) || rest.first()?.trailing_zeros() < shift {
            return None;
        }
        let length = rest.len().checked_sub(self.high.len())?;
        if length.min(self.high.len()) > EXACT_DIVISION_MAX_LIMBS {
            let (quotient, remainder) =
                div_rem(&BigInt::from_biguint(sign, from_limbs(limbs)), self.value);
            return (remainder.bits() == 0).then_some(quotient);
        }
        match (self.low, &self.high[..]) {
            (1, []) => {}
            (_, []) => self.by_word(rest)?,
            _ => self.by_rows(rest, length)?,
        }
        let quotient = &mut rest[..length];
        if shift > 0 && length > 0 {
            for k in 1..length {
                quotient[k - 1] = quotient[k - 1] >> shift | quotient[k] << (64 - shift);
            }
            quotient[length - 1] >>= shift;
        }
        Some(BigInt::from_biguint(sign * self.value.sign(), from_limbs(quotient)))
    }

    fn by_word(&self, limbs: &mut [u64]) -> Option<()> {
        let mut owed = 0;
        for limb in limbs {
            let (rest, borrowed) = limb.overflowing_sub(owed);
            *limb = rest.wrapping_mul(self.inverse);
            owed = ((wide(*limb, self.low) >> 64) as u64).wrapping_add(borrowed.into());
        }
        (owed == 0).then_some(())
    }

    /// Each of the first `length` limbs in turn is cancelled, and replaced by that of the quotient.
    fn by_rows(&self, limbs: &mut [u64], length: usize) -> Option<()> {
        // What the rows so far owe to the limb after the latest one.
        let mut owed = 0_u128;
        for place in 0..length {
            let digit = limbs[place].wrapping_mul(self.inverse);
            limbs[place] = digit;
            let mut carry = (wide(digit, self.low) >> 64) as u64;
            for (limb, &factor) in limbs[place + 1..].iter_mut().zip(&self.high) {
                let product = wide(digit, factor).wrapping_add(carry.into());
                let (difference, borrowed) = limb.overflowing_sub(product as u64);
                (*limb, carry) =
                    (difference, ((product >> 64) as u64).wrapping_add(borrowed.into()));
            }
            owed += u128::from(carry);
            if let Some(limb) = limbs.get_mut(place + 1 + self.high.len()) {
                let (difference, borrowed) = limb.overflowing_sub(owed as u64);
                (*limb, owed) = (difference, (owed >> 64) + u128::from(borrowed));
            }
        }
        (owed == 0 && limbs[length..].iter().all(|&limb| limb == 0)).then_some(())
    }
}
