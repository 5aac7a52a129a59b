//! Repairs modulo a prime.
//!
//! Any 2L right terms in a row give the rule, which is then run to both ends of the list. Two wrong
//! terms leave a right stretch of (N − 2)/3, so short rules need only a few starts. Long ones
//! need every start, and a sieve discards most of those.

use std::collections::BTreeMap;
use std::ops::Range;

use cfinite_poly::Context;
use cfinite_poly::kernel::{Budget, Field, fp};

use super::sieve::promising_starts;
use crate::cost;
use crate::error::Result;

pub const MAX_CORRECTIONS: usize = 2;

/// The sieve pays where each start that it replaces would seek rules of this complexity.
pub const SIEVE_MIN_COMPLEXITY: usize = 64;

/// A position, and what to add to the term there.
type Change = (usize, u64);

/// A repair whose exact values are still to be found.
pub struct Candidate {
    /// The wrong terms, rising.
    pub positions: Vec<usize>,
    /// Twice as many terms as the order, which are right and past any transient.
    pub clean: Range<usize>,
}

/// The repairs of least score, complexity plus corrections, if that is at most `max_score`.
pub fn best_candidates(
    field: Field,
    terms: &[u64],
    max_score: usize,
    sieve_min_complexity: usize,
    context: &Context,
) -> Result<Vec<Candidate>> {
    let mut search = Search { field, terms, score: max_score, best: BTreeMap::new() };
    let right_stretch = terms.len().saturating_sub(MAX_CORRECTIONS).div_ceil(MAX_CORRECTIONS + 1);
    let mut covered = None;
    while search.score > covered.map_or(0, |complexity| complexity + 1) {
        let complexity = covered.map_or(1, |complexity| 2 * complexity).min(search.score - 1);
        let stride = right_stretch.saturating_sub(2 * complexity) + 1;
        if complexity >= sieve_min_complexity * stride {
            // Every start has to be visited, so this round may as well be the last.
            search.sift(context)?;
            break;
        }
        let starts = terms.len().div_ceil(stride) as f64;
        context.admit(cost::repair_round(starts, complexity as f64, terms.len() as f64))?;
        for start in (0..terms.len()).step_by(stride) {
            context.report("repairing", start as u64, Some(terms.len() as u64))?;
            search.run_each(start, complexity);
        }
        covered = Some(complexity);
    }
    let extends_another = |changes: &[Change]| {
        changes.len() > 1 && changes.iter().any(|&change| search.best.contains_key(&[change][..]))
    };
    let best = search.best.iter().filter(|(changes, _)| !extends_another(changes));
    let candidate = |(changes, clean): (&Vec<Change>, &Range<usize>)| Candidate {
        positions: changes.iter().map(|change| change.0).collect(),
        clean: clean.clone(),
    };
    Ok(best.map(candidate).collect())
}

/// Visits each rule 1, −c_1, …, −c_l that is the shortest for the first 2l terms.
pub fn each_rule(field: Field, terms: &[u64], mut visit: impl FnMut(&[u64])) {
    let mut search = fp::Massey::new(field);
    visit(search.rule());
    for count in 1..=terms.len() {
        search.advance(&terms[..count]);
        if 2 * search.length() == count {
            visit(search.rule());
        }
    }
}

struct Search<'a> {
    field: Field,
    terms: &'a [u64],
    /// No repair of a higher score is wanted.
    score: usize,
    /// The repairs of that score, each with its clean terms.
    best: BTreeMap<Vec<Change>, Range<usize>>,
}

impl Search<'_> {
    /// Runs the rules of every start and length that the sieve leaves.
    fn sift(&mut self, context: &Context) -> Result<()> {
        let (count, block) = (self.terms.len(), 4 * self.score.isqrt());
        let mut spent = cost::repair_sieve(count as f64, self.score as f64);
        context.admit(spent)?;
        for first in (0..count).step_by(block) {
            context.report("repairing", first as u64, Some(count as u64))?;
            let (starts, score) = (first..count.min(first + block), self.score);
            for (start, length) in
                promising_starts(self.field, self.terms, starts, score - 1, score)
            {
                spent = spent + cost::repair_round(1.0, length as f64, count as f64);
                context.admit(spent)?;
                self.run_each(start, length);
            }
        }
        Ok(())
    }

    /// Runs each rule from `start` of up to this `complexity`.
    fn run_each(&mut self, start: usize, complexity: usize) {
        let window = fp::head(&self.terms[start..], 2 * complexity);
        each_rule(self.field, window, |rule| self.run(rule, start));
    }

    /// Runs the rule of the terms from `start` forwards and then backwards, mending what breaks it.
    fn run(&mut self, rule: &[u64], start: usize) {
        let (field, terms, length) = (self.field, self.terms, rule.len() - 1);
        let weights = fp::reversed(&fp::trimmed(rule.to_vec()));
        let (order, holds_from) = (weights.len() - 1, start + length);
        let clean = holds_from - order..holds_from + order;
        let error = |end: usize, changes: &[Change]| {
            let first = end - order;
            let inside = changes.iter().filter(|change| (first..=end).contains(&change.0));
            inside.fold(field.dot(&weights, &terms[first..]), |error, &(position, change)| {
                field.add(error, field.mul(weights[position - first], change))
            })
        };
        let mut changes = Vec::new();
        for end in holds_from + length..terms.len() {
            match error(end, &changes) {
                0 => {}
                _ if changes.len() == MAX_CORRECTIONS => return,
                error => changes.push((end, field.neg(error))),
            }
        }
        for end in (order..holds_from).rev() {
            let error = error(end, &changes);
            if error == 0 {
                continue;
            }
            // Either a transient ends here, or the term is wrong.
            self.offer(end + 1, &changes, &clean);
            if changes.len() == MAX_CORRECTIONS {
                return;
            }
            let inverse = field.inv(weights[0]).expect("the modulus is prime");
            changes.insert(0, (end - order, field.neg(field.mul(error, inverse))));
        }
        self.offer(order, &changes, &clean);
    }

    fn offer(&mut self, complexity: usize, changes: &[Change], clean: &Range<usize>) {
        let score = complexity + changes.len();
        if changes.is_empty() || score > self.score {
            return;
        }
        if score < self.score {
            (self.score, self.best) = (score, BTreeMap::new());
        }
        self.best.insert(changes.to_vec(), clean.clone());
    }
}
