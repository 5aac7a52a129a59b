//! Polynomials, quasi-polynomials and C-finite sequences.

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, RationalFunction, ZPoly};

use super::CandidateKind;
use super::evidence::Evidence;
use super::puzzle::{Fit, NEXT_TERMS, Puzzle};
use crate::error::{Error, Result};
use crate::guess::Guesser;
use crate::sequence::CFinite;

const MIN_SPARE: usize = 2;
/// The bits that confirm a rule of the one shape that the terms suggest.
const ENOUGH_BITS: f64 = 14.0;
/// Those for one of the many periods that are tried.
const ENOUGH_BITS_FOR_A_PERIOD: f64 = 24.0;
const MAX_DEGREE: usize = 24;
/// Longer periods and higher degrees are left to the C-finite guess.
const MAX_PERIOD: usize = 200;
const MAX_PERIODIC_DEGREE: usize = 4;
/// With a longer period only the constant term repeats: such shapes fit floor(n·α) for a while.
/// And half of it must be to spare, or the rule may only link two stretches of a piecewise polynomial.
const MAX_GROWING_PERIOD: usize = 12;

/// A rule with constant coefficients.
pub struct Linear {
    pub kind: CandidateKind,
    pub sequence: CFinite,
    pub evidence: Evidence,
}

impl Linear {
    /// Whether so much is to spare that no other kind is worth trying.
    pub fn is_decisive(&self) -> bool {
        self.evidence.spare > 2 * self.sequence.complexity() + 4
    }

    pub fn fit(&self, puzzle: &Puzzle) -> Result<Fit> {
        let formula = if self.kind == CandidateKind::CFinite {
            self.sequence.to_string()
        } else {
            let form = self.sequence.closed_form_with(puzzle.context)?;
            puzzle.equation(&form, form.holds_from())
        };
        let end = puzzle.offset + puzzle.terms.len() as i64;
        let next_terms = self.sequence.terms_with(end, NEXT_TERMS, puzzle.context)?;
        Ok(Fit { kind: self.kind, formula, evidence: self.evidence, next_terms })
    }
}

/// The rules that fit, the one with the most terms to spare first.
pub fn rules(puzzle: &Puzzle) -> Result<Vec<Linear>> {
    let mut rules: Vec<Linear> = quasi_polynomial(puzzle)?.into_iter().collect();
    let guesser = Guesser::new().offset(puzzle.offset).min_spare(MIN_SPARE).context(puzzle.context);
    match guesser.guess(puzzle.terms) {
        Ok(guess) => {
            let evidence = puzzle.surprise.of_last(guess.spare_terms());
            let is_new = rules.iter().all(|rule| rule.sequence != *guess.sequence());
            if is_new && is_enough(evidence, ENOUGH_BITS, puzzle) {
                let sequence = guess.into_sequence();
                rules.push(Linear { kind: CandidateKind::CFinite, sequence, evidence });
            }
        }
        Err(Error::Unconfirmed { .. }) => {}
        Err(error) => return Err(error),
    }
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.evidence.spare));
    Ok(rules)
}

/// Terms such as 1, 2, 3, … surprise nobody, and a short list holds few bits.
fn is_enough(evidence: Evidence, bits: f64, puzzle: &Puzzle) -> bool {
    let count = puzzle.terms.len();
    evidence.bits >= bits.min(count as f64) || 3 * evidence.spare >= 2 * count.max(4) - 3
}

/// With the denominator (1 − x)^i·(1 − x^period)^j known, every term past its degree is spare,
/// where a guess needs twice the degree.
fn quasi_polynomial(puzzle: &Puzzle) -> Result<Option<Linear>> {
    let (field, count) = (puzzle.field, puzzle.terms.len());
    let difference = |values: &mut Vec<u64>, lag: usize| {
        (lag..count).rev().for_each(|n| values[n] = field.sub(values[n], values[n - lag]));
    };
    // The terms that the rule needs, and the lags of its differences.
    let mut best: Option<(usize, Vec<usize>)> = None;
    for period in 1..=MAX_PERIOD.min(count) {
        let (mut periodic, mut lags) = (puzzle.residues.clone(), Vec::new());
        for _ in 0..if (2..=MAX_GROWING_PERIOD).contains(&period) { MAX_PERIODIC_DEGREE } else { 1 }
        {
            difference(&mut periodic, period);
            lags.push(period);
            let (mut values, mut lags) = (periodic.clone(), lags.clone());
            for _ in 0..=if period == 1 { MAX_DEGREE } else { MAX_PERIODIC_DEGREE } {
                let order: usize = lags.iter().sum();
                let needed = order.max(values.iter().rposition(|&v| v != 0).map_or(0, |n| n + 1));
                let bits = if period == 1 { ENOUGH_BITS } else { ENOUGH_BITS_FOR_A_PERIOD };
                let spare = if period > MAX_GROWING_PERIOD { period / 2 } else { MIN_SPARE };
                if needed + spare <= count
                    && needed - order <= count / 4
                    && best.as_ref().is_none_or(|(least, _)| needed < *least)
                    && is_enough(puzzle.surprise.of_last(count - needed), bits, puzzle)
                {
                    best = Some((needed, lags.clone()));
                }
                difference(&mut values, 1);
                lags.push(1);
            }
        }
    }
    let Some((needed, lags)) = best else { return Ok(None) };
    let mut numerator: Vec<BigRational> = puzzle.terms.to_vec();
    let mut denominator = ZPoly::one();
    for &lag in &lags {
        for n in (lag..count).rev() {
            numerator[n] = rational::sub(&numerator[n], &numerator[n - lag]);
        }
        denominator *= ZPoly::one() - ZPoly::x().pow(lag as u64)?;
    }
    if numerator[needed..].iter().any(|value| value.numer().bits() > 0) {
        return Ok(None);
    }
    let function = RationalFunction::new(crate::QPoly::from_iter(numerator), denominator)?;
    Ok(Some(Linear {
        kind: if lags[0] == 1 { CandidateKind::Polynomial } else { CandidateKind::QuasiPolynomial },
        sequence: CFinite::from_parts(puzzle.offset, function),
        evidence: puzzle.surprise.of_last(count - needed),
    }))
}
