//! Chinese remaindering over a few primes, as a matrix product.
//!
//! With m the product of the primes, a number is Σ r·u·m/p − q·m. The sum is over the halves r of
//! its residues, each with its prime p and a constant u below p, and q is Σ r·u/p rounded. The u/p
//! are cut off at 64 binary places, so each adds an error below 2^−39 to that sum.

use num_bigint::BigInt;
use num_traits::One;

use super::block::{BLOCK, HALF, Slice, digits, dots, halves, next_limbs};
use crate::arith::integer::assign_twos_complement;
use crate::arith::transform::lanes::{Plain, with_wide_lanes};
use crate::arith::word::Field;

#[derive(Default)]
pub struct Table {
    /// Each u/p.
    fractions: Vec<[u32; 2]>,
    /// Row j holds limb j of each u·m/p, and then of −m for each half of q.
    limbs: Vec<[u32; 2]>,
}

impl Table {
    /// For the numbers whose products with `outside` have given residues.
    pub fn new(primes: &[u64], modulus: &BigInt, outside: &BigInt) -> Self {
        let (rows, width) = (modulus.bits() as usize / 64 + 1, 2 * primes.len() + 2);
        let mut table = Self { limbs: vec![[0; 2]; rows * width], ..Self::default() };
        let mut column = 0;
        let mut push_column = |value: BigInt| {
            let slots = table.limbs[column..].iter_mut().step_by(width);
            slots.zip(value.iter_u64_digits()).for_each(|(slot, limb)| *slot = digits(limb));
            column += 1;
        };
        for &prime in primes {
            let (field, cofactor) = (Field::new(prime), modulus / prime);
            let residue = field.mul(field.reduce(outside), field.reduce(&cofactor));
            let inverse = field.inv(residue).expect("the primes are distinct");
            for constant in [inverse, field.mul(inverse, 1 << HALF)] {
                let fraction = (u128::from(constant) << 64) / u128::from(prime);
                table.fractions.push(digits(fraction as u64));
                push_column(&cofactor * constant);
            }
        }
        let negated = (BigInt::one() << (64 * rows)) - modulus;
        push_column(negated.clone());
        push_column(negated << HALF);
        table
    }

    /// As [`Remainders::combine`](super::remainders::Remainders::combine).
    pub fn combine(&self, images: &[Vec<u64>], first: usize, values: &mut [BigInt]) {
        let (width, count) = (2 * images.len() + 2, values.len());
        let runs =
            images.iter().map(|image| &image[first..first + count]).collect::<Vec<_>>().concat();
        let mut slices = vec![Slice::default(); width];
        let length = self.limbs.len() / width;
        let mut limbs = vec![0; BLOCK * length];
        with_wide_lanes!(Plain::new([1; 4]), |lanes| {
            for (block, values) in values.chunks_mut(BLOCK).enumerate() {
                let (pairs, _) = slices.as_chunks_mut::<2>();
                for ([lower, upper], run) in pairs.iter_mut().zip(runs.chunks(count)) {
                    for (lane, &residue) in run[block * BLOCK..].iter().take(BLOCK).enumerate() {
                        [lower.0[lane], upper.0[lane]] = halves(residue);
                    }
                }
                let mut multiple = [1 << 63; BLOCK];
                next_limbs(&mut multiple, dots(lanes, &self.fractions, &slices));
                for (lane, &multiple) in multiple.iter().enumerate() {
                    [slices[width - 2].0[lane], slices[width - 1].0[lane]] = halves(multiple);
                }
                let mut carry = [0; BLOCK];
                for (place, row) in self.limbs.chunks_exact(width).enumerate() {
                    let limb = next_limbs(&mut carry, dots(lanes, row, &slices));
                    for (lane, number) in limbs.chunks_exact_mut(length).enumerate() {
                        number[place] = limb[lane];
                    }
                }
                for (value, number) in values.iter_mut().zip(limbs.chunks_exact_mut(length)) {
                    assign_twos_complement(value, number);
                }
            }
        });
    }
}
