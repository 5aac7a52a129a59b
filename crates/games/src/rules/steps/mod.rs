//! The law of one turn.

mod dice;
pub mod text;

use std::collections::BTreeMap;

use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational};
use num_traits::{One, Signed, Zero};

use self::dice::Throw;
use crate::error::{Error, Result};

/// What one turn does to a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Step {
    /// Empties the pile.
    Reset,
    /// Adds this many chips, or takes them away; a pile never falls below 0.
    Move(i64),
}

impl Step {
    /// The change of a pile. A reset takes more than any pile holds.
    pub(crate) fn change(self) -> i128 {
        match self {
            Self::Reset => -i128::from(u64::MAX),
            Self::Move(change) => change.into(),
        }
    }
}

impl From<i64> for Step {
    fn from(change: i64) -> Self {
        Self::Move(change)
    }
}

impl From<i32> for Step {
    fn from(change: i32) -> Self {
        Self::Move(change.into())
    }
}

/// Finitely many steps with rational chances.
///
/// As text, a law is a list of equally likely steps (`1,2,-2,-2,reset`), a list of steps with
/// their chances (`1:1/3,-1:2/3`, `1:60%,-1:40%`). A throw of dice (`d6`, `2d6+d4-1`, `4d6kh3`)
/// may stand for a step, and a range (`1..6`) for its steps. Repeated steps add up, and steps of
/// chance 0 are dropped.
///
/// # Examples
/// ```
/// use cfinite_games::Steps;
///
/// let steps: Steps = "1:1/3, -1:2/3".parse()?;
/// assert_eq!(steps, Steps::uniform([1, -1, -1])?);
/// assert!("1:1/3, -1:1/3".parse::<Steps>().is_err());
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Steps {
    /// Distinct steps from the largest down, with positive weights that share no factor.
    weights: Vec<(Step, BigInt)>,
    total: BigInt,
}

impl Steps {
    /// Steps with their chances.
    ///
    /// # Errors
    /// [`Error::NotAChance`] for a chance outside 0 to 1; [`Error::ChanceSum`] unless they sum to 1.
    pub fn new(
        chances: impl IntoIterator<Item = (impl Into<Step>, impl IntoRational)>,
    ) -> Result<Self> {
        let pairs =
            chances.into_iter().map(|(step, it)| Ok((step.into(), it.try_into_rational()?)));
        let (steps, chances): (Vec<Step>, Vec<BigRational>) = pairs.collect::<Result<_>>()?;
        chances.iter().try_for_each(check_chance)?;
        Self::from_weights(steps.into_iter().zip(weights_of_turn(&chances)?.0))
    }

    /// Equally likely steps.
    ///
    /// # Errors
    /// [`Error::InvalidSteps`] if there are none.
    pub fn uniform(steps: impl IntoIterator<Item = impl Into<Step>>) -> Result<Self> {
        Self::from_weights(steps.into_iter().map(|step| (step.into(), BigInt::one())))
    }

    /// The sum of `count` dice, each with the faces 1 to `faces`.
    ///
    /// # Errors
    /// [`Error::InvalidSteps`] if either number is 0; a limit if the sums are too many.
    ///
    /// # Complexity
    /// One power of a polynomial, of degree `count`·`faces`.
    pub fn dice(count: u64, faces: u64) -> Result<Self> {
        Self::dice_with(count, faces, &Context::new())
    }

    /// [`dice`](Self::dice) under a context.
    pub fn dice_with(count: u64, faces: u64, context: &Context) -> Result<Self> {
        Throw::of_dice(count, faces)?.law(context)
    }

    /// Steps with chances in proportion to non-negative weights.
    pub(crate) fn from_weights(weights: impl IntoIterator<Item = (Step, BigInt)>) -> Result<Self> {
        let mut merged = BTreeMap::<Step, BigInt>::new();
        for (step, weight) in weights.into_iter().filter(|(_, weight)| !weight.is_zero()) {
            *merged.entry(step).or_default() += weight;
        }
        if merged.is_empty() {
            return Err(Error::InvalidSteps("a law needs at least one step".into()));
        }
        let common = merged.values().fold(BigInt::ZERO, |all, weight| integer::gcd(&all, weight));
        let reduce = |(step, weight)| (step, integer::div(&weight, &common));
        let weights: Vec<_> = merged.into_iter().rev().map(reduce).collect();
        Ok(Self { total: weights.iter().map(|(_, weight)| weight).sum(), weights })
    }

    /// The distinct steps from the largest down, with their positive chances.
    pub fn chances(&self) -> Vec<(Step, BigRational)> {
        let chance = |weight: &BigInt| rational::ratio(weight.clone(), self.total.clone());
        self.weights.iter().map(|(step, weight)| (*step, chance(weight))).collect()
    }

    /// The distinct steps from the largest down, with their chances times [`total`](Self::total).
    pub(crate) fn weights(&self) -> &[(Step, BigInt)] {
        &self.weights
    }

    /// The least common denominator of the chances.
    pub(crate) fn total(&self) -> &BigInt {
        &self.total
    }
}

/// Refuses a value outside 0 to 1.
pub(crate) fn check_chance(value: &BigRational) -> Result<()> {
    if value.is_negative() || value.numer() > value.denom() {
        return Err(Error::NotAChance(rational::to_text(value)));
    }
    Ok(())
}

/// The chances of one turn as weights and their total. They must sum to 1.
pub(crate) fn weights_of_turn(chances: &[BigRational]) -> Result<(Vec<BigInt>, BigInt)> {
    let (weights, total) = rational::over_common_denominator(chances);
    let sum: BigInt = weights.iter().sum();
    if sum != total {
        return Err(Error::ChanceSum(rational::to_text(&rational::ratio(sum, total))));
    }
    Ok((weights, total))
}
