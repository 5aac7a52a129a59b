//! A report as input for another system: values are assigned, and all else is comment.

use std::io::{self, Write};

use cfinite_poly::{Notation, format_number};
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
    /// What follows a function's name, on each side of the parameter.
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
    definition: ["(", ") = "],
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
    definition: ["[", "_] := "],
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
    definition: [" := ", " -> "],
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
    definition: [" = lambda ", ": "],
};

impl Language {
    pub(super) fn write(&self, items: &[Item], out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.preamble.as_bytes())?;
        for item in items {
            match item {
                Item::Prose(prose) => self.write_comment(prose, out)?,
                Item::Line(line) => self.write_line(line, out)?,
                Item::Statement(code) if code.ends_with(':') => writeln!(out, "{code}")?,
                Item::Statement(code) => writeln!(out, "{code}{}", self.assignment[1])?,
                Item::Table(table) => {
                    self.write_comment(&format!("Columns: {}", table.headings.join("; ")), out)?;
                    let rows = self.list(table.rows.iter().map(|row| self.values(row)));
                    let [equals, end] = self.assignment;
                    writeln!(out, "{}{equals}{rows}{end}", self.variable(table.name))?;
                }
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
        let binding = line.parameter.map_or(equals.to_owned(), |it| self.definition.join(it));
        writeln!(out, "{}{binding}{}{end}", self.variable(name), self.value(value))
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

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Missing => self.missing.into(),
            Value::Flag(flag) => self.flags[usize::from(*flag)].into(),
            Value::Count(count) => count.to_string(),
            Value::Exact(number) | Value::Measure(number) => format_number(number, self.notation),
            Value::Rough(number) => format!("{number:?}").replace('e', "*10^"),
            Value::Infinity => self.infinity.into(),
            Value::Words(words) => quoted(words),
            Value::Formula(formula) => formula.clone(),
            Value::List(items) => self.values(items),
            Value::Record(entries) => self.list(
                entries
                    .iter()
                    .map(|(key, value)| self.list([quoted(key), self.value(value)].into_iter())),
            ),
        }
    }
}

/// A string literal, which all four systems write alike.
fn quoted(words: &str) -> String {
    format!("\"{}\"", printable(words).replace('\\', "\\\\").replace('"', "\\\""))
}
