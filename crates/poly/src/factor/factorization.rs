//! A polynomial as a product of irreducible ones.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

use super::cyclotomic::{cyclotomic, series_cost, totient};
use super::pieces::{Pieces, listing_order};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::stride_from;
use crate::rings::zpoly::reshape::Reshape;
use crate::text::typeset::{Math, Notation, Typesetter};

/// A polynomial as a rational constant times powers of distinct irreducible polynomials.
///
/// Equal polynomials have equal factorisations. The text that `Display` writes reads back as a
/// [`QPoly`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Factorization {
    /// The constant in lowest terms, over a positive denominator.
    numerator: BigInt,
    denominator: BigInt,
    factors: Vec<(ZPoly, usize)>,
}

impl Factorization {
    /// The constant factor; zero for the zero polynomial.
    pub fn constant(&self) -> BigRational {
        BigRational::new_raw(self.numerator.clone(), self.denominator.clone())
    }

    /// The irreducible factors with their multiplicities; a constant has none.
    ///
    /// Each is primitive, with a positive leading coefficient. They are sorted by degree, then by
    /// their coefficients from the leading one down.
    pub fn factors(&self) -> &[(ZPoly, usize)] {
        &self.factors
    }

    /// The product as a formula in x, each factor from its highest power down.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let powers = self.factors.iter().map(|(f, m)| set.whole_power(set.descending(f, "x"), *m));
        let numerator = set.product([Math::integer(&self.numerator)].into_iter().chain(powers));
        set.quotient(numerator, Math::integer(&self.denominator)).to_string()
    }
}

impl fmt::Display for Factorization {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

impl ZPoly {
    /// The factorisation into polynomials that are irreducible over the rationals.
    ///
    /// The content is not factored. Every factor is confirmed by exact division and proved
    /// irreducible; nothing rests on chance or on rounding.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ZPoly;
    /// let f: ZPoly = "(2-2x^4)(1-x)".parse()?;
    /// let factored = f.factor()?;
    /// assert_eq!(factored.to_string(), "2*(x-1)^2*(x+1)*(x^2+1)");
    /// assert_eq!(factored.factors()[0], ("x-1".parse()?, 2));
    /// assert_eq!(ZPoly::zero().factor()?.to_string(), "0");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the work, all steps together, passes the limit.
    ///
    /// # Complexity
    /// For degree n, O(n^2.5) word operations find the r factors modulo a prime. Lifting them takes
    /// O(log r) products of degree n, with coefficients about as long as those of the second
    /// largest factor times the smaller of the two end coefficients. Van Hoeij's recombination
    /// takes about r^5 word operations in practice.
    pub fn factor(&self) -> Result<Factorization> {
        self.factor_with(&Context::new())
    }

    /// [`factor`](Self::factor) under a context.
    pub fn factor_with(&self, context: &Context) -> Result<Factorization> {
        let (meter, zeros) = (Meter::new(context), self.valuation());
        // At such a length, the copies and gcds before this search would take seconds to no purpose.
        if let step @ 1.. = stride_from(self, zeros) {
            meter.admit(cost::cyclotomic_search((self.len() - zeros) / step))?;
        }
        let mut pieces = Pieces::new(self);
        pieces.refine(&meter)?;
        let Pieces { constant, zeros, orders, others: mut factors } = pieces;
        context.afford_integers(orders.keys().map(|&k| totient(k) as f64).sum(), 1.0)?;
        for (k, multiplicity) in orders {
            meter.charge(series_cost(k, totient(k) / 2))?;
            factors.push((cyclotomic(k), multiplicity));
        }
        factors.extend((zeros > 0).then(|| (ZPoly::x(), zeros)));
        factors.sort_by(|a, b| listing_order(&a.0, &b.0));
        Ok(Factorization { numerator: constant, denominator: BigInt::one(), factors })
    }
}

impl QPoly {
    /// The factorisation into irreducible polynomials, with the errors and cost of
    /// [`ZPoly::factor`].
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::QPoly;
    /// let f: QPoly = "x^2 - 1/4".parse()?;
    /// assert_eq!(f.factor()?.to_string(), "(2*x-1)*(2*x+1)/4");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    pub fn factor(&self) -> Result<Factorization> {
        self.factor_with(&Context::new())
    }

    /// [`factor`](Self::factor) under a context.
    pub fn factor_with(&self, context: &Context) -> Result<Factorization> {
        let (numerator, denominator) = self.integer_parts();
        Ok(Factorization { denominator: denominator.clone(), ..numerator.factor_with(context)? })
    }
}
