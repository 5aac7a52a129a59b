//! Chances and moments, without listing the law.

use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational, Context};

use super::model::{FirstTo, Quantity, Regime};
use super::splitting::{Split, split};
use crate::chain::figure::made_of_figures;
use crate::chain::moments::{Moments, afford_order};
use crate::error::{Error, Result};

/// The main figures of a match: fractions, or for a [symbolic](crate::symbolic::Match) one functions of p.
#[derive(Clone, Debug)]
pub struct Summary<Number = BigRational> {
    pub(crate) win_probability: Number,
    pub(crate) mean_profit: Number,
    pub(crate) variance: Number,
    pub(crate) mean_margin: Number,
    pub(crate) mean_rounds: Number,
}

made_of_figures!(Summary { win_probability, mean_profit, variance, mean_margin, mean_rounds });

impl Summary {
    /// The figures of a match that is over.
    pub(super) fn of_score([first, second]: [u64; 2]) -> Self {
        let whole = BigRational::from_integer;
        Self {
            win_probability: whole((first > second).into()),
            mean_profit: whole(BigInt::from(first) - second),
            variance: whole(BigInt::ZERO),
            mean_margin: whole(first.abs_diff(second).into()),
            mean_rounds: whole((first + second).into()),
        }
    }
}

impl<Number> Summary<Number> {
    /// The chance that the first player wins the match.
    pub fn win_probability(&self) -> &Number {
        &self.win_probability
    }

    /// The mean of [`Quantity::Profit`].
    pub fn mean_profit(&self) -> &Number {
        &self.mean_profit
    }

    /// The variance of [`Quantity::Profit`].
    pub fn variance(&self) -> &Number {
        &self.variance
    }

    /// The mean of [`Quantity::Margin`].
    pub fn mean_margin(&self) -> &Number {
        &self.mean_margin
    }

    /// The mean of [`Quantity::Rounds`].
    pub fn mean_rounds(&self) -> &Number {
        &self.mean_rounds
    }
}

impl FirstTo {
    /// The chance that the first player wins the match.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// Binary splitting: O(log n) products of O(n log n) bits, and for an urn a gcd of that length.
    pub fn win_probability(&self) -> Result<BigRational> {
        self.win_probability_with(&Context::new())
    }

    /// [`win_probability`](Self::win_probability) under a context.
    pub fn win_probability_with(&self, context: &Context) -> Result<BigRational> {
        let [first, _] = self.sides();
        Ok(first.power_sums(|_| 0, 0, context)?.remove(0))
    }

    /// The chance of winning, the mean and variance of the profit, and the mean margin and length.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// A few times that of [`win_probability`](Self::win_probability).
    pub fn summary(&self) -> Result<Summary> {
        self.summary_with(&Context::new())
    }

    /// [`summary`](Self::summary) under a context.
    pub fn summary_with(&self, context: &Context) -> Result<Summary> {
        let [first, second] = self.sides();
        let mut won = first.power_sums(i64::abs, 2, context)?;
        let is_even = first.weight == second.weight && first.needs == second.needs;
        let lost = if is_even { won.clone() } else { second.power_sums(i64::abs, 2, context)? };
        let (mean, margin) = (first.add(&won[1], &-&lost[1]), first.add(&won[1], &lost[1]));
        let variance = first.add(&first.add(&won[2], &lost[2]), &-rational::pow(&mean, 2));
        let longest = BigInt::from(2 * self.target()).into();
        Ok(Summary {
            win_probability: won.remove(0),
            mean_profit: mean,
            variance,
            mean_rounds: rational::sub(&longest, &margin),
            mean_margin: margin,
        })
    }

    /// The raw and central moments of `quantity`, of orders 0 to `order`.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// About that of [`win_probability`](Self::win_probability), for each order and player.
    pub fn moments(&self, quantity: Quantity, order: usize) -> Result<Moments> {
        self.moments_with(quantity, order, &Context::new())
    }

    /// [`moments`](Self::moments) under a context.
    pub fn moments_with(
        &self,
        quantity: Quantity,
        order: usize,
        context: &Context,
    ) -> Result<Moments> {
        let [first, second] = self.sides();
        afford_order(order, context)?;
        let value = |profit| quantity.at(profit, self.target());
        let won = first.power_sums(value, order, context)?;
        let lost = second.power_sums(value, order, context)?;
        let sums: Vec<_> = won.iter().zip(&lost).map(|(won, lost)| first.add(won, lost)).collect();
        Moments::from_sums(&sums, context)
    }

    /// The mean profit at a constant chance p = 1 − q, by Volkov and Wiktorsson's formula
    /// n(p − q)·Σ Catⱼ·(pq)^j over j < n, where Catⱼ is the Catalan number.
    ///
    /// It equals [`Summary::mean_profit`], which comes from the law.
    ///
    /// # Errors
    /// [`Error::InvalidMatch`] for an urn or a score other than 0 to 0; a limit.
    ///
    /// # Complexity
    /// As [`win_probability`](Self::win_probability) for an urn.
    pub fn catalan_mean_profit(&self) -> Result<BigRational> {
        self.catalan_mean_profit_with(&Context::new())
    }

    /// [`catalan_mean_profit`](Self::catalan_mean_profit) under a context.
    pub fn catalan_mean_profit_with(&self, context: &Context) -> Result<BigRational> {
        let (Regime::Constant(_), (0, 0)) = (&self.regime, self.score()) else {
            let message = "the Catalan formula needs a constant chance and a score of 0 to 0";
            return Err(Error::InvalidMatch(message.into()));
        };
        let [side, _] = self.sides();
        side.admit(0, context)?;
        let (p, q) = (&side.weight, &side.rival_weight);
        let total = p + q;
        let (product, square) = (integer::mul(p, q), integer::mul(&total, &total));
        let step = |j: u64| (&product * (4 * j + 2), &square * (j + 2));
        let Split { denominator, sums, .. } = split(self.target(), &step, &|_| 0, 1, context)?;
        let factor = rational::ratio((p - q) * self.target(), total);
        Ok(rational::mul(&factor, &rational::ratio(sums[0].clone(), denominator)))
    }
}
