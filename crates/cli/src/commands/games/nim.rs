//! `cfinite nim`

use cfinite_games::subtraction::{Grundy, Play, Solution, SubtractionGame};
use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigInt, Limit};
use itertools::Itertools;

use super::rows::read_range;
use crate::arguments::{Argument, list_items};
use crate::commands::sentence;
use crate::failure::Result;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite nim --take 1,2,3,4 --misere 10^100
  cfinite nim --take 1,3,4 5 8";

const TAKE_HINT: &str = "list the amounts as 1,3,4, or a range as 1..3";

/// Without --full, people are shown this many Grundy values.
const SHOWN_VALUES: usize = 60;

/// Solve a subtraction game: who wins, how, and the period of the pattern
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Nim {
    /// The amounts that a move may take, such as 1,3,4 or 1..3
    #[arg(long, value_name = "SET")]
    take: Argument,

    /// A player with no move wins
    #[arg(long)]
    misere: bool,

    /// Piles of any size, whose winning moves are listed
    #[arg(value_name = "PILE")]
    piles: Vec<Argument>,
}

impl Nim {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let play = if self.misere { Play::Misere } else { Play::Normal };
        let game = SubtractionGame::new(self.takes(setup)?, play)?;
        let piles = self.piles.iter().flat_map(|piles| piles.split(',').filter(|p| !p.is_empty()));
        let piles: Vec<_> = piles.map(|pile| setup.big_integer("PILE", pile)).try_collect()?;
        let solution = game.solve_with(&setup.context)?;

        let mut report = setup.report();
        report.say(sentence(&game));
        report.say(sentence(&format!("{}; {}", solution.pattern(), solution.strategy())));
        report.field("preperiod", "Preperiod", solution.preperiod());
        report.field("period", "Period", solution.period());
        report.fact("losing", Value::list(solution.losing()));
        if let Some(grundy) = solution.grundy() {
            add_grundy(grundy, &mut report);
        }
        if !piles.is_empty() {
            add_moves(&solution, &piles, &mut report)?;
        }
        Ok(report)
    }

    /// The amounts of `--take`, in which `1..3` stands for 1, 2 and 3.
    fn takes(&self, setup: &Setup) -> Result<Vec<u64>> {
        let mut takes = Vec::new();
        for item in list_items(&self.take) {
            let range = match read_range(setup, "--take", item)? {
                Some(range) => range,
                None => setup
                    .integer("--take", item)
                    .map(|take| take..=take)
                    .map_err(|it| it.hint(TAKE_HINT))?,
            };
            setup
                .context
                .check(Limit::Degree, takes.len() as f64 + (range.end() - range.start()) as f64)?;
            takes.extend(range);
        }
        Ok(takes)
    }
}

fn add_grundy(grundy: &Grundy, report: &mut Report) {
    let (style, values) = (report.style(), grundy.values());
    let listed = |count| Value::list(values.iter().copied().take(count));
    if report.is_json() {
        let (preperiod, period) = (grundy.preperiod().into(), grundy.period().into());
        let parts =
            [("preperiod", preperiod), ("period", period), ("values", listed(values.len()))];
        return report.key("grundy", Value::record(parts));
    }
    report.field("grundy_preperiod", "Grundy preperiod", grundy.preperiod());
    report.field("grundy_period", "Grundy period", grundy.period());
    if style.full || style.is_code() || values.len() <= SHOWN_VALUES {
        report.field("grundy_values", "Grundy values", listed(values.len()));
    } else {
        let remark = format!("... (--full lists all {})", values.len());
        report.line("Grundy values", listed(SHOWN_VALUES)).remark(remark);
    }
}

fn add_moves(solution: &Solution, piles: &[BigInt], report: &mut Report) -> Result<()> {
    let (wins, moves) = (solution.mover_wins(piles)?, solution.winning_moves(piles)?);
    report.fact("mover_wins", wins);
    let entries = moves.iter().map(|choice| {
        report.entry([("pile", choice.pile().into()), ("take", choice.take().into())])
    });
    let entries = Value::list(entries);
    report.fact("winning_moves", entries);
    let mut choices = moves.iter().map(|choice| match piles.len() {
        1 => format!("take {}", choice.take()),
        _ => format!("take {} from pile {}", choice.take(), choice.pile() + 1),
    });
    report.say(match (wins, moves.is_empty()) {
        (false, _) => "The player to move loses.".into(),
        (true, true) => "The player to move has no move, and so wins.".into(),
        (true, false) => format!("The player to move wins: {}.", choices.join(", or ")),
    });
    Ok(())
}
