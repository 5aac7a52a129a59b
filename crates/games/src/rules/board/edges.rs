//! What happens at the two ends of a track.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// What a step past the target does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overshoot {
    /// It ends the game.
    #[default]
    Win,
    /// It is lost, and the player stays.
    Stay,
    /// It goes back from the target by the excess.
    Bounce,
    /// It goes round: the squares below the target form a loop in both directions, with no end.
    Wrap,
}

/// What a step to 0 or below does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Floor {
    /// It stops on 0, and play goes on.
    #[default]
    Stay,
    /// It ends the game as `ruin`. The other end is then called `win`.
    Ruin,
}

/// The rule among `rules` that `text` names.
fn named<Rule: Copy + fmt::Display>(rules: &[Rule], text: &str, choice: &str) -> Result<Rule> {
    let rule = rules.iter().find(|rule| rule.to_string().eq_ignore_ascii_case(text.trim()));
    rule.copied().ok_or_else(|| Error::InvalidBoard(format!("{choice}, not `{text}`")))
}

impl fmt::Display for Overshoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Stay => "stay",
            Self::Bounce => "bounce",
            Self::Wrap => "wrap",
        })
    }
}

impl FromStr for Overshoot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rules = [Self::Win, Self::Stay, Self::Bounce, Self::Wrap];
        named(
            &rules,
            text,
            "overshoot is `win`, `stay` (the target needs an exact throw), `bounce` or `wrap`",
        )
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stay => "stay",
            Self::Ruin => "ruin",
        })
    }
}

impl FromStr for Floor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named(&[Self::Stay, Self::Ruin], text, "the floor is `stay` or `ruin`")
    }
}
