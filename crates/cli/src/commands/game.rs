//! Reading games and reporting on them, for the commands that share it.

use std::ops::RangeInclusive;

use cfinite_games::{CrossCheck, GameFile, Length, PileGame, Steps, SymbolicSteps};
use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};
use itertools::Itertools;

use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::report::{Report, Value};
use crate::setup::Setup;

pub const LAW_HELP: &str = "The law of a turn: 1,-1 (equally likely), 1:1/3,-1:2/3, 1:p,-1:q \
    (symbolic), d6 or 2d6. The step `reset` empties the pile";

/// About what a report holds for each target or player, beside its long numbers.
const BYTES_PER_ROW: f64 = 4096.0;

/// The options that make up a GAME. A race may repeat them.
#[derive(Debug, clap::Args)]
pub struct Rules {
    #[arg(long, value_name = "LAW", help = LAW_HELP)]
    #[arg(requires = "target", required_unless_present = "game")]
    steps: Vec<Argument>,

    /// The pile that ends the game; A..B gives a row per target
    #[arg(long, value_name = "N")]
    target: Vec<Argument>,

    /// The pile, square or state from which play starts [default: 0, or the file's own]
    #[arg(long, value_name = "S")]
    start: Vec<Argument>,

    /// A board or a chain, in place of --steps and --target
    #[arg(long, value_name = "FILE.toml", conflicts_with_all = ["steps", "target"])]
    game: Vec<Argument>,
}

/// One player's game.
pub struct Player {
    pub length: Length,
    pub kind: Kind,
    /// The rules, in a few words.
    pub title: String,
}

pub enum Kind {
    Pile(PileGame),
    Board,
    Chain,
}

/// The value of an option that is given once for all seats, or once for each.
fn of_seat(values: &[Argument], seat: usize) -> Option<&str> {
    values.get(seat).or(values.first()).map(|value| &**value)
}

impl Rules {
    /// How many players the options describe one by one; 1 if none is repeated.
    pub fn seats(&self) -> Result<usize> {
        let given = [
            ("--steps", self.steps.len()),
            ("--target", self.target.len()),
            ("--start", self.start.len()),
            ("--game", self.game.len()),
        ];
        let repeated = given.into_iter().filter(|(_, times)| *times > 1);
        match repeated.dedup_by(|a, b| a.1 == b.1).collect_vec()[..] {
            [] => Ok(1),
            [(_, times)] => Ok(times),
            [(one, times), (other, other_times), ..] => Err(Failure::new(format!(
                "{one} is given {times} times and {other} {other_times} times"
            ))
            .hint("give each option once for all players, or once per player")),
        }
    }

    pub fn law(&self, seat: usize) -> Option<&str> {
        of_seat(&self.steps, seat)
    }

    /// The seat's target, where `row` stands for a range.
    pub fn target(&self, setup: &Setup, seat: usize, row: Option<u64>) -> Result<u64> {
        match (of_seat(&self.target, seat).expect("--steps requires --target"), row) {
            (text, Some(target)) if text.contains("..") => Ok(target),
            (text, _) => setup.integer("--target", text),
        }
    }

    pub fn start(&self, setup: &Setup, seat: usize) -> Result<u64> {
        of_seat(&self.start, seat).map_or(Ok(0), |text| setup.integer("--start", text))
    }

    pub fn player(&self, setup: &Setup, seat: usize, row: Option<u64>) -> Result<Player> {
        let context = &setup.context;
        let Some(law) = self.law(seat) else { return self.player_from_file(setup, seat) };
        if SymbolicSteps::is_symbolic(law) && law.contains(':') {
            return Err(Failure::new(
                "--steps: a race needs numbers as chances, not symbolic ones",
            ));
        }
        let steps = read_law(setup, law, Steps::parse_with)?;
        let (target, start) = (self.target(setup, seat, row)?, self.start(setup, seat)?);
        let game = PileGame::new(steps, target)?;
        let length = game.length_with(start, context)?;
        Ok(Player { length, kind: Kind::Pile(game), title: pile_title(law, row, target, start) })
    }

    fn player_from_file(&self, setup: &Setup, seat: usize) -> Result<Player> {
        let (path, context) = (of_seat(&self.game, seat).expect("clap wants one"), &setup.context);
        let file =
            Input::from_file(path, context)?.parse(|text| GameFile::parse_with(text, context))?;
        let start = of_seat(&self.start, seat);
        let length = match (start, file.chain(), file.board()) {
            (Some(state), Some(chain), _) => chain.length(state)?,
            (Some(_), _, Some(board)) => board.length_with(self.start(setup, seat)?, context)?,
            _ => file.length_with(context)?,
        };
        let name =
            std::path::Path::new(path).file_name().map_or(path.into(), |n| n.to_string_lossy());
        let title = format!("{name}, start {}", start.map_or_else(|| file.start(), str::to_owned));
        let kind = if file.chain().is_some() { Kind::Chain } else { Kind::Board };
        Ok(Player { length, kind, title })
    }

    fn range(&self, setup: &Setup) -> Result<Option<RangeInclusive<u64>>> {
        let ranges = self.target.iter().filter_map(|text| text.split_once("..")).dedup();
        let Some((first, last)) = ranges.at_most_one().map_err(|_| {
            Failure::new("--target: the players have different ranges, and a table follows one")
        })?
        else {
            return Ok(None);
        };
        let range = setup.integer("--target", first)?..=setup.integer("--target", last)?;
        if range.is_empty() {
            return Err(Failure::new(format!("--target: the range {first}..{last} is empty")));
        }
        Ok(Some(range))
    }

    /// The report that `fill` makes, or a row of it for each target of a range.
    ///
    /// `single` is an option in use that has no place in a row.
    pub fn each_target(
        &self,
        setup: &Setup,
        single: Option<&str>,
        fill: impl Fn(&Setup, Option<u64>, &mut Report) -> Result<()>,
    ) -> Result<Report> {
        let Some(range) = self.range(setup)? else {
            let mut report = setup.report();
            return fill(setup, None, &mut report).map(|()| report);
        };
        if let Some(option) = single {
            return Err(Failure::new(format!("{option} needs one target, not a range")));
        }
        let count = (range.end() - range.start()).saturating_add(1);
        afford_rows(setup, count as f64)?;
        let share = setup.share(count);
        // The largest target comes first, so that one past a limit is refused at once.
        let rows = range.rev().map(|target| {
            let mut row = share.report();
            row.field("target", "Target", target);
            fill(&share, Some(target), &mut row).map(|()| row).map_err(|failure| {
                failure.about_limit(&format!("target {target}, with its share among {count} rows"))
            })
        });
        let mut rows: Vec<_> = rows.try_collect()?;
        rows.reverse();
        Ok(Report::gather(setup.style, rows))
    }
}

/// Refuses more targets or players than a report could hold.
pub fn afford_rows(setup: &Setup, count: f64) -> Result<()> {
    Ok(setup.context.check(Limit::Memory, count * BYTES_PER_ROW)?)
}

/// The law of --steps, as `parse` reads it.
pub fn read_law<T>(
    setup: &Setup,
    law: &str,
    parse: fn(&str, &Context) -> Result<T, cfinite_games::Error>,
) -> Result<T> {
    Input::typed(law).parse(|text| parse(text, &setup.context)).map_err(|f| f.about("--steps"))
}

/// In a table, all rows share one title.
pub fn pile_title(law: &str, row: Option<u64>, target: u64, start: u64) -> String {
    match row {
        Some(_) => format!("steps {law}, start {start}"),
        None => format!("steps {law}, target {target}, start {start}"),
    }
}

/// Adds the verdict of a cross-check, whose cases `name_case` names.
pub fn add_check(report: &mut Report, check: &CrossCheck, name_case: impl Fn(usize) -> String) {
    let methods = check.methods();
    let parts = [("agrees", check.agrees().into()), ("methods", Value::list(methods.clone()))];
    report.key("check", Value::record(parts));
    report
        .line("Methods agree", check.agrees())
        .named("agrees")
        .remark(format!("({})", methods.join(", ")));
    let Some(case) = check.first_disagreement() else { return };
    report.answer_no();
    report.say(format!("The methods first disagree for {}.", name_case(case)));
    for method in methods {
        if let Some(function) = check.result(method).and_then(|results| results.get(case)) {
            let formula = function.format(report.style().notation());
            report.line(format!("By {method}"), Value::Formula(formula));
        }
    }
}

/// Adds moments from order 0: as a list under `key` in JSON and code, and else line by line.
pub fn add_moments(
    report: &mut Report,
    key: &str,
    label: impl Fn(&str) -> String,
    moments: Vec<Value>,
) {
    if report.is_for_people() {
        for (order, moment) in moments.into_iter().enumerate().skip(1) {
            report.line(label(&order.to_string()), moment);
        }
    } else {
        report.field(key, &format!("{} from r = 0", label("r")), Value::List(moments));
    }
}
