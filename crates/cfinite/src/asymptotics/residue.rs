//! The leading term of a C-finite sequence.
//!
//! Near a pole z = 1/λ of order m, Q(x) = q·(x − z)^m + …, and so the coefficient of x^n in P/Q has
//! the term P(z)·(−λ)^m/(q·(m − 1)!)·n^(m−1)·λ^n.

use cfinite_poly::kernel::{Budget, checked_pow, rational};
use cfinite_poly::{BigInt, BigRational, Context, RealRoot, ZPoly};

use super::dominant::leader;
use super::{Asymptotics, LONGEST_EXPONENT_BITS, bits_for, decimal, fraction};
use crate::cost;
use crate::disc::Disc;
use crate::error::Result;
use crate::sequence::CFinite;

impl CFinite {
    /// The term c·λ^n·n^k that leads the sequence, certified to `digits` significant digits.
    ///
    /// It is `None` exactly if no single term leads, as in 2^n + (−2)^n, or if the terms end in
    /// zeros. Where λ is a fraction so is c, and both are given exactly unless they are long.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::CFinite;
    /// let leading = |text: &str| text.parse::<CFinite>()?.asymptotics(6);
    /// assert_eq!(leading("F(n)")?.unwrap().to_string(), "0.447214*1.61803^n");
    /// assert_eq!(leading("floor(n/2)")?.unwrap().to_string(), "1/2*n");
    /// assert_eq!(leading("2^n + (-2)^n")?, None);
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::Error::InvalidArgument) if `digits` is 0; a limit.
    ///
    /// # Complexity
    /// Factoring the denominator, its real roots, and a few times the cost of [`growth`](Self::growth).
    pub fn asymptotics(&self, digits: usize) -> Result<Option<Asymptotics>> {
        self.asymptotics_with(digits, &Context::new())
    }

    /// [`asymptotics`](Self::asymptotics) under a context.
    pub fn asymptotics_with(
        &self,
        digits: usize,
        context: &Context,
    ) -> Result<Option<Asymptotics>> {
        let bits = bits_for(digits)?;
        context.afford_integers(1.0, bits)?;
        let denominator = self.generating_function().integer_parts().1;
        let Some((root, multiplicity)) = leader(denominator, context)? else { return Ok(None) };
        // The factor λ^−offset may be far too long to write.
        let is_short = |base: &&BigRational| {
            rational::size(base) * self.offset().unsigned_abs() as f64 <= LONGEST_EXPONENT_BITS
        };
        let exact = root.interval().exact();
        let constant = match exact.filter(is_short) {
            Some(base) => fraction(&self.exact_constant(base, multiplicity, context)?, digits)?,
            None => decimal(&self.refined_constant(&root, multiplicity, bits, context)?, digits)?,
        };
        let base = match exact {
            Some(base) => fraction(base, digits)?,
            None => decimal(&enclosure(&root, bits as u64 + 8, context)?, digits)?,
        };
        Ok(Some(Asymptotics {
            constant,
            factorial_power: "0".into(),
            base,
            power: (multiplicity - 1).to_string(),
            sqrt_exponent: "0".into(),
            is_certified: true,
        }))
    }

    /// For λ = u/v, Q is (v − u·x)^m·R, and the constant is P(z)/(R(z)·v^m·(m − 1)!).
    fn exact_constant(
        &self,
        base: &BigRational,
        multiplicity: usize,
        context: &Context,
    ) -> Result<BigRational> {
        let (numerator, denominator) = self.generating_function().integer_parts();
        let factor = ZPoly::from_iter([base.denom().clone(), -base.numer()]);
        let power = factor.pow_with(multiplicity as u64, context)?;
        let rest = denominator.div_exact(&power)?;
        let rest = rest.scale(power.coefficient(0) * factorial(multiplicity - 1));
        let [above, below] = [numerator, &rest].map(|f| f.evaluate_with(base.recip(), context));
        let delay = checked_pow(base.recip(), self.offset(), context)?;
        Ok(rational::mul(&rational::quotient(&above?, &below?), &delay))
    }

    /// The constant with so many certain `bits`.
    fn refined_constant(
        &self,
        root: &RealRoot,
        multiplicity: usize,
        bits: f64,
        context: &Context,
    ) -> Result<Disc> {
        let mut precision = bits as u64 + 64;
        loop {
            let length = 2 * self.complexity() + 1;
            context.admit(cost::taylor_at_disc(multiplicity + 1, length, precision))?;
            let base = enclosure(root, precision, context)?;
            match self.enclosed_constant(&base, multiplicity, precision) {
                Some(constant) if constant.accuracy() as f64 > bits => return Ok(constant),
                _ => precision *= 2,
            }
        }
    }

    fn enclosed_constant(&self, base: &Disc, multiplicity: usize, precision: u64) -> Option<Disc> {
        let (numerator, denominator) = self.generating_function().integer_parts();
        let pole = base.recip()?;
        let taylor =
            |f, power: usize| pole.taylor(&Disc::coefficients(f, precision), power + 1).pop();
        let delay = if self.offset() < 0 { base } else { &pole }.pow(self.offset().unsigned_abs());
        let above = &(&taylor(numerator, 0)? * &(-base).pow(multiplicity as u64)) * &delay;
        let scale = Disc::integer(factorial(multiplicity - 1), precision);
        above.over(&(&taylor(denominator, multiplicity)? * &scale))
    }
}

fn enclosure(root: &RealRoot, precision: u64, context: &Context) -> Result<Disc> {
    let interval = root.refine_with(precision as usize / 3, context)?;
    let [low, high] = [interval.low(), interval.high()].map(|end| Disc::fraction(end, precision));
    Ok(low.hull(&high))
}

fn factorial(n: usize) -> BigInt {
    (1..=n).product()
}
