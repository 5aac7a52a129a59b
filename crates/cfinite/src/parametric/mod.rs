//! C-finite sequences whose terms are rational functions of one parameter, such as Chebyshev's
//! polynomials or the rows of Pascal's triangle.
//!
//! ```
//! use cfinite::parametric::{Reader, Sequence, format_in};
//!
//! let chebyshev: Sequence = "T(n) = 2y*T(n-1) - T(n-2), T(0) = 1, T(1) = y".parse()?;
//! assert_eq!(format_in(&chebyshev.term(3)?, 'y', Default::default()), "4*y^3-3*y");
//! assert_eq!(chebyshev.at(2)?.term(3)?.to_string(), "26");
//!
//! let reader = Reader::default().define("T", chebyshev)?;
//! assert!(reader.prove("T(2n) = 2T(n)^2 - 1")?.is_proved());
//! # Ok::<(), cfinite::Error>(())
//! ```
//!
//! Terms and coefficients are [`RationalFunction`]s, whose variable stands for the parameter.

mod bivariate;
mod closed_form;
mod evaluate;
mod exceptions;
mod factor;
pub(crate) mod fraction;
mod guess;
mod hadamard;
mod print;
pub(crate) mod prove;
mod radical;
mod read;
mod terms;
#[cfg(test)]
mod tests;

use cfinite_poly::{Context, IntoRational, QPoly, RationalFunction, ZPoly};

use self::bivariate::Bivariate;
pub use self::closed_form::ClosedForm;
pub use self::exceptions::Exceptions;
use self::fraction::Fraction;
pub use self::print::format_in;
pub use self::read::Reader;
use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// A sequence over Q(y) that obeys a linear recurrence with coefficients in Q(y), from some index on.
///
/// Like a [`CFinite`], it is held as its generating function in lowest terms, so its recurrence is
/// minimal and `==` is exact. Equality includes the offset and the parameter's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sequence {
    /// None exactly if the function does not depend on it.
    parameter: Option<char>,
    offset: i64,
    /// Σ a(offset + k)·x^k, with no pole at 0.
    function: Fraction,
}

impl Fraction {
    /// The sequence of the coefficients of a function that has no pole at x = 0.
    pub fn into_sequence(self, parameter: char) -> Sequence {
        Sequence::new(Some(parameter), 0, self)
    }
}

impl Sequence {
    fn new(parameter: Option<char>, offset: i64, function: Fraction) -> Self {
        Self { parameter: parameter.filter(|_| function.inner_degree() > 0), offset, function }
    }

    /// The sequence at offset 0 that begins with `initial` and goes on by
    /// a(n) = c1·a(n−1) + … + cd·a(n−d), for the `signature` c1..cd.
    ///
    /// # Errors
    /// [`Error::TooFewTerms`] if there are fewer than d starting values; [`Error::InvalidArgument`]
    /// unless the parameter is a small letter other than n, e and i; a limit.
    pub fn from_recurrence(
        signature: impl IntoIterator<Item = impl Into<RationalFunction>>,
        initial: impl IntoIterator<Item = impl Into<RationalFunction>>,
        parameter: char,
    ) -> Result<Self> {
        check_parameter(parameter)?;
        let signature: Vec<_> = signature.into_iter().map(Into::into).collect();
        let initial: Vec<_> = initial.into_iter().map(Into::into).collect();
        if initial.len() < signature.len() {
            return Err(Error::TooFewTerms { needed: signature.len(), given: initial.len() });
        }
        let function =
            Fraction::continuing(&initial, &guess::rule_of(&signature), &Context::new())?;
        Ok(function.into_sequence(parameter))
    }

    /// The same terms, numbered from `offset`.
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// The parameter's name, unless no term depends on it.
    pub fn parameter(&self) -> Option<char> {
        self.parameter
    }

    /// The parameter's name, or any letter if it does not occur.
    pub(crate) fn letter(&self) -> char {
        self.parameter.unwrap_or('y')
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The length of the signature.
    pub fn order(&self) -> usize {
        self.function.denominator.length() - 1
    }

    /// How many starting values the recurrence needs: the order, and more after a transient.
    pub fn complexity(&self) -> usize {
        self.order().max(self.function.numerator.length())
    }

    /// The first index at which the recurrence holds, offset + complexity; at most `i64::MAX`.
    pub fn holds_from(&self) -> i64 {
        self.offset.saturating_add(self.complexity() as i64)
    }

    /// The c1..cd of the minimal recurrence a(n) = c1·a(n−1) + … + cd·a(n−d). At some values of the
    /// parameter a shorter one may hold too.
    pub fn signature(&self) -> Vec<RationalFunction> {
        self.normalised(&self.function.denominator).iter().skip(1).map(|c| -c).collect()
    }

    /// The coefficients from x^0 up of the numerator and the denominator of Σ a(offset + k)·x^k, in
    /// lowest terms. The denominator begins with 1.
    pub fn generating_function(&self) -> (Vec<RationalFunction>, Vec<RationalFunction>) {
        (self.normalised(&self.function.numerator), self.normalised(&self.function.denominator))
    }

    fn normalised(&self, part: &Bivariate) -> Vec<RationalFunction> {
        let divisor = RationalFunction::from(self.function.denominator.coefficient(0));
        part.coefficients().iter().map(|c| RationalFunction::from(c.clone()) / &divisor).collect()
    }

    /// The values of the parameter at which some term from the offset on has a pole.
    pub fn undefined_at(&self) -> Exceptions {
        // By Fatou's lemma, terms without a pole at a point have a rule without one.
        Exceptions::new(self.letter(), [self.function.denominator.coefficient(0)])
    }

    /// The sequence at one value of the parameter.
    ///
    /// # Errors
    /// [`DivisionByZero`](cfinite_poly::Error::DivisionByZero) where it is
    /// [undefined](Self::undefined_at); a limit.
    pub fn at(&self, value: impl IntoRational) -> Result<CFinite> {
        let value = value.try_into_rational()?;
        let part = |f: &Bivariate| -> Result<QPoly> {
            f.coefficients().iter().map(|c: &ZPoly| Ok(c.evaluate(&value)?)).collect()
        };
        let (above, below) = (part(&self.function.numerator)?, part(&self.function.denominator)?);
        if below.integer_parts().0.coefficient(0).bits() == 0 {
            return Err(cfinite_poly::Error::DivisionByZero.into());
        }
        Ok(CFinite::from_parts(self.offset, RationalFunction::new(above, below)?))
    }

    /// The Hadamard product a(n)·b(n), from the larger offset on.
    ///
    /// # Errors
    /// [`Error::TwoParameters`] if the parameters differ; a limit.
    ///
    /// # Complexity
    /// One Hadamard product over the integers for each degree that the result has in the parameter.
    pub fn hadamard(&self, other: &Self) -> Result<Self> {
        self.hadamard_with(other, &Context::new())
    }

    /// [`hadamard`](Self::hadamard) under a context.
    pub fn hadamard_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let parameter = common_parameter(self.parameter, other.parameter)?;
        let offset = self.offset.max(other.offset);
        let (a, b) = (self.starting_at(offset, context)?, other.starting_at(offset, context)?);
        Ok(Self::new(parameter, offset, a.function.hadamard(&b.function, context)?))
    }
}

impl From<&CFinite> for Sequence {
    fn from(sequence: &CFinite) -> Self {
        Self::new(None, sequence.offset(), sequence.generating_function().into())
    }
}

fn common_parameter(first: Option<char>, second: Option<char>) -> Result<Option<char>> {
    match first.zip(second) {
        Some((first, second)) if first != second => Err(Error::TwoParameters(first, second)),
        _ => Ok(first.or(second)),
    }
}

fn check_parameter(letter: char) -> Result<()> {
    if letter.is_ascii_lowercase() && !"nei".contains(letter) {
        return Ok(());
    }
    Err(Error::InvalidArgument("a parameter is a small letter other than n, e and i"))
}
