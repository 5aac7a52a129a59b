//! The serde forms of sequences and of lists of terms.

use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigRational, Context, RationalFunction, ZPoly};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::holonomic::Holonomic;
use crate::modular::CFiniteMod;
use crate::parametric::Sequence;
use crate::sequence::CFinite;
use crate::text::terms::Terms;

fn texts(numbers: &[BigRational]) -> Vec<String> {
    numbers.iter().map(rational::to_text).collect()
}

fn numbers<E: Error>(texts: &[String]) -> Result<Vec<BigRational>, E> {
    let numbers: Option<_> = texts.iter().map(|text| rational::from_text(text)).collect();
    numbers.ok_or_else(|| E::custom("expected an integer or a fraction such as \"-3/7\""))
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "CFinite", deny_unknown_fields)]
struct StoredSequence {
    offset: i64,
    signature: Vec<String>,
    initial: Vec<String>,
}

/// As `{"offset": 0, "signature": ["1", "1"], "initial": ["0", "1"]}`.
impl Serialize for CFinite {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (signature, initial) =
            (texts(&self.signature()), texts(&self.first_terms(self.complexity())));
        StoredSequence { offset: self.offset(), signature, initial }.serialize(serializer)
    }
}

/// As [`CFinite::from_recurrence`], so a rule that is not minimal is reduced.
impl<'de> Deserialize<'de> for CFinite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSequence { offset, signature, initial } = Deserialize::deserialize(deserializer)?;
        let sequence = Self::from_recurrence(numbers(&signature)?, numbers(&initial)?);
        Ok(sequence.map_err(Error::custom)?.with_offset(offset))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Holonomic", deny_unknown_fields)]
struct StoredHolonomic {
    offset: i64,
    coefficients: Vec<ZPoly>,
    initial: Vec<String>,
}

/// As `{"offset": 0, "coefficients": [["1"], ["0", "-1"]], "initial": ["1"]}`.
impl Serialize for Holonomic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (coefficients, initial) = (self.coefficients().to_vec(), texts(&self.initial()));
        StoredHolonomic { offset: self.offset(), coefficients, initial }.serialize(serializer)
    }
}

/// As [`Holonomic::from_recurrence`].
impl<'de> Deserialize<'de> for Holonomic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredHolonomic { offset, coefficients, initial } =
            Deserialize::deserialize(deserializer)?;
        let values = (offset..=i64::MAX).zip(numbers(&initial)?);
        Self::from_recurrence(coefficients, values).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sequence", deny_unknown_fields)]
struct StoredParametric {
    parameter: char,
    offset: i64,
    signature: Vec<RationalFunction>,
    initial: Vec<RationalFunction>,
}

/// As a [`CFinite`] with rational functions for numbers, and with the `parameter`.
impl Serialize for Sequence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (parameter, offset, signature) = (self.letter(), self.offset(), self.signature());
        let initial = self.terms_with(offset, self.complexity(), &Context::unlimited());
        let initial = initial.map_err(serde::ser::Error::custom)?;
        StoredParametric { parameter, offset, signature, initial }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sequence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredParametric::deserialize(deserializer)?;
        let sequence = Self::from_recurrence(stored.signature, stored.initial, stored.parameter);
        Ok(sequence.map_err(Error::custom)?.with_offset(stored.offset))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "CFiniteMod", deny_unknown_fields)]
struct StoredResidues {
    offset: i64,
    modulus: String,
    numerator: ZPoly,
    denominator: ZPoly,
}

/// As `{"offset": 0, "modulus": "9", "numerator": ["1"], "denominator": ["1", "7"]}`.
impl Serialize for CFiniteMod {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (above, below) = self.generating_function();
        let stored = StoredResidues {
            offset: self.offset(),
            modulus: integer::to_decimal(self.modulus()),
            numerator: above.clone(),
            denominator: below.clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CFiniteMod {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredResidues::deserialize(deserializer)?;
        let modulus = integer::from_digits(&stored.modulus)
            .ok_or_else(|| Error::custom("the modulus must be a whole number"))?;
        Self::new(stored.offset, modulus, &stored.numerator, &stored.denominator)
            .map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Terms", deny_unknown_fields)]
struct StoredTerms {
    offset: Option<i64>,
    values: Vec<String>,
}

/// As `{"offset": null, "values": ["1", "1/2"]}`.
impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredTerms { offset: self.offset(), values: texts(self.values()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Terms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTerms { offset, values } = Deserialize::deserialize(deserializer)?;
        Self::new(numbers(&values)?, offset).map_err(Error::custom)
    }
}
