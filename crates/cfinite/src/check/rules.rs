//! Checking explicit formulas, recurrences and starting values.

use std::collections::HashSet;

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigInt, BigRational, Context, Limit};

use super::Data;
use super::tally::{Findings, Tally};
use crate::error::Result;
use crate::text::formula::{Given, Rule, Rules};
use crate::text::numeric::{Evaluator, Fault};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

/// Once a formula has failed, its values may take this much memory, and so many times that of the
/// terms. One that outgrows that is not followed further.
const FAILED_ALLOWANCE: (f64, f64) = (4e6, 64.0);

pub fn examine(rules: &Rules, data: &Data, reader: &Reader) -> Result<Findings> {
    let subject = rules.names.iter().copied().find(|name| *name == "a").unwrap_or(rules.names[0]);
    let mut findings = Findings::default();
    findings.subject = rules.is_named().then(|| subject.into());
    if rules.names.len() > 1 {
        // Only one sequence of a system is given, so the system must give all its terms itself.
        let start = rules.start(Some(data.offset));
        let terms = rules.terms(subject, start, data.offset, data.terms.len(), reader)?;
        findings.compare(data, &terms, Tally::new(true), None);
        return Ok(findings);
    }
    let evaluator = Evaluator::for_formula(reader.names(), &rules.names, reader.limits());
    for (index, term) in data.indexed() {
        evaluator.set_term(subject, index, Some(term.clone().into()));
    }
    let (mut values, mut given) = (Tally::new(true), HashSet::new());
    for value in &rules.values {
        given.insert(value.index);
        let Some(term) = data.get(value.index) else {
            evaluator.set_term(subject, value.index, Some(value.value.clone()));
            continue;
        };
        let holds = value.value == term.clone().into();
        values.count(holds);
        if !holds {
            findings.list(value.index, term, value.value.as_rational().cloned());
        }
        if !holds || rules.rules.is_empty() {
            findings.note(value.index, holds);
        }
    }
    if values.fails_within(0) {
        refuse_other_numbering(&rules.values, data)?;
    }
    if values.fails_within(0) || rules.rules.is_empty() {
        findings.tallies.push(values);
    }
    let mut examiner = Examiner { rules: &rules.rules, given, data, evaluator, findings };
    for rule in &rules.rules {
        examiner.apply(rule)?;
    }
    Ok(examiner.findings)
}

/// Starting values that are the first terms, but under other indices, leave the numbering in doubt.
fn refuse_other_numbering(values: &[Given], data: &Data) -> Result<()> {
    let first = values.iter().min_by_key(|value| value.index).expect("one of them fails");
    let fits = |value: &Given| {
        let place = usize::try_from(value.index.abs_diff(first.index)).ok();
        place
            .and_then(|place| data.terms.get(place))
            .is_some_and(|term| value.value == term.clone().into())
    };
    if !values.iter().all(fits) {
        return Ok(());
    }
    let (theirs, ours) = (first.index, data.offset);
    fail(
        &first.span,
        format!(
            "its starting values are the first terms if those start at index {theirs}, but they start at {ours}"
        ),
    )
}

struct Examiner<'e, 't> {
    rules: &'e [Rule<'t>],
    /// The indices of the stated values.
    given: HashSet<i64>,
    data: &'e Data<'e>,
    evaluator: Evaluator<'e>,
    findings: Findings,
}

impl<'t> Examiner<'_, 't> {
    fn apply(&mut self, rule: &Rule<'t>) -> Result<()> {
        let (mut tally, is_alone) = (Tally::new(rule.range.is_some()), self.rules.len() == 1);
        let mut has_failed = self.findings.fails();
        for (index, term) in self.data.indexed() {
            let Some(n) = rule.reaching(index) else { continue };
            let is_claimed = match &rule.range {
                Some(range) => range.contains(n),
                None => {
                    !self.given.contains(&index)
                        && !self.rules.iter().any(|other| other.is_stated_for(index))
                }
            };
            if !is_claimed && !is_alone {
                continue;
            }
            let at = &mut vec![(rule.variable, BigInt::from(n))];
            let rounds_left = self.data.end.abs_diff(index);
            let outcome = self
                .evaluator
                .meter
                .one_of(rounds_left, || self.evaluator.is_true(&rule.claim, at));
            let holds = matches!(outcome, Ok(true));
            match outcome {
                Err(Fault::Missing { .. }) => continue,
                Err(Fault::Refused(error)) if has_failed && error.limit().is_some() => {
                    self.findings.note(i64::MAX, false);
                    break;
                }
                Err(Fault::Refused(error)) if is_claimed || error.span().is_none() => {
                    return Err(error);
                }
                _ if !is_claimed => {}
                Err(Fault::Undefined(_, cause)) => {
                    tally.count_undefined(format!(
                        "it has no value at {} = {n}: {cause}",
                        rule.variable
                    ));
                }
                Err(fault) => return Err(fault.into_error("")),
                Ok(_) => {
                    tally.count(holds);
                    if !holds && self.findings.would_list(index) {
                        let expected = self.expected(rule, index, term);
                        self.findings.list(index, term, expected);
                    }
                }
            }
            self.findings.note(if is_alone { n } else { index }, holds);
            if !has_failed && tally.fails_within(self.data.terms.len()) {
                has_failed = true;
                self.evaluator.meter.context = self.frugal();
            }
        }
        self.findings.tallies.push(tally);
        Ok(())
    }

    /// The term that a failing rule asks for at `index`.
    fn expected(&self, rule: &Rule<'t>, index: i64, given: &BigRational) -> Option<BigRational> {
        let given =
            self.evaluator.set_term(rule.name, index, None).unwrap_or_else(|| given.clone().into());
        let solutions = rule.solutions(index, &self.evaluator);
        let solution = solutions.ok().and_then(|all| all.into_iter().find(|value| *value != given));
        self.evaluator.set_term(rule.name, index, Some(given));
        solution?.into_rational().ok()
    }

    fn frugal(&self) -> Context {
        let context = self.evaluator.meter.context.clone();
        let bits: f64 = self.data.terms.iter().map(|term| 64.0 + rational::size(term)).sum();
        let allowed = context
            .allowed(Limit::Memory)
            .min((FAILED_ALLOWANCE.0 + FAILED_ALLOWANCE.1 * bits) as u64);
        context.limit(Limit::Memory, allowed)
    }
}
