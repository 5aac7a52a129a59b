//! The terms that rules give, one after another.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Node, Span, fault};
use cfinite_poly::{BigRational, Limit};
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{Rule, Rules};
use crate::cost;
use crate::error::{Error, Result};
use crate::text::numeric::{Evaluator, Fault, Outcome, Surd, refuse};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

/// Lengths that have grown by this factor, at each of so many steps, are expected to go on so.
const EXPLOSION: (f64, usize) = (1.3, 8);
/// Shorter terms are too few bits to tell a trend by.
const EXPLOSION_BITS: f64 = 1e5;

impl Rules<'_> {
    /// The index of the first term: that of the first value, else `offset`, else where a range starts.
    pub fn start(&self, offset: Option<i64>) -> i64 {
        let values = self.values.iter().filter(|given| given.name == self.names[0]);
        let stated = |rule: &Rule| {
            rule.range.as_ref()?.first?.checked_mul(rule.step)?.checked_add(rule.shift)
        };
        let explicit =
            self.rules.iter().filter(|rule| self.is_explicit(rule)).filter_map(stated).min();
        let is_bounded = |rule: &Rule| stated(rule).is_some() || !self.is_explicit(rule);
        let are_bounded = self.rules.iter().all(is_bounded);
        match values.map(|given| given.index).min() {
            Some(first) => first.min(explicit.unwrap_or(first)),
            None => offset.or(explicit.filter(|_| are_bounded)).unwrap_or(0),
        }
    }

    /// Whether a rule speaks of no term but the one that it gives.
    pub fn is_explicit(&self, rule: &Rule) -> bool {
        let own = |node: &Node| {
            node.all_calls().iter().filter(|call| self.names.contains(&call.0)).count()
        };
        let is_term = |side: &&Node| matches!(side.kind, Kind::Call(name, _) if name == rule.name);
        own(&rule.claim) == 1 && rule.claim.children().iter().any(is_term)
    }

    /// `count` terms of the sequence `name` from index `from`, where the first term is at `start`.
    pub fn terms(
        &self,
        name: &str,
        start: i64,
        from: i64,
        count: usize,
        reader: &Reader,
    ) -> Result<Vec<BigRational>> {
        let Some(first_rule) = self.rules.first() else {
            return fail(
                &self.values[0].span,
                format!("there is no rule, such as {name}(n) = 2*{name}(n-1)"),
            );
        };
        if let Some(rule) =
            self.rules.iter().find(|rule| !matches!(rule.claim.kind, Kind::Equation(_)))
        {
            return fail(&rule.claim.span, "an inequality gives no terms");
        }
        let is_explicit = self.rules.iter().all(|rule| self.is_explicit(rule));
        let first = if is_explicit {
            from
        } else {
            self.values.iter().map(|v| v.index).fold(start, i64::min)
        };
        reader.limits().check(Limit::Degree, from as f64 - first as f64 + count as f64)?;
        let end = from.checked_add(count as i64).ok_or(Error::IndexOverflow)?;
        if from < first {
            return Err(Error::BeforeStart { index: from.into(), offset: start });
        }
        let evaluator = reader.evaluator(&self.names, reader.limits());
        for given in &self.values {
            evaluator.set_term(given.name, given.index, Some(given.value.clone()));
        }
        let given = self.values.iter().map(|given| (given.name, given.index)).collect();
        let run = Run { rules: self, evaluator, first, given, when: RefCell::default() };
        let span = &first_rule.claim.span;
        run.fill(name, end, is_explicit).map_err(|fault| fault.into_error(&run.when.take()))?;
        let term = |index| {
            let Some(term) = run.evaluator.set_term(name, index, None) else {
                return fail(span, format!("no rule and no value gives the term at index {index}"));
            };
            let irrational = |value| {
                fault(span, format!("the term at index {index} is {value}, which is not rational"))
            };
            Ok(term.into_rational().map_err(irrational)?)
        };
        (from..end).map(term).collect()
    }
}

struct Run<'r, 't> {
    rules: &'r Rules<'t>,
    evaluator: Evaluator<'r>,
    /// The least index that is unrolled.
    first: i64,
    /// The indices of the stated values, with their sequences.
    given: HashSet<(&'r str, i64)>,
    /// The variable and its value where a rule last failed, for a message.
    when: RefCell<String>,
}

impl Run<'_, '_> {
    /// Makes the terms known up to `end`.
    fn fill(&self, wanted: &str, end: i64, is_explicit: bool) -> Outcome<()> {
        let (meter, count) = (&self.evaluator.meter, end.abs_diff(self.first));
        let keep = |bits: f64| meter.spend(cost::kept_terms(count as f64, bits));
        if is_explicit && count > 1 {
            // The last term is mostly the longest, so a list past the limits shows at once.
            match self.settle(wanted, end - 1) {
                Err(Fault::Refused(error)) if error.span().is_none() => return Err(error.into()),
                last => keep(count as f64 * last.unwrap_or(0.0) / 4.0)?,
            }
        }
        let (mut total, mut lengths) = (0.0, VecDeque::new());
        meter.each(count, |done| {
            let bits = self.settle_all(wanted, self.first.wrapping_add_unsigned(done))?;
            total += bits;
            keep(total * count as f64 / (done as f64 + 1.0))?;
            lengths.push_back(bits);
            if lengths.len() > EXPLOSION.1 {
                let rates = lengths.iter().tuple_windows().map(|(before, after)| after / before);
                let rate = rates.fold(f64::INFINITY, f64::min);
                if bits > EXPLOSION_BITS && rate >= EXPLOSION.0 && !is_explicit {
                    let half = bits * rate.powf((count - done - 1) as f64) / 2.0;
                    meter.context.admit(cost::multiplying(half, half))?;
                }
                lengths.pop_front();
            }
            Ok(())
        })
    }

    /// Settles each sequence at `index`. One that needs another's term there waits for it.
    fn settle_all(&self, wanted: &str, index: i64) -> Outcome<f64> {
        let (mut waiting, mut bits) = (self.rules.names.clone(), 0.0);
        loop {
            let (before, mut lack) = (waiting.len(), None);
            for name in std::mem::take(&mut waiting) {
                match self.settle(name, index) {
                    Err(fault @ Fault::Missing { .. }) => {
                        waiting.push(name);
                        lack = Some(fault).filter(|_| name == wanted).or(lack);
                    }
                    length => bits += length?,
                }
            }
            if waiting.is_empty() || waiting.len() == before {
                return lack.map_or(Ok(bits), Err);
            }
        }
    }

    /// Makes one term known, if a value or a rule gives it, and tells its bits.
    fn settle(&self, name: &str, index: i64) -> Outcome<f64> {
        let is_given = |index| self.given.contains(&(name, index));
        let mut value = self.evaluator.set_term(name, index, None);
        let rules = self.rules.rules.iter();
        let rules = rules.filter(|rule| rule.name == name && rule.reaching(index).is_some());
        let is_stated = rules.clone().any(|rule| rule.is_stated_for(index));
        // Values in a row stand in for a rule without a range. One on its own must agree with it.
        let is_opening = index == self.first || index.checked_sub(1).is_some_and(is_given);
        let is_free = !(is_stated || (is_given(index) && is_opening));
        let applies = |rule: &&Rule| rule.is_stated_for(index) || (is_free && rule.range.is_none());
        // The last explicit term is settled ahead of its turn.
        let is_done = value.is_some() && !is_given(index);
        for rule in rules.filter(applies).filter(|_| !is_done) {
            let solutions = match self.apply(rule, index) {
                Err(Fault::Missing { .. } | Fault::Undefined(..)) if is_given(index) => continue,
                solutions => solutions.inspect_err(|_| {
                    let n = rule.reaching(index).unwrap_or(index);
                    self.when.replace(format!(" at {} = {n}", rule.variable));
                })?,
            };
            for solution in solutions {
                match value.replace(solution).zip(value.as_ref()) {
                    Some((one, other)) if one != *other => {
                        return contradiction(&rule.claim.span, index, &one, other);
                    }
                    _ => {}
                }
            }
        }
        let bits = value.as_ref().map_or(0.0, Surd::bits);
        self.evaluator.set_term(name, index, value);
        Ok(bits)
    }

    /// Applies a rule. Terms before the first come from a rule such as `a(n) = 0 for n < 0`.
    fn apply(&self, rule: &Rule, index: i64) -> Outcome<Vec<Surd>> {
        loop {
            let outcome = rule.solutions(index, &self.evaluator);
            let Err(Fault::Missing { name, index: early, .. }) = &outcome else { return outcome };
            let Some(early) = early.to_i64().filter(|&early| early < self.first) else {
                return outcome;
            };
            let gives_it = |rule: &&Rule| {
                rule.name == name && rule.is_stated_for(early) && self.rules.is_explicit(rule)
            };
            let Some(source) = self.rules.rules.iter().find(gives_it) else { return outcome };
            self.evaluator.set_term(name, early, source.solutions(early, &self.evaluator)?.pop());
        }
    }
}

fn contradiction<T>(span: &Span, index: i64, one: &Surd, other: &Surd) -> Outcome<T> {
    let (one, other) = (one.to_string(), other.to_string());
    refuse(
        span,
        format!(
            "the statements contradict each other: the term at index {index} is both {one:.60} and {other:.60}"
        ),
    )
}
