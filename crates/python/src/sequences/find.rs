//! Rules from terms.

use cfinite::{BigInt, Candidate, Context, ErrorKind, Guesser, Identifier, holonomic};
use pyo3::prelude::*;

use super::Sequence;
use super::class::Standing;
use super::rule::Rule;
use crate::arguments::{Terms, Whole};
use crate::fault::Fault;
use crate::job::{HEAVY, Size, answer};
use crate::results::{Object, ToPython, report};

/// Guess the shortest linear recurrence of the terms, and return the sequence that it gives.
///
/// `terms` is a list of exact numbers, a string of them, or the Path of a b-file or a table. The
/// first has the index `offset`: by default the file's own, or 0. The coefficients are constants,
/// or with `holonomic` polynomials in n. `mod` is a prime below 2**64 to guess residues by.
///
/// A rule counts if it explains `min_spare` terms beyond those that determine it: by default 2, or 4
/// with `holonomic`. Otherwise NotFoundError is raised. A guess is evidence, never a proof.
///
/// >>> guess([0, 1, 1, 2, 3, 5, 8, 13])
/// <CFinite a(n) = a(n-1) + a(n-2), a(0) = 0, a(1) = 1; guessed from 8 terms, with 4 to spare>
#[pyfunction]
#[pyo3(signature = (terms, *, offset = None, holonomic = false, r#mod = None, min_spare = None))]
pub fn guess(
    py: Python<'_>,
    terms: Terms,
    offset: Option<Whole<i64>>,
    holonomic: bool,
    r#mod: Option<BigInt>,
    min_spare: Option<Whole<usize>>,
) -> PyResult<Object<'_>> {
    if holonomic && r#mod.is_some() {
        return Err(Fault::invalid("`holonomic` and `mod` cannot be combined").raised(py));
    }
    let words = if holonomic { HEAVY } else { terms.values.words() };
    let (offset, min_spare) = (terms.offset(offset), min_spare.map(|spare| spare.0));
    answer(py, words, move |context| {
        let given = terms.values.len();
        let found = match holonomic {
            true => with_polynomials(terms, offset, min_spare, context),
            false => with_constants(terms, offset, min_spare, r#mod, context),
        };
        let advice = match holonomic {
            true => "identify() tries other kinds of rule",
            false => {
                "holonomic=True allows coefficients in n, and identify() tries other kinds of rule"
            }
        };
        match found {
            Ok((spare, rule)) => {
                Ok(Sequence { rule, standing: Standing::Guessed { given, spare } })
            }
            Err(fault) => {
                let is_no = fault.kind() == ErrorKind::NotFound;
                Err(fault.advising(is_no, advice))
            }
        }
    })
}

/// The spare terms, and the rule.
type Found = Result<(usize, Rule), Fault>;

fn with_constants(
    terms: Terms,
    offset: i64,
    min_spare: Option<usize>,
    prime: Option<BigInt>,
    context: &Context,
) -> Found {
    let guesser = Guesser::new().offset(offset).context(context);
    let guesser = min_spare.into_iter().fold(guesser, Guesser::min_spare);
    Ok(match prime {
        None => {
            guesser.guess(terms.values).map(|it| (it.spare_terms(), it.into_sequence().into()))?
        }
        Some(prime) => {
            let guess = guesser.guess_mod(terms.values, prime)?;
            (guess.spare_terms(), guess.into_sequence().into())
        }
    })
}

fn with_polynomials(
    terms: Terms,
    offset: i64,
    min_spare: Option<usize>,
    context: &Context,
) -> Found {
    let guesser = holonomic::Guesser::new().offset(offset).context(context);
    let guesser = min_spare.into_iter().fold(guesser, holonomic::Guesser::min_spare);
    let guess = guesser.guess(terms.values)?;
    let sequence = guess.sequence().map_err(|error| {
        cfinite_cli::kernel::Failure::from(error).about(&format!("the rule {guess} fits, but"))
    })?;
    Ok((guess.spare_equations(), sequence.into()))
}

/// List the rules of many kinds that fit the terms, best first. The list is empty if none does.
///
/// `terms` and `offset` are as for `guess`. Each rule is evidence, never a proof.
///
/// >>> identify([1, 1, 2, 5, 15, 52, 203, 877, 4140, 21147, 115975, 678570])[0].formula
/// 'E.g.f.: exp(exp(x)-1)'
#[pyfunction]
#[pyo3(signature = (terms, *, offset = None))]
pub fn identify(py: Python<'_>, terms: Terms, offset: Option<Whole<i64>>) -> PyResult<Object<'_>> {
    answer(py, HEAVY, move |context| {
        let identifier = Identifier::new().offset(terms.offset(offset)).context(context);
        identifier.identify(terms.values).map(|found| found.candidates().to_vec())
    })
}

impl ToPython for Candidate {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let (kind, spare) = (self.kind().to_string(), self.spare_terms());
        report!(py, "Candidate", kind, self.formula(), spare, self.next_terms())
    }
}
