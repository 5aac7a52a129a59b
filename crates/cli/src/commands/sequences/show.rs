//! `cfinite show`

use cfinite::kernel::format_for_oeis;
use cfinite::{CFinite, ClosedForm};
use cfinite_poly::Notation;

use super::describe::describe;
use super::layout::{Layout, SEQ_HELP};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Format, Report, SIGNIFICANT_DIGITS, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite show 'a(n) = 3a(n-1) + n^2, a(0) = 2'
  cfinite show 'x(1+2x)/((1-x)^2(1-x^3))' --format latex
  cfinite show 'sum(F(k), k=0..n)' --digits 40";

/// Show a sequence's recurrence, generating function, closed form and growth
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    #[arg(value_name = "SEQ", help = SEQ_HELP)]
    sequence: Argument,

    /// Certified digits of the growth's modulus [default: 12]
    #[arg(long, value_name = "D")]
    digits: Option<Argument>,

    #[command(flatten)]
    layout: Layout,
}

impl Show {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let digits = setup.optional("--digits", &self.digits)?.unwrap_or(SIGNIFICANT_DIGITS);
        if digits == 0 {
            return Err(Failure::new("--digits: must be at least 1"));
        }
        let mut report = setup.report();
        let sequence = self.layout.only_sequence(setup, &self.sequence, &mut report)?;
        // This may pass a limit, which should not wait for a long rule to be written out.
        let form = sequence.closed_form_with(&setup.context)?;
        describe(&mut report, &sequence)?;
        add_closed_form(setup, &form, &mut report);
        if setup.style.format != Format::Oeis {
            add_growth(setup, &sequence, digits, &mut report)?;
        }
        Ok(report)
    }
}

fn add_closed_form(setup: &Setup, form: &ClosedForm, report: &mut Report) {
    let (formula, from) = (form.format(setup.style.notation()), form.holds_from());
    match setup.style.format {
        Format::Json => report.key("closed_form", formula),
        Format::Oeis => {
            report.oeis_formula(format!("a(n) = {} for n >= {from}.", format_for_oeis(form)))
        }
        _ => {
            let label = format!("Closed form for n >= {from}");
            report.line(label, Value::Formula(formula)).named("closed_form").function_of("n");
        }
    }
    report.fact("closed_form_from", from);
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
