//! `cfinite long-run`

use std::collections::HashMap;

use cfinite_games::Overshoot;
use cfinite_poly::BigRational;

use super::charts;
use super::player::Player;
use super::precision::{Digits, Method, ask, is_zero};
use super::rules::Rules;
use crate::arguments::Argument;
use crate::failure::Result;
use crate::plot::Destination;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite long-run --steps 1:2/3,reset:1/3 --target 4 --overshoot wrap
  cfinite long-run --game monopoly.toml --digits 4 --plot squares.svg
  cfinite long-run --game weather.csv --plot weather.svg";

/// Find where a game without an end is in the long run: each state's share of the turns
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct LongRun {
    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    digits: Digits,

    /// Draw the shares
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
}

impl LongRun {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        self.rules.expect_one_player("long-run")?;
        let (plot, precision) = (Destination::new(&self.plot)?, self.digits.precision(setup)?);
        let table = (!setup.report().is_json()).then_some("a table of shares");
        self.rules.each_target(
            setup,
            plot.as_ref().map(|_| "--plot").or(table),
            |setup, row, report| {
                let player = self.rules.player(setup, 0, row)?;
                let (shares, digits) =
                    precision.compute(setup, |method| frequencies(method, &player))?;
                if let Some(plot) = &plot {
                    plot.save(&charts::frequencies(&player, &shares)?)?;
                }
                report
                    .say(format!("The share of the turns in the long run, with {}.", player.title));
                if player.length.shortest().is_some() {
                    report.say("Play can end, and then stays at its end for ever.");
                }
                if report.is_for_people() {
                    let headings = match report.is_csv() {
                        true => ["state", "frequencies"],
                        false => [player.state_noun(), "Share of the turns"],
                    };
                    let rows = shares.into_iter().map(|(state, share)| vec![state.into(), share]);
                    report.table("frequencies", &headings, rows.collect());
                } else {
                    report.field("frequencies", "States and their shares", Value::Record(shares));
                }
                precision.explain(digits, report);
                Ok(())
            },
        )
    }
}

/// Every state of a chain and every square of a loop; of another board, those that have a share.
fn frequencies(method: &Method, player: &Player) -> Result<Vec<(String, Value)>> {
    let length = &player.length;
    let mut shares = ask!(method, length.long_run_with / long_run())?;
    match &player.board {
        Some((board, _)) if board.overshoot() == Overshoot::Wrap => {
            let mut found: HashMap<_, _> = shares.into_iter().collect();
            let zero = method.value(BigRational::default())?;
            let squares = (0..board.target()).map(|square| square.to_string());
            let share = |square| found.remove_entry(&square).unwrap_or((square, zero.clone()));
            return Ok(squares.map(share).collect());
        }
        Some(_) => shares.retain(|(_, share)| !is_zero(share)),
        None => {}
    }
    Ok(shares)
}
