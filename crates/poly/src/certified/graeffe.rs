//! The largest modulus ρ of a polynomial's roots, by Graeffe's root squaring.
//!
//! The roots of z^d + c_1·z^(d−1) + … + c_d satisfy max |c_k/C(d,k)|^(1/k) ≤ ρ ≤ 2·max |c_k|^(1/k).
//! These bounds differ by a factor of at most 2d however the roots lie, so each squaring of the
//! roots gains a bit of ρ. Once one or two roots stand out, each squaring doubles the bits.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::ball::{Ball, Product};
use super::float::{Float, Round};
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;

const GUARD_BITS: u64 = 64;
/// When the bounds differ by this many more bits than exact coefficients allow, the balls are
/// too wide to go on.
const BLURRED_BITS: u64 = 10;

/// Bounds on a modulus, both included.
#[derive(Clone, Debug)]
pub struct Enclosure {
    /// The lower end.
    pub low: BigRational,
    /// The upper end.
    pub high: BigRational,
}

/// Encloses ρ, with a relative width under 2^−`bits`, for a nonconstant `f` with f(0) ≠ 0.
///
/// Repeated roots are allowed, but cost precision.
pub fn largest_modulus(f: &ZPoly, bits: u64, context: &Context) -> Result<Enclosure> {
    let step = stride(f);
    let deflated = f.decimated(0, step);
    let mut job = Job { bits: bits + 4, precision: 2 * bits + GUARD_BITS, work: 0.0, context };
    let ([mut low, mut high], squarings) = loop {
        match job.enclose_power(&deflated)? {
            Some(found) => break found,
            None => job.precision *= 2,
        }
    };
    job.spend(cost::square_roots(squarings as f64, (bits + GUARD_BITS) as f64))?;
    for remaining in (0..squarings).rev() {
        context.report("taking square roots", squarings - remaining, Some(squarings))?;
        // Each later square root halves the relative error of this one.
        let needed = bits.saturating_sub(remaining) + GUARD_BITS;
        (low, high) = (low.sqrt(Round::Down(needed)), high.sqrt(Round::Up(needed)));
    }
    Ok(Enclosure {
        low: low.root(step, Round::Down(job.bits)).to_rational(),
        high: high.root(step, Round::Up(job.bits)).to_rational(),
    })
}

struct Job<'a> {
    bits: u64,
    precision: u64,
    /// Spent so far: how soon the roots part cannot be told beforehand.
    work: f64,
    context: &'a Context,
}

impl Job<'_> {
    fn spend(&mut self, cost: Cost) -> Result<()> {
        self.work += cost.work;
        self.context.admit(Cost::work(self.work))
    }

    /// Bounds on ρ^(2^n) that fix ρ to the bits wanted, and n; none if the precision is too low.
    fn enclose_power(&mut self, f: &ZPoly) -> Result<Option<([Float; 2], u64)>> {
        let precision = self.precision;
        let squarings = cost::root_squarings(f.len() as f64, precision as f64);
        self.context.admit(Cost::work(self.work) + squarings)?;
        let monic = |c| Ball::quotient(c, f.leading_coefficient(), precision);
        let mut balls: Vec<Ball> = f.coefficients().iter().rev().map(monic).collect();
        let degree_bits = u64::from((f.len() - 1).next_power_of_two().ilog2());
        for squarings in 0.. {
            let Some([low, high]) = log_bounds(&balls, degree_bits) else { break };
            let width = &high - &low;
            if width > BigInt::from(degree_bits + BLURRED_BITS) {
                break;
            }
            if squarings >= self.bits + width.bits() {
                return Ok(Some(([low, high].map(Float::power_of_two), squarings)));
            }
            let wanted = self.bits.saturating_sub(squarings) + 4;
            let bounds = Bounds { low, high, degree_bits };
            let mut sharp = (1..=2).filter_map(|count| bounds.of_leaders(&balls, count, wanted));
            if let Some(ends) = sharp.next() {
                return Ok(Some((ends, squarings)));
            }
            balls = self.square_each_root(&balls, squarings)?;
        }
        Ok(None)
    }

    /// The coefficients of the polynomial whose roots are the squares of these.
    fn square_each_root(&mut self, balls: &[Ball], done: u64) -> Result<Vec<Ball>> {
        let degree = balls.len() - 1;
        let mut squared = vec![balls[0].clone()];
        for k in 1..=degree {
            self.context.report("separating roots", done, None)?;
            let product = |gap: usize| -> Product {
                let sign = if (k - gap).is_even() { 1 } else { -1 };
                (if gap == 0 { sign } else { 2 * sign }, &balls[k - gap], &balls[k + gap])
            };
            let products: Vec<Product> = (0..=k.min(degree - k)).map(product).collect();
            let (sum, computed) = Ball::sum(&products, self.precision);
            let (pairs, precision) = (products.len() as f64, self.precision as f64);
            self.spend(cost::ball_sum(pairs, computed as f64, done as f64, precision))?;
            squared.push(sum);
        }
        Ok(squared)
    }
}

/// Whole numbers below and above log2 ρ; none if every ball holds zero.
fn log_bounds(balls: &[Ball], degree_bits: u64) -> Option<[BigInt; 2]> {
    let indexed = || (1usize..).map(BigInt::from).zip(&balls[1..]);
    let floors = indexed().filter_map(|(k, ball)| {
        let [least, _] = ball.magnitudes()?;
        Some((least.exponent + (least.mantissa.bits() - 1)).div_floor(&k))
    });
    let ceilings = indexed().filter_map(|(k, ball)| Some(Integer::div_ceil(ball.ceiling()?, &k)));
    Some([floors.max()? - degree_bits, ceilings.max()? + 1])
}

/// 2^`low` ≤ ρ ≤ 2^`high`, for a degree of at most 2^`degree_bits`.
struct Bounds {
    low: BigInt,
    high: BigInt,
    degree_bits: u64,
}

impl Bounds {
    /// Encloses ρ to `bits` bits, if one root, or two of nearly equal modulus, dwarf the others.
    ///
    /// With δ = Σ |c_k|/ρ^k over k > `count`, a largest root z has |z + c_1| ≤ δ·ρ if the count
    /// is 1. If it is 2, |z² + c_1·z + c_2| ≤ δ·ρ², so z is within √δ·ρ of a root of that
    /// quadratic. Their moduli are √|c_2| if the discriminant D is negative, else within √D of it.
    fn of_leaders(&self, balls: &[Ball], count: usize, bits: u64) -> Option<[Float; 2]> {
        let allowed = &self.low - bits;
        let excessive = |(k, ball): (usize, &Ball)| {
            let log_delta = |ceiling| ceiling - &self.low * k + self.degree_bits;
            let error = |ceiling| &self.high + log_delta(ceiling) / count + 1;
            ball.ceiling().is_some_and(|ceiling| error(ceiling) > allowed)
        };
        if balls.iter().enumerate().skip(count + 1).any(excessive) {
            return None;
        }
        let [mut low, mut high] = balls.get(count)?.magnitudes()?;
        if count == 2 {
            let products = [(1, &balls[1], &balls[1]), (-4, &balls[0], &balls[2])];
            let precision = 2 * (bits + self.degree_bits + GUARD_BITS);
            let discriminant = Ball::sum(&products, precision).0;
            if !discriminant.is_negative() && *discriminant.ceiling()? > &allowed * 2 {
                return None;
            }
            let needed = bits + GUARD_BITS;
            (low, high) = (low.sqrt(Round::Down(needed)), high.sqrt(Round::Up(needed)));
        }
        // In units of 2^allowed, δ and D each move an end by at most one, as does rounding.
        let ends = [low.mantissa_at(&allowed) - 2, high.mantissa_at(&allowed) + 3];
        let width: BigInt = &ends[1] - &ends[0];
        width.to_u8().filter(|&width| width <= 8)?;
        Some(ends.map(|mantissa| Float { mantissa, exponent: allowed.clone() }))
    }
}

#[cfg(test)]
mod tests {
    use num_traits::{Signed, Zero};

    use super::*;
    use crate::arith::rational;
    use crate::base::error::{Error, Limit};
    use crate::testing::check;

    /// Schur and Cohn's exact test that all roots are strictly inside the circle.
    fn lies_within_naive(f: &ZPoly, radius: &BigRational) -> bool {
        let mut f = f.dilated(radius.numer()).contracted(radius.denom(), f.len());
        while f.len() > 1 {
            let (constant, leading) = (f.coefficient(0), f.leading_coefficient());
            if constant.abs() >= leading.abs() {
                return false;
            }
            let reduced = f.scale(leading) - f.reversed(f.len()).scale(constant);
            f = reduced.unshifted(1).primitive_part();
        }
        true
    }

    #[test]
    fn agrees_with_schur_and_cohn() {
        check(400, |random| {
            let (length, height) = (random.below(7) + 2, random.pick(&[1, 2, 8, 100]));
            let mut f = random.zpoly(length, height).inflated(random.pick(&[1, 1, 1, 2, 3]));
            if f.coefficient(0).is_zero() {
                f += 1;
            }
            let bits = random.pick(&[1, 16, 100]);
            let Enclosure { low, high } = largest_modulus(&f, bits, &Context::new()).unwrap();
            assert!(!lies_within_naive(&f, &low) && lies_within_naive(&f, &high));
            let width = rational::quotient(&rational::sub(&high, &low), &low);
            assert!((width.numer() << bits) < *width.denom());
        });
    }

    #[test]
    fn crowded_roots_get_more_precision() {
        let f = (200..260).fold(ZPoly::one(), |f, root| f * ZPoly::from_iter([-root, 1]));
        let Enclosure { low, high } = largest_modulus(&f, 8, &Context::new()).unwrap();
        assert_eq!((low.ceil().to_integer(), high.to_integer()), (259.into(), 259.into()));
    }

    #[test]
    fn a_huge_degree_is_refused() {
        let f = ZPoly::one().shifted(3_000_000) - ZPoly::from_iter([1, 1]);
        let refused = largest_modulus(&f, 30, &Context::new());
        assert!(matches!(refused, Err(Error::Limit { limit: Limit::Work, .. })));
    }
}
