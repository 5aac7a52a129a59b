//! A board as a chain whose moves are whole turns.

use std::collections::BTreeMap;

use cfinite_poly::kernel::{Budget, Cost};
use cfinite_poly::{BigInt, Context, Limit};
use itertools::{Either, Itertools};
use num_integer::Integer;
use num_traits::One;

use super::play::{Next, Place, Row, Spot};
use super::{Board, Floor, Overshoot};
use crate::chain::graph::{Graph, merge_moves};
use crate::chain::length::{Laid, Length};
use crate::cost;
use crate::error::{Error, Result};
use crate::pile::closed_form::ClosedForm;
use crate::tuning::{DEFERRED_LAYOUT_MAX_PILES, DENSE_MAX_SQUARES_PER_STATE};

/// Word operations between reports of progress.
const REPORT_WORK: f64 = 1e7;

/// The states of a board from one start.
pub(super) struct Layout {
    /// Each state's square and the turns that it has still to lose, in rising order.
    pub states: Vec<(u64, u64)>,
    pub ends: Vec<String>,
    /// The turns from each state. Places number the states, and then the ends.
    pub rows: Vec<Vec<(usize, BigInt)>>,
    /// For a jump, the states from which a turn takes it, with its weight in their rows.
    pub jumps: BTreeMap<(u64, u64), Vec<(usize, BigInt)>>,
    start: usize,
}

/// A spot that play can reach.
pub(super) struct Found {
    pub row: Row,
    /// A square from which a turn leads there.
    pub origin: u64,
}

/// What a layout has cost so far, where that cannot be told beforehand.
pub(super) struct Spending<'a> {
    spent: Cost,
    context: &'a Context,
}

impl Spending<'_> {
    pub fn add(&mut self, cost: Cost) -> Result<()> {
        let reports = (self.spent.work / REPORT_WORK) as u64;
        self.spent = self.spent + cost;
        self.context.admit(self.spent)?;
        if (self.spent.work / REPORT_WORK) as u64 > reports {
            self.context.report("laying out the board", reports, None)?;
        }
        Ok(())
    }

    /// Refuses now what is sure to be added later.
    pub fn foresee(&self, cost: Cost) -> Result<()> {
        Ok(self.context.admit(self.spent + cost)?)
    }
}

impl Layout {
    pub fn into_chain(self) -> Laid {
        let squares = self.states.into_iter().map(|(square, _)| square).collect();
        Laid::of_board(Graph::of_squares(squares, self.ends, self.rows), self.start)
    }
}

impl Board {
    /// The length from `start`, by a closed form if this is a pile game that has one.
    pub(super) fn length_from(&self, start: u64, context: &Context) -> Result<Length> {
        let is_pile = start < self.target && *self == Self::new(self.steps.clone(), self.target);
        let target = usize::try_from(self.target).ok().filter(|_| is_pile);
        let form = target.and_then(|target| ClosedForm::new(self.steps.weights(), target));
        let with_start = |form| (form, start as usize);
        if self.target <= DEFERRED_LAYOUT_MAX_PILES
            && form.as_ref().is_some_and(ClosedForm::reaches_every_pile)
        {
            self.budget(self.reach_bound(start), context)?;
            let board = self.clone();
            let lay_out = move || {
                let layout = board.layout(start, &Context::unlimited());
                layout.expect("a pile game has no fault, and its cost is admitted").into_chain()
            };
            return Ok(Length::deferred(lay_out, form.map(with_start)));
        }
        let chain = self.layout(start, context)?.into_chain();
        let form = form.filter(|form| form.target() == chain.live.states.len());
        Ok(Length::deferred(move || chain, form.map(with_start)))
    }

    /// Refuses a layout that is sure to pass a limit, given the `bound` on its squares.
    fn budget<'a>(&self, bound: f64, context: &'a Context) -> Result<Spending<'a>> {
        let waits: f64 = self.skips.values().map(|&turns| turns as f64).sum();
        let spending = Spending { spent: cost::board(waits, waits, 0.0), context };
        let moves = bound * self.steps.weights().len() as f64;
        context.check(Limit::Degree, bound + waits)?;
        spending.foresee(cost::board(bound, moves, self.steps.total().bits() as f64))?;
        Ok(spending)
    }

    pub(super) fn layout(&self, start: u64, context: &Context) -> Result<Layout> {
        self.check()?;
        if self.overshoot == Overshoot::Wrap && start >= self.target {
            let last = self.target - 1;
            let fault = format!("the start {start} is off the loop, whose squares are 0 to {last}");
            return Err(Error::InvalidBoard(fault));
        }
        if let end @ (Place::Total(_) | Place::Win | Place::Ruin) = self.place(start.into()) {
            let (states, rows, jumps) = Default::default();
            return Ok(Layout { states, ends: vec![end.name()], rows, jumps, start: 0 });
        }
        let bound = self.reach_bound(start);
        let mut spending = self.budget(bound, context)?;

        // A turn that never ends is a fault only where play can meet it, which takes a search.
        let is_simple = self.again.is_empty() && self.repeats.is_empty();
        let (squares, turns): (Vec<u64>, _) =
            if is_simple && self.target as f64 <= DENSE_MAX_SQUARES_PER_STATE * bound {
                let squares = u64::from(self.floor == Floor::Ruin)..self.target;
                let turn = |square| self.paid_throw(Spot::new(square), &mut spending);
                (squares.clone().collect(), Either::Left(squares.map(turn)))
            } else {
                let mut found = self.search(start, &mut spending)?;
                if !self.again.is_empty() {
                    self.play_out_turns(&mut found, &mut spending)?;
                }
                found.retain(|spot, _| !spot.owes_turns);
                let squares = found.keys().map(|spot| spot.square).collect();
                (squares, Either::Right(found.into_values().map(|found| Ok(found.row))))
            };
        self.numbered(start, &squares, turns)
    }

    /// Numbers the places, given the turns from each of the rising `squares`.
    fn numbered(
        &self,
        start: u64,
        squares: &[u64],
        mut turns: impl Iterator<Item = Result<Row>>,
    ) -> Result<Layout> {
        let lost = |square| self.skips.get(&square).copied().unwrap_or(0);
        let waiting = |&square: &u64| (0..=lost(square)).map(move |turns| (square, turns));
        let states = squares.iter().flat_map(waiting).collect_vec();
        let state = |square: u64, turns: u64| match usize::try_from(square - squares[0]) {
            Ok(index) if states.get(index) == Some(&(square, turns)) => index,
            _ => states.binary_search(&(square, turns)).expect("turns lead to known squares"),
        };
        let (mut rows, mut ends) = (Vec::with_capacity(states.len()), BTreeMap::new());
        let mut jumps = BTreeMap::<_, Vec<_>>::new();
        for (index, &(square, left)) in states.iter().enumerate() {
            if left > 0 {
                rows.push(vec![(index - 1, BigInt::one())]);
                continue;
            }
            let turn = turns.next().unwrap_or_else(|| unreachable!("{square} has its turn"))?;
            let mut row = Vec::with_capacity(turn.len());
            for (next, weight) in turn {
                let unused = states.len() + ends.len();
                match next {
                    Next::Rest(Place::On(square, turns)) => {
                        row.push((state(square, turns), weight))
                    }
                    Next::Rest(end) => row.push((*ends.entry(end).or_insert(unused), weight)),
                    Next::Jump(from, to) => {
                        jumps.entry((from, to)).or_default().push((index, weight))
                    }
                    Next::Throw(_) => unreachable!("turns are played out"),
                }
            }
            rows.push(row);
        }
        // The ends were numbered as they came, and are listed in rising order.
        let mut ranks = vec![0; ends.len()];
        (states.len()..)
            .zip(ends.values())
            .for_each(|(rank, end)| ranks[end - states.len()] = rank);
        for (place, _) in rows.iter_mut().flatten().filter(|(place, _)| *place >= states.len()) {
            *place = ranks[*place - states.len()];
        }
        let (rows, start) = (rows.into_iter().map(merge_moves).collect(), state(start, 0));
        Ok(Layout { states, ends: ends.into_keys().map(Place::name).collect(), rows, jumps, start })
    }

    fn paid_throw(&self, spot: Spot, spending: &mut Spending) -> Result<Row> {
        let (row, steps) = self.throw(spot)?;
        let bits = row[0].1.bits().max(self.steps.total().bits());
        let kept = cost::board(1.0, row.len() as f64, bits as f64);
        spending.add(kept + cost::steps_taken(steps as f64)).map(|()| row)
    }

    /// The throws from every spot that play can reach.
    fn search(&self, start: u64, spending: &mut Spending) -> Result<BTreeMap<Spot, Found>> {
        let (mut found, mut pending) = (BTreeMap::new(), vec![(Spot::new(start), start)]);
        while let Some((spot, origin)) = pending.pop() {
            if found.contains_key(&spot) {
                continue;
            }
            let row = self.paid_throw(spot, spending)?;
            pending.extend(row.iter().filter_map(|(next, _)| match *next {
                Next::Throw(spot) => Some((spot, origin)),
                Next::Rest(Place::On(square, _)) => Some((Spot::new(square), square)),
                _ => None,
            }));
            found.insert(spot, Found { row, origin });
        }
        Ok(found)
    }

    /// An upper bound on the number of squares that play can reach.
    fn reach_bound(&self, start: u64) -> f64 {
        let target = i128::from(self.target);
        let changes = || self.steps.weights().iter().map(|(step, _)| step.change());
        // A step as long as the board ends the game, stays, or leads to 0.
        let stride = changes().filter(|c| c.abs() < target).fold(0, |all, c| c.gcd(&all));
        let along = |span: i128| if stride == 0 { 1.0 } else { (span / stride + 1) as f64 };
        let (plain, start) = (self.jumps.is_empty(), i128::from(start));
        let arrivals: usize = self.jumps.values().map(|jump| jump.weights.len()).sum();
        let bound = match self.overshoot {
            Overshoot::Bounce | Overshoot::Wrap => target as f64,
            _ if plain && changes().all(|change| change >= 0) => along(target - 1 - start),
            _ if plain && changes().all(|c| c <= 0 || c >= target) => along(start) + 1.0,
            // One residue class for the floor, the start, and each jump.
            _ => along(target - 1) * (1 + usize::from(start > 0) + arrivals) as f64,
        };
        bound.min(target as f64)
    }
}
