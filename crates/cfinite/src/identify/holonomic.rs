//! Linear recurrences with polynomial coefficients.

use cfinite_poly::Notation;

use super::CandidateKind;
use super::evidence::Evidence;
use super::puzzle::{Fit, NEXT_TERMS, Puzzle};
use crate::error::{Error, Result};
use crate::holonomic::{Guess, Guesser, System, little_data};

/// The guess has guards of its own, so it needs fewer bits than other kinds.
const ENOUGH_BITS: f64 = 20.0;
const MIN_SPARE: usize = 2;
const MAX_UNKNOWNS: usize = 400;

/// By linear algebra.
pub fn fit(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let guesser = Guesser::new().offset(puzzle.offset).context(puzzle.context);
    match guesser.min_spare(MIN_SPARE).max_unknowns(MAX_UNKNOWNS).guess(puzzle.terms) {
        // Constant coefficients have had their turn.
        Ok(rule) if rule.degree() == 0 => Ok(None),
        Ok(rule) => described(&rule, puzzle.surprise.of_last(rule.spare_equations()).bits, puzzle),
        Err(Error::NoHolonomicRule { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// By lattice reduction, which is dear.
pub fn fit_little_data(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let system = System { field: puzzle.field, offset: puzzle.offset, terms: &puzzle.residues };
    match little_data::guess(system, puzzle.terms, puzzle.context)? {
        Some((rule, bits)) => described(&rule, bits, puzzle),
        None => Ok(None),
    }
}

fn described(rule: &Guess, bits: f64, puzzle: &Puzzle) -> Result<Option<Fit>> {
    let next_terms = rule.next_terms_with(NEXT_TERMS, puzzle.context)?;
    if bits < ENOUGH_BITS || next_terms.is_empty() {
        return Ok(None);
    }
    let kind = match (rule.order(), rule.degree()) {
        (_, 0) => CandidateKind::CFinite,
        (1, _) => CandidateKind::Hypergeometric,
        _ => CandidateKind::Holonomic,
    };
    let formula = written(rule, puzzle)?;
    let evidence = Evidence { spare: rule.spare_equations(), bits };
    Ok(Some(Fit { kind, formula, evidence, next_terms }))
}

/// A formula for order 1. Else the rule with its starting values, or with its range if it starts late.
fn written(rule: &Guess, puzzle: &Puzzle) -> Result<String> {
    // There is no sequence if the rule leaves a later term undetermined.
    if let Ok(sequence) = rule.sequence() {
        if let Some(formula) = sequence.product_formula_with(puzzle.context)? {
            return Ok(puzzle.equation(&formula, formula.holds_from()));
        }
        if sequence.initial().len() == sequence.order() {
            return Ok(sequence.to_string());
        }
    }
    Ok(format!("{} for n >= {}", rule.format_factored(Notation::Text), rule.holds_from()))
}
