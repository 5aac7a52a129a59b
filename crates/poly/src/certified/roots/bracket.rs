//! Narrowing an interval around one simple root.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::Tally;
use super::value::{Dyadic, Evaluator, shifted};
use crate::arith::{integer, rational};
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;

/// The positive numbers from `low`·2^`exponent` to `high`·2^`exponent`, between which a polynomial
/// has one root, and that simple and irrational.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bracket {
    low: BigInt,
    high: BigInt,
    exponent: i64,
}

impl Bracket {
    /// For the one root of `f` between `low` and `low` + 1, times 2^`exponent`.
    pub fn new(f: &ZPoly, low: BigInt, mut exponent: i64, tally: &mut Tally) -> Result<Self> {
        if low.is_positive() {
            return Ok(Self { high: &low + 1, low, exponent });
        }
        // The root's own exponent is found by steps that double until one passes it, then halve.
        let mut values = Evaluator::new(f);
        let (mut step, mut passed) = (1, false);
        while step > 0 {
            let point = Dyadic { mantissa: BigInt::one(), exponent: exponent - step };
            if values.value(&point, 1, tally)?.mantissa.sign() == f.coefficient(0).sign() {
                passed = true;
            } else {
                exponent -= step;
            }
            step = if passed { step / 2 } else { 2 * step };
        }
        Ok(Self { low: BigInt::one(), high: 2.into(), exponent: exponent - 1 })
    }

    /// The lower and the upper end.
    pub fn ends(&self) -> [BigRational; 2] {
        let denominator = shifted(BigInt::one(), (-self.exponent).max(0));
        [&self.low, &self.high].map(|end| {
            rational::smooth_ratio(end << self.exponent.max(0), denominator.clone(), &2.into())
        })
    }

    /// A b such that the width is at most 2^−b of the lower end.
    pub fn bits(&self) -> u64 {
        (self.low.bits() - 1).saturating_sub((&self.high - &self.low - 1_u8).bits())
    }

    /// A part with at least so many [`bits`](Self::bits), by quadratic interval refinement (Abbott,
    /// 2006): the secant picks one of 2^k cells, and k doubles if the root is there, or else halves.
    pub fn narrowed(&self, f: &ZPoly, bits: u64, tally: &mut Tally) -> Result<Self> {
        /// The accuracy of a value, beyond what the secant needs.
        const GUARD_BITS: u64 = 4;

        let (mut bracket, mut gain) = (self.clone(), 2);
        if bracket.bits() >= bits {
            return Ok(bracket);
        }
        let mut evaluator = Evaluator::new(f);
        let mut value = |mantissa: &BigInt, exponent, accuracy| {
            let point = Dyadic { mantissa: mantissa.clone(), exponent };
            evaluator.value(&point, accuracy + GUARD_BITS, tally)
        };
        let mut values =
            [value(&self.low, self.exponent, gain)?, value(&self.high, self.exponent, gain)?];
        while bracket.bits() < bits {
            let missing = bits - bracket.bits();
            // Two steps of even length are cheaper than a long one and a short one at full length.
            gain = if missing <= gain { missing } else { gain.min(missing.div_ceil(2)) };
            let cell = &bracket.high - &bracket.low;
            let mut ends = [bracket.low << gain, bracket.high << gain];
            let exponent = bracket.exponent - gain as i64;
            let mut point = &ends[0] + &cell * secant(&values, gain);
            for _ in 0..2 {
                let found = value(&point, exponent, (2 * gain).min(missing - gain))?;
                let side = usize::from(found.mantissa.sign() != values[0].mantissa.sign());
                let next = if side == 0 { &point + &cell } else { &point - &cell };
                (ends[side], values[side]) = (std::mem::replace(&mut point, next), found);
                if point == ends[1 - side] {
                    break;
                }
            }
            let [low, high] = ends;
            gain = if &high - &low == cell { 2 * gain } else { gain.div_ceil(2) };
            bracket = Self { low, high, exponent };
        }
        Ok(bracket)
    }
}

/// Of the inner points that part an interval into 2^`bits` cells, the one nearest to the zero of the
/// line through the `values` at its ends.
fn secant(values: &[Dyadic; 2], bits: u64) -> BigInt {
    let top = |value: &Dyadic| value.exponent + value.mantissa.bits() as i64;
    let unit = top(&values[0]).max(top(&values[1])) - bits as i64 - 8;
    let [low, high] = [&values[0], &values[1]].map(|value| value.at(unit).abs());
    let nearest: BigInt = (integer::div(&(&low << (bits + 1)), &(&low + high)) + 1) >> 1;
    nearest.clamp(BigInt::one(), (BigInt::one() << bits) - 1)
}
