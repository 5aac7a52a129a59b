//! Moments and chances of ending, by linear solves at x = 1.

use cfinite_poly::kernel::Walk;
use cfinite_poly::{BigRational, Context};
use num_traits::{One, Zero};

use super::sums::sums;
use super::{Length, Start};
use crate::chain::moments::{Moments, afford_order};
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
        if self.surely_ends() { Ok(BigRational::one()) } else { self.first_sum(0, context) }
    }

    /// Each end's name with the chance that play ends there. The ends of a pile game or a board
    /// are the final piles or squares that it can reach, in rising order.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// One sparse linear solve for each end.
    pub fn outcomes(&self) -> Result<Vec<(String, BigRational)>> {
        self.outcomes_with(&Context::new())
    }

    /// [`outcomes`](Self::outcomes) under a context.
    pub fn outcomes_with(&self, context: &Context) -> Result<Vec<(String, BigRational)>> {
        let solve = |walk: &Walk, start| Ok(sums(walk, start, 0, context)?.swap_remove(0));
        self.by_end(BigRational::from_integer, solve, context)
    }

    /// E\[X\], with the errors and cost of [`moments`](Self::moments).
    pub fn mean(&self) -> Result<BigRational> {
        self.mean_with(&Context::new())
    }

    /// [`mean`](Self::mean) under a context.
    pub fn mean_with(&self, context: &Context) -> Result<BigRational> {
        self.require_finite()?;
        self.first_sum(1, context)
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
    /// function. A chain whose moves lead far and wide costs as much as that function instead.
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
        Moments::from_sums(&self.sums(order, context)?, context)
    }

    fn require_finite(&self) -> Result<()> {
        self.shortest().ok_or(Error::CannotEnd)?;
        self.surely_ends().then_some(()).ok_or(Error::MayNotEnd)
    }

    /// Σ k^r·P(X = k) for r = 0..=`order`.
    fn sums(&self, order: usize, context: &Context) -> Result<Vec<BigRational>> {
        afford_order(order, context)?;
        let sums = match self.live().start {
            Start::Live(start) => sums(&self.live().walk, start, order, context)?,
            start => {
                let mut sums = vec![BigRational::zero(); order + 1];
                sums[0] = BigRational::from_integer(u8::from(start != Start::Stuck).into());
                sums
            }
        };
        for (slot, sum) in self.0.first_sums.iter().zip(&sums) {
            slot.get_or_init(|| sum.clone());
        }
        Ok(sums)
    }

    /// The sum of order 0, 1 or 2, which is remembered.
    pub(super) fn first_sum(&self, order: usize, context: &Context) -> Result<BigRational> {
        match self.0.first_sums[order].get() {
            Some(known) => Ok(known.clone()),
            None => Ok(self.sums(order, context)?.swap_remove(order)),
        }
    }
}
