//! `cfinite race` with chances in p and q.

use cfinite_games::symbolic;
use itertools::Itertools;

use super::{Durations, Race, add_chances, introduce};
use crate::commands::games::symbolic::{InP, add_domain, refuse_numeric};
use crate::commands::sequences::parametric::function;
use crate::failure::Result;
use crate::report::{Report, Value};
use crate::setup::Setup;

impl Race {
    /// The race of `count` players, of whom `seats` are described one by one.
    pub(super) fn run_symbolic(&self, setup: &Setup, seats: usize, count: usize) -> Result<Report> {
        refuse_numeric([
            ("--check", self.check),
            ("--digits", self.digits.is_given()),
            ("--plot", self.plot.is_some()),
        ])?;
        let order = setup.optional("--moments", &self.moments)?;
        self.rules.each_target(setup, None, |setup, row, report| {
            let (context, in_p) = (&setup.context, InP(setup.style));
            let seated = (0..seats).map(|seat| self.rules.symbolic_player(setup, seat, row));
            let (games, players): (Vec<_>, Vec<_>) = seated.collect::<Result<_>>()?;
            let race = symbolic::Race::new(games.into_iter().cycle().take(count))?;
            let example = cfinite_games::Race::new(
                players.iter().map(|it| it.length.clone()).cycle().take(count),
            )?;
            let laws = self.gf.then(|| race.generating_functions_with(context)).transpose()?;
            let moments = order.map(|order| race.moments_with(order, context)).transpose()?;

            introduce(&players, count, report);
            add_domain(race.domain(), report);
            add_chances(in_p.list(&race.win_probabilities_with(context)?), report);
            if !example.surely_ends() {
                report.say("The race may never end, so the chances sum to less than 1.");
            }
            if let Some((wins, turns)) = laws {
                let (key, wins) = (
                    "win_generating_functions",
                    wins.iter().map(|win| function(win, report)).collect_vec(),
                );
                if report.is_for_people() {
                    for (seat, win) in (1..).zip(wins) {
                        report.field(
                            &format!("{key}.{seat}"),
                            &format!("Player {seat} wins, by round"),
                            win,
                        );
                    }
                } else {
                    report.field(key, "Each player's win, by round", Value::List(wins));
                }
                report.field(
                    "turns_generating_function",
                    "The race ends, by turn",
                    function(&turns, report),
                );
            }
            if let Some(moments) = moments {
                let values = |it| in_p.moments(it);
                Durations {
                    rounds: (0..count).map(|seat| moments.rounds(seat).map(values)).collect(),
                    turns: moments.turns().map(values),
                }
                .add(&example, report);
            }
            Ok(())
        })
    }
}
