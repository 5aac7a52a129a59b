//! Closed forms for the steps {1,−u} and {u,−1}.
//!
//! With weights a upwards and b downwards, px = az and qx = bz. Both families are written in the
//! polynomials A_m = Σ C(m − uj, j)·(−c)^j, which obey A_m = A_{m−1} − c·A_{m−u−1}, where
//! c·z^−(u+1) is the weight of the one cycle through the top pile.

use cfinite_poly::kernel::{Budget, Reshape, integer, product_window};
use cfinite_poly::{BigInt, Context, ZPoly};
use num_integer::binomial;
use num_traits::One;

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
        let count = self.target as f64;
        context.afford_integers(count, 2.0 * count * integer::log2(&(&self.up + &self.down)))?;
        context.report("expanding a closed form", 0, None)?;
        Ok(if self.rise == 1 { self.unit_rise(start) } else { self.unit_fall(start) })
    }

    /// The length u + 1 of the cycle through the top pile.
    fn cycle(&self) -> usize {
        self.rise + self.fall
    }

    /// The coefficients of A_m at the powers 0, u + 1, 2(u + 1), … of z.
    fn cycle_sums(&self, m: usize) -> Vec<BigInt> {
        let u = self.cycle() - 1;
        let mut sums = vec![BigInt::one()];
        if m <= u {
            return sums;
        }
        let weight = -integer::mul(
            &integer::pow(&self.up, self.fall as u64),
            &integer::pow(&self.down, self.rise as u64),
        );
        let (mut ways, mut power) = (BigInt::one(), BigInt::one());
        for j in 1..=m / (u + 1) {
            let top = m - u * j;
            // Whichever takes fewer factors: the binomial afresh, or its ratio to the last.
            ways = if j <= u {
                binomial(BigInt::from(top), j.into())
            } else {
                let above = (top - j + 1..=top + u - j + 1).product::<BigInt>();
                ways * above / ((top + 1..=top + u).product::<BigInt>() * j)
            };
            power = integer::mul(&power, &weight);
            sums.push(integer::mul(&ways, &power));
        }
        sums
    }

    fn cycle_polynomial(&self, m: usize) -> ZPoly {
        ZPoly::from(self.cycle_sums(m)).inflated(self.cycle())
    }

    /// G = (px)^(n−s)·D_s/D_n.
    fn unit_rise(&self, start: usize) -> (ZPoly, ZPoly) {
        let climb = self.target - start;
        let numerator = self.rise_determinant(start).scale(integer::pow(&self.up, climb as u64));
        (numerator.shifted(climb), self.rise_determinant(self.target))
    }

    /// D_n = A_n − qx·Σ (px)^(i−1)·A_{n−i} over 1 ≤ i ≤ u; no two terms share a power of z.
    fn rise_determinant(&self, n: usize) -> ZPoly {
        let mut coefficients = vec![BigInt::ZERO; n + 1];
        let mut factor = BigInt::one();
        for i in 0..=self.fall.min(n) {
            let slots = coefficients[i..].iter_mut().step_by(self.cycle());
            slots
                .zip(self.cycle_sums(n - i))
                .for_each(|(to, sum)| *to = integer::mul(&sum, &factor));
            factor = if i == 0 { -&self.down } else { integer::mul(&factor, &self.up) };
        }
        coefficients.into()
    }

    /// D_n = A_n − qx·A_{n−1}, and (1 − G)/(1 − x) = (A_{n−1}·A_d − D_n·E_d)/((qx)^d·D_n) for the
    /// depth d = n − 1 − s.
    fn unit_fall(&self, start: usize) -> (ZPoly, ZPoly) {
        let (n, depth) = (self.target, self.target - 1 - start);
        let previous = self.cycle_polynomial(n - 1);
        let determinant = self.cycle_polynomial(n) - previous.scale(&self.down).shifted(1);
        let product = ZPoly::from(self.cycle_sums(n - 1)) * ZPoly::from(self.cycle_sums(depth));
        let correction =
            product_window(determinant.coefficients(), &self.descents(depth), depth..depth + n);
        let scaled = product.inflated(self.cycle()).unshifted(depth) - ZPoly::from(correction);
        let divisor = integer::pow(&self.down, depth as u64);
        let survival: ZPoly =
            scaled.coefficients().iter().map(|c| integer::div(c, &divisor)).collect();
        let numerator = &determinant - &survival + survival.scale(&self.up + &self.down).shifted(1);
        (numerator, determinant)
    }

    /// The coefficients of E_d = Σ (qx)^(d−1−i)·A_i over i < d.
    ///
    /// That of z^k is Σ (−a)^j·b^(k−j)·C(d−1−k+j, j) over j ≤ J = k/(u+1). By Pascal's rule the
    /// next is a + b times as much, plus −a times the last summand, plus a new summand if J grows.
    fn descents(&self, depth: usize) -> Vec<BigInt> {
        let (total, minus_up) = (&self.up + &self.down, -&self.up);
        let (mut sum, mut last) = (BigInt::one(), BigInt::one());
        let mut coefficients = Vec::with_capacity(depth);
        for k in 0..depth {
            let (rest, j) = (depth - 1 - k, k / self.cycle());
            let edge = integer::mul(&last, &minus_up);
            let next = integer::mul(&sum, &total) + &edge;
            coefficients.push(std::mem::replace(&mut sum, next));
            if (k + 1).is_multiple_of(self.cycle()) {
                last = edge * rest / (j + 1);
                sum += &last;
            } else if rest > 0 {
                last = integer::mul(&last, &self.down) * rest / (rest + j);
            }
        }
        coefficients
    }
}
