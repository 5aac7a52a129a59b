//! Whole turns from single throws, where some steps earn another throw.
//!
//! The law R of the rest of a turn obeys R(s) = B(s) + Σ A(s, t)·R(t), where A holds the throws that
//! earn another. Gaussian elimination solves that. In the order in which a depth-first search
//! leaves the spots, it does no more than substitute where there is no cycle.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use cfinite_poly::BigInt;
use cfinite_poly::kernel::{Cost, integer};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::Board;
use super::layout::{Found, Spending};
use super::play::{Next, Row, Spot};
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::steps::Step;

/// A row whose spots are numbered in the order of elimination.
struct Equation(BTreeMap<Next<usize>, BigInt>);

impl Board {
    /// Replaces each further throw in the rows by what it leads to.
    pub(super) fn play_out_turns(
        &self,
        found: &mut BTreeMap<Spot, Found>,
        spending: &mut Spending,
    ) -> Result<()> {
        let order = depth_first_order(found);
        spending.foresee(order.iter().map(|&(_, depth)| self.long_turn_cost(depth)).sum())?;
        let numbers: BTreeMap<Spot, usize> = order.iter().map(|it| it.0).zip(0..).collect();
        let mut equations: Vec<Equation> = Vec::new();
        for (number, (spot, _)) in order.iter().enumerate() {
            let mut equation = Equation::new(&found[spot].row, &numbers);
            while let Some(earlier) = equation.first_throw().filter(|&other| other < number) {
                equation.substitute(earlier, &equations[earlier], spending)?;
            }
            // Coming back to the spot changes nothing, so the rest keeps its proportions.
            equation.0.remove(&Next::Throw(number));
            if equation.total().is_zero() {
                return Err(Error::InvalidBoard(format!(
                    "a turn from square {} can never end: from square {} on, every throw earns \
                     another",
                    found[spot].origin, spot.square
                )));
            }
            equations.push(equation);
        }
        for number in (0..equations.len()).rev() {
            let (open, solved) = equations.split_at_mut(number + 1);
            while let Some(later) = open[number].first_throw() {
                open[number].substitute(later, &solved[later - number - 1], spending)?;
            }
        }
        for ((spot, _), equation) in order.iter().zip(equations) {
            found.entry(*spot).and_modify(|found| found.row = equation.into_row());
        }
        Ok(())
    }

    /// About the least that a turn costs which can go on for `depth` more throws.
    fn long_turn_cost(&self, depth: usize) -> Cost {
        let steps = self.steps.weights().iter().map(|(step, _)| step);
        let last_steps = steps.filter(|step| **step != Step::Reset && !self.again.contains(step));
        let stride = self.again.iter().map(|step| step.change().unsigned_abs()).min().unwrap_or(0);
        let moves = depth as f64 * (last_steps.count() as f64).min(stride as f64);
        cost::board(0.0, moves, depth as f64 * integer::log2(self.steps.total()) / 2.0)
    }
}

/// The spots, each after those that it throws again from unless they form a cycle, and with the
/// most throws that can follow it without one.
fn depth_first_order(found: &BTreeMap<Spot, Found>) -> Vec<(Spot, usize)> {
    let throws = |spot: Spot| {
        found[&spot].row.iter().filter_map(|(next, _)| match next {
            Next::Throw(spot) => Some(*spot),
            _ => None,
        })
    };
    let (mut order, mut depths) = (Vec::new(), BTreeMap::new());
    let mut pending = found.keys().map(|spot| (*spot, false)).collect_vec();
    while let Some((spot, is_left)) = pending.pop() {
        if is_left {
            let depth = throws(spot).map(|next| depths[&next] + 1).max().unwrap_or(0);
            depths.insert(spot, depth);
            order.push((spot, depth));
        } else if let Entry::Vacant(unseen) = depths.entry(spot) {
            unseen.insert(0);
            pending.push((spot, true));
            pending.extend(throws(spot).map(|next| (next, false)));
        }
    }
    order
}

impl Equation {
    fn new(row: &Row, numbers: &BTreeMap<Spot, usize>) -> Self {
        let mut terms = BTreeMap::<_, BigInt>::new();
        for (next, weight) in row {
            let next = match *next {
                Next::Throw(spot) => Next::Throw(numbers[&spot]),
                Next::Rest(place) => Next::Rest(place),
                Next::Jump(from, to) => Next::Jump(from, to),
            };
            *terms.entry(next).or_default() += weight;
        }
        Self(terms)
    }

    fn into_row(self) -> Row {
        let plain = |(next, weight)| match next {
            Next::Throw(_) => unreachable!("every further throw was replaced"),
            Next::Rest(place) => (Next::Rest(place), weight),
            Next::Jump(from, to) => (Next::Jump(from, to), weight),
        };
        self.0.into_iter().map(plain).collect()
    }

    fn first_throw(&self) -> Option<usize> {
        if let Some(Next::Throw(number)) = self.0.keys().next() { Some(*number) } else { None }
    }

    fn total(&self) -> BigInt {
        self.0.range(..Next::Jump(0, 0)).map(|(_, weight)| weight).sum()
    }

    /// Replaces the throw from the spot `number` by that spot's equation.
    fn substitute(&mut self, number: usize, other: &Self, spending: &mut Spending) -> Result<()> {
        let (weight, total) =
            (self.0.remove(&Next::Throw(number)).unwrap_or_default(), other.total());
        let common = integer::gcd(&weight, &total);
        let (share, scale) = (integer::div(&weight, &common), integer::div(&total, &common));
        let before = self.0.len();
        self.0.values_mut().for_each(|own| *own = integer::mul(own, &scale));
        for (next, weight) in &other.0 {
            *self.0.entry(*next).or_default() += integer::mul(weight, &share);
        }
        let mut content = BigInt::ZERO;
        for weight in self.0.values().sorted_by_key(|weight| weight.bits()) {
            content = integer::gcd(&content, weight);
            if content.is_one() {
                break;
            }
        }
        if !content.is_one() {
            self.0.values_mut().for_each(|own| *own = integer::div(own, &content));
        }
        let (terms, bits) = (self.0.len() as f64, (total.bits() + share.bits()) as f64);
        spending.add(cost::substitution(terms, terms - before as f64, bits, share.bits() as f64))
    }
}
