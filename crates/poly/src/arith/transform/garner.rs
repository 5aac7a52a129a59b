//! Convolutions over the integers, from up to four fixed primes.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use super::lanes::{Lanes, MAX_PRIME, Quad, to_integer, with_wide_lanes};
use super::{Buffer, RUN, Shape, Transform, balanced, quads_around, residues_of_sum};
use crate::arith::montgomery::Montgomery;
use crate::arith::word::Field;
use crate::base::tuning::CARRY_RUN_LIMBS;

/// The four largest primes that lanes can hold with transforms of length 2^36.
pub static PRIMES: LazyLock<[u64; 4]> = LazyLock::new(|| {
    let candidates = (1..=MAX_PRIME >> 36).rev().map(|k| k << 36 | 1);
    let mut primes = candidates.filter(|&n| crate::arith::primes::is_prime(n));
    from_fn(|_| primes.next().expect("there are hundreds"))
});

/// Each has more bits than this.
const PRIME_BITS: f64 = 49.97;

/// The largest prime for 32-bit lanes with transforms of length 2^18. It can stand last.
const NARROW_PRIME: u64 = (1 << 30) - (1 << 18) + 1;

/// Entry (i, j) is 1/(p_j·…·p_(i−1)), for j ≤ i: modulo p_i, and modulo the narrow prime.
static INVERSES: LazyLock<[[[u64; 4]; 2]; 4]> = LazyLock::new(|| {
    from_fn(|i| {
        [PRIMES[i], NARROW_PRIME].map(Field::new).map(|field| {
            let product = |j: usize| (j..i).fold(1, |product, k| field.mul(product, PRIMES[k]));
            from_fn(|j| field.inv(product(j)).expect("the primes differ"))
        })
    })
});

/// How many primes recover a signed sum of `terms` products of `bits` bits.
pub fn primes_needed(bits: u64, terms: usize) -> usize {
    // The spare tenth keeps the top digit clear of ±p/2.
    ((bits as f64 + (terms.max(1) as f64).log2() + 1.1) / PRIME_BITS).ceil() as usize
}

/// The transform modulo prime number `index`.
pub fn transform(index: usize, shape: Shape) -> Transform {
    Transform::new(PRIMES[index], shape).expect("no machine holds a longer transform")
}

/// The cheapest transforms that recover a sum of two products of residues of this `modulus`.
pub fn transforms_for(modulus: u64, shape: Shape) -> Vec<Transform> {
    let (bits, terms) = (2.0 * (modulus as f64).log2(), 2 * shape.size);
    let primes = primes_needed(bits.ceil() as u64, terms);
    let last_bits = bits + f64::from(terms.ilog2()) + 1.1 - PRIME_BITS * (primes - 1) as f64;
    // Its lanes take residues up to twice the prime.
    let narrow = (modulus <= 2 * NARROW_PRIME && last_bits < 29.99)
        .then(|| Transform::new(NARROW_PRIME, shape).filter(Transform::is_narrow));
    let last = narrow.flatten().unwrap_or_else(|| transform(primes - 1, shape));
    (0..primes - 1).map(|index| transform(index, shape)).chain([last]).collect()
}

/// Coefficients as d_0 + p_0·d_1 + p_0·p_1·d_2 + …, with digits of least magnitude (Garner, 1959).
pub struct Digits {
    /// For each prime so far, a list of quads, and where the run begins that has the window's start.
    digits: Vec<(Buffer, usize)>,
    primes: usize,
    window: Range<usize>,
}

impl Digits {
    pub fn new(window: Range<usize>, primes: usize) -> Self {
        Self { digits: Vec::with_capacity(primes), primes, window }
    }

    /// The places of the window in [`quads`](Self::quads).
    fn places(&self) -> Range<usize> {
        self.window.start % RUN..self.window.start % RUN + self.window.len()
    }

    #[inline(always)]
    fn quads(&self, prime: usize) -> &[Quad] {
        &self.digits[prime].0[self.digits[prime].1..]
    }

    /// Takes the product of spectra modulo the next prime, and leaves anything in its place.
    pub fn push(&mut self, transform: &Transform, product: &mut Buffer) {
        let quads = quads_around(&self.window);
        if transform.is_narrow() {
            let residues = transform.residues(product, 4 * quads.start..4 * quads.end);
            *product = Buffer::new(transform.shape.size / 4);
            let pairs = product[quads.clone()].iter_mut().zip(residues.as_chunks().0);
            pairs.for_each(|(quad, words)| *quad = Quad::of_words(words));
        } else {
            transform.backward(product);
        }
        match self.digits.len() {
            0 => self.solve::<0>(transform, &mut product[quads.clone()]),
            1 => self.solve::<1>(transform, &mut product[quads.clone()]),
            2 => self.solve::<2>(transform, &mut product[quads.clone()]),
            _ => self.solve::<3>(transform, &mut product[quads.clone()]),
        }
        // A long buffer serves the next prime, and only its window is kept.
        self.digits.push(match product.is_reusable() || self.digits.len() + 1 == self.primes {
            true => (std::mem::take(product), quads.start),
            false => (product[quads].into(), 0),
        });
    }

    /// Replaces residues modulo prime `N`, as the transform has scaled them, by digit `N`.
    fn solve<const N: usize>(&self, transform: &Transform, residues: &mut [Quad]) {
        let (field, inverses) =
            (transform.field(), &INVERSES[N][usize::from(transform.is_narrow())]);
        let unscaling = if transform.is_narrow() { 1 } else { transform.unscaling() };
        let factor = balanced(field, field.mul(unscaling, inverses[0]));
        let weights: [f64; N] = from_fn(|prime| balanced(field, inverses[prime]));
        let earlier: [&[Quad]; N] = from_fn(|prime| &self.quads(prime)[..residues.len()]);
        with_wide_lanes!(transform.moduli, |lanes| {
            for (place, slot) in lanes.slots(residues) {
                let mut digit = lanes.mul(lanes.read(slot), lanes.splat(factor));
                for k in 0..N {
                    let earlier = lanes.read(&earlier[k][place..]);
                    digit = digit - lanes.mul(earlier, lanes.splat(weights[k]));
                }
                lanes.write(lanes.reduce(digit), slot);
            }
        });
    }

    /// The digits of each coefficient of the window, for exactly `N` primes.
    #[inline(always)]
    fn coefficients<const N: usize>(&self) -> impl Iterator<Item = [i64; N]> {
        let places = self.places();
        let rows: [&[Quad]; N] = from_fn(|prime| &self.quads(prime)[..places.end.div_ceil(4)]);
        places.map(move |place| from_fn(|prime| to_integer(rows[prime][place >> 2].0[place & 3])))
    }

    /// The coefficients modulo a word.
    pub fn residues(&self, field: Field) -> Vec<u64> {
        match self.digits.len() {
            1 => self.residues_of::<1>(field),
            2 => self.residues_of::<2>(field),
            3 => self.residues_of::<3>(field),
            _ => self.residues_of::<4>(field),
        }
    }

    fn residues_of<const N: usize>(&self, field: Field) -> Vec<u64> {
        let mut weights = [1; N];
        for prime in 1..N {
            weights[prime] = field.mul(weights[prime - 1], PRIMES[prime - 1]);
        }
        if field.modulus() <= MAX_PRIME {
            return residues_of_sum(
                field,
                from_fn(|prime| self.quads(prime)),
                weights,
                self.places(),
            );
        }
        // A multiple of the modulus that outweighs any negative sum.
        let bias = i128::from(field.modulus()) << 52;
        let sums = |scale: u64| {
            let weights = weights.map(|weight| field.least(field.mul(weight, scale)));
            self.coefficients().map(move |d| weighted(d, weights, 0).wrapping_add(bias) as u128)
        };
        match Montgomery::new(field.modulus()) {
            Some(montgomery) => {
                sums(field.reduce_wide(1 << 64)).map(|sum| montgomery.reduce(sum)).collect()
            }
            None => sums(1).map(|sum| field.reduce_wide(sum)).collect(),
        }
    }

    /// Reads each `stride` coefficients as one number in base 2^64, and hands `emit` its place and
    /// its two's complement, two limbs longer.
    pub fn carry(&self, stride: usize, emit: impl FnMut(usize, &mut [u64])) {
        match self.digits.len() {
            1 => self.carry_of::<1>(stride, emit),
            2 => self.carry_of::<2>(stride, emit),
            3 => self.carry_of::<3>(stride, emit),
            _ => self.carry_of::<4>(stride, emit),
        }
    }

    fn carry_of<const N: usize>(&self, stride: usize, mut emit: impl FnMut(usize, &mut [u64])) {
        // The weights in three signed limbs. The coefficients fit 192 bits, so the top may wrap.
        let mut weights = [[0i64; N]; 3];
        weights[0][0] = 1;
        for prime in 1..N {
            let mut rest = 0;
            for limb in &mut weights {
                rest += i128::from(limb[prime - 1]) * i128::from(PRIMES[prime - 1]);
                limb[prime] = rest as i64;
                rest = (rest - i128::from(limb[prime])) >> 64;
            }
        }
        // Carrying a run of short numbers before building any lets the processor overlap them.
        let (count, run) = (self.window.len() / stride, CARRY_RUN_LIMBS.div_ceil(stride));
        let mut numbers = vec![0; run.min(count) * (stride + 2)];
        let mut coefficients = self.coefficients::<N>();
        for first in (0..count).step_by(run) {
            for limbs in numbers.chunks_exact_mut(stride + 2) {
                let mut carry = 0i128;
                for (limb, digits) in limbs[..stride].iter_mut().zip(&mut coefficients) {
                    // The first weight is 1, and weight k is below 2^(50k).
                    let sum = carry.wrapping_add(digits[0].into());
                    let sum = sum.wrapping_add(weighted(digits, weights[0], 1));
                    let top = weighted(digits, weights[2], 3) << 64;
                    *limb = sum as u64;
                    carry =
                        (sum >> 64).wrapping_add(weighted(digits, weights[1], 2)).wrapping_add(top);
                }
                (limbs[stride], limbs[stride + 1]) = (carry as u64, (carry >> 64) as u64);
            }
            for (place, limbs) in (first..count).zip(numbers.chunks_exact_mut(stride + 2)) {
                emit(place, limbs);
            }
        }
    }
}

/// The dot product from place `first` on.
#[inline(always)]
fn weighted<const N: usize>(digits: [i64; N], weights: [i64; N], first: usize) -> i128 {
    let term = |prime: usize| i128::from(digits[prime]) * i128::from(weights[prime]);
    (first..N).map(term).fold(0, i128::wrapping_add)
}

/// A list of words with optional signs; the signs are padded to a multiple of four.
#[derive(Clone, Copy)]
pub struct Limbs<'a>(pub &'a [u64], pub &'a [i8]);

/// The `window` of the convolution of `a` with `b`, or with itself, modulo so many `primes`.
/// Neither operand is empty or reaches past the window.
pub fn convolve(a: Limbs, b: Option<Limbs>, window: Range<usize>, primes: usize) -> Digits {
    let shape = Shape::for_window(a.0.len() + b.unwrap_or(a).0.len() - 1, &window);
    let mut digits = Digits::new(window, primes);
    let [mut product, mut other] = <[Buffer; 2]>::default();
    for transform in (0..primes).map(|index| transform(index, shape)) {
        transform.forward(a.0, a.1, false, &mut product);
        if let Some(b) = b {
            transform.forward(b.0, b.1, false, &mut other);
        }
        transform.multiply(&mut product, b.map(|_| &other[..]));
        digits.push(&transform, &mut product);
    }
    digits
}
