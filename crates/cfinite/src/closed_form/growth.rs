//! How fast a sequence grows.

use std::fmt;

use cfinite_poly::kernel::certified::Roots;
use cfinite_poly::kernel::factor::split_cyclotomic;
use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{BigRational, Context, Notation};
use num_traits::One;

use crate::asymptotics::decimal_atom;
use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// The growth n^[`power`](Self::power)·[`modulus`](Self::modulus)^n of a sequence.
///
/// The terms are at most a constant times this, and infinitely often at least another constant
/// times this. `Display` writes it as `n^2*1.618^n`, or as `n^2` where roots of unity lead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    modulus: String,
    power: usize,
    /// Whether the modulus is known to be 1, and not merely rounded to it.
    is_polynomial: bool,
}

impl Growth {
    /// The largest modulus of a characteristic root, as a decimal; `"0"` if the terms end in zeros.
    ///
    /// It errs by at most 0.500000001 units in the last digit asked for. Trailing zeros are left
    /// out, and very large and very small values have an exponent, as in `1.27e30`.
    pub fn modulus(&self) -> &str {
        &self.modulus
    }

    /// One less than the highest multiplicity among the roots of that modulus.
    pub fn power(&self) -> usize {
        self.power
    }

    /// The growth as a formula in n. [`Notation::Text`] is what `Display` writes.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let polynomial = set.whole_power(Math::atom("n"), self.power);
        if self.is_polynomial {
            return polynomial.to_string();
        }
        let base = decimal_atom(if self.modulus == "1" { "1.0" } else { &self.modulus }, notation);
        set.product([polynomial, set.power(base, Math::atom("n"))]).to_string()
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

impl CFinite {
    /// The growth, with its modulus certified to `digits` significant digits.
    ///
    /// Which roots are the largest is decided exactly, however few digits are asked for.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::CFinite;
    /// let convolved = CFinite::from_generating_function("1/(1-x-x^2)^2".parse()?)?;
    /// let growth = convolved.growth(10)?;
    /// assert_eq!((growth.modulus(), growth.power()), ("1.618033989", 1));
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if `digits` is 0; [`Error::Algebra`] past a limit.
    ///
    /// # Complexity
    /// O(d²) operations per root squaring, for order d. It takes O(log `digits`) squarings when
    /// one or two roots are clearly the largest, else O(`digits`). A tie between roots of different
    /// multiplicities costs gcds of degree d²/2.
    pub fn growth(&self, digits: usize) -> Result<Growth> {
        self.growth_with(digits, &Context::new())
    }

    /// [`growth`](Self::growth) under a context.
    pub fn growth_with(&self, digits: usize, context: &Context) -> Result<Growth> {
        if digits == 0 {
            return Err(Error::InvalidArgument("growth needs at least one digit"));
        }
        let (modulus, multiplicity) = self.roots(context)?.dominant(digits, context)?;
        let is_polynomial = modulus == "1" && self.is_led_by_roots_of_unity(context)?;
        Ok(Growth { modulus, power: multiplicity.saturating_sub(1), is_polynomial })
    }

    /// Whether some roots are roots of unity, and all others lie inside the unit circle.
    fn is_led_by_roots_of_unity(&self, context: &Context) -> Result<bool> {
        let mut has_unity = false;
        for (part, _) in
            self.generating_function().integer_parts().1.square_free_parts_with(context)?
        {
            let (orders, rest) = split_cyclotomic(&part, context)?;
            if !Roots::of_denominator(&rest, context)?.lie_within(&BigRational::one(), context)? {
                return Ok(false);
            }
            has_unity |= !orders.is_empty();
        }
        Ok(has_unity)
    }

    pub(super) fn roots(&self, context: &Context) -> Result<Roots> {
        Ok(Roots::of_denominator(self.generating_function().integer_parts().1, context)?)
    }
}
