//! `cfinite solo` with chances in p and q.

use std::iter::{once, repeat_n};

use cfinite_games::{SymbolicPileGame, SymbolicSteps};
use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Limit, RationalFunction};

use super::Solo;
use super::answers::{Answers, Questions};
use crate::commands::games::game::add_moments;
use crate::commands::games::symbolic::{InP, add_domain, refuse_numeric};
use crate::commands::sequences::parametric::function;
use crate::failure::{Result, if_affordable};
use crate::report::{Report, Value};
use crate::setup::Setup;

impl Solo {
    pub(super) fn run_symbolic(&self, setup: &Setup, single: Option<&str>) -> Result<Report> {
        let options = [
            ("--check", self.check),
            ("--digits", self.digits.is_given()),
            ("--plot", self.plot.is_some()),
        ];
        refuse_numeric(
            options.into_iter().chain(self.quantiles.given().map(|option| (option, true))),
        )?;
        let law = self.rules.law(setup, 0)?.filter(|_| self.rules.edge_option().is_none());
        let linear =
            law.and_then(|law| Some((law, law.read(setup, SymbolicSteps::parse_with).ok()?)));
        self.rules.each_target(setup, single, |setup, row, report| {
            let questions = self.questions(setup, row.is_some() && !report.is_json())?;
            let Some((law, steps)) = &linear else {
                return self.fill_any(setup, row, &questions, report);
            };
            let (target, start) = (self.rules.target(setup, 0, row)?, self.rules.start(setup, 0)?);
            let title = law.title(row, target, start);
            report
                .say(format!("The number X of turns with {title}, where 0 < p < 1 and q = 1 - p."));
            fill_pile(
                setup,
                &SymbolicPileGame::new(steps.clone(), target)?,
                start,
                questions.order,
                report,
            )?;
            if self.outcomes || self.visits || self.turns.is_some() || self.by_end.given().is_some()
            {
                let (game, player) = self.rules.symbolic_player(setup, 0, row)?;
                let asked = Questions { order: None, outcomes: self.outcomes, ..questions };
                let answers = Answers::symbolic(setup, &game, &player, &asked, None)?;
                answers.add_details(&player, &asked, report);
                report.append(self.by_end.answer_symbolic(setup, &game, &player)?, "");
                answers.add_lists(&player, report);
            }
            Ok(())
        })
    }

    /// The report of a numeric game, with functions of p for its numbers.
    fn fill_any(
        &self,
        setup: &Setup,
        row: Option<u64>,
        asked: &Questions,
        report: &mut Report,
    ) -> Result<()> {
        let (game, player) = self.rules.symbolic_player(setup, 0, row)?;
        let law =
            self.gf.then(|| game.length_with(&setup.context)?.generating_function()).transpose()?;
        let answers = Answers::symbolic(setup, &game, &player, asked, asked.order.max(Some(2)))?;
        report.say(format!("The number X of turns with {}.", player.title));
        add_domain(game.domain(), report);
        if let Some(remark) = player.remark() {
            report.say(remark);
        }
        answers.add_summary(&player.length, report);
        answers.add_details(&player, asked, report);
        if let Some(law) = law {
            report.field("generating_function", "G(x)", function(&law, report));
        }
        report.append(self.by_end.answer_symbolic(setup, &game, &player)?, "");
        answers.add_lists(&player, report);
        Ok(())
    }
}

/// Adds the mean of a pile game with linear chances, the variance if it is quick, moments up to
/// `order`, and G in p and q.
fn fill_pile(
    setup: &Setup,
    game: &SymbolicPileGame,
    start: u64,
    order: Option<usize>,
    report: &mut Report,
) -> Result<()> {
    let (context, style, is_json) = (&setup.context, setup.style, report.is_json());
    let in_p = |function: &RationalFunction| InP(style).value(function);
    let length = game.length_with(start, context)?;
    let shortest = length.shortest();
    report.fact("ends", BigRational::from_integer(u8::from(shortest.is_some()).into()));
    if shortest.is_none() {
        report.field("mean", "Mean", Value::Infinity);
        report.field("variance", "Variance", Value::Infinity);
        if let Some(order) = order {
            setup.context.check(Limit::Degree, order as f64)?;
            let infinite = repeat_n(Value::Infinity, order);
            report
                .fact("moments", Value::list(once(in_p(&RationalFunction::one())).chain(infinite)));
        }
    } else {
        let raw = order.map(|order| length.moments_with(order, context)).transpose()?;
        report.field("mean", "Mean", in_p(&length.mean_with(context)?));
        let budget = if order >= Some(2) { context } else { &setup.quick() };
        match if_affordable(length.variance_with(budget))? {
            Some(variance) => report.field("variance", "Variance", in_p(&variance)),
            None => report.say("A variance that would take long is left out; --moments 2 insists."),
        }
        if let Some((order, raw)) = order.zip(raw) {
            add_moments(report, "moments", |r| format!("E[X^{r}]"), raw.iter().map(in_p).collect());
            let central = length.central_moments_with(order, context)?.iter().map(in_p).collect();
            add_moments(report, "central_moments", |r| format!("E[(X-mean)^{r}]"), central);
        }
    }
    report.field("shortest", "Shortest game", shortest.map_or(Value::Missing, Value::from));
    let function = match is_json {
        true => Value::fraction(Value::list(length.numerator()), Value::list(length.denominator())),
        false => Value::Formula(length.format(style.notation())),
    };
    report.field("generating_function", "G(x)", function);
    Ok(())
}
