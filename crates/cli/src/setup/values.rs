//! The numbers that options give.

use std::fmt::Display;

use cfinite_poly::{BigInt, BigRational, Limit, parse_number_with};
use num_traits::Bounded;

use super::Setup;
use crate::arguments::Argument;
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;

/// Bytes for reading a machine integer, so that `9^9^9` is out of range before it is computed.
const MACHINE_INTEGER_MEMORY: u64 = 1 << 20;

impl Setup {
    /// The value of the option `name`, such as `2/3` or `0.6`.
    pub fn number(&self, name: &str, text: &str) -> Result<BigRational> {
        Input::typed(text)
            .parse(|text| parse_number_with(text, &self.context))
            .map_err(|f| f.about(name))
    }

    /// The value of the option `name`, such as `10^18 + 9`.
    pub fn big_integer(&self, name: &str, text: &str) -> Result<BigInt> {
        let number = self.number(name, text)?;
        if !number.is_integer() {
            return Err(Failure::new(format!("{name}: {text} is not a whole number")));
        }
        Ok(number.into_raw().0)
    }

    /// As [`big_integer`](Self::big_integer), within the range of a machine integer.
    pub fn integer<T: Machine>(&self, name: &str, text: &str) -> Result<T> {
        let context = self.context.clone().limit(Limit::Memory, MACHINE_INTEGER_MEMORY);
        let value = match (Self { context, ..*self }).big_integer(name, text) {
            Err(failure) if matches!(failure.cause(), Cause::Limit(Limit::Memory)) => None,
            value => T::try_from(value?).ok(),
        };
        value.ok_or_else(|| {
            let (least, most) = (T::min_value(), T::max_value());
            Failure::new(format!("{name}: {text} is not between {least} and {most}"))
        })
    }

    /// As [`integer`](Self::integer), for an option that may be absent.
    pub fn optional<T: Machine>(&self, name: &str, text: &Option<Argument>) -> Result<Option<T>> {
        text.as_ref().map(|text| self.integer(name, text)).transpose()
    }
}

/// A machine integer.
pub trait Machine: TryFrom<BigInt> + Bounded + Display {}

impl<T: TryFrom<BigInt> + Bounded + Display> Machine for T {}
