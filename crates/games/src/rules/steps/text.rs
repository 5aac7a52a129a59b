//! Reading and writing laws.

use std::fmt;
use std::str::FromStr;

use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigRational, Context, Error as Algebra, Limit, parse_number_with};
use itertools::Itertools;
use num_traits::{One, ToPrimitive};

use super::{Step, Steps};
use crate::error::{Error, Result};

/// A game multiplies its chances thousands of times, so a power such as `9^9^9` in a law gets only
/// this share of the memory limit, and is refused before it is computed.
const NUMBER_MEMORY_SHARE: u64 = 4096;

impl Steps {
    /// Reads a law, as `FromStr` does, under a context.
    ///
    /// # Errors
    /// [`Error::InvalidSteps`] names what cannot be read; otherwise as [`new`](Self::new).
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        let text = without_brackets(text);
        if let Some((count, faces)) = read_dice(text) {
            return Self::dice_with(count, faces, context);
        }
        let items = text.split_terminator(',');
        if !text.contains(':') {
            let steps: Vec<Step> = items.map(|item| read_step(item, context)).try_collect()?;
            return Self::uniform(steps);
        }
        let read_pair = |item: &str| match item.split_once(':') {
            Some((step, chance)) => Ok((read_step(step, context)?, read_chance(chance, context)?)),
            None => Err(Error::InvalidSteps(format!(
                "the step `{}` has no chance: give one for every step, or for none",
                item.trim()
            ))),
        };
        Self::new(items.map(read_pair).collect::<Result<Vec<_>>>()?)
    }
}

/// A law without the spaces, and the pair of braces or square brackets, around it.
pub(crate) fn without_brackets(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('{', '}'), ('[', ']')].into_iter().find_map(inside).unwrap_or(text).trim()
}

/// Reads `d6` or `2d6`. Numbers past 2^64 saturate, for the limits to refuse.
fn read_dice(text: &str) -> Option<(u64, u64)> {
    let number = |digits: &str| {
        let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        valid.then(|| digits.parse().unwrap_or(u64::MAX))
    };
    let (count, faces) = text.split_once(['d', 'D'])?;
    Some((if count.is_empty() { 1 } else { number(count)? }, number(faces)?))
}

/// The number that `text` spells, if it spells one. Only limits are errors.
fn read_number(text: &str, context: &Context) -> Result<Option<BigRational>> {
    let allowed = context.allowed(Limit::Memory);
    let share = allowed.min(allowed / NUMBER_MEMORY_SHARE + 64 * text.len() as u64);
    match parse_number_with(text, &context.clone().limit(Limit::Memory, share)) {
        Err(error @ (Algebra::Limit { .. } | Algebra::Cancelled)) => Err(error.into()),
        result => Ok(result.ok()),
    }
}

fn read_step(text: &str, context: &Context) -> Result<Step> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("reset") {
        return Ok(Step::Reset);
    }
    // `1 -1` is a list that lacks its comma and `1-6` a range; neither is meant as a difference.
    let is_sum = |(a, b): (char, char)| (a.is_ascii_digit() || a == ' ') && "+-−".contains(b);
    let is_number = !text.chars().tuple_windows().any(is_sum);
    let number = if is_number { read_number(text, context)? } else { None };
    let change = number.filter(BigRational::is_integer).and_then(|n| n.numer().to_i64());
    change.map(Step::Move).ok_or_else(|| {
        Error::InvalidSteps(format!(
            "`{text}` is not a step: write whole numbers below 2^63 in size or `reset`, \
             separated by commas, or one throw such as `2d6`"
        ))
    })
}

pub(crate) fn read_chance(text: &str, context: &Context) -> Result<BigRational> {
    read_number(text, context)?.ok_or_else(|| {
        let text = text.trim();
        Error::InvalidSteps(format!("`{text}` is not a chance: write a fraction or a decimal"))
    })
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_step(text, &Context::new())
    }
}

impl FromStr for Steps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Context::new())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reset => f.pad("reset"),
            Self::Move(change) => change.fmt(f),
        }
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.weights.iter().all(|(_, weight)| weight.is_one()) {
            return f.pad(&self.weights.iter().map(|(step, _)| step).join(","));
        }
        let pair = |(step, chance)| format!("{step}:{}", rational::to_text(&chance));
        f.pad(&self.chances().into_iter().map(pair).join(","))
    }
}
