//! Closed forms for the steps {1,−u} and {u,−1}.
//!
//! Let y be x times the chance of the step of size 1, and r the weight of the other step over its
//! weight. Both families are written in
//!
//! ```text
//! A_m = Σ C(m − uj, j)·(−r)^j·y^((u+1)j),    B_m = A_m − r·Σ y^i·A_{m−i} over 1 ≤ i ≤ u.
//! ```
//!
//! No two terms of B_m share a power of y, and A_m is its part at the multiples of u + 1.

use cfinite_poly::kernel::integer::{self, ExactDivisor};
use cfinite_poly::kernel::{Budget, Reshape, from_coprime, product_window, without_common_roots};
use cfinite_poly::{BigInt, Context, RationalFunction, ZPoly};
use itertools::izip;
use num_traits::{One, Zero};

use crate::error::Result;
use crate::rules::steps::Step;

/// A pile game with one step up and one down, of which at least one has size 1.
#[derive(Clone, Debug)]
pub(crate) struct TwoStep {
    /// The sizes of the steps, cut off at the target.
    pub rise: usize,
    pub fall: usize,
    /// Their weights.
    pub up: BigInt,
    pub down: BigInt,
    pub target: usize,
}

impl TwoStep {
    /// Recognises such a game among distinct steps with positive weights.
    pub fn new(weights: &[(Step, BigInt)], target: usize) -> Option<Self> {
        let [first, second] = weights else { return None };
        let (up, down) = if first.0 > second.0 { (first, second) } else { (second, first) };
        let size = |change: i128| change.clamp(0, target as i128) as usize;
        let (rise, fall) = (size(up.0.change()), size(-down.0.change()));
        let (up, down) = (up.1.clone(), down.1.clone());
        (rise.min(fall) == 1).then_some(Self { rise, fall, up, down, target })
    }

    /// N_{n,s} and D_n in z, not reduced, for a start below the target.
    pub fn unreduced(&self, start: usize, context: &Context) -> Result<(ZPoly, ZPoly)> {
        self.admit(context)?;
        let one = BigInt::one();
        if self.rise == 1 {
            let (numerator, determinant) = self.unit_rise(start, &one);
            return Ok((numerator.shifted(self.target - start), determinant));
        }
        let (numerator, determinant, factor) = self.unit_fall(start);
        Ok(self.out_of_y([numerator, determinant], &factor, &one))
    }

    /// G in lowest terms, for a start below the target.
    pub fn function(&self, start: usize, context: &Context) -> Result<RationalFunction> {
        self.admit(context)?;
        let total = &self.up + &self.down;
        let (numerator, denominator) = if self.rise == 1 {
            let (numerator, determinant) = self.unit_rise(start, &total);
            let (numerator, denominator) = without_common_roots(numerator, determinant, context)?;
            (numerator.shifted(self.target - start), denominator)
        } else {
            let (numerator, determinant, factor) = self.unit_fall(start);
            let parts = without_common_roots(numerator, determinant, context)?;
            self.out_of_y(parts.into(), &factor, &total)
        };
        Ok(from_coprime(numerator, denominator))
    }

    fn admit(&self, context: &Context) -> Result<()> {
        let count = self.target as f64;
        context.afford_integers(count, 2.0 * count * integer::log2(&(&self.up + &self.down)))?;
        Ok(context.report("expanding a closed form", 0, None)?)
    }

    /// u + 1.
    fn cycle(&self) -> usize {
        self.rise + self.fall
    }

    /// `first`·B_m, in the variable `scale`·z; its coefficients must be integers. Each is the one
    /// before times a ratio of short numbers.
    fn determinant(&self, m: usize, first: BigInt, scale: &BigInt) -> ZPoly {
        let (unit, long) =
            if self.rise == 1 { (&self.up, -&self.down) } else { (&self.down, -&self.up) };
        let (mut coefficients, scratch) = (Vec::with_capacity(m + 1), &mut Vec::new());
        coefficients.push(first);
        for k in 0..m {
            let (j, i) = (k / self.cycle(), k % self.cycle());
            let above = if i == 0 { &long } else { unit } * (m - k);
            let below = scale * if i + 1 == self.cycle() { j + 1 } else { m - k + j };
            let next = ExactDivisor::new(&below).divide_product(&coefficients[k], &above, scratch);
            coefficients.push(next.expect("the coefficients are integers"));
        }
        coefficients.into()
    }

    /// G = y^(n−s)·B_s/B_n, without that power of the variable `scale`·z, and times `scale`^n above
    /// and below.
    fn unit_rise(&self, start: usize, scale: &BigInt) -> (ZPoly, ZPoly) {
        let power = |base, exponent: usize| integer::pow(base, exponent as u64);
        let first = integer::mul(&power(&self.up, self.target - start), &power(scale, start));
        let whole = self.determinant(self.target, power(scale, self.target), scale);
        (self.determinant(start, first, scale), whole)
    }

    /// Multiples of D_n = A_n − y·A_{n−1} and of N = (A_n·B_d − A_{n−1}·B_{d+1})/y^d, for the depth
    /// d = n − 1 − s, and the factor that only N's has. In y the numbers are short.
    fn unit_fall(&self, start: usize) -> (ZPoly, ZPoly, BigInt) {
        let (n, depth, cycle) = (self.target, self.target - 1 - start, self.cycle());
        let factor = integer::pow(&self.down, n.div_ceil(cycle) as u64);
        let pair = |m: usize| [m, m + 1].map(|m| self.determinant(m, factor.clone(), &self.down));
        let top = pair(n - 1);
        let [previous, last] = top.each_ref().map(|f| f.decimated(0, cycle));
        let [lower, upper] = if start == 0 { top } else { pair(depth) };
        let mut numerator = vec![BigInt::ZERO; n + 1];
        // Each class of powers modulo u + 1 is a product of its own. From 0, the first one cancels.
        for class in usize::from(start == 0)..cycle.min(depth + 2) {
            let first = depth.saturating_sub(class).div_ceil(cycle);
            let slots = numerator.iter_mut().skip(class + first * cycle - depth).step_by(cycle);
            let powers = first..first + slots.len();
            let [plus, minus] = [(&last, &lower), (&previous, &upper)].map(|(a, b)| {
                product_window(
                    a.coefficients(),
                    b.decimated(class, cycle).coefficients(),
                    powers.clone(),
                )
            });
            izip!(slots, plus, minus).for_each(|(slot, plus, minus)| *slot = plus - minus);
        }
        (numerator.into(), last.inflated(cycle) - previous.inflated(cycle).shifted(1), factor)
    }

    /// From y to the variable `scale`·z, for a numerator that has a `factor` too much. In z both
    /// are integral when the denominator begins with 1.
    fn out_of_y(&self, parts: [ZPoly; 2], factor: &BigInt, scale: &BigInt) -> (ZPoly, ZPoly) {
        let (length, constant) = (parts[0].length().max(parts[1].length()), parts[1][0].clone());
        let (by_scale, scratch) = (ExactDivisor::new(scale), &mut Vec::new());
        let mut convert = |f: ZPoly, mut divisor: BigInt| {
            // Coefficient k takes down^k·scale^(length − k)/divisor, which is kept in lowest terms.
            let (mut multiplier, mut gain) = (integer::pow(scale, length as u64), BigInt::one());
            let mut coefficients = f.into_coefficients();
            for c in &mut coefficients {
                multiplier = by_scale
                    .divide_product(&multiplier, &gain, scratch)
                    .expect("a power of it is left");
                if divisor.is_one() {
                    (*c, gain) = (integer::mul(c, &multiplier), self.down.clone());
                    continue;
                }
                if !c.is_zero() {
                    let whole = ExactDivisor::new(&divisor)
                        .divide(c, scratch)
                        .expect("it is integral in z");
                    *c = integer::mul(&whole, &multiplier);
                }
                let common = integer::gcd(&divisor, &self.down);
                gain = &self.down / &common;
                divisor /= common;
            }
            ZPoly::from(coefficients)
        };
        let [numerator, denominator] = parts;
        (convert(numerator, integer::mul(&constant, factor)), convert(denominator, constant))
    }
}
