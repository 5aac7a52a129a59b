//! How a game ends: the generating function split by end, and the paths that end it at each turn.

use cfinite_games::symbolic::Game;
use cfinite_poly::Limit;
use cfinite_poly::kernel::Budget;

use crate::arguments::Argument;
use crate::commands::games::player::Player;
use crate::commands::sequences::parametric::function;
use crate::failure::{Failure, Result};
use crate::report::{Report, Value};
use crate::setup::Setup;

#[derive(Debug, clap::Args)]
pub struct ByEnd {
    /// Split the generating function G by the end, or the final pile, that play reaches
    #[arg(long)]
    split: bool,

    /// Count the sequences of steps that end a pile game at each turn up to this one
    #[arg(long, value_name = "K")]
    paths: Option<Argument>,
}

impl ByEnd {
    /// The first of these options that is given.
    pub fn given(&self) -> Option<&'static str> {
        self.split.then_some("--split").or(self.paths.as_ref().map(|_| "--paths"))
    }

    /// What was asked for, as a part of a report.
    pub fn answer(&self, setup: &Setup, player: &Player) -> Result<Report> {
        let mut report = setup.report();
        if self.split {
            add_split(setup, player, &mut report)?;
        }
        self.with_paths(setup, player, report)
    }

    /// As [`answer`](Self::answer), for chances in p.
    pub fn answer_symbolic(&self, setup: &Setup, game: &Game, player: &Player) -> Result<Report> {
        let mut report = setup.report();
        if self.split {
            let laws =
                game.length_with(&setup.context)?.outcome_generating_functions()?.into_iter();
            add_parts(laws.map(|(end, law)| (end, function(&law, &report))).collect(), &mut report);
        }
        self.with_paths(setup, player, report)
    }

    fn with_paths(&self, setup: &Setup, player: &Player, mut report: Report) -> Result<Report> {
        if let Some(last) = setup.optional("--paths", &self.paths)? {
            add_paths(setup, player, last, &mut report)?;
        }
        Ok(report)
    }
}

fn add_split(setup: &Setup, player: &Player, report: &mut Report) -> Result<()> {
    let parts = player.length.outcome_generating_functions_with(&setup.context)?.into_iter();
    add_parts(parts.map(|(end, part)| (end, report.function_value(&part))).collect(), report);
    Ok(())
}

fn add_parts(parts: Vec<(String, Value)>, report: &mut Report) {
    let key = "outcome_generating_functions";
    if report.is_json() {
        report.key(key, Value::Record(parts));
    } else if report.is_for_people() {
        for (end, part) in parts {
            report.field(&format!("{key}.{end}"), &format!("G(x), ending on {end}"), part);
        }
    } else {
        let rows = parts.into_iter().map(|(end, part)| vec![end.into(), part]);
        report.table(key, &["End", "Part of G(x)"], rows.collect());
    }
}

fn add_paths(setup: &Setup, player: &Player, last: usize, report: &mut Report) -> Result<()> {
    let (Some(game), Some((_, start))) = (player.pile(), &player.board) else {
        return Err(Failure::new(
            "--paths counts the steps of a plain pile game, with no other rules",
        ));
    };
    setup.context.check(Limit::Degree, last as f64)?;
    let counts = game.path_counts_with(*start, last + 1, &setup.context)?;
    if report.is_json() {
        report.key("path_counts", Value::list(counts));
    } else {
        let headings = if report.is_csv() { ["turn", "path_counts"] } else { ["Turn", "Paths"] };
        let rows =
            counts.into_iter().enumerate().map(|(turn, count)| vec![turn.into(), count.into()]);
        report.table("path_counts", &headings, rows.collect());
    }
    Ok(())
}
