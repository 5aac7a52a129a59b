//! Writing a sequence as its recurrence.

use std::fmt;

use cfinite_poly::Notation;
use cfinite_poly::kernel::{Math, Typesetter};
use itertools::Itertools;
use num_traits::Zero;

use crate::sequence::CFinite;

impl CFinite {
    /// The minimal recurrence with its starting values.
    ///
    /// [`Notation::Text`] is what `Display` writes, and it reads back as the same sequence, offset
    /// included. For a computer algebra system it is code that defines a(n) from the offset on.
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
        let typesetter = Typesetter(notation);
        // Even the zero sequence gives one value, which states its offset.
        let count = self.complexity().max(1);
        let values = || self.first_terms(count).into_iter().map(|term| typesetter.number(&term));
        let offset = i128::from(self.offset());
        let starts = |write: fn(i128, Math) -> String, separator| {
            (offset..).zip(values()).map(|(index, value)| write(index, value)).join(separator)
        };
        let rule = |earlier: fn(usize) -> String| {
            let lags = (1..).zip(self.signature()).filter(|(_, c)| !c.is_zero());
            let term =
                |(lag, c)| typesetter.product([typesetter.number(&c), Math::atom(earlier(lag))]);
            typesetter.spaced_sum(lags.map(term))
        };
        let plain_rule = || rule(|lag| format!("a(n-{lag})"));
        let position =
            |base: i128| typesetter.sum([Math::atom("n"), Math::integer(&(base - offset).into())]);
        match notation {
            Notation::Latex => {
                let starts = starts(|n, value| format!("a_{{{n}}} = {value}"), ",\\ ");
                format!("a_{{n}} = {},\\quad {starts}", rule(|lag| format!("a_{{n-{lag}}}")))
            }
            Notation::Pari => {
                let (values, position) = (values().join(", "), position(1));
                let (rule, next) = (rule(|lag| format!("v[k-{lag}]")), count + 1);
                format!(
                    "a(n) = my(v = Vec([{values}], max({position}, {count}))); for(k = {next}, #v, v[k] = {rule}); v[{position}]"
                )
            }
            Notation::Mathematica => {
                let starts = starts(|n, value| format!("a[{n}] = {value}"), "; ");
                format!("{starts}; a[n_] := a[n] = {}", rule(|lag| format!("a[n-{lag}]")))
            }
            Notation::Maple => {
                let starts = starts(|n, value| format!("a({n}) := {value}:"), " ");
                format!("a := proc(n) option remember; {} end proc: {starts}", plain_rule())
            }
            Notation::Sage => {
                let (values, position, rule) = (values().join(", "), position(0), plain_rule());
                format!(
                    "a = cached_function(lambda n: [{values}][{position}] if {position} < {count} else {rule})"
                )
            }
            _ => format!(
                "a(n) = {}, {}",
                plain_rule(),
                starts(|n, value| format!("a({n}) = {value}"), ", ")
            ),
        }
    }
}

impl fmt::Display for CFinite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
