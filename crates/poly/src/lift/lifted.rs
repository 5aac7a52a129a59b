//! From images to the numbers that a check sees.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigInt;
use rayon::prelude::*;

use super::block::BLOCK;
use super::fractions::{SETTLED_MARGIN, offer_fractions};
use super::remainders::Remainders;
use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::tuning::{CRT_RUN_LEN, PARALLEL_MIN_WORK};
use crate::modp::fp;

/// The images so far, all of one rank.
pub struct Lifted {
    primes: Vec<u64>,
    remainders: Arc<Remainders>,
    images: Vec<Vec<u64>>,
}

impl Lifted {
    pub(super) fn new(primes: &[u64], images: Vec<Vec<u64>>) -> Self {
        let remainders = Remainders::shared(primes, images[0].len());
        Self { primes: primes.to_vec(), remainders, images }
    }

    pub(super) fn into_images(self) -> Vec<Vec<u64>> {
        self.images
    }

    /// The bits of the product of the primes.
    pub fn bits(&self) -> u64 {
        self.remainders.modulus.bits()
    }

    /// Whether these lifted numbers are so far below the modulus that they are likely complete.
    pub fn is_settled(&self, values: &[BigInt]) -> bool {
        values.iter().all(|value| value.bits() + SETTLED_MARGIN <= self.bits())
    }

    /// The integers of least magnitude with these images.
    pub fn integers(&self) -> Vec<BigInt> {
        self.combine(&self.images)
    }

    /// The same for the given `places`, after dividing by a number that no prime divides.
    pub fn quotients(&self, places: Range<usize>, divisor: &BigInt) -> Vec<BigInt> {
        let divide = |(&prime, image): (&u64, &Vec<u64>)| {
            let field = Field::new(prime);
            let inverse = field.inv(field.reduce(divisor)).expect("the divisor is a unit");
            fp::scaled(field, &image[places.clone()], inverse)
        };
        self.combine(&self.primes.iter().zip(&self.images).map(divide).collect::<Vec<_>>())
    }

    fn combine(&self, images: &[Vec<u64>]) -> Vec<BigInt> {
        let (count, primes) = (images[0].len(), images.len());
        let mut values = vec![BigInt::ZERO; count];
        let run = (count / 16).next_multiple_of(BLOCK).clamp(BLOCK, CRT_RUN_LEN);
        let combine = |(number, values): (usize, &mut [BigInt])| {
            self.remainders.combine(images, number * run, values);
        };
        if primes > 1 && (count * primes * primes.min(200)) as f64 > PARALLEL_MIN_WORK {
            values.par_chunks_mut(run).enumerate().for_each(combine);
        } else {
            values.chunks_mut(run).enumerate().for_each(combine);
        }
        values
    }

    /// Offers `check` small fractions with these images, as numerators over one positive
    /// denominator, if there seem to be such. It may be called twice.
    pub fn fractions<T>(
        &self,
        check: impl FnMut(Vec<BigInt>, BigInt) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let count = self.images[0].len();
        // A lift that is incomplete mostly shows it within the first block.
        let block = |first: usize| {
            let mut values = vec![BigInt::ZERO; BLOCK.min(count - first)];
            self.remainders.combine(&self.images, first, &mut values);
            values
        };
        let residues = || (0..count).step_by(BLOCK).flat_map(block);
        offer_fractions(residues, &self.remainders.modulus, check)
    }
}
