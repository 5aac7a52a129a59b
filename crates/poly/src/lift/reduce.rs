//! Many integers modulo several primes.

use num_bigint::BigInt;
use num_traits::Signed;

use super::block::{BLOCK, HALF, Slice, digits, dots, halves};
use crate::arith::transform::balanced;
use crate::arith::transform::lanes::{Lanes, Plain, Quad, with_wide_lanes};
use crate::arith::word::Field;

/// Up to here a block takes at most 8 MiB, and lanes can hold the parts of its dot products.
const MAX_DIGITS: usize = 1 << 16;

/// The residues of `values` in each of the loop's `fields`.
pub fn reduce_by_each(fields: &[Field], values: &[BigInt]) -> Vec<Vec<u64>> {
    // Laying out the digits costs as much as reducing them once.
    if fields.len() == 1 || values.len() < BLOCK || longest(values) > MAX_DIGITS {
        return fields.iter().map(|field| field.reduce_all(values)).collect();
    }
    reduce_in_blocks(fields, values)
}

fn longest(values: &[BigInt]) -> usize {
    values.iter().map(|value| 2 * value.iter_u64_digits().len()).max().unwrap_or(0)
}

fn reduce_in_blocks(fields: &[Field], values: &[BigInt]) -> Vec<Vec<u64>> {
    let mut slices = vec![Slice::default(); longest(values)];
    let powers: Vec<_> = fields.iter().map(|&field| Powers::new(field, slices.len())).collect();
    let mut lists: Vec<_> = fields.iter().map(|_| Vec::with_capacity(values.len())).collect();
    for block in values.chunks(BLOCK) {
        let (slices, mut signs) = (&mut slices[..longest(block)], [Quad::default(); BLOCK / 4]);
        slices.fill(Slice::default());
        for (lane, value) in block.iter().enumerate() {
            signs[lane / 4].0[lane % 4] = f64::from(1 - 2 * i8::from(value.is_negative()));
            for ([lower, upper], limb) in
                slices.as_chunks_mut().0.iter_mut().zip(value.iter_u64_digits())
            {
                [lower.0[lane], upper.0[lane]] = digits(limb).map(u64::from);
            }
        }
        for (powers, list) in powers.iter().zip(&mut lists) {
            list.extend_from_slice(&powers.reduce(slices, &signs).as_flattened()[..block.len()]);
        }
    }
    lists
}

/// A residue is the dot product of a number's digits with the powers of 2^32.
struct Powers {
    moduli: Plain,
    halves: Vec<[u32; 2]>,
    /// Those of the four parts in which the dot product comes.
    weights: [f64; 4],
}

impl Powers {
    fn new(field: Field, count: usize) -> Self {
        let powers = field.powers(1 << 32, count).into_iter();
        let weight = |bits: u32| balanced(field, field.reduce_word(1 << bits));
        Self {
            moduli: Plain::new([field.modulus(); 4]),
            halves: powers.map(|power| halves(power).map(|half| half as u32)).collect(),
            weights: [0, 32, HALF, HALF + 32].map(weight),
        }
    }

    fn reduce(&self, slices: &[Slice], signs: &[Quad; BLOCK / 4]) -> [[u64; 4]; BLOCK / 4] {
        with_wide_lanes!(self.moduli, |lanes| {
            let [lower, upper] = dots(lanes, &self.halves, slices);
            let parts = [&lower.low, &lower.high, &upper.low, &upper.high];
            let mut residues = [[0; 4]; BLOCK / 4];
            for (quad, residues) in lanes.slots(&mut residues) {
                let mut sum = lanes.splat(0.0);
                for (part, &weight) in parts.iter().zip(&self.weights) {
                    let part = lanes.read_words(&part[4 * quad..], |word| word);
                    sum = sum + lanes.mul(part, lanes.splat(weight));
                }
                lanes.write_words(sum * lanes.read(&signs[quad..]), residues);
            }
            residues
        })
    }
}
