//! Writing a sequence of residues as its recurrence.

use std::fmt;

use cfinite_poly::Notation;
use cfinite_poly::kernel::Math;

use super::CFiniteMod;
use crate::text::print::{Definition, RuleWriter};

impl CFiniteMod {
    /// The recurrence with its starting values, as in `a(n) = 2*a(n-1) (mod 9), a(0) = 1`.
    ///
    /// [`Notation::Text`] is what `Display` writes. For a computer algebra system it is code that
    /// defines the residue a(n) from the offset on.
    pub fn format(&self, notation: Notation) -> String {
        let write = |numbers: Vec<_>| numbers.iter().map(Math::integer).collect();
        let definition = Definition {
            offset: self.offset(),
            signature: write(self.signature()),
            values: write(self.series(&self.numerator, self.complexity().max(1))),
        };
        RuleWriter::new(notation).modulo(Some(self.modulus())).define(&definition)
    }
}

impl fmt::Display for CFiniteMod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
