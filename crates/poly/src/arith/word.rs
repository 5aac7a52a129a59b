//! Arithmetic modulo a word.

use std::hint::select_unpredictable;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::arith::vectors;
use crate::base::tuning::FOLDED_REDUCTION_MIN_LIMBS;

/// The integers modulo any word from 2 up, as residues in `0..modulus`.
///
/// It is a field when the modulus is prime; only [`inv`](Self::inv) can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    modulus: u64,
    /// The modulus's leading zeros.
    shift: u32,
    /// ⌊(2^128 − 1) / (modulus·2^shift)⌋ − 2^64.
    reciprocal: u64,
    /// 2^64 modulo the modulus.
    radix: u64,
    /// ⌊(2^64 − 1) / modulus⌋.
    word_reciprocal: u64,
}

/// The full product of two words.
#[inline(always)]
pub(crate) fn wide(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

/// The product of two words below 2^32, in a form that vectorises.
#[inline(always)]
pub(crate) fn narrow(a: u64, b: u64) -> u64 {
    u64::from(a as u32).wrapping_mul(u64::from(b as u32))
}

/// The inverse of an odd word modulo 2^64.
pub(crate) fn inverse_of_odd(odd: u64) -> u64 {
    // 3m xor 2 is right in five bits, and each of Newton's steps doubles that.
    let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)));
    (0..4).fold(odd.wrapping_mul(3) ^ 2, refine)
}

impl Field {
    /// Panics if the modulus is below 2.
    pub const fn new(modulus: u64) -> Self {
        assert!(modulus >= 2, "a word modulus is at least 2");
        let shift = modulus.leading_zeros();
        let reciprocal = (u128::MAX / (modulus << shift) as u128) as u64;
        let (word_reciprocal, rest) = (u64::MAX / modulus, u64::MAX % modulus + 1);
        let radix = if rest == modulus { 0 } else { rest };
        Self { modulus, shift, reciprocal, radix, word_reciprocal }
    }

    /// The modulus.
    #[inline]
    pub fn modulus(self) -> u64 {
        self.modulus
    }

    /// a + b.
    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        self.sub(a, self.modulus.wrapping_sub(b))
    }

    /// a − b.
    #[inline]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        let (difference, borrowed) = a.overflowing_sub(b);
        difference.wrapping_add(select_unpredictable(borrowed, self.modulus, 0))
    }

    /// −a.
    #[inline]
    pub fn neg(self, a: u64) -> u64 {
        self.sub(0, a)
    }

    /// a·b. One of the two may be any word.
    #[inline]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.reduce_wide(wide(a, b))
    }

    /// Reduces a value below modulus·2^64 (Möller and Granlund, 2011, algorithm 4).
    #[inline]
    pub(crate) fn reduce_wide(self, value: u128) -> u64 {
        let (value, divisor) = (value << (self.shift & 63), self.modulus << (self.shift & 63));
        let estimate = wide(self.reciprocal, (value >> 64) as u64).wrapping_add(value);
        let quotient = ((estimate >> 64) as u64).wrapping_add(1);
        let rest = (value as u64).wrapping_sub(quotient.wrapping_mul(divisor));
        let rest = select_unpredictable(rest > estimate as u64, rest.wrapping_add(divisor), rest);
        rest.min(rest.wrapping_sub(divisor)) >> (self.shift & 63)
    }

    /// The same algorithm's quotient and remainder of `high`·2^64 + `low`, for a residue `high` and
    /// a modulus of 64 bits.
    #[inline]
    pub(crate) fn div_rem(self, high: u64, low: u64) -> (u64, u64) {
        let value = u128::from(high) << 64 | u128::from(low);
        let estimate = wide(self.reciprocal, high).wrapping_add(value);
        let quotient = ((estimate >> 64) as u64).wrapping_add(1);
        let rest = low.wrapping_sub(quotient.wrapping_mul(self.modulus));
        let excess = rest > estimate as u64;
        let rest = select_unpredictable(excess, rest.wrapping_add(self.modulus), rest);
        let quotient = quotient.wrapping_sub(excess.into());
        if rest < self.modulus { (quotient, rest) } else { (quotient + 1, rest - self.modulus) }
    }

    /// The residue of a signed word.
    #[inline]
    pub(crate) fn reduce_signed(self, word: i64) -> u64 {
        let residue = self.reduce_word(word.unsigned_abs());
        select_unpredictable(word < 0, self.neg(residue), residue)
    }

    /// The number of least magnitude with this residue.
    #[inline]
    pub(crate) fn least(self, residue: u64) -> i64 {
        residue.wrapping_sub(select_unpredictable(residue > self.modulus / 2, self.modulus, 0))
            as i64
    }

    /// Reduces `high`·2^64 + `low`, for a residue `high`.
    #[inline]
    fn append(self, high: u64, low: u64) -> u64 {
        self.reduce_wide(u128::from(high) << 64 | u128::from(low))
    }

    /// The residue of any word. Barrett's quotient is short by at most 1.
    #[inline]
    pub fn reduce_word(self, word: u64) -> u64 {
        let quotient = (wide(word, self.word_reciprocal) >> 64) as u64;
        let rest = word.wrapping_sub(quotient.wrapping_mul(self.modulus));
        rest.min(rest.wrapping_sub(self.modulus))
    }

    /// Whether a sum of `count` products of residues is sure to fit a word.
    #[inline]
    pub(crate) fn sums_in_a_word(self, count: usize) -> bool {
        self.shift >= 32 && count as u64 <= 1 << (2 * self.shift - 64)
    }

    /// a·b for two residues, which is quicker than [`mul`](Self::mul) below 2^32.
    #[inline]
    pub(crate) fn mul_residues(self, a: u64, b: u64) -> u64 {
        if self.shift >= 32 { self.reduce_word(a.wrapping_mul(b)) } else { self.mul(a, b) }
    }

    /// a_0·b_n + a_1·b_(n−1) + …, for residues, where b_n ends `b`; as far as the shorter goes.
    #[inline]
    pub(crate) fn dot_reversed(self, a: &[u64], b: &[u64]) -> u64 {
        let count = a.len().min(b.len());
        let (a, b) = (&a[..count], &b[b.len() - count..]);
        self.dot_of(vectors::dot::<true>(self.modulus, a, b), a, b.iter().rev())
    }

    /// The dot product of equally long lists of residues, if it is not `known` from lanes.
    #[inline(always)]
    fn dot_of<'a>(self, known: Option<u128>, a: &[u64], b: impl Iterator<Item = &'a u64>) -> u64 {
        let pairs = a.iter().copied().zip(b.copied());
        match known {
            Some(sum) => self.reduce_wide(self.folded(sum)),
            None if self.sums_in_a_word(a.len()) => {
                self.reduce_word(pairs.map(|(a, b)| narrow(a, b)).fold(0, u64::wrapping_add))
            }
            None => self.sum_products(pairs, a.len()),
        }
    }

    /// The residue of any integer.
    pub fn reduce(self, value: &BigInt) -> u64 {
        let mut limbs = value.iter_u64_digits().rev();
        let is_long = limbs.len() >= FOLDED_REDUCTION_MIN_LIMBS && self.shift >= 3;
        let high = if is_long { self.fold_fours(&mut limbs) } else { 0 };
        let residue = limbs.fold(high, |high, limb| self.append(high, limb));
        if value.is_negative() { self.neg(residue) } else { residue }
    }

    /// The residue of all but the last few `limbs`, which fall. For a modulus below 2^61, five
    /// products and a limb fit two words, so no step waits for a reduction.
    fn fold_fours(self, limbs: &mut impl ExactSizeIterator<Item = u64>) -> u64 {
        let mut powers = [self.radix; 5];
        (1..5).for_each(|k| powers[k] = self.mul(powers[k / 2], powers[(k - 1) / 2]));
        let mut sum = 0_u128;
        while limbs.len() >= 4 {
            let [d, c, b, a] = [(); 4].map(|()| limbs.next().unwrap_or(0));
            let words = [b, c, d, sum as u64, (sum >> 64) as u64];
            sum = (0..5).fold(a.into(), |sum: u128, k| sum.wrapping_add(wide(words[k], powers[k])));
        }
        self.reduce_wide(self.folded(sum))
    }

    /// The residues of many integers: each is a dot product with the powers of 2^64.
    pub fn reduce_all(self, values: &[BigInt]) -> Vec<u64> {
        self.reduce_each(values.iter())
    }

    /// As [`reduce_all`](Self::reduce_all), for integers that are not side by side.
    pub fn reduce_each<'a>(self, values: impl Iterator<Item = &'a BigInt> + Clone) -> Vec<u64> {
        let longest = values.clone().map(|value| value.iter_u64_digits().len()).max().unwrap_or(0);
        if longest <= 1 {
            let reduce = |value: &BigInt| {
                let residue = self.reduce_word(value.iter_u64_digits().next().unwrap_or(0));
                select_unpredictable(value.is_negative(), self.neg(residue), residue)
            };
            return values.map(reduce).collect();
        }
        let powers = self.powers(self.radix, longest);
        let reduce = |value: &BigInt| {
            let pairs = value.iter_u64_digits().zip(powers.iter().copied());
            let residue = self.sum_products(pairs, longest);
            select_unpredictable(value.is_negative(), self.neg(residue), residue)
        };
        values.map(reduce).collect()
    }

    /// Σ a·b over at most `count` pairs of a word and a residue.
    #[inline]
    pub(crate) fn sum_products(self, pairs: impl Iterator<Item = (u64, u64)>, count: usize) -> u64 {
        if (count as u64) >> self.shift == 0 {
            let sum = pairs.fold(0u128, |sum, (a, b)| sum.wrapping_add(wide(a, b)));
            return self.reduce_wide(self.folded(sum));
        }
        let (carries, sum) = pairs.fold((0u64, 0u128), |(carries, sum), (a, b)| {
            let (sum, carry) = sum.overflowing_add(wide(a, b));
            (carries.wrapping_add(carry.into()), sum)
        });
        self.append(
            self.reduce_wide(self.folded(u128::from(carries) << 64 | sum >> 64)),
            sum as u64,
        )
    }

    /// Moves the upper word down, which leaves less than modulus·2^64.
    #[inline]
    fn folded(self, sum: u128) -> u128 {
        wide((sum >> 64) as u64, self.radix) + u128::from(sum as u64)
    }

    /// Σ a_i·b_i for residues, as far as the shorter goes.
    #[inline]
    pub fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        let count = a.len().min(b.len());
        let (a, b) = (&a[..count], &b[..count]);
        self.dot_of(vectors::dot::<false>(self.modulus, a, b), a, b.iter())
    }

    /// Adds `factor`·`source` to `target`, all residues, as far as the shorter goes.
    #[inline]
    pub fn add_scaled(self, target: &mut [u64], source: &[u64], factor: u64) {
        let count = target.len().min(source.len());
        if vectors::combine(self.modulus, (&mut target[..count], None), [source], [factor]) {
            return;
        }
        if self.shift == 0 || source.len() < 8 {
            let pairs = target.iter_mut().zip(source);
            return pairs.for_each(|(t, &s)| *t = self.add(*t, self.mul(s, factor)));
        }
        // Shoup: a stored quotient leaves a remainder below twice the modulus.
        let quotient = ((u128::from(factor) << 64) / u128::from(self.modulus)) as u64;
        let fold = |value: u64| value.min(value.wrapping_sub(self.modulus));
        for (t, &s) in target.iter_mut().zip(source) {
            let multiple = ((wide(s, quotient) >> 64) as u64).wrapping_mul(self.modulus);
            *t = fold(t.wrapping_add(fold(s.wrapping_mul(factor).wrapping_sub(multiple))));
        }
    }

    /// a^`exponent`.
    pub fn pow(self, mut a: u64, mut exponent: u64) -> u64 {
        let mut power = 1;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.mul(power, a);
            }
            (a, exponent) = (self.mul(a, a), exponent >> 1);
        }
        power
    }

    /// The first `count` powers of a residue. No product waits for the one before it.
    pub(crate) fn powers(self, a: u64, count: usize) -> Vec<u64> {
        let mut powers = Vec::with_capacity(count);
        powers.extend([1, a].into_iter().take(count));
        for exponent in 2..count {
            powers.push(self.mul(powers[exponent / 2], powers[exponent.div_ceil(2)]));
        }
        powers
    }

    /// 1/a, if a is coprime to the modulus.
    pub fn inv(self, a: u64) -> Option<u64> {
        // The cofactors alternate in sign, so their magnitudes add.
        let (mut remainders, mut cofactors, mut negative) = ((self.modulus, a), (0, 1), false);
        while remainders.1 > 1 {
            let quotient = remainders.0 / remainders.1;
            remainders = (remainders.1, remainders.0 % remainders.1);
            cofactors = (cofactors.1, cofactors.0 + quotient * cofactors.1);
            negative = !negative;
        }
        (remainders.1 == 1).then(|| if negative { self.modulus - cofactors.1 } else { cofactors.1 })
    }
}
