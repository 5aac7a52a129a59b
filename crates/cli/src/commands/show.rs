//! `cfinite show`

use cfinite::CFinite;

use super::sequence::{Layout, SEQ_HELP, describe};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Format, Report, SIGNIFICANT_DIGITS, Value};
use crate::session::Session;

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
    pub fn run(&self, session: &Session) -> Result<Report> {
        let digits = session.optional("--digits", &self.digits)?.unwrap_or(SIGNIFICANT_DIGITS);
        if digits == 0 {
            return Err(Failure::new("--digits: must be at least 1"));
        }
        let mut report = session.report();
        let sequence = self.layout.only_sequence(session, &self.sequence, &mut report)?;
        describe(&mut report, &sequence)?;
        add_closed_form(session, &sequence, &mut report)?;
        if session.style.format != Format::Oeis {
            add_growth(session, &sequence, digits, &mut report)?;
        }
        Ok(report)
    }
}

fn add_closed_form(session: &Session, sequence: &CFinite, report: &mut Report) -> Result<()> {
    let form = sequence.closed_form_with(&session.context)?;
    let (formula, from) = (form.format(session.style.notation()), form.holds_from());
    match session.style.format {
        Format::Json => report.key("closed_form", formula),
        Format::Oeis => report.say(format!("a(n) = {formula} for n >= {from}.")),
        _ => {
            let label = format!("Closed form for n >= {from}");
            report.line(label, Value::Formula(formula)).named("closed_form").function_of("n");
        }
    }
    report.fact("closed_form_from", from);
    Ok(())
}

fn add_growth(
    session: &Session,
    sequence: &CFinite,
    digits: usize,
    report: &mut Report,
) -> Result<()> {
    let growth = sequence.growth_with(digits, &session.context)?;
    let parts = [("modulus", growth.modulus().into()), ("power", growth.power().into())];
    report.key("growth", Value::record(parts));
    report.line("Growth", growth.to_string());
    Ok(())
}
