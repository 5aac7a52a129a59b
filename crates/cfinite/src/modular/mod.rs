//! C-finite sequences modulo an integer.

pub mod period;
mod print;
mod terms;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use cfinite_poly::kernel::{Field, Reshape, fp, integer, mul_low, primes, reduce_coefficients};
use cfinite_poly::{BigInt, BigRational, Context, IntoInteger, ZPoly};
use num_traits::{One, Signed, ToPrimitive};

use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// A C-finite sequence modulo any positive integer, with residues in `0..modulus`.
///
/// Modulo a prime below 2^64 the recurrence is minimal, so `==` compares the sequences. For other
/// moduli it is the recurrence that was given, and `==` compares that.
///
/// # Examples
/// ```
/// use cfinite::CFinite;
///
/// let last_digits = CFinite::from_recurrence([1, 1], [0, 1])?.modulo(1_000_000)?;
/// assert_eq!(last_digits.term(10u64.pow(18))?, 546_875.into());
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone)]
pub struct CFiniteMod {
    offset: i64,
    modulus: BigInt,
    numerator: ZPoly,
    /// Begins with 1.
    denominator: ZPoly,
    /// The same sequence in lowest terms, if that differs. The gcd costs more than a far term, so
    /// it waits until it is needed.
    lowest: OnceLock<Option<Box<Self>>>,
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
    /// One reduction for each coefficient. Modulo a prime below 2^64, a gcd follows when the
    /// recurrence is first asked for.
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
    /// The sequence at offset 0 that begins with `initial` and goes on by
    /// a(n) ≡ c1·a(n−1) + … + cd·a(n−d), for the `signature` c1..cd.
    ///
    /// Starting values beyond the first d are a transient: the rule applies only after them.
    ///
    /// # Examples
    /// ```
    /// use cfinite::CFiniteMod;
    ///
    /// let fibonacci = CFiniteMod::from_recurrence([1, 1], [0, 1], 1_000_000_007)?;
    /// assert_eq!(fibonacci.term(10u64.pow(18))?, 209_783_453.into());
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooFewTerms`] if there are fewer than d starting values; [`Error::BadModulus`]
    /// unless the modulus is positive.
    ///
    /// # Complexity
    /// One product of degree d.
    pub fn from_recurrence(
        signature: impl IntoIterator<Item = impl IntoInteger>,
        initial: impl IntoIterator<Item = impl IntoInteger>,
        modulus: impl IntoInteger,
    ) -> Result<Self> {
        let modulus = modulus.into_integer();
        let negated = signature.into_iter().map(|c| -c.into_integer());
        let rule = [BigInt::one()].into_iter().chain(negated);
        let initial = initial.into_iter().map(IntoInteger::into_integer);
        let enough = |length: usize, given: usize| match length - 1 {
            needed if given < needed => Err(Error::TooFewTerms { needed, given }),
            _ => Ok(given),
        };
        let Some(field) = modulus.to_u64().filter(|&word| word > 1).map(Field::new) else {
            let (rule, initial): (Vec<_>, Vec<_>) = (rule.collect(), initial.collect());
            let (given, denominator) = (enough(rule.len(), initial.len())?, ZPoly::from(rule));
            let numerator = mul_low(&initial.into(), &denominator, given);
            return Self::new(0, modulus, &numerator, &denominator);
        };
        let rule: Vec<_> = rule.map(|c| field.reduce(&c)).collect();
        let initial: Vec<_> = initial.map(|term| field.reduce(&term)).collect();
        let numerator =
            fp::mul_window(field, &rule, &initial, 0..enough(rule.len(), initial.len())?);
        let rule = if numerator.iter().all(|&c| c == 0) { &[1] } else { &rule[..] };
        Ok(Self { lowest: OnceLock::new(), ..Self::from_words(0, field, &numerator, rule) })
    }

    /// The coefficients of the power series `numerator`/`denominator`, at offset 0.
    ///
    /// # Errors
    /// [`Error::BadModulus`] unless the modulus is positive; [`Error::NoResidue`] if it shares a
    /// factor with the denominator's constant term.
    pub fn from_generating_function(
        numerator: &ZPoly,
        denominator: &ZPoly,
        modulus: impl IntoInteger,
    ) -> Result<Self> {
        Self::new(0, modulus.into_integer(), numerator, denominator)
    }

    /// The same terms, numbered from `offset`.
    #[must_use]
    pub fn with_offset(mut self, offset: i64) -> Self {
        self.offset = offset;
        if let Some(Some(lowest)) = self.lowest.get_mut() {
            lowest.offset = offset;
        }
        self
    }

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
        let [numerator, denominator] = [numerator, denominator].map(|f| match inverse.is_one() {
            true => reduce_coefficients(f, &modulus),
            false => reduce_coefficients(&f.scale(&inverse), &modulus),
        });
        let denominator = if numerator.is_zero() { ZPoly::one() } else { denominator };
        Ok(Self { offset, modulus, numerator, denominator, lowest: OnceLock::new() })
    }

    /// This sequence with a minimal rule, if the modulus is a prime below 2^64.
    fn lowest(&self) -> &Self {
        let cancelled = || {
            let field = prime_field(self.modulus.clone()).ok()?;
            let parts =
                [&self.numerator, &self.denominator].map(|f| field.reduce_all(f.coefficients()));
            let gcd = Some(fp::gcd(field, &parts[0], &parts[1])).filter(|gcd| gcd.len() > 1)?;
            let unit = field.inv(gcd[0]).expect("it divides a series that begins with 1");
            let gcd = fp::scaled(field, &gcd, unit);
            let [numerator, denominator] = parts.map(|f| fp::div_rem(field, &f, &gcd).0);
            Some(Box::new(Self::from_words(self.offset, field, &numerator, &denominator)))
        };
        self.lowest.get_or_init(cancelled).as_deref().unwrap_or(self)
    }

    /// The complexity of the rule that is held, which need not be minimal.
    fn length(&self) -> usize {
        self.numerator.length().max(self.denominator.length() - 1)
    }

    /// All that equality compares.
    fn canonical(&self) -> (i64, &BigInt, (&ZPoly, &ZPoly)) {
        (self.offset, &self.modulus, self.generating_function())
    }

    /// The two are coprime, and the denominator begins with 1.
    pub(crate) fn from_words(
        offset: i64,
        field: Field,
        numerator: &[u64],
        denominator: &[u64],
    ) -> Self {
        let [numerator, denominator] = [numerator, denominator].map(ZPoly::from_iter);
        Self {
            offset,
            modulus: field.modulus().into(),
            numerator,
            denominator,
            lowest: None.into(),
        }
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
        let lowest = self.lowest();
        (&lowest.numerator, &lowest.denominator)
    }

    /// The length of the signature.
    pub fn order(&self) -> usize {
        self.lowest().denominator.length() - 1
    }

    /// How many starting values the recurrence needs: the order, and more after a transient.
    pub fn complexity(&self) -> usize {
        self.lowest().length()
    }

    /// The first index at which the recurrence holds, offset + complexity; at most `i64::MAX`.
    pub fn holds_from(&self) -> i64 {
        self.offset.saturating_add(self.complexity() as i64)
    }

    /// The c1..cd of the recurrence a(n) ≡ c1·a(n−1) + … + cd·a(n−d).
    pub fn signature(&self) -> Vec<BigInt> {
        self.lowest().denominator.coefficients()[1..]
            .iter()
            .map(|c| integer::modulo(&-c, &self.modulus))
            .collect()
    }
}

impl PartialEq for CFiniteMod {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

impl Eq for CFiniteMod {}

impl Hash for CFiniteMod {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical().hash(state);
    }
}

impl fmt::Debug for CFiniteMod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (offset, modulus, (numerator, denominator)) = self.canonical();
        f.debug_struct("CFiniteMod")
            .field("offset", &offset)
            .field("modulus", modulus)
            .field("numerator", numerator)
            .field("denominator", denominator)
            .finish()
    }
}

/// The field of a prime below 2^64.
pub(crate) fn prime_field(prime: BigInt) -> Result<Field> {
    thread_local! {
        /// Callers mostly keep to one prime, and proving it costs as much as a small guess.
        static PROVED: Cell<Field> = const { Cell::new(Field::new(2)) };
    }
    match prime.to_u64() {
        Some(word) if word == PROVED.get().modulus() => {}
        Some(word) if primes::is_prime(word) => PROVED.set(Field::new(word)),
        _ => return Err(Error::NotPrime(prime)),
    }
    Ok(PROVED.get())
}

/// The residue of a fraction modulo a prime.
pub(crate) fn residue(field: Field, term: &BigRational) -> Result<u64> {
    over_denominator(field, field.reduce(term.numer()), term)
}

/// The [`residue`] of each.
pub(crate) fn residues(field: Field, terms: &[BigRational]) -> Result<Vec<u64>> {
    let numerators = field.reduce_each(terms.iter().map(BigRational::numer)).into_iter();
    numerators.zip(terms).map(|(above, term)| over_denominator(field, above, term)).collect()
}

fn over_denominator(field: Field, numerator: u64, term: &BigRational) -> Result<u64> {
    if term.is_integer() {
        return Ok(numerator);
    }
    let inverse = field.inv(field.reduce(term.denom()));
    Ok(field.mul(numerator, inverse.ok_or_else(|| Error::NoResidue(field.modulus().into()))?))
}
