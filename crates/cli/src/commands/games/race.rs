//! `cfinite race`

use cfinite_games::{Moments, RaceMoments};
use cfinite_poly::RationalFunction;
use itertools::Itertools;

use super::charts;
use super::game::{add_check, add_moments};
use super::rules::{Rules, afford_rows};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::plot::Destination;
use crate::report::{Report, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Give --steps, --target, --start or --game once for all players, or once per player.

Examples:
  cfinite race --steps 1,-1 --target 3 --gf --check
  cfinite race --steps d6 --target 20 --players 3
  cfinite race --steps 2,-1 --target 10 --start 0 --start 1
  cfinite race --game chutes-and-ladders.toml --plot race.svg";

const DEFAULT_PLAYERS: usize = 2;

/// Race players who move in turn: each one's chance to finish first
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Race {
    #[command(flatten)]
    rules: Rules,

    /// The number of players [default: 2, or as often as an option is repeated]
    #[arg(long, value_name = "M")]
    players: Option<Argument>,

    /// Give the generating functions of each player's win by round, and of the turns
    #[arg(long)]
    gf: bool,

    /// Find those functions by three independent methods, and compare them
    #[arg(long)]
    check: bool,

    /// Give moments up to this order: of the rounds Y given each player's win, and of the turns Z
    #[arg(long, value_name = "R")]
    moments: Option<Argument>,

    /// Draw each player's chance to win in each round
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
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
        let plot = Destination::new(&self.plot)?;
        afford_rows(setup, count as f64)?;
        self.rules.each_target(setup, self.plot.as_ref().map(|_| "--plot"), |setup, row, report| {
            self.rules.afford_laws(setup, row)?;
            let players: Vec<_> =
                (0..seats).map(|seat| self.rules.player(setup, seat, row)).try_collect()?;
            match &players[..] {
                [all] => report.say(format!(
                    "A race of {} with {}.",
                    counted(count, "player"),
                    all.title
                )),
                _ => (1..).zip(&players).for_each(|(seat, player)| {
                    report.say(format!("Player {seat}: {}.", player.title));
                }),
            }
            let lengths = players.iter().map(|player| player.length.clone()).cycle().take(count);
            self.fill(setup, &cfinite_games::Race::new(lengths)?, plot.as_ref(), report)
        })
    }

    fn fill(
        &self,
        setup: &Setup,
        race: &cfinite_games::Race,
        plot: Option<&Destination>,
        report: &mut Report,
    ) -> Result<()> {
        let context = &setup.context;
        let order = setup.optional("--moments", &self.moments)?;
        // The costliest comes first, so that a limit ends the command before other work.
        let check = self.check.then(|| race.cross_check_with(context)).transpose()?;
        let turns = self.gf.then(|| race.turns_generating_function_with(context)).transpose()?;
        let moments = order.map(|order| race.moments_with(order, context)).transpose()?;
        let chances = race.win_probabilities_with(context)?;

        if report.is_for_people() {
            for (seat, chance) in (1..).zip(chances) {
                report.line(format!("Player {seat} wins"), Value::Measure(chance));
            }
        } else {
            report.field("win_probabilities", "The players' chances", Value::list(chances));
        }
        if !race.surely_ends() {
            report.say("The race may never end, so the chances sum to less than 1.");
        }
        if let Some(turns) = turns {
            add_functions(&race.win_generating_functions_with(context)?, &turns, report);
        }
        if let Some(moments) = moments {
            add_race_moments(race, &moments, report);
        }
        if let Some(check) = check {
            add_check(report, &check, |seat| format!("player {}", seat + 1));
        }
        match plot {
            Some(plot) => plot.save(&charts::race(setup, race)?),
            None => Ok(()),
        }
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
            report.function(key, &format!("Player {seat} wins, by round"), win);
        }
    }
    report.function("turns_generating_function", "The race ends, by turn", turns);
}

/// A player who cannot win, or a race that cannot end, has no moments.
fn add_race_moments(race: &cfinite_games::Race, moments: &RaceMoments, report: &mut Report) {
    let rounds = (0..race.players().len()).map(|seat| moments.rounds(seat));
    let listed = |moments: &Moments| moments.raw().into_iter().map(Value::Measure).collect_vec();
    if report.is_for_people() {
        report.say("Y counts the rounds, and Z the turns.");
        for (seat, rounds) in (1..).zip(rounds).filter_map(|(seat, rounds)| Some((seat, rounds?))) {
            let label = |r: &str| format!("E[Y^{r} | player {seat} wins]");
            add_moments(report, "round_moments", label, listed(rounds));
        }
    } else {
        let lists = rounds.map(|rounds| rounds.map(listed).map_or(Value::Missing, Value::List));
        let label = "Moments of the rounds from order 0, given each player's win";
        report.field("round_moments", label, Value::list(lists));
    }
    let given = if race.surely_ends() { "" } else { " | end" };
    match moments.turns() {
        Some(turns) => {
            add_moments(report, "turn_moments", |r| format!("E[Z^{r}{given}]"), listed(turns))
        }
        None => report.fact("turn_moments", Value::Missing),
    }
}
