//! The leading term and the product formula in a report of `show`.

use cfinite::holonomic::Holonomic;
use cfinite::kernel::RuleWriter;
use cfinite::{Asymptotics, ErrorKind};
use cfinite_poly::Notation;

use super::show::add_formula;
use crate::failure::Result;
use crate::report::{Format, Report, Value, note};
use crate::setup::Setup;

const LABEL: &str = "Asymptotics";

/// Adds the product formula, if there is one, and the leading term.
pub fn add_formulas(
    setup: &Setup,
    sequence: &Holonomic,
    digits: usize,
    report: &mut Report,
) -> Result<()> {
    if let Some(formula) = sequence.product_formula_with(&setup.context)? {
        let written = formula.format(setup.style.notation());
        add_formula("Closed form", None, written, formula.holds_from(), report);
    }
    if setup.style.format == Format::Oeis {
        return Ok(());
    }
    add_asymptotics(report, "a", sequence.asymptotics_with(digits, &setup.context))
}

/// Adds what was `found` for the sequence of this `name`. A limit leaves the rest of the report.
pub fn add_asymptotics(
    report: &mut Report,
    name: &str,
    found: Result<Option<Asymptotics>, cfinite::Error>,
) -> Result<()> {
    match found {
        Err(error) if error.kind() == ErrorKind::Limit => {
            note(&format!("the asymptotics are left out: {error}"));
        }
        Err(error) => return Err(error.into()),
        Ok(None) => {
            report.key("asymptotics", Value::Missing);
            report.line(LABEL, "no single leading term found");
        }
        Ok(Some(leading)) => {
            report.key("asymptotics", record(&leading));
            let value = match report.style().format {
                Format::Latex => {
                    let term = RuleWriter::new(Notation::Latex).named(name).term("n");
                    Value::Formula(format!("{term} \\sim {}", leading.format(Notation::Latex)))
                }
                _ => format!("{name}(n) ~ {leading}").into(),
            };
            report.line(LABEL, value).remark(if leading.is_certified() {
                ""
            } else {
                "(estimated)"
            });
        }
    }
    Ok(())
}

fn record(leading: &Asymptotics) -> Value {
    Value::record([
        ("constant", leading.constant().into()),
        ("factorial_power", leading.factorial_power().into()),
        ("base", leading.base().into()),
        ("power", leading.power().into()),
        ("sqrt_exponent", leading.sqrt_exponent().into()),
        ("certified", leading.is_certified().into()),
    ])
}
