//! The serialised form of a match.

use cfinite_poly::kernel::rational;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::model::{FirstTo, Regime};

#[derive(Serialize, Deserialize)]
struct Stored {
    target: String,
    regime: StoredRegime,
    score: [String; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredRegime {
    Constant(String),
    Polya([String; 2]),
    AntiOkCorral,
}

impl Serialize for FirstTo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let texts = |pair: [u64; 2]| pair.map(|count| count.to_string());
        let regime = match &self.regime {
            Regime::Constant(chance) => StoredRegime::Constant(rational::to_text(&chance.0)),
            Regime::Polya(balls) => StoredRegime::Polya(texts(*balls)),
            Regime::AntiOkCorral => StoredRegime::AntiOkCorral,
        };
        let (target, score) = (self.target().to_string(), texts(self.score().into()));
        Stored { target, regime, score }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FirstTo {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { target, regime, score } = Stored::deserialize(deserializer)?;
        let count = |text: &str| text.parse::<u64>().map_err(D::Error::custom);
        let target = count(&target)?;
        let fresh = match regime {
            StoredRegime::Constant(chance) => {
                let chance = rational::from_text(&chance);
                Self::constant(target, chance.ok_or(D::Error::custom("expected a fraction"))?)
            }
            StoredRegime::Polya([a, b]) => Self::polya(target, count(&a)?, count(&b)?),
            StoredRegime::AntiOkCorral => Self::anti_ok_corral(target),
        };
        let (first, second) = (count(&score[0])?, count(&score[1])?);
        fresh.and_then(|fresh| fresh.with_score(first, second)).map_err(D::Error::custom)
    }
}
