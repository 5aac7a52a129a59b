//! The sequences that a problem defines, or why it defines none.

use std::collections::BTreeMap;

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Limit, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{One, ToPrimitive, Zero};

use super::problem::{Condition, Problem, Rule, unbroken_run};
use super::system::{Outcome, System};
use crate::closed_form::GeneralSolution;
use crate::error::Result;
use crate::sequence::CFinite;
use crate::text::symbolic::expression::fail;

/// The solution of a [`Problem`].
pub struct Solved {
    /// In the order in which they were named.
    pub sequences: Vec<(String, CFinite)>,
    /// Where the solution may not be what the text meant.
    pub notes: Vec<String>,
}

impl Rule {
    /// The coefficients of a sequence, from that of the rule's newest index back.
    pub(super) fn polynomial(&self, sequence: usize, context: &Context) -> Result<QPoly> {
        let own = self.coefficients.iter().filter(|it| it.0.sequence == sequence);
        let (terms, fractions): (Vec<_>, Vec<_>) = own.map(|(term, c)| (term, c.clone())).unzip();
        // A rule may be long and sparse, so only its nonzero coefficients are ever fractions.
        let (numerators, denominator) = rational::over_common_denominator(&fractions);
        let mut coefficients = vec![BigInt::ZERO; length(&self.order, context)? + 1];
        for (term, numerator) in terms.into_iter().zip(numerators) {
            coefficients[length(&(&self.newest - &term.index), context)?] = numerator;
        }
        let whole = QPoly::from(ZPoly::from(coefficients));
        Ok(if denominator.is_one() { whole } else { whole / denominator })
    }

    /// For a rule of one sequence, what follows `values` under a `forcing` that is numbered from 0.
    fn continued(
        &self,
        values: &[BigRational],
        forcing: &CFinite,
        context: &Context,
    ) -> Result<CFinite> {
        let (rule, forcing) =
            (self.polynomial(0, context)?, forcing.clone().with_offset(values.len() as i64));
        CFinite::from_forced_recurrence_with(rule.coefficients(), &forcing, values, context)
    }
}

/// A count of terms that must be held.
pub(super) fn length(count: &BigInt, context: &Context) -> Result<usize> {
    context.check(Limit::Degree, count.to_f64().unwrap_or(f64::INFINITY))?;
    Ok(count.to_usize().expect("the limit keeps it within the address space"))
}

impl Problem {
    /// The one solution. A fault here is final: the values are too few, or contradictory.
    pub fn solve(&self, context: &Context) -> Result<Solved> {
        let mut notes = self.notes_on_ranges()?;
        let run = unbroken_run(&self.conditions);
        let sequences = match (&self.rules[..], run) {
            ([rule], _) if rule.order > run.unwrap_or(self.conditions.len()).into() => {
                let (needed, given) =
                    (integer::to_decimal(&rule.order), run.unwrap_or(self.conditions.len()));
                return fail(
                    &rule.span,
                    format!("too few starting values: the rule needs {needed} and has {given}"),
                );
            }
            ([rule], Some(run)) if rule.start <= run.into() => {
                vec![self.run_on(rule, &mut notes, context)?]
            }
            _ => self.solve_system(context)?,
        };
        Ok(Solved { sequences: self.names.iter().cloned().zip(sequences).collect(), notes })
    }

    /// All solutions of rules that have no conditions.
    pub(super) fn solve_in_general(&self, context: &Context) -> Result<GeneralSolution> {
        if let Some(condition) = self.conditions.first() {
            return fail(&condition.span, "a general solution is that of rules with no values");
        }
        if let [rule] = &self.rules[..] {
            let solution = || {
                let zeros = vec![BigRational::zero(); length(&rule.start, context)?];
                Ok(rule.continued(&zeros, &rule.forcing, context)?.with_offset(self.first))
            };
            let (name, polynomial) = (&self.names[0], rule.polynomial(0, context)?);
            return GeneralSolution::of_rule(name, polynomial.integer_parts().0, solution, context);
        }
        let system = System::new(self, context)?;
        let Outcome::Solved { solution, freedom } = system.impose(&[])? else {
            unreachable!("independent rules have a solution")
        };
        let differences: Vec<_> = freedom.iter().map(|it| system.difference(it)).try_collect()?;
        GeneralSolution::of_system(self.names.clone(), &solution, &differences, context)
    }

    /// The common case, which needs no linear algebra: one rule goes on from its first values.
    fn run_on(&self, rule: &Rule, notes: &mut Vec<String>, context: &Context) -> Result<CFinite> {
        let mut given = BTreeMap::new();
        for condition in &self.conditions {
            let (term, coefficient) = condition.lone_term().expect("a run of values");
            let value = rational::quotient(&condition.value, coefficient);
            if !rational::eq(
                &given.entry(&term.index).or_insert((value.clone(), condition)).0,
                &value,
            ) {
                let term = self.term(0, &term.index);
                return fail(
                    &condition.span,
                    format!("contradictory values: {term} already has another value"),
                );
            }
        }
        let (values, conditions): (Vec<_>, Vec<_>) = given.into_values().unzip();
        let first_misfit = |sequence: &CFinite| -> Result<_> {
            let terms = sequence.terms_with(0, values.len(), context)?.into_iter().enumerate();
            Ok(terms.into_iter().find(|(position, term)| !rational::eq(term, &values[*position])))
        };
        let start = length(&rule.start, context)?;
        let sequence = rule.continued(&values[..start], &rule.forcing, context)?;
        if start < values.len()
            && let Some((position, term)) = first_misfit(&sequence)?
        {
            let (_, coefficient) = conditions[position].lone_term().expect("a run of values");
            return self.contradiction(conditions[position], &rational::mul(&term, coefficient));
        }
        if let Some(forcing) = &rule.early_forcing
            && let Ok(unbroken) =
                rule.continued(&values[..length(&rule.order, context)?], forcing, context)
            && let Ok(Some((position, value))) = first_misfit(&unbroken)
        {
            let index = BigInt::from(self.first) + position;
            let (n, term, value) =
                (&rule.variable, self.term(0, &index), rational::to_text(&value));
            notes.push(format!(
                "the rule is not applied at {n} = {}, where it would give {term} = {value}; it takes \
                 over after the given values, from {n} = {}",
                index - &rule.newest,
                &rule.start + self.first - &rule.newest
            ));
        }
        Ok(sequence.with_offset(self.first))
    }

    fn solve_system(&self, context: &Context) -> Result<Vec<CFinite>> {
        let system = System::new(self, context)?;
        let (solution, freedom) = match system.impose(&self.conditions)? {
            Outcome::Solved { solution, freedom } => (solution, freedom),
            Outcome::Contradicted { condition, value } => {
                return self.contradiction(&self.conditions[condition], &value);
            }
        };
        // A sequence may begin later than the others, if only its earliest terms are left open.
        let mut starts = vec![self.first; self.names.len()];
        for parameters in &freedom {
            for (sequence, difference) in system.difference(parameters)?.iter().enumerate() {
                let terms =
                    self.conditions.iter().flat_map(|condition| condition.coefficients.keys());
                let given =
                    terms.filter(|term| term.sequence == sequence).map(|term| &term.index).min();
                if difference.order() > 0
                    || given.is_some_and(|it| *it < difference.holds_from().into())
                {
                    return self.too_few(sequence, difference, given, context);
                }
                starts[sequence] = starts[sequence].max(difference.holds_from());
            }
        }
        solution.iter().zip(starts).map(|(it, start)| it.starting_at_with(start, context)).collect()
    }

    /// Names a term in which two solutions have this `difference`, from the least `given` index on.
    fn too_few<T>(
        &self,
        sequence: usize,
        difference: &CFinite,
        given: Option<&BigInt>,
        context: &Context,
    ) -> Result<T> {
        let difference = difference
            .starting_at_with(given.and_then(BigInt::to_i64).unwrap_or(self.first), context)?;
        let zeros =
            difference.iter().take(difference.complexity()).take_while(Zero::is_zero).count();
        let term = self.term(sequence, &(BigInt::from(difference.offset()) + zeros));
        fail(
            &self.rules[sequence].span,
            format!("too few values: nothing that is given determines {term}"),
        )
    }

    /// `value` is what the left side of the condition comes to without it.
    fn contradiction<T>(&self, condition: &Condition, value: &BigRational) -> Result<T> {
        let rules = if self.rules.len() == 1 { "rule" } else { "rules" };
        let finding = match condition.lone_term() {
            Some((term, coefficient)) => {
                let value = rational::to_text(&rational::quotient(value, coefficient));
                format!("give {} = {value}", self.term(term.sequence, &term.index))
            }
            None => "exclude this".into(),
        };
        fail(
            &condition.span,
            format!("contradictory values: the {rules} and the other values {finding}"),
        )
    }

    /// A rule that is stated up to some n goes on past it, but no given value may depend on that.
    fn notes_on_ranges(&self) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for (rule, last) in self.rules.iter().filter_map(|rule| Some((rule, rule.last?))) {
            let (n, reach) = (&rule.variable, &rule.newest + last);
            let is_beyond = |it: &&Condition| it.coefficients.keys().any(|term| term.index > reach);
            if let Some(condition) = self.conditions.iter().find(is_beyond) {
                return fail(
                    &condition.span,
                    format!("the rule is stated up to {n} = {last}, and does not reach this term"),
                );
            }
            notes.push(format!("the rule is stated up to {n} = {last}; terms after index {reach} merely continue it"));
        }
        Ok(notes.into_iter().unique().collect())
    }

    fn term(&self, sequence: usize, index: &BigInt) -> String {
        format!("{}({})", self.names[sequence], integer::to_decimal(index))
    }
}
