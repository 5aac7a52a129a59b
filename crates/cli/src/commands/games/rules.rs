//! The options that describe games.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use cfinite_games::kernel::afford_whole_law;
use cfinite_games::{GameFile, Length, PileGame, Steps, SymbolicSteps};
use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};
use itertools::Itertools;

use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::report::Report;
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

    /// The texts of --steps, which standard input gives only once.
    #[arg(skip)]
    laws: OnceCell<Vec<Law>>,
}

/// The text of a LAW, typed or from a file.
#[derive(Debug)]
pub struct Law {
    /// What was typed.
    name: String,
    text: String,
}

impl Law {
    pub fn new(setup: &Setup, argument: &str) -> Result<Self> {
        let is_law = |name: &str| {
            SymbolicSteps::is_symbolic(name) || Steps::parse_with(name, &setup.quick()).is_ok()
        };
        let input = Input::from_argument_noting(argument, &setup.context, is_law)
            .map_err(|failure| failure.about("--steps"))?;
        let text = input.parse(|text| Ok::<_, Failure>(text.to_owned()))?;
        Ok(Self { name: argument.to_owned(), text })
    }

    pub fn is_symbolic(&self) -> bool {
        SymbolicSteps::is_symbolic(&self.text)
    }

    /// The law, as `parse` reads it.
    pub fn read<T>(
        &self,
        setup: &Setup,
        parse: fn(&str, &Context) -> Result<T, cfinite_games::Error>,
    ) -> Result<T> {
        let read = Input::typed(&self.text).parse(|text| parse(text, &setup.context));
        read.map_err(|failure| failure.about("--steps"))
    }

    /// The rules in a few words. In a table, all rows share one title.
    pub fn title(&self, row: Option<u64>, target: u64, start: u64) -> String {
        match row {
            Some(_) => format!("steps {}, start {start}", self.name),
            None => format!("steps {}, target {target}, start {start}", self.name),
        }
    }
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

    /// The seat's law, unless its game is a file.
    pub fn law(&self, setup: &Setup, seat: usize) -> Result<Option<&Law>> {
        let laws = match self.laws.get() {
            Some(laws) => laws,
            None => {
                let laws = self.steps.iter().map(|law| Law::new(setup, law)).try_collect()?;
                self.laws.get_or_init(|| laws)
            }
        };
        Ok(laws.get(seat).or(laws.first()))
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

    /// The seat's pile game and start, unless its game is a file.
    fn pile(
        &self,
        setup: &Setup,
        seat: usize,
        row: Option<u64>,
    ) -> Result<Option<(PileGame, u64)>> {
        let Some(law) = self.law(setup, seat)? else { return Ok(None) };
        if law.is_symbolic() {
            return Err(Failure::new(
                "--steps: a race needs numbers as chances, not symbolic ones",
            ));
        }
        let game =
            PileGame::new(law.read(setup, Steps::parse_with)?, self.target(setup, seat, row)?)?;
        Ok(Some((game, self.start(setup, seat)?)))
    }

    /// Refuses work on whole laws if every seat's is too large, before any chain is built. One
    /// short game is enough to keep a race short.
    pub fn afford_laws(&self, setup: &Setup, row: Option<u64>) -> Result<()> {
        let mut verdict = Ok(());
        for seat in 0..self.seats()? {
            let Some((game, start)) = self.pile(setup, seat, row)? else { break };
            verdict = afford_whole_law(&game, start, &setup.context);
            if verdict.is_ok() {
                break;
            }
        }
        Ok(verdict?)
    }

    pub fn player(&self, setup: &Setup, seat: usize, row: Option<u64>) -> Result<Player> {
        let Some((law, (game, start))) = self.law(setup, seat)?.zip(self.pile(setup, seat, row)?)
        else {
            return self.player_from_file(setup, seat);
        };
        let (length, title) =
            (game.length_with(start, &setup.context)?, law.title(row, game.target(), start));
        Ok(Player { length, kind: Kind::Pile(game), title })
    }

    fn player_from_file(&self, setup: &Setup, seat: usize) -> Result<Player> {
        let (path, context) = (of_seat(&self.game, seat).expect("clap wants one"), &setup.context);
        let file = Input::from_file(path, context)?
            .parse_names(|text| GameFile::parse_with(text, context))?;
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
