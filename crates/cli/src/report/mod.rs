//! The answer of a command, and its renderings.
//!
//! A report holds items for people and other systems, and keys for JSON. It knows its format from
//! the start, so that a formula is typeset once, in the one notation that is wanted.

mod code;
mod csv;
mod decimal;
mod latex;
mod stream;
mod text;
mod value;

use std::io::{self, Write};

use cfinite_poly::{BigInt, Notation, RationalFunction};
use itertools::Itertools;

pub use decimal::SIGNIFICANT_DIGITS;
pub use stream::Stream;
pub use text::printable;
pub use value::Value;

/// An expanded function stands beside its factored form up to this many characters.
const SHORT_FORMULA: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Latex,
    Pari,
    Mathematica,
    Maple,
    Sage,
    Sympy,
    Oeis,
    Csv,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: Format,
    /// Whether long fractions are written whole.
    pub full: bool,
}

impl Style {
    pub fn notation(self) -> Notation {
        match self.format {
            Format::Text | Format::Json | Format::Oeis | Format::Csv => Notation::Text,
            Format::Latex => Notation::Latex,
            Format::Pari => Notation::Pari,
            Format::Mathematica => Notation::Mathematica,
            Format::Maple => Notation::Maple,
            Format::Sage => Notation::Sage,
            Format::Sympy => Notation::Sympy,
        }
    }

    /// Whether the report is input for another system.
    pub fn is_code(self) -> bool {
        !matches!(self.notation(), Notation::Text | Notation::Latex)
    }
}

enum Item {
    /// A sentence; a comment in code.
    Prose(String),
    Line(Line),
    /// Code, ready to run.
    Statement(String),
    /// A line of an OEIS entry.
    Oeis(String),
    Table(Table),
    /// Terms from an index on. As text they stand alone, so that they read back in.
    Terms(BigInt, Value),
}

/// A labelled value.
pub struct Line {
    label: String,
    value: Value,
    /// The variable that takes the value in code. Without one, the line is a comment there.
    name: Option<String>,
    /// In code, the value is a function of this.
    parameter: Option<&'static str>,
    /// Words after the value.
    remark: String,
}

impl Line {
    pub fn named(&mut self, name: impl Into<String>) -> &mut Self {
        self.name = Some(name.into());
        self
    }

    pub fn function_of(&mut self, parameter: &'static str) -> &mut Self {
        self.parameter = Some(parameter);
        self
    }

    pub fn remark(&mut self, remark: impl Into<String>) -> &mut Self {
        self.remark = remark.into();
        self
    }
}

struct Table {
    /// The variable that takes the rows in code.
    name: &'static str,
    headings: Vec<String>,
    rows: Vec<Vec<Value>>,
}

pub struct Report {
    style: Style,
    items: Vec<Item>,
    keys: Vec<(String, Value)>,
    /// In JSON, these stand as an array in place of `keys`.
    array: Option<Value>,
    is_no: bool,
    is_guess: bool,
}

impl Report {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            items: Vec::new(),
            keys: Vec::new(),
            array: None,
            is_no: false,
            is_guess: false,
        }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn is_json(&self) -> bool {
        self.style.format == Format::Json
    }

    pub fn is_csv(&self) -> bool {
        self.style.format == Format::Csv
    }

    /// Whether the report is laid out in labelled lines and tables, as CSV is too.
    pub fn is_for_people(&self) -> bool {
        !self.is_json() && !self.style.is_code()
    }

    /// Marks the answer as an honest no.
    pub fn answer_no(&mut self) {
        self.is_no = true;
    }

    pub fn is_no(&self) -> bool {
        self.is_no
    }

    /// Marks the answer as a guess, which OEIS calls a conjecture.
    pub fn mark_guessed(&mut self) {
        self.is_guess = true;
    }

    fn is_guess(&self) -> bool {
        self.is_guess || self.has_key("guessed")
    }

    /// Adds a formula line, with its full stop, to a report for OEIS.
    pub fn oeis_formula(&mut self, line: String) {
        let mark = if self.is_guess() { "Conjecture: " } else { "" };
        self.items.push(Item::Oeis(format!("{mark}{line}")));
    }

    /// Adds a link line to a report for OEIS.
    pub fn oeis_link(&mut self, line: String) {
        self.items.push(Item::Oeis(line));
    }

    /// Adds a sentence, which JSON leaves out.
    pub fn say(&mut self, prose: impl Into<String>) {
        self.items.push(Item::Prose(prose.into()));
    }

    /// Adds code to a report that is code.
    pub fn statement(&mut self, code: String) {
        self.items.push(Item::Statement(code));
    }

    /// Sets a key, which only JSON shows.
    pub fn key(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.retain(|(known, _)| known != key);
        self.keys.push((key.to_owned(), value.into()));
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.keys.iter().any(|(known, _)| known == key)
    }

    /// Adds a line, which JSON leaves out.
    pub fn line(&mut self, label: impl Into<String>, value: impl Into<Value>) -> &mut Line {
        let (label, value) = (label.into(), value.into());
        let line = Line { label, value, name: None, parameter: None, remark: String::new() };
        self.items.push(Item::Line(line));
        let Some(Item::Line(line)) = self.items.last_mut() else { unreachable!("it was pushed") };
        line
    }

    /// Adds a value to every format: under `key` in JSON and code, and after `label` elsewhere.
    pub fn field(&mut self, key: &str, label: &str, value: impl Into<Value>) {
        if self.is_json() {
            self.key(key, value);
        } else {
            self.line(label, value).named(key);
        }
    }

    /// Adds a value that JSON and code hold under `key`, and that prose has told to people.
    pub fn fact(&mut self, key: &str, value: impl Into<Value>) {
        if !self.is_for_people() || self.is_csv() {
            self.field(key, "", value);
        }
    }

    /// As [`field`](Self::field), factored, and also expanded where that differs and is short.
    pub fn function(&mut self, key: &str, label: &str, function: &RationalFunction) {
        self.field(key, label, self.function_value(function));
    }

    /// The value that [`function`](Self::function) adds.
    pub fn function_value(&self, function: &RationalFunction) -> Value {
        if self.is_json() {
            return function.into();
        }
        let notation = self.style.notation();
        let factored = function.format_factored(notation);
        let expanded = (!self.style.is_code() && !self.is_csv() && is_short(function))
            .then(|| function.format(notation))
            .filter(|expanded| *expanded != factored);
        Value::Formula([factored].into_iter().chain(expanded).join(" = "))
    }

    /// Named parts of one thing: an object in JSON, and else a list of the values.
    pub fn entry<const N: usize>(&self, parts: [(&str, Value); N]) -> Value {
        if self.is_json() { Value::record(parts) } else { Value::list(parts.map(|part| part.1)) }
    }

    /// Adds a table, which JSON leaves out.
    pub fn table(&mut self, name: &'static str, headings: &[&str], rows: Vec<Vec<Value>>) {
        let headings = headings.iter().map(ToString::to_string).collect();
        self.items.push(Item::Table(Table { name, headings, rows }));
    }

    /// Adds a list or a stream of the terms from index `from` on.
    pub fn terms(&mut self, from: BigInt, terms: Value) {
        if self.is_for_people() {
            self.items.push(Item::Terms(from, terms));
        } else {
            self.fact("from", from);
            self.fact("terms", terms);
        }
    }

    /// Adds the items of a part, with a `suffix` on their variables, and those of its keys that are
    /// new. Gives all of its keys as a record.
    pub fn append(&mut self, part: Self, suffix: &str) -> Value {
        for mut item in part.items {
            if let Item::Line(Line { name: Some(name), .. }) = &mut item {
                name.push_str(suffix);
            }
            self.items.push(item);
        }
        for (key, value) in &part.keys {
            if !self.has_key(key) {
                self.key(key, value.clone());
            }
        }
        Value::Record(part.keys)
    }

    /// Joins reports into a JSON array, or a table with a row for each and a column per label.
    pub fn gather(style: Style, reports: Vec<Self>) -> Self {
        let mut all = Self { is_no: reports.iter().any(Self::is_no), ..Self::new(style) };
        if all.is_json() {
            all.array = Some(Value::list(reports.into_iter().map(|row| Value::Record(row.keys))));
            return all;
        }
        let (mut headings, mut rows, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for report in reports {
            let mut row = Vec::new();
            for item in report.items {
                match item {
                    Item::Line(line) => {
                        let cells = if all.is_csv() {
                            csv::columns(&line)
                        } else {
                            vec![(
                                line.name.filter(|_| style.is_code()).unwrap_or(line.label),
                                line.value,
                            )]
                        };
                        for (name, value) in cells {
                            let column = headings.iter().position(|heading| *heading == name);
                            let column = column.unwrap_or_else(|| {
                                headings.push(name);
                                headings.len() - 1
                            });
                            row.resize(row.len().max(column + 1), Value::Missing);
                            row[column] = value;
                        }
                    }
                    Item::Prose(prose) => notes.push(prose),
                    _ => all.items.push(item),
                }
            }
            rows.push(row);
        }
        rows.iter_mut().for_each(|row| row.resize(headings.len(), Value::Missing));
        all.items.extend(notes.into_iter().unique().map(Item::Prose));
        all.items.push(Item::Table(Table { name: "rows", headings, rows }));
        all
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.style.format {
            Format::Json => {
                match &self.array {
                    Some(array) => serde_json::to_writer(&mut *out, array)?,
                    None => serde_json::to_writer(&mut *out, &value::Entries(&self.keys))?,
                }
                writeln!(out)
            }
            Format::Text | Format::Oeis => text::write(&self.items, self.style, out),
            Format::Csv => {
                self.warn_in_prose();
                csv::write(&self.items, self.style, out)
            }
            Format::Latex => latex::write(&self.items, self.style, out),
            Format::Pari => code::PARI.write(&self.items, out),
            Format::Mathematica => code::MATHEMATICA.write(&self.items, out),
            Format::Maple => code::MAPLE.write(&self.items, out),
            Format::Sage => code::SAGE.write(&self.items, out),
            Format::Sympy => code::SYMPY.write(&self.items, out),
        }
    }

    /// A table has no place for prose, so that of a guess or of a no goes to standard error.
    fn warn_in_prose(&self) {
        for item in self.items.iter().filter(|_| self.is_no || self.is_guess()) {
            if let Item::Prose(prose) = item {
                note(prose);
            }
        }
    }
}

/// Writes to standard error. A note that cannot be written is no reason to withhold the answer.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {}", printable(text));
}

/// `1 term`, `2 terms`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn is_short(function: &RationalFunction) -> bool {
    let (numerator, denominator) = function.integer_parts();
    let bits: u64 =
        numerator.coefficients().iter().chain(denominator.coefficients()).map(BigInt::bits).sum();
    // A character holds under four bits, so a long function need not be written out to tell.
    bits <= 4 * SHORT_FORMULA as u64 && function.to_string().len() <= SHORT_FORMULA
}
