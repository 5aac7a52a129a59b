//! The Chinese remainder theorem for many numbers over the same primes.

use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;
use num_traits::One;

use super::prime;
use super::table::Table;
use crate::arith::word::{Field, wide};
use crate::arith::{integer, small};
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
    count.clamp(CRT_LEAF_PRIMES / 16, CRT_LEAF_PRIMES)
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
    /// A lone prime.
    Prime(Field),
    /// Two primes, and the inverse of the first modulo the second (Garner, 1959).
    Pair(u64, Field, u64),
    Leaf(Table),
    /// The place of the second half's first prime, and the halves.
    Branch(usize, Box<[Remainders; 2]>),
}

impl Remainders {
    /// As [`new`](Self::new). Those of the first few primes, which most lifts use, are kept.
    pub fn shared(primes: &[u64], count: usize) -> Arc<Self> {
        static KEPT: [OnceLock<Arc<Remainders>>; CRT_LEAF_PRIMES / 8] =
            [const { OnceLock::new() }; CRT_LEAF_PRIMES / 8];
        let make = |count| Arc::new(Self::new(primes, count));
        let last = primes.len() - 1;
        // The primes descend, so none was dropped if the last is in its place.
        match KEPT.get(last).filter(|_| primes[last] == prime(last)) {
            Some(kept) => kept.get_or_init(|| make(CRT_LEAF_PRIMES)).clone(),
            None => make(count),
        }
    }

    /// A tree that suits `count` numbers.
    pub fn new(primes: &[u64], count: usize) -> Self {
        let node = match *primes {
            [prime] => Node::Prime(Field::new(prime)),
            [first, second] => {
                let field = Field::new(second);
                let inverse = field.inv(field.reduce_word(first));
                Node::Pair(first, field, inverse.expect("the primes are distinct"))
            }
            _ => {
                let mut tree = Self::build(primes, leaf_primes(count));
                tree.invert(primes, &BigInt::one());
                return tree;
            }
        };
        Self { modulus: product(primes), node }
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
            node => *node = Node::Leaf(Table::new(primes, &self.modulus, &outside)),
        }
    }

    /// Sets `values[k]` to the number with residue `images[i][first + k]` modulo prime i: the one
    /// of least magnitude, if that is below 0.49 times the modulus.
    pub fn combine(&self, images: &[Vec<u64>], first: usize, values: &mut [BigInt]) {
        match &self.node {
            Node::Prime(field) => {
                let pairs = values.iter_mut().zip(&images[0][first..]);
                pairs.for_each(|(value, &residue)| *value = small::integer(field.least(residue)));
            }
            &Node::Pair(prime, field, inverse) => {
                let modulus = wide(prime, field.modulus()) as i128;
                for (value, place) in values.iter_mut().zip(first..) {
                    let (low, other) = (images[0][place], images[1][place]);
                    let high = field.mul(field.sub(other, field.reduce_word(low)), inverse);
                    let sum = wide(high, prime) as i128 + i128::from(low);
                    *value = small::wide_integer(sum - modulus * i128::from(2 * sum > modulus));
                }
            }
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
