//! Positive floating-point numbers with directed rounding and unbounded exponents.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use crate::arith::{integer, rational};

/// Keeps at least this many bits, rounding in the given direction.
#[derive(Clone, Copy)]
pub enum Round {
    Down(u64),
    Up(u64),
}

impl Round {
    fn bits(self) -> u64 {
        let (Self::Down(bits) | Self::Up(bits)) = self;
        bits
    }

    /// The number whose mantissa, rounded down, is `floor`.
    fn bound(self, floor: BigInt, exponent: BigInt) -> Float {
        let excess = floor.bits().saturating_sub(self.bits());
        let carry = u8::from(matches!(self, Self::Up(_)));
        Float { mantissa: (floor >> excess) + carry, exponent: exponent + excess }
    }
}

/// The positive number `mantissa`·2^`exponent`.
#[derive(Clone, Debug)]
pub struct Float {
    pub mantissa: BigInt,
    pub exponent: BigInt,
}

impl Float {
    pub fn power_of_two(exponent: BigInt) -> Self {
        Self { mantissa: BigInt::one(), exponent }
    }

    /// The exact value, which the caller knows to fit in memory.
    pub fn to_rational(&self) -> BigRational {
        let exponent = self.exponent.to_i64().expect("the value fits in memory");
        let (up, down) = (exponent.max(0), (-exponent).max(0));
        rational::smooth_ratio(&self.mantissa << up, BigInt::one() << down, &2.into())
    }

    /// The mantissa for a nearby `exponent`, rounded down.
    pub fn mantissa_at(&self, exponent: &BigInt) -> BigInt {
        scaled(&self.mantissa, &(&self.exponent - exponent))
    }

    /// The same number with a mantissa of at least `bits` bits.
    fn widened(&self, bits: u64) -> Self {
        let missing = bits.saturating_sub(self.mantissa.bits());
        Self { mantissa: &self.mantissa << missing, exponent: &self.exponent - missing }
    }

    fn mul(&self, other: &Self, round: Round) -> Self {
        let mantissa = integer::mul(&self.mantissa, &other.mantissa);
        let exact = Self { mantissa, exponent: &self.exponent + &other.exponent };
        let Self { mantissa, exponent } = exact.widened(round.bits());
        round.bound(mantissa, exponent)
    }

    fn div(&self, other: &Self, round: Round) -> Self {
        let Self { mantissa, exponent } = self.widened(round.bits() + other.mantissa.bits());
        round.bound(integer::div(&mantissa, &other.mantissa), exponent - &other.exponent)
    }

    /// For a positive exponent.
    fn pow(&self, exponent: usize, round: Round) -> Self {
        (0..exponent.ilog2()).rev().fold(self.clone(), |power, bit| {
            let square = power.mul(&power, round);
            if exponent >> bit & 1 == 1 { square.mul(self, round) } else { square }
        })
    }

    pub fn sqrt(&self, round: Round) -> Self {
        let Self { mantissa, exponent } = self.widened(2 * round.bits());
        let odd = u8::from(exponent.is_odd());
        round.bound(floor_sqrt(&(mantissa << odd)), exponent >> 1)
    }

    /// The root of a positive `index`, by Newton's method.
    ///
    /// A step is an arithmetic mean of numbers whose geometric mean is the root, so from any start
    /// it gives an upper bound y, and then self/y^(index − 1) is a lower one.
    pub fn root(&self, index: usize, round: Round) -> Self {
        if index == 1 {
            return self.clone();
        }
        let bits = round.bits() + 2 * u64::from(usize::BITS);
        let (down, up) = (Round::Down(bits), Round::Up(bits));
        let mut upper = self.rough_root(index).widened(bits);
        for _ in 0..(bits / 4).ilog2() {
            let other = self.div(&upper.pow(index - 1, down), up);
            let sum = &upper.mantissa * (index - 1) + other.mantissa_at(&upper.exponent) + 1;
            upper.mantissa = sum / index + 1;
        }
        match round {
            Round::Up(_) => upper,
            Round::Down(_) => self.div(&upper.pow(index - 1, up), down),
        }
    }

    fn rough_root(&self, index: usize) -> Self {
        const BITS: u64 = 52;

        let Self { mantissa, exponent } = self.widened(BITS);
        let length = mantissa.bits();
        let fraction = integer::log2(&(mantissa >> (length - BITS))) - BITS as f64;
        let (whole, rest) = (exponent + length).div_mod_floor(&index.into());
        let log = (rest.to_f64().expect("below the index") + fraction) / index as f64;
        Self { mantissa: ((log + BITS as f64).exp2() as u64).into(), exponent: whole - BITS }
    }
}

/// `value`·2^`places`, rounded down, where the result fits in memory.
pub fn scaled(value: &BigInt, places: &BigInt) -> BigInt {
    match places.to_u64() {
        Some(up) => value << up,
        None => value >> places.magnitude().to_u64().map_or(value.bits(), |d| d.min(value.bits())),
    }
}

/// One Newton step from the root of the top half, where num-bigint takes many at full length.
fn floor_sqrt(value: &BigInt) -> BigInt {
    const SHORT_BITS: u64 = 128;
    if value.bits() <= SHORT_BITS {
        return value.sqrt();
    }
    let dropped = value.bits() / 4 - 1;
    let rough = floor_sqrt(&(value >> (2 * dropped))) << dropped;
    let mut root: BigInt = (integer::div(value, &rough) + rough) >> 1;
    while integer::mul(&root, &root) > *value {
        root -= 1;
    }
    root
}

#[cfg(test)]
mod tests {
    use num_traits::Signed;

    use super::*;
    use crate::testing::check;

    #[test]
    fn roots_enclose_tightly() {
        check(200, |random| {
            let (bits, index) = (random.pick(&[8, 64, 300]), random.pick(&[2, 2, 3, 7, 150]));
            let mantissa = random.nonzero(400).abs();
            let x = Float { mantissa, exponent: random.between(-900, 900).into() };
            for by_sqrt in [false, index == 2] {
                let root = |round| if by_sqrt { x.sqrt(round) } else { x.root(index, round) };
                let [low, high] = [Round::Down(bits), Round::Up(bits)].map(root);
                let [low, high] = [low.to_rational(), high.to_rational()];
                let order = |y| rational::cmp(&rational::pow(y, index as i64), &x.to_rational());
                assert!(order(&low).is_le() && order(&high).is_ge());
                let width = rational::quotient(&rational::sub(&high, &low), &low);
                assert!((width.numer() << (bits - 3)) < *width.denom());
            }
        });
    }
}
