//! Series as text.

use std::fmt;
use std::str::FromStr;

use num_traits::Zero;

use super::Series;
use crate::base::error::{Error, Result, fault};
use crate::rings::qpoly::QPoly;
use crate::text::typeset::{Math, Notation, Typesetter};

impl fmt::Display for Series {
    /// In rising powers, as `1+x+x^2/2+O(x^3)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = Typesetter(Notation::Text);
        let power = |k| set.whole_power(Math::atom("x"), k);
        let coefficients = self.polynomial.coefficients();
        let terms = coefficients.iter().enumerate().filter(|(_, c)| !c.is_zero()).map(|(k, c)| {
            set.quotient(
                set.product([Math::integer(c.numer()), power(k)]),
                Math::integer(c.denom()),
            )
        });
        let rest = Math::atom(format!("O({})", power(self.precision)));
        write!(f, "{}", set.sum(terms.chain([rest])))
    }
}

impl FromStr for Series {
    type Err = Error;

    /// Reads a polynomial in x followed by `+ O(x^n)`, as `Display` writes it.
    fn from_str(text: &str) -> Result<Self> {
        let malformed = |start| {
            fault(&(start..text.len()), "a series ends with its precision, as in 1 + x + O(x^2)")
        };
        let start = text.rfind('O').ok_or_else(|| malformed(text.len()))?;
        let order: String = text[start..].split_whitespace().collect();
        let precision = match order.as_str() {
            "O(1)" => Some(0),
            "O(x)" => Some(1),
            _ => order.strip_prefix("O(x^").and_then(|rest| rest.strip_suffix(')')?.parse().ok()),
        };
        let polynomial = match text[..start].trim_end() {
            "" => QPoly::zero(),
            terms => terms.strip_suffix('+').ok_or_else(|| malformed(start))?.parse()?,
        };
        Ok(Self::new(polynomial, precision.ok_or_else(|| malformed(start))?))
    }
}
