//! The one printer of recurrences: as equations, and as programs that compute the terms.

use std::fmt;

use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{BigInt, Notation};
use itertools::Itertools;

use crate::sequence::CFinite;

/// Writes recurrences for a sequence of some name.
#[derive(Clone, Copy, Debug)]
pub struct RuleWriter<'a> {
    set: Typesetter,
    name: &'a str,
    modulus: Option<&'a BigInt>,
}

/// A recurrence a(n) = c1·a(n−1) + … + cd·a(n−d), with its first terms.
#[derive(Clone, Debug)]
pub struct Definition {
    pub(crate) offset: i64,
    pub(crate) signature: Vec<Math>,
    /// At least d, and at least one: even the zero sequence has to state its offset.
    pub(crate) values: Vec<Math>,
}

impl<'a> RuleWriter<'a> {
    /// For the sequence `a`, over the rationals.
    pub fn new(notation: Notation) -> Self {
        Self { set: Typesetter(notation), name: "a", modulus: None }
    }

    /// For a sequence of another name.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// For residues, if there is a modulus.
    #[must_use]
    pub fn modulo(self, modulus: Option<&'a BigInt>) -> Self {
        Self { modulus, ..self }
    }

    /// The term at an index, such as `a(3)`.
    pub fn term(self, index: impl fmt::Display) -> Math {
        let name = self.name;
        Math::atom(match self.set.0 {
            Notation::Latex if name.len() > 1 => {
                format!("\\mathit{{{}}}_{{{index}}}", name.replace('_', "\\_"))
            }
            Notation::Latex => format!("{name}_{{{index}}}"),
            Notation::Mathematica => format!("{name}[{index}]"),
            _ => format!("{name}({index})"),
        })
    }

    /// The sum of each coefficient times a(n − lag).
    pub fn combination(self, terms: impl IntoIterator<Item = (usize, Math)>) -> Math {
        self.combine(terms, |lag| match lag {
            0 => self.term("n"),
            _ => self.term(format_args!("n-{lag}")),
        })
    }

    fn combine(
        self,
        terms: impl IntoIterator<Item = (usize, Math)>,
        term: impl Fn(usize) -> Math,
    ) -> Math {
        self.set.spaced_sum(terms.into_iter().map(|(lag, c)| self.set.product([c, term(lag)])))
    }

    /// That two sides are equal, or congruent; in code, a test.
    pub fn equation(self, left: &Math, right: &Math) -> String {
        let is_maple = self.set.0 == Notation::Maple;
        match (self.set.0, self.modulus.map(Math::integer)) {
            (Notation::Text | Notation::Latex | Notation::Maple, None) => {
                format!("{left} = {right}")
            }
            (_, None) => format!("{left} == {right}"),
            (Notation::Text, Some(modulus)) => format!("{left} = {right} (mod {modulus})"),
            (Notation::Latex, Some(modulus)) => {
                format!("{left} \\equiv {right} \\pmod{{{modulus}}}")
            }
            (_, Some(_)) => {
                let difference = self.set.spaced_sum([left.clone(), right.clone().negated()]);
                format!("{} {} 0", self.residue(&difference), if is_maple { "=" } else { "==" })
            }
        }
    }

    /// a(n) in the terms before it.
    pub fn rule(self, signature: impl IntoIterator<Item = Math>) -> String {
        self.equation(&self.term("n"), &self.combination((1..).zip(signature)))
    }

    /// The rule and its first terms. In code it is a function that loops, so that no index meets a
    /// limit on recursion, and that refuses an index below the offset.
    pub fn define(self, definition: &Definition) -> String {
        let rule = || self.rule(definition.signature.iter().cloned());
        match self.set.0 {
            Notation::Text => format!("{}, {}", rule(), self.starting_values(definition, ", ")),
            Notation::Latex => {
                format!("{},\\quad {}", rule(), self.starting_values(definition, ",\\ "))
            }
            _ => self.program(definition, None),
        }
    }

    fn starting_values(self, definition: &Definition, separator: &str) -> String {
        let values = (i128::from(definition.offset)..).zip(&definition.values);
        values.map(|(index, value)| format!("{} = {value}", self.term(index))).join(separator)
    }

    fn residue(self, value: &Math) -> String {
        match (self.set.0, self.modulus.map(Math::integer)) {
            (_, None) => value.to_string(),
            (Notation::Mathematica, Some(modulus)) => format!("Mod[{value}, {modulus}]"),
            (Notation::Maple, Some(modulus)) => format!("modp({value}, {modulus})"),
            (_, Some(modulus)) => format!("({value}) % {modulus}"),
        }
    }

    /// The list v holds the latest terms, as many as there are starting values. With a `divisor`
    /// of each new term, that and the signature may hold the term's index k.
    pub(crate) fn program(self, definition: &Definition, divisor: Option<Math>) -> String {
        let Definition { offset, signature, values } = definition;
        let (a, notation, count) = (self.name, self.set.0, values.len());
        let sum = self.combine((1..).zip(signature.iter().cloned()), |lag| {
            Math::atom(match notation {
                Notation::Pari => format!("v[{}]", count + 1 - lag),
                Notation::Mathematica => format!("v[[-{lag}]]"),
                _ => format!("v[-{lag}]"),
            })
        });
        let counter = if divisor.is_some() { "k" } else { "_" };
        let next = self.residue(&match divisor {
            // Python's own integers would divide to floats.
            Some(divisor) if notation == Notation::Sympy => {
                self.set.quotient(Math::atom(format!("S({sum})")), divisor)
            }
            Some(divisor) => self.set.quotient(sum, divisor),
            None => sum,
        });
        let (values, first) = (values.iter().join(", "), i128::from(*offset) + count as i128);
        let place = |base: i128| {
            self.set.sum([Math::atom("n"), Math::integer(&(base - i128::from(*offset)).into())])
        };
        let complaint = format!("\"{a}(n) starts at n = {offset}\"");
        match notation {
            Notation::Pari => format!(
                "{a}(n) = if(n < {offset}, error({complaint})); my(v = [{values}]); \
                 for(k = {first}, n, v = concat(v[^1], {next})); v[min({}, {count})]",
                place(1)
            ),
            Notation::Mathematica => format!(
                "Clear[{a}]; {a}[n_Integer /; n >= {offset}] := Module[{{v = {{{values}}}, k}}, \
                 Do[v = Append[Rest[v], {next}], {{k, {first}, n}}]; v[[Min[{}, {count}]]]]",
                place(1)
            ),
            Notation::Maple => format!(
                "{a} := proc(n::integer) local v, k; if n < {offset} then error {complaint} end if; \
                 v := [{values}]; for k from {first} to n do v := [op(v[2..-1]), {next}] end do; \
                 v[min({}, {count})] end proc:",
                place(1)
            ),
            _ => {
                let term = format!("v[min({}, {})]", place(0), count - 1);
                let term = if notation == Notation::Sympy { format!("S({term})") } else { term };
                [
                    format!("def {a}(n):"),
                    format!("    if n < {offset}:"),
                    format!("        raise ValueError({complaint})"),
                    format!("    v = [{values}]"),
                    format!("    for {counter} in range({first}, n + 1):"),
                    format!("        v = v[1:] + [{next}]"),
                    format!("    return {term}\n"),
                ]
                .join("\n")
            }
        }
    }
}

impl Definition {
    /// The minimal recurrence of a sequence.
    pub fn new(sequence: &CFinite, notation: Notation) -> Self {
        let write =
            |numbers: Vec<_>| numbers.iter().map(|it| Typesetter(notation).number(it)).collect();
        Self {
            offset: sequence.offset(),
            signature: write(sequence.signature()),
            values: write(sequence.first_terms(sequence.complexity().max(1))),
        }
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    /// The command's tests run the programs for gp, Sage and SymPy.
    #[test]
    fn each_notation_has_its_recurrence() {
        let a: CFinite = "a(n) = a(n-1)/2 - a(n-3), a(2) = a(3) = 1, a(4) = -2".parse().unwrap();
        for (notation, text) in [
            (Notation::Text, "a(n) = 1/2*a(n-1) - a(n-3), a(2) = 1, a(3) = 1, a(4) = -2"),
            (
                Notation::Latex,
                r"a_{n} = \frac{1}{2} a_{n-1} - a_{n-3},\quad a_{2} = 1,\ a_{3} = 1,\ a_{4} = -2",
            ),
            (
                Notation::Mathematica,
                "Clear[a]; a[n_Integer /; n >= 2] := Module[{v = {1, 1, -2}, k}, \
                 Do[v = Append[Rest[v], 1/2*v[[-1]] - v[[-3]]], {k, 5, n}]; v[[Min[n-1, 3]]]]",
            ),
            (
                Notation::Maple,
                "a := proc(n::integer) local v, k; if n < 2 then error \"a(n) starts at n = 2\" end if; \
                 v := [1, 1, -2]; for k from 5 to n do v := [op(v[2..-1]), 1/2*v[-1] - v[-3]] end do; \
                 v[min(n-1, 3)] end proc:",
            ),
        ] {
            assert_eq!(RuleWriter::new(notation).define(&Definition::new(&a, notation)), text);
        }
    }
}
