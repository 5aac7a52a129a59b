//! Infinite products and divisor sums, whose exponents or summands b(1), b(2), … obey a linear rule.

use cfinite_poly::kernel::{Math, Typesetter, primes, rational};
use cfinite_poly::{BigInt, BigRational, IntoRational, Notation, format_number};
use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use super::CandidateKind;
use super::linear::{self, Linear};
use super::puzzle::{Fit, NEXT_TERMS, Puzzle};
use crate::error::Result;
use crate::sequence::CFinite;

/// A weight w(m) with w(1) = 1, for a(n) = Σ w(n/d)·b(d) over the divisors d of n.
type Weight = fn(u64) -> BigInt;

/// Each weight, after the way that it is written.
const WEIGHTS: [(&str, Weight); 6] = [
    ("1", |_| BigInt::one()),
    ("mu(n/d)", moebius),
    ("(n/d)", BigInt::from),
    ("(-1)^(n/d+1)", |m| BigInt::from(if m % 2 == 1 { 1 } else { -1 })),
    ("(n/d)^2", |m| BigInt::from(m).pow(2)),
    ("(n/d)^3", |m| BigInt::from(m).pow(3)),
];

/// Several transforms are tried, and their values are often small.
const MIN_SPARE: usize = 6;

/// A product of up to so many classes of exponents is written class by class.
const MAX_WRITTEN_PERIOD: usize = 48;

fn moebius(m: u64) -> BigInt {
    primes::factorize(m).values().map(|&power| BigInt::from(-i8::from(power == 1))).product()
}

/// The Dirichlet product of a weight with values from index 1, or the quotient by it.
fn dirichlet(weight: Weight, values: &[BigRational], divide: bool) -> Vec<BigRational> {
    let weights = (1..=values.len() as u64).map(|m| weight(m).into_rational()).collect_vec();
    let mut result = values.to_vec();
    for d in 1..=values.len() {
        let b = if divide { -&result[d - 1] } else { values[d - 1].clone() };
        for (m, n) in (2 * d..=values.len()).step_by(d).enumerate() {
            result[n - 1] = rational::add(&result[n - 1], &rational::mul(&weights[m + 1], &b));
        }
    }
    result
}

/// The best linear rule of transformed terms. Its evidence is in bits of the given terms, so that
/// it ranks beside other kinds, but it is confirmed on its own.
fn rule_of(puzzle: &Puzzle, values: &[BigRational]) -> Result<Option<Linear>> {
    if values.is_empty() {
        return Ok(None);
    }
    let rule = linear::rules(&Puzzle::new(values, 1, puzzle.context))?.into_iter().next();
    let rule = rule.filter(|rule| {
        rule.sequence.order() > 0 && rule.evidence.spare >= MIN_SPARE.max(values.len() / 4)
    });
    Ok(rule.map(|rule| Linear { evidence: puzzle.surprise.of_last(rule.evidence.spare), ..rule }))
}

/// b as a formula in `variable`, from 1 on.
fn written(b: &CFinite, variable: &str, puzzle: &Puzzle) -> Result<Math> {
    let set = Typesetter(Notation::Text);
    let form = b.closed_form_with(puzzle.context)?;
    let text = form.to_string();
    let words = text.chars().chunk_by(|c| c.is_alphanumeric() || *c == '_');
    let rename = |word: String| if word == "n" { variable.into() } else { word };
    let mut text: String = words.into_iter().map(|(_, word)| rename(word.collect())).collect();
    let steady = b.starting_at_with(form.holds_from(), puzzle.context)?;
    for n in 1..form.holds_from() {
        let gap = rational::sub(&b.term(n)?, &steady.term(n)?);
        let part = set.product([set.number(&gap.abs()), Math::atom(format!("[{variable}={n}]"))]);
        if !gap.is_zero() {
            text += &format!(" {} {part}", if gap.is_negative() { '-' } else { '+' });
        }
    }
    let is_bare = text.chars().all(char::is_alphanumeric);
    Ok(Math::atom(if is_bare { text } else { format!("({text})") }))
}

/// a(n) = Σ w(n/d)·b(d).
pub fn divisor_sum(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let skipped = usize::try_from(1 - puzzle.offset.min(2)).ok().filter(|&skipped| skipped <= 1);
    let Some(terms) = skipped.and_then(|skipped| puzzle.terms.get(skipped..)) else {
        return Ok(None);
    };
    let mut rules = Vec::new();
    for (name, weight) in WEIGHTS {
        let rule = rule_of(puzzle, &dirichlet(weight, terms, true))?;
        rules.extend(rule.map(|rule| (name, weight, rule)));
    }
    let best = rules.into_iter().rev().max_by_key(|(_, _, rule)| rule.evidence.spare);
    let Some((name, weight, rule)) = best else { return Ok(None) };
    let b = rule.sequence.terms_with(1, terms.len() + NEXT_TERMS, puzzle.context)?;
    let summand = [Math::atom(name), written(&rule.sequence, "d", puzzle)?];
    let summand = Typesetter(Notation::Text).product(summand);
    Ok(Some(Fit {
        kind: CandidateKind::DivisorSum,
        formula: format!("a(n) = Sum_{{d|n}} {summand} for n >= 1"),
        evidence: rule.evidence,
        next_terms: dirichlet(weight, &b, false).split_off(terms.len()),
    }))
}

/// A(x) = c·x^v·Π 1/(1 − x^k)^b(k). Its logarithmic derivative x·A′/A has the coefficients Σ d·b(d).
pub fn product(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let Some(zeros) = puzzle.terms.iter().position(|term| !term.is_zero()) else { return Ok(None) };
    let Ok(valuation) = usize::try_from(puzzle.offset + zeros as i64) else { return Ok(None) };
    let (first, unit) = (&puzzle.terms[zeros], WEIGHTS[0].1);
    let series: cfinite_poly::Series =
        puzzle.terms[zeros..].iter().map(|term| rational::quotient(term, first)).collect();
    let sums = series.log_with(puzzle.context)?.theta().coefficients().split_off(1);
    let by_index = |values: Vec<BigRational>, operation: fn(&_, &_) -> BigRational| {
        values
            .iter()
            .zip(1u64..)
            .map(|(value, k)| operation(value, &k.into_rational()))
            .collect_vec()
    };
    let exponents = by_index(dirichlet(unit, &sums, true), rational::quotient);
    let Some(rule) = rule_of(puzzle, &exponents)? else { return Ok(None) };

    let b = rule.sequence.terms_with(1, exponents.len() + NEXT_TERMS, puzzle.context)?;
    let logarithm =
        by_index(dirichlet(unit, &by_index(b, rational::mul), false), rational::quotient);
    let logarithm: cfinite_poly::Series =
        [BigRational::zero()].into_iter().chain(logarithm).collect();
    let next = logarithm.exp_with(puzzle.context)?.coefficients().split_off(exponents.len() + 1);

    let set = Typesetter(Notation::Text);
    let product =
        Math::atom(format!("Product_{{k>=1}} {}", factors(&rule.sequence, &exponents, puzzle)?));
    let whole =
        set.product([set.number(first), set.whole_power(Math::atom("x"), valuation), product]);
    Ok(Some(Fit {
        kind: CandidateKind::Product,
        formula: format!("G.f.: {whole}"),
        evidence: rule.evidence,
        next_terms: next.iter().map(|term| rational::mul(term, first)).collect(),
    }))
}

/// Factor k of the product: one for each class of periodic exponents, or else one with b's formula.
fn factors(b: &CFinite, exponents: &[BigRational], puzzle: &Puzzle) -> Result<Math> {
    let set = Typesetter(Notation::Text);
    let is_period = |&period: &usize| {
        period + b.complexity() <= exponents.len()
            && exponents.iter().zip(&exponents[period..]).all(|(a, b)| rational::eq(a, b))
    };
    let Some(period) = (1..=MAX_WRITTEN_PERIOD).find(is_period) else {
        let power = set.power(Math::atom("(1-x^k)"), written(b, "k", puzzle)?);
        return Ok(set.quotient(Math::atom("1"), power));
    };
    let factor = |(exponent, residue): (&BigRational, usize)| {
        let base = Math::atom(match period - residue {
            _ if period == 1 => "(1-x^k)".into(),
            0 => format!("(1-x^({period}*k))"),
            back => format!("(1-x^({period}*k-{back}))"),
        });
        match format_number(&exponent.abs(), Notation::Text).as_str() {
            "1" => base,
            _ => set.power(base, set.number(&exponent.abs())),
        }
    };
    let side = |belongs: fn(&BigRational) -> bool| {
        set.product(exponents.iter().zip(1..=period).filter(|(e, _)| belongs(e)).map(factor))
    };
    Ok(set.quotient(side(Signed::is_negative), side(Signed::is_positive)))
}
