//! The multimodular loop: exact results from images modulo word-size primes.
//!
//! A job supplies its image modulo a prime, and either a proved bound on the result or an exact
//! check of it. The list of primes is fixed, and an input that aims at it only costs more primes.

mod block;
pub mod interpolate;
mod lifted;
mod primes;
mod reduce;
mod remainders;
mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigInt;

pub use lifted::Lifted;
pub use primes::{MAX_TRANSFORM_LEN, PRIME_BITS, prime};
use reduce::reduce_by_each;
use remainders::{leaf_primes, product};

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::base::tuning::{PARALLEL_MIN_WORK, REDUCTION_MAX_PRIMES, REMAINDER_TREE_MIN_LIMBS};

/// A prime, and each list of inputs modulo it.
pub type Reduction = (Field, Vec<Vec<u64>>);

/// A rank and residues, or `None` for a prime that is of no use.
///
/// Only images of the highest rank seen are kept. All but finitely many primes must give the
/// highest rank there is, and images of equal rank must have equally many residues.
pub type Image<R> = Option<(R, Vec<u64>)>;

/// A job for the loop.
pub struct Lift<'a> {
    task: &'static str,
    inputs: &'a [&'a [BigInt]],
    /// Word operations per prime.
    work: f64,
    /// Bits that the modulus must have before the first check.
    min_bits: f64,
    /// Residues per image, as far as they are known ahead.
    outputs: usize,
    context: &'a Context,
}

/// One round of primes, taken `width` at a time.
struct Round<'a, F> {
    image: &'a F,
    width: usize,
    /// Primes that share a pass over the inputs, on one thread.
    batch: usize,
    parallel: bool,
    done: AtomicU64,
    total: u64,
}

impl<'a> Lift<'a> {
    /// A job on `inputs` whose image takes `work` word operations.
    pub fn new(
        task: &'static str,
        inputs: &'a [&'a [BigInt]],
        work: f64,
        context: &'a Context,
    ) -> Self {
        Self { task, inputs, work, min_bits: 0.0, outputs: 0, context }
    }

    /// Says that there are so many `outputs`, of magnitude at most 2^`bits`. The first check then
    /// already sees their true values.
    #[must_use]
    pub fn bound(self, outputs: usize, bits: f64) -> Self {
        Self { outputs, min_bits: bits + 2.0, ..self }
    }

    /// Doubles the primes until `check` accepts.
    pub fn checked<R: Ord + Send, T>(
        &self,
        image: impl Fn(Field, &[Vec<u64>]) -> Image<R> + Sync,
        check: impl FnMut(&R, &Lifted) -> Result<Option<T>>,
    ) -> Result<T> {
        self.run(1, &|group: &[Reduction]| vec![image(group[0].0, &group[0].1)], check)
    }

    /// As [`checked`](Self::checked), for an image that takes four primes in the lanes of a vector.
    pub fn checked_in_lanes<R: Ord + Send, T>(
        &self,
        image: impl Fn(&[Reduction; 4]) -> [Image<R>; 4] + Sync,
        check: impl FnMut(&R, &Lifted) -> Result<Option<T>>,
    ) -> Result<T> {
        let image = |group: &[Reduction]| image(group.try_into().expect("four primes")).into();
        self.run(4, &image, check)
    }

    fn run<R: Ord + Send, T>(
        &self,
        width: usize,
        image: &(impl Fn(&[Reduction]) -> Vec<Image<R>> + Sync),
        mut check: impl FnMut(&R, &Lifted) -> Result<Option<T>>,
    ) -> Result<T> {
        let (mut best, mut primes, mut images) = (None, Vec::new(), Vec::<Vec<u64>>::new());
        let limbs = |value: &BigInt| (value.bits() as usize / 64).min(REMAINDER_TREE_MIN_LIMBS);
        let limbs: usize = self.inputs.iter().copied().flatten().map(limbs).sum();
        let values: usize = self.inputs.iter().map(|list| list.len()).sum();
        let (work, mean_limbs) = (self.work + (limbs + 4 * values) as f64, limbs / values.max(1));
        let (mut used, mut wanted) = (0, self.min_bits.max(1.0));
        let bits = |primes: &[u64]| primes.iter().map(|&p| (p as f64).log2()).sum::<f64>();
        loop {
            while bits(&primes) < wanted {
                let count = ((wanted - bits(&primes)) / (PRIME_BITS + 0.95)).ceil();
                let outputs = images.first().map_or(self.outputs, Vec::len) as f64;
                let total = used as f64 + count;
                // Each prime must be found, and joins each output and the tree's own numbers.
                let lifting = 8e3
                    + (outputs + 10.0)
                        * (total.min(128.0) + 200.0 * (total / 128.0).log2().max(0.2));
                let bytes = 20.0 * outputs + 200.0 + 13.0 * leaf_primes(outputs as usize) as f64;
                self.context.afford(total * bytes, total * (work + lifting))?;
                let fresh: Vec<u64> =
                    (used..).take((count as usize).next_multiple_of(width)).map(prime).collect();
                let (done, total) = (used as u64, (used + fresh.len()) as u64);
                self.context.report(self.task, done, Some(total))?;
                let parallel = fresh.len() > width && count * work > PARALLEL_MIN_WORK;
                let threads = if parallel { rayon::current_num_threads() } else { 1 };
                // A batch's residues take no more memory than the inputs do.
                let batch = fresh.len().div_ceil(2 * threads).min(mean_limbs);
                let batch = batch.clamp(width, REDUCTION_MAX_PRIMES);
                let round = Round { image, width, batch, parallel, done: done.into(), total };
                used += fresh.len();
                for (&prime, image) in fresh.iter().zip(self.images(&round, &fresh, self.inputs)?) {
                    let Some((rank, residues)) =
                        image.filter(|image| Some(&image.0) >= best.as_ref())
                    else {
                        continue;
                    };
                    if Some(&rank) > best.as_ref() {
                        (best, primes, images) = (Some(rank), Vec::new(), Vec::new());
                    }
                    primes.push(prime);
                    images.push(residues);
                }
            }
            let lifted = Lifted::new(&primes, images);
            if let Some(result) = check(best.as_ref().expect("there is an image"), &lifted)? {
                return Ok(result);
            }
            (images, wanted) = (lifted.into_images(), 2.0 * PRIME_BITS * primes.len() as f64);
        }
    }

    /// The images for `primes`. Long inputs go down a remainder tree as the primes are halved.
    fn images<R: Send>(
        &self,
        round: &Round<impl Fn(&[Reduction]) -> Vec<Image<R>> + Sync>,
        primes: &[u64],
        inputs: &[&[BigInt]],
    ) -> Result<Vec<Image<R>>> {
        if primes.len() <= round.batch {
            let mut images = Vec::with_capacity(primes.len());
            for group in reductions(primes, inputs).chunks(round.width) {
                images.extend((round.image)(group));
                let before = round.done.fetch_add(round.width as u64, Ordering::Relaxed);
                self.context.report(self.task, before + round.width as u64, Some(round.total))?;
            }
            return Ok(images);
        }
        let (left, right) = primes.split_at((primes.len() / round.width / 2) * round.width);
        let half = |primes: &[u64]| {
            let is_long = |value: &BigInt| value.iter_u64_digits().len() > primes.len();
            if primes.len() < REMAINDER_TREE_MIN_LIMBS / 2
                || !inputs.iter().copied().flatten().any(is_long)
            {
                return self.images(round, primes, inputs);
            }
            let modulus = product(primes);
            let reduce = |list: &&[BigInt]| {
                list.iter().map(|value| integer::div_rem(value, &modulus).1).collect()
            };
            let reduced: Vec<Vec<BigInt>> = inputs.iter().map(reduce).collect();
            self.images(round, primes, &reduced.iter().map(Vec::as_slice).collect::<Vec<_>>())
        };
        let (left, right) = if round.parallel {
            rayon::join(|| half(left), || half(right))
        } else {
            (half(left), half(right))
        };
        Ok(left?.into_iter().chain(right?).collect())
    }
}

fn reductions(primes: &[u64], inputs: &[&[BigInt]]) -> Vec<Reduction> {
    let fields: Vec<Field> = primes.iter().map(|&prime| Field::new(prime)).collect();
    let mut reductions: Vec<Reduction> = fields.iter().map(|&field| (field, Vec::new())).collect();
    for list in inputs {
        for (reduction, residues) in reductions.iter_mut().zip(reduce_by_each(&fields, list)) {
            reduction.1.push(residues);
        }
    }
    reductions
}
