//! A sequence's rule and generating function, in a report.

use cfinite::{CFinite, CFiniteMod, Error};
use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{Notation, RationalFunction, format_number};
use itertools::Itertools;

use crate::failure::Result;
use crate::report::{Format, Report, Value};

/// Up to this offset, x^offset is multiplied into the generating function that is shown.
const LARGEST_SHOWN_OFFSET: i64 = 100_000;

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
