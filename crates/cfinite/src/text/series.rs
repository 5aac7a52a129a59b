//! Reading a generating function.

use cfinite_poly::kernel::syntax::{Kind, Node};
use cfinite_poly::kernel::{Budget, Reshape, evaluate, from_coprime};
use cfinite_poly::{Context, Limit};

use super::symbolic::expression::fail;
use crate::error::Result;
use crate::sequence::CFinite;

/// The coefficients of x^n in `node`, from n = `offset`. A negative offset admits a pole at 0.
pub fn read(node: &Node, variable: &str, offset: i64, context: &Context) -> Result<CFinite> {
    let function = evaluate(node, Some(variable), context)?;
    let (numerator, denominator) = function.integer_parts();
    let (pole, admitted) = (denominator.valuation(), offset.min(0).unsigned_abs());
    if pole as u64 > admitted {
        let message = format!(
            "a pole at {variable} = 0 gives a term at index -{pole}, so this is no power series"
        );
        return fail(&vanishing_divisor(node, variable, context).unwrap_or(node).span, message);
    }
    if offset >= 0 {
        let whole = CFinite::from_parts(0, function);
        return if offset == 0 { Ok(whole) } else { whole.starting_at_with(offset, context) };
    }
    context.check(Limit::Degree, admitted as f64)?;
    let moved =
        from_coprime(numerator.shifted(admitted as usize - pole), denominator.unshifted(pole));
    Ok(CFinite::from_parts(offset, moved))
}

/// The first divisor of the outermost product that is zero at x = 0.
fn vanishing_divisor<'n, 't>(
    node: &'n Node<'t>,
    variable: &str,
    context: &Context,
) -> Option<&'n Node<'t>> {
    let Kind::Product(factors) = &node.kind else { return None };
    let vanishes =
        |f| evaluate(f, Some(variable), context).is_ok_and(|f| f.integer_parts().0.valuation() > 0);
    factors.iter().find(|(divides, factor)| *divides && vanishes(factor)).map(|(_, factor)| factor)
}
