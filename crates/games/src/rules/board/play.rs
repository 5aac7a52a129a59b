//! One throw on a board, played out.

use cfinite_poly::BigInt;
use cfinite_poly::kernel::integer;
use num_traits::One;

use super::{Board, Floor, Overshoot};
use crate::error::{Error, Result};
use crate::rules::steps::Step;

/// Where a player is between turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// On a square, with so many turns still to lose.
    On(u64, u64),
    /// At or past the target, with this total.
    Total(u128),
    Win,
    Ruin,
}

/// Where a player is about to throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub square: u64,
    /// Whether this turn has led to a square that loses turns, should the player stay on it.
    pub owes_turns: bool,
}

/// What a throw leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Next<Again = Spot> {
    /// Another throw in the same turn.
    Throw(Again),
    /// The end of the turn.
    Rest(Place),
    /// A jump on the way. Its weight counts how often it is taken, and is no part of the total.
    Jump(u64, u64),
}

/// Results with weights, to which their chances are in proportion.
pub(super) type Row = Vec<(Next, BigInt)>;

/// Where a step stops, before any jump.
enum Stop {
    /// The step was lost at once.
    Unmoved,
    /// On a square that takes no jump, or at an end.
    At(Place),
    Landing(u64),
}

impl Spot {
    /// The spot on which a turn begins.
    pub fn new(square: u64) -> Self {
        Self { square, owes_turns: false }
    }
}

impl Place {
    pub fn name(self) -> String {
        match self {
            Self::On(square, _) => square.to_string(),
            Self::Total(total) => total.to_string(),
            Self::Win => "win".into(),
            Self::Ruin => "ruin".into(),
        }
    }
}

impl Board {
    /// The results of a throw from `spot`, and how many steps it took to find them. Without a jump
    /// left to chance, the weights are those of the steps.
    pub(super) fn throw(&self, spot: Spot) -> Result<(Row, usize)> {
        let (mut row, mut scale, mut taken) = (Row::new(), BigInt::one(), 0);
        row.reserve_exact(self.steps.weights().len());
        for (step, weight) in self.steps.weights() {
            let next = |place| self.after(*step, place, true);
            let square = match self.stop(spot.square, *step, &mut taken)? {
                Stop::Landing(square) => square,
                Stop::At(place) => {
                    row.push((next(place), weight * &scale));
                    continue;
                }
                Stop::Unmoved => {
                    let stays = self.after(*step, Place::On(spot.square, 0), spot.owes_turns);
                    row.push((stays, weight * &scale));
                    continue;
                }
            };
            let jump = &self.jumps[&square];
            let growth = integer::div(&jump.total, &integer::gcd(&scale, &jump.total));
            if !growth.is_one() {
                row.iter_mut().for_each(|(_, earlier)| *earlier *= &growth);
                scale *= growth;
                taken += row.len();
            }
            let unit = weight * integer::div(&scale, &jump.total);
            for (to, share) in &jump.weights {
                row.push((next(self.place(i128::from(*to))), &unit * share));
                row.extend((*to != square).then(|| (Next::Jump(square, *to), &unit * share)));
            }
        }
        Ok((row, taken))
    }

    /// What follows once `step` is played out at `place`.
    fn after(&self, step: Step, place: Place, has_arrived: bool) -> Next {
        let Place::On(square, _) = place else { return Next::Rest(place) };
        let lost = self.skips.get(&square).copied().filter(|_| has_arrived).unwrap_or(0);
        match self.again.contains(&step) {
            true => Next::Throw(Spot { square, owes_turns: lost > 0 }),
            false => Next::Rest(Place::On(square, lost)),
        }
    }

    /// Takes `step` from `from`, as often as the squares repeat it, and adds that to `taken`.
    fn stop(&self, from: u64, step: Step, taken: &mut usize) -> Result<Stop> {
        let (target, mut square, mut change) = (i128::from(self.target), from, step.change());
        // Each square that repeats can be passed once in each direction.
        for repeats in 0..=2 * self.repeats.len() {
            *taken += 1;
            let aim = i128::from(square) + change;
            let place = self.place(match self.overshoot {
                Overshoot::Wrap if step == Step::Reset => 0,
                Overshoot::Wrap => aim.rem_euclid(target),
                Overshoot::Stay if aim > target && repeats == 0 => return Ok(Stop::Unmoved),
                Overshoot::Stay if aim > target => return Ok(Stop::At(Place::On(square, 0))),
                Overshoot::Bounce if aim > target => {
                    change = -change;
                    2 * target - aim
                }
                _ => aim,
            });
            match place {
                Place::On(landing, _) if self.repeats.contains(&landing) => square = landing,
                Place::On(landing, _) if self.jumps.contains_key(&landing) => {
                    return Ok(Stop::Landing(landing));
                }
                _ => return Ok(Stop::At(place)),
            }
        }
        Err(Error::InvalidBoard(format!(
            "a turn from square {from} can never end: square {square} repeats the step {step} \
             for ever"
        )))
    }

    /// The square or the end that a number stands for.
    pub(super) fn place(&self, number: i128) -> Place {
        let (number, is_over) = (number.max(0) as u128, number.max(0) >= i128::from(self.target));
        match self.floor {
            Floor::Ruin if is_over => Place::Win,
            Floor::Ruin if number == 0 => Place::Ruin,
            _ if is_over => Place::Total(number),
            _ => Place::On(number as u64, 0),
        }
    }
}
