//! Products of lists of words.

use std::ops::Range;

use num_bigint::BigInt;

use crate::arith::integer::assign_twos_complement;
use crate::arith::small::{self, carry_bits};
use crate::arith::transform::lanes::{Plain, to_double, to_integer, with_lanes};
use crate::arith::transform::{Buffer, Shape, garner};
use crate::base::tuning::{DOUBLES_PRODUCT_MIN_PAIRS, WORD_TRANSFORM_MIN_LEN};

/// The most bits of a sum that is taken in doubles, or modulo one prime.
pub const DOUBLE_BITS: u32 = 48;

/// Coefficients that are summed side by side.
const RUN: usize = 16;

/// The bits that a coefficient of the product can have.
pub fn product_bits(a: &[i64], b: &[i64]) -> u32 {
    small::height(a) + small::height(b) + carry_bits(a.len().min(b.len()))
}

/// The given `powers` of the product, whose coefficients have at most `bits` bits.
pub fn product_words(a: &[i64], b: &[i64], bits: u32, powers: Range<usize>) -> Vec<BigInt> {
    let (a, b) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if bits <= DOUBLE_BITS && a.len().min(powers.len()) >= WORD_TRANSFORM_MIN_LEN {
        return product_transform(a, b, powers);
    }
    if bits <= DOUBLE_BITS && a.len() * powers.len() >= DOUBLES_PRODUCT_MIN_PAIRS {
        return product_doubles(a, b, powers);
    }
    let factors = |power: usize| {
        let first = (power + 1).saturating_sub(b.len()).min(a.len());
        (&a[first..], &b[..b.len().min(power + 1 - first)])
    };
    if bits < i128::BITS {
        let sums = powers.map(factors).map(|(a, b)| small::dot_reversed(a, b));
        return sums.map(small::wide_integer).collect();
    }
    let mut product = vec![BigInt::ZERO; powers.len()];
    for (value, (a, b)) in product.iter_mut().zip(powers.map(factors)) {
        let (mut low, mut high) = (0_u128, 0_i128);
        for (&a, &b) in a.iter().zip(b.iter().rev()) {
            let term = i128::from(a) * i128::from(b);
            (low, high) = (low.wrapping_add((term as u64).into()), high.wrapping_add(term >> 64));
        }
        high += (low >> 64) as i128;
        assign_twos_complement(value, &mut [low as u64, high as u64, (high >> 64) as u64]);
    }
    product
}

/// Modulo one prime. Neither operand reaches past the `powers`.
fn product_transform(a: &[i64], b: &[i64], powers: Range<usize>) -> Vec<BigInt> {
    let transform = garner::transform(0, Shape::for_window(a.len() + b.len() - 1, &powers));
    let [mut product, other] = [a, b].map(|words| {
        let mut spectrum = Buffer::default();
        transform.forward(bytemuck::cast_slice(words), &[], true, &mut spectrum);
        spectrum
    });
    transform.multiply(&mut product, Some(&other));
    drop(other);
    let (field, residues) = (transform.field(), transform.residues(&mut product, powers));
    residues.into_iter().map(|residue| small::integer(field.least(residue))).collect()
}

/// Doubles hold such sums exactly, and the processor has vectors of them.
fn product_doubles(short: &[i64], long: &[i64], powers: Range<usize>) -> Vec<BigInt> {
    // Coefficient k of `long` is at place k + RUN, with zeros on both sides.
    let mut padded = Vec::with_capacity(long.len() + 2 * RUN);
    padded.extend([0.0; RUN]);
    padded.extend(long.iter().map(|&word| to_double(word)));
    padded.extend([0.0; RUN]);
    with_lanes!(Plain::new([1; 4]), |_lanes| {
        let mut product = Vec::with_capacity(powers.len());
        for first in powers.clone().step_by(RUN) {
            let mut sums = [0.0; RUN];
            for power in (first + 1).saturating_sub(long.len())..short.len().min(first + RUN) {
                let (factor, run) = (short[power] as f64, &padded[first + RUN - power..][..RUN]);
                sums.iter_mut().zip(run).for_each(|(sum, other)| *sum += factor * other);
            }
            let wanted = &sums[..RUN.min(powers.end - first)];
            product.extend(wanted.iter().map(|&sum| small::integer(to_integer(sum))));
        }
        product
    })
}
