//! Reading and writing laws.

use std::fmt;
use std::str::FromStr;

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Error as Algebra, Limit, parse_number_with};
use itertools::Itertools;
use num_traits::{One, ToPrimitive};

use super::dice::Throw;
use super::{Step, Steps, check_chance, weights_of_turn};
use crate::cost;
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
        let texts = text.split_terminator(',');
        if !text.contains(':') {
            let items: Vec<Item> = texts.map(|it| Item::read(it, context)).try_collect()?;
            let weights = items.iter().map(Item::length).collect();
            return mixture(items, weights, context);
        }
        let read_pair = |item: &str| match item.split_once(':') {
            Some((item, chance)) => Ok((Item::read(item, context)?, read_chance(chance, context)?)),
            None => Err(Error::InvalidSteps(format!(
                "the step `{}` has no chance: give one for every step, or for none",
                item.trim()
            ))),
        };
        let (items, chances): (_, Vec<_>) = texts.map(read_pair).collect::<Result<_>>()?;
        chances.iter().try_for_each(check_chance)?;
        mixture(items, weights_of_turn(&chances)?.0, context)
    }
}

/// What stands between two commas of a law, without its chance.
enum Item {
    Step(Step),
    /// The first and the last of several steps.
    Range(i64, i64),
    Throw(Throw),
}

impl Item {
    fn read(text: &str, context: &Context) -> Result<Self> {
        let text = text.trim();
        if let Some(throw) = Throw::read(text)? {
            return Ok(Self::Throw(throw));
        }
        let Some((first, last)) = text.split_once("..") else {
            return read_step(text, context).map(Self::Step);
        };
        // A third dot is no decimal point, and Rust's `..=` means the same.
        let last = last.strip_prefix(['.', '=']).unwrap_or(last);
        match [first, last].map(|end| read_step(end, context)) {
            [Ok(Step::Move(first)), Ok(Step::Move(last))] if first <= last => {
                Ok(Self::Range(first, last))
            }
            [Err(limit @ Error::Algebra(_)), _] | [_, Err(limit @ Error::Algebra(_))] => Err(limit),
            _ => Err(Error::InvalidSteps(format!(
                "`{text}` is not a range: write two whole numbers, the smaller first, as in `1..6`"
            ))),
        }
    }

    /// How many items of a list it stands for.
    fn length(&self) -> BigInt {
        match self {
            Self::Range(first, last) => BigInt::from(last.abs_diff(*first)) + 1,
            _ => BigInt::one(),
        }
    }
}

/// The law that picks one of the `items` in proportion to the `weights`.
fn mixture(items: Vec<Item>, weights: Vec<BigInt>, context: &Context) -> Result<Steps> {
    let (mut steps, mut throws) = (Vec::new(), Vec::new());
    for (item, weight) in items.into_iter().zip(weights) {
        match item {
            Item::Step(step) => steps.push((step, weight)),
            Item::Range(first, last) => throws.push((Throw::of_range(first, last), weight)),
            Item::Throw(throw) => throws.push((throw, weight)),
        }
    }
    let sums: f64 = throws.iter().map(|(throw, _)| throw.span()).sum();
    context.check(Limit::Degree, sums - 1.0)?;
    context.admit(throws.iter().map(|(throw, _)| throw.cost()).sum())?;
    let is_alone = steps.is_empty() && throws.len() == 1;
    let (mut laws, mut common) = (Vec::new(), BigInt::one());
    for (throw, weight) in throws {
        let law = throw.law(context)?;
        if is_alone {
            return Ok(law);
        }
        common = integer::lcm(&common, &law.total);
        let bits = common.bits() + weight.bits();
        context.admit(cost::throw(sums + steps.len() as f64, bits as f64, 1.0))?;
        laws.push((law, weight));
    }
    steps.iter_mut().for_each(|(_, weight)| *weight = integer::mul(weight, &common));
    for (law, weight) in laws {
        let unit = integer::mul(&weight, &integer::div(&common, &law.total));
        steps.extend(law.weights.iter().map(|(step, ways)| (*step, integer::mul(ways, &unit))));
    }
    Steps::from_weights(steps)
}

/// A law without the spaces, and the pair of braces or square brackets, around it.
pub(crate) fn without_brackets(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('{', '}'), ('[', ']')].into_iter().find_map(inside).unwrap_or(text).trim()
}

/// The number that `text` spells, if it spells one. Only limits are errors.
pub(crate) fn read_number(text: &str, context: &Context) -> Result<Option<BigRational>> {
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
             a range such as `1..6` or a throw such as `2d6+1`, separated by commas"
        ))
    })
}

/// A number or a percentage. It may lie outside 0 to 1.
pub fn read_chance(text: &str, context: &Context) -> Result<BigRational> {
    let text = text.trim();
    let (number, whole) = text.strip_suffix('%').map_or((text, 1), |number| (number, 100));
    let chance = read_number(number, context)?.ok_or_else(|| {
        let forms = "write a fraction, a decimal or a percentage";
        Error::InvalidSteps(format!("`{text}` is not a chance: {forms}"))
    })?;
    Ok(rational::quotient(&chance, &BigInt::from(whole).into()))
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
