//! Formulas in n.

use cfinite::{Asymptotics, Notation};
use pyo3::prelude::*;

use super::Sequence;
use crate::arguments::{Text, argument};
use crate::results::{Object, ToPython, imported, report};

/// A formula to evaluate: text, or one of our results that stands for a formula.
pub struct Stated(pub Text);

argument!(Stated, |object: &Object<'_>| {
    let py = object.py();
    let is_result = object.is_instance_of::<Sequence>()
        || object.is_instance(imported!(py, "cfinite._reports", "Candidate"))?
        || object.is_instance(imported!(py, "cfinite._reports", "ClosedForm"))?;
    if is_result { object.str()?.extract() } else { object.extract() }.map(Stated)
});

/// The notations that a formula keeps.
const KEPT: [Notation; 3] = [Notation::Text, Notation::Latex, Notation::Sympy];

/// A closed form, written out.
pub struct Formula {
    texts: [String; 3],
    holds_from: i64,
}

impl Formula {
    pub fn new(holds_from: i64, format: impl Fn(Notation) -> String) -> Self {
        Self { texts: KEPT.map(format), holds_from }
    }
}

impl ToPython for Formula {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let [text, latex, sympy] = self.texts;
        report!(py, "ClosedForm", text, latex, sympy, self.holds_from)
    }
}

impl ToPython for Asymptotics {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let [text, latex, sympy] = KEPT.map(|notation| self.format(notation));
        report!(py, "Asymptotics", text, latex, sympy, self.is_certified())
    }
}
