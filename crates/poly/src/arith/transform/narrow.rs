//! Eight residues at a time, for a prime below 2^30 on AVX2.
//!
//! The place of a double holds two neighbouring coefficients, each in `0..2p`. So the butterflies
//! see a polynomial in x² of half the length, and leave remainders modulo the x² − r.

use std::arch::x86_64::*;
use std::ops::{Add, Range, Sub};

use bytemuck::cast;
use fearless_simd::x86::Avx2;
use fearless_simd::{Level, Simd, kernel};

use super::butterflies::{self, LEAF};
use super::lanes::fused::{swap_halves, swap_neighbours};
use super::lanes::{Lanes, Quad, ROUNDER, has_vectors};
use super::roots::Roots;
use super::{Buffer, Shape, balanced, wide};
use crate::arith::word::inverse_of_odd;

/// Transforms of one shape modulo such a prime.
#[derive(Clone, Copy)]
pub struct Narrow {
    lanes: Pairs,
    /// The quads of a spectrum, and how many of them are computed.
    size: usize,
    keep: usize,
}

impl Narrow {
    /// `None` unless the processor, the modulus and the shape all suit. Eight doubles are faster.
    pub fn new(modulus: u64, shape: Shape) -> Option<Self> {
        if modulus >> 30 > 0 || shape.size < 8 * LEAF || !has_vectors() || wide::is_available() {
            return None;
        }
        let (token, ratio) = (Level::new().as_avx2()?, (1_u64 << 32) as f64 / modulus as f64);
        let (size, keep) = (shape.size / 8, shape.keep.div_ceil(8).next_multiple_of(LEAF));
        Some(Self { lanes: Pairs { token, prime: modulus as i32, ratio }, size, keep })
    }

    /// Overwrites `spectrum` with that of the `residues`.
    pub fn forward(self, roots: &Roots, residues: &[u64], spectrum: &mut Buffer) {
        if spectrum.len() != self.size {
            *spectrum = Buffer::new(self.size);
        }
        let (whole, rest) = residues.as_chunks::<8>();
        let last: [u64; 8] = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0));
        let filled = residues.len().div_ceil(8);
        self.lanes.run(
            #[inline(always)]
            || {
                for (slot, &words) in spectrum.iter_mut().zip(whole) {
                    *slot = Quad(cast(pack(self.lanes.token, cast(words))));
                }
                if !rest.is_empty() {
                    spectrum[filled - 1] = Quad(cast(pack(self.lanes.token, cast(last))));
                }
            },
        );
        butterflies::forward(self.lanes, roots, spectrum, 0, filled, self.keep);
    }

    /// Multiplies `a` by `b`, or by itself, and divides by 2^32.
    pub fn multiply(self, roots: &Roots, a: &mut [Quad], b: Option<&[Quad]>) {
        self.update(
            roots,
            a,
            #[inline(always)]
            |place, own, root| self.lanes.product(own, b.map_or(own, |b| b[place]), root),
        );
    }

    /// a·b + c·d, likewise.
    pub fn sum_of_products(self, roots: &Roots, [a, b, c, d]: [&[Quad]; 4]) -> Buffer {
        let mut sum = Buffer::new(self.size);
        self.update(
            roots,
            &mut sum,
            #[inline(always)]
            |place, _, root| {
                self.lanes.product(a[place], b[place], root)
                    + self.lanes.product(c[place], d[place], root)
            },
        );
        sum
    }

    /// Replaces each quad by the `value` of its place, itself and its r.
    #[inline(always)]
    fn update(self, roots: &Roots, quads: &mut [Quad], value: impl Fn(usize, Quad, Root) -> Eight) {
        let (lanes, leaves) = (self.lanes, quads[..self.keep].as_chunks_mut::<LEAF>().0);
        lanes.run(
            #[inline(always)]
            || {
                for (j, leaf) in leaves.iter_mut().enumerate() {
                    let [_, even, odd] = roots.of_quads::<_, true>(lanes, [j; 2]);
                    for (k, quad) in leaf.iter_mut().enumerate() {
                        let root = Root {
                            magnitude: if k < 2 { even } else { odd },
                            is_negated: k % 2 == 1,
                        };
                        *quad = lanes.store(value(LEAF * j + k, *quad, root));
                    }
                }
            },
        );
    }

    /// The `window` of the coefficients of a product of spectra, which is overwritten.
    pub fn residues(self, roots: &Roots, product: &mut [Quad], window: Range<usize>) -> Vec<u64> {
        let (lanes, field) = (self.lanes, roots.field);
        product[self.keep..].fill(Quad::default());
        butterflies::backward(lanes, roots, product, 0, self.keep);
        let unscaling = field.modulus() - (field.modulus() - 1) / (4 * self.size) as u64;
        let factor = balanced(field, field.mul(unscaling, 1 << 32));
        let quads = &product[window.start / 8..window.end.div_ceil(8)];
        let mut words = vec![0; 8 * quads.len()];
        lanes.run(
            #[inline(always)]
            || {
                let factor = lanes.splat(factor);
                for (slot, &quad) in words.as_chunks_mut::<8>().0.iter_mut().zip(quads) {
                    let residues = lanes.mul(lanes.load(quad), factor).1;
                    *slot = cast(unpack(lanes.token, fold(lanes.token, residues, lanes.prime)));
                }
            },
        );
        words.drain(..window.start % 8);
        words.truncate(window.len());
        words
    }
}

/// Arithmetic on pairs of residues.
#[derive(Clone, Copy)]
struct Pairs {
    token: Avx2,
    prime: i32,
    /// 2^32/p.
    ratio: f64,
}

/// Four pairs of residues, or four roots w, each as ⌊w·2^32/p⌋ and w.
#[derive(Clone, Copy)]
struct Eight(Pairs, __m256i);

/// The r of four remainders.
#[derive(Clone, Copy)]
struct Root {
    magnitude: Eight,
    is_negated: bool,
}

impl Pairs {
    /// a·b/2^32 modulo x² − r.
    #[inline(always)]
    fn product(self, a: Quad, b: Quad, root: Root) -> Eight {
        let (a, b) = (self.load(a), self.load(b));
        let turned = self.mul(b, root.magnitude);
        let turned = if root.is_negated { self.load(Quad::default()) - turned } else { turned };
        let product = product_of_pairs(self.token, a.1, b.1, turned.1, self.prime);
        Eight(self, fold(self.token, product, 2 * self.prime))
    }
}

impl Lanes for Pairs {
    type Vector = Eight;

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.token.vectorize(job)
    }

    #[inline(always)]
    fn load(self, quad: Quad) -> Eight {
        Eight(self, cast(quad.0))
    }

    #[inline(always)]
    fn store(self, vector: Eight) -> Quad {
        Quad(cast(vector.1))
    }

    #[inline(always)]
    fn factors(self, doubles: Eight) -> Eight {
        Eight(self, with_quotients(self.token, cast(doubles.1), self.ratio, self.prime))
    }

    #[inline(always)]
    fn mul(self, a: Eight, roots: Eight) -> Eight {
        Eight(self, times_roots(self.token, a.1, roots.1, self.prime))
    }

    /// Sums are reduced as they are taken.
    #[inline(always)]
    fn reduce(self, a: Eight) -> Eight {
        a
    }

    #[inline(always)]
    fn swap_halves(self, a: Eight, b: Eight) -> [Eight; 2] {
        let [low, high] = swap_halves(self.token, cast(a.1), cast(b.1));
        [Eight(self, cast(low)), Eight(self, cast(high))]
    }

    #[inline(always)]
    fn swap_neighbours(self, a: Eight, b: Eight) -> [Eight; 2] {
        let [even, odd] = swap_neighbours(self.token, cast(a.1), cast(b.1));
        [Eight(self, cast(even)), Eight(self, cast(odd))]
    }
}

impl Add for Eight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let Pairs { token, prime, .. } = self.0;
        Self(self.0, fold(token, add(token, self.1, other.1), prime + prime))
    }
}

impl Sub for Eight {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let Pairs { token, prime, .. } = self.0;
        Self(self.0, fold(token, sub(token, self.1, other.1), -2 * prime))
    }
}

/// Functions that may use the instructions of AVX2.
macro_rules! kernels {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        kernel!(
            $(#[$doc])*
            #[inline(always)]
            fn $name(token: Avx2, $($argument: $type),*) -> $result { $body }
        );
    )*};
}

kernels! {
    fn add(a: __m256i, b: __m256i) -> __m256i {
        _mm256_add_epi32(a, b)
    }

    fn sub(a: __m256i, b: __m256i) -> __m256i {
        _mm256_sub_epi32(a, b)
    }

    /// The lesser of a and a − `step`, modulo 2^32.
    fn fold(a: __m256i, step: i32) -> __m256i {
        _mm256_min_epu32(a, _mm256_sub_epi32(a, _mm256_set1_epi32(step)))
    }

    /// The quotients are rounded in doubles, from a little lower, so none is too high and none is
    /// short by more than 1.001.
    fn with_quotients(roots: __m256d, ratio: f64, prime: i32) -> __m256i {
        let quotients = _mm256_fmsub_pd(roots, _mm256_set1_pd(ratio), _mm256_set1_pd(0.5001));
        let integers = |x| _mm256_castpd_si256(_mm256_add_pd(x, _mm256_set1_pd(ROUNDER)));
        let roots = _mm256_slli_epi64::<32>(integers(roots));
        let roots = _mm256_min_epu32(roots, _mm256_add_epi32(roots, _mm256_set1_epi32(prime)));
        _mm256_blend_epi32::<0xaa>(integers(quotients), roots)
    }

    /// Shoup's product. As a is below 2^31, the result is below 1.6p.
    fn times_roots(a: __m256i, roots: __m256i, prime: i32) -> __m256i {
        let even = _mm256_shuffle_epi32::<0xf5>(_mm256_mul_epu32(a, roots));
        let odd = _mm256_mul_epu32(_mm256_shuffle_epi32::<0xf5>(a), roots);
        let quotients = _mm256_blend_epi32::<0xaa>(even, odd);
        let products = _mm256_mullo_epi32(a, _mm256_shuffle_epi32::<0xf5>(roots));
        _mm256_sub_epi32(products, _mm256_mullo_epi32(quotients, _mm256_set1_epi32(prime)))
    }

    /// a_0·b_0 + a_1·t_1 and a_0·b_1 + a_1·b_0, over 2^32 by Montgomery's reduction: below 3p.
    fn product_of_pairs(a: __m256i, b: __m256i, t: __m256i, prime: i32) -> __m256i {
        let inverse = _mm256_set1_epi32(inverse_of_odd(prime as u64).wrapping_neg() as i32);
        let upper = |pairs| _mm256_shuffle_epi32::<0xf5>(pairs);
        let reduced = |with_first, with_second| {
            let first = _mm256_mul_epu32(a, with_first);
            let sum = _mm256_add_epi64(first, _mm256_mul_epu32(upper(a), with_second));
            let multiple = _mm256_mul_epu32(sum, inverse);
            _mm256_add_epi64(sum, _mm256_mul_epu32(multiple, _mm256_set1_epi32(prime)))
        };
        _mm256_blend_epi32::<0xaa>(upper(reduced(b, upper(t))), reduced(upper(b), b))
    }

    fn pack(words: [__m256i; 2]) -> __m256i {
        let [a, b] = [_mm256_castsi256_ps(words[0]), _mm256_castsi256_ps(words[1])];
        _mm256_permute4x64_epi64::<0xd8>(_mm256_castps_si256(_mm256_shuffle_ps::<0x88>(a, b)))
    }

    fn unpack(a: __m256i) -> [__m256i; 2] {
        let (low, high) = (_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
        [_mm256_cvtepu32_epi64(low), _mm256_cvtepu32_epi64(high)]
    }
}
