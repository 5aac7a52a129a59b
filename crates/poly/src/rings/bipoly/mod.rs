//! Polynomials in two variables, only to evaluate, interpolate and print.

mod print;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::lift::interpolate::interpolate;
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;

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
    /// The polynomial that is `values[i]` when the inner variable is `points[i]`, given that its
    /// coefficient k has a degree of at most `degree(k)`, which is below the count of points.
    pub fn interpolate(
        points: &[BigInt],
        values: &[ZPoly],
        degree: impl Fn(usize) -> usize,
        context: &Context,
    ) -> Result<Self> {
        let length = values.iter().map(|value| value.coefficients().len()).max().unwrap_or(0);
        let coefficient = |k: usize| {
            context.report("interpolating", k as u64, Some(length as u64))?;
            let needed = &values[..=degree(k)];
            let column: Vec<BigInt> = needed.iter().map(|f| f.coefficient(k).clone()).collect();
            if column.iter().all(Zero::is_zero) {
                return Ok(QPoly::zero());
            }
            Ok(interpolate(&points[..column.len()], &column))
        };
        (0..length).map(coefficient).collect()
    }

    /// The coefficients, from the constant term up.
    pub fn coefficients(&self) -> &[QPoly] {
        &self.0
    }

    /// The polynomial in the outer variable at one value of the inner.
    pub fn at(&self, inner: &BigRational, context: &Context) -> Result<QPoly> {
        self.0.iter().map(|coefficient| coefficient.evaluate_with(inner, context)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;

    #[test]
    fn interpolation_undoes_evaluation() {
        check(50, |random| {
            let context = Context::new();
            let f: BiPoly = (0..random.below(6)).map(|k| random.zpoly(k + 1, 70).into()).collect();
            let points: Vec<BigInt> = (-2..4).map(BigInt::from).collect();
            let value = |point: &BigInt| f.at(&point.clone().into(), &context).unwrap();
            let values: Vec<_> =
                points.iter().map(|t| value(t).integer_parts().0.clone()).collect();
            assert_eq!(BiPoly::interpolate(&points, &values, |k| k, &context), Ok(f));
        });
    }
}
