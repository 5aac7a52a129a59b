//! A sequence's rule and generating function, in a report.

use cfinite::kernel::{Definition, RuleWriter};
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
    describe_named(report, "a", sequence)
}

/// As [`describe`], for a sequence of any name.
pub fn describe_named(report: &mut Report, name: &str, sequence: &CFinite) -> Result<()> {
    sequence.offset().checked_add(sequence.complexity() as i64).ok_or(Error::IndexOverflow)?;
    let (style, from) = (report.style(), sequence.holds_from());
    if style.format == Format::Oeis {
        return describe_for_oeis(report, name, sequence);
    }
    report.fact("offset", sequence.offset());
    report.fact("order", sequence.order());
    if !report.is_json() {
        let definition = Definition::new(sequence, style.notation());
        add_definition(
            report,
            RuleWriter::new(style.notation()).named(name).define(&definition),
            from,
        );
    }
    let label = format!("Signature (order {})", sequence.order());
    report.field("signature", &label, Value::list(sequence.signature()));
    report.fact("holds_from", from);
    if report.is_json() {
        report.key("generating_function", sequence.generating_function());
    } else {
        let (label, function) = shown_function(sequence)?;
        report.function("generating_function", &label, &function);
    }
    Ok(())
}

fn add_definition(report: &mut Report, definition: String, from: i64) {
    if report.style().is_code() {
        report.statement(definition);
    } else {
        report.line(format!("Recurrence for n >= {from}"), Value::Formula(definition));
    }
}

/// Σ a(n)·x^n where that can be written, and else Σ a(offset + k)·x^k under a label that says so.
fn shown_function(sequence: &CFinite) -> Result<(String, RationalFunction)> {
    let function = sequence.generating_function().clone();
    Ok(match sequence.offset() {
        offset @ 1..=LARGEST_SHOWN_OFFSET => {
            (function_label(0), function * RationalFunction::x().pow(offset)?)
        }
        offset => (function_label(offset), function),
    })
}

/// The label of Σ a(offset + k)·x^k.
fn function_label(offset: i64) -> String {
    let label = "Generating function";
    if offset == 0 { label.into() } else { format!("{label} of a(k{offset:+})") }
}

fn describe_for_oeis(report: &mut Report, name: &str, sequence: &CFinite) -> Result<()> {
    let (set, signature) = (Typesetter(Notation::Text), sequence.signature());
    let rule = RuleWriter::new(set.0).named(name).rule(signature.iter().map(|c| set.number(c)));
    report.oeis_formula(format!("{rule} for n >= {}.", sequence.holds_from()));
    // There the coefficient of x^n is a(n), whatever the offset.
    let (function, offset) = (sequence.generating_function(), sequence.offset());
    let function = if offset.unsigned_abs() <= LARGEST_SHOWN_OFFSET.unsigned_abs() {
        set.factored(&(function * RationalFunction::x().pow(offset)?), "x")
    } else {
        let shift = set.power(Math::atom("x"), Math::integer(&offset.into()));
        set.product([shift, set.factored(function, "x")])
    };
    report.oeis_formula(format!("G.f.: {function}."));
    if !signature.is_empty() {
        report.oeis_link(format!(
            "<a href=\"/index/Rec#order_{:02}\">Index entries for linear recurrences with constant \
             coefficients</a>, signature ({}).",
            signature.len(),
            signature.iter().map(|c| format_number(c, Notation::Text)).format(",")
        ));
    }
    Ok(())
}

/// As [`describe`], for residues. The generating function is not factored.
pub fn describe_modular(report: &mut Report, sequence: &CFiniteMod) {
    let (style, from) = (report.style(), sequence.holds_from());
    let (set, signature) = (Typesetter(style.notation()), sequence.signature());
    let writer = RuleWriter::new(set.0).modulo(Some(sequence.modulus()));
    if style.format == Format::Oeis {
        let rule = writer.rule(signature.iter().map(Math::integer)).replacen('=', "==", 1);
        return report.oeis_formula(format!("{rule} for n >= {from}."));
    }
    report.fact("modulus", sequence.modulus().clone());
    report.fact("offset", sequence.offset());
    report.fact("order", sequence.order());
    if style.is_code() {
        add_definition(report, sequence.format(set.0), from);
    } else if !report.is_json() {
        add_definition(report, writer.rule(signature.iter().map(Math::integer)), from);
    }
    let label = format!("Signature (order {})", sequence.order());
    report.field("signature", &label, Value::list(signature));
    report.fact("holds_from", from);
    let (numerator, denominator) = sequence.generating_function();
    let function = if report.is_json() {
        Value::fraction(numerator, denominator)
    } else {
        let [numerator, denominator] = [numerator, denominator].map(|f| set.ascending(f, "x"));
        Value::Formula(set.quotient(numerator, denominator).to_string())
    };
    report.field("generating_function", &function_label(sequence.offset()), function);
}

/// Adds the maximal pairs (order, degree) that no holonomic rule has.
pub fn add_excluded(report: &mut Report, excluded: &[(usize, usize)]) {
    let pairs = excluded.iter().map(|&(order, degree)| Value::list([order, degree]));
    report.field("excluded", "Ruled out up to (order, degree)", Value::list(pairs));
}
