//! Reading and describing sequences, for the commands that share it.

use cfinite::{CFinite, CFiniteMod, Error, Guesser, Reader, Terms};
use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{Notation, RationalFunction, format_number};
use itertools::Itertools;

use crate::arguments::Argument;
use crate::failure::{Cause, Result};
use crate::input::Input;
use crate::report::{Format, Report, Value, counted};
use crate::setup::Setup;

pub const SEQ_HELP: &str = "Terms, a generating function in x, a recurrence with starting values, \
    an expression in n or LinearRecurrence[..]; or a file of one, or - for standard input";

/// Up to this offset, x^offset is multiplied into the generating function that is shown.
const LARGEST_SHOWN_OFFSET: i64 = 100_000;

/// The options of commands that read terms.
#[derive(Debug, clap::Args)]
pub struct Layout {
    /// The index of the first term [default: the file's own, else 0]
    #[arg(long, value_name = "N")]
    offset: Option<Argument>,

    /// The column of a table that holds the terms, by its header or its number from 1
    #[arg(long, value_name = "COLUMN")]
    column: Option<Argument>,
}

impl Layout {
    /// The terms in `input`, and the index of the first.
    pub fn terms(&self, setup: &Setup, input: &Input) -> Result<(Terms, i64)> {
        let offset = setup.optional("--offset", &self.offset)?;
        let terms = input.parse(|text| match &self.column {
            Some(column) => Terms::parse_column_with(text, column, &setup.context),
            None => Terms::parse_with(text, &setup.context),
        })?;
        input.warn(terms.notes());
        let offset = offset.or(terms.offset()).unwrap_or(0);
        Ok((terms, offset))
    }

    pub fn reader(&self, setup: &Setup) -> Result<Reader> {
        let reader = Reader::new().context(&setup.context);
        Ok(match setup.optional("--offset", &self.offset)? {
            Some(offset) => reader.offset(offset),
            None => reader,
        })
    }

    /// Reads a SEQ. If its rule has to be guessed, the report says so of `subject`.
    pub fn sequence(
        &self,
        setup: &Setup,
        reader: &Reader,
        argument: &str,
        subject: &str,
        report: &mut Report,
    ) -> Result<CFinite> {
        let input = setup.input(argument)?;
        let (spare_terms, sequence) = if self.column.is_some() && input.has_rows() {
            let (terms, offset) = self.terms(setup, &input)?;
            let guess =
                Guesser::new().offset(offset).context(&setup.context).guess(terms.into_values())?;
            (Some(guess.spare_terms()), guess.into_sequence())
        } else {
            let reading = input.parse(|text| reader.sequence(text)).inspect_err(|failure| {
                // A doubtful reading may be why no rule fits.
                if let Cause::Unconfirmed { .. } = failure.cause()
                    && let Ok(terms) = input.parse(|text| Terms::parse_with(text, &setup.context))
                {
                    input.warn(terms.notes());
                }
            })?;
            input.warn(reading.notes());
            (reading.spare_terms(), reading.into_sequence())
        };
        if let Some(spare_terms) = spare_terms {
            let spare = counted(spare_terms, "spare term");
            report.say(format!("The rule of {subject} is a guess from its terms, with {spare}."));
            report.key("guessed", true);
        }
        Ok(sequence)
    }

    /// Reads the only SEQ of a command.
    pub fn only_sequence(
        &self,
        setup: &Setup,
        argument: &str,
        report: &mut Report,
    ) -> Result<CFinite> {
        self.sequence(setup, &self.reader(setup)?, argument, "the sequence", report)
    }
}

/// The answer when terms confirm no rule.
pub fn unconfirmed(setup: &Setup, complexity: usize, terms_needed: usize) -> Report {
    let mut report = setup.report();
    report.answer_no();
    report.say("No linear recurrence with constant coefficients is confirmed.");
    let ruled_out = match complexity {
        0 => "The terms rule out nothing".into(),
        _ => format!("The terms rule out every complexity below {complexity}"),
    };
    report.say(format!("{ruled_out}; more terms are needed, at least {terms_needed} in all."));
    report.fact("confirmed", false);
    report.fact("complexity", complexity);
    report.fact("terms_needed", terms_needed);
    report
}

/// Adds the recurrence with its range, the signature and the generating function.
pub fn describe(report: &mut Report, sequence: &CFinite) -> Result<()> {
    sequence.offset().checked_add(sequence.complexity() as i64).ok_or(Error::IndexOverflow)?;
    let (style, from) = (report.style(), sequence.holds_from());
    if style.format == Format::Oeis {
        return describe_for_oeis(report, sequence);
    }
    report.fact("offset", sequence.offset());
    report.fact("order", sequence.order());
    if style.is_code() {
        report.statement(sequence.format(style.notation()));
    } else if !report.is_json() {
        let recurrence = Value::Formula(sequence.format(style.notation()));
        report.line(format!("Recurrence for n >= {from}"), recurrence);
    }
    let label = format!("Signature (order {})", sequence.order());
    report.field("signature", &label, Value::list(sequence.signature()));
    report.fact("holds_from", from);
    if report.is_json() {
        report.key("generating_function", sequence.generating_function());
    } else {
        let (label, function) = shown_function(sequence, "Generating function")?;
        report.function("generating_function", &label, &function);
    }
    Ok(())
}

/// Σ a(n)·x^n where that can be written, and else Σ a(offset + k)·x^k under a label that says so.
fn shown_function(sequence: &CFinite, label: &str) -> Result<(String, RationalFunction)> {
    let function = sequence.generating_function().clone();
    Ok(match sequence.offset() {
        offset @ 1..=LARGEST_SHOWN_OFFSET => {
            (label.into(), function * RationalFunction::x().pow(offset)?)
        }
        offset => (label_from(offset, label), function),
    })
}

fn describe_for_oeis(report: &mut Report, sequence: &CFinite) -> Result<()> {
    let (set, signature) = (Typesetter(Notation::Text), sequence.signature());
    let rule = combination(set, (1..).zip(signature.iter().map(|c| set.number(c))));
    report.say(format!("a(n) = {rule} for n >= {}.", sequence.holds_from()));
    let (label, function) = shown_function(sequence, "G.f.")?;
    report.say(format!("{label}: {}.", function.format_factored(Notation::Text)));
    if !signature.is_empty() {
        report.say(format!(
            "Index entries for linear recurrences with constant coefficients, signature ({}).",
            signature.iter().map(|c| format_number(c, Notation::Text)).format(",")
        ));
    }
    Ok(())
}

/// As [`describe`], for residues. The generating function is not factored.
pub fn describe_modular(report: &mut Report, sequence: &CFiniteMod) {
    let set = Typesetter(report.style().notation());
    let (signature, (above, below)) = (sequence.signature(), sequence.generating_function());
    report.fact("modulus", sequence.modulus().clone());
    report.fact("offset", sequence.offset());
    report.fact("order", sequence.order());
    if report.is_for_people() {
        let rule = combination(set, (1..).zip(signature.iter().map(Math::integer)));
        let modulus = sequence.modulus();
        let recurrence = match set.0 {
            Notation::Latex => format!("a_{{n}} \\equiv {rule} \\pmod{{{modulus}}}"),
            _ => format!("a(n) = {rule} (mod {modulus})"),
        };
        let label = format!("Recurrence for n >= {}", sequence.holds_from());
        report.line(label, Value::Formula(recurrence));
    }
    let label = format!("Signature (order {})", sequence.order());
    report.field("signature", &label, Value::list(signature));
    report.fact("holds_from", sequence.holds_from());
    let function = if report.is_json() {
        Value::fraction(above, below)
    } else {
        Value::Formula(
            set.quotient(set.ascending(above, "x"), set.ascending(below, "x")).to_string(),
        )
    };
    let label = label_from(sequence.offset(), "Generating function");
    report.field("generating_function", &label, function);
}

/// The label of Σ a(offset + k)·x^k.
fn label_from(offset: i64, label: &str) -> String {
    if offset == 0 { label.into() } else { format!("{label} of a(k{offset:+})") }
}

/// The sum of each coefficient times a(n − lag).
pub fn combination(set: Typesetter, terms: impl IntoIterator<Item = (usize, Math)>) -> Math {
    set.spaced_sum(terms.into_iter().map(|(lag, coefficient)| {
        let index = if lag == 0 { "n".into() } else { format!("n-{lag}") };
        let term = match set.0 {
            Notation::Latex => format!("a_{{{index}}}"),
            _ => format!("a({index})"),
        };
        set.product([coefficient, Math::atom(term)])
    }))
}

/// Adds the maximal pairs (order, degree) that no holonomic rule has.
pub fn add_excluded(report: &mut Report, excluded: &[(usize, usize)]) {
    let pairs = excluded.iter().map(|&(order, degree)| Value::list([order, degree]));
    report.field("excluded", "Ruled out up to (order, degree)", Value::list(pairs));
}
