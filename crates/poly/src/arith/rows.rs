//! The inner loops on limbs: words times a long number, added to another.
//!
//! To subtract w·x, for x of n limbs, is to add w·(x's complement) + w − w·2^(64n). So a sign is a
//! mask, and no branch depends on it.

use std::array::from_fn;

use num_bigint::{BigInt, U64Digits};

use crate::arith::word::wide;

/// The product ±`word`·`limbs`.
pub struct Row<'a> {
    word: u64,
    /// All ones to subtract.
    mask: u64,
    limbs: U64Digits<'a>,
}

impl<'a> Row<'a> {
    /// With the magnitude of `value`.
    #[inline(always)]
    pub fn new(word: u64, negated: bool, value: &'a BigInt) -> Self {
        Self { word, mask: u64::from(negated).wrapping_neg(), limbs: value.iter_u64_digits() }
    }

    /// Drops a positive `count` of the lowest limbs, if there are so many.
    pub fn skip(&mut self, count: usize) -> bool {
        self.limbs.nth(count - 1).is_some()
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.limbs.len()
    }
}

/// Adds the rows in one pass, and returns what is carried out. None is longer than `sum`, and their
/// words add up to a word.
#[inline(always)]
pub fn add_rows<const N: usize>(sum: &mut [u64], rows: &mut [Row; N]) -> i128 {
    let (words, masks): ([u64; N], [u64; N]) =
        (from_fn(|k| rows[k].word), from_fn(|k| rows[k].mask));
    let lent = (0..N).fold(0_u64, |lent, k| lent.wrapping_add(words[k] & masks[k]));
    let mut carry = lent;
    let mut add_column = |slot: &mut u64, limbs: [u64; N]| {
        let products = (0..N).map(|k| wide(words[k], limbs[k] ^ masks[k]));
        let total = products.fold(u128::from(*slot), u128::wrapping_add);
        // Added as a wide number, the carry would be put first, and every product would wait for it.
        let (low, overflow) = (total as u64).overflowing_add(carry);
        (*slot, carry) = (low, ((total >> 64) as u64).wrapping_add(overflow.into()));
    };
    let shortest = rows.iter().map(Row::length).min().unwrap_or(0);
    let (common, rest) = sum.split_at_mut(shortest);
    // While no row has ended, the loop has no branch but its own.
    for slot in common {
        add_column(slot, from_fn(|k| rows[k].limbs.next().expect("no row is shorter")));
    }
    for slot in rest {
        add_column(slot, from_fn(|k| rows[k].limbs.next().unwrap_or(0)));
    }
    i128::from(carry) - i128::from(lent)
}

/// Adds ±`short`·`long` to `sum`, and hands `carry_out` each place past the end of a row with what
/// is owed there. `sum` is as long as both.
#[inline(always)]
pub fn add_product<Long: ExactSizeIterator<Item = u64>>(
    sum: &mut [u64],
    mut short: impl ExactSizeIterator<Item = u64>,
    long: impl Fn() -> Long,
    negated: bool,
    mut carry_out: impl FnMut(&mut [u64], usize, i128),
) {
    let (count, mut place) = (long().len(), 0);
    macro_rules! blocks {
        ($($width:literal)*) => {$(
            while short.len() >= $width {
                let words: [u64; $width] = from_fn(|_| short.next().unwrap_or(0));
                let owed = add_block(&mut sum[place..][..count], words, long(), negated);
                (place + count..).zip(owed).for_each(|(place, owed)| carry_out(sum, place, owed));
                place += $width;
            }
        )*};
    }
    blocks!(4 2 1);
}

/// Adds the number with these `words` times `long`, loading and storing each limb once.
#[inline(always)]
fn add_block<const N: usize>(
    sum: &mut [u64],
    words: [u64; N],
    long: impl Iterator<Item = u64>,
    negated: bool,
) -> [i128; N] {
    let mask = u64::from(negated).wrapping_neg();
    let mut pending = words.map(|word| word & mask);
    for (slot, limb) in sum.iter_mut().zip(long) {
        let mut carry = *slot;
        for k in 0..N {
            let total = wide(words[k], limb ^ mask).wrapping_add(pending[k].into());
            let total = total.wrapping_add(carry.into());
            *(if k == 0 { &mut *slot } else { &mut pending[k - 1] }) = total as u64;
            carry = (total >> 64) as u64;
        }
        pending[N - 1] = carry;
    }
    from_fn(|k| i128::from(pending[k]) - i128::from(words[k] & mask))
}
