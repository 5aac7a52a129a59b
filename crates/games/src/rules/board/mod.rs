//! Tracks with dice, and with squares that have rules of their own.

mod edges;
mod jumps;
mod layout;
mod play;
mod turn;

use std::collections::{BTreeMap, BTreeSet};

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigInt, BigRational, Context, IntoRational};
use itertools::Itertools;
use num_traits::Zero;

pub use edges::{Floor, Overshoot};
pub use jumps::JumpsTaken;

use crate::chain::length::Length;
use crate::error::{Error, Result};
use crate::rules::steps::{Step, Steps, check_chance, weights_of_turn};

/// A track of squares from 0 to a target.
///
/// A throw is played out in this order: the step, with the rules of the two edges; the same step
/// again while it lands on squares that repeat; one jump. Then the player throws again if the step
/// earns that, and otherwise the turn ends, perhaps on a square that loses turns.
///
/// # Examples
/// ```
/// use cfinite_games::{Board, Overshoot, Steps};
///
/// let board = Board::new(Steps::dice(1, 2)?, 4).with_overshoot(Overshoot::Stay);
/// let board = board.with_jumps([(1, 3), (2, 0)])?;
/// assert_eq!(board.length(0)?.mean()?.to_string(), "4");
/// assert_eq!(board.with_again([2])?.length(0)?.mean()?.to_string(), "2");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    steps: Steps,
    target: u64,
    overshoot: Overshoot,
    floor: Floor,
    jumps: BTreeMap<u64, Jump>,
    again: BTreeSet<Step>,
    repeats: BTreeSet<u64>,
    /// Positive numbers of lost turns.
    skips: BTreeMap<u64, u64>,
}

/// Rising squares with positive weights that share no factor, and the sum of those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Jump {
    weights: Vec<(u64, BigInt)>,
    total: BigInt,
}

impl Board {
    /// A plain track, on which overshooting wins and no step leads below 0.
    pub fn new(steps: Steps, target: u64) -> Self {
        let (overshoot, floor, jumps, again, repeats, skips) = Default::default();
        Self { steps, target, overshoot, floor, jumps, again, repeats, skips }
    }

    /// Sets what a step past the target does.
    #[must_use]
    pub fn with_overshoot(self, overshoot: Overshoot) -> Self {
        Self { overshoot, ..self }
    }

    /// Sets what a step to 0 or below does.
    #[must_use]
    pub fn with_floor(self, floor: Floor) -> Self {
        Self { floor, ..self }
    }

    /// Adds jumps `(from, to)`. A jump is taken on landing, and only once in a throw: starting on a
    /// square, staying on it or jumping to it is not landing.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if a jump leaves from the target or beyond, leads past the target,
    /// or leaves from a square that has another jump or repeats.
    pub fn with_jumps(self, jumps: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        jumps
            .into_iter()
            .try_fold(self, |board, (from, to)| board.with_chance_jump(from, [(to, 1)]))
    }

    /// Adds a jump that is left to chance, as by a card. It may lead to `from` itself.
    ///
    /// # Errors
    /// As [`with_jumps`](Self::with_jumps), also if the chances do not sum to 1;
    /// [`Error::NotAChance`].
    pub fn with_chance_jump(
        mut self,
        from: u64,
        chances: impl IntoIterator<Item = (u64, impl IntoRational)>,
    ) -> Result<Self> {
        let (target, mut merged) = (self.target, BTreeMap::<u64, BigRational>::new());
        for (to, chance) in chances {
            let chance = chance.try_into_rational()?;
            check_chance(&chance)?;
            if from.max(to) > target {
                return fault(format!(
                    "the jump from {from} to {to} is off the board, which ends at {target}"
                ));
            }
            let sum = merged.entry(to).or_default();
            *sum = rational::add(sum, &chance);
        }
        merged.retain(|_, chance| !chance.is_zero());
        let (weights, total) = weights_of_turn(&merged.values().cloned().collect_vec())
            .or_else(|error| fault(format!("in the jump from {from}, {error}")))?;
        let jump = Jump { weights: merged.into_keys().zip(weights).collect(), total };
        if from == target {
            return fault(format!("no jump can leave from {from}, where the game ends"));
        } else if self.jumps.insert(from, jump).is_some() {
            return fault(format!("two jumps leave from {from}"));
        }
        self.with_one_rule_on(from)
    }

    /// Adds steps after which the same turn goes on with a new throw, unless the game is over.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] for a step that is never thrown.
    pub fn with_again(mut self, steps: impl IntoIterator<Item = impl Into<Step>>) -> Result<Self> {
        for step in steps.into_iter().map(Into::into) {
            if self.steps.weights().binary_search_by(|(known, _)| step.cmp(known)).is_err() {
                return fault(format!("the step {step} is never thrown, so it earns no new throw"));
            }
            self.again.insert(step);
        }
        Ok(self)
    }

    /// Adds squares on which landing takes the same step again at once, in the direction of travel.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] for a square that is not below the target, or that has a jump.
    pub fn with_repeats(self, squares: impl IntoIterator<Item = u64>) -> Result<Self> {
        squares.into_iter().try_fold(self, |mut board, square| {
            board.check_square(square, "repeat a step")?;
            board.repeats.insert(square);
            board.with_one_rule_on(square)
        })
    }

    /// Adds `(square, turns)`: a player whose turn leads to the square, by a step or a jump, loses
    /// so many turns. They count as turns begun there.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] for a square that is not below the target, or is given twice.
    pub fn with_skips(mut self, skips: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        for (square, turns) in skips {
            self.check_square(square, "lose turns")?;
            if turns > 0 && self.skips.insert(square, turns).is_some() {
                return fault(format!("the turns lost on square {square} are given twice"));
            }
        }
        Ok(self)
    }

    /// The law of a throw.
    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// The last square, or the number of squares in a loop.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// What a step past the target does.
    pub fn overshoot(&self) -> Overshoot {
        self.overshoot
    }

    /// What a step to 0 or below does.
    pub fn floor(&self) -> Floor {
        self.floor
    }

    /// The jumps `(from, to)` that are certain, in rising order.
    pub fn jumps(&self) -> Vec<(u64, u64)> {
        let certain = self.jumps.iter().filter(|(_, jump)| jump.weights.len() == 1);
        certain.map(|(from, jump)| (*from, jump.weights[0].0)).collect()
    }

    /// The jumps that are left to chance: each square, and where it leads with what chance.
    pub fn chance_jumps(&self) -> Vec<(u64, Vec<(u64, BigRational)>)> {
        let chances = |Jump { weights, total }: &Jump| {
            weights
                .iter()
                .map(|(to, it)| (*to, rational::ratio(it.clone(), total.clone())))
                .collect()
        };
        let open = self.jumps.iter().filter(|(_, jump)| jump.weights.len() > 1);
        open.map(|(from, jump)| (*from, chances(jump))).collect()
    }

    /// The steps that earn a new throw, in rising order.
    pub fn again(&self) -> Vec<Step> {
        self.again.iter().copied().collect()
    }

    /// The squares that repeat a step, in rising order.
    pub fn repeats(&self) -> Vec<u64> {
        self.repeats.iter().copied().collect()
    }

    /// The squares that lose turns, in rising order, each with how many.
    pub fn skips(&self) -> Vec<(u64, u64)> {
        self.skips.iter().map(|(square, turns)| (*square, *turns)).collect()
    }

    /// The length of the game from the square `start`; it is 0 at or past the target.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] names a square from which play can come to a turn that never ends,
    /// or a rule that makes no sense on a loop; a limit, if play may reach too many squares.
    ///
    /// # Complexity
    /// Nearly linear in squares times steps. With new throws a turn can cross the whole board, and
    /// the moves are quadratic in the squares.
    pub fn length(&self, start: u64) -> Result<Length> {
        self.length_with(start, &Context::new())
    }

    /// [`length`](Self::length) under a context.
    pub fn length_with(&self, start: u64, context: &Context) -> Result<Length> {
        self.length_from(start, context)
    }

    /// The same board with other positive chances: for its steps, and then for each jump that has any.
    pub(crate) fn with_laws(&self, laws: Vec<Vec<BigRational>>) -> Result<Self> {
        let (mut laws, mut board) = (laws.into_iter(), self.clone());
        let steps = self.steps.weights().iter().map(|(step, _)| *step);
        board.steps = Steps::new(steps.zip(laws.next().unwrap_or_default()))?;
        for (jump, law) in board.jumps.values_mut().filter(|jump| jump.weights.len() > 1).zip(laws)
        {
            let (weights, total) = weights_of_turn(&law)?;
            let squares = jump.weights.iter().map(|(to, _)| *to);
            *jump = Jump { weights: squares.zip(weights).collect(), total };
        }
        Ok(board)
    }

    /// Refuses rules that are each possible, but not together.
    pub(crate) fn check(&self) -> Result<()> {
        let target = self.target;
        let finishes = |jump: &Jump| jump.weights.iter().any(|(to, _)| *to == target);
        if self.overshoot != Overshoot::Wrap {
            Ok(())
        } else if target == 0 {
            fault("a loop needs at least one square".into())
        } else if self.floor == Floor::Ruin {
            fault("a loop has no floor, so `wrap` and `ruin` do not go together".into())
        } else if let Some((from, _)) = self.jumps.iter().find(|(_, jump)| finishes(jump)) {
            fault(format!(
                "the jump from {from} to {target} is off the loop, whose squares are 0 to {}",
                target - 1
            ))
        } else {
            Ok(())
        }
    }

    /// The names of the squares and ends between which a turn can lead, in play from `start`.
    #[cfg(feature = "toml")]
    pub(crate) fn turns(&self, start: u64, context: &Context) -> Result<BTreeSet<[String; 2]>> {
        let layout::Layout { states, ends, rows, .. } = self.layout(start, context)?;
        let names = states.iter().map(|(square, _)| square.to_string()).chain(ends).collect_vec();
        let turns =
            rows.iter().enumerate().flat_map(|(from, row)| row.iter().map(move |it| [from, it.0]));
        Ok(turns.map(|turn| turn.map(|place| names[place].clone())).collect())
    }

    /// The name of the square or end with this number, if the board has one.
    #[cfg(feature = "toml")]
    pub(crate) fn name_of(&self, number: u64) -> Option<String> {
        let rise = self.steps.weights()[0].0.change().max(1);
        let last = match self.overshoot {
            Overshoot::Win if self.floor == Floor::Stay => i128::from(self.target) - 1 + rise,
            Overshoot::Wrap => i128::from(self.target) - 1,
            _ => self.target.into(),
        };
        (i128::from(number) <= last).then(|| self.place(number.into()).name())
    }

    fn check_square(&self, square: u64, rule: &str) -> Result<()> {
        let target = self.target;
        if square >= target {
            return fault(format!(
                "square {square} cannot {rule}: play is on squares below {target}"
            ));
        }
        Ok(())
    }

    fn with_one_rule_on(self, square: u64) -> Result<Self> {
        if self.repeats.contains(&square) && self.jumps.contains_key(&square) {
            return fault(format!("square {square} cannot both repeat a step and have a jump"));
        }
        Ok(self)
    }
}

fn fault<T>(cause: String) -> Result<T> {
    Err(Error::InvalidBoard(cause))
}
