//! Generating functions whose form shows a linear differential equation.

use cfinite_poly::kernel::syntax::{Kind, Node};
use cfinite_poly::kernel::{afford_combining, constant, evaluate};
use cfinite_poly::{BigRational, Context, ErrorKind, RationalFunction, ZPoly};
use num_traits::{Signed, ToPrimitive};

use super::quadratic::Quadratic;
use crate::error::{Error, Result};
use crate::holonomic::{Function, Holonomic};
use crate::text::formula::Generating;
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

/// The rule comes from the form of the function, and the first terms from its expansion.
pub fn read(function: &Generating, reader: &Reader) -> Result<Holonomic> {
    let (context, side) = (reader.limits(), &function.sides[0]);
    if function.itself.is_some() || function.sides.len() > 1 {
        return fail(
            &side.span,
            "neither C-finite nor holonomic as written: a generating function must be given by one formula",
        );
    }
    let builder = Builder { variable: function.variable, context };
    let (mut rule, from) = builder.function(side)?.rule(context)?;
    if function.is_exponential {
        // Times n!, the coefficient of x^(n−i) is a(n−i)·n·(n−1)·…·(n−i+1).
        let mut falling = ZPoly::one();
        for (lag, p) in (0_i64..).zip(&mut rule) {
            *p = &*p * &falling;
            falling *= ZPoly::new([-lag, 1]);
        }
    }
    let first = function.range.as_ref().and_then(|range| range.first);
    let start = reader.stated_offset().or(first).unwrap_or(0);
    let from = from + rule.len() as i128;
    Holonomic::from_rule(start, (rule, from), context, |count| {
        function.terms(start, start, count, reader)
    })?
    .tidied(context)
}

struct Builder<'a> {
    variable: &'a str,
    context: &'a Context,
}

impl Builder<'_> {
    fn rational(&self, node: &Node) -> Result<Option<RationalFunction>> {
        match evaluate(node, Some(self.variable), self.context) {
            Err(fault) if fault.kind() == ErrorKind::Parse => Ok(None),
            value => Ok(Some(value?)),
        }
    }

    fn function(&self, node: &Node) -> Result<Function> {
        if let Some(f) = self.rational(node)? {
            return Ok(Function::rational(f));
        }
        if let Some(field) = Quadratic::of(node, self.variable, self.context)
            && let (Some([a, b]), Ok(inverse)) = (field.value(node), field.radicand.recip())
        {
            let root = Function::with_rate((field.radicand.theta() * inverse).scale((1, 2)));
            let surd = Function::rational(b).mul(&root, self.context)?;
            return if a.is_zero() {
                Ok(surd)
            } else {
                surd.add(&Function::rational(a), self.context)
            };
        }
        match &node.kind {
            Kind::Sum(terms) => self.sum(terms),
            Kind::Product(factors) => {
                let minus_one = BigRational::from_integer((-1).into());
                let factor = |(divides, factor): &(bool, Node)| match divides {
                    true => self.power(factor, &minus_one),
                    false => self.function(factor),
                };
                factors
                    .iter()
                    .map(factor)
                    .reduce(|a, b| a?.mul(&b?, self.context))
                    .expect("a product has a factor")
            }
            Kind::Power(pair) if matches!(pair[0].kind, Kind::Name("e" | "E")) => {
                self.call(node, "exp", &pair[1])
            }
            Kind::Power(pair) if !pair[1].mentions(self.variable) => {
                self.power(&pair[0], &constant(&pair[1], self.context)?)
            }
            Kind::Call(name, arguments) if arguments.len() == 1 => {
                self.call(node, name, &arguments[0])
            }
            _ => refuse(node),
        }
    }

    /// Rational terms are added up. The sign of any other does not alter its equation.
    fn sum(&self, terms: &[(bool, Node)]) -> Result<Function> {
        let (mut rational, mut parts) = (RationalFunction::zero(), Vec::new());
        for (minus, term) in terms {
            match self.rational(term)? {
                Some(f) => rational = if *minus { rational - f } else { rational + f },
                None => parts.push(self.function(term)?),
            }
        }
        parts.extend((!rational.is_zero()).then(|| Function::rational(rational)));
        let first = parts.pop().unwrap_or_else(|| Function::rational(RationalFunction::zero()));
        parts.iter().try_fold(first, |sum, part| sum.add(part, self.context))
    }

    fn power(&self, base: &Node, exponent: &BigRational) -> Result<Function> {
        let function = self.function(base)?;
        if let Some(rate) = function.rate() {
            return Ok(Function::with_rate(rate.scale(exponent)));
        }
        if !exponent.is_integer() || !exponent.is_positive() {
            let cause = "a divisor or a radicand must be a product of powers and exponentials of rational functions";
            return fail(&base.span, format!("neither C-finite nor holonomic as written: {cause}"));
        }
        let count = exponent.numer().to_u64().ok_or(Error::IndexOverflow)?;
        (1..count).try_fold(function.clone(), |power, _| power.mul(&function, self.context))
    }

    fn call(&self, node: &Node, name: &str, argument: &Node) -> Result<Function> {
        let half = BigRational::new(1.into(), 2.into());
        let by_rate = || self.function(argument)?.rate().map_or_else(|| refuse(node), Ok);
        match name {
            "sqrt" => return self.power(argument, &half),
            "log" => return Ok(Function::rational(by_rate()?).integral()),
            _ => {}
        }
        let Some(u) = self.rational(argument)? else { return refuse(node) };
        afford_combining(&u, &u, self.context)?;
        let (slope, one) = (u.theta(), RationalFunction::one());
        let sign = if name.ends_with('h') { 1 } else { -1 };
        let Ok(inverse_slope) = slope.recip() else { return Ok(Function::rational(one)) };
        // The inverse functions have the derivatives (1 ± u²)^−1 and (1 ± u²)^(−1/2).
        let radicand = |sign: i32| &one + &(&u * &u).scale(sign);
        Ok(match name {
            "exp" => Function::with_rate(slope),
            "sin" | "cos" | "sinh" | "cosh" => Function::of_second_order([
                (&slope * &slope).scale(sign),
                slope.theta() * inverse_slope,
            ]),
            "atan" | "atanh" => Function::rational(slope * radicand(-sign).recip()?).integral(),
            "asin" | "asinh" => {
                let rate = slope.theta() * inverse_slope
                    - (radicand(sign).theta() * radicand(sign).recip()?).scale(half);
                Function::with_rate(rate).integral()
            }
            _ => return refuse(node),
        })
    }
}

fn refuse<T>(node: &Node) -> Result<T> {
    fail(
        &node.span,
        "neither C-finite nor holonomic as written: no linear differential equation is known for this",
    )
}
