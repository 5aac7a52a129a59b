//! The figures of one player's game.
//!
//! # The bound on degrees
//!
//! Let the chances in row i of the matrix P have degrees of at most d_i. By Cramer's rule, an entry of
//! (I − xP)^−1, also times one more move, is a quotient of sums over a path and some cycles, which
//! meet each row once at most. So both parts have a degree of at most D: the sum of d_i over the states
//! on cycles, and over the others along the heaviest path. That covers visits, the ends' chances,
//! the long run and generating functions. Each order of a moment adds one such factor.
//!
//! Where a step earns a new throw, the same holds for the chain of throws. The chance of a whole turn
//! is then itself such a quotient, which doubles the bound.

use cfinite::kernel::Fraction;
use cfinite::parametric::Sequence;
use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::sparse::components;
use cfinite_poly::{BigRational, Context, RationalFunction};
use itertools::Itertools;

use super::game::Game;
use super::moments::sums;
use crate::chain::length::Length as Numeric;
use crate::chain::moments::{Moments, afford_order};
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::board::JumpsTaken;

/// The length of a [`Game`]. It answers as the [numeric one](crate::Length) does, with functions of p.
///
/// For n states with linear chances, a figure takes O(n) numeric games, and a moment of order r takes
/// O(r·n). Each method has the errors of its numeric twin, and may pass a limit.
#[derive(Clone, Debug)]
pub struct Length {
    game: Game,
    context: Context,
    /// The game at one value of p, which has the same moves as all others.
    pub(super) example: Numeric,
    /// D.
    degree: f64,
    /// A bound on the degree of the chances of one turn, over a common denominator.
    pub(super) turn_degree: f64,
}

impl Game {
    /// The number of turns that this game takes, with every other figure of it.
    ///
    /// # Errors
    /// Those of [`Board::length`](crate::Board::length).
    pub fn length(&self) -> Result<Length> {
        self.length_with(&Context::new())
    }

    /// [`length`](Self::length), with every answer under a context.
    pub fn length_with(&self, context: &Context) -> Result<Length> {
        let example = self.example.length(context)?;
        let degree = |law: &Vec<usize>| {
            law.iter().filter_map(|&place| self.chances[place].degree()).max().unwrap_or(0) as f64
        };
        let rows = self.laws.iter().map(degree).collect_vec();
        let highest = |rows: &[f64]| rows.iter().copied().fold(0.0, f64::max);
        let (degree, turn_degree) = match &self.example {
            Rules::Chain(..) => (degree_bound(&example, |state| rows[state]), highest(&rows)),
            Rules::Board(board, _) => {
                let throw = rows[0] + highest(&rows[1..]);
                let throws = throw * (board.target() as f64 + board.skips().len() as f64);
                match board.again().is_empty() {
                    true => (degree_bound(&example, |_| throw), throw),
                    false => (2.0 * throws, throws),
                }
            }
        };
        Ok(Length { game: self.clone(), context: context.clone(), example, degree, turn_degree })
    }
}

/// D, for rows of these degrees.
fn degree_bound(length: &Numeric, row_degree: impl Fn(usize) -> f64) -> f64 {
    let (rows, start) = length.moves();
    // The heaviest path that leads to each place.
    let (mut on_cycles, mut paths, mut heaviest) = (0.0, vec![0.0; rows.len()], 0.0);
    for component in components(rows, (start < rows.len()).then_some(start)) {
        let own: f64 = component.iter().map(|&state| row_degree(state)).sum();
        let moves = || component.iter().flat_map(|&state| &rows[state]).map(|(to, _)| *to);
        let mut path = component.iter().map(|&state| paths[state]).fold(0.0, f64::max);
        *(if moves().contains(&component[0]) { &mut on_cycles } else { &mut path }) += own;
        moves().filter(|&to| to < rows.len()).for_each(|to| paths[to] = path.max(paths[to]));
        heaviest = path.max(heaviest);
    }
    on_cycles + heaviest
}

impl Length {
    /// Whether play ends with chance 1.
    pub fn surely_ends(&self) -> bool {
        self.example.surely_ends()
    }

    /// The turns of the shortest game; none if play cannot end.
    pub fn shortest(&self) -> Option<u64> {
        self.example.shortest()
    }

    /// The mean number of turns.
    pub fn mean(&self) -> Result<RationalFunction> {
        let mean = |length: &Numeric| Ok(vec![length.mean_with(&self.context)?]);
        Ok(self.figures(self.degree, mean)?.remove(0))
    }

    /// The moments of the length up to `order`, given that play ends.
    pub fn moments_given_end(&self, order: usize) -> Result<Moments<RationalFunction>> {
        self.moments(order, |length| length.moments_given_end_with(order, &self.context))
    }

    /// The moments of the total cost up to `order`, given that play ends.
    pub fn cost_moments(&self, order: usize) -> Result<Moments<RationalFunction>> {
        self.moments(order, |length| {
            length.cost_moments_with(&self.game.costs, order, &self.context)
        })
    }

    fn moments(
        &self,
        order: usize,
        ask: impl Fn(&Numeric) -> Result<Moments> + Sync,
    ) -> Result<Moments<RationalFunction>> {
        afford_order(order, &self.context)?;
        let factors = order as f64 + f64::from(!self.surely_ends());
        let found =
            self.figures(factors * self.degree, |length| Ok(sums(Some(&ask(length)?), order)))?;
        Moments::from_sums_in_p(&found, &self.context)?.ok_or(Error::CannotEnd)
    }

    /// Each end's name with the chance that play ends there.
    pub fn outcomes(&self) -> Result<Vec<(String, RationalFunction)>> {
        self.named(|length| length.outcomes_with(&self.context))
    }

    /// Each end's name with the moments of the length up to `order`, given that play ends there;
    /// none for an end that play cannot reach.
    pub fn outcome_moments(
        &self,
        order: usize,
    ) -> Result<Vec<(String, Option<Moments<RationalFunction>>)>> {
        let ask = |length: &Numeric| length.outcome_moments_with(order, &self.context);
        let names = ask(&self.example)?.into_iter().map(|(end, _)| end);
        let found = self.figures((order as f64 + 1.0) * self.degree, |length| {
            Ok(ask(length)?.iter().flat_map(|(_, moments)| sums(moments.as_ref(), order)).collect())
        })?;
        let given = |(end, sums)| Ok((end, Moments::from_sums_in_p(sums, &self.context)?));
        names.zip(found.chunks(order + 1)).map(given).collect()
    }

    /// Each state's name, with the expected number of turns that begin there; none where that is
    /// infinite.
    pub fn visits(&self) -> Result<Vec<(String, Option<RationalFunction>)>> {
        let ask = |length: &Numeric| length.visits_with(&self.context);
        let finite =
            |length: &Numeric| Ok(ask(length)?.into_iter().filter_map(|it| it.1).collect());
        let mut found = self.figures(self.degree, finite)?.into_iter();
        Ok(ask(&self.example)?
            .into_iter()
            .map(|(name, turns)| (name, turns.and_then(|_| found.next())))
            .collect())
    }

    /// How often the game takes the jumps of its board; none if it is a chain.
    pub fn jumps_taken(&self) -> Result<Option<JumpsTaken<RationalFunction>>> {
        let ask = |rules: &Rules| match rules {
            Rules::Board(board, start) => board.jumps_taken_with(*start, &self.context).map(Some),
            Rules::Chain(..) => Ok(None),
        };
        let Some(example) = ask(&self.game.example)? else { return Ok(None) };
        let mut found = self
            .sample(self.degree, |rules| {
                let mut counts = Vec::new();
                ask(rules)?.map(|jumps| jumps.map(|count| counts.push(count)));
                Ok(counts)
            })?
            .into_iter();
        Ok(Some(example.map(|_| found.next().expect("one for each count"))))
    }

    /// The name of each state and then of each end, with its share of all turns in the long run.
    pub fn long_run(&self) -> Result<Vec<(String, RationalFunction)>> {
        self.named(|length| length.long_run_with(&self.context))
    }

    /// P(X = k) for k below `count`.
    pub fn chances(&self, count: usize) -> Result<Vec<RationalFunction>> {
        let degree = count as f64 * self.turn_degree;
        self.figures(degree, |length| length.chances_with(count, &self.context))
    }

    /// G(x), as the sequence of its coefficients P(X = k).
    pub fn generating_function(&self) -> Result<Sequence> {
        Ok(self.function()?.into_sequence('p'))
    }

    /// Each end's name with the sequence of the P(X = k, at that end).
    pub fn outcome_generating_functions(&self) -> Result<Vec<(String, Sequence)>> {
        let ask = |length: &Numeric| length.outcome_generating_functions_with(&self.context);
        let law = |(place, (end, _))| {
            let function = self.interpolated(|length| Ok(ask(length)?.swap_remove(place).1))?;
            Ok((end, function.into_sequence('p')))
        };
        ask(&self.example)?.into_iter().enumerate().map(law).collect()
    }

    pub(super) fn function(&self) -> Result<Fraction> {
        self.interpolated(|length| length.generating_function_with(&self.context))
    }

    fn interpolated(
        &self,
        ask: impl Fn(&Numeric) -> Result<RationalFunction> + Sync,
    ) -> Result<Fraction> {
        let states = self.example.state_count() as f64;
        self.context.admit(cost::symbolic_solves(self.degree, states * states))?;
        self.game.domain().function(self.degree, |p| ask(&self.length_at(p)?), &self.context)
    }

    pub(super) fn length_at(&self, p: &BigRational) -> Result<Numeric> {
        self.game.rules_at(p, &self.context)?.length(&self.context)
    }

    fn named(
        &self,
        ask: impl Fn(&Numeric) -> Result<Vec<(String, BigRational)>> + Sync,
    ) -> Result<Vec<(String, RationalFunction)>> {
        let found = self
            .figures(self.degree, |length| Ok(ask(length)?.into_iter().map(|it| it.1).collect()))?;
        Ok(ask(&self.example)?.into_iter().map(|it| it.0).zip(found).collect())
    }

    fn figures(
        &self,
        degree: f64,
        ask: impl Fn(&Numeric) -> Result<Vec<BigRational>> + Sync,
    ) -> Result<Vec<RationalFunction>> {
        self.sample(degree, |rules| ask(&rules.length(&self.context)?))
    }

    fn sample(
        &self,
        degree: f64,
        ask: impl Fn(&Rules) -> Result<Vec<BigRational>> + Sync,
    ) -> Result<Vec<RationalFunction>> {
        let context = &self.context;
        context.admit(cost::symbolic_solves(degree, self.example.moves().0.len() as f64))?;
        self.game.domain().fractions(degree, |p| ask(&self.game.rules_at(p, context)?), context)
    }
}
