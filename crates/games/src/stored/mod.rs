//! The `serde` forms of rules. Reading goes through the constructors, and so checks what they do.

mod board;

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::chain::Chain;
use crate::first_to::{FirstTo, Regime, WinBy};
use crate::pile::PileGame;
use crate::pile::symbolic::{SymbolicPileGame, SymbolicSteps};
use crate::rules::board::{Floor, Overshoot};
use crate::rules::steps::{Step, Steps};
use crate::subtraction::{Play, SubtractionGame};

/// A whole number, as a decimal string.
struct Decimal(u64);

/// A chance, as a string such as `3/5`.
struct Fraction(BigRational);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PileGameForm<Law> {
    steps: Law,
    target: Decimal,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ChainForm {
    ends: Vec<String>,
    moves: Vec<(String, Vec<(String, Fraction)>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstToForm {
    target: Decimal,
    regime: RegimeForm,
    score: [Decimal; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WinByForm {
    target: Decimal,
    lead: Decimal,
    chance: Fraction,
    score: [Decimal; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RegimeForm {
    Constant(Fraction),
    Polya([Decimal; 2]),
    AntiOkCorral,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SubtractionForm {
    takes: Vec<Decimal>,
    play: Play,
}

/// Implements both traits by a conversion to `$form` and a fallible one back.
macro_rules! through {
    ($type:ty, $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, Box<dyn std::error::Error>> = $read;
                read(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

through!(Decimal, String, |number| number.0.to_string(), |text| Ok(Self(text.parse()?)));
through!(Fraction, String, |chance| rational::to_text(&chance.0), |text| {
    Ok(Self(rational::from_text(&text).ok_or(format!("`{text}` is not a fraction"))?))
});
through!(Step, String, Self::to_string, |text| Ok(text.parse()?));
through!(Steps, String, Self::to_string, |text| Ok(text.parse()?));
through!(SymbolicSteps, String, Self::to_string, |text| Ok(text.parse()?));
through!(Floor, String, Self::to_string, |text| Ok(text.parse()?));
through!(Overshoot, String, Self::to_string, |text| Ok(text.parse()?));

through!(
    PileGame,
    PileGameForm<Steps>,
    |game| PileGameForm { steps: game.steps().clone(), target: Decimal(game.target()) },
    |form| Ok(Self::new(form.steps, form.target.0)?)
);

through!(
    SymbolicPileGame,
    PileGameForm<SymbolicSteps>,
    |game| PileGameForm { steps: game.steps().clone(), target: Decimal(game.target()) },
    |form| Ok(Self::new(form.steps, form.target.0)?)
);

through!(
    Chain,
    ChainForm,
    |chain| {
        let written = |(to, chance): (&str, _)| (to.to_owned(), Fraction(chance));
        let rows = chain.moves().into_iter();
        let rows = rows.map(|(state, row)| (state.into(), row.into_iter().map(written).collect()));
        ChainForm { ends: chain.ends().to_vec(), moves: rows.collect() }
    },
    |form| {
        let read = |row: Vec<(String, Fraction)>| row.into_iter().map(|(to, it)| (to, it.0));
        Ok(Self::new(form.ends, form.moves.into_iter().map(|(state, row)| (state, read(row))))?)
    }
);

through!(
    FirstTo,
    FirstToForm,
    |game| FirstToForm {
        target: Decimal(game.target()),
        regime: match &game.regime {
            Regime::Constant(chance) => RegimeForm::Constant(Fraction(chance.0.clone())),
            Regime::Polya(balls) => RegimeForm::Polya(balls.map(Decimal)),
            Regime::AntiOkCorral => RegimeForm::AntiOkCorral,
        },
        score: <[u64; 2]>::from(game.score()).map(Decimal),
    },
    |form| {
        let fresh = match form.regime {
            RegimeForm::Constant(chance) => Self::constant(form.target.0, chance.0),
            RegimeForm::Polya([first, second]) => Self::polya(form.target.0, first.0, second.0),
            RegimeForm::AntiOkCorral => Self::anti_ok_corral(form.target.0),
        };
        Ok(fresh?.with_score(form.score[0].0, form.score[1].0)?)
    }
);

through!(
    WinBy,
    WinByForm,
    |game| WinByForm {
        target: Decimal(game.target()),
        lead: Decimal(game.lead()),
        chance: Fraction(game.chance().clone()),
        score: <[u64; 2]>::from(game.score()).map(Decimal),
    },
    |form| {
        let fresh = Self::new(form.target.0, form.lead.0, form.chance.0)?;
        Ok(fresh.with_score(form.score[0].0, form.score[1].0)?)
    }
);

through!(
    SubtractionGame,
    SubtractionForm,
    |game| SubtractionForm {
        takes: game.takes().iter().copied().map(Decimal).collect(),
        play: game.play(),
    },
    |form| Ok(Self::new(form.takes.into_iter().map(|take| take.0), form.play)?)
);
