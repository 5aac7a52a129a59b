//! Polynomials in two variables, only to evaluate, interpolate and print.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::lift::interpolate::interpolate;
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;
use crate::text::typeset::{Math, Typesetter};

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

impl Typesetter {
    /// A polynomial in two variables, in falling powers and over one denominator: the part above
    /// and the denominator.
    pub fn bivariate(self, f: &BiPoly, outer: &str, inner: &str) -> (Math, Math) {
        let common =
            f.0.iter().fold(BigInt::one(), |all, c| integer::lcm(&all, c.integer_parts().1));
        let summand = |(k, coefficient): (usize, &QPoly)| {
            let whole = coefficient.scale(&common);
            let whole = whole.integer_parts().0;
            let negative = whole.leading_coefficient().is_negative();
            let size = self.descending(&if negative { -whole } else { whole.clone() }, inner);
            if k == 0 {
                return self.descending(whole, inner);
            }
            let term = self.product([size, self.whole_power(Math::atom(outer), k)]);
            if negative { term.negated() } else { term }
        };
        (self.sum(f.0.iter().enumerate().rev().map(summand)), Math::integer(&common))
    }

    /// The terms of `b`^`degree`·f(`a`/`b`) times `factor`, from the highest power of `a` down.
    pub fn homogeneous_terms(
        self,
        f: &QPoly,
        degree: usize,
        [a, b]: [&str; 2],
        factor: &Math,
    ) -> Vec<Math> {
        let (above, below) = f.integer_parts();
        let term = |(i, c): (usize, &BigInt)| {
            let c = rational::ratio(c.clone(), below.clone());
            let [a, b] = [(a, i), (b, degree - i)].map(|(v, e)| self.whole_power(Math::atom(v), e));
            let above = self.product([Math::integer(c.numer()), a, b, factor.clone()]);
            self.quotient(above, Math::integer(c.denom()))
        };
        above
            .coefficients()
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, c)| !c.is_zero())
            .map(term)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;
    use crate::text::typeset::Notation;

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

    #[test]
    fn both_forms_print() {
        let set = Typesetter(Notation::Text);
        let f: BiPoly = ["1-x", "-x-1/2", "0", "x^2"].iter().map(|c| c.parse().unwrap()).collect();
        let (above, below) = set.bivariate(&f, "n", "s");
        assert_eq!(set.quotient(above, below).to_string(), "(2*s^2*n^3-(2*s+1)*n-2*s+2)/2");
        let terms = set.homogeneous_terms(&f.0[1], 2, ["p", "q"], &Math::atom("x"));
        assert_eq!(set.sum(terms).to_string(), "-p*q*x-q^2*x/2");
    }
}
