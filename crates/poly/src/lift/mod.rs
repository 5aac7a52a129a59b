//! The multimodular loop: exact results from images modulo word-size primes.
//!
//! A job supplies its image modulo a prime, and either a proved bound on the result or an exact
//! check of it. The list of primes is fixed, and an input that aims at it only costs more primes.
//!
//! # Why every lift ends
//!
//! Each job proves two bounds: the product of its unlucky primes is at most 2^U, and its results
//! are fractions whose numerators and common denominator are at most 2^H. Primes of one rank whose
//! product passes 2^U are not all unlucky, so that rank is the true one. Once the product also
//! passes 2^(2H + 64), a fraction is determined by its residue, no shortcut of [`Lifted`] can hide
//! it, and the check must accept. The loop never goes further: to pass either bound is a bug.

mod block;
pub mod fractions;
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
pub use remainders::leaf_primes;
use remainders::product;

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::base::tuning::{PARALLEL_MIN_WORK, REDUCTION_MAX_PRIMES, REMAINDER_TREE_MIN_LIMBS};

/// A prime, and each list of inputs modulo it.
pub type Reduction = (Field, Vec<Vec<u64>>);

/// A rank and residues, or `None` for a prime that is of no use.
///
/// Only images of the highest rank seen are kept, and images of equal rank must have equally many
/// residues. A prime is unlucky if it does not give the highest rank there is.
pub type Image<R> = Option<(R, Vec<u64>)>;

/// Bits beyond twice the height, which cover the margins that [`Lifted`] asks for.
pub const SPARE_BITS: f64 = 64.0;

const TOO_MANY_UNLUCKY: &str = "a lift met too many unlucky primes for its proved bound";

/// The bits of the longest of these numbers.
pub fn height(values: &[BigInt]) -> f64 {
    values.iter().map(BigInt::bits).max().unwrap_or(0) as f64
}

/// Hadamard's bound, in bits, on a determinant of up to `size` rows with entries up to 2^`bits`.
pub fn minor_bits(size: usize, bits: f64) -> f64 {
    size as f64 * (bits + f64::from(size.max(1).ilog2() + 1) / 2.0)
}

/// A job for the loop.
#[derive(Clone, Copy)]
pub struct Lift<'a> {
    task: &'static str,
    inputs: &'a [&'a [BigInt]],
    /// Word operations per prime.
    work: f64,
    /// Bits that the modulus must have before the first check.
    min_bits: f64,
    /// Residues per image, as far as they are known ahead.
    outputs: usize,
    /// A bound on the bits of the product of all unlucky primes.
    unlucky_bits: f64,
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

/// The images of the highest rank so far.
struct Kept<R> {
    rank: Option<R>,
    primes: Vec<u64>,
    images: Vec<Vec<u64>>,
    /// The bits of the product of the primes.
    bits: f64,
    /// The count of primes that were offered, kept or not.
    tried: usize,
}

impl<R: Ord> Kept<R> {
    fn new() -> Self {
        Self { rank: None, primes: Vec::new(), images: Vec::new(), bits: 0.0, tried: 0 }
    }

    fn offer(&mut self, prime: u64, image: Image<R>) {
        self.tried += 1;
        let Some((rank, residues)) = image.filter(|image| Some(&image.0) >= self.rank.as_ref())
        else {
            return;
        };
        if Some(&rank) > self.rank.as_ref() {
            *self = Self { rank: Some(rank), tried: self.tried, ..Self::new() };
        }
        self.primes.push(prime);
        self.images.push(residues);
        self.bits += (prime as f64).log2();
    }
}

impl<'a> Lift<'a> {
    /// A job on `inputs` whose image takes `work` word operations.
    pub fn new(
        task: &'static str,
        inputs: &'a [&'a [BigInt]],
        work: f64,
        context: &'a Context,
    ) -> Self {
        Self { task, inputs, work, min_bits: 0.0, outputs: 0, unlucky_bits: 0.0, context }
    }

    /// Says that some primes are unlucky, and proves that their product is at most 2^`bits`.
    #[must_use]
    pub fn unlucky(self, bits: f64) -> Self {
        Self { unlucky_bits: bits, ..self }
    }

    /// Puts off the first check until it can see so many `outputs` of magnitude up to 2^`bits`.
    #[must_use]
    pub fn expecting(self, outputs: usize, bits: f64) -> Self {
        Self { outputs, min_bits: bits + 2.0, ..self }
    }

    /// So many integer `outputs`, whose magnitudes are proved to be at most 2^`bits`. An unlucky
    /// prime must give no image.
    pub fn by_bound(
        &self,
        outputs: usize,
        bits: f64,
        image: impl Fn(Field, &[Vec<u64>]) -> Option<Vec<u64>> + Sync,
    ) -> Result<Vec<BigInt>> {
        Ok(self.by_bound_if_any(outputs, bits, image)?.expect(TOO_MANY_UNLUCKY))
    }

    /// As [`by_bound`](Self::by_bound), for a result that may not exist: `None` once more primes
    /// have given no image than could be unlucky if it did.
    pub fn by_bound_if_any(
        &self,
        outputs: usize,
        bits: f64,
        image: impl Fn(Field, &[Vec<u64>]) -> Option<Vec<u64>> + Sync,
    ) -> Result<Option<Vec<BigInt>>> {
        let image = |group: &[Reduction]| vec![image(group[0].0, &group[0].1).map(|r| ((), r))];
        self.expecting(outputs, bits).integers(1, &image)
    }

    /// As [`by_bound`](Self::by_bound), for an image that takes four primes in a vector's lanes.
    pub fn by_bound_in_lanes(
        &self,
        outputs: usize,
        bits: f64,
        image: impl Fn(&[Reduction; 4]) -> [Option<Vec<u64>>; 4] + Sync,
    ) -> Result<Vec<BigInt>> {
        let image = |group: &[Reduction]| {
            image(group.try_into().expect("four primes")).map(|r| Some(((), r?))).into()
        };
        Ok(self.expecting(outputs, bits).integers(4, &image)?.expect(TOO_MANY_UNLUCKY))
    }

    /// Doubles the primes until `check` accepts, as it must accept the true result. That is proved
    /// to have numerators and a common denominator of at most 2^`height`; a loose bound costs nothing.
    pub fn by_check<R: Ord + Send, T>(
        &self,
        height: f64,
        image: impl Fn(Field, &[Vec<u64>]) -> Image<R> + Sync,
        check: impl FnMut(&R, &Lifted) -> Result<Option<T>>,
    ) -> Result<T> {
        self.search(height, 1, &|group: &[Reduction]| vec![image(group[0].0, &group[0].1)], check)
    }

    /// As [`by_check`](Self::by_check), for an image that takes four primes in a vector's lanes.
    pub fn by_check_in_lanes<R: Ord + Send, T>(
        &self,
        height: f64,
        image: impl Fn(&[Reduction; 4]) -> [Image<R>; 4] + Sync,
        check: impl FnMut(&R, &Lifted) -> Result<Option<T>>,
    ) -> Result<T> {
        let image = |group: &[Reduction]| image(group.try_into().expect("four primes")).into();
        self.search(height, 4, &image, check)
    }

    fn integers(
        &self,
        width: usize,
        image: &(impl Fn(&[Reduction]) -> Vec<Image<()>> + Sync),
    ) -> Result<Option<Vec<BigInt>>> {
        let mut kept = Kept::new();
        let is_complete = self.gather(&mut kept, self.min_bits, width, image)?;
        Ok(is_complete.then(|| Lifted::new(&kept.primes, kept.images).integers()))
    }

    fn search<R: Ord + Send, T>(
        &self,
        height: f64,
        width: usize,
        image: &(impl Fn(&[Reduction]) -> Vec<Image<R>> + Sync),
        mut check: impl FnMut(&R, &Lifted) -> Result<Option<T>>,
    ) -> Result<T> {
        let enough = self.unlucky_bits.max(2.0 * height) + SPARE_BITS;
        let (mut kept, mut wanted) = (Kept::new(), self.min_bits.max(1.0));
        loop {
            assert!(self.gather(&mut kept, wanted, width, image)?, "{TOO_MANY_UNLUCKY}");
            let lifted = Lifted::new(&kept.primes, kept.images);
            if let Some(result) = check(kept.rank.as_ref().expect("there is an image"), &lifted)? {
                return Ok(result);
            }
            assert!(kept.bits < enough, "{} did not end within its proved bound", self.task);
            kept.images = lifted.into_images();
            wanted = enough.min(2.0 * PRIME_BITS * kept.primes.len() as f64);
        }
    }

    /// Takes further primes until those that are kept have the `wanted` bits. Returns false if
    /// more are dropped than can be unlucky.
    fn gather<R: Ord + Send>(
        &self,
        kept: &mut Kept<R>,
        wanted: f64,
        width: usize,
        image: &(impl Fn(&[Reduction]) -> Vec<Image<R>> + Sync),
    ) -> Result<bool> {
        let limbs = |value: &BigInt| value.iter_u64_digits().len().min(REMAINDER_TREE_MIN_LIMBS);
        let limbs: usize = self.inputs.iter().copied().flatten().map(limbs).sum();
        let values: usize = self.inputs.iter().map(|list| list.len()).sum();
        let (work, mean_limbs) = (self.work + cost::reducing(values, limbs), limbs / values.max(1));
        while kept.bits < wanted {
            let count = ((wanted - kept.bits) / (PRIME_BITS + 0.95)).ceil();
            let outputs = kept.images.first().map_or(self.outputs, Vec::len);
            let total = kept.tried as f64 + count;
            self.context.admit(cost::crt(outputs, total) + Cost::work(total * work))?;
            let fresh: Vec<u64> =
                (kept.tried..).take((count as usize).next_multiple_of(width)).map(prime).collect();
            let (done, total) = (kept.tried as u64, (kept.tried + fresh.len()) as u64);
            self.context.report(self.task, done, Some(total))?;
            let parallel = fresh.len() > width && count * work > PARALLEL_MIN_WORK;
            let threads = if parallel { rayon::current_num_threads() } else { 1 };
            // A batch's residues take no more memory than the inputs do.
            let batch = fresh.len().div_ceil(2 * threads).min(mean_limbs);
            let batch = batch.clamp(width, REDUCTION_MAX_PRIMES);
            let round = Round { image, width, batch, parallel, done: done.into(), total };
            for (&prime, image) in fresh.iter().zip(self.images(&round, &fresh, self.inputs)?) {
                kept.offer(prime, image);
            }
            if PRIME_BITS * (kept.tried - kept.primes.len()) as f64 > self.unlucky_bits {
                return Ok(false);
            }
        }
        Ok(true)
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
