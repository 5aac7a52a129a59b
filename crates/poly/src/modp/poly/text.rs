//! Polynomials modulo a word as text, and as stored values.

use std::fmt;
use std::str::FromStr;

use super::ModPoly;
use super::factorization::ModFactorization;
use crate::base::error::{Error, Result, fault};
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;
use crate::text::typeset::{Math, Notation, Typesetter};

impl ModPoly {
    /// This polynomial as a formula in x, without the modulus.
    pub fn format(&self, notation: Notation) -> String {
        self.lift().format(notation)
    }
}

impl ModFactorization {
    /// The product as a formula in x, without the modulus.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let power = |(f, m): &(ModPoly, usize)| set.whole_power(set.descending(&f.lift(), "x"), *m);
        let constant = Math::integer(&self.constant().into());
        set.product([constant].into_iter().chain(self.factors().iter().map(power))).to_string()
    }
}

/// As `x^2+6 (mod 7)`, which `FromStr` reads.
impl fmt::Display for ModPoly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (mod {})", self.format(Notation::Text), self.modulus())
    }
}

impl fmt::Display for ModFactorization {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (mod {})", self.format(Notation::Text), self.modulus())
    }
}

impl fmt::Debug for ModPoly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ModPoly");
        fields.field("coefficients", &self.coefficients).field("modulus", &self.modulus()).finish()
    }
}

/// Reads what a [`QPoly`] reads, and then `(mod m)` or `mod m`.
impl FromStr for ModPoly {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_end();
        let Some((before, after)) = text.rsplit_once("mod") else {
            let end = text.len()..text.len();
            return Err(fault(&end, "the modulus is missing; write it as in x^2+1 (mod 7)"));
        };
        let (formula, modulus) =
            match (before.trim_end().strip_suffix('('), after.strip_suffix(')')) {
                (Some(formula), Some(modulus)) => (formula, modulus),
                _ => (before, after),
            };
        let formula: QPoly = formula.parse()?;
        let start = text.len() - after.len();
        match modulus.parse::<ZPoly>() {
            Ok(modulus) if modulus.len() <= 1 => formula.modulo(modulus.coefficient(0)),
            _ => Err(fault(&(start..start + modulus.len()), "the modulus must be a whole number")),
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{ModPoly, ZPoly};
    use crate::arith::integer;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "ModPoly", deny_unknown_fields)]
    struct Stored {
        modulus: String,
        coefficients: ZPoly,
    }

    /// As `{"modulus": "7", "coefficients": ["6", "0", "1"]}`.
    impl Serialize for ModPoly {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Stored { modulus: self.modulus().to_string(), coefficients: self.lift() }
                .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for ModPoly {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let stored = Stored::deserialize(deserializer)?;
            let modulus = integer::from_digits(&stored.modulus)
                .ok_or_else(|| Error::custom("the modulus must be a whole number"))?;
            stored.coefficients.modulo(modulus).map_err(Error::custom)
        }
    }
}
