//! `cfinite solo`

mod answers;
mod by_end;
mod quantiles;
mod symbolic;
mod visits;

use cfinite_poly::Limit;
use cfinite_poly::kernel::Budget;

use self::answers::{Answers, Questions};
use self::by_end::ByEnd;
use self::quantiles::Quantiles;
use super::charts;
use super::game::add_check;
use super::player::Player;
use super::precision::Digits;
use super::rules::{Rules, usage};
use crate::arguments::Argument;
use crate::failure::Result;
use crate::plot::Destination;
use crate::report::Report;
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite solo --steps 2,-1 --target 10 --gf --check
  cfinite solo --steps 1:1/3,-1:2/3 --target 1..8
  cfinite solo --steps 1:p,-1:q --target 3
  cfinite solo --steps 1:p,-1:q --target 4 --start 2 --floor ruin
  cfinite solo --steps 1:49%,-1:51% --target 200 --start 100 --floor ruin --digits 6
  cfinite solo --game chutes-and-ladders.toml --quantile 99% --plot length.svg
  cfinite solo --game chutes-and-ladders.toml --visits";

/// Solve a game for one player: the law of its number X of turns
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = usage("solo"))]
pub struct Solo {
    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    digits: Digits,

    /// Give the generating function G of the length
    #[arg(long)]
    gf: bool,

    /// Find G in other ways too, and compare them with the G that is printed
    #[arg(long)]
    check: bool,

    /// Give the raw and central moments up to this order
    #[arg(long, value_name = "R")]
    moments: Option<Argument>,

    #[command(flatten)]
    quantiles: Quantiles,

    /// Give each end's chance and the mean length given it, even where they take long
    #[arg(long)]
    outcomes: bool,

    /// List the turns that begin in each state, and on a board the jumps taken, on average
    #[arg(long)]
    visits: bool,

    /// List the chance of ending at, and by, each turn up to this one
    #[arg(long, value_name = "K")]
    turns: Option<Argument>,

    #[command(flatten)]
    by_end: ByEnd,

    /// Draw the law of the length, or with --visits the visits
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
}

/// The first of these options that is given.
fn first_given<const N: usize>(options: [(&'static str, bool); N]) -> Option<&'static str> {
    options.into_iter().find(|(_, is_given)| *is_given).map(|(name, _)| name)
}

impl Solo {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        self.rules.expect_one_player("solo")?;
        let has_tables = !setup.report().is_json();
        let single = first_given([
            ("--plot", self.plot.is_some()),
            ("--turns", has_tables && self.turns.is_some()),
            ("--visits", has_tables && self.visits),
            ("--outcomes", has_tables && self.outcomes),
        ]);
        let single = single.or(self.by_end.given().filter(|_| has_tables));
        self.rules.either(
            setup,
            || self.run_numeric(setup, single),
            || self.run_symbolic(setup, single),
        )
    }

    /// `single` is an option in use that has no place in a table of targets.
    fn run_numeric(&self, setup: &Setup, single: Option<&str>) -> Result<Report> {
        let (plot, has_tables) = (Destination::new(&self.plot)?, !setup.report().is_json());
        self.rules.each_target(setup, single, |setup, row, report| {
            if self.gf || self.check {
                self.rules.afford_laws(setup, row)?;
            }
            let questions = self.questions(setup, row.is_some() && has_tables)?;
            self.fill(setup, &self.rules.player(setup, 0, row)?, &questions, plot.as_ref(), report)
        })
    }

    fn questions(&self, setup: &Setup, is_table_row: bool) -> Result<Questions> {
        let order = setup.optional("--moments", &self.moments)?;
        let turns = setup.optional::<usize>("--turns", &self.turns)?;
        setup.context.check(Limit::Degree, order.max(turns).unwrap_or(0) as f64)?;
        Ok(Questions {
            order,
            turns,
            visits: self.visits,
            // Each target has ends of its own, which a table cannot set in columns.
            outcomes: !is_table_row,
            insists_on_outcomes: self.outcomes,
        })
    }

    fn fill(
        &self,
        setup: &Setup,
        player: &Player,
        questions: &Questions,
        plot: Option<&Destination>,
        report: &mut Report,
    ) -> Result<()> {
        let (length, context, pile) = (&player.length, &setup.context, player.pile());
        let (precision, levels) = (self.digits.precision(setup)?, self.quantiles.levels(setup)?);
        // What was asked for comes first, so that a limit ends the command before other work.
        let check = self.check.then(|| match &pile {
            Some(game) => game.cross_check_with(context),
            None => length.cross_check_with(context),
        });
        let check = check.transpose()?;
        let function = self.gf.then(|| length.generating_function_with(context)).transpose()?;
        let by_end = self.by_end.answer(setup, player)?;
        let (answers, digits) =
            precision.compute(setup, |method| Answers::new(setup, method, player, questions))?;

        report.say(format!("The number X of turns with {}.", player.title));
        if let Some(remark) = player.remark() {
            report.say(remark);
        }
        answers.add_summary(length, report);
        self.quantiles.add(setup, length, levels, report)?;
        answers.add_details(player, questions, report);
        if let Some(function) = function {
            report.function("generating_function", "G(x)", &function);
        }
        if let Some(check) = check {
            add_check(report, &check, |case| match pile {
                Some(_) => format!("start {case}"),
                None => "this start".into(),
            });
        }
        match (plot, &answers.visits) {
            (Some(plot), Some(visits)) => plot.save(&charts::visits(player, &visits.states)?)?,
            (Some(plot), None) => {
                plot.save(&charts::length(setup, length, &player.title, questions.turns)?)?
            }
            (None, _) => {}
        }
        report.append(by_end, "");
        answers.add_lists(player, report);
        precision.explain(digits, report);
        Ok(())
    }
}
