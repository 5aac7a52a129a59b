//! `cfinite show`

use cfinite::CFinite;
use cfinite::kernel::{RuleWriter, format_for_oeis};
use cfinite_poly::Notation;
use itertools::Itertools;

use super::asymptotics::add_asymptotics;
use super::describe::describe_named;
use super::holonomic;
use super::layout::{Layout, SEQ_HELP};
use crate::arguments::Argument;
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;
use crate::report::{Format, Report, SIGNIFICANT_DIGITS, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite show 'a(n) = 3a(n-1) + n^2, a(0) = 2'
  cfinite show 'a(n) = 5a(n-1) - 6a(n-2)'
  cfinite show 'u(n+1) = u(n) + 2v(n), v(n+1) = u(n) + v(n), u(0) = 1, v(0) = 0'
  cfinite show 'x(1+2x)/((1-x)^2(1-x^3))' --format latex
  cfinite show 'binomial(2n,n)/(n+1)'
  cfinite show 'sum(F(k), k=0..n)' --digits 40";

/// Solve a recurrence, or describe any sequence: closed form, generating function and growth
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    #[arg(value_name = "SEQ", help = SEQ_HELP)]
    pub(super) sequence: Argument,

    /// Digits of the growth's modulus and of the asymptotics [default: 12]
    #[arg(long, value_name = "D")]
    pub(super) digits: Option<Argument>,

    #[command(flatten)]
    pub(super) layout: Layout,
}

impl Show {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let digits = setup.optional("--digits", &self.digits)?.unwrap_or(SIGNIFICANT_DIGITS);
        if digits == 0 {
            return Err(Failure::new("--digits: must be at least 1"));
        }
        let (mut report, input) = (setup.report(), setup.input(&self.sequence)?);
        let reading = match self.layout.reading(setup, &input, &mut report) {
            Ok(reading) => reading,
            Err(failure) => {
                return match self.layout.holonomic(&self.layout.reader(setup)?, &input, failure) {
                    Ok(sequence) => holonomic::show(setup, &sequence, digits),
                    Err(failure) => self.in_general(setup, &input, failure),
                };
            }
        };
        if reading.system().is_empty() {
            add_sequence(setup, None, reading.sequence(), digits, &mut report)?;
            return Ok(report);
        }
        let system = reading.system().iter().map(|(name, sequence)| (&**name, sequence));
        add_each(&mut report, system, |name, sequence, part| {
            add_sequence(setup, Some(name), sequence, digits, part)
        })?;
        Ok(report)
    }

    /// Rules with no values define no sequence, but have a general solution.
    fn in_general(&self, setup: &Setup, input: &Input, failure: Failure) -> Result<Report> {
        if matches!(failure.cause(), Cause::Limit(_) | Cause::Unconfirmed { .. }) {
            return Err(failure);
        }
        let reader = self.layout.reader(setup)?;
        let solution = input.parse(|text| reader.general_solution(text)).map_err(|other| {
            if matches!(other.cause(), Cause::Limit(_)) { other } else { failure }
        })?;
        let (mut report, from) = (setup.report(), solution.holds_from());
        add_constants(solution.free_constants(), &mut report);
        let formulas = solution.formulas(setup.style.notation());
        let add = |name: &str, formula: &String, report: &mut Report| {
            add_formula("General solution", Some(name), formula.clone(), from, report);
            Ok(())
        };
        match &formulas[..] {
            [(name, formula)] => add(name, formula, &mut report)?,
            _ => add_each(
                &mut report,
                formulas.iter().map(|(name, formula)| (&**name, formula)),
                add,
            )?,
        }
        Ok(report)
    }
}

/// Adds a part for each sequence of a system. In code they are `a`, `a2`, …, since their own names
/// may be taken; in JSON the first stands at the top, and all under `sequences`.
fn add_each<'a, T>(
    report: &mut Report,
    system: impl Iterator<Item = (&'a str, T)>,
    add: impl Fn(&str, T, &mut Report) -> Result<()>,
) -> Result<()> {
    let mut records = Vec::new();
    for (place, (name, sequence)) in (1..).zip(system) {
        let mut part = Report::new(report.style());
        let suffix = if place == 1 { String::new() } else { format!("{place}") };
        if report.style().is_code() {
            part.say(format!("The sequence {name}"));
            add(&format!("a{suffix}"), sequence, &mut part)?;
        } else {
            add(name, sequence, &mut part)?;
        }
        records.push((name, report.append(part, &suffix)));
    }
    report.key("sequences", Value::record(records));
    Ok(())
}

fn add_sequence(
    setup: &Setup,
    name: Option<&str>,
    sequence: &CFinite,
    digits: usize,
    report: &mut Report,
) -> Result<()> {
    // This may pass a limit, which should not wait for a long rule to be written out.
    let form = sequence.closed_form_with(&setup.context)?;
    describe_named(report, name.unwrap_or("a"), sequence)?;
    let is_for_oeis = setup.style.format == Format::Oeis;
    let formula =
        if is_for_oeis { format_for_oeis(&form) } else { form.format(setup.style.notation()) };
    add_formula("Closed form", name, formula, form.holds_from(), report);
    if is_for_oeis {
        return Ok(());
    }
    add_growth(setup, sequence, digits, report)?;
    add_asymptotics(report, name.unwrap_or("a"), sequence.asymptotics_with(digits, &setup.context))
}

/// For people, a formula is an equation if its sequence has a name.
pub(super) fn add_formula(
    label: &str,
    name: Option<&str>,
    formula: String,
    from: i64,
    report: &mut Report,
) {
    let term = RuleWriter::new(report.style().notation()).named(name.unwrap_or("a")).term("n");
    match report.style().format {
        Format::Json => report.key("closed_form", formula),
        Format::Oeis => report.oeis_formula(format!("{term} = {formula} for n >= {from}.")),
        _ => {
            let is_equation = name.is_some() && report.is_for_people();
            let formula =
                Value::Formula(if is_equation { format!("{term} = {formula}") } else { formula });
            report
                .line(format!("{label} for n >= {from}"), formula)
                .named("closed_form")
                .function_of("n");
        }
    }
    report.fact("closed_form_from", from);
}

fn add_constants(count: usize, report: &mut Report) {
    let names = (1..=count).map(|k| format!("C{k}")).collect_vec();
    report.say(format!(
        "No starting values are given, so the solution has {}.",
        counted(count, "free constant")
    ));
    let declare = match report.style().format {
        Format::Sage => Some("var"),
        Format::Sympy => Some("symbols"),
        _ => None,
    };
    if let Some(declare) = declare.filter(|_| count > 0) {
        report.statement(format!("{} = {declare}('{}')", names.join(", "), names.join(" ")));
    }
    report.fact("free_constants", Value::list(names.into_iter().map(Value::Formula)));
}

fn add_growth(setup: &Setup, sequence: &CFinite, digits: usize, report: &mut Report) -> Result<()> {
    let growth = sequence.growth_with(digits, &setup.context)?;
    let parts = [("modulus", growth.modulus().into()), ("power", growth.power().into())];
    report.key("growth", Value::record(parts));
    match setup.style.format {
        Format::Latex => report.line("Growth", Value::Formula(growth.format(Notation::Latex))),
        _ => report.line("Growth", growth.to_string()),
    };
    Ok(())
}
