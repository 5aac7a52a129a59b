//! Solving for the unknown constants of an identity.
//!
//! Each case of the identity is a linear equation in them. A solution of the equations so far is
//! put in and the identity decided; a counterexample gives the next equation.

use cfinite_poly::kernel::syntax::{Kind, Node, Relation};
use itertools::Itertools;

use super::Prover;
use super::claim::{Claim, bindings};
use super::outcome::{Failure, Outcome};
use super::proof::{Standing, assignments};
use crate::error::Result;
use crate::text::numeric::{Evaluator, Surd};
use crate::text::symbolic::expression::fail;

/// Equations Σ row[i]·x_i + row[count] = 0 in reduced echelon form, each with its pivot.
struct System {
    count: usize,
    rows: Vec<(usize, Vec<Surd>)>,
}

impl System {
    /// Adds an equation that does not follow from the others, and tells whether any solution is left.
    fn add(&mut self, mut row: Vec<Surd>) -> bool {
        let clear = |row: &mut Vec<Surd>, pivot: usize, by: &[Surd]| {
            let factor = row[pivot].clone();
            row.iter_mut()
                .zip(by)
                .for_each(|(entry, other)| *entry = entry.sub(&factor.mul(other)));
        };
        self.rows.iter().for_each(|(pivot, by)| clear(&mut row, *pivot, by));
        let invert = |(i, entry): (usize, &Surd)| Some((i, entry.recip()?));
        let Some((pivot, inverse)) = row[..self.count].iter().enumerate().find_map(invert) else {
            return false;
        };
        let row = row.iter().map(|entry| entry.mul(&inverse)).collect_vec();
        self.rows.iter_mut().for_each(|(_, other)| clear(other, pivot, &row));
        self.rows.push((pivot, row));
        true
    }

    fn free(&self) -> Vec<usize> {
        (0..self.count).filter(|i| self.rows.iter().all(|(pivot, _)| pivot != i)).collect()
    }

    /// The solution whose free unknowns are 0, but for one that is 1.
    fn solution(&self, one: Option<usize>) -> Vec<Surd> {
        let mut values = unit(self.count, one);
        for (pivot, row) in &self.rows {
            values[*pivot] =
                row[self.count].add(&one.map_or(Surd::integer(0), |i| row[i].clone())).neg();
        }
        values
    }
}

fn unit(count: usize, one: Option<usize>) -> Vec<Surd> {
    (0..count).map(|i| Surd::integer(u8::from(Some(i) == one))).collect()
}

impl<'a> Claim<'a> {
    fn with_constants(&self, values: &[Surd]) -> Self {
        let values = || self.unknowns.iter().copied().zip(values.iter().cloned());
        let links = self.links.iter().map(|link| link.with_values(values())).collect();
        Self { links, indices: self.indices.clone(), unknowns: Vec::new() }
    }

    /// Whether `node` holds an unknown; a fault unless it is linear in them.
    fn involves_unknowns(&self, node: &Node) -> Result<bool> {
        let involved = |node| self.involves_unknowns(node);
        let children: Vec<bool> = node.children().into_iter().map(involved).try_collect()?;
        let count = children.iter().filter(|&&child| child).count();
        let is_linear = match &node.kind {
            Kind::Name(name) => return Ok(self.unknowns.contains(name)),
            Kind::Sum(_) => true,
            Kind::Product(factors) => {
                count <= 1
                    && factors
                        .iter()
                        .zip(&children)
                        .all(|((divides, _), child)| !(*divides && *child))
            }
            Kind::Call("sum", _) => !children.iter().skip(1).any(|&child| child),
            _ => count == 0,
        };
        if !is_linear {
            return fail(
                &node.span,
                "a capital letter is an unknown constant, and the claim must be linear in those",
            );
        }
        Ok(count > 0)
    }
}

impl Prover<'_> {
    pub(super) fn solve(&self, claim: &Claim) -> Result<Outcome> {
        for link in &claim.links {
            let difference = link.difference();
            if claim.involves_unknowns(&difference)? && link.relation != Relation::Equal {
                return fail(
                    &difference.span,
                    "a capital letter is an unknown constant, which only an equation can have",
                );
            }
        }
        let mut system = System { count: claim.unknowns.len(), rows: Vec::new() };
        let mut failures = Vec::new();
        loop {
            // These solutions span all that the equations so far allow.
            let trials = system.free().into_iter().map(Some).chain([None]);
            let mut outcome = Outcome::default();
            for one in trials {
                outcome = self.decide(&claim.with_constants(&system.solution(one)))?;
                if outcome.standing != Standing::Proved {
                    break;
                }
            }
            let Some(failure) = outcome.failures.pop() else {
                return Ok(conclusion(claim, &system, outcome));
            };
            let is_solvable = system.add(self.equation(claim, &failure)?);
            failures.push(failure);
            if !is_solvable {
                let places = failures
                    .iter()
                    .map(|failure| claim.place(&failure.point))
                    .sorted()
                    .dedup()
                    .join("; ");
                let reason = format!("These cases cannot all hold: {places}.");
                return Ok(Outcome { failures, ..Outcome::new(Standing::Refuted, reason) });
            }
        }
    }

    /// What the claim says of the unknowns at a point.
    fn equation(&self, claim: &Claim, failure: &Failure) -> Result<Vec<Surd>> {
        let evaluator = Evaluator::new(self.reader.names(), self.reader.limits());
        let (count, point) = (claim.unknowns.len(), bindings(&claim.indices, &failure.point));
        let at = |one| {
            let fixed = claim.with_constants(&unit(count, one));
            evaluator.surd(&fixed.links[failure.link].difference(), &point)
        };
        let constant = at(None)?;
        let slopes = (0..count).map(|i| Ok(at(Some(i))?.sub(&constant)));
        slopes.chain([Ok(constant.clone())]).collect()
    }
}

/// The outcome for `claim`, from one with no counterexample for the solutions of `system`.
fn conclusion(claim: &Claim, system: &System, outcome: Outcome) -> Outcome {
    let solution = system.solution(None);
    let free = system.free().into_iter().map(|i| claim.unknowns[i]).join(", ");
    let preface = match outcome.standing {
        Standing::Proved if free.is_empty() => "No other values do.".to_owned(),
        Standing::Proved => format!(
            "This is one solution of many: any value will do for {free}, and the others follow."
        ),
        _ => {
            let values = claim.unknowns.iter().zip(&solution).collect_vec();
            format!("The first cases suggest {}.", assignments(&values))
        }
    };
    let solution = if outcome.standing == Standing::Proved { solution } else { Vec::new() };
    Outcome {
        reason: format!("{preface}\n{}", outcome.reason),
        solution,
        holds_from: None,
        ..outcome
    }
}
