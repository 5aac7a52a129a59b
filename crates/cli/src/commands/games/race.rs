//! `cfinite race`

mod symbolic;

use cfinite_games::kernel::afford_whole_law;
use cfinite_games::{FairRace, Floor, PileGame, Steps};
use cfinite_poly::RationalFunction;
use itertools::Itertools;

use super::charts;
use super::game::{add_check, add_moments};
use super::player::Player;
use super::precision::{Digits, Method, MomentValues, Precision, ask, hint_at_digits};
use super::rows::afford_rows;
use super::rules::{Rules, usage};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::plot::Destination;
use crate::report::{Report, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Give each option of the game once for all players, or once per player.

Examples:
  cfinite race --steps 1,-1 --target 3 --gf --check
  cfinite race --steps 1,-1 --target 10^12 --digits 50
  cfinite race --steps d6 --target 20 --players 3
  cfinite race --steps 2,-1 --target 10 --start 0 --start 1
  cfinite race --game chutes-and-ladders.toml --players 4 --digits 12
  cfinite race --game chutes-and-ladders.toml --plot race.svg";

const DEFAULT_PLAYERS: usize = 2;

/// Race players who move in turn: each one's chance to finish first
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = usage("race"))]
pub struct Race {
    #[command(flatten)]
    rules: Rules,

    /// The number of players [default: 2, or as often as an option is repeated]
    #[arg(long, value_name = "M")]
    players: Option<Argument>,

    #[command(flatten)]
    digits: Digits,

    /// Give the generating functions of each player's win by round, and of the turns
    #[arg(long)]
    gf: bool,

    /// Find the functions and the chances in other ways too, and compare them with those printed
    #[arg(long)]
    check: bool,

    /// Give moments up to this order: of the rounds Y given each player's win, and of the turns Z
    #[arg(long, value_name = "R")]
    moments: Option<Argument>,

    /// Draw each player's chance to win in each round
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
}

/// The moments of the rounds given each seat's win, and of the turns. A player who cannot win, or
/// a race that cannot end, has none.
pub struct Durations {
    pub rounds: Vec<Option<MomentValues>>,
    pub turns: Option<MomentValues>,
}

impl Race {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let seats = self.rules.seats()?;
        let count = match setup.optional("--players", &self.players)? {
            Some(count) if seats == 1 || count == seats => count,
            Some(count) => {
                let message = format!("--players is {count}, but the game is given for {seats}");
                return Err(Failure::new(message));
            }
            None => seats.max(DEFAULT_PLAYERS),
        };
        afford_rows(setup, count as f64)?;
        let numeric = || self.run_numeric(setup, seats, count);
        self.rules.either(setup, numeric, || self.run_symbolic(setup, seats, count))
    }

    fn run_numeric(&self, setup: &Setup, seats: usize, count: usize) -> Result<Report> {
        let (plot, precision) = (Destination::new(&self.plot)?, self.digits.precision(setup)?);
        self.rules.each_target(setup, plot.as_ref().map(|_| "--plot"), |setup, row, report| {
            let is_plain = !self.gf && !self.check && self.moments.is_none() && plot.is_none();
            if is_plain
                && (seats, count) == (1, 2)
                && precision != Precision::Exact
                && let Some((game, title)) = self.fair_game(setup, row)?
            {
                return fill_fair(setup, &game, &title, precision, report);
            }
            if self.gf || self.check {
                self.rules.afford_laws(setup, row)?;
            } else if precision == Precision::Exact {
                self.rules.afford_laws(setup, row).map_err(hint_at_digits)?;
            }
            let players: Vec<_> =
                (0..seats).map(|seat| self.rules.player(setup, seat, row)).try_collect()?;
            introduce(&players, count, report);
            let lengths = players.iter().map(|player| player.length.clone()).cycle().take(count);
            let race = cfinite_games::Race::new(lengths)?;
            self.fill(setup, &race, precision, report)?;
            let titles = players.iter().map(|player| &player.title);
            plot.as_ref().map_or(Ok(()), |plot| plot.save(&charts::race(setup, &race, titles)?))
        })
    }

    /// The game and its title, if it is that of a [`FairRace`].
    fn fair_game(&self, setup: &Setup, row: Option<u64>) -> Result<Option<(PileGame, String)>> {
        let fair = Steps::uniform([1, -1])?;
        Ok(match (self.rules.law(setup, 0)?, self.rules.pile(setup, 0, row)?) {
            (Some(law), Some((game, 0)))
                if *game.steps() == fair && self.rules.edge_option().is_none() =>
            {
                let title = law.title(row, game.target(), 0);
                Some((game, title))
            }
            _ => None,
        })
    }

    fn fill(
        &self,
        setup: &Setup,
        race: &cfinite_games::Race,
        precision: Precision,
        report: &mut Report,
    ) -> Result<()> {
        let context = &setup.context;
        let order = setup.optional("--moments", &self.moments)?;
        // The costliest comes first, so that a limit ends the command before other work.
        let check = self.check.then(|| race.cross_check_with(context)).transpose()?;
        let turns = self.gf.then(|| race.turns_generating_function_with(context)).transpose()?;
        let ((durations, chances), digits) = precision.compute(setup, |method| {
            let durations = order.map(|order| Durations::new(method, race, order)).transpose()?;
            Ok((durations, ask!(method, race.win_probabilities_with / win_probabilities())?))
        })?;

        add_chances(chances, report);
        if !race.surely_ends() {
            report.say("The race may never end, so the chances sum to less than 1.");
        }
        if let Some(turns) = turns {
            add_functions(&race.win_generating_functions_with(context)?, &turns, report);
        }
        if let Some(durations) = durations {
            durations.add(race, report);
        }
        if let Some(check) = check {
            add_check(report, &check, |seat| format!("player {}", seat + 1));
        }
        precision.explain(digits, report);
        Ok(())
    }
}

/// The chances of the fair race, whose decimals need no chain.
fn fill_fair(
    setup: &Setup,
    game: &PileGame,
    title: &str,
    precision: Precision,
    report: &mut Report,
) -> Result<()> {
    let (chances, digits) = precision.compute(setup, |method| {
        let context = &method.context;
        if let Some(digits) = method.certified() {
            return method
                .values(FairRace::new(game.target()).win_probabilities_with(digits, context));
        }
        afford_whole_law(game, 0, context)?;
        let race = cfinite_games::Race::new(vec![game.length_with(0, context)?; 2])?;
        method.values(race.win_probabilities_with(context))
    })?;
    report.say(format!("A race of 2 players with {title}."));
    add_chances(chances, report);
    precision.explain(digits, report);
    Ok(())
}

fn add_chances(chances: Vec<Value>, report: &mut Report) {
    if report.is_for_people() {
        for (seat, chance) in (1..).zip(chances) {
            report
                .line(format!("Player {seat} wins"), chance)
                .named(format!("win_probabilities.{seat}"));
        }
    } else {
        report.field("win_probabilities", "The players' chances", Value::List(chances));
    }
}

fn introduce(players: &[Player], count: usize, report: &mut Report) {
    match players {
        [all] => report.say(format!("A race of {} with {}.", counted(count, "player"), all.title)),
        _ => (1..).zip(players).for_each(|(seat, player)| {
            report.say(format!("Player {seat}: {}.", player.title));
        }),
    }
    if players
        .iter()
        .flat_map(|player| &player.board)
        .any(|(board, _)| board.floor() == Floor::Ruin)
    {
        report.say("The first to reach any end wins the race, even if that end is ruin.");
    }
}

fn add_functions(wins: &[RationalFunction], turns: &RationalFunction, report: &mut Report) {
    let (key, style) = ("win_generating_functions", report.style());
    if report.is_json() {
        report.key(key, Value::list(wins));
    } else if style.is_code() {
        let formulas = wins.iter().map(|win| Value::Formula(win.format_factored(style.notation())));
        report.field(key, "Each player's win, by round", Value::list(formulas));
    } else {
        for (seat, win) in (1..).zip(wins) {
            report.function(
                &format!("{key}.{seat}"),
                &format!("Player {seat} wins, by round"),
                win,
            );
        }
    }
    report.function("turns_generating_function", "The race ends, by turn", turns);
}

impl Durations {
    pub fn new(method: &Method, race: &cfinite_games::Race, order: usize) -> Result<Self> {
        let (context, seats) = (&method.context, 0..race.players().len());
        macro_rules! values {
            ($moments:expr) => {{
                let moments = $moments;
                let rounds = seats.map(|seat| moments.rounds(seat).cloned()).collect_vec();
                Self {
                    rounds: method.value(rounds)?,
                    turns: method.value(moments.turns().cloned())?,
                }
            }};
        }
        Ok(match method.certified() {
            Some(digits) => values!(race.certified_with(digits, context).moments(order)?),
            None => values!(race.moments_with(order, context)?),
        })
    }

    fn add(self, race: &cfinite_games::Race, report: &mut Report) {
        if report.is_for_people() {
            report.say("Y counts the rounds, and Z the turns.");
        }
        let given = if race.surely_ends() { "" } else { " | end" };
        for is_central in [false, true] {
            let kind = if is_central { "central_" } else { "" };
            let power = |variable: &str, r: &str| match is_central {
                true => format!("({variable}-mean)^{r}"),
                false => format!("{variable}^{r}"),
            };
            let list =
                |it: &MomentValues| if is_central { it.central.clone() } else { it.raw.clone() };
            let (round_key, turn_key) =
                (format!("round_{kind}moments"), format!("turn_{kind}moments"));
            if report.is_for_people() {
                for (seat, rounds) in (1..).zip(&self.rounds) {
                    let label = |r: &str| format!("E[{} | player {seat} wins]", power("Y", r));
                    let moments = rounds.as_ref().map(list).unwrap_or_default();
                    add_moments(report, &format!("{round_key}.{seat}"), label, moments);
                }
            } else {
                let lists = self
                    .rounds
                    .iter()
                    .map(|it| it.as_ref().map(list).map_or(Value::Missing, Value::List));
                let label = format!("E[{}] from r = 0, given each player's win", power("Y", "r"));
                report.field(&round_key, &label, Value::list(lists));
            }
            match &self.turns {
                Some(turns) => {
                    add_moments(
                        report,
                        &turn_key,
                        |r| format!("E[{}{given}]", power("Z", r)),
                        list(turns),
                    );
                }
                None => report.fact(&turn_key, Value::Missing),
            }
        }
    }
}
