//! A rational function as a sum over the irreducible factors of its denominator.

use std::fmt;

use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::rings::qpoly::QPoly;
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::divide::divide_known;
use crate::text::typeset::{Math, Notation, Typesetter};

/// A polynomial plus a sum of [`PartialFraction`]s.
///
/// The text that `Display` writes reads back as the [`RationalFunction`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartialFractions {
    polynomial: QPoly,
    fractions: Vec<PartialFraction>,
}

/// The fraction numerator/base^power, for an irreducible base.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartialFraction {
    numerator: QPoly,
    base: ZPoly,
    power: usize,
}

impl PartialFractions {
    /// The polynomial part.
    pub fn polynomial(&self) -> &QPoly {
        &self.polynomial
    }

    /// The nonzero fractions, by base as in
    /// [`Factorization::factors`](crate::Factorization::factors) and then by rising power.
    pub fn fractions(&self) -> &[PartialFraction] {
        &self.fractions
    }

    /// The sum as a formula in x.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let fractions = self.fractions.iter().map(|fraction| fraction.write(set));
        set.spaced_sum([set.qpoly(&self.polynomial, "x")].into_iter().chain(fractions)).to_string()
    }
}

impl PartialFraction {
    /// The numerator, which is not zero and has a lower degree than the base.
    pub fn numerator(&self) -> &QPoly {
        &self.numerator
    }

    /// The base, which is primitive with a positive leading coefficient.
    pub fn base(&self) -> &ZPoly {
        &self.base
    }

    /// The positive power of the base.
    pub fn power(&self) -> usize {
        self.power
    }

    /// The fraction as a formula in x.
    pub fn format(&self, notation: Notation) -> String {
        self.write(Typesetter(notation)).to_string()
    }

    fn write(&self, set: Typesetter) -> Math {
        let (above, divisor) = self.numerator.integer_parts();
        let power = set.whole_power(set.descending(&self.base, "x"), self.power);
        set.quotient(set.descending(above, "x"), set.product([Math::integer(divisor), power]))
    }
}

impl fmt::Display for PartialFractions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

impl fmt::Display for PartialFraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

impl RationalFunction {
    /// The decomposition into partial fractions over the rationals, which is unique.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::RationalFunction;
    /// let f: RationalFunction = "x^3/(x^2-1)".parse()?;
    /// let sum = f.partial_fractions()?;
    /// assert_eq!(sum.to_string(), "x + 1/(2*(x-1)) + 1/(2*(x+1))");
    /// assert_eq!(sum.fractions()[1].base().to_string(), "x+1");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if factoring the denominator, or the result, is too
    /// large.
    ///
    /// # Complexity
    /// That of [`ZPoly::factor`], one extended gcd for each base, and O(log m) divisions of degree
    /// m·d for a base of degree d and multiplicity m.
    pub fn partial_fractions(&self) -> Result<PartialFractions> {
        self.partial_fractions_with(&Context::new())
    }

    /// [`partial_fractions`](Self::partial_fractions) under a context.
    pub fn partial_fractions_with(&self, context: &Context) -> Result<PartialFractions> {
        let (above, below) = self.integer_parts();
        let factored = below.factor_with(context)?;
        let (polynomial, proper) = div_rem(&above.clone().into(), below, context)?;
        let mut fractions = Vec::new();
        for (done, (base, multiplicity)) in (0..).zip(factored.factors()) {
            context.report("partial fractions", done, Some(factored.factors().len() as u64))?;
            let modulus = base.pow_with(*multiplicity as u64, context)?;
            let cofactor = divide_known(below, &modulus).into();
            let inverse = inverse_modulo_power(&cofactor, base, *multiplicity, context)?;
            let reduced = div_rem(&proper, &modulus, context)?.1;
            let numerator = div_rem(&(reduced * inverse), &modulus, context)?.1;
            expand(numerator, base, 0, *multiplicity, &mut fractions, context)?;
        }
        Ok(PartialFractions { polynomial, fractions })
    }
}

/// The inverse of `f` modulo `base`^`power`, by Newton's iteration.
fn inverse_modulo_power(f: &QPoly, base: &ZPoly, power: usize, context: &Context) -> Result<QPoly> {
    let modulus = base.pow_with(power as u64, context)?;
    let f = div_rem(f, &modulus, context)?.1;
    if power == 1 {
        return Ok(f.extended_gcd_with(&modulus.into(), context)?.1);
    }
    let half = inverse_modulo_power(&f, base, power.div_ceil(2), context)?;
    Ok(div_rem(&(&half * (QPoly::constant(2) - f * &half)), &modulus, context)?.1)
}

/// Appends the fractions of `numerator`/`base`^`high`, whose powers are all above `low`.
fn expand(
    numerator: QPoly,
    base: &ZPoly,
    low: usize,
    high: usize,
    fractions: &mut Vec<PartialFraction>,
    context: &Context,
) -> Result<()> {
    if numerator.is_zero() {
        return Ok(());
    }
    if high == low + 1 {
        fractions.push(PartialFraction { numerator, base: base.clone(), power: high });
        return Ok(());
    }
    let middle = low.midpoint(high);
    let divisor = base.pow_with((high - middle) as u64, context)?;
    let (quotient, remainder) = div_rem(&numerator, &divisor, context)?;
    expand(quotient, base, low, middle, fractions, context)?;
    expand(remainder, base, middle, high, fractions, context)
}

fn div_rem(f: &QPoly, divisor: &ZPoly, context: &Context) -> Result<(QPoly, QPoly)> {
    f.div_rem_with(&divisor.clone().into(), context)
}
