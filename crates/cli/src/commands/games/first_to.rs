//! `cfinite first-to`

use cfinite_games::first_to::{FirstTo, Quantity};

use super::charts;
use crate::arguments::Argument;
use crate::commands::sentence;
use crate::failure::{Failure, Result, if_affordable};
use crate::plot::Destination;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite first-to 4 --p 3/5 --law
  cfinite first-to 21 --anti-ok-corral --score 15,18
  cfinite first-to 50 --polya 2,1 --plot profit.svg";

/// Solve a match that is played until someone has N wins
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("regime").required(true))]
pub struct Match {
    /// The wins that end the match
    #[arg(value_name = "N")]
    target: Argument,

    /// The first player takes each round with this chance
    #[arg(long, value_name = "P", group = "regime")]
    p: Option<Argument>,

    /// Rounds are drawn from Pólya's urn, which starts with these balls
    #[arg(long, value_name = "N1,N2", group = "regime")]
    polya: Option<Argument>,

    /// Rounds are drawn without replacement from N balls of each colour
    #[arg(long, group = "regime")]
    anti_ok_corral: bool,

    /// Start from this score
    #[arg(long, value_name = "A,B")]
    score: Option<Argument>,

    /// List the chance of each profit, the first player's wins less the second's
    #[arg(long)]
    law: bool,

    /// Draw the law of the profit beside its limit
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
}

impl Match {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let (game, context) = (self.game(setup)?, &setup.context);
        let plot = Destination::new(&self.plot)?;
        let law = self.law.then(|| game.law_with(Quantity::Profit, context)).transpose()?;
        let summary = game.summary_with(context)?;
        let mut report = setup.report();
        report.say(sentence(&game));
        for (key, label, value) in [
            ("win_probability", "First player wins", summary.win_probability()),
            ("mean_profit", "Mean profit", summary.mean_profit()),
            ("variance", "Variance of the profit", summary.variance()),
            ("mean_margin", "Mean margin", summary.mean_margin()),
            ("mean_rounds", "Mean rounds", summary.mean_rounds()),
        ] {
            report.field(key, label, Value::Measure(value.clone()));
        }
        let limit = game.limit_law();
        report.say(sentence(&format!("as n grows, {limit}")));
        report.say(format!(
            "That law gives a mean profit of {:.4}, a variance of {:.4} and a mean margin of \
             {:.4}.",
            limit.mean_profit(),
            limit.variance(),
            limit.mean_margin()
        ));
        if report.is_for_people()
            && let Some(chance) = if_affordable(limit.win_probability_with(&setup.quick()))?
        {
            report.line("Wins in the limit", Value::Measure(chance));
        }
        match law {
            Some(law) if report.is_json() => {
                let entries = law.into_iter().map(|(profit, chance)| (profit, chance.into()));
                report.key("profit_law", Value::record(entries));
            }
            Some(law) => {
                let rows = law.into_iter().map(|(profit, chance)| {
                    vec![
                        profit.into(),
                        Value::Rough(limit.profit_chance(profit)),
                        Value::Measure(chance),
                    ]
                });
                report.table(
                    "profit_law",
                    &["Profit", "Limit law", "Exact chance"],
                    rows.collect(),
                );
            }
            None => {}
        }
        if let Some(plot) = plot {
            plot.save(&charts::profit(setup, &game)?)?;
        }
        Ok(report)
    }

    fn game(&self, setup: &Setup) -> Result<FirstTo> {
        let pair = |name: &str, text: &str| match setup.integers::<u64>(name, text)?[..] {
            [first, second] => Ok((first, second)),
            _ => Err(Failure::new(format!("{name}: expected two numbers, as in 2,1"))),
        };
        let target = setup.integer("N", &self.target)?;
        let game = match (&self.p, &self.polya) {
            (Some(chance), _) => FirstTo::constant(target, setup.number("--p", chance)?)?,
            (_, Some(urn)) => {
                let (first, second) = pair("--polya", urn)?;
                FirstTo::polya(target, first, second)?
            }
            _ => FirstTo::anti_ok_corral(target)?,
        };
        let Some(score) = &self.score else { return Ok(game) };
        let (first, second) = pair("--score", score)?;
        Ok(game.with_score(first, second)?)
    }
}
