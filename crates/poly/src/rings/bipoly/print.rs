//! Polynomials in two variables as formulas.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::BiPoly;
use crate::arith::{integer, rational};
use crate::rings::qpoly::QPoly;
use crate::text::typeset::{Math, Typesetter};

impl Typesetter {
    /// A polynomial in two variables, in falling powers and over one denominator: the numerator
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
        let (numerator, denominator) = f.integer_parts();
        let term = |(i, c): (usize, &BigInt)| {
            let c = rational::ratio(c.clone(), denominator.clone());
            let [a, b] = [(a, i), (b, degree - i)].map(|(v, e)| self.whole_power(Math::atom(v), e));
            let numerator = self.product([Math::integer(c.numer()), a, b, factor.clone()]);
            self.quotient(numerator, Math::integer(c.denom()))
        };
        numerator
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
    use crate::text::typeset::Notation;

    #[test]
    fn both_forms_print() {
        let set = Typesetter(Notation::Text);
        let f: BiPoly = ["1-x", "-x-1/2", "0", "x^2"].iter().map(|c| c.parse().unwrap()).collect();
        let (numerator, denominator) = set.bivariate(&f, "n", "s");
        assert_eq!(
            set.quotient(numerator, denominator).to_string(),
            "(2*s^2*n^3-(2*s+1)*n-2*s+2)/2"
        );
        let terms = set.homogeneous_terms(&f.0[1], 2, ["p", "q"], &Math::atom("x"));
        assert_eq!(set.sum(terms).to_string(), "-p*q*x-q^2*x/2");
    }
}
