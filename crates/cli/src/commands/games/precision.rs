//! Exact answers or certified decimals: which of them a command gives, and as what values.

use cfinite_games::Moments;
use cfinite_poly::{BigRational, Context, Interval, Limit};
use itertools::Itertools;
use num_traits::{ToPrimitive, Zero};

use crate::arguments::Argument;
use crate::failure::{Cause, Failure, Result, if_affordable};
use crate::report::{Format, Report, SIGNIFICANT_DIGITS, Value, counted};
use crate::setup::Setup;

/// How many times the quick budget one method may take before the other is tried.
const PATIENCE: u64 = 30;

/// The option that asks for decimals.
#[derive(Debug, clap::Args)]
pub struct Digits {
    /// Give certified decimals of D significant digits, which is far faster for large games
    #[arg(long, value_name = "D")]
    digits: Option<Argument>,
}

/// What the numbers of a report may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// Exact if that is quick.
    Automatic,
    Digits(u16),
}

/// One way to compute the numbers, under a budget.
pub struct Method {
    pub context: Context,
    /// The digits of the values; without them, they are fractions.
    digits: Option<u16>,
    uses_intervals: bool,
}

/// Raw and central moments from order 0, and the chance of the event that is given.
#[derive(Clone)]
pub struct MomentValues {
    pub chance: Value,
    pub raw: Vec<Value>,
    pub central: Vec<Value>,
}

impl Digits {
    pub fn is_given(&self) -> bool {
        self.digits.is_some()
    }

    pub fn precision(&self, setup: &Setup) -> Result<Precision> {
        match setup.optional::<i64>("--digits", &self.digits)?.map(u16::try_from) {
            Some(Ok(digits @ 1..)) => Ok(Precision::Digits(digits)),
            Some(_) => Err(Failure::new(format!("--digits: must be from 1 to {}", u16::MAX))),
            None if setup.style.format == Format::Text && !setup.style.full => {
                Ok(Precision::Automatic)
            }
            None => Ok(Precision::Exact),
        }
    }
}

impl Precision {
    /// What `compute` gives by the first method that the limits allow, and the digits of its
    /// values unless they are exact.
    pub fn compute<T>(
        self,
        setup: &Setup,
        compute: impl Fn(&Method) -> Result<T>,
    ) -> Result<(T, Option<u16>)> {
        let method = |context, digits, uses_intervals| Method { context, digits, uses_intervals };
        let (asked, digits) = match self {
            Self::Exact => {
                let found = compute(&method(setup.context.clone(), None, false));
                return Ok((found.map_err(hint_at_digits)?, None));
            }
            Self::Automatic => (None, SIGNIFICANT_DIGITS as u16),
            Self::Digits(digits) => (Some(digits), digits),
        };
        // Intervals are nearly always faster, but not for a small game that lasts for ages.
        let work = setup.quick().allowed(Limit::Work).saturating_mul(PATIENCE);
        let patient =
            setup.context.clone().limit(Limit::Work, work.min(setup.context.allowed(Limit::Work)));
        let quick = asked.is_none().then(|| method(setup.quick(), None, false));
        let tries = [method(patient.clone(), Some(digits), true), method(patient, asked, false)];
        for method in quick.into_iter().chain(tries) {
            if let Some(found) = if_affordable(compute(&method))? {
                return Ok((found, method.digits));
            }
        }
        match compute(&method(setup.context.clone(), Some(digits), true)) {
            Err(failure) if matches!(failure.cause(), Cause::Limit(_)) => {
                let exact = if_affordable(compute(&method(setup.context.clone(), asked, false)))?;
                Ok((exact.ok_or(failure)?, asked))
            }
            found => Ok((found?, Some(digits))),
        }
    }

    /// Says what decimals of so many `digits` are, if the report has any.
    pub fn explain(self, digits: Option<u16>, report: &mut Report) {
        let Some(digits) = digits else { return };
        let promise = format!(
            "certified to {}: each is wrong by less than one unit of its last",
            counted(digits.into(), "digit")
        );
        report.key("digits", usize::from(digits));
        report.say(match self {
            Self::Automatic => format!(
                "Exact fractions would take long, and --full insists on them. The decimals are \
                 {promise}."
            ),
            _ => format!("The decimals are {promise}."),
        });
    }
}

/// Points from a limit on an exact answer to decimals.
pub fn hint_at_digits(failure: Failure) -> Failure {
    match failure.cause() {
        Cause::Limit(_) => failure.hint("--digits 12 gives certified decimals, at far less cost"),
        _ => failure,
    }
}

impl Method {
    /// The digits to ask intervals for, unless the work is to be exact.
    pub fn certified(&self) -> Option<usize> {
        self.digits.filter(|_| self.uses_intervals).map(usize::from)
    }

    /// The same method under another budget.
    pub fn under(&self, context: Context) -> Self {
        Self { context, ..*self }
    }

    /// Numbers as the values of a report.
    pub fn value<T: Figures>(&self, numbers: T) -> Result<T::Values> {
        numbers.values(self.digits)
    }

    /// As [`value`](Self::value), for the result of exact or certified work.
    pub fn values<T: Figures>(&self, found: Result<T, cfinite_games::Error>) -> Result<T::Values> {
        self.value(found?)
    }
}

/// Numbers, alone or within lists, of which a report makes values.
pub trait Figures {
    type Values;

    fn values(self, digits: Option<u16>) -> Result<Self::Values>;
}

impl Figures for BigRational {
    type Values = Value;

    fn values(self, digits: Option<u16>) -> Result<Value> {
        match digits {
            Some(_) => Interval::from(self).values(digits),
            None => Ok(Value::Measure(self)),
        }
    }
}

impl Figures for Interval {
    type Values = Value;

    fn values(self, digits: Option<u16>) -> Result<Value> {
        Ok(Value::Decimal(self.decimal(digits.map_or(SIGNIFICANT_DIGITS, usize::from))?))
    }
}

impl<T: Figures> Figures for Vec<T> {
    type Values = Vec<T::Values>;

    fn values(self, digits: Option<u16>) -> Result<Self::Values> {
        self.into_iter().map(|item| item.values(digits)).try_collect()
    }
}

impl<T: Figures> Figures for Option<T> {
    type Values = Option<T::Values>;

    fn values(self, digits: Option<u16>) -> Result<Self::Values> {
        self.map(|item| item.values(digits)).transpose()
    }
}

impl<Name, T: Figures> Figures for (Name, T) {
    type Values = (Name, T::Values);

    fn values(self, digits: Option<u16>) -> Result<Self::Values> {
        Ok((self.0, self.1.values(digits)?))
    }
}

impl<T: Figures<Values = Value> + Clone> Figures for Moments<T> {
    type Values = MomentValues;

    fn values(self, digits: Option<u16>) -> Result<MomentValues> {
        Ok(MomentValues {
            chance: self.chance().clone().values(digits)?,
            raw: self.raw().values(digits)?,
            central: self.central().values(digits)?,
        })
    }
}

/// Asks a length or a race by a method: `ask!(method, length.exact_with / certified(arguments))`.
#[macro_export]
macro_rules! __ask {
    ($method:expr, $game:ident . $exact:ident / $certified:ident ( $($argument:expr),* )) => {
        match $method.certified() {
            Some(digits) => $method
                .values($game.certified_with(digits, &$method.context).$certified($($argument),*)),
            None => $method.values($game.$exact($($argument,)* &$method.context)),
        }
    };
}

pub(super) use __ask as ask;

/// A value as a float, for a chart; none unless it is a finite number.
pub fn rounded(value: &Value) -> Option<f64> {
    let float = match value {
        Value::Measure(number) => number.to_f64(),
        Value::Decimal(decimal) => decimal.parse().ok(),
        _ => None,
    };
    float.filter(|float| float.is_finite())
}

/// Whether a value is exactly 0, which a certified decimal shows as such.
pub fn is_zero(value: &Value) -> bool {
    match value {
        Value::Measure(number) => number.is_zero(),
        Value::Decimal(decimal) => decimal.chars().all(|c| matches!(c, '0' | '.')),
        _ => false,
    }
}
