//! A holonomic sequence, in a report.

use cfinite::holonomic::Holonomic;
use cfinite_poly::ZPoly;
use cfinite_poly::kernel::Typesetter;
use itertools::Itertools;

use super::asymptotics::add_formulas;
use crate::failure::Result;
use crate::report::{Format, Report, Value};
use crate::setup::Setup;

/// Beyond this offset, x^offset would swamp the differential equation.
const LARGEST_SHOWN_OFFSET: u64 = 1000;

/// The report of `show`.
pub fn show(setup: &Setup, sequence: &Holonomic, digits: usize) -> Result<Report> {
    let mut report = setup.report();
    describe(&mut report, sequence);
    if sequence.offset().unsigned_abs() <= LARGEST_SHOWN_OFFSET {
        add_differential_equation(setup, sequence, &mut report)?;
    }
    add_formulas(setup, sequence, digits, &mut report)?;
    Ok(report)
}

/// Adds the rule with its range and its starting values.
pub fn describe(report: &mut Report, sequence: &Holonomic) {
    let (style, from) = (report.style(), sequence.holds_from());
    let notation = style.notation();
    if style.format == Format::Oeis {
        let whole = sequence.format(notation);
        let (rule, values) = whole.split_once(", ").expect("a sequence has a starting value");
        return report.oeis_formula(format!(
            "D-finite with recurrence {rule} for n >= {from}, with {values}."
        ));
    }
    let equation = match style.is_code() {
        _ if report.is_json() => String::new(),
        true => sequence.format_rule(notation),
        false => sequence.format(notation),
    };
    add_rule(report, equation, sequence.coefficients(), from);
    report.fact("offset", sequence.offset());
    report.fact("initial", Value::list(sequence.initial()));
    if style.is_code() {
        report.statement(sequence.format(notation));
    }
    add_undetermined(report, &sequence.undetermined());
}

/// Adds a rule that holds from an index on, as its `equation` and by its coefficients.
pub fn add_rule(report: &mut Report, equation: String, coefficients: &[ZPoly], from: i64) {
    let line = report.line(format!("Recurrence for n >= {from}"), Value::Formula(equation));
    line.named("recurrence").function_of("n");
    report.field("order", "Order", coefficients.len() - 1);
    report.field(
        "degree",
        "Degree",
        coefficients.iter().filter_map(ZPoly::degree).max().unwrap_or(0),
    );
    report.fact("holds_from", from);
    if !report.is_for_people() {
        let coefficients = Value::list(coefficients.iter().map(|p| polynomial(report, p, "n")));
        report.fact("coefficients", coefficients);
    }
}

pub fn add_undetermined(report: &mut Report, indices: &[i64]) {
    if !indices.is_empty() {
        report.say(format!("The rule leaves a(n) free at n = {}.", indices.iter().format(", ")));
    }
}

fn polynomial(report: &Report, p: &ZPoly, variable: &str) -> Value {
    if report.is_json() {
        return p.into();
    }
    Value::Formula(
        Typesetter(report.style().notation()).factored_descending(p, variable).to_string(),
    )
}

fn add_differential_equation(
    setup: &Setup,
    sequence: &Holonomic,
    report: &mut Report,
) -> Result<()> {
    let equation = sequence.differential_equation_with(&setup.context)?;
    let label = "Generating function A(x)";
    match report.style().notation() {
        _ if report.style().format == Format::Oeis => {
            let whole = equation.to_string();
            let equation = whole.split(", ").next().unwrap_or_default();
            report.oeis_formula(format!("G.f. A(x) satisfies {equation}."));
        }
        notation => {
            report.line(label, Value::Formula(equation.format(notation)));
        }
    }
    if !report.is_for_people() {
        let coefficients = equation.coefficients().iter().map(|c| polynomial(report, c, "x"));
        let (coefficients, right) =
            (Value::list(coefficients), polynomial(report, equation.right_side(), "x"));
        report.fact("differential_coefficients", coefficients);
        report.fact("differential_right_side", right);
    }
    Ok(())
}
