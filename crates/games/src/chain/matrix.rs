//! Chains from transition matrices.

use cfinite_poly::{BigRational, Context, IntoRational};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::Chain;
use crate::error::{Error, Result};

impl Chain {
    /// The chain in which entry j of row i is the chance of moving from `names[i]` to `names[j]`.
    /// A state that stays put for sure is an end.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::Chain;
    ///
    /// let chain = Chain::from_matrix(["play", "over"], [[(3, 4), (1, 4)], [(0, 1), (1, 1)]])?;
    /// assert_eq!(chain.ends(), ["over"]);
    /// assert_eq!(chain.length("play")?.mean()?.to_string(), "4");
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidChain`], naming the row, if the matrix is not square, an entry is no chance,
    /// a row does not sum to 1, or a name is given twice; a limit, if the chances are too long.
    pub fn from_matrix(
        names: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl IntoRational>>,
    ) -> Result<Self> {
        Self::from_matrix_with(names, rows, &Context::new())
    }

    /// [`from_matrix`](Self::from_matrix) under a context.
    pub fn from_matrix_with(
        names: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl IntoRational>>,
        context: &Context,
    ) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map_into().collect();
        let (size, mut rows) = (names.len(), rows.into_iter());
        let misshapen = |fault: String| {
            let rule = "a transition matrix has one row and one column for each state";
            Error::InvalidChain(format!("{fault}: {rule}, and the states number {size}"))
        };
        let (mut ends, mut moves) = (Vec::new(), Vec::new());
        for (state, name) in names.iter().enumerate() {
            let row = rows.next().ok_or_else(|| misshapen(format!("`{name}` has no row")))?;
            let row = row.into_iter().take(size + 1).map(IntoRational::try_into_rational);
            let row: Vec<BigRational> = row.try_collect()?;
            if row.len() != size {
                let fault = if row.len() < size { "short" } else { "long" };
                return Err(misshapen(format!("the row of `{name}` is too {fault}")));
            }
            let row = row.into_iter().enumerate().filter(|(_, chance)| !chance.is_zero());
            match &row.collect_vec()[..] {
                [(to, chance)] if *to == state && chance.is_one() => {
                    ends.push((name.clone(), state))
                }
                row => {
                    let named = |(to, chance): &(usize, BigRational)| {
                        ((names[*to].clone(), state), chance.clone())
                    };
                    moves.push(((name.clone(), state), row.iter().map(named).collect()));
                }
            }
        }
        if rows.next().is_some() {
            return Err(misshapen("there are too many rows".into()));
        }
        let blame = |state: usize, error| match error {
            Error::NotAChance(_) => {
                Error::InvalidChain(format!("from `{}`, {error}", names[state]))
            }
            error => error,
        };
        Self::from_marked(ends, moves, blame, context)
    }
}
