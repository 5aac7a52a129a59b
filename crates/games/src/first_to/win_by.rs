//! Matches that must be won by a lead.

use std::collections::BTreeMap;
use std::fmt;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Limit};
use num_traits::{One, Zero};

use super::model::{FirstTo, MAX_TARGET, Quantity, write_opening};
use super::moments::Summary;
use super::splitting::{Split, split};
use crate::chain::moments::{Moments, affine_image, afford_order};
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::board::{Board, Floor};
use crate::rules::steps::Steps;

/// A match at a constant chance that ends when a player has n wins and also leads by k.
///
/// It is a plain match to n, after which a lead below k walks on as in the gambler's ruin, until it
/// is k for one of the players.
///
/// # Examples
/// ```
/// use cfinite_games::{BigRational, first_to::WinBy};
///
/// let tennis = WinBy::new(4, 2, "2/3".parse::<BigRational>()?)?;
/// assert_eq!(tennis.summary()?.win_probability().to_string(), "208/243");
/// assert_eq!(tennis.with_score(5, 5)?.summary()?.win_probability().to_string(), "4/5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WinBy {
    target: u64,
    lead: u64,
    chance: Reduced,
    score: [u64; 2],
}

/// The plays that reach n wins with too small a lead.
struct Close {
    /// Each such profit, with its chance times `total`.
    weights: Vec<(i64, BigInt)>,
    total: BigInt,
}

impl WinBy {
    /// The match to `target` wins and a `lead`, whose first player wins each round with `chance`.
    ///
    /// # Errors
    /// As [`FirstTo::constant`], and [`Error::InvalidMatch`] unless 1 ≤ `lead` < 2^62.
    pub fn new(target: u64, lead: u64, chance: impl IntoRational) -> Result<Self> {
        let chance = chance.try_into_rational()?;
        FirstTo::constant(target, &chance)?;
        if !(1..=MAX_TARGET).contains(&lead) {
            let message = format!("a match is won by at least 1 and under 2^62, not by {lead}");
            return Err(Error::InvalidMatch(message));
        }
        Ok(Self { target, lead, chance: Reduced(chance), score: [0, 0] })
    }

    /// The same match once the players have won `first` and `second` rounds. It may be over.
    ///
    /// # Errors
    /// [`Error::InvalidMatch`] if it would have ended before that score.
    pub fn with_score(self, first: u64, second: u64) -> Result<Self> {
        let (target, lead, most) = (self.target, self.lead, first.max(second));
        let is_level_at_the_end = lead == 1 && first.min(second) >= target;
        if most > MAX_TARGET
            || is_level_at_the_end
            || most > target && first.abs_diff(second) > lead
        {
            return Err(Error::InvalidMatch(format!(
                "a match to {target} wins and a lead of {lead} never stands at {first} to {second}"
            )));
        }
        Ok(Self { score: [first, second], ..self })
    }

    /// The wins that the winner needs at least: n.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// The lead that the winner needs: k.
    pub fn lead(&self) -> u64 {
        self.lead
    }

    /// The chance that the first player wins a round.
    pub fn chance(&self) -> &BigRational {
        &self.chance.0
    }

    /// The rounds that the first and the second player have won.
    pub fn score(&self) -> (u64, u64) {
        self.score.into()
    }

    /// The chance of winning, the mean and variance of the profit, and the mean margin and length.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// That of [`FirstTo::summary`], and O(min(n, k)) products of O(n + k) bits.
    pub fn summary(&self) -> Result<Summary> {
        self.summary_with(&Context::new())
    }

    /// [`summary`](Self::summary) under a context.
    pub fn summary_with(&self, context: &Context) -> Result<Summary> {
        let close = self.close(context)?;
        let plain = match self.plain() {
            Some(game) => game.summary_with(context)?,
            None => Summary::of_score(self.score),
        };
        let (goes_on, won) = (close.mean(|_| 1.into()), self.won_later(&close, context)?);
        let lead = BigInt::from(self.lead);
        let times = |value: &BigRational, factor: BigInt| rational::mul(value, &factor.into());
        // What the rounds after the n-th win add to the means of Z, |Z| and Z², and to P(Z > 0).
        let balance = rational::sub(&times(&won, 2.into()), &goes_on);
        let profit = rational::sub(&times(&balance, lead.clone()), &close.mean(BigInt::from));
        let margin = close.mean(|z| &lead - z.abs());
        let square = close.mean(|z| &lead * &lead - BigInt::from(z) * z);
        let wins = rational::sub(&won, &close.mean(|z| (z > 0).into()));
        // Wald's identities: a round adds p − q to the mean of Z, and if fair 1 to that of Z².
        let (p, q) = self.weights();
        let drift = rational::ratio(&p - &q, p + q);
        let rounds =
            if drift.is_zero() { square.clone() } else { rational::quotient(&profit, &drift) };
        let mean = rational::add(plain.mean_profit(), &profit);
        let shift = rational::sub(&rational::pow(plain.mean_profit(), 2), &rational::pow(&mean, 2));
        Ok(Summary {
            win_probability: rational::add(plain.win_probability(), &wins),
            variance: rational::add(plain.variance(), &rational::add(&square, &shift)),
            mean_profit: mean,
            mean_margin: rational::add(plain.mean_margin(), &margin),
            mean_rounds: rational::add(plain.mean_rounds(), &rounds),
        })
    }

    /// Each profit with which the match can end, in rising order, with its chance.
    ///
    /// # Errors
    /// A limit, as for [`FirstTo::law`].
    pub fn profit_law(&self) -> Result<Vec<(i64, BigRational)>> {
        self.profit_law_with(&Context::new())
    }

    /// [`profit_law`](Self::profit_law) under a context.
    pub fn profit_law_with(&self, context: &Context) -> Result<Vec<(i64, BigRational)>> {
        let (close, lead) = (self.close(context)?, self.lead as i64);
        let mut law: BTreeMap<_, _> = match self.plain() {
            Some(game) => game.law_with(Quantity::Profit, context)?.into_iter().collect(),
            None => [(self.profit(), BigRational::one())].into(),
        };
        let won = self.won_later(&close, context)?;
        let lost = rational::sub(&close.mean(|_| 1.into()), &won);
        for (profit, more) in [(lead, won), (-lead, lost)] {
            let chance = law.entry(profit).or_default();
            *chance = rational::add(chance, &more);
        }
        law.retain(|profit, chance| profit.abs() >= lead && !chance.is_zero());
        Ok(law.into_iter().collect())
    }

    /// The raw and central moments of `quantity`, of orders 0 to `order`. The loser's wins and the
    /// rounds count all that were played.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// That of [`FirstTo::moments`], and O(min(n, k)) games of ruin on 2k squares.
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
        afford_order(order, context)?;
        let (close, plain, lead) = (self.close(context)?, self.plain(), self.lead as i64);
        // The moments of the quantity at a final profit, after so many rounds and then `more`.
        let ending = |profit: i64, rounds: u64, more: &[BigRational]| {
            let (margin, rounds) = (BigInt::from(profit.abs()), BigInt::from(rounds));
            let (slope, shift, divisor) = match quantity {
                Quantity::Profit => (0, profit.into(), 1),
                Quantity::Margin => (0, margin, 1),
                Quantity::LoserWins => (1, rounds - margin, 2),
                Quantity::Rounds => (1, rounds, 1),
            };
            affine_image(more, &slope.into(), &shift, &divisor.into(), context)
        };
        let no_more = (0..=order).map(|r| BigInt::from(r == 0).into()).collect::<Vec<_>>();
        let played = self.score[0] + self.score[1];
        let mut sums = match &plain {
            Some(game) => game.moments_with(quantity, order, context)?.raw(),
            None => ending(self.profit(), played, &no_more)?,
        };
        let mut add = |chance: BigRational, moments: Vec<BigRational>| {
            for (sum, moment) in sums.iter_mut().zip(moments) {
                *sum = rational::add(sum, &rational::mul(&chance, &moment));
            }
        };
        let steps = Steps::new([
            (1, self.chance()),
            (-1, &rational::sub(&BigRational::one(), self.chance())),
        ])?;
        let ruin = Board::new(steps, 2 * self.lead).with_floor(Floor::Ruin);
        let share = context.allowed(Limit::Work) / close.weights.len().max(1) as u64;
        let share = context.clone().limit(Limit::Work, share);
        // The answers have a round's bits for each square, so a long board is refused unbuilt.
        share.admit(cost::whole_law(2.0 * lead as f64, integer::log2(self.chance().denom())))?;
        // A close match does not end at the n-th win, but when its game of ruin does.
        for (profit, weight) in &close.weights {
            let chance = rational::ratio(weight.clone(), close.total.clone());
            let rounds =
                if plain.is_some() { 2 * self.target - profit.unsigned_abs() } else { played };
            add(-&chance, ending(*profit, rounds, &no_more)?);
            let rest = ruin.length_with(profit.abs_diff(-lead), &share)?;
            for (end, more) in rest.outcome_moments_with(order, &share)? {
                let Some(more) = more else { continue };
                let moments = ending(if end == "win" { lead } else { -lead }, rounds, &more.raw())?;
                add(rational::mul(&chance, more.chance()), moments);
            }
        }
        Moments::from_sums(&sums, context)
    }

    /// The match up to the n-th win, unless that is past.
    fn plain(&self) -> Option<FirstTo> {
        let [first, second] = self.score;
        let game = FirstTo::constant(self.target, self.chance()).ok()?;
        game.with_score(first, second).ok().filter(|_| first.max(second) < self.target)
    }

    fn profit(&self) -> i64 {
        self.score[0] as i64 - self.score[1] as i64
    }

    /// Whole numbers in the ratio of the players' chances.
    fn weights(&self) -> (BigInt, BigInt) {
        (self.chance().numer().clone(), self.chance().denom() - self.chance().numer())
    }

    fn close(&self, context: &Context) -> Result<Close> {
        let base = self.chance().denom();
        let left = self.target.saturating_sub(self.score[0].min(self.score[1]));
        context.check(Limit::Degree, left.max(self.lead) as f64)?;
        let bits = 2.0 * (left + self.lead) as f64 * (integer::log2(base) + 1.0);
        context.admit(cost::close_matches(2.0 * left.min(self.lead) as f64 + 1.0, bits))?;
        let Some(game) = self.plain() else {
            let open = Some(self.profit()).filter(|profit| profit.unsigned_abs() < self.lead);
            let weights = open.map(|profit| (profit, BigInt::one())).into_iter().collect();
            return Ok(Close { weights, total: BigInt::one() });
        };
        let (sides, mut weights) = (game.sides(), Vec::new());
        for side in &sides {
            // With m wins after j losses, the chance is C(m − 1 + j, j)·p^m·q^j.
            let fewest = (side.rival_needs + 1).saturating_sub(self.lead);
            let mut ways = binomial(side.needs - 1, fewest, context)?;
            let sweep = integer::pow(&side.weight, side.needs);
            for losses in fewest..side.rival_needs {
                context.report("listing close matches", losses, Some(side.rival_needs))?;
                let unplayed = integer::pow(base, side.rival_needs - losses);
                let rest = integer::mul(&integer::pow(&side.rival_weight, losses), &unplayed);
                let weight = integer::mul(&integer::mul(&ways, &sweep), &rest);
                weights.push((side.profit(losses), weight));
                ways = ways * (side.needs + losses) / (losses + 1);
            }
        }
        Ok(Close { weights, total: integer::pow(base, sides[0].needs + sides[1].needs) })
    }

    /// The chance that the match is close and the first player then wins it.
    ///
    /// From a profit z that is (p^2k − p^(k−z)·q^(k+z))/(p^2k − q^2k), or (k + z)/2k if p = q.
    fn won_later(&self, close: &Close, context: &Context) -> Result<BigRational> {
        let ((p, q), lead) = (self.weights(), self.lead as i64);
        context.report("playing on for the lead", 0, None)?;
        let height = |z: i64| match p == q {
            true => BigInt::from(z),
            false => integer::mul(
                &integer::pow(&p, lead.abs_diff(z)),
                &integer::pow(&q, z.abs_diff(-lead)),
            ),
        };
        let (floor, top) = (height(-lead), height(lead));
        Ok(rational::quotient(&close.mean(|z| height(z) - &floor), &(top - &floor).into()))
    }
}

impl Close {
    /// The sum of `value` at each profit, times its chance.
    fn mean(&self, value: impl Fn(i64) -> BigInt) -> BigRational {
        let terms = self.weights.iter().map(|(z, weight)| integer::mul(weight, &value(*z)));
        rational::ratio(terms.sum(), self.total.clone())
    }
}

/// C(`a` + `b`, `b`).
fn binomial(a: u64, b: u64, context: &Context) -> Result<BigInt> {
    if b == 0 {
        return Ok(BigInt::one());
    }
    let step = |j: u64| ((a + j + 1).into(), (j + 1).into());
    let Split { numerator, denominator, .. } = split(b, &step, &|_| 0, 0, context)?;
    Ok(integer::div(&numerator, &denominator))
}

/// The rules in words; with `{:#}`, for any target n.
impl fmt::Display for WinBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_opening(self.target, f)?;
        let (lead, chance) = (self.lead, rational::to_text(self.chance()));
        write!(f, " with a lead of {lead}, player 1 taking each round with chance {chance}")?;
        match self.score {
            [0, 0] => Ok(()),
            [first, second] => write!(f, ", from a score of {first} to {second}"),
        }
    }
}
