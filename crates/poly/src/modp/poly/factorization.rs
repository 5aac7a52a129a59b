//! Factors and roots modulo a prime.

use super::ModPoly;
use crate::arith::primes;
use crate::base::context::Context;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::modp::{factor, fp};

/// A polynomial modulo a prime, as a constant times powers of distinct irreducible polynomials.
///
/// Equal polynomials have equal factorisations. The text that `Display` writes reads back as a
/// [`ModPoly`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModFactorization {
    modulus: u64,
    constant: u64,
    factors: Vec<(ModPoly, usize)>,
}

impl ModFactorization {
    /// The prime.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// The constant factor, which is the leading coefficient; zero for the zero polynomial.
    pub fn constant(&self) -> u64 {
        self.constant
    }

    /// The monic irreducible factors with their multiplicities; a constant has none.
    ///
    /// They are sorted by degree, then by their coefficients from the leading one down.
    pub fn factors(&self) -> &[(ModPoly, usize)] {
        &self.factors
    }
}

impl ModPoly {
    /// The factorisation into irreducible polynomials, for a prime modulus.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ModPoly;
    /// let f: ModPoly = "x^6 - 1 (mod 2)".parse()?;
    /// assert_eq!(f.factor()?.to_string(), "(x+1)^2*(x^2+x+1)^2 (mod 2)");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotPrime`]; [`Error::Limit`] if the work, all steps together, passes the limit.
    ///
    /// # Complexity
    /// O(n^2.5) word operations for degree n (Kaltofen and Shoup, 1998). Factors of equal degree
    /// are told apart by trials, which affect the time and never the result.
    pub fn factor(&self) -> Result<ModFactorization> {
        self.factor_with(&Context::new())
    }

    /// [`factor`](Self::factor) under a context.
    pub fn factor_with(&self, context: &Context) -> Result<ModFactorization> {
        let f = self.monic_over_field()?;
        let found = factor::factors(f.field, &f.coefficients, &Meter::new(context))?;
        let mut factors: Vec<_> = found.into_iter().map(|(f, m)| (self.sibling(f), m)).collect();
        factors.sort_by_cached_key(|(f, _)| (f.degree(), fp::reversed(&f.coefficients)));
        Ok(ModFactorization {
            modulus: self.modulus(),
            constant: self.leading_coefficient(),
            factors,
        })
    }

    /// The roots, rising, with their multiplicities, for a prime modulus.
    ///
    /// # Errors
    /// [`Error::Undefined`] for the zero polynomial; those of [`factor`](Self::factor).
    ///
    /// # Complexity
    /// O(log p) products of the polynomial's degree, and O(log p·log r) of degree r for r roots.
    pub fn roots(&self) -> Result<Vec<(u64, usize)>> {
        self.roots_with(&Context::new())
    }

    /// [`roots`](Self::roots) under a context.
    pub fn roots_with(&self, context: &Context) -> Result<Vec<(u64, usize)>> {
        let mut roots = match self.monic_over_field()?.coefficients() {
            [] => Err(Error::Undefined(format!(
                "the polynomial is zero modulo {}, so every number is a root",
                self.modulus()
            ))),
            f => factor::roots(self.field, f, &Meter::for_task("finding roots", context)),
        }?;
        roots.sort_unstable();
        Ok(roots)
    }

    /// Monic, square-free and coprime polynomials, each with the power to which it divides this
    /// one, for a prime modulus. The powers rise, and a constant has no parts.
    ///
    /// # Errors
    /// Those of [`factor`](Self::factor).
    ///
    /// # Complexity
    /// A few gcds.
    pub fn square_free_parts(&self) -> Result<Vec<(Self, usize)>> {
        let (f, context) = (self.monic_over_field()?, Context::new());
        let mut parts = factor::square_free_parts(f.field, &f.coefficients, &Meter::new(&context))?;
        parts.sort_by_key(|&(_, times)| times);
        Ok(parts.into_iter().map(|(part, times)| (self.sibling(part), times)).collect())
    }

    fn monic_over_field(&self) -> Result<Self> {
        match primes::is_prime(self.modulus()) {
            true => self.monic(),
            false => Err(Error::NotPrime(self.modulus().into())),
        }
    }
}
