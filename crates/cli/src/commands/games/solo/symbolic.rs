//! `cfinite solo` with chances in p and q.

use std::iter::{once, repeat_n};

use cfinite_games::{SymbolicPileGame, format_in_p};
use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Limit, RationalFunction};

use crate::commands::games::game::add_moments;
use crate::failure::{Result, if_affordable};
use crate::report::{Report, Value};
use crate::setup::Setup;

/// Adds the mean, the variance if it is quick, moments up to `order`, and G.
pub fn fill(
    setup: &Setup,
    game: &SymbolicPileGame,
    start: u64,
    order: Option<usize>,
    report: &mut Report,
) -> Result<()> {
    let (context, style, is_json) = (&setup.context, setup.style, report.is_json());
    let in_p = |function: &RationalFunction| match is_json {
        true => Value::from(function),
        false => Value::Formula(format_in_p(function, style.notation())),
    };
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
