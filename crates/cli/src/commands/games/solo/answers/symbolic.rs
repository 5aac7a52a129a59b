//! The answers of `cfinite solo` for any game whose chances are in p and q.

use cfinite_games::symbolic::Game;
use cfinite_poly::RationalFunction;

use super::{Answers, Outcomes, Questions, lesser};
use crate::commands::games::player::Player;
use crate::commands::games::solo::visits::Visits;
use crate::commands::games::symbolic::InP;
use crate::failure::{Result, if_affordable};
use crate::setup::Setup;

impl Answers {
    /// With the moments of the length, if `order` is given.
    pub fn symbolic(
        setup: &Setup,
        game: &Game,
        player: &Player,
        asked: &Questions,
        order: Option<usize>,
    ) -> Result<Self> {
        let (length, in_p) = (game.length_with(&setup.context)?, InP(setup.style));
        let [zero, one] =
            [RationalFunction::zero(), RationalFunction::one()].map(|it| in_p.value(&it));
        let can_end = length.shortest().is_some();
        let chances = asked.turns.map(|last| length.chances(last + 1)).transpose()?;
        let turns = chances.map(|chances| {
            let add = |sum: &mut RationalFunction, chance| {
                *sum += chance;
                Some(in_p.value(sum))
            };
            (in_p.list(&chances), chances.iter().scan(RationalFunction::zero(), add).collect())
        });
        let moments =
            order.filter(|_| can_end).map(|order| length.moments_given_end(order)).transpose()?;
        let cost =
            (can_end && !player.costs.is_empty()).then(|| length.cost_moments(2)).transpose()?;
        Ok(Self {
            moments: moments.map(|it| in_p.moments(&it)),
            cost: cost.map(|it| in_p.moments(&it)),
            visits: asked.visits.then(|| Visits::symbolic(&length, in_p)).transpose()?,
            outcomes: if asked.outcomes {
                outcomes(setup, game, player, asked)?
            } else {
                Outcomes::default()
            },
            turns,
            zero,
            one,
        })
    }
}

fn outcomes(setup: &Setup, game: &Game, player: &Player, asked: &Questions) -> Result<Outcomes> {
    let (is_owed, in_p) = (asked.insists_on_outcomes || player.has_named_ends(), InP(setup.style));
    let length = game.length_with(&if is_owed {
        setup.context.clone()
    } else {
        lesser(&setup.context, setup.quick())
    })?;
    let found = match length.outcome_moments(1) {
        found if is_owed => Some(found?),
        found => if_affordable(found)?,
    };
    Ok(found.map_or_else(Outcomes::default, |found| {
        let values =
            found.into_iter().map(|(end, moments)| (end, moments.map(|it| in_p.moments(&it))));
        Outcomes::of_moments(values.collect(), player, &in_p.value(&RationalFunction::zero()))
    }))
}
