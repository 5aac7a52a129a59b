//! Linear recurrences with constant coefficients as people state them: one rule or a system, with
//! values at any indices or with none.

mod linear;
mod problem;
mod solve;
mod system;
#[cfg(test)]
mod tests;

use cfinite_poly::BigRational;
use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use num_traits::One;

use super::reader::Reader;
use super::symbolic::expression::{Scope, fail};
use crate::closed_form::GeneralSolution;
use crate::error::Result;
use crate::sequence::CFinite;
pub use problem::Problem;

impl Reader {
    /// Solves a recurrence, or a system of them, for which no values are given.
    ///
    /// # Examples
    /// ```
    /// let reader = cfinite::Reader::new();
    /// let solution = reader.general_solution("a(n) = 5a(n-1) - 6a(n-2) + 2")?;
    /// assert_eq!(solution.to_string(), "a(n) = C1*2^n + C2*3^n + 1");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse) unless the text holds linear rules with constant
    /// coefficients and nothing else; a limit.
    ///
    /// # Complexity
    /// That of a [closed form](CFinite::closed_form); for a system, of one for each sequence and
    /// constant.
    pub fn general_solution(&self, text: &str) -> Result<GeneralSolution> {
        let line = self.line(text)?;
        Problem::read(&line, self.start(), self.names(), self.limits())?
            .solve_in_general(self.limits())
    }
}

/// Reads `LinearRecurrence[signature, starting values]`. A count of terms after them is ignored.
pub fn read_lists(arguments: &[Node], span: &Span, scope: &Scope) -> Result<CFinite> {
    let ([signature, initial] | [signature, initial, _]) = arguments else {
        return fail(span, "expected LinearRecurrence[{signature}, {starting values}]");
    };
    let numbers = |list: &Node| match &list.kind {
        Kind::List(items) => items.iter().map(|item| scope.constant(item, "an entry")).collect(),
        _ => fail::<Vec<_>>(&list.span, "expected a list in braces, such as {1, 1}"),
    };
    let (signature, values) = (numbers(signature)?, numbers(initial)?);
    let (needed, given) = (signature.len(), values.len());
    if given < needed {
        return fail(
            &initial.span,
            format!("too few starting values: the rule needs {needed} and has {given}"),
        );
    }
    let rule = [BigRational::one()].into_iter().chain(signature.into_iter().map(|c| -c));
    CFinite::from_forced_recurrence_with(rule, &CFinite::default(), values, scope.context)
}
