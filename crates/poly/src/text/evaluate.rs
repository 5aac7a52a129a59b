//! Evaluating a tree in one variable as a rational function.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::arith::rational;
use crate::base::context::{Budget, Context};
use crate::base::error::{Limit, Result};
use crate::rings::qpoly::qpoly_over;
use crate::rings::rational_function::{RationalFunction, afford_combining, from_coprime};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::text::power::{afford_written_power, clamp_exponent};
use crate::text::syntax::{Kind, Node, fault, is_built_in};

/// The value of an expression without variables.
pub fn constant(node: &Node, context: &Context) -> Result<BigRational> {
    Ok(as_constant(&evaluate(node, None, context)?).expect("there is no variable"))
}

fn as_constant(f: &RationalFunction) -> Option<BigRational> {
    let (numerator, denominator) = f.integer_parts();
    (numerator.len() <= 1 && denominator.len() == 1).then(|| {
        BigRational::new_raw(numerator.coefficient(0).clone(), denominator.coefficient(0).clone())
    })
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
    shift: isize,
    function: RationalFunction,
}

impl Shifted {
    fn expand(self) -> RationalFunction {
        if self.shift == 0 {
            return self.function;
        }
        let power = RationalFunction::from(ZPoly::one().shifted(self.shift.unsigned_abs()));
        self.function.times(if self.shift < 0 { inverted(power) } else { power })
    }
}

/// The reciprocal of a nonzero function, without a copy.
fn inverted(f: RationalFunction) -> RationalFunction {
    let (numerator, denominator) = f.into_integer_parts();
    from_coprime(denominator, numerator)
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
                let is_known = matches!(node.kind, Kind::Call(..)) && is_built_in(name);
                let message = match (is_known, self.variable) {
                    (true, Some(v)) => {
                        format!("'{name}' has no place in a rational function of {v}")
                    }
                    (true, None) => format!("expected a number, written without '{name}'"),
                    (false, Some(v)) => format!("unknown name '{name}': the variable is {v}"),
                    (false, None) => format!("unknown name '{name}': expected a number"),
                };
                Err(fault(&node.span, message))
            }
            Kind::Sum(terms) => self.sum(terms),
            Kind::Product(factors) => self.product(factors),
            Kind::Power(pair) => self.power(&pair[0], &pair[1]),
            _ => Err(fault(&node.span, "expected a formula, not a list or an equation")),
        }
    }

    fn shifted(&self, shift: f64, function: RationalFunction) -> Result<Shifted> {
        self.context.check(Limit::Degree, shift.abs())?;
        Ok(Shifted { shift: shift as isize, function })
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
        let mut sum = RationalFunction::from(qpoly_over(coefficients.into(), denominator));
        for other in others.into_iter().map(Shifted::expand) {
            afford_combining(&sum, &other, self.context)?;
            sum += other;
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
        self.shifted(left.shift as f64 + right.shift as f64, left.function.times(right.function))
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
        let power = match exponent {
            -1 => inverted(base.function),
            _ => base.function.pow_with(exponent, self.context)?,
        };
        self.shifted(shift, power)
    }
}
