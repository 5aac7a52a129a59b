//! Polynomials in two variables, as interpolation gives them, to evaluate and print.

mod print;

use num_rational::BigRational;

use crate::base::context::Context;
use crate::base::error::Result;
use crate::rings::qpoly::QPoly;

/// A polynomial in an outer variable whose coefficients are polynomials in an inner one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BiPoly(Vec<QPoly>);

impl FromIterator<QPoly> for BiPoly {
    /// From the constant term up.
    fn from_iter<I: IntoIterator<Item = QPoly>>(coefficients: I) -> Self {
        let mut coefficients: Vec<QPoly> = coefficients.into_iter().collect();
        while coefficients.pop_if(|top| top.is_zero()).is_some() {}
        Self(coefficients)
    }
}

impl BiPoly {
    /// The coefficients, from the constant term up.
    pub fn coefficients(&self) -> &[QPoly] {
        &self.0
    }

    /// The polynomial in the outer variable at one value of the inner.
    pub fn at(&self, inner: &BigRational, context: &Context) -> Result<QPoly> {
        self.0.iter().map(|coefficient| coefficient.evaluate_with(inner, context)).collect()
    }
}
