//! The functions `binomial`, `floor`, `ceil`, `round` and `mod` of an expression.

use std::ops::Range;

use cfinite_poly::kernel::syntax::{Node, Relation};
use cfinite_poly::kernel::{Budget, Reshape, clamp_exponent, from_coprime, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Limit, ZPoly};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::expression::{Scope, fail};
use super::value::{Value, tabulate};
use crate::cost;
use crate::error::{Error, Result};
use crate::sequence::CFinite;

#[derive(Clone, Copy)]
pub enum Rounding {
    Down,
    Up,
    /// Halves go away from 0.
    Nearest,
}

impl Rounding {
    /// How x less a number may stand to two others, for that number to be x rounded.
    fn margins(self) -> [(Relation, BigRational); 2] {
        let margins: [(_, i8); 2] = match self {
            Self::Down => [(Relation::AtLeast, 0), (Relation::Less, 2)],
            Self::Up => [(Relation::Greater, -2), (Relation::AtMost, 0)],
            Self::Nearest => [(Relation::Greater, -1), (Relation::Less, 1)],
        };
        margins.map(|(relation, halves)| (relation, rational::ratio(halves.into(), 2.into())))
    }
}

impl Scope<'_> {
    /// top·(top − 1)·…/bottom!, which is 0 for a negative `bottom`.
    pub fn binomial(&self, top: &Node, bottom: &Node) -> Result<Value> {
        let (top, chosen) = (self.evaluate(top)?, self.evaluate(bottom)?);
        let (role, n) = ("the second argument of 'binomial'", self.variable);
        let mut bottom =
            match (top.as_constant().filter(BigRational::is_integer), chosen.as_constant()) {
                (_, Some(fixed)) if fixed.is_integer() => fixed.into_raw().0,
                (_, Some(_)) => return fail(&bottom.span, format!("{role} must be an integer")),
                (Some(whole), None) => {
                    let row = self.pascal_row(whole.numer())?;
                    return self.along(chosen, bottom, role, |places| {
                        self.zero_before_start(&row, places)
                    });
                }
                (None, None) => {
                    return fail(&bottom.span, format!("{role} must not depend on {n}"));
                }
            };
        if let Some(whole) = top.as_constant().filter(|t| t.is_integer() && !t.is_negative()) {
            bottom = (whole.numer() - &bottom).min(bottom);
        }
        let count = clamp_exponent(&bottom);
        if count <= 0 {
            return Ok(Value::constant(u8::from(count == 0)));
        }
        let (degree, height) = match &top {
            Value::Polynomial(f) => (f.degree().unwrap_or(0), f.integer_parts().0.height()),
            Value::Sequence(a) => (a.order(), a.generating_function().integer_parts().0.height()),
        };
        let (factors, degree) = (count as f64, degree as f64);
        self.context.check(Limit::Degree, (factors - 1.0).max(factors * degree))?;
        self.context.admit(cost::falling_factorial(factors, degree, height as f64))?;
        let factorial = falling(&Value::constant(count), 0..count, self.context)?;
        let reciprocal = factorial.recip().expect("a factorial is a nonzero constant");
        falling(&top, 0..count, self.context)?.mul(reciprocal, self.context)
    }

    /// The coefficients of (1 + x)^`top`.
    fn pascal_row(&self, top: &BigInt) -> Result<CFinite> {
        let base = from_coprime(ZPoly::from_iter([1, 1]), ZPoly::one());
        Ok(CFinite::from_parts(0, base.pow_with(clamp_exponent(top), self.context)?))
    }

    /// `call`, which rounds `argument`.
    pub fn round(&self, call: &Node, argument: &Node, rounding: Rounding) -> Result<Value> {
        let value = self.evaluate(argument);
        if let Ok(x) = &value
            && let Some(whole) = self.round_periodically(x.clone(), argument, rounding)?
        {
            return Ok(whole);
        }
        Ok(self.rounded(call, &self.real_after(argument, value)?, rounding.margins())?.into())
    }

    /// Rounds `x`, the value of `node`, if its terms share a denominator.
    fn round_periodically(
        &self,
        x: Value,
        node: &Node,
        rounding: Rounding,
    ) -> Result<Option<Value>> {
        let ceil = |x: Value| Ok::<_, Error>(self.floor(x.scale(-1))?.map(|floor| floor.scale(-1)));
        let moved = |halves: i8| {
            x.clone().add(Value::constant(rational::ratio(halves.into(), 2.into())), self.context)
        };
        match rounding {
            Rounding::Down => self.floor(x),
            Rounding::Up => ceil(x),
            Rounding::Nearest => {
                let Some((up, down)) = self.floor(moved(1)?)?.zip(ceil(moved(-1)?)?) else {
                    return Ok(None);
                };
                let ties = up.clone().add(down.scale(-1), self.context)?;
                Ok(Some(if ties.is_zero() { up } else { self.by_sign(x, &node.span, up, down)? }))
            }
        }
    }

    /// x − modulus·floor(x/modulus).
    pub fn remainder(&self, x: &Node, modulus: &Node) -> Result<Value> {
        let divisor = self.constant(modulus, "a modulus")?;
        if divisor.is_zero() {
            return fail(&modulus.span, "division by zero");
        }
        match self.fractional_part(&self.evaluate(x)?.scale(divisor.recip()))? {
            Some(part) => Ok(part.scale(divisor)),
            None => fail(&x.span, "not C-finite as written: the denominators of these terms grow"),
        }
    }

    /// (−1)^`exponent`, if the exponent has only integer values.
    pub fn parity_sign(&self, exponent: &Value) -> Result<Option<Value>> {
        if !self.fractional_part(exponent)?.is_some_and(|part| part.is_zero()) {
            return Ok(None);
        }
        let half = self.fractional_part(&exponent.scale(2.into_rational().recip()))?;
        half.map(|half| half.scale(-4).add(Value::constant(1), self.context)).transpose()
    }

    fn floor(&self, x: Value) -> Result<Option<Value>> {
        self.fractional_part(&x)?.map(|part| x.add(part.scale(-1), self.context)).transpose()
    }

    /// x − floor(x), which is periodic in the end if all terms share a denominator.
    fn fractional_part(&self, x: &Value) -> Result<Option<Value>> {
        let context = self.context;
        let admit = |count: &BigInt, denominator: &BigInt| -> Result<usize> {
            let count = count.to_usize().unwrap_or(usize::MAX);
            context.afford_integers(count as f64, denominator.bits() as f64)?;
            Ok(count)
        };
        let (values, preperiod, denominator) = match x {
            Value::Polynomial(f) => {
                let (whole, denominator) = f.integer_parts();
                let shared = integer::gcd(denominator, &whole.unshifted(1).content());
                let period = admit(&integer::div(denominator, &shared), denominator)?;
                (tabulate(whole, period, context)?, 0, denominator.clone())
            }
            Value::Sequence(a) => {
                let rule = a.generating_function().integer_parts().1;
                let denominator = rule.content();
                if rule.coefficient(0).abs() != denominator {
                    return Ok(None);
                }
                if denominator.is_one() {
                    return Ok(Some(Value::constant(0)));
                }
                let residues = a.scale(denominator.clone()).modulo(&denominator)?;
                let cycle = residues.period_with(context)?;
                let count = admit(&(cycle.period() + cycle.preperiod()), &denominator)?;
                (residues.terms_with(0, count, context)?, cycle.preperiod(), denominator)
            }
        };
        let period = values.len() - preperiod;
        let residues: ZPoly = values.iter().map(|v| integer::modulo(v, &denominator)).collect();
        Value::cyclic(&residues, preperiod, period, &denominator, context).map(Some)
    }
}

/// The product of `top` − i over a range that is not empty.
fn falling(top: &Value, range: Range<i64>, context: &Context) -> Result<Value> {
    if range.end - range.start == 1 {
        context.report("expanding a binomial coefficient", range.start as u64, None)?;
        return top.clone().add(Value::constant(-range.start), context);
    }
    let middle = range.start.midpoint(range.end);
    falling(top, range.start..middle, context)?
        .mul(falling(top, middle..range.end, context)?, context)
}
