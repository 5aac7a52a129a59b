//! Moments and chances of ending, by linear solves at x = 1.

use cfinite_poly::kernel::sparse::Precision;
use cfinite_poly::{BigRational, Context};
use itertools::Itertools;
use num_traits::Zero;

use super::Length;
use crate::chain::enclosures::exactly;
use crate::chain::moments::Moments;
use crate::error::{Error, Result};

impl Length {
    /// The chance that play ends.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// Nothing if play surely ends; otherwise one sparse linear solve.
    pub fn end_probability(&self) -> Result<BigRational> {
        self.end_probability_with(&Context::new())
    }

    /// [`end_probability`](Self::end_probability) under a context.
    pub fn end_probability_with(&self, context: &Context) -> Result<BigRational> {
        Ok(self.exact_sums(0, context)?.swap_remove(0))
    }

    /// Each end's name with the chance that play ends there. The ends of a pile game or a board
    /// are the final piles or squares that it can reach, in rising order.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// One sparse linear solve.
    pub fn outcomes(&self) -> Result<Vec<(String, BigRational)>> {
        self.outcomes_with(&Context::new())
    }

    /// [`outcomes`](Self::outcomes) under a context.
    pub fn outcomes_with(&self, context: &Context) -> Result<Vec<(String, BigRational)>> {
        let sums = self.sums_by_end(0, Precision::Exact, context)?;
        Ok(self.end_names().zip(sums.iter().flatten().map(exactly)).collect())
    }

    /// Each end's name with the moments of the length up to `order`, given that play ends there;
    /// none for an end that play cannot reach. [`Moments::chance`] is the chance of that end.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::PileGame;
    ///
    /// let by_end = PileGame::new("1,2".parse()?, 2)?.length(0)?.outcome_moments(1)?;
    /// let (pile, moments) = &by_end[0];
    /// assert_eq!(format!("{pile}: {}", moments.as_ref().unwrap().raw()[1]), "2: 4/3");
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit, if the game or the order is too large.
    ///
    /// # Complexity
    /// That of [`moments`](Self::moments).
    pub fn outcome_moments(&self, order: usize) -> Result<Vec<(String, Option<Moments>)>> {
        self.outcome_moments_with(order, &Context::new())
    }

    /// [`outcome_moments`](Self::outcome_moments) under a context.
    pub fn outcome_moments_with(
        &self,
        order: usize,
        context: &Context,
    ) -> Result<Vec<(String, Option<Moments>)>> {
        let given = |(end, sums): (String, Vec<_>)| {
            let sums = sums.iter().map(exactly).collect_vec();
            Ok((end, (!sums[0].is_zero()).then(|| Moments::from_sums(&sums, context)).transpose()?))
        };
        self.end_names()
            .zip(self.sums_by_end(order, Precision::Exact, context)?)
            .map(given)
            .collect()
    }

    /// E\[X\], with the errors and cost of [`moments`](Self::moments).
    pub fn mean(&self) -> Result<BigRational> {
        self.mean_with(&Context::new())
    }

    /// [`mean`](Self::mean) under a context.
    pub fn mean_with(&self, context: &Context) -> Result<BigRational> {
        self.require_finite()?;
        Ok(self.exact_sums(1, context)?.swap_remove(1))
    }

    /// Var X, with the errors and cost of [`moments`](Self::moments).
    pub fn variance(&self) -> Result<BigRational> {
        self.variance_with(&Context::new())
    }

    /// [`variance`](Self::variance) under a context.
    pub fn variance_with(&self, context: &Context) -> Result<BigRational> {
        Ok(self.moments_with(2, context)?.central().swap_remove(2))
    }

    /// The raw and central moments up to `order`.
    ///
    /// # Errors
    /// [`Error::CannotEnd`] or [`Error::MayNotEnd`] if they are infinite; a limit if the game or
    /// the order is too large.
    ///
    /// # Complexity
    /// O(n·`order`²) operations on the moments for a fixed law of steps, with no generating
    /// function. For any other chain, one sparse linear solve for each order.
    pub fn moments(&self, order: usize) -> Result<Moments> {
        self.moments_with(order, &Context::new())
    }

    /// [`moments`](Self::moments) under a context.
    pub fn moments_with(&self, order: usize, context: &Context) -> Result<Moments> {
        self.require_finite()?;
        self.moments_given_end_with(order, context)
    }

    /// As [`moments`](Self::moments), but given that play ends. [`Moments::chance`] is the chance
    /// that it does.
    ///
    /// # Errors
    /// [`Error::CannotEnd`] if that chance is 0; a limit if the game or the order is too large.
    ///
    /// # Complexity
    /// That of [`moments`](Self::moments).
    pub fn moments_given_end(&self, order: usize) -> Result<Moments> {
        self.moments_given_end_with(order, &Context::new())
    }

    /// [`moments_given_end`](Self::moments_given_end) under a context.
    pub fn moments_given_end_with(&self, order: usize, context: &Context) -> Result<Moments> {
        self.shortest().ok_or(Error::CannotEnd)?;
        Moments::from_sums(&self.exact_sums(order, context)?, context)
    }

    pub(super) fn require_finite(&self) -> Result<()> {
        self.shortest().ok_or(Error::CannotEnd)?;
        self.surely_ends().then_some(()).ok_or(Error::MayNotEnd)
    }
}
