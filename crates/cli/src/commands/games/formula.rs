//! `cfinite formula`

use cfinite_games::formula::{Annihilator, Finder};
use cfinite_games::{Error, Steps, SymbolicSteps};

use super::law::{LAW_HELP, Law};
use crate::arguments::Argument;
use crate::commands::sentence;
use crate::failure::Result;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite formula --steps 1,-1 --moment 2
  cfinite formula --steps 1:2/3,-2:1/3 --start 0
  cfinite formula --steps 1:p,-1:q";

/// Find and prove a formula in the target n for a moment of a game's length
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Formula {
    #[arg(long, value_name = "LAW", help = LAW_HELP)]
    steps: Argument,

    /// The order of the moment [default: 1, the mean]
    #[arg(long, value_name = "R")]
    moment: Option<Argument>,

    /// The starting pile [default: a symbol s where a formula in s is known, else 0]
    #[arg(long, value_name = "S")]
    start: Option<Argument>,
}

impl Formula {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let order = setup.optional("--moment", &self.moment)?.unwrap_or(1);
        let finder = Finder::new().moment(order).context(&setup.context);
        let finder =
            setup.optional("--start", &self.start)?.into_iter().fold(finder, Finder::start);
        let law = Law::new(setup, &self.steps)?;
        let found = if law.is_symbolic() {
            finder.find_symbolic(&law.read(setup, SymbolicSteps::parse_with)?)
        } else {
            finder.find(&law.read(setup, Steps::parse_with)?)
        };
        let mut report = setup.report();
        match found {
            Ok(formula) => self.describe(&formula, order, &mut report),
            Err(Error::NoFormula(reason)) => {
                report.answer_no();
                report.say(sentence(&reason));
                report.key("formula", Value::Missing);
                report.key("annihilator", Value::Missing);
                report.fact("proved", false);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(report)
    }

    fn describe(
        &self,
        formula: &cfinite_games::formula::Formula,
        order: usize,
        report: &mut Report,
    ) {
        let moment = if order == 1 { "E[X]".into() } else { format!("E[X^{order}]") };
        let (start, range) = match formula.start() {
            Some(start) => (start.to_string(), format!("n >= {}", formula.holds_from())),
            None => ("s".into(), "0 <= s <= n".into()),
        };
        report.say(format!(
            "The number X of turns with steps {}, target n, start {start}.",
            &*self.steps
        ));
        let written = Value::Formula(formula.format(report.style().notation()));
        if report.is_json() {
            report.key("formula", written);
        } else if formula.is_explicit() {
            report.line(format!("{moment} for {range}"), written).named("formula").function_of("n");
        } else {
            report.say(format!(
                "With p left open, {moment} is given by its annihilators, for {range}."
            ));
        }
        report.fact("holds_from", formula.holds_from());
        if let excluded @ [_, ..] = &formula.excluded_p()[..] {
            report.field("excluded_p", "Except at p", Value::list(excluded.to_vec()));
        }
        match formula.annihilator() {
            Some(annihilator) => add_annihilator(annihilator, "annihilator", "n", report),
            None => report.key("annihilator", Value::Missing),
        }
        if let Some(annihilator) = formula.start_annihilator().filter(|_| formula.start().is_none())
        {
            add_annihilator(annihilator, "start_annihilator", "s", report);
        }
        report.fact("proved", formula.is_proved());
        report.say(match (formula.is_proved(), formula.is_explicit()) {
            (true, true) => "Proved against the defining equations of the game.",
            (true, false) => "Proved by closure properties, and checked at three values of p.",
            (false, _) => "Not proved: the check against the equations of the game failed.",
        });
        if !formula.is_proved() {
            report.answer_no();
        }
    }
}

fn add_annihilator(annihilator: &Annihilator, key: &str, shifted: &str, report: &mut Report) {
    let value = match annihilator.numeric() {
        _ if !report.is_json() => Value::Formula(annihilator.format(report.style().notation())),
        Some(numeric) => Value::from(&numeric),
        None => Value::list(annihilator.coefficients()),
    };
    report.field(key, &format!("Annihilator, T shifting {shifted}"), value);
}
