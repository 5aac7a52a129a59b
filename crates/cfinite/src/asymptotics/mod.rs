//! The term that leads a sequence, with its constant.
//!
//! For a C-finite sequence it is a residue, and certified. For a holonomic one its shape is that of
//! a formal solution of the rule, and its constant is estimated from far terms.

mod dominant;
mod estimate;
mod formal;
mod residue;
#[cfg(test)]
mod tests;

use std::fmt;

use cfinite_poly::kernel::{Math, Typesetter, rational};
use cfinite_poly::{BigRational, Notation};

use crate::disc::Disc;
use crate::error::{Error, Result};

/// A fraction is written out if it takes no more bits than this, or than the digits asked for.
const SHORT_FRACTION_BITS: f64 = 128.0;
/// A number beyond 2 to this power, or to its negative, is never written out in full.
const LONGEST_EXPONENT_BITS: f64 = 65_536.0;

/// a(n) ~ constant·n!^factorial_power·base^n·n^power·exp(sqrt_exponent·√n): the quotient of the
/// two sides tends to 1.
///
/// Each number is a fraction such as `-3/2`, or a decimal such as `1.83928675521` or `2.50e-7`.
/// `Display` writes the right side, without the factors that are 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Asymptotics {
    constant: String,
    factorial_power: String,
    base: String,
    power: String,
    sqrt_exponent: String,
    is_certified: bool,
}

impl Asymptotics {
    /// The constant factor, which is not zero.
    pub fn constant(&self) -> &str {
        &self.constant
    }

    /// The power of n!.
    pub fn factorial_power(&self) -> &str {
        &self.factorial_power
    }

    /// The base of the nth power. It is negative if the signs alternate.
    pub fn base(&self) -> &str {
        &self.base
    }

    /// The power of n.
    pub fn power(&self) -> &str {
        &self.power
    }

    /// The factor of √n in the exponent.
    pub fn sqrt_exponent(&self) -> &str {
        &self.sqrt_exponent
    }

    /// Whether it is proved, with each decimal wrong by less than one unit of its last digit.
    /// Otherwise it is an estimate.
    pub fn is_certified(&self) -> bool {
        self.is_certified
    }

    /// The right side as a formula in n. [`Notation::Text`] is what `Display` writes.
    pub fn format(&self, notation: Notation) -> String {
        let (set, n) = (Typesetter(notation), || Math::atom("n"));
        let number = |text: &str| written(text, notation);
        let factorial = Math::atom(match notation {
            Notation::Sage | Notation::Sympy => "factorial(n)",
            _ => "n!",
        });
        let exponent = set.product([number(&self.sqrt_exponent), set.sqrt(&n())]);
        let exponential = Math::atom(match notation {
            _ if self.sqrt_exponent == "0" => "1".into(),
            Notation::Latex => format!("e^{{{exponent}}}"),
            Notation::Mathematica => format!("Exp[{exponent}]"),
            _ => format!("exp({exponent})"),
        });
        let factors = [
            number(&self.constant),
            set.power(factorial, number(&self.factorial_power)),
            set.power(number(&self.base), n()),
            set.power(n(), number(&self.power)),
            exponential,
        ];
        set.product(factors).to_string()
    }
}

impl fmt::Display for Asymptotics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

fn written(number: &str, notation: Notation) -> Math {
    if let Some(fraction) = rational::from_text(number) {
        return Typesetter(notation).number(&fraction);
    }
    match number.strip_prefix('-') {
        Some(magnitude) => decimal_atom(magnitude, notation).negated(),
        None => decimal_atom(number, notation),
    }
}

/// A positive decimal, in brackets if it has an exponent.
pub fn decimal_atom(decimal: &str, notation: Notation) -> Math {
    Math::atom(match (decimal.split_once('e'), notation) {
        (Some((digits, exponent)), Notation::Latex) => {
            format!("({digits} \\cdot 10^{{{exponent}}})")
        }
        (Some((digits, exponent)), Notation::Mathematica) => format!("({digits}*^{exponent})"),
        (Some(_), _) => format!("({decimal})"),
        (None, _) => decimal.into(),
    })
}

/// The bits that so many `digits` take, and some more so that the last is nearly always the nearest.
fn bits_for(digits: usize) -> Result<f64> {
    if digits == 0 {
        return Err(Error::InvalidArgument("asymptotics need at least one digit"));
    }
    Ok((digits as f64 + 4.0) * std::f64::consts::LOG2_10)
}

/// A real number to so many `digits`, or as many as are certain. It never looks like an integer.
fn decimal(value: &Disc, digits: usize) -> Result<String> {
    if value.log2().abs() > LONGEST_EXPONENT_BITS {
        // Moved to about 10^−600 it is still written with an exponent, which then moves back.
        let places = (value.log2() * std::f64::consts::LOG10_2) as i128 + 600;
        let scale = Disc::integer(10, value.accuracy().min(4 * digits as u64) + 256);
        let scale = if places < 0 { scale } else { scale.recip().expect("it is 10") };
        let count = u64::try_from(places.unsigned_abs()).map_err(|_| Error::IndexOverflow)?;
        let text = decimal(&(value * &scale.pow(count)), digits)?;
        let (mantissa, exponent) = text.split_once('e').expect("the number is small");
        return Ok(format!(
            "{mantissa}e{}",
            exponent.parse::<i128>().expect("an exponent") + places
        ));
    }
    let interval = value.real_parts();
    let text = interval.decimal(digits.min(interval.digits()))?;
    Ok(if text.contains(['.', 'e']) { text } else { text + "." })
}

/// A fraction as it is, or as a decimal if it is long.
fn fraction(value: &BigRational, digits: usize) -> Result<String> {
    let bits = bits_for(digits)?;
    if rational::size(value) <= SHORT_FRACTION_BITS.max(bits) {
        return Ok(rational::to_text(value));
    }
    decimal(&Disc::fraction(value, 2 * bits as u64), digits)
}
