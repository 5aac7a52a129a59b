//! Claims decided by their values on a grid.
//!
//! Let the difference of the sides obey a recurrence of order B in an index, for any values of the
//! others. If it vanishes for B values of that index, it does for all. So a grid with such a side
//! for each index decides an identity, and holds its least counterexample in dictionary order.

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Node, Relation};
use cfinite_poly::{Context, ErrorKind, Limit};
use itertools::Itertools;

use super::Prover;
use super::claim::{Index, Link, Point, bindings};
use super::outcome::{Outcome, cases};
use super::proof::Standing;
use crate::cost;
use crate::error::{Error, Result};
use crate::text::numeric::{Evaluator, Surd};
use crate::text::symbolic::bound::{Analyser, Bound};
use crate::text::symbolic::expression::fail;
use crate::text::symbolic::fitting::depth_of_sums;
use crate::text::symbolic::value::Progression;

/// About how many points are tried where no grid decides, and the most along one index.
const SEARCH_POINTS: f64 = 1000.0;
const SEARCH_SIDE: f64 = 100.0;
/// An order is broken down in a reason if it has at most so many parts.
const NAMED_PARTS: usize = 5;

impl Prover<'_> {
    /// What the syntax of `node` shows about the index at `place`.
    pub(super) fn bound(&self, node: &Node, indices: &[Index], place: usize) -> Result<Bound> {
        let Index { name, first, .. } = indices[place];
        let values = Progression { first: first.into(), step: 1.into() };
        let analyser = Analyser::new(self.reader.names(), self.reader.limits(), name, &values);
        let others = indices.iter().filter(|other| other.name != name);
        others.fold(analyser, |all, other| all.with_index(other.name, other.first)).bound(node)
    }

    /// Decides a link point by point. `obstacle` is why whole sequences did not serve.
    pub(super) fn on_grid(
        &self,
        link: &Link,
        indices: &[Index],
        mut obstacle: Option<Error>,
    ) -> Result<Outcome> {
        let difference = link.difference();
        let (mut sides, mut orders, mut order_bound) = (Vec::new(), Vec::new(), 0);
        for (place, index) in indices.iter().enumerate() {
            let bound =
                (link.relation == Relation::Equal).then(|| self.bound(&difference, indices, place));
            let bound = match bound {
                Some(Err(fault)) if fault.kind() == ErrorKind::Parse => {
                    obstacle.get_or_insert(fault);
                    None
                }
                bound => bound.transpose()?,
            };
            let bound =
                bound.filter(|bound| index.count().is_none_or(|count| bound.cases() < count));
            sides.push(bound.as_ref().map(Bound::cases).or(index.count()));
            if let Some(bound) = bound {
                order_bound = order_bound.max(usize::try_from(bound.order()).unwrap_or(usize::MAX));
                orders.push(order_in_words(index.name, &bound));
            }
        }
        let decided = match sides.iter().positions(Option::is_none).collect_vec()[..] {
            [] => Some(self.on_whole_grid(
                link,
                indices,
                &sides.iter().flatten().copied().collect_vec(),
            )?),
            [open] if indices.len() > 1 && link.relation == Relation::Equal => {
                self.along_lines(link, indices, &sides, open)?
            }
            _ => None,
        };
        let Some(mut outcome) = decided else { return self.search(link, indices, obstacle) };
        if outcome.standing == Standing::Proved {
            outcome.reason = match orders.is_empty() && !sides.contains(&None) {
                true => all_checked(outcome.cases_checked as u64),
                false => orders.into_iter().chain([outcome.reason]).join("\n"),
            };
            outcome.holds_from = (indices.len() == 1).then_some(indices[0].first);
        }
        Ok(Outcome { order_bound, ..outcome })
    }

    fn admit_grid(&self, link: &Link, sides: &[u64]) -> Result<()> {
        let (count, extent) =
            (sides.iter().map(|&s| s as f64).product(), sides.iter().map(|&s| s as f64).sum());
        let depth = link.sides.iter().map(depth_of_sums).max().unwrap_or(0);
        Ok(self.reader.limits().admit(cost::evaluations(count, extent, depth))?)
    }

    fn on_whole_grid(&self, link: &Link, indices: &[Index], sides: &[u64]) -> Result<Outcome> {
        let context = self.reader.limits();
        if let Err(error) = self.admit_grid(link, sides) {
            // A grid too large to prove on may still fail near its corner.
            let outcome = self.search(link, indices, None)?;
            return if outcome.standing == Standing::Refuted { Ok(outcome) } else { Err(error) };
        }
        let evaluator = self.reader.evaluator(&[], context);
        let mut cases_checked = 0;
        for point in points(indices, sides)? {
            cases_checked += 1;
            if let Some(sides) = failure_at(link, indices, &point, &evaluator, context)? {
                return Ok(Outcome { cases_checked, ..Outcome::refuted(point, Some(sides), true) });
            }
        }
        Ok(Outcome {
            cases_checked,
            ..Outcome::new(Standing::Proved, deciding_cases(indices, sides))
        })
    }

    /// Decides an identity in the index at `open` for each point of the grid of the others, unless
    /// one of these is not C-finite.
    fn along_lines(
        &self,
        link: &Link,
        indices: &[Index],
        sides: &[Option<u64>],
        open: usize,
    ) -> Result<Option<Outcome>> {
        let mut others = indices.to_vec();
        let (index, sides) = (others.remove(open), sides.iter().flatten().copied().collect_vec());
        let context = self.reader.limits();
        context.admit(cost::summed_terms(sides.iter().map(|&side| side as f64).product()))?;
        let mut cases_checked = 0;
        for point in points(&others, &sides)? {
            let number = |(name, value)| (name, Surd::integer(value));
            let line = link.with_values(bindings(&others, &point).into_iter().map(number));
            let mut outcome = match self.in_one_index(&line, &index) {
                Err(fault) if fault.kind() == ErrorKind::Parse => return Ok(None),
                outcome => outcome?,
            };
            cases_checked += outcome.cases_checked;
            if let Some(failure) = outcome.failures.first_mut() {
                failure.point = [&point[..open], &failure.point, &point[open..]].concat();
                failure.is_least = open == others.len();
                return Ok(Some(Outcome { cases_checked, holds_from: None, ..outcome }));
            }
        }
        let reason = format!(
            "So {} decide it, and in each the sides have the same generating function in {}.",
            box_in_words(&others, &sides),
            index.name
        );
        Ok(Some(Outcome { cases_checked, ..Outcome::new(Standing::Proved, reason) }))
    }

    /// Looks briefly for a counterexample among the first points.
    fn search(&self, link: &Link, indices: &[Index], obstacle: Option<Error>) -> Result<Outcome> {
        let context = self.reader.limits();
        let brief = context.clone().limit(Limit::Work, cost::search_allowance(context) as u64 / 10);
        let evaluator = self.reader.evaluator(&[], &brief);
        let side = SEARCH_POINTS.powf(1.0 / indices.len() as f64).clamp(2.0, SEARCH_SIDE) as u64;
        let sides = indices.iter().map(|index| index.count().map_or(side, |count| count.min(side)));
        let mut cases_checked = 0;
        for point in points(indices, &sides.collect_vec())?.take(SEARCH_POINTS as usize) {
            match failure_at(link, indices, &point, &evaluator, &brief) {
                Ok(None) => cases_checked += 1,
                Ok(sides) => {
                    let is_least = indices.len() == 1 || cases_checked < side as usize;
                    return Ok(Outcome {
                        cases_checked: cases_checked + 1,
                        ..Outcome::refuted(point, sides, is_least)
                    });
                }
                Err(error) if error.kind() == ErrorKind::Limit && cases_checked > 0 => break,
                Err(error) => return Err(error),
            }
        }
        let is_holonomic = |kind: &Kind| matches!(kind, Kind::Call(name, _) if self.reader.holonomic_names().contains_key(*name));
        let cause = match &obstacle {
            _ if link.sides.iter().any(|side| side.any(&is_holonomic)) => {
                "of a sequence that is not C-finite, only identities in one index are decided"
            }
            Some(Error::Algebra(cfinite_poly::Error::Parse(fault))) => fault.message(),
            _ => "no method is known for an inequality in several indices",
        };
        let reason = no_proof(cases_checked, cause);
        Ok(Outcome { cases_checked, ..Outcome::new(Standing::Undecided, reason) })
    }
}

/// The first so many values of each index, in dictionary order.
fn points(indices: &[Index], sides: &[u64]) -> Result<impl Iterator<Item = Point> + use<>> {
    let values = |(index, side): (&Index, &u64)| {
        Ok(index.first..=index.first.checked_add_unsigned(side - 1).ok_or(Error::IndexOverflow)?)
    };
    let ranges = indices.iter().zip(sides).map(values).collect::<Result<Vec<_>>>()?;
    Ok(ranges.into_iter().multi_cartesian_product())
}

/// The sides of `link`, if it fails at `point`.
fn failure_at(
    link: &Link,
    indices: &[Index],
    point: &[i64],
    evaluator: &Evaluator,
    context: &Context,
) -> Result<Option<[Surd; 2]>> {
    context.report("comparing the sides", point[0].abs_diff(indices[0].first), None)?;
    let bindings = bindings(indices, point);
    let (left, right) =
        (evaluator.surd(&link.sides[0], &bindings)?, evaluator.surd(&link.sides[1], &bindings)?);
    let excess = evaluator
        .add(&left, &right.neg(), &link.sides[1].span)
        .map_err(|fault| fault.into_error(""))?;
    let holds = match link.relation {
        Relation::Equal => excess.is_zero(),
        Relation::Unequal => !excess.is_zero(),
        relation => match excess.sign() {
            Some(sign) => relation.holds(sign),
            None => return fail(&link.difference().span, "only real numbers can be compared"),
        },
    };
    Ok((!holds).then_some([left, right]))
}

pub fn no_proof(cases_tried: usize, cause: &str) -> String {
    let tried = cases(cases_tried as u64);
    // The class of sequences that a side is not in says less than why.
    let cause = cause.split_once(" as written: ").map_or(cause, |(_, why)| why);
    format!("It holds in the {tried} tried, but that is no proof.\nWhat prevents one: {cause}.")
}

pub fn all_checked(count: u64) -> String {
    format!("The range has {}, and it holds in each.", cases(count))
}

/// `the 6 cases m = 0..1, n = 0..2`.
fn box_in_words(indices: &[Index], sides: &[u64]) -> String {
    let range = |(Index { name, first, .. }, &side): (&Index, &u64)| match side {
        1 => format!("{name} = {first}"),
        _ => format!("{name} = {first}..{}", i128::from(*first) + i128::from(side) - 1),
    };
    let count = sides.iter().copied().fold(1, u64::saturating_mul);
    format!("the {} {}", cases(count), indices.iter().zip(sides).map(range).join(", "))
}

pub fn deciding_cases(indices: &[Index], sides: &[u64]) -> String {
    format!(
        "So it is enough that the sides agree in {}, and they do.",
        box_in_words(indices, sides)
    )
}

pub fn order_in_words(index: &str, bound: &Bound) -> String {
    let parts = match &bound.parts[..] {
        [] => String::new(),
        [(_, only)] => format!(", from {only}"),
        parts if parts.len() > NAMED_PARTS => String::new(),
        parts => format!(
            ": {}",
            parts.iter().map(|(order, source)| format!("{order} for {source}")).join("; ")
        ),
    };
    let transient = match bound.transient {
        0 => String::new(),
        count => format!(" after its first {}", cases(count)),
    };
    let order = bound.order();
    format!(
        "By its form, the difference of the sides obeys a recurrence in {index} of order at most {order}{transient}{parts}."
    )
}
