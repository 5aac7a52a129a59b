//! Writing a sequence of residues as its recurrence.

use std::fmt;

use cfinite_poly::Notation;
use cfinite_poly::kernel::{Math, Typesetter};

use super::CFiniteMod;

/// The recurrence with its starting values, as in `a(n) = 2*a(n-1) (mod 9), a(0) = 1`.
impl fmt::Display for CFiniteMod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = Typesetter(Notation::Text);
        let term = |(lag, c)| set.product([Math::integer(&c), Math::atom(format!("a(n-{lag})"))]);
        let rule = set.spaced_sum((1_usize..).zip(self.signature()).map(term));
        write!(f, "a(n) = {rule} (mod {})", Math::integer(&self.modulus))?;
        let values = self.series(&self.numerator, self.complexity().max(1));
        let mut starts = (i128::from(self.offset)..).zip(&values);
        starts.try_for_each(|(n, value)| write!(f, ", a({n}) = {}", Math::integer(value)))
    }
}
