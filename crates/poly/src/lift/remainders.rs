//! The Chinese remainder theorem for many numbers over the same primes.

use num_bigint::BigInt;
use num_traits::One;

use crate::integer::{self, from_twos_complement};
use crate::transform::lanes::{Plain, with_lanes};
use crate::tuning::CRT_LEAF_PRIMES;
use crate::word::{Field, wide};

/// The product of some primes.
pub fn product(primes: &[u64]) -> BigInt {
    if primes.len() <= 32 {
        return primes.iter().fold(BigInt::one(), |product, &prime| product * prime);
    }
    let (left, right) = primes.split_at(primes.len() / 2);
    integer::mul(&product(left), &product(right))
}

/// A product tree. With M the product of all primes, a number is Σ c_i·M/p_i, where c_i is its
/// residue over M/p_i; a node sums that over its own primes, leaving out the others' product.
pub struct Remainders {
    pub modulus: BigInt,
    node: Node,
}

enum Node {
    Leaf(Leaf),
    Branch(Box<[Remainders; 2]>),
}

struct Leaf {
    /// The place of the first prime in the whole list.
    first: usize,
    /// Each prime, the inverse of M/p modulo it, and 1/p.
    primes: Vec<(Field, u64, f64)>,
    /// Row j holds limb j of each cofactor, and last of minus the leaf's modulus.
    limbs: Vec<u64>,
}

impl Remainders {
    pub fn new(primes: &[u64]) -> Self {
        let mut tree = Self::build(primes, 0);
        tree.invert(&BigInt::one());
        tree
    }

    fn build(primes: &[u64], first: usize) -> Self {
        if primes.len() > CRT_LEAF_PRIMES {
            let (left, right) = primes.split_at(primes.len() / 2);
            let halves = [Self::build(left, first), Self::build(right, first + left.len())];
            let modulus = integer::mul(&halves[0].modulus, &halves[1].modulus);
            return Self { modulus, node: Node::Branch(Box::new(halves)) };
        }
        let modulus = product(primes);
        let (rows, width) = (modulus.bits() as usize / 64 + 1, primes.len() + 1);
        let cofactors = primes.iter().map(|&prime| &modulus / prime);
        let mut limbs = vec![0; rows * width];
        for (column, value) in
            cofactors.chain([(BigInt::one() << (64 * rows)) - &modulus]).enumerate()
        {
            limbs[column..]
                .iter_mut()
                .step_by(width)
                .zip(value.iter_u64_digits())
                .for_each(|(a, b)| *a = b);
        }
        let primes =
            primes.iter().map(|&prime| (Field::new(prime), 0, 1.0 / prime as f64)).collect();
        Self { modulus, node: Node::Leaf(Leaf { first, primes, limbs }) }
    }

    /// Sets the inverses, given the product of the primes outside this node.
    fn invert(&mut self, outside: &BigInt) {
        let outside = integer::modulo(outside, &self.modulus);
        match &mut self.node {
            Node::Branch(halves) => {
                let [left, right] = &mut **halves;
                left.invert(&integer::mul(&outside, &right.modulus));
                right.invert(&integer::mul(&outside, &left.modulus));
            }
            Node::Leaf(leaf) => {
                for (field, inverse, _) in &mut leaf.primes {
                    let cofactor = field.mul(
                        field.reduce(&outside),
                        field.reduce(&(&self.modulus / field.modulus())),
                    );
                    *inverse = field.inv(cofactor).expect("the primes are distinct");
                }
            }
        }
    }

    /// The number with residue `images[i][index]` modulo prime i: the one of least magnitude, if
    /// that is below 0.49 times the modulus. `scratch` saves allocations.
    pub fn combine(&self, images: &[Vec<u64>], index: usize, scratch: &mut Vec<u64>) -> BigInt {
        match &self.node {
            Node::Leaf(leaf) => leaf.combine(images, index, scratch),
            Node::Branch(halves) => {
                let [left, right] =
                    halves.each_ref().map(|half| half.combine(images, index, scratch));
                let sum = integer::mul(&left, &halves[1].modulus)
                    + integer::mul(&right, &halves[0].modulus);
                integer::balanced_mod(&sum, &self.modulus)
            }
        }
    }
}

impl Leaf {
    fn combine(&self, images: &[Vec<u64>], index: usize, scratch: &mut Vec<u64>) -> BigInt {
        let width = self.primes.len() + 1;
        scratch.resize(width + self.limbs.len() / width, 0);
        let (weights, limbs) = scratch.split_at_mut(width);
        // Σ c_i/p_i, rounded, is the multiple of the modulus to take away.
        let mut multiple = 0.5;
        for ((weight, &(field, inverse, reciprocal)), image) in
            weights.iter_mut().zip(&self.primes).zip(&images[self.first..])
        {
            *weight = field.mul(image[index], inverse);
            multiple += *weight as i64 as f64 * reciprocal;
        }
        weights[width - 1] = multiple as u64;
        // Weights have 50 bits, so a row's sum fits.
        let (weights, table) = (&*weights, &self.limbs[..]);
        // Processors with the SIMD path also have a faster wide product.
        with_lanes!(Plain::new([1; 4]), |_lanes| dot_rows(table, weights, limbs))
    }
}

/// The number whose limbs, before carrying, are the rows of `table` times `weights`.
#[inline(always)]
fn dot_rows(table: &[u64], weights: &[u64], limbs: &mut [u64]) -> BigInt {
    let (pairs, last) = weights.as_chunks::<2>();
    let mut carry = 0u128;
    for (limb, row) in limbs.iter_mut().zip(table.chunks_exact(weights.len())) {
        // Two sums, so that neither waits for the other's carries.
        let mut sums =
            [carry >> 64, last.first().map_or(0, |&weight| wide(weight, row[row.len() - 1]))];
        for (a, b) in row.as_chunks::<2>().0.iter().zip(pairs) {
            sums = [sums[0].wrapping_add(wide(a[0], b[0])), sums[1].wrapping_add(wide(a[1], b[1]))];
        }
        carry = sums[0].wrapping_add(sums[1]);
        *limb = carry as u64;
    }
    from_twos_complement(limbs)
}
