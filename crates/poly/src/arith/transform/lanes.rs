//! Four residues at a time, held exactly in doubles.
//!
//! # Why the residues stay exact
//!
//! Let p ≤ [`MAX_PRIME`] < 2^50, and let a, b be integers with |a·b| ≤ c·p², c ≤ 2. The product
//! rounds to h, and h/p to the integer q by adding and subtracting 1.5·2^52, which is valid as
//! |h/p| < 2^51. Rounding h and 1/p each costs a relative 2^−53, so |q − ab/p| ≤ 1/2 + c/4, and
//!
//! ```text
//! |a·b − q·p| ≤ (1/2 + c/4)·p.
//! ```
//!
//! With fused multiply-add, h − q·p and a·b − h are integers below 2^53 and so come out exactly.
//! Without it the difference is taken in wrapping 64-bit integers; that path rounds once more, but
//! ends with a second reduction. `reduce` takes any integer up to 8p to p/2. The gap between
//! `MAX_PRIME` and 2^50 absorbs the second-order errors.
//!
//! Only |a·b|/p ≤ c·2^50 is used, so a smaller p, prime or not, allows longer operands.
//!
//! # Builds without optimisation
//!
//! There every SIMD instruction is several calls deep, so the integer path is taken. Its operations
//! are written with no closure, iterator or call, each of which would cost more than the arithmetic.

use std::cell::Cell;
use std::ops::{Add, Mul, Sub};

/// The largest modulus that lanes can hold.
pub const MAX_PRIME: u64 = (1 << 50) - (1 << 32);

/// Adding this to a double below 2^51 rounds it to an integer, which its low bits then hold.
pub const ROUNDER: f64 = (3u64 << 51) as f64;

/// An integer of magnitude below 2^51 as a double, by operations that vectorise.
#[inline(always)]
pub fn to_double(value: i64) -> f64 {
    f64::from_bits(ROUNDER.to_bits().wrapping_add(value as u64)) - ROUNDER
}

/// The integer nearest to a double of magnitude below 2^51.
#[inline(always)]
pub fn to_integer(value: f64) -> i64 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// Four doubles in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct Quad(pub [f64; 4]);

impl Quad {
    /// Spelt out, since `array::from_fn` is not always inlined.
    #[inline(always)]
    pub fn from_fn(f: impl Fn(usize) -> f64) -> Self {
        Self([f(0), f(1), f(2), f(3)])
    }

    /// From words, signed or not, of magnitude below 2^51.
    #[inline(always)]
    pub fn of_words(words: &[u64; 4]) -> Self {
        Self::from_fn(|lane| to_double(words[lane] as i64))
    }
}

/// The array of the values of `$value` for each `$lane`.
macro_rules! each_lane {
    (|$lane:ident| $value:expr) => {
        each_lane!(|$lane| $value, 0 1 2 3)
    };
    (|$lane:ident| $value:expr, $($index:literal)*) => {
        [$({
            const $lane: usize = $index;
            $value
        }),*]
    };
}

macro_rules! lanewise {
    ($($operator:ident $method:ident $sign:tt),*) => {$(
        impl $operator for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each_lane!(|LANE| self.0[LANE] $sign other.0[LANE]))
            }
        }
    )*};
}

lanewise!(Add add +, Sub sub -, Mul mul *);

/// Arithmetic modulo one prime per lane.
pub trait Lanes: Copy + Send + Sync {
    /// A quad in registers.
    type Vector: Copy + Add<Output = Self::Vector> + Sub<Output = Self::Vector>;

    /// Quads that a vector can hold side by side. [`load`](Self::load) fills it with copies of one.
    const QUADS: usize = 1;

    /// Runs `job` with this path's instructions enabled; all that it calls must be inlined.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;
    fn load(self, quad: Quad) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Quad;
    /// A residue of a·b, within the bound above, where b holds [factors](Self::factors).
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The residue of least magnitude.
    fn reduce(self, a: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn quads(self) -> usize {
        Self::QUADS
    }

    /// The `quad` of each number below [`QUADS`](Self::QUADS), side by side.
    #[inline(always)]
    fn gather(self, quad: impl Fn(usize) -> Quad) -> Self::Vector {
        self.load(quad(0))
    }

    /// Hands `put` each quad, with its number.
    #[inline(always)]
    fn scatter(self, vector: Self::Vector, mut put: impl FnMut(usize, Quad)) {
        put(0, self.store(vector));
    }

    /// The first [`QUADS`](Self::QUADS) of the `quads`.
    #[inline(always)]
    fn read(self, quads: &[Quad]) -> Self::Vector {
        self.load(quads[0])
    }

    /// Overwrites them.
    #[inline(always)]
    fn write(self, vector: Self::Vector, quads: &mut [Quad]) {
        quads[0] = self.store(vector);
    }

    /// Each part of the `quads` that a vector holds, with its place.
    #[inline(always)]
    fn slots<T>(self, quads: &mut [T]) -> impl Iterator<Item = (usize, &mut [T])> {
        quads.chunks_exact_mut(Self::QUADS).enumerate().map(|(k, slot)| (k * Self::QUADS, slot))
    }

    /// Loaded doubles, in the form that [`mul`](Self::mul) takes second.
    #[inline(always)]
    fn factors(self, doubles: Self::Vector) -> Self::Vector {
        doubles
    }

    /// The same factor in all lanes.
    #[inline(always)]
    fn splat(self, value: f64) -> Self::Vector {
        self.factors(self.load(Quad([value; 4])))
    }

    /// a_0 a_1 b_0 b_1, and a_2 a_3 b_2 b_3.
    #[inline(always)]
    fn swap_halves(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let (a, b) = (self.store(a).0, self.store(b).0);
        [self.load(Quad([a[0], a[1], b[0], b[1]])), self.load(Quad([a[2], a[3], b[2], b[3]]))]
    }

    /// a_0 b_0 a_2 b_2, and a_1 b_1 a_3 b_3.
    #[inline(always)]
    fn swap_neighbours(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let (a, b) = (self.store(a).0, self.store(b).0);
        [self.load(Quad([a[0], b[0], a[2], b[2]])), self.load(Quad([a[1], b[1], a[3], b[3]]))]
    }

    /// The lanes in the opposite order.
    #[inline(always)]
    fn reversed(self, a: Self::Vector) -> Self::Vector {
        let a = self.store(a).0;
        self.load(Quad([a[3], a[2], a[1], a[0]]))
    }
}

/// Lanes in which a residue is a double, and any can be a factor.
pub trait Doubles: Lanes<Vector: Mul<Output = Self::Vector>> {
    fn primes(self) -> Self::Vector;

    /// `sums` + `digits`·`factor`, on integers; the digits are below 2^32.
    #[inline(always)]
    fn add_digit_products(self, sums: [u64; 8], digits: [u64; 8], factor: u32) -> [u64; 8] {
        each_lane!(|LANE| sums[LANE].wrapping_add(digits[LANE].wrapping_mul(factor as u64)), 0 1 2 3 4 5 6 7)
    }

    /// A `part` of each of the first `words`: one of magnitude below 2^51, signed or not.
    #[inline(always)]
    fn read_words(self, words: &[u64], part: impl Fn(u64) -> u64) -> Self::Vector {
        self.load(Quad::from_fn(|lane| to_double(part(words[lane]) as i64)))
    }

    /// Overwrites the first `words` with the residues in `0..p`.
    #[inline(always)]
    fn write_words(self, a: Self::Vector, words: &mut [[u64; 4]]) {
        words[0] = self.words(a);
    }

    /// Those of the first quad.
    #[inline(always)]
    fn words(self, a: Self::Vector) -> [u64; 4] {
        let (least, primes) = (self.store(self.reduce(a)).0, self.store(self.primes()).0);
        let lifted =
            Quad::from_fn(|lane| least[lane] + if least[lane] < 0.0 { primes[lane] } else { 0.0 })
                .0;
        let word = |lane: usize| to_integer(lifted[lane]) as u64;
        [word(0), word(1), word(2), word(3)]
    }
}

/// The integer path, for processors without fused multiply-add.
#[derive(Clone, Copy)]
pub struct Plain {
    pub(super) primes: Quad,
    pub(super) inverses: Quad,
}

impl Plain {
    pub fn new(primes: [u64; 4]) -> Self {
        assert!(primes.iter().all(|&prime| prime <= MAX_PRIME), "a prime is too large for lanes");
        let primes = Quad::from_fn(|lane| primes[lane] as f64);
        Self { primes, inverses: Quad::from_fn(|lane| 1.0 / primes.0[lane]) }
    }
}

impl Doubles for Plain {
    #[inline(always)]
    fn primes(self) -> Quad {
        self.primes
    }
}

impl Lanes for Plain {
    type Vector = Quad;

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        job()
    }

    #[inline(always)]
    fn load(self, quad: Quad) -> Quad {
        quad
    }

    #[inline(always)]
    fn store(self, vector: Quad) -> Quad {
        vector
    }

    #[cfg_attr(unoptimised, inline(always))]
    #[cfg_attr(not(unoptimised), inline)]
    fn mul(self, a: Quad, b: Quad) -> Quad {
        Quad(each_lane!(|LANE| {
            let quotient = a.0[LANE] * b.0[LANE] * self.inverses.0[LANE] + ROUNDER - ROUNDER;
            let product = (a.0[LANE] as i64).wrapping_mul(b.0[LANE] as i64);
            let multiple = (quotient as i64).wrapping_mul(self.primes.0[LANE] as i64);
            let rest = product.wrapping_sub(multiple) as f64;
            rest - (rest * self.inverses.0[LANE] + ROUNDER - ROUNDER) * self.primes.0[LANE]
        }))
    }

    #[inline(always)]
    fn reduce(self, a: Quad) -> Quad {
        Quad(each_lane!(|LANE| {
            a.0[LANE]
                - (a.0[LANE] * self.inverses.0[LANE] + ROUNDER - ROUNDER) * self.primes.0[LANE]
        }))
    }
}

#[cfg(all(
    not(unoptimised),
    any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")
))]
pub(super) mod fused {
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Level, f64x4};

    use super::{Doubles, Lanes, Plain, Quad, ROUNDER};

    #[cfg(target_arch = "aarch64")]
    type Token = fearless_simd::aarch64::Neon;
    #[cfg(not(target_arch = "aarch64"))]
    type Token = fearless_simd::x86::Avx2;

    /// The SIMD path.
    #[derive(Clone, Copy)]
    pub struct Fused(Token, Plain);

    pub fn detect(moduli: Plain) -> Option<Fused> {
        #[cfg(target_arch = "aarch64")]
        let token = Level::new().as_neon();
        #[cfg(not(target_arch = "aarch64"))]
        let token = Level::new().as_avx2();
        token.map(|token| Fused(token, moduli))
    }

    impl Fused {
        /// a − q·p, for the integer q nearest to a/p.
        #[inline(always)]
        fn remainder(self, a: f64x4<Token>) -> f64x4<Token> {
            let rounder = self.splat(ROUNDER);
            let negated_quotient = rounder - a.mul_add_precise(self.load(self.1.inverses), rounder);
            negated_quotient.mul_add_precise(self.primes(), a)
        }
    }

    // Left to itself, the compiler does these two by single lanes.
    #[cfg(target_arch = "x86_64")]
    fearless_simd::kernel!(
        #[inline(always)]
        pub fn swap_halves(token: Avx2, a: __m256d, b: __m256d) -> [__m256d; 2] {
            [_mm256_permute2f128_pd::<0x20>(a, b), _mm256_permute2f128_pd::<0x31>(a, b)]
        }
    );

    #[cfg(target_arch = "x86_64")]
    fearless_simd::kernel!(
        #[inline(always)]
        pub fn swap_neighbours(token: Avx2, a: __m256d, b: __m256d) -> [__m256d; 2] {
            [_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b)]
        }
    );

    impl Lanes for Fused {
        type Vector = f64x4<Token>;

        #[inline(always)]
        fn run<R>(self, job: impl FnOnce() -> R) -> R {
            self.0.vectorize(job)
        }

        #[inline(always)]
        fn load(self, quad: Quad) -> Self::Vector {
            f64x4::load_array(self.0, quad.0)
        }

        #[inline(always)]
        fn store(self, vector: Self::Vector) -> Quad {
            Quad(vector.to_array())
        }

        #[inline(always)]
        fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            let rounded = a * b;
            self.remainder(rounded) + a.mul_sub_precise(b, rounded)
        }

        #[inline(always)]
        fn reduce(self, a: Self::Vector) -> Self::Vector {
            self.remainder(a)
        }

        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn swap_halves(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
            let [low, high] = swap_halves(self.0, a.into(), b.into());
            [low.simd_into(self.0), high.simd_into(self.0)]
        }

        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn swap_neighbours(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
            let [even, odd] = swap_neighbours(self.0, a.into(), b.into());
            [even.simd_into(self.0), odd.simd_into(self.0)]
        }
    }

    impl Doubles for Fused {
        #[inline(always)]
        fn primes(self) -> Self::Vector {
            self.load(self.1.primes)
        }

        /// Left to itself, the compiler vectorises the loop around this one, at a quarter the speed.
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn add_digit_products(self, sums: [u64; 8], digits: [u64; 8], factor: u32) -> [u64; 8] {
            use bytemuck::cast;
            fearless_simd::kernel!(
                #[inline(always)]
                fn add(token: Avx2, sums: __m256i, digits: __m256i, factor: i32) -> __m256i {
                    _mm256_add_epi64(sums, _mm256_mul_epu32(digits, _mm256_set1_epi32(factor)))
                }
            );
            let [sums, digits]: [[__m256i; 2]; 2] = cast([sums, digits]);
            cast([
                add(self.0, sums[0], digits[0], factor as i32),
                add(self.0, sums[1], digits[1], factor as i32),
            ])
        }
    }
}

#[cfg(any(
    unoptimised,
    not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))
))]
mod fused {
    pub fn detect(_: super::Plain) -> Option<super::Plain> {
        None
    }
}

/// The ways to compute in lanes, slowest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Path {
    #[cfg_attr(not(any(test, feature = "_testing")), expect(dead_code))]
    Plain,
    Fused,
    Wide,
}

thread_local! {
    /// Lets tests take a slower path than the processor has.
    pub static FASTEST_ALLOWED: Cell<Path> = const { Cell::new(Path::Wide) };
}

/// The SIMD path, if the processor has one.
#[inline]
pub fn fastest(moduli: Plain) -> Option<impl Doubles> {
    fused::detect(moduli).filter(|_| FASTEST_ALLOWED.get() >= Path::Fused)
}

/// Whether there is one.
#[inline]
pub fn has_vectors() -> bool {
    fastest(Plain { primes: Quad::default(), inverses: Quad::default() }).is_some()
}

/// Evaluates `$body` with `$lanes` bound to the fastest path for the given [`Plain`] moduli.
macro_rules! with_lanes {
    ($moduli:expr, |$lanes:ident| $body:expr) => {{
        #[allow(unused_imports)]
        use $crate::arith::transform::lanes::Doubles as _;
        let moduli = $moduli;
        match $crate::arith::transform::lanes::fastest(moduli) {
            Some($lanes) => $crate::arith::transform::lanes::Lanes::run(
                $lanes,
                #[inline(always)]
                move || $body,
            ),
            None => {
                let $lanes = moduli;
                $body
            }
        }
    }};
}

/// As [`with_lanes`], for a body that steps by [`Lanes::QUADS`].
#[cfg(x86_lanes)]
macro_rules! with_wide_lanes {
    ($moduli:expr, |$lanes:ident| $body:expr) => {{
        #[allow(unused_imports)]
        use $crate::arith::transform::lanes::Doubles as _;
        let moduli = $moduli;
        match $crate::arith::transform::wide::detect(moduli) {
            Some($lanes) => $crate::arith::transform::lanes::Lanes::run(
                $lanes,
                #[inline(always)]
                move || $body,
            ),
            None => $crate::arith::transform::lanes::with_lanes!(moduli, |$lanes| $body),
        }
    }};
}

pub(crate) use with_lanes;
#[cfg(not(x86_lanes))]
pub(crate) use with_lanes as with_wide_lanes;
#[cfg(x86_lanes)]
pub(crate) use with_wide_lanes;
