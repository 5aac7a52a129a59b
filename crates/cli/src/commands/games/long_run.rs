//! `cfinite long-run`

use std::collections::HashMap;

use cfinite_games::Overshoot;
use cfinite_poly::{BigRational, RationalFunction};

use super::charts;
use super::player::Player;
use super::precision::{Digits, Method, ask, is_zero};
use super::rules::{Rules, usage};
use super::symbolic::{InP, add_domain, refuse_numeric};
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
#[command(after_help = EXAMPLES, override_usage = usage("long-run"))]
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
        self.rules.either(setup, || self.run_numeric(setup), || self.run_symbolic(setup))
    }

    fn run_symbolic(&self, setup: &Setup) -> Result<Report> {
        refuse_numeric([("--digits", self.digits.is_given()), ("--plot", self.plot.is_some())])?;
        let table = (!setup.report().is_json()).then_some("a table of shares");
        self.rules.each_target(setup, table, |setup, row, report| {
            let ((game, player), in_p) =
                (self.rules.symbolic_player(setup, 0, row)?, InP(setup.style));
            let shares = game.length_with(&setup.context)?.long_run()?;
            let shares =
                listed(shares, &player, RationalFunction::zero(), RationalFunction::is_zero);
            add_shares(in_p.named(shares), &player, report);
            add_domain(game.domain(), report);
            Ok(())
        })
    }

    fn run_numeric(&self, setup: &Setup) -> Result<Report> {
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
                add_shares(shares, &player, report);
                precision.explain(digits, report);
                Ok(())
            },
        )
    }
}

fn add_shares(shares: Vec<(String, Value)>, player: &Player, report: &mut Report) {
    report.say(format!("The share of the turns in the long run, with {}.", player.title));
    if player.length.shortest().is_some() {
        report.say("Play can end, and then stays at its end for ever.");
        if player.board.is_some() {
            report.say("For a track that goes round, give --overshoot wrap.");
        }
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
}

fn frequencies(method: &Method, player: &Player) -> Result<Vec<(String, Value)>> {
    let length = &player.length;
    let shares = ask!(method, length.long_run_with / long_run())?;
    Ok(listed(shares, player, method.value(BigRational::default())?, is_zero))
}

/// Every state of a chain and every square of a loop; of another board, those that have a share.
fn listed<T: Clone>(
    mut shares: Vec<(String, T)>,
    player: &Player,
    zero: T,
    is_zero: impl Fn(&T) -> bool,
) -> Vec<(String, T)> {
    match &player.board {
        Some((board, _)) if board.overshoot() == Overshoot::Wrap => {
            let mut found: HashMap<_, _> = shares.into_iter().collect();
            let squares = (0..board.target()).map(|square| square.to_string());
            let share = |square| found.remove_entry(&square).unwrap_or((square, zero.clone()));
            return squares.map(share).collect();
        }
        Some(_) => shares.retain(|(_, share)| !is_zero(share)),
        None => {}
    }
    shares
}
