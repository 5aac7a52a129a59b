//! The options that describe games.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use cfinite_games::kernel::{afford_whole_law, has_symbolic_chance};
use cfinite_games::symbolic::Game;
use cfinite_games::{Board, Costs, GameFile, PileGame, Steps};
use cfinite_poly::Context;
use itertools::Itertools;

use super::law::{LAW_HELP, Law};
use super::player::Player;
use super::rows::{each_row, read_range};
use crate::arguments::Argument;
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;
use crate::report::Report;
use crate::setup::Setup;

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

    /// What a step past the target does: win, stay, bounce, or wrap round a loop
    #[arg(long, value_name = "RULE")]
    overshoot: Vec<Argument>,

    /// What a step to 0 or below does: stay on 0, or end the game in ruin
    #[arg(long, value_name = "stay|ruin")]
    floor: Vec<Argument>,

    /// A board or a chain in TOML, or a transition matrix in CSV, in place of --steps and --target
    #[arg(long, value_name = "FILE", conflicts_with_all = ["steps", "target"])]
    game: Vec<Argument>,

    /// The texts of --steps, which standard input gives only once.
    #[arg(skip)]
    laws: OnceCell<Vec<Law>>,
}

/// The two ways to give a `command` its game.
pub fn usage(command: &str) -> String {
    format!(
        "cfinite {command} --steps <LAW> --target <N> [OPTIONS]\n       cfinite {command} --game <FILE> [OPTIONS]"
    )
}

/// Whether `--game` names a transition matrix: by its ending, or else as TOML has an `=`.
fn is_matrix(path: &str, text: &str) -> bool {
    let ending = Path::new(path).extension().map(|it| it.to_string_lossy().to_lowercase());
    match ending.as_deref() {
        Some("csv" | "tsv") => true,
        Some("toml") => false,
        _ => !text.contains('=') && text.contains([',', ';', '\t']),
    }
}

/// Reads a game file. A limit has no line, so that of the dice is found if they alone pass it.
fn read_toml(text: &str, context: &Context) -> Result<GameFile> {
    GameFile::parse_with(text, context).map_err(|error| {
        let passes_limit = |line: &str| {
            let alone = || GameFile::parse_with(&format!("{line}\ntarget = 1"), context);
            line.trim_start().starts_with("steps") && alone().is_err_and(|own| own == error)
        };
        match error.limit().and_then(|_| text.lines().position(passes_limit)) {
            Some(line) => Failure::from(error).about(&format!("line {}: steps", line + 1)),
            None => error.into(),
        }
    })
}

/// The value of an option that is given once for all seats, or once for each.
fn of_seat(values: &[Argument], seat: usize) -> Option<&str> {
    values.get(seat).or(values.first()).map(|value| &**value)
}

impl Rules {
    /// How many players the options describe one by one; 1 if none is repeated.
    pub fn seats(&self) -> Result<usize> {
        // The name of a state in a file may hold a comma.
        let starts = if self.game.is_empty() { &self.start[..] } else { &[] };
        for (option, values) in [("--target", &self.target[..]), ("--start", starts)] {
            if values.iter().any(|value| value.contains(',') && !value.contains('(')) {
                return Err(Failure::new(format!("{option}: expected one number, with no comma"))
                    .hint("in a race, give the option once for each player"));
            }
        }
        let given = [
            ("--steps", self.steps.len()),
            ("--target", self.target.len()),
            ("--start", self.start.len()),
            ("--overshoot", self.overshoot.len()),
            ("--floor", self.floor.len()),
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

    /// Refuses repeated options, for a `command` that has one player.
    pub fn expect_one_player(&self, command: &str) -> Result<()> {
        if self.seats()? > 1 {
            let message =
                format!("an option of the game is repeated, and {command} has one player");
            return Err(Failure::new(message).hint("`cfinite race` takes several"));
        }
        Ok(())
    }

    /// An option for an edge of the board, if one is given.
    pub fn edge_option(&self) -> Option<&'static str> {
        let overshoot = (!self.overshoot.is_empty()).then_some("--overshoot");
        overshoot.or((!self.floor.is_empty()).then_some("--floor"))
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
    pub fn pile(
        &self,
        setup: &Setup,
        seat: usize,
        row: Option<u64>,
    ) -> Result<Option<(PileGame, u64)>> {
        let Some(law) = self.law(setup, seat)? else { return Ok(None) };
        if law.is_symbolic() {
            let message = "--steps: this command needs numbers as chances, not symbolic ones";
            return Err(Failure::new(message));
        }
        let game =
            PileGame::new(law.read(setup, Steps::parse_with)?, self.target(setup, seat, row)?)?;
        Ok(Some((game, self.start(setup, seat)?)))
    }

    /// Refuses work on whole laws if every seat's is too large, before any chain is built. One
    /// short game is enough to keep a race short.
    pub fn afford_laws(&self, setup: &Setup, row: Option<u64>) -> Result<()> {
        let mut verdict = Ok(());
        // Ruin can cut a game short, and a loop has no law.
        for seat in (0..self.seats()?).filter(|_| self.edge_option().is_none()) {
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
            let (path, context) = (self.path(seat), &setup.context);
            let file = read_game_file(path, &Input::from_file(path, context)?, context)?;
            return self.player_from_file(setup, seat, &file);
        };
        let title = law.title(row, game.target(), start);
        self.on_board(setup, seat, game.into(), start, title)
    }

    /// What `numeric` gives, or `symbolic` if a chance of some seat is in p and q. A file is searched
    /// for those only once it has been refused, since it may be long.
    pub fn either(
        &self,
        setup: &Setup,
        numeric: impl FnOnce() -> Result<Report>,
        symbolic: impl FnOnce() -> Result<Report>,
    ) -> Result<Report> {
        self.law(setup, 0)?;
        if self.laws.get().into_iter().flatten().any(Law::is_symbolic) {
            return symbolic();
        }
        let has_symbols = |path: &Argument| {
            let test =
                |text: &str| Ok::<_, Failure>(has_symbolic_chance(text, is_matrix(path, text)));
            Input::from_file(path, &setup.context)
                .and_then(|input| input.parse(test))
                .unwrap_or(false)
        };
        numeric().or_else(|failure| match failure.cause() {
            Cause::Other if self.game.iter().any(has_symbols) => symbolic(),
            _ => Err(failure),
        })
    }

    /// The seat's game in p, and the player at one value of p, whose moves and ends are the same.
    pub fn symbolic_player(
        &self,
        setup: &Setup,
        seat: usize,
        row: Option<u64>,
    ) -> Result<(Game, Player)> {
        let (context, law) = (&setup.context, self.law(setup, seat)?);
        let game = match law {
            Some(law) => {
                let target = self.target(setup, seat, row)?;
                law.read(setup, |text, context| Game::pile_with(text, target, context))?
            }
            None => {
                Input::from_file(self.path(seat), context)?.parse_names(|text| {
                    match is_matrix(self.path(seat), text) {
                        true => Game::from_csv_with(text, context),
                        false => Game::parse_with(text, context),
                    }
                })?
            }
        };
        let file = game.file_at(game.domain().example())?;
        let player = match law.zip(file.board()) {
            Some((law, board)) => {
                let start = self.start(setup, seat)?;
                self.on_board(
                    setup,
                    seat,
                    board.clone(),
                    start,
                    law.title(row, board.target(), start),
                )?
            }
            None => self.player_from_file(setup, seat, &file)?,
        };
        let game = match &player.board {
            Some((board, start)) => game
                .with_overshoot(board.overshoot())?
                .with_floor(board.floor())?
                .with_start(&start.to_string())?,
            None => game.with_start(of_seat(&self.start, seat).unwrap_or(&file.start()))?,
        };
        Ok((game, player))
    }

    fn path(&self, seat: usize) -> &str {
        of_seat(&self.game, seat).expect("clap wants one")
    }

    fn player_from_file(&self, setup: &Setup, seat: usize, file: &GameFile) -> Result<Player> {
        let path = self.path(seat);
        let start = of_seat(&self.start, seat).map_or_else(|| file.start(), str::to_owned);
        let name = match Path::new(path).file_name() {
            _ if path == "-" => "standard input".into(),
            name => name.map_or(path.into(), |name| name.to_string_lossy()),
        };
        let (title, costs) = (format!("{name}, start {start}"), file.costs().clone());
        match (file.board(), file.chain(), self.edge_option()) {
            (Some(board), ..) => {
                let start = setup.integer("--start", &start)?;
                let player = self.on_board(setup, seat, board.clone(), start, title);
                let player = player.map_err(|failure| failure.about(path))?;
                let floor = player.board.as_ref().map(|(board, _)| board.floor());
                if !costs.is_empty() && floor != Some(board.floor()) {
                    let message =
                        format!("--floor renames the ends, to which {name} may give costs");
                    return Err(Failure::new(message).hint("set `floor` in the file"));
                }
                Ok(Player { costs, ..player })
            }
            (_, Some(chain), None) => {
                Ok(Player { length: chain.length(&start)?, board: None, costs, title })
            }
            (.., option) => {
                let option = option.unwrap_or_default();
                Err(Failure::new(format!("{option} is a rule of boards, and {name} is a chain")))
            }
        }
    }

    /// The player on a board, whose edges the options may change.
    fn on_board(
        &self,
        setup: &Setup,
        seat: usize,
        mut board: Board,
        start: u64,
        mut title: String,
    ) -> Result<Player> {
        if let Some(rule) = read_rule("--overshoot", of_seat(&self.overshoot, seat))? {
            (board, title) = (board.with_overshoot(rule), format!("{title}, overshoot {rule}"));
        }
        if let Some(rule) = read_rule("--floor", of_seat(&self.floor, seat))? {
            (board, title) = (board.with_floor(rule), format!("{title}, floor {rule}"));
        }
        let length = board.length_with(start, &setup.context)?;
        Ok(Player { length, board: Some((board, start)), costs: Costs::new(), title })
    }

    fn range(&self, setup: &Setup) -> Result<Option<RangeInclusive<u64>>> {
        let ranges = self.target.iter().map(|text| &**text).filter(|text| text.contains(".."));
        let range = ranges.dedup().at_most_one().map_err(|_| {
            Failure::new("--target: the players have different ranges, and a table follows one")
        })?;
        range.map_or(Ok(None), |text| read_range(setup, "--target", text))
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
        each_row(setup, range, single, |setup, target, row| fill(setup, Some(target), row))
    }
}

/// The game in the `input` that came from `path`.
pub fn read_game_file(path: &str, input: &Input, context: &Context) -> Result<GameFile> {
    input.parse_names(|text| match is_matrix(path, text) {
        true => Ok(GameFile::from_csv_with(text, context)?),
        false => read_toml(text, context),
    })
}

fn read_rule<Rule>(option: &str, text: Option<&str>) -> Result<Option<Rule>>
where
    Rule: FromStr<Err = cfinite_games::Error>,
{
    text.map(str::parse).transpose().map_err(|error| Failure::from(error).about(option))
}
