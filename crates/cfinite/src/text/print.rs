//! Writing a sequence as its recurrence.

use std::fmt;

use cfinite_poly::Notation;

use crate::closed_form::{Definition, RuleWriter};
use crate::sequence::CFinite;

impl CFinite {
    /// The minimal recurrence with its starting values.
    ///
    /// [`Notation::Text`] is what `Display` writes, and it reads back as the same sequence, offset
    /// included. For a computer algebra system it is code that defines a(n) from the offset on: a
    /// function that loops, or for Mathematica the equations, which need a `Clear[a]` before them
    /// if `a` is in use.
    ///
    /// # Examples
    /// ```
    /// use cfinite::{CFinite, Notation};
    ///
    /// let halves: CFinite = "2u(k+1) = u(k), u(1) = 3".parse()?;
    /// assert_eq!(halves.to_string(), "a(n) = 1/2*a(n-1), a(1) = 3");
    /// let code = halves.format(Notation::Mathematica);
    /// assert_eq!(code, "a[1] = 3; a[n_] := a[n] = 1/2*a[n-1]");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Complexity
    /// That of computing and printing as many terms as the complexity.
    pub fn format(&self, notation: Notation) -> String {
        let (writer, definition) = (RuleWriter::new(notation), Definition::new(self, notation));
        if notation != Notation::Mathematica {
            return writer.define(&definition);
        }
        // Callers may rely on this text, which the example above has shown since the first release.
        let values = writer.starting_values(&definition, "; ");
        format!("{values}; a[n_] := a[n] = {}", writer.combination((1..).zip(definition.signature)))
    }
}

impl fmt::Display for CFinite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
