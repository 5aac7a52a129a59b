//! Two quads side by side, on AVX-512. The arithmetic is that of [`lanes`](super::lanes).

use std::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::x86::Avx512;
use fearless_simd::{Level, f64x8, kernel};

use super::lanes::{Doubles, FASTEST_ALLOWED, Lanes, Path, Plain, Quad, ROUNDER};
use crate::arith::word::wide;

type Vector = f64x8<Avx512>;

#[derive(Clone, Copy)]
struct Wide(Avx512, Plain);

/// This path, if the processor has it.
#[inline]
pub fn detect(moduli: Plain) -> Option<impl Doubles> {
    is_available().then(|| Wide(token(), moduli))
}

#[inline]
pub fn is_available() -> bool {
    Level::new().as_avx512().is_some() && FASTEST_ALLOWED.get() == Path::Wide
}

kernel!(
    #[inline(always)]
    fn joined(token: Avx512, low: __m256d, high: __m256d) -> __m512d {
        _mm512_insertf64x4::<1>(_mm512_castpd256_pd512(low), high)
    }
);

kernel!(
    #[inline(always)]
    fn halves(token: Avx512, a: __m512d) -> [__m256d; 2] {
        [_mm512_castpd512_pd256(a), _mm512_extractf64x4_pd::<1>(a)]
    }
);

kernel!(
    #[inline(always)]
    fn picked(token: Avx512, a: __m512d, b: __m512d, places: __m512i) -> __m512d {
        _mm512_permutex2var_pd(a, places, b)
    }
);

kernel!(
    #[inline(always)]
    fn doubles(token: Avx512, integers: __m512i) -> __m512d {
        _mm512_cvtepi64_pd(integers)
    }
);

kernel!(
    /// The residues in `0..p`, from those of least magnitude.
    #[inline(always)]
    fn lifted(token: Avx512, least: __m512d, primes: __m512d) -> __m512i {
        let negative = _mm512_cmp_pd_mask::<_CMP_LT_OQ>(least, _mm512_setzero_pd());
        _mm512_cvtpd_epi64(_mm512_mask_add_pd(least, negative, least, primes))
    }
);

kernel!(
    #[inline(always)]
    fn add_digit_products(token: Avx512, sums: __m512i, digits: __m512i, factor: i32) -> __m512i {
        _mm512_add_epi64(sums, _mm512_mul_epu32(digits, _mm512_set1_epi32(factor)))
    }
);

kernel!(
    /// Σ a_i·b_i for up to 4096 products of 52 bits by 52, whose halves are summed apart.
    #[inline(always)]
    fn sum_of_products(token: Avx512, a: &[[u64; 8]], b: &[[u64; 8]], reversed: bool) -> u128 {
        let mut sums = [_mm512_setzero_si512(); 4];
        for (k, &a) in a.iter().enumerate() {
            let b = match reversed {
                true => {
                    let places = _mm512_set_epi64(0, 1, 2, 3, 4, 5, 6, 7);
                    _mm512_permutexvar_epi64(places, cast(b[b.len() - 1 - k]))
                }
                false => cast(b[k]),
            };
            // Two pairs of sums take turns, so that no product waits for the one before.
            let low = _mm512_madd52lo_epu64(sums[0], cast(a), b);
            sums = [sums[2], sums[3], low, _mm512_madd52hi_epu64(sums[1], cast(a), b)];
        }
        let total = |a, b| u128::from(_mm512_reduce_add_epi64(_mm512_add_epi64(a, b)) as u64);
        total(sums[0], sums[2]) + (total(sums[1], sums[3]) << 52)
    }
);

/// As [`vectors::dot`](crate::arith::vectors::dot). The path must be [available](is_available).
pub fn dot<const REVERSED: bool>(a: &[u64], b: &[u64]) -> u128 {
    const RUNS: usize = 4096 / 8;
    let token = token();
    token.vectorize(
        #[inline(always)]
        || {
            let (a, a_rest) = a.as_chunks::<8>();
            let (b, b_rest) = match b.as_rchunks::<8>() {
                (rest, whole) if REVERSED => (whole, rest),
                _ => b.as_chunks::<8>(),
            };
            let mut sum = 0_u128;
            for (k, &a) in a_rest.iter().enumerate() {
                let b = b_rest[if REVERSED { b_rest.len() - 1 - k } else { k }];
                sum = sum.wrapping_add(wide(a, b));
            }
            for (k, a) in a.chunks(RUNS).enumerate() {
                let first = if REVERSED { b.len() - k * RUNS - a.len() } else { k * RUNS };
                sum += sum_of_products(token, a, &b[first..][..a.len()], REVERSED);
            }
            sum
        },
    )
}

#[inline]
fn token() -> Avx512 {
    Level::new().as_avx512().expect("the processor has AVX-512")
}

impl Wide {
    /// The lanes at these `places` among those of a and then b.
    #[inline(always)]
    fn picked(self, a: Vector, b: Vector, places: [u64; 8]) -> Vector {
        picked(self.0, a.into(), b.into(), cast(places)).simd_into(self.0)
    }
}

impl Lanes for Wide {
    type Vector = Vector;

    const QUADS: usize = 2;

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.0.vectorize(job)
    }

    #[inline(always)]
    fn load(self, quad: Quad) -> Vector {
        joined(self.0, cast(quad.0), cast(quad.0)).simd_into(self.0)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Quad {
        Quad(cast(halves(self.0, vector.into())[0]))
    }

    #[inline(always)]
    fn gather(self, quad: impl Fn(usize) -> Quad) -> Vector {
        joined(self.0, cast(quad(0).0), cast(quad(1).0)).simd_into(self.0)
    }

    #[inline(always)]
    fn scatter(self, vector: Vector, mut put: impl FnMut(usize, Quad)) {
        let [low, high] = halves(self.0, vector.into());
        put(0, Quad(cast(low)));
        put(1, Quad(cast(high)));
    }

    #[inline(always)]
    fn read(self, quads: &[Quad]) -> Vector {
        Vector::load_array(self.0, cast([quads[0].0, quads[1].0]))
    }

    #[inline(always)]
    fn write(self, vector: Vector, quads: &mut [Quad]) {
        let [low, high]: [[f64; 4]; 2] = cast(vector.to_array());
        quads[..2].copy_from_slice(&[Quad(low), Quad(high)]);
    }

    #[inline(always)]
    fn splat(self, value: f64) -> Vector {
        Vector::splat(self.0, value)
    }

    #[inline(always)]
    fn mul(self, a: Vector, b: Vector) -> Vector {
        let rounded = a * b;
        self.reduce(rounded) + a.mul_sub_precise(b, rounded)
    }

    #[inline(always)]
    fn reduce(self, a: Vector) -> Vector {
        let rounder = self.splat(ROUNDER);
        let negated_quotient = rounder - a.mul_add_precise(self.load(self.1.inverses), rounder);
        negated_quotient.mul_add_precise(self.primes(), a)
    }

    #[inline(always)]
    fn swap_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
        [
            self.picked(a, b, [0, 1, 8, 9, 4, 5, 12, 13]),
            self.picked(a, b, [2, 3, 10, 11, 6, 7, 14, 15]),
        ]
    }

    #[inline(always)]
    fn swap_neighbours(self, a: Vector, b: Vector) -> [Vector; 2] {
        [
            self.picked(a, b, [0, 8, 2, 10, 4, 12, 6, 14]),
            self.picked(a, b, [1, 9, 3, 11, 5, 13, 7, 15]),
        ]
    }

    #[inline(always)]
    fn reversed(self, a: Vector) -> Vector {
        self.picked(a, a, [3, 2, 1, 0, 7, 6, 5, 4])
    }
}

impl Doubles for Wide {
    #[inline(always)]
    fn primes(self) -> Vector {
        self.load(self.1.primes)
    }

    #[inline(always)]
    fn add_digit_products(self, sums: [u64; 8], digits: [u64; 8], factor: u32) -> [u64; 8] {
        cast(add_digit_products(self.0, cast(sums), cast(digits), factor as i32))
    }

    #[inline(always)]
    fn read_words(self, words: &[u64], part: impl Fn(u64) -> u64) -> Vector {
        let mut parts: [u64; 8] = *words.first_chunk().expect("a vector of words");
        parts.iter_mut().for_each(|word| *word = part(*word));
        doubles(self.0, cast(parts)).simd_into(self.0)
    }

    #[inline(always)]
    fn write_words(self, a: Vector, words: &mut [[u64; 4]]) {
        let residues = lifted(self.0, self.reduce(a).into(), self.primes().into());
        words[..2].copy_from_slice(&cast::<_, [[u64; 4]; 2]>(residues));
    }
}
