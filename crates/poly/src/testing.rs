//! Seeded generators of awkward input, and the harness for properties.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use quickcheck::{Arbitrary, Gen};

use crate::arith::transform::lanes::{FASTEST_ALLOWED, Path};
use crate::arith::{integer, rational};
use crate::lift;
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;

/// Runs `property` on `cases` seeded generators, naming the seed of a failure.
///
/// Setting `CFINITE_TEST_SCALE` at compile time multiplies the number of cases.
pub fn check(cases: u64, property: impl Fn(&mut Random) + Sync) {
    struct NameSeed(u64);
    impl Drop for NameSeed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the property failed at seed {}", self.0);
            }
        }
    }
    let scale = option_env!("CFINITE_TEST_SCALE").map_or(1, |s| s.parse().expect("a whole number"));
    for seed in 0..cases * scale {
        let _guard = NameSeed(seed);
        property(&mut Random::new(seed));
    }
}

/// As [`check`], on each path through the lanes that the processor has.
pub fn check_all_paths(cases: u64, property: impl Fn(&mut Random) + Sync) {
    check(cases, &property);
    for path in [Path::Fused, Path::Plain] {
        let pool =
            rayon::ThreadPoolBuilder::new().start_handler(move |_| FASTEST_ALLOWED.set(path));
        pool.num_threads(2).build().expect("two threads").install(|| check(cases, &property));
    }
}

/// The rational that `text` spells, such as `"-3/7"`.
pub fn q(text: &str) -> BigRational {
    rational::from_text(text).expect("a fraction")
}

/// A quickcheck generator that favours edge cases.
pub struct Random(Gen);

impl Random {
    /// The generator with this seed.
    pub fn new(seed: u64) -> Self {
        Self(Gen::from_size_and_seed(100, seed))
    }

    /// A uniform word. quickcheck's own are often extreme, so three are mixed.
    pub fn word(&mut self) -> u64 {
        let [a, b, c] = [(); 3].map(|()| u64::arbitrary(&mut self.0));
        a ^ b.rotate_left(21) ^ c.rotate_left(42)
    }

    /// A number below the positive `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.below((high - low + 1) as usize) as i64
    }

    /// One of the choices.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// An integer of up to `bits` bits and either sign; often 0, ±1, next to a power of two,
    /// or [aimed](Self::aimed) at the multimodular loop.
    pub fn integer(&mut self, bits: u64) -> BigInt {
        let magnitude = match self.below(10) {
            0 => BigInt::from(self.below(2)),
            1 => (BigInt::one() << bits) - 1,
            2 => BigInt::one() << self.below(bits.max(1) as usize),
            3 => self.aimed(bits),
            _ => {
                let limbs: Vec<u64> = (0..bits.div_ceil(64)).map(|_| self.word()).collect();
                BigInt::from(integer::from_limbs(&limbs)) >> (64 * limbs.len() as u64 - bits)
            }
        };
        magnitude * self.pick(&[-1, 1])
    }

    /// A product of up to `bits` bits, of the multimodular loop's first primes and a power of two.
    /// Those primes are all 1 modulo 2^22, which makes the powers from 2^14 to 2^22 special.
    pub fn aimed(&mut self, bits: u64) -> BigInt {
        let first = self.pick(&[0, 0, 0, 1, 2]);
        let primes = (first..).take(self.pick(&[0, 1, 1, 2, 4])).map(lift::prime);
        let fitting = |product: BigInt, factor: u64| {
            Some(&product * factor).filter(|longer| longer.bits() <= bits).unwrap_or(product)
        };
        let twos = self.pick(&[0, 1]) * self.between(14, 22);
        primes.chain([1 << twos]).fold(BigInt::one(), fitting)
    }

    /// A nonzero integer of up to `bits` bits.
    pub fn nonzero(&mut self, bits: u64) -> BigInt {
        Some(self.integer(bits)).filter(|value| !value.is_zero()).unwrap_or_else(BigInt::one)
    }

    /// A fraction whose parts have up to `bits` bits; often a small number over an
    /// [aimed](Self::aimed) one.
    pub fn rational(&mut self, bits: u64) -> BigRational {
        match self.below(8) {
            0 => rational::ratio(self.integer(bits.min(2)), self.aimed(bits)),
            _ => rational::ratio(self.integer(bits), self.nonzero(bits)),
        }
    }

    /// A polynomial with exactly `length` coefficients of up to `bits` bits, sometimes sparse.
    pub fn zpoly(&mut self, length: usize, bits: u64) -> ZPoly {
        let one_in = self.pick(&[1, 1, 1, 6]);
        let coefficient = |power| match self.below(one_in) {
            _ if power + 1 == length => self.nonzero(bits),
            0 => self.integer(bits),
            _ => BigInt::ZERO,
        };
        (0..length).map(coefficient).collect()
    }

    /// A function with no pole at 0 and a denominator of degree up to `order`. Its series may be
    /// fractional and may have a transient.
    pub fn function(&mut self, order: usize, bits: u64) -> RationalFunction {
        let (length, degree) = (self.below(order + 3), self.below(order + 1));
        let constant = match self.below(8) {
            0..4 => BigInt::one(),
            // However short the rest is, the rule then has coefficients such as 1/2^16 or 1/p.
            4 => self.aimed(bits.max(72)),
            _ => self.nonzero(bits),
        };
        let denominator = ZPoly::constant(constant) + ZPoly::x() * self.zpoly(degree, bits);
        RationalFunction::new(self.zpoly(length, bits), denominator).expect("a nonzero denominator")
    }
}
