//! The serde form of a sequence: its offset, signature and starting values.

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::sequence::CFinite;

#[derive(Serialize, Deserialize)]
#[serde(rename = "CFinite", deny_unknown_fields)]
struct Form {
    offset: i64,
    signature: Vec<String>,
    initial: Vec<String>,
}

/// As `{"offset": 0, "signature": ["1", "1"], "initial": ["0", "1"]}`.
impl Serialize for CFinite {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let signature = self.signature().iter().map(rational::to_text).collect();
        let initial = self.first_terms(self.complexity()).iter().map(rational::to_text).collect();
        Form { offset: self.offset(), signature, initial }.serialize(serializer)
    }
}

/// As [`CFinite::from_recurrence`], so a rule that is not minimal is reduced.
impl<'de> Deserialize<'de> for CFinite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Form { offset, signature, initial } = Form::deserialize(deserializer)?;
        let numbers = |texts: Vec<String>| {
            let values: Option<Vec<BigRational>> =
                texts.iter().map(|t| rational::from_text(t)).collect();
            values.ok_or_else(|| {
                D::Error::custom("expected an integer or a fraction such as \"-3/7\"")
            })
        };
        let sequence = Self::from_recurrence(numbers(signature)?, numbers(initial)?);
        Ok(sequence.map_err(D::Error::custom)?.with_offset(offset))
    }
}
