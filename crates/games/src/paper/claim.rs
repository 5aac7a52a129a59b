//! What the paper says, set beside what the rules give.

use std::fmt::Display;

use cfinite_poly::{IntoRational, RationalFunction};

use crate::error::Result;

/// Numbers, polynomials and generating functions are all compared as this.
pub(super) type Value = RationalFunction;

/// One comparison.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub place: String,
    /// `None` where a formula divides by zero.
    pub stated: Option<Value>,
    pub computed: Value,
}

impl Case {
    pub fn holds(&self) -> bool {
        self.stated.as_ref() == Some(&self.computed)
    }
}

/// A statement as printed and, if it is an erratum, as corrected.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub name: String,
    pub printed: Vec<Case>,
    pub correction: Option<(&'static str, Vec<Case>)>,
}

impl Claim {
    pub fn new(name: impl Display) -> Self {
        Self { name: name.to_string(), printed: Vec::new(), correction: None }
    }

    /// Adds a comparison, to the correction once that has begun.
    pub fn compare(
        &mut self,
        place: impl Display,
        stated: impl Into<Option<Value>>,
        computed: Value,
    ) {
        let cases = self.correction.as_mut().map_or(&mut self.printed, |(_, cases)| cases);
        cases.push(Case { place: place.to_string(), stated: stated.into(), computed });
    }

    /// [`compare`](Self::compare), for chaining.
    pub fn with(
        mut self,
        place: impl Display,
        stated: impl Into<Option<Value>>,
        computed: Value,
    ) -> Self {
        self.compare(place, stated, computed);
        self
    }

    /// Begins the correction.
    pub fn corrected(self, correction: &'static str) -> Self {
        Self { correction: Some((correction, Vec::new())), ..self }
    }
}

pub(super) fn number(value: impl IntoRational) -> Value {
    Value::constant(value)
}

/// The value of a formula in x, with other letters bound.
pub(super) fn evaluate(formula: &str, bindings: &[(char, &dyn Display)]) -> Result<Value> {
    let spell = |letter: char| match bindings.iter().find(|(name, _)| *name == letter) {
        Some((_, value)) => format!("({value})"),
        None => letter.to_string(),
    };
    Ok(formula.chars().map(spell).collect::<String>().parse()?)
}

/// The coefficient of x^`power`.
pub(super) fn coefficient(f: &Value, power: usize) -> Result<Value> {
    Ok(number(&f.series(power + 1)?[power]))
}

/// The degree of the reduced denominator.
pub(super) fn order(f: &Value) -> usize {
    f.integer_parts().1.degree().unwrap_or(0)
}
