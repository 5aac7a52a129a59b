//! `cfinite formula`

use cfinite_games::formula::{Annihilator, Finder, Formula as Found};
use cfinite_games::{Error, Step, Steps, SymbolicSteps};

use super::denominators;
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
  cfinite formula --steps 1,-2 --start s
  cfinite formula --steps d6 --central
  cfinite formula --steps 1:p,-1:q
  cfinite formula --steps 2:p,-1:q --denominators";

/// Find and prove a formula in the target n for a moment of a game's length
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Formula {
    #[arg(long, value_name = "LAW", help = LAW_HELP)]
    steps: Argument,

    /// The order of the moment [default: 1, the mean, or with --central 2, the variance]
    #[arg(long, value_name = "R")]
    moment: Option<Argument>,

    /// Take the moment about the mean
    #[arg(long)]
    central: bool,

    /// The starting pile, or the letter s for a formula in n and s [default: s for the steps 1,-1
    /// and for symbolic chances, else 0]
    #[arg(long, value_name = "S")]
    start: Option<Argument>,

    /// In place of a moment, give the recurrence in n of the denominator of the generating function
    #[arg(long, conflicts_with_all = ["moment", "central", "start"])]
    denominators: bool,
}

impl Formula {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let order =
            setup.optional("--moment", &self.moment)?.unwrap_or(1 + usize::from(self.central));
        let finder = Finder::new().moment(order).context(&setup.context);
        let finder = if self.central { finder.central() } else { finder };
        let finder = match self.start.as_deref().map(str::trim) {
            None => finder,
            Some("s") => finder.any_start(),
            Some(start) => finder.start(setup.integer("--start", start)?),
        };
        let law = Law::new(setup, &self.steps)?;
        let mut report = setup.report();
        let outcome = match (law.is_symbolic(), self.denominators) {
            (true, true) => denominators::add_symbolic(
                setup,
                &law.read(setup, SymbolicSteps::parse_with)?,
                &mut report,
            ),
            (false, true) => {
                denominators::add(setup, &law.read(setup, Steps::parse_with)?, &mut report)
            }
            (true, false) => {
                let found = finder.find_symbolic(&law.read(setup, SymbolicSteps::parse_with)?);
                found.map(|formula| self.describe(&formula, order, false, &mut report))
            }
            (false, false) => {
                let steps = law.read(setup, Steps::parse_with)?;
                let only_rises =
                    steps.chances().into_iter().all(|(step, _)| matches!(step, Step::Move(0..)));
                finder
                    .find(&steps)
                    .map(|formula| self.describe(&formula, order, only_rises, &mut report))
            }
        };
        match outcome {
            Ok(()) => {}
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

    /// Where steps only rise, the generating function is short, and says more than a sum over roots.
    fn describe(&self, formula: &Found, order: usize, only_rises: bool, report: &mut Report) {
        let moment = match (order, self.central) {
            (1, false) => "E[X]".into(),
            (_, false) => format!("E[X^{order}]"),
            (2, true) => "Var[X]".into(),
            (_, true) => format!("E[(X-mean)^{order}]"),
        };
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
        if let Some(sequence) = formula.sequence().filter(|_| only_rises) {
            let power = if sequence.offset() == 0 { "n".into() } else { format!("(n-{start})") };
            let label = format!("Sum of {moment}*x^{power}");
            report.function("generating_function", &label, sequence.generating_function());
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
