//! The functions `binomial`, `floor` and `ceil` of an expression.

use std::ops::Range;

use cfinite_poly::kernel::syntax::Node;
use cfinite_poly::kernel::{Budget, Reshape, clamp_exponent, integer, reduce};
use cfinite_poly::{Context, ZPoly};
use num_traits::{Signed, ToPrimitive};

use super::expression::{Scope, fail};
use super::value::{Value, tabulate};
use crate::error::Result;
use crate::sequence::CFinite;

impl Scope<'_> {
    /// top·(top − 1)·…/bottom!, which is 0 for a negative `bottom`.
    pub fn binomial(&self, top: &Node, bottom: &Node) -> Result<Value> {
        let top = self.evaluate(top)?;
        let mut bottom = self.integer(bottom, "the second argument of 'binomial'")?;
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
        let factors = count as f64;
        self.context.afford_integers(factors, 0.0)?;
        let bits = factors * (height as f64 + factors.log2());
        self.context.afford_integers(factors * degree as f64 + 1.0, bits)?;
        let factorial = falling(&Value::constant(count), 0..count, self.context)?;
        let reciprocal = factorial.recip().expect("a factorial is a nonzero constant");
        falling(&top, 0..count, self.context)?.mul(reciprocal, self.context)
    }

    /// `sign`·floor(`sign`·argument): a polynomial less its fractional part, which is periodic.
    pub fn floor(&self, argument: &Node, sign: i8) -> Result<Value> {
        let Value::Polynomial(f) = self.evaluate(argument)?.scale(sign) else {
            let n = self.variable;
            return fail(&argument.span, format!("only a polynomial in {n} can be rounded"));
        };
        let (whole, below) = f.integer_parts();
        let period = integer::div(below, &integer::gcd(below, &whole.unshifted(1).content()));
        let period = period.to_usize().unwrap_or(usize::MAX);
        self.context.afford_integers(period as f64, below.bits() as f64)?;
        let values = tabulate(whole, period, self.context)?;
        let residues: ZPoly = values.iter().map(|value| integer::modulo(value, below)).collect();
        let cycle = (ZPoly::one().shifted(period) - ZPoly::one()).scale(below);
        let excess =
            Value::Sequence(CFinite::from_parts(0, reduce(&residues, &cycle, self.context)?));
        let excess = excess.as_constant().map_or(excess, Value::constant);
        Ok(Value::Polynomial(f).add(excess, self.context)?.scale(sign))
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
