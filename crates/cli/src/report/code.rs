//! A report as input for another system: values are assigned, and all else is comment.

use std::io::{self, Write};

use cfinite_poly::{Context, Notation, format_number, parse_number_with};
use itertools::Itertools;

use super::{Format, Item, Line, Style, Value, printable, text};

/// Keys that some system reserves, and the variables that stand for them in all.
const RENAMED: [(&str, &str); 5] = [
    ("constant", "constant_factor"),
    ("degree", "rule_degree"),
    ("factors", "irreducible_factors"),
    ("from", "first_index"),
    ("order", "rule_order"),
];

/// What differs between the systems.
pub struct Language {
    notation: Notation,
    preamble: &'static str,
    comment: [&'static str; 2],
    list: [&'static str; 2],
    /// False and true.
    flags: [&'static str; 2],
    infinity: &'static str,
    missing: &'static str,
    /// What follows a variable's name, and what ends the statement.
    assignment: [&'static str; 2],
    /// What stands before a function's name and after it, with `#` for the parameter.
    definition: [&'static str; 2],
}

pub const PARI: Language = Language {
    notation: Notation::Pari,
    preamble: "",
    comment: ["\\\\ ", ""],
    list: ["[", "]"],
    flags: ["0", "1"],
    infinity: "+oo",
    missing: "[]",
    assignment: [" = ", ";"],
    definition: ["", "(#) = "],
};

pub const MATHEMATICA: Language = Language {
    notation: Notation::Mathematica,
    preamble: "",
    comment: ["(* ", " *)"],
    list: ["{", "}"],
    flags: ["False", "True"],
    infinity: "Infinity",
    missing: "Missing[]",
    assignment: [" = ", ";"],
    definition: ["", "[#_] := "],
};

pub const MAPLE: Language = Language {
    notation: Notation::Maple,
    preamble: "",
    comment: ["# ", ""],
    list: ["[", "]"],
    flags: ["false", "true"],
    infinity: "infinity",
    missing: "undefined",
    assignment: [" := ", ";"],
    definition: ["", " := # -> "],
};

pub const SAGE: Language = Language {
    notation: Notation::Sage,
    preamble: "x, n, p, q, s, T = var('x n p q s T')\n",
    comment: ["# ", ""],
    list: ["[", "]"],
    flags: ["False", "True"],
    infinity: "Infinity",
    missing: "None",
    assignment: [" = ", ""],
    definition: ["", " = lambda #: "],
};

pub const SYMPY: Language = Language {
    notation: Notation::Sympy,
    preamble: "from sympy import *\nx, n, p, q, s, T = symbols('x n p q s T')\n",
    infinity: "oo",
    // Python's own integers would divide to floats.
    definition: ["def ", "(#):\n    # = S(#)\n    return "],
    ..SAGE
};

/// Python refuses a longer integer in decimal, but not in hexadecimal.
const PYTHON_MAX_DIGITS: usize = 4300;

impl Language {
    pub(super) fn write(&self, items: &[Item], out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.preamble.as_bytes())?;
        for item in items {
            match item {
                Item::Prose(prose) => self.write_comment(prose, out)?,
                Item::Line(line) => self.write_line(line, out)?,
                Item::Statement(code) if code.ends_with(':') => writeln!(out, "{code}")?,
                Item::Statement(code) => {
                    writeln!(out, "{}{}", self.formula(code), self.assignment[1])?
                }
                Item::Table(table) => {
                    self.write_comment(&format!("Columns: {}", table.headings.join("; ")), out)?;
                    let rows = self.list(table.rows.iter().map(|row| self.values(row)));
                    let [equals, end] = self.assignment;
                    writeln!(out, "{}{equals}{rows}{end}", self.variable(table.name))?;
                }
                Item::Oeis(_) => unreachable!("only a report for OEIS holds its lines"),
                Item::Terms(..) => unreachable!("code holds terms as a line"),
            }
        }
        Ok(())
    }

    fn write_line(&self, line: &Line, out: &mut dyn Write) -> io::Result<()> {
        let Line { label, value, remark, .. } = line;
        let Some(name) = &line.name else {
            let value = text::show(value, Style { format: Format::Text, full: false });
            return self.write_comment(format!("{label}: {value} {remark}").trim_end(), out);
        };
        if !label.is_empty() {
            self.write_comment(format!("{label} {remark}").trim_end(), out)?;
        }
        let [equals, end] = self.assignment;
        let (name, value) = (self.variable(name), self.value(value));
        match (line.parameter, self.definition) {
            (None, _) => writeln!(out, "{name}{equals}{value}{end}"),
            (Some(parameter), [before, after]) => {
                let head = format!("{before}{name}{}", after.replace('#', parameter));
                // At Python's prompt, an empty line ends a block.
                writeln!(out, "{head}{value}{end}{}", if head.contains('\n') { "\n" } else { "" })
            }
        }
    }

    /// No text can leave its comment: line ends, backslashes and comment brackets are defused.
    fn write_comment(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let text = printable(text).replace('\\', "/").replace("(*", "( *").replace("*)", "* )");
        writeln!(out, "{}", self.comment.join(&text))
    }

    fn variable(&self, key: &str) -> String {
        let name = RENAMED.iter().find(|(reserved, _)| *reserved == key).map_or(key, |pair| pair.1);
        if self.notation != Notation::Mathematica {
            return name.to_owned();
        }
        // There an underscore makes a pattern.
        let capitalise = |word: &str| word[..1].to_uppercase() + &word[1..];
        let mut words = name.split('_');
        words.next().unwrap_or_default().to_owned() + &words.map(capitalise).join("")
    }

    fn list(&self, mut items: impl Iterator<Item = String>) -> String {
        self.list.join(&items.join(", "))
    }

    fn values(&self, values: &[Value]) -> String {
        self.list(values.iter().map(|value| self.value(value)))
    }

    /// A floating-point number that keeps all of its digits.
    fn decimal(&self, decimal: &str) -> String {
        let (digits, exponent) = decimal.split_once('e').unwrap_or((decimal, ""));
        // Without a point it would pass for an exact number.
        let point = if digits.contains('.') { "" } else { "." };
        match (self.notation, exponent) {
            (Notation::Sympy, _) => format!("Float('{decimal}')"),
            (_, "") => format!("{digits}{point}"),
            _ => format!("{digits}{point}*10^({exponent})"),
        }
    }

    fn formula(&self, formula: &str) -> String {
        if self.notation != Notation::Sympy || formula.len() <= PYTHON_MAX_DIGITS {
            return formula.to_owned();
        }
        let runs = formula.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let write = |run: &[u8]| {
            let text = String::from_utf8_lossy(run).into_owned();
            if run.len() <= PYTHON_MAX_DIGITS || !run[0].is_ascii_digit() {
                return text;
            }
            let number = parse_number_with(&text, &Context::unlimited()).expect("digits");
            format!("{:#x}", number.numer())
        };
        runs.map(write).collect()
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Missing => self.missing.into(),
            Value::Flag(flag) => self.flags[usize::from(*flag)].into(),
            Value::Count(count) => count.to_string(),
            Value::Exact(number) | Value::Measure(number) => {
                self.formula(&format_number(number, self.notation))
            }
            Value::Decimal(decimal) => self.decimal(decimal),
            Value::Rough(number) => self.decimal(&format!("{number:?}")),
            Value::Infinity => self.infinity.into(),
            Value::Words(words) => quoted(words),
            Value::Formula(formula) => self.formula(formula),
            Value::List(items) => self.values(items),
            Value::Stream(stream) => self.values(&Vec::from_iter(stream.values())),
            Value::Record(entries) => self.list(
                entries
                    .iter()
                    .map(|(key, value)| self.list([quoted(key), self.value(value)].into_iter())),
            ),
        }
    }
}

/// A string literal, which all the systems write alike.
fn quoted(words: &str) -> String {
    format!("\"{}\"", printable(words).replace('\\', "\\\\").replace('"', "\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_floats_with_their_exponents_in_brackets() {
        assert_eq!(MAPLE.value(&Value::Rough(1e-7)), "1.*10^(-7)");
        assert_eq!(PARI.value(&Value::Decimal("0.2600".into())), "0.2600");
        assert_eq!(SYMPY.value(&Value::Decimal("1.25e-7".into())), "Float('1.25e-7')");
    }
}
