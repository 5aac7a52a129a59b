//! C-finite sequences modulo an integer.

pub mod period;
mod print;
mod terms;
#[cfg(test)]
mod tests;

use cfinite_poly::kernel::{Field, Reshape, fp, integer, primes, reduce_coefficients};
use cfinite_poly::{BigInt, BigRational, Context, IntoInteger, ZPoly};
use num_traits::{One, Signed, ToPrimitive};

use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// A C-finite sequence modulo any positive integer, with residues in `0..modulus`.
///
/// Modulo a prime below 2^64 the recurrence is minimal, so `==` compares the sequences. For other
/// moduli it is the recurrence of the sequence that was reduced, and `==` compares that.
///
/// # Examples
/// ```
/// use cfinite::CFinite;
///
/// let last_digits = CFinite::from_recurrence([1, 1], [0, 1])?.modulo(1_000_000)?;
/// assert_eq!(last_digits.term(10u64.pow(18))?, 546_875.into());
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CFiniteMod {
    offset: i64,
    modulus: BigInt,
    numerator: ZPoly,
    /// Begins with 1.
    denominator: ZPoly,
}

impl CFinite {
    /// The residues of this sequence from the offset on.
    ///
    /// They obey a rule of their own, which may be shorter and so run backwards differently. For the
    /// residues of terms before the offset, use [`terms_mod`](Self::terms_mod).
    ///
    /// # Errors
    /// [`Error::BadModulus`] unless the modulus is positive; [`Error::NoResidue`] if it shares a
    /// factor with the denominator of some term.
    ///
    /// # Complexity
    /// One reduction for each coefficient, and a gcd if the modulus is a prime below 2^64.
    pub fn modulo(&self, modulus: impl IntoInteger) -> Result<CFiniteMod> {
        let (numerator, denominator) = self.generating_function().integer_parts();
        CFiniteMod::new(self.offset(), modulus.into_integer(), numerator, denominator)
    }

    /// The residues of the `count` terms from a(`from`) on, for an index of any size.
    ///
    /// # Examples
    /// ```
    /// let sequence: cfinite::CFinite = "1 + 7^(n+1)".parse()?;
    /// assert_eq!(sequence.terms_mod(-1, 3, 7)?, [2.into(), 1.into(), 1.into()]);
    /// assert!(sequence.terms_mod(-2, 3, 7).is_err()); // a(−2) is 8/7.
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`modulo`](Self::modulo) and of [`term`](Self::term).
    ///
    /// # Complexity
    /// That of [`CFiniteMod::terms`]. Before the offset it is that of an exact term, if the modulus
    /// shares a factor with the last entry of the signature.
    pub fn terms_mod(
        &self,
        from: impl IntoInteger,
        count: usize,
        modulus: impl IntoInteger,
    ) -> Result<Vec<BigInt>> {
        self.terms_mod_with(from, count, modulus, &Context::new())
    }

    /// [`terms_mod`](Self::terms_mod) under a context.
    pub fn terms_mod_with(
        &self,
        from: impl IntoInteger,
        count: usize,
        modulus: impl IntoInteger,
        context: &Context,
    ) -> Result<Vec<BigInt>> {
        let (from, mut residues) = (from.into_integer(), self.modulo(modulus)?);
        if count == 0 {
            return Ok(Vec::new());
        }
        if from < self.offset().into() {
            if self.transient() > 0 {
                return Err(Error::BeforeStart { index: from, offset: self.offset() });
            }
            // Each step backwards divides by the last coefficient.
            let last = self.generating_function().integer_parts().1.leading_coefficient();
            if !integer::gcd(last, &residues.modulus).is_one() {
                let start = from.to_i64().ok_or(Error::IndexOverflow)?;
                residues = self.starting_at_with(start, context)?.modulo(residues.modulus)?;
            }
        }
        residues.terms_with(from, count, context)
    }
}

impl CFiniteMod {
    pub(crate) fn new(
        offset: i64,
        modulus: BigInt,
        numerator: &ZPoly,
        denominator: &ZPoly,
    ) -> Result<Self> {
        if !modulus.is_positive() {
            return Err(Error::BadModulus(modulus));
        }
        let Some(inverse) = integer::inverse_mod(denominator.coefficient(0), &modulus) else {
            return Err(Error::NoResidue(modulus));
        };
        let [numerator, denominator] =
            [numerator, denominator].map(|f| reduce_coefficients(&f.scale(&inverse), &modulus));
        if numerator.is_zero() {
            return Ok(Self { offset, modulus, numerator, denominator: ZPoly::one() });
        }
        let Ok(field) = prime_field(modulus.clone()) else {
            return Ok(Self { offset, modulus, numerator, denominator });
        };
        let [above, below] = [numerator, denominator].map(|f| field.reduce_all(f.coefficients()));
        let gcd = fp::gcd(field, &above, &below);
        let gcd = fp::scaled(
            field,
            &gcd,
            field.inv(gcd[0]).expect("it divides a series that begins with 1"),
        );
        let [above, below] = [above, below].map(|f| fp::div_rem(field, &f, &gcd).0);
        Ok(Self::from_words(offset, field, &above, &below))
    }

    /// The denominator begins with 1.
    pub(crate) fn from_words(
        offset: i64,
        field: Field,
        numerator: &[u64],
        denominator: &[u64],
    ) -> Self {
        let [numerator, denominator] = [numerator, denominator].map(ZPoly::from_iter);
        Self { offset, modulus: field.modulus().into(), numerator, denominator }
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The modulus.
    pub fn modulus(&self) -> &BigInt {
        &self.modulus
    }

    /// The numerator and denominator of Σ a(offset + k)·x^k. The denominator begins with 1.
    pub fn generating_function(&self) -> (&ZPoly, &ZPoly) {
        (&self.numerator, &self.denominator)
    }

    /// The length of the signature.
    pub fn order(&self) -> usize {
        self.denominator.length() - 1
    }

    /// How many starting values the recurrence needs: the order, and more after a transient.
    pub fn complexity(&self) -> usize {
        self.order().max(self.numerator.length())
    }

    /// The first index at which the recurrence holds, offset + complexity; at most `i64::MAX`.
    pub fn holds_from(&self) -> i64 {
        self.offset.saturating_add(self.complexity() as i64)
    }

    /// The c1..cd of the recurrence a(n) ≡ c1·a(n−1) + … + cd·a(n−d).
    pub fn signature(&self) -> Vec<BigInt> {
        self.denominator.coefficients()[1..]
            .iter()
            .map(|c| integer::modulo(&-c, &self.modulus))
            .collect()
    }
}

/// The field of a prime below 2^64.
pub(crate) fn prime_field(prime: BigInt) -> Result<Field> {
    let word = prime.to_u64().filter(|&word| primes::is_prime(word));
    word.map(Field::new).ok_or(Error::NotPrime(prime))
}

/// The residues of fractions modulo a prime.
pub(crate) fn residues(field: Field, terms: &[BigRational]) -> Result<Vec<u64>> {
    let residue = |term: &BigRational| {
        let inverse =
            if term.denom().is_one() { Some(1) } else { field.inv(field.reduce(term.denom())) };
        Some(field.mul(field.reduce(term.numer()), inverse?))
    };
    terms
        .iter()
        .map(residue)
        .collect::<Option<_>>()
        .ok_or_else(|| Error::NoResidue(field.modulus().into()))
}
