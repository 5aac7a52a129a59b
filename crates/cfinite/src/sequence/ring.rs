//! Powers of x modulo a characteristic polynomial.

use cfinite_poly::kernel::{
    Accumulator, Budget, Reshape, integer, integer_series, product_window, small, stride,
};
use cfinite_poly::{BigInt, Context, ZPoly};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::tuning::BARRETT_MIN_LAGS;
use crate::cost;
use crate::error::Result;

/// Z\[x\] modulo the reverse of a denominator that begins with 1 and has positive degree.
pub(super) struct Ring<'a> {
    denominator: &'a ZPoly,
    order: usize,
    /// The positive powers that occur in the denominator.
    lags: Vec<usize>,
    /// The first `order` terms of 1/denominator, where Barrett's reduction pays.
    inverse: Option<Vec<BigInt>>,
    context: &'a Context,
}

impl<'a> Ring<'a> {
    pub fn new(denominator: &'a ZPoly, context: &'a Context) -> Self {
        let order = denominator.length() - 1;
        let lags: Vec<_> = (1..=order).filter(|&k| !denominator.coefficient(k).is_zero()).collect();
        let dense = lags.len() >= BARRETT_MIN_LAGS;
        let inverse = dense.then(|| integer_series(&ZPoly::one(), denominator, order));
        Self { denominator, order, lags, inverse, context }
    }

    /// x^`exponent`. It is refused as soon as x^`horizon` is seen to pass a limit.
    pub fn power_of_x(&self, exponent: u64, horizon: f64) -> Result<ZPoly> {
        if self.order == 1 {
            let root = -self.denominator.coefficient(1);
            self.context.afford_integers(1.0, horizon * integer::log2(&root))?;
            return Ok(ZPoly::constant(integer::pow(&root, exponent)));
        }
        let step = stride(self.denominator);
        if step > 1 {
            let deflated = self.denominator.decimated(0, step);
            let (quotient, remainder) = exponent.div_rem(&(step as u64));
            let power =
                Ring::new(&deflated, self.context).power_of_x(quotient, horizon / step as f64)?;
            return Ok(power.inflated(step).shifted(remainder as usize));
        }
        let rounds = (0..64).find(|&k| exponent >> k < self.order as u64).unwrap_or(64);
        let (mut power, rounds) = self.start_in_words(exponent, rounds);
        let mut reached = exponent.checked_shr(rounds).unwrap_or(0);
        for bit in (0..rounds).rev() {
            self.afford_growth(power.height(), reached, horizon)?;
            self.context.report("jumping ahead", (rounds - 1 - bit).into(), Some(rounds.into()))?;
            reached = exponent >> bit;
            power = self.square(power, (reached & 1) as usize);
        }
        Ok(power)
    }

    /// The remainder of x^`shift`·`power`², for a shift of 0 or 1.
    fn square(&self, power: ZPoly, shift: usize) -> ZPoly {
        let rows = || {
            let reduced = |k| self.reduce_naive(ZPoly::one().shifted(k).into_coefficients());
            let images: Vec<_> = (shift..shift + 2 * self.order - 1).map(reduced).collect();
            let row = |m| images.iter().map(|image| image.coefficient(m).clone()).collect();
            (0..self.order).map(row).collect()
        };
        if power.length() == self.order
            && let Some(remainder) = integer::mapped_square(power.coefficients(), rows)
        {
            return remainder.into();
        }
        let mut square = (&power * &power).into_coefficients();
        drop(power);
        square.splice(..0, vec![BigInt::ZERO; shift]);
        self.reduce(square)
    }

    /// Projects to the horizon whatever part of the growth so far cannot be polynomial.
    fn afford_growth(&self, height: u64, exponent: u64, horizon: f64) -> Result<()> {
        // A root's multiplicity is at most the count of lags (Hajós).
        let reach = (exponent as f64 + self.order as f64).log2();
        let polynomial = (self.lags.len() + 8) as f64 * reach + self.denominator.height() as f64;
        let slope = (height as f64 - polynomial).max(0.0) / exponent.max(1) as f64;
        let bits = (slope * horizon).max(2.0 * height as f64);
        Ok(self.context.admit(cost::far_power(self.order as f64, bits))?)
    }

    /// The remainder of a polynomial with at most 2·order coefficients.
    pub fn reduce(&self, coefficients: Vec<BigInt>) -> ZPoly {
        match &self.inverse {
            Some(inverse) => self.reduce_barrett(coefficients, inverse),
            None => self.reduce_naive(coefficients),
        }
    }

    /// From the top down: each coefficient takes its multiples of the quotient's, which lie above it.
    pub fn reduce_naive(&self, mut coefficients: Vec<BigInt>) -> ZPoly {
        let (length, one, mut sum) = (coefficients.len(), BigInt::one(), Accumulator::default());
        for power in (0..length.saturating_sub(1)).rev().take_while(|_| length > self.order) {
            let first = self.lags.partition_point(|&lag| power + lag < self.order);
            let lags = self.lags[first..].iter().take_while(|&&lag| power + lag < length);
            let multiples =
                lags.map(|&lag| (-1, &self.denominator[lag], &coefficients[power + lag]));
            sum.add_weighted([(1, &one, &coefficients[power])].into_iter().chain(multiples));
            sum.take_into(&mut coefficients[power], 0);
        }
        coefficients.truncate(self.order);
        coefficients.into()
    }

    /// Takes the first of the `rounds` that lead to x^`exponent`, as long as words suffice. Returns
    /// the power reached, and the rounds that are left.
    fn start_in_words(&self, exponent: u64, mut rounds: u32) -> (ZPoly, u32) {
        let mut power = vec![0; exponent.checked_shr(rounds).unwrap_or(0) as usize + 1];
        *power.last_mut().expect("one coefficient at least") = 1;
        let rule =
            (self.order < BARRETT_MIN_LAGS).then(|| small::words(self.denominator.coefficients()));
        let (rule, mut sums) = (rule.flatten().unwrap_or_default(), Vec::new());
        while rounds > 0 && !rule.is_empty() {
            let shift = (exponent >> (rounds - 1) & 1) as usize;
            if square_in_words(&power, shift, &rule, &mut sums).is_none() {
                break;
            }
            power.clear();
            power.extend(sums.iter().map(|&sum| sum as i64));
            rounds -= 1;
        }
        (power.into_iter().map(small::integer).collect(), rounds)
    }

    pub fn reduce_barrett(&self, mut coefficients: Vec<BigInt>, inverse: &[BigInt]) -> ZPoly {
        let mut top = coefficients.split_off(self.order.min(coefficients.len()));
        top.reverse();
        let mut quotient = product_window(&top, &inverse[..top.len()], 0..top.len());
        drop(top);
        quotient.reverse();
        let modulus = self.denominator.reversed(self.order + 1);
        let multiple = product_window(&quotient, modulus.coefficients(), 0..self.order);
        coefficients.iter_mut().zip(multiple).for_each(|(c, m)| *c -= m);
        coefficients.into()
    }
}

/// Leaves in `sums` the remainder of x^`shift`·`power`² by the reversed `rule`, if it has words.
fn square_in_words(power: &[i64], shift: usize, rule: &[i64], sums: &mut Vec<i128>) -> Option<()> {
    (2 * small::height(power) + small::carry_bits(power.len()) < 127).then_some(())?;
    sums.clear();
    sums.resize(shift, 0);
    sums.extend((0..2 * power.len() - 1).map(|k| {
        let first = (k + 1).saturating_sub(power.len());
        small::dot_reversed(&power[first..], &power[..=k - first])
    }));
    while sums.len() >= rule.len() {
        let top = i64::try_from(sums.pop()?).ok()?;
        for (sum, &weight) in sums.iter_mut().rev().zip(&rule[1..]) {
            *sum = sum.checked_sub(i128::from(top) * i128::from(weight))?;
        }
    }
    sums.iter().all(|sum| sum.unsigned_abs() >> 63 == 0).then_some(())
}

/// `target -= factor·value`, with no temporary for the common factors ±1.
pub(super) fn subtract_product(target: &mut BigInt, factor: &BigInt, value: &BigInt) {
    match (factor.magnitude().is_one(), factor.is_negative()) {
        (true, true) => *target += value,
        (true, false) => *target -= value,
        (false, _) => *target -= integer::mul(factor, value),
    }
}
