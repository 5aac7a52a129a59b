//! Checking a formula against terms, and proving a claim.

use cfinite::{Check, Mismatch, Proof, Prover, Reader};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::class::Standing;
use super::formula::Stated;
use super::read::Names;
use crate::arguments::{Terms, Text, Whole};
use crate::fault::Fault;
use crate::job::{HEAVY, answer};
use crate::results::{Dict, Object, ToPython, report};

/// Check whether a formula gives the terms.
///
/// The formula may be explicit, a recurrence, a generating function, a congruence or an inequality,
/// as textbooks, LaTeX or the OEIS write it; or a `Candidate`, a `ClosedForm` or a `Sequence`.
/// `terms` and `offset` are as for `guess`.
///
/// >>> print(check([1, 1, 2, 5, 14, 43], "a(n) = C(2n,n)/(n+1)"))
/// fails at index 5: given 43, expected 42
#[pyfunction]
#[pyo3(signature = (terms, formula, *, offset = None))]
pub fn check(
    py: Python<'_>,
    terms: Terms,
    formula: Stated,
    offset: Option<Whole<i64>>,
) -> PyResult<Object<'_>> {
    answer(py, HEAVY, move |context| -> Result<_, Fault> {
        let offset = terms.offset(offset);
        let terms = cfinite::Terms::new(terms.values, Some(offset))?;
        formula.0.parse(context, |text| Reader::new().context(context).check(&terms, text))
    })
}

impl ToPython for Check {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let (verdict, failures) = (self.verdict().to_string(), self.failures().to_vec());
        report!(py, "Check", verdict, self.holds_from(), failures, self.reason(), self.to_string())
    }
}

impl ToPython for Mismatch {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        report!(py, "Mismatch", self.index(), self.given().clone(), self.expected().cloned())
    }
}

/// Prove an identity or an inequality for all values of its indices, or find a counterexample.
///
/// Small letters are indices, which begin at `start` or at the largest offset. Capitals are
/// constants to solve for. The claim may call F (Fibonacci), L (Lucas) and the sequences that
/// keywords name. If one of these is a guess, the proof says that it rests on it.
///
/// >>> prove("P(2n+1) = P(n)^2 + P(n+1)^2", P="x/(1-2x-x^2)").proved
/// True
/// >>> prove("F(n) >= n^2", start=1).counterexample
/// {'n': 2}
#[pyfunction]
#[pyo3(signature = (claim, /, *, start = None, **sequences))]
pub fn prove<'py>(
    py: Python<'py>,
    claim: Text,
    start: Option<Whole<i64>>,
    sequences: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    let names = Names::new(sequences)?;
    answer(py, HEAVY, move |context| {
        let reader = names.reader(None, context)?;
        let mut prover = start.map(|it| it.0).into_iter().fold(Prover::new(&reader), Prover::start);
        for (name, sequence) in &names.0 {
            prover = match sequence.standing {
                Standing::Stated => prover,
                Standing::Guessed { given, .. } => prover.guessed(name, given),
                Standing::Derived => prover.guessed(name, 0),
            };
        }
        claim.parse(context, |text| prover.prove(text))
    })
}

impl ToPython for Proof {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let is_refuted = self.is_decided() && !self.failure().is_empty();
        let sides = self.counterexample().map(|case| (case.left().clone(), case.right().clone()));
        report!(
            py,
            "Proof",
            self.is_proved(),
            self.is_decided(),
            self.summary(),
            self.reason(),
            Dict(self.starts().to_vec()),
            is_refuted.then(|| Dict(self.failure().to_vec())),
            sides.filter(|_| is_refuted),
            self.holds_from(),
            Dict(self.solution().to_vec()),
        )
    }
}
