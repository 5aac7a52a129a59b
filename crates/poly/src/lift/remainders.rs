//! The Chinese remainder theorem for many numbers over the same primes.

use num_bigint::BigInt;
use num_traits::One;

use super::table::Table;
use crate::arith::integer;
use crate::base::tuning::{CRT_LEAF_PRIMES, PARALLEL_MIN_WORK};

/// The product of some primes.
pub fn product(primes: &[u64]) -> BigInt {
    if primes.len() <= 32 {
        return primes.iter().fold(BigInt::one(), |product, &prime| product * prime);
    }
    let (left, right) = primes.split_at(primes.len() / 2);
    integer::mul(&product(left), &product(right))
}

/// A leaf's table takes 13 bytes for each pair of its primes, which only many numbers repay.
pub fn leaf_primes(count: usize) -> usize {
    count.clamp(CRT_LEAF_PRIMES / 8, CRT_LEAF_PRIMES)
}

/// Runs the jobs for the two halves of so many `primes`, at some 2000 word operations a prime.
fn both<T: Send>(
    primes: usize,
    left: impl FnOnce() -> T + Send,
    right: impl FnOnce() -> T + Send,
) -> (T, T) {
    if 2e3 * primes as f64 > PARALLEL_MIN_WORK {
        rayon::join(left, right)
    } else {
        (left(), right())
    }
}

/// A product tree. With M the product of all primes, a number is Σ c_i·M/p_i, where c_i is its
/// residue over M/p_i; a node sums that over its own primes, leaving out the others' product.
pub struct Remainders {
    pub modulus: BigInt,
    node: Node,
}

enum Node {
    Leaf(Table),
    /// The place of the second half's first prime, and the halves.
    Branch(usize, Box<[Remainders; 2]>),
}

impl Remainders {
    /// A tree that suits `count` numbers.
    pub fn new(primes: &[u64], count: usize) -> Self {
        let mut tree = Self::build(primes, leaf_primes(count));
        tree.invert(primes, &BigInt::one());
        tree
    }

    fn build(primes: &[u64], leaf: usize) -> Self {
        if primes.len() <= leaf {
            return Self { modulus: product(primes), node: Node::Leaf(Table::default()) };
        }
        let (left, right) = primes.split_at(primes.len() / 2);
        let halves: [Self; 2] =
            both(primes.len(), || Self::build(left, leaf), || Self::build(right, leaf)).into();
        let modulus = integer::mul(&halves[0].modulus, &halves[1].modulus);
        Self { modulus, node: Node::Branch(left.len(), Box::new(halves)) }
    }

    /// Fills the tables, given the product of the primes outside this node.
    fn invert(&mut self, primes: &[u64], outside: &BigInt) {
        let outside = integer::modulo(outside, &self.modulus);
        match &mut self.node {
            Node::Branch(middle, halves) => {
                let [left, right] = &mut **halves;
                let (early, late) = primes.split_at(*middle);
                let moduli = [left.modulus.clone(), right.modulus.clone()];
                both(
                    primes.len(),
                    || left.invert(early, &integer::mul(&outside, &moduli[1])),
                    || right.invert(late, &integer::mul(&outside, &moduli[0])),
                );
            }
            Node::Leaf(table) => *table = Table::new(primes, &self.modulus, &outside),
        }
    }

    /// Sets `values[k]` to the number with residue `images[i][first + k]` modulo prime i: the one
    /// of least magnitude, if that is below 0.49 times the modulus.
    pub fn combine(&self, images: &[Vec<u64>], first: usize, values: &mut [BigInt]) {
        match &self.node {
            Node::Leaf(table) => table.combine(images, first, values),
            Node::Branch(middle, halves) => {
                let ([left, right], mut others) = (&**halves, vec![BigInt::ZERO; values.len()]);
                both(
                    images.len(),
                    || left.combine(&images[..*middle], first, values),
                    || right.combine(&images[*middle..], first, &mut others),
                );
                for (value, other) in values.iter_mut().zip(&others) {
                    let sum =
                        integer::mul(value, &right.modulus) + integer::mul(other, &left.modulus);
                    *value = integer::balanced_mod(&sum, &self.modulus);
                }
            }
        }
    }
}
