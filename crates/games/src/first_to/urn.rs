//! The one urn behind every regime, and the hypergeometric terms of its law.

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Limit};
use num_traits::{One, Zero};

use super::splitting::{Split, split};
use crate::cost;
use crate::error::Result;

/// The plays that one player wins.
///
/// A round goes to a player in proportion to their weight, which then changes by `change`. With
/// weights a and b, and (y)ₖ = y(y + c)…(y + (k−1)c), a player who needs m rounds wins after
/// losing j with chance tⱼ = C(m−1+j, j)·(a)ₘ(b)ⱼ/(a+b)ₘ₊ⱼ.
pub(super) struct Side {
    /// 1 for the first player, −1 for the second.
    pub(super) sign: i64,
    pub(super) weight: BigInt,
    pub(super) rival_weight: BigInt,
    pub(super) change: i64,
    pub(super) needs: u64,
    /// The rounds that the rival needs, and so the count of the tⱼ.
    pub(super) rival_needs: u64,
}

impl Side {
    /// Whether this player can win at all.
    pub(super) fn is_possible(&self) -> bool {
        self.rival_needs > 0 && (self.needs == 0 || !self.weight.is_zero())
    }

    /// The first player's profit when this player wins after `losses` more lost rounds.
    pub(super) fn profit(&self, losses: u64) -> i64 {
        self.sign * (self.rival_needs - losses) as i64
    }

    fn total_weight(&self, rounds: u64) -> BigInt {
        &self.weight + &self.rival_weight + self.change * rounds as i64
    }

    /// The chance of one more win after `wins` in a row, as numerator and denominator.
    pub(super) fn streak_step(&self, wins: u64) -> (BigInt, BigInt) {
        (&self.weight + self.change * wins as i64, self.total_weight(wins))
    }

    /// tⱼ₊₁/tⱼ for j = `losses`, as numerator and denominator.
    pub(super) fn loss_step(&self, losses: u64) -> (BigInt, BigInt) {
        let rounds = self.needs + losses;
        let rival_weight = &self.rival_weight + self.change * losses as i64;
        (rival_weight * rounds, self.total_weight(rounds) * (losses + 1))
    }

    fn rounds(&self) -> f64 {
        self.needs as f64 + self.rival_needs as f64
    }

    /// About the bits of a chance's reduced denominator, and of a sum of chances.
    pub(super) fn chance_bits(&self) -> f64 {
        let total = integer::log2(&self.total_weight(0));
        let rounds = self.rounds();
        match self.change {
            0 => rounds * total,
            // Binomial coefficients, and their least common multiples, have a few bits a round.
            _ => rounds * (2.0 + (total - rounds.log2()).max(0.0)),
        }
    }

    /// Refuses [`power_sums`](Self::power_sums) up to `order` if they pass a limit.
    pub(super) fn admit(&self, order: usize, context: &Context) -> Result<()> {
        context.check(Limit::Degree, self.needs.max(self.rival_needs).max(order as u64) as f64)?;
        let (rounds, order) = (self.rounds(), order as f64);
        let step_bits = 2.0 * rounds.log2() + integer::log2(&self.total_weight(0));
        let power_bits = order * (rounds.log2() + 1.0);
        let unreduced = rounds * step_bits + power_bits;
        let sums =
            cost::match_sums(order + 1.0, unreduced, self.chance_bits(), rounds * power_bits);
        Ok(context.admit(sums)?)
    }

    /// The sum of two of the match's figures. At a constant chance the primes of the denominators
    /// are known, which spares a long gcd.
    pub(super) fn add(&self, a: &BigRational, b: &BigRational) -> BigRational {
        if self.change != 0 {
            return rational::add(a, b);
        }
        let (numerators, common) = rational::over_common_denominator(&[a.clone(), b.clone()]);
        rational::smooth_ratio(numerators.into_iter().sum(), common, &self.total_weight(0))
    }

    /// t₀, the chance of winning every round that is left.
    pub(super) fn sweep(&self, context: &Context) -> Result<BigRational> {
        if self.change == 0 {
            let (numerator, denominator) = self.streak_step(0);
            return Ok(rational::pow(&rational::ratio(numerator, denominator), self.needs as i64));
        }
        if self.needs == 0 {
            return Ok(BigRational::one());
        }
        let Split { numerator, denominator, .. } =
            split(self.needs, &|wins| self.streak_step(wins), &|_| 0, 0, context)?;
        Ok(rational::ratio(numerator, denominator))
    }

    /// Σ tⱼ·`value`(profit)^r for r = 0..=`order`.
    pub(super) fn power_sums(
        &self,
        value: impl Fn(i64) -> i64,
        order: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        self.admit(order, context)?;
        if !self.is_possible() {
            return Ok(vec![BigRational::zero(); order + 1]);
        }
        let sweep = self.sweep(context)?;
        let (step, value) = (|j| self.loss_step(j), |j| value(self.profit(j)));
        let Split { denominator, sums, .. } =
            split(self.rival_needs, &step, &value, order + 1, context)?;
        // A constant chance has a known denominator, so a division replaces the long gcd.
        let base = self.total_weight(0);
        let known = (self.change == 0).then(|| integer::pow(&base, self.rival_needs));
        let reduce = |(power, sum): (usize, BigInt)| {
            context.report("reducing fractions", power as u64, Some(order as u64 + 1))?;
            let Some(known) = &known else {
                return Ok(rational::mul(&sweep, &rational::ratio(sum, denominator.clone())));
            };
            let numerator = integer::div(&sum, &integer::div(&denominator, known));
            let (numerator, denominator) =
                (integer::mul(&numerator, sweep.numer()), integer::mul(known, sweep.denom()));
            Ok(rational::smooth_ratio(numerator, denominator, &base))
        };
        sums.into_iter().enumerate().map(reduce).collect()
    }
}
