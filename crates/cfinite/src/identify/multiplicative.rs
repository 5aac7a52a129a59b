//! Multiplicative functions, with a formula for their values at prime powers or at primes.

use cfinite_poly::kernel::{Math, Typesetter, primes, rational};
use cfinite_poly::{BigInt, BigRational, Notation};
use itertools::{Itertools, iproduct};
use num_traits::{One, Zero};

use super::CandidateKind;
use super::puzzle::{ENOUGH_BITS, Fit, NEXT_TERMS, Puzzle};
use crate::error::Result;
use crate::modular::residues;
use crate::relation;

/// A formula may hold only from one of these primes on.
const LEAST_PRIMES: [u64; 5] = [2, 3, 5, 7, 11];
/// At primes it may depend on their class modulo one of these.
const MODULI: [u64; 8] = [1, 3, 4, 5, 8, 12, 7, 24];
const MAX_DEGREE: u32 = 8;
/// The values at primes that a formula must predict, and at their higher powers if it covers those.
const MIN_SPARE_PRIMES: usize = 6;
const MIN_SPARE_POWERS: usize = 2;

/// A summand of the formula for a(p^e).
#[derive(Clone, Copy)]
enum Column {
    /// e^i·p^(j·e − l), as `[i, j, l]`.
    Power([u32; 3]),
    /// (−1)^e.
    Sign,
    /// [e = 1].
    Prime,
    /// p^power·[p mod modulus = residue].
    Class { power: u32, modulus: u64, residue: u64 },
}

impl Column {
    fn value(self, p: u64, e: u32) -> BigRational {
        BigRational::from(match self {
            Self::Power([i, j, l]) => BigInt::from(e).pow(i) * BigInt::from(p).pow(j * e - l),
            Self::Sign => BigInt::from(-1).pow(e),
            Self::Prime => u8::from(e == 1).into(),
            Self::Class { power, modulus, residue } => {
                BigInt::from(p).pow(power) * u8::from(p % modulus == residue)
            }
        })
    }

    fn written(self, set: Typesetter) -> Math {
        let [p, e] = ["p", "e"].map(Math::atom);
        match self {
            Self::Power([i, 0, _]) => set.whole_power(e, i as usize),
            Self::Power([i, j, l]) => {
                let multiple = set.product([Math::integer(&j.into()), e.clone()]);
                let exponent = set.sum([multiple, Math::integer(&l.into()).negated()]);
                set.product([set.whole_power(e, i as usize), set.power(p, exponent)])
            }
            Self::Sign => Math::atom("(-1)^e"),
            Self::Prime => Math::atom("[e=1]"),
            Self::Class { power, modulus: 1, .. } => set.whole_power(p, power as usize),
            Self::Class { power, modulus, residue } => {
                let class = Math::atom(format!("[p mod {modulus} = {residue}]"));
                set.product([set.whole_power(p, power as usize), class])
            }
        }
    }
}

/// The columns to try, each list with whether it covers higher powers.
fn shapes() -> Vec<(Vec<Column>, bool)> {
    let in_e = (0..=4).map(|i| Column::Power([i, 0, 0])).collect_vec();
    let in_p =
        iproduct!(1..=3, 0..=1).flat_map(|(j, i)| (0..=j).map(move |l| Column::Power([i, j, l])));
    let mut shapes = vec![
        (in_e.clone(), true),
        ([in_e[0], Column::Sign, in_e[1]].into(), true),
        ([in_e[0], Column::Prime].into(), true),
        (in_e[..1].iter().copied().chain(in_p).collect(), true),
    ];
    shapes.extend(MODULI.map(|modulus| {
        let class = |(power, residue)| Column::Class { power, modulus, residue };
        (iproduct!(0..=MAX_DEGREE, 0..modulus).map(class).collect(), false)
    }));
    shapes
}

/// The prime powers (p, e) of n.
fn powers(n: usize) -> Vec<(u64, u32)> {
    primes::factorize(n as u64).into_iter().map(|(p, e)| (p, e as u32)).collect()
}

/// a(n) from the values at its prime powers.
fn composed(terms: &[BigRational], n: usize) -> BigRational {
    let value = |(p, e): (u64, u32)| &terms[p.pow(e) as usize - 1];
    powers(n).into_iter().map(value).fold(BigRational::one(), |all, a| rational::mul(&all, a))
}

pub fn fit(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let skipped = usize::from(puzzle.offset == 0);
    let terms = &puzzle.terms[skipped..];
    let is_multiplicative =
        (1..).zip(terms).all(|(n, term)| rational::eq(term, &composed(terms, n)));
    if !(0..=1).contains(&puzzle.offset) || !is_multiplicative {
        return Ok(None);
    }
    let position = |n: usize| n - 1 + skipped;
    let composites = (1..=terms.len()).filter(|&n| powers(n).len() > 1).map(position);
    let by_composites = puzzle.surprise.of(composites);
    for ((columns, all_powers), least) in iproduct!(shapes(), LEAST_PRIMES) {
        let covers = |&(p, e): &(u64, u32)| p >= least && (all_powers || e == 1);
        let single = |n: usize| powers(n).into_iter().exactly_one().ok().filter(covers);
        let rows = (1..=terms.len()).filter_map(|n| Some((n, single(n)?))).collect_vec();
        // Column 0 is the term itself.
        let entry = |j: usize, &(n, (p, e)): &(usize, _)| match j {
            0 => terms[n - 1].clone(),
            _ => columns[j - 1].value(p, e),
        };
        let column =
            |j| residues(puzzle.field, &rows.iter().map(|row| entry(j, row)).collect_vec());
        let images = (0..=columns.len()).map_while(|j| column(j).ok());
        let most = (rows.len() + 1).saturating_sub(MIN_SPARE_PRIMES);
        let Some(image) = relation::least(puzzle.field, images, most, |j| j == 0) else {
            continue;
        };
        let spare_powers = image.predicted.iter().filter(|&&row| rows[row].1.1 > 1).count();
        let evidence = by_composites
            + puzzle.surprise.of(image.predicted.iter().map(|&row| position(rows[row].0)));
        // Other primes say nothing of other exponents, so those must outnumber the unknowns in e.
        let used = || image.support.iter().skip(1).map(|&j| columns[j - 1]);
        let without_p =
            used().filter(|column| !matches!(column, Column::Power([_, j, _]) if *j > 0));
        let degree = |column| if let Column::Power([i, ..]) = column { i as usize } else { 0 };
        let in_e = used().map(|column| degree(column) + 1).fold(without_p.count(), usize::max);
        let exponents = rows.iter().map(|(_, (_, e))| e).unique().count();
        let covers_powers = spare_powers >= MIN_SPARE_POWERS && in_e < exponents;
        if evidence.bits < ENOUGH_BITS || all_powers && !covers_powers {
            continue;
        }
        let exact = rows.iter().map(|row| image.support.iter().map(|&j| entry(j, row)).collect());
        let Some(coefficients) = relation::lift(exact.collect(), puzzle.context)? else { continue };
        let summand = |(c, &j): (&BigInt, &usize)| {
            (rational::ratio(-c, coefficients[0].clone()), columns[j - 1])
        };
        let summands = coefficients.iter().zip(&image.support).skip(1).map(summand).collect_vec();

        let mut extended = terms.to_vec();
        for n in terms.len() + 1..=terms.len() + NEXT_TERMS {
            let by_formula = |(p, e)| {
                let values =
                    summands.iter().map(|(c, column)| rational::mul(c, &column.value(p, e)));
                values.fold(BigRational::zero(), |sum, value| rational::add(&sum, &value))
            };
            let next = (powers(n).len() > 1).then(|| composed(&extended, n));
            let Some(next) = next.or_else(|| single(n).map(by_formula)) else { break };
            extended.push(next);
        }
        let next_terms = extended.split_off(terms.len());
        if !puzzle.may_continue(&next_terms) {
            continue;
        }
        let set = Typesetter(Notation::Text);
        let written =
            |(c, column): &(BigRational, Column)| set.product([set.number(c), column.written(set)]);
        let formula = format!(
            "Multiplicative with a({}) = {}{}",
            if all_powers { "p^e" } else { "p" },
            set.spaced_sum(summands.iter().rev().map(written)),
            if least > 2 { format!(" for p >= {least}") } else { String::new() },
        );
        return Ok(Some(Fit {
            kind: CandidateKind::Multiplicative,
            formula,
            evidence,
            next_terms,
        }));
    }
    Ok(None)
}
