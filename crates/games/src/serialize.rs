//! The `serde` forms of rules. Reading goes through the constructors, and so checks what they do.

use cfinite_poly::kernel::rational;
use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Board, Overshoot};
use crate::chain::Chain;
use crate::pile::PileGame;
use crate::steps::{Step, Steps};

/// A target or a square, as a decimal string.
struct Square(u64);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PileGameForm {
    steps: Steps,
    target: Square,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardForm {
    steps: Steps,
    target: Square,
    overshoot: Overshoot,
    jumps: Vec<(Square, Square)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ChainForm {
    ends: Vec<String>,
    moves: Vec<(String, Vec<(String, String)>)>,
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

through!(Square, String, |square| square.0.to_string(), |text| Ok(Self(text.parse()?)));
through!(Step, String, Self::to_string, |text| Ok(text.parse()?));
through!(Steps, String, Self::to_string, |text| Ok(text.parse()?));
through!(Overshoot, String, Self::to_string, |text| Ok(text.parse()?));

through!(
    PileGame,
    PileGameForm,
    |game| PileGameForm { steps: game.steps().clone(), target: Square(game.target()) },
    |form| Ok(Self::new(form.steps, form.target.0)?)
);

through!(
    Board,
    BoardForm,
    |board| BoardForm {
        steps: board.steps().clone(),
        target: Square(board.target()),
        overshoot: board.overshoot(),
        jumps: board.jumps().into_iter().map(|(from, to)| (Square(from), Square(to))).collect(),
    },
    |form| {
        let jumps = form.jumps.into_iter().map(|(from, to)| (from.0, to.0));
        Ok(Self::new(form.steps, form.target.0).with_overshoot(form.overshoot).with_jumps(jumps)?)
    }
);

through!(
    Chain,
    ChainForm,
    |chain| {
        let written = |(to, chance): (&str, _)| (to.to_owned(), rational::to_text(&chance));
        let rows = chain.moves().into_iter();
        let rows = rows.map(|(state, row)| (state.into(), row.into_iter().map(written).collect()));
        ChainForm { ends: chain.ends().to_vec(), moves: rows.collect() }
    },
    |form| {
        let read = |(to, text): (String, String)| match rational::from_text(&text) {
            Some(chance) => Ok((to, chance)),
            None => Err(format!("`{text}` is not a fraction")),
        };
        let mut moves: Vec<(String, Vec<_>)> = Vec::new();
        for (state, row) in form.moves {
            moves.push((state, row.into_iter().map(read).try_collect()?));
        }
        Ok(Self::new(form.ends, moves)?)
    }
);
