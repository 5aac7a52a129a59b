//! Serialised values, format 1: numbers are decimal strings, and lists start at the constant term.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::arith::{integer, rational};
use crate::{QPoly, RationalFunction, Series, ZPoly};

impl Serialize for ZPoly {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.coefficients().iter().map(integer::to_decimal))
    }
}

impl<'de> Deserialize<'de> for ZPoly {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match QPoly::deserialize(deserializer)?.integer_parts() {
            (f, denominator) if *denominator == 1.into() => Ok(f.clone()),
            _ => Err(D::Error::custom("the coefficients must be integers")),
        }
    }
}

impl Serialize for QPoly {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.coefficients().iter().map(rational::to_text))
    }
}

impl<'de> Deserialize<'de> for QPoly {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |text: &String| {
            rational::from_text(text)
                .ok_or_else(|| D::Error::custom(format!("{text:?} is not a fraction")))
        };
        Vec::<String>::deserialize(deserializer)?.iter().map(read).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "RationalFunction")]
struct Quotient {
    numerator: QPoly,
    denominator: QPoly,
}

impl Serialize for RationalFunction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Quotient { numerator: self.numerator(), denominator: self.denominator() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RationalFunction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Quotient { numerator, denominator } = Quotient::deserialize(deserializer)?;
        Self::new(numerator, denominator).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Series")]
struct Truncated {
    polynomial: QPoly,
    precision: usize,
}

impl Serialize for Series {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Truncated { polynomial: self.polynomial().clone(), precision: self.precision() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Series {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Truncated { polynomial, precision } = Truncated::deserialize(deserializer)?;
        if polynomial.len() > precision {
            return Err(D::Error::custom("the series has terms past its precision"));
        }
        Ok(Self::new(polynomial, precision))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_str, to_string};

    use super::*;

    #[test]
    fn format_one_reads_and_writes() {
        let stored = r#"{"numerator":["0","1/2"],"denominator":["1","-1/4"]}"#;
        let f: RationalFunction = "2x/(4-x)".parse().unwrap();
        assert_eq!((to_string(&f).unwrap().as_str(), from_str(stored).ok()), (stored, Some(f)));
        assert_eq!(
            to_string(&from_str::<ZPoly>(r#"["-1","2","0"]"#).unwrap()).unwrap(),
            r#"["-1","2"]"#
        );
    }

    #[test]
    fn a_series_keeps_its_precision() {
        let (stored, f) = (r#"{"polynomial":["1","1/2"],"precision":4}"#, "1+x/2+O(x^4)");
        let f: Series = f.parse().unwrap();
        assert_eq!((to_string(&f).unwrap().as_str(), from_str(stored).ok()), (stored, Some(f)));
        assert!(from_str::<Series>(&stored.replace('4', "1")).is_err());
    }

    #[test]
    fn broken_invariants_are_refused() {
        assert!(from_str::<RationalFunction>(r#"{"numerator":["1"],"denominator":[]}"#).is_err());
        assert!(from_str::<QPoly>(r#"["1/0"]"#).is_err());
        assert!(from_str::<ZPoly>(r#"["1/2"]"#).is_err());
    }
}
