//! C-finite sequences.

mod closure;
mod forced;
pub mod hadamard;
mod jump;
mod operators;
mod power;
mod ring;
mod subsequence;
mod terms;
#[cfg(test)]
mod tests;
mod transfer;
mod tuning;

use cfinite_poly::kernel::{Reshape, mul_low, qpoly_over, rational};
use cfinite_poly::{BigRational, IntoRational, QPoly, RationalFunction};
use num_traits::Zero;

use crate::error::{Error, Result};

/// A sequence a(offset), a(offset + 1), … of rationals that obeys a linear recurrence with
/// constant coefficients from some index on.
///
/// It is held as its generating function in lowest terms, so the recurrence is always minimal and
/// `==` is exact. Equality includes the offset. Indices count absolutely, and termwise operations
/// align on the index and start at the larger offset.
///
/// On a reference, `+`, `-` and `*` work termwise with a sequence or a number. They panic where
/// [`add`](Self::add), [`sub`](Self::sub) and [`hadamard`](Self::hadamard) would pass a limit.
///
/// # Examples
/// ```
/// use cfinite::CFinite;
///
/// let fibonacci = CFinite::from_recurrence([1, 1], [0, 1])?;
/// assert_eq!(fibonacci.term(-8)?.to_string(), "-21");
/// let squares = &fibonacci * &fibonacci;
/// assert_eq!(squares.generating_function().to_string(), "x*(1-x)/(1-2*x-2*x^2+x^3)");
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CFinite {
    offset: i64,
    /// Σ a(offset + k)·x^k, with no pole at 0.
    function: RationalFunction,
}

impl CFinite {
    /// The sequence of the coefficients of a power series, at offset 0.
    ///
    /// # Errors
    /// [`PoleAtZero`](cfinite_poly::Error::PoleAtZero) if the function has no power series.
    pub fn from_generating_function(function: RationalFunction) -> Result<Self> {
        if function.integer_parts().1.coefficient(0).is_zero() {
            return Err(cfinite_poly::Error::PoleAtZero.into());
        }
        Ok(Self { offset: 0, function })
    }

    /// The sequence at offset 0 that begins with `initial` and goes on by
    /// a(n) = c1·a(n−1) + … + cd·a(n−d), for the `signature` c1..cd.
    ///
    /// Starting values beyond the first d are a transient: the rule applies only after them.
    ///
    /// # Errors
    /// [`Error::TooFewTerms`] if there are fewer than d starting values.
    ///
    /// # Complexity
    /// A product and a gcd of degree d.
    pub fn from_recurrence(
        signature: impl IntoIterator<Item = impl IntoRational>,
        initial: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Self> {
        let signature: Vec<_> =
            signature.into_iter().map(IntoRational::try_into_rational).collect::<Result<_, _>>()?;
        let initial: Vec<_> =
            initial.into_iter().map(IntoRational::try_into_rational).collect::<Result<_, _>>()?;
        if initial.len() < signature.len() {
            return Err(Error::TooFewTerms { needed: signature.len(), given: initial.len() });
        }
        let rule = QPoly::one() - QPoly::x() * QPoly::from_iter(signature);
        let denominator = rule.integer_parts().0;
        let (head, head_scale) = rational::over_common_denominator(&initial);
        let numerator = qpoly_over(mul_low(&head.into(), denominator, initial.len()), head_scale);
        Self::from_generating_function(RationalFunction::new(numerator, denominator.clone())?)
    }

    /// The sequence `first`·`ratio`^n at offset 0. A ratio of 1 gives a constant sequence.
    pub fn geometric(first: impl IntoRational, ratio: impl IntoRational) -> Self {
        Self::from_recurrence([ratio], [first]).expect("one starting value suits order 1")
    }

    /// The same terms, numbered from `offset`.
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// Σ a(offset + k)·x^k, in lowest terms.
    pub fn generating_function(&self) -> &RationalFunction {
        &self.function
    }

    /// Whether every term is zero.
    pub fn is_zero(&self) -> bool {
        self.function.is_zero()
    }

    /// The length of the signature: the degree of the generating function's denominator.
    pub fn order(&self) -> usize {
        self.function.integer_parts().1.length() - 1
    }

    /// How many starting values the recurrence needs: the order, and more after a transient.
    pub fn complexity(&self) -> usize {
        self.order().max(self.function.integer_parts().0.length())
    }

    /// The first index at which the recurrence holds, offset + complexity; at most `i64::MAX`.
    pub fn holds_from(&self) -> i64 {
        self.offset.saturating_add(self.complexity() as i64)
    }

    /// The c1..cd of the minimal recurrence a(n) = c1·a(n−1) + … + cd·a(n−d), as OEIS lists them.
    pub fn signature(&self) -> Vec<BigRational> {
        self.function.denominator().coefficients().into_iter().skip(1).map(|c| -c).collect()
    }

    /// The count of first terms that running the rule backwards would not reproduce.
    pub(crate) fn transient(&self) -> usize {
        self.complexity() - self.order()
    }

    /// The function must have no pole at 0.
    pub(crate) fn from_parts(offset: i64, function: RationalFunction) -> Self {
        Self::from_generating_function(function).expect("no pole at 0").with_offset(offset)
    }
}
