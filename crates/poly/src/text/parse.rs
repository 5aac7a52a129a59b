//! Evaluating an expression in one variable as a rational function.

use std::f64::consts::LOG10_2;
use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use crate::arith::rational;
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::{Error, Limit, Result};
use crate::rings::qpoly::QPoly;
use crate::rings::rational_function::{RationalFunction, afford_combining};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::text::syntax::{self, Kind, Node, fault};

impl RationalFunction {
    /// Reads a formula in x, as [`FromStr`] does, under a context.
    ///
    /// It may use `+ - * / ^ **`, brackets, exact decimals and implied products: `x(1+2x)/(1-x)^2`.
    ///
    /// # Errors
    /// [`Error::Parse`], with the place, for anything else, for a division by zero, and for an
    /// implied product after `/`, which is ambiguous; [`Error::Limit`] if it is too large.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        evaluate(&syntax::parse(text, &|_| false, context)?, Some("x"), context)
    }
}

impl QPoly {
    /// Reads a polynomial as [`RationalFunction::parse_with`] does, and refuses other functions.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        let f = RationalFunction::parse_with(text, context)?;
        if f.integer_parts().1.len() > 1 {
            return Err(fault(&(0..text.len()), "this is not a polynomial: x is in a denominator"));
        }
        Ok(f.numerator())
    }
}

impl ZPoly {
    /// Reads a polynomial as [`QPoly::parse_with`] does, and refuses fractional coefficients.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        match QPoly::parse_with(text, context)?.integer_parts() {
            (f, denominator) if denominator.is_one() => Ok(f.clone()),
            _ => Err(fault(&(0..text.len()), "the coefficients must be integers")),
        }
    }
}

macro_rules! from_str {
    ($($type:ty),*) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Self::parse_with(text, &Context::new())
            }
        }
    )*};
}

from_str!(ZPoly, QPoly, RationalFunction);

/// Reads a constant such as `-3/7`, `0.25`, `1e18` or `10^18 + 9`, exactly.
///
/// # Errors
/// As [`RationalFunction::parse_with`].
pub fn parse_number(text: &str) -> Result<BigRational> {
    parse_number_with(text, &Context::new())
}

/// [`parse_number`] under a context.
pub fn parse_number_with(text: &str, context: &Context) -> Result<BigRational> {
    constant(&syntax::parse(text, &|_| false, context)?, context)
}

/// The value of an expression without variables.
pub fn constant(node: &Node, context: &Context) -> Result<BigRational> {
    Ok(as_constant(&evaluate(node, None, context)?).expect("there is no variable"))
}

fn as_constant(f: &RationalFunction) -> Option<BigRational> {
    let (above, below) = f.integer_parts();
    (above.len() <= 1 && below.len() == 1)
        .then(|| BigRational::new_raw(above.coefficient(0).clone(), below.coefficient(0).clone()))
}

/// The value of an expression in at most one variable.
pub fn evaluate(
    node: &Node,
    variable: Option<&str>,
    context: &Context,
) -> Result<RationalFunction> {
    Ok(Evaluator { variable, context }.evaluate(node)?.expand())
}

/// x^`shift`·`function`. Keeping the power apart lets a long sum of monomials take linear time.
struct Shifted {
    shift: i64,
    function: RationalFunction,
}

impl Shifted {
    fn expand(self) -> RationalFunction {
        if self.shift == 0 {
            return self.function;
        }
        let power =
            RationalFunction::from(ZPoly::one().shifted(self.shift.unsigned_abs() as usize));
        if self.shift < 0 { self.function / power } else { self.function * power }
    }
}

struct Evaluator<'a> {
    variable: Option<&'a str>,
    context: &'a Context,
}

impl Evaluator<'_> {
    fn evaluate(&self, node: &Node) -> Result<Shifted> {
        match &node.kind {
            Kind::Number(value) => self.shifted(0.0, RationalFunction::constant(value)),
            Kind::Name(name) if Some(*name) == self.variable => {
                self.shifted(1.0, RationalFunction::one())
            }
            Kind::Name(name) | Kind::Call(name, _) => {
                let hint = self
                    .variable
                    .map_or("expected a number".into(), |v| format!("the variable is {v}"));
                Err(fault(&node.span, format!("unknown name '{name}': {hint}")))
            }
            Kind::Sum(terms) => self.sum(terms),
            Kind::Product(factors) => self.product(factors),
            Kind::Power(pair) => self.power(&pair[0], &pair[1]),
            _ => Err(fault(&node.span, "expected a formula, not a list or an equation")),
        }
    }

    fn shifted(&self, shift: f64, function: RationalFunction) -> Result<Shifted> {
        self.context.check(Limit::Degree, shift.abs())?;
        Ok(Shifted { shift: shift as i64, function })
    }

    fn sum(&self, terms: &[(bool, Node)]) -> Result<Shifted> {
        let (mut monomials, mut others) = (Vec::new(), Vec::new());
        for (minus, node) in terms {
            let Shifted { shift, function } = self.evaluate(node)?;
            let function = if *minus { -function } else { function };
            if terms.len() == 1 {
                return Ok(Shifted { shift, function });
            }
            match (usize::try_from(shift), as_constant(&function)) {
                (Ok(power), Some(coefficient)) => monomials.push((power, coefficient)),
                _ => others.push(Shifted { shift, function }),
            }
        }
        let (powers, values): (Vec<_>, Vec<_>) = monomials.into_iter().unzip();
        let (numerators, denominator) = rational::over_common_denominator(&values);
        let mut coefficients = vec![BigInt::ZERO; powers.iter().max().map_or(0, |top| top + 1)];
        for (power, numerator) in powers.into_iter().zip(numerators) {
            coefficients[power] += numerator;
        }
        let mut sum = RationalFunction::from(crate::rings::qpoly::qpoly_over(
            coefficients.into(),
            denominator,
        ));
        for other in others.into_iter().map(Shifted::expand) {
            afford_combining(&sum, &other, self.context)?;
            sum = sum + other;
        }
        self.shifted(0.0, sum)
    }

    /// Halving keeps the operands of a long product balanced.
    fn product(&self, factors: &[(bool, Node)]) -> Result<Shifted> {
        if let [(divides, node)] = factors {
            let factor = self.evaluate(node)?;
            return if *divides { self.raise(factor, -1, node) } else { Ok(factor) };
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let (left, right) = (self.product(left)?, self.product(right)?);
        afford_combining(&left.function, &right.function, self.context)?;
        self.shifted((left.shift + right.shift) as f64, left.function * right.function)
    }

    fn power(&self, base_node: &Node, exponent: &Node) -> Result<Shifted> {
        let base = self.evaluate(base_node)?;
        let stays_small =
            as_constant(&base.function).is_some_and(|base| rational::size(&base) == 0.0);
        if exponent.is_astronomical() && !(stays_small && base.shift == 0) {
            self.context.check(Limit::Memory, f64::INFINITY)?;
        }
        let value = as_constant(&self.evaluate(exponent)?.expand()).filter(BigRational::is_integer);
        let value =
            value.ok_or_else(|| fault(&exponent.span, "the exponent must be an integer"))?;
        let exponent = clamp_exponent(value.numer());
        if let Some(number) = as_constant(&base.function) {
            afford_written_power(&number, exponent, self.context)?;
        }
        self.raise(base, exponent, base_node)
    }

    fn raise(&self, base: Shifted, exponent: i64, node: &Node) -> Result<Shifted> {
        if exponent < 0 && base.function.is_zero() {
            return Err(fault(&node.span, "division by zero"));
        }
        let shift = base.shift as f64 * exponent as f64;
        self.shifted(shift, base.function.pow_with(exponent, self.context)?)
    }
}

/// An exponent that does not fit is replaced by a huge one of the same sign and parity: that is
/// right for the bases 0 and ±1, and any other base passes a limit either way.
pub fn clamp_exponent(exponent: &BigInt) -> i64 {
    exponent.to_i64().unwrap_or_else(|| {
        let huge = i64::MAX - i64::from(!exponent.bit(0));
        if exponent < &BigInt::zero() { -huge } else { huge }
    })
}

/// Refuses a power in a text that stands for more digits than the text may have, as a literal is.
pub fn afford_written_power(base: &BigRational, exponent: i64, context: &Context) -> Result<()> {
    let bits = rational::size(base) * exponent.unsigned_abs() as f64;
    context.afford_integers(1.0, bits)?;
    context.check(Limit::Input, bits * LOG10_2)
}

/// `base`^`exponent`, if the context allows it.
pub fn checked_pow(
    base: impl IntoRational,
    exponent: i64,
    context: &Context,
) -> Result<BigRational> {
    let base = base.into_rational();
    if exponent < 0 && base.is_zero() {
        return Err(Error::DivisionByZero);
    }
    context.afford_integers(1.0, rational::size(&base) * exponent.unsigned_abs() as f64)?;
    Ok(rational::pow(&base, exponent))
}
