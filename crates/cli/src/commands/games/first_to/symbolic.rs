//! `cfinite first-to` with a chance in p and q.

use cfinite_games::symbolic;

use super::Match;
use crate::commands::games::symbolic::{InP, add_domain, refuse_numeric};
use crate::failure::{Failure, Result};
use crate::report::{Report, Value};
use crate::setup::Setup;

impl Match {
    pub(super) fn solve_symbolic(
        &self,
        setup: &Setup,
        target: u64,
        (first, second): (u64, u64),
        chance: &str,
        report: &mut Report,
    ) -> Result<()> {
        refuse_numeric([("--plot", self.plot.is_some())])?;
        let (context, in_p) = (&setup.context, InP(setup.style));
        let lead = setup.optional("--win-by", &self.win_by)?.unwrap_or(1);
        let game = symbolic::Match::new(target, lead, chance)
            .map_err(Failure::from)?
            .with_score(first, second)?;
        let find =
            |quantity, order| Ok(in_p.moments(&game.moments_with(quantity, order, context)?));
        let moments = self.moments(setup, find)?;
        let law = self.law.then(|| game.profit_law_with(context)).transpose()?;
        self.describe(&game, &game.summary_with(context)?, |it| in_p.value(it), report);
        report.append(moments, "");
        add_domain(game.domain(), report);
        match law.map(|law| in_p.named(law)) {
            Some(law) if report.is_json() => report.key("profit_law", Value::record(law)),
            Some(law) => {
                let headings = if report.is_csv() {
                    ["profit", "profit_law"]
                } else {
                    ["Profit", "Exact chance"]
                };
                report.table(
                    "profit_law",
                    &headings,
                    law.into_iter().map(|(profit, chance)| vec![profit.into(), chance]).collect(),
                );
            }
            None => {}
        }
        Ok(())
    }
}
