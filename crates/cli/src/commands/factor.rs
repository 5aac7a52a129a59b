//! `cfinite factor`

use cfinite_poly::QPoly;

use crate::arguments::Argument;
use crate::failure::Result;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite factor 'x^12 - 1'
  cfinite factor 'x^4/4 + 1' --format json";

/// Factor a polynomial over the rationals
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Factor {
    /// A polynomial in x; or a file of one, or - for standard input
    polynomial: Argument,
}

impl Factor {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let context = &setup.context;
        let input = setup.input(&self.polynomial)?;
        let product = input.parse(|text| QPoly::parse_with(text, context))?.factor_with(context)?;
        let (mut report, notation) = (setup.report(), setup.style.notation());
        report.fact("constant", product.constant());
        let factors = product.factors().iter();
        if report.is_json() {
            let entry = |(factor, multiplicity): &(_, usize)| {
                Value::record([
                    ("polynomial", Value::from(factor)),
                    ("multiplicity", (*multiplicity).into()),
                ])
            };
            report.key("factors", Value::list(factors.map(entry)));
        } else if setup.style.is_code() {
            let pairs = factors.map(|(factor, multiplicity)| {
                Value::list([Value::Formula(factor.format(notation)), (*multiplicity).into()])
            });
            report.fact("factors", Value::list(pairs));
            report.fact("factored", Value::Formula(product.format(notation)));
        } else {
            report.line("", Value::Formula(product.format(notation)));
        }
        Ok(report)
    }
}
