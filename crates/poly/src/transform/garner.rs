//! Convolutions over the integers, from up to four fixed primes.

use std::ops::Range;
use std::sync::LazyLock;

use super::lanes::{Lanes, MAX_PRIME, Quad, with_lanes};
use super::{Shape, Transform, balanced};
use crate::word::Field;

/// The four largest primes that lanes can hold with transforms of length 2^36.
pub static PRIMES: LazyLock<[u64; 4]> = LazyLock::new(|| {
    let candidates = (1..=MAX_PRIME >> 36).rev().map(|k| k << 36 | 1);
    let mut primes = candidates.filter(|&n| num_prime::nt_funcs::is_prime64(n));
    std::array::from_fn(|_| primes.next().expect("there are hundreds"))
});

/// Entry (i, j) is the inverse of prime j modulo prime i, for j < i.
static INVERSES: LazyLock<[[f64; 4]; 4]> = LazyLock::new(|| {
    PRIMES.map(Field::new).map(|field| {
        PRIMES.map(|prime| field.inv(field.reduce_word(prime)).map_or(0.0, |i| balanced(field, i)))
    })
});

/// How many primes recover a signed sum of `terms` products of `bits` bits.
pub fn primes_needed(bits: u64, terms: usize) -> usize {
    // Each prime has over 49.97 bits; the spare tenth keeps the top digit clear of ±p/2.
    ((bits as f64 + (terms.max(1) as f64).log2() + 1.1) / 49.97).ceil() as usize
}

/// The transform modulo prime number `index`.
pub fn transform(index: usize, shape: Shape) -> Transform {
    Transform::new(PRIMES[index], shape).expect("no machine holds a longer transform")
}

/// Coefficients as d_0 + p_0·d_1 + p_0·p_1·d_2 + …, with digits of least magnitude (Garner, 1959).
pub struct Digits {
    /// For each prime so far, the quads that cover the window.
    digits: Vec<Vec<Quad>>,
    window: Range<usize>,
}

impl Digits {
    pub fn new(window: Range<usize>) -> Self {
        Self { digits: Vec::new(), window }
    }

    /// Takes the product of spectra modulo the next prime, and overwrites it.
    pub fn push(&mut self, transform: &Transform, product: &mut [Quad]) {
        transform.backward(product);
        let scaled = &product[self.window.start / 4..self.window.end.div_ceil(4)];
        let unscaling = balanced(transform.field(), transform.unscaling());
        let (earlier, inverses) = (&self.digits, INVERSES[self.digits.len()]);
        let digits = with_lanes!(transform.moduli, |lanes| {
            let mut digits = Vec::with_capacity(scaled.len());
            for (index, &quad) in scaled.iter().enumerate() {
                let mut digit = lanes.mul(lanes.load(quad), lanes.splat(unscaling));
                for (known, &inverse) in earlier.iter().zip(&inverses) {
                    digit = lanes.mul(digit - lanes.load(known[index]), lanes.splat(inverse));
                }
                digits.push(lanes.store(lanes.reduce(digit)));
            }
            digits
        });
        self.digits.push(digits);
    }

    /// Calls `visit` with the digits of each coefficient of the window, padded with zeros.
    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut([i64; 4])) {
        #[inline(always)]
        fn run<const PRIMES: usize>(all: &Digits, visit: &mut impl FnMut([i64; 4])) {
            let rows: [&[Quad]; PRIMES] = std::array::from_fn(|prime| &all.digits[prime][..]);
            let first = all.window.start % 4;
            for index in first..first + all.window.len() {
                let digit = |prime: usize| {
                    rows.get(prime)
                        .map_or(0, |row| super::lanes::to_integer(row[index / 4].0[index % 4]))
                };
                visit([digit(0), digit(1), digit(2), digit(3)]);
            }
        }
        match self.digits.len() {
            1 => run::<1>(self, &mut visit),
            2 => run::<2>(self, &mut visit),
            3 => run::<3>(self, &mut visit),
            _ => run::<4>(self, &mut visit),
        }
    }

    /// The coefficients modulo a word.
    pub fn residues(&self, field: Field) -> Vec<u64> {
        let mut weights = [1; 4];
        for prime in 1..4 {
            weights[prime] = field.mul(weights[prime - 1], PRIMES[prime - 1]);
        }
        // A multiple of the modulus that outweighs any negative sum.
        let bias = i128::from(field.modulus()) << 52;
        let mut residues = Vec::with_capacity(self.window.len());
        self.for_each(|digits| {
            residues.push(
                field.reduce_wide(
                    weighted(digits, weights.map(i128::from)).wrapping_add(bias) as u128
                ),
            );
        });
        residues
    }

    /// Reads each `stride` coefficients as one number in base 2^64, and hands it to `emit` in two's
    /// complement, two limbs longer.
    pub fn carry(&self, stride: usize, mut emit: impl FnMut(&mut [u64])) {
        // The weights, split at 2^64. The coefficients fit 192 bits, so the upper parts may wrap.
        let (mut low, mut high) = ([1i128; 4], [0i128; 4]);
        for prime in 1..4 {
            let previous = i128::from(PRIMES[prime - 1]);
            low[prime] = (low[prime - 1] * previous) & i128::from(u64::MAX);
            high[prime] = high[prime - 1] * previous + ((low[prime - 1] * previous) >> 64);
        }
        let (mut limbs, mut filled, mut carry) = (vec![0; stride + 2], 0, 0i128);
        self.for_each(|digits| {
            let sum =
                carry.wrapping_add(weighted(digits, low.map(|weight| i128::from(weight as u64))));
            carry = (sum >> 64).wrapping_add(weighted([0, 0, digits[2], digits[3]], high));
            limbs[filled] = sum as u64;
            filled += 1;
            if filled == stride {
                (limbs[stride], limbs[stride + 1]) = (carry as u64, (carry >> 64) as u64);
                emit(&mut limbs);
                (filled, carry) = (0, 0);
            }
        });
    }
}

#[inline(always)]
fn weighted(digits: [i64; 4], weights: [i128; 4]) -> i128 {
    let term = |prime: usize| i128::from(digits[prime]).wrapping_mul(weights[prime]);
    term(0).wrapping_add(term(1)).wrapping_add(term(2)).wrapping_add(term(3))
}

/// A list of words with optional signs; the signs are padded to a multiple of four.
#[derive(Clone, Copy)]
pub struct Limbs<'a>(pub &'a [u64], pub &'a [i8]);

/// The `window` of the convolution of `a` with `b`, or with itself, modulo so many `primes`.
/// Neither operand is empty or reaches past the window.
pub fn convolve(a: Limbs, b: Option<Limbs>, window: Range<usize>, primes: usize) -> Digits {
    let shape = Shape::for_window(a.0.len() + b.unwrap_or(a).0.len() - 1, &window);
    let (mut digits, mut product, mut other) = (Digits::new(window), Vec::new(), Vec::new());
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
