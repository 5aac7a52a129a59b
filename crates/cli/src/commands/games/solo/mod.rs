//! `cfinite solo`

mod symbolic;

use cfinite_games::{Length, Moments, SymbolicPileGame, SymbolicSteps};
use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Limit};
use itertools::izip;

use super::charts;
use super::game::{add_check, add_moments};
use super::rules::{Kind, Law, Player, Rules};
use crate::arguments::Argument;
use crate::failure::{Failure, Result, if_affordable};
use crate::plot::Destination;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite solo --steps 2,-1 --target 10 --gf --check
  cfinite solo --steps 1:1/3,-1:2/3 --target 1..8
  cfinite solo --steps 1:p,-1:q --target 3
  cfinite solo --game chutes-and-ladders.toml --plot length.svg";

/// The levels of the quantiles: their keys, and in percent.
const LEVELS: [(&str, u8); 4] = [("0.25", 25), ("0.5", 50), ("0.75", 75), ("0.95", 95)];

/// Solve a game for one player: the law of its number X of turns
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solo {
    #[command(flatten)]
    rules: Rules,

    /// Give the generating function G of the length
    #[arg(long)]
    gf: bool,

    /// Find G by three independent methods, and compare them
    #[arg(long)]
    check: bool,

    /// Give the raw and central moments up to this order
    #[arg(long, value_name = "R")]
    moments: Option<Argument>,

    /// Give the quantiles even where they take long
    #[arg(long)]
    quantiles: bool,

    /// List the chance of ending at, and by, each turn up to this one
    #[arg(long, value_name = "K")]
    turns: Option<Argument>,

    /// Draw the law of the length
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
}

impl Solo {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        if self.rules.seats()? > 1 {
            return Err(Failure::new("an option of the game is repeated, and solo has one player")
                .hint("`cfinite race` takes several"));
        }
        if let Some(law) = self.rules.law(setup, 0)?.filter(|law| law.is_symbolic()) {
            return self.run_symbolic(setup, law);
        }
        let plot = Destination::new(&self.plot)?;
        let lists_turns = self.turns.is_some() && !setup.report().is_json();
        let single = self.plot.as_ref().map(|_| "--plot").or(lists_turns.then_some("--turns"));
        self.rules.each_target(setup, single, |setup, row, report| {
            if self.gf || self.check {
                self.rules.afford_laws(setup, row)?;
            }
            self.fill(setup, &self.rules.player(setup, 0, row)?, plot.as_ref(), report)
        })
    }

    fn run_symbolic(&self, setup: &Setup, law: &Law) -> Result<Report> {
        let numeric = [
            ("--check", self.check),
            ("--quantiles", self.quantiles),
            ("--turns", self.turns.is_some()),
            ("--plot", self.plot.is_some()),
        ];
        if let Some((option, _)) = numeric.into_iter().find(|(_, is_given)| *is_given) {
            return Err(Failure::new(format!(
                "{option} needs numbers as chances, not symbolic ones"
            )));
        }
        let steps = law.read(setup, SymbolicSteps::parse_with)?;
        let (order, start) =
            (setup.optional("--moments", &self.moments)?, self.rules.start(setup, 0)?);
        self.rules.each_target(setup, None, |setup, row, report| {
            let target = self.rules.target(setup, 0, row)?;
            let title = law.title(row, target, start);
            report
                .say(format!("The number X of turns with {title}, where 0 < p < 1 and q = 1 - p."));
            symbolic::fill(
                setup,
                &SymbolicPileGame::new(steps.clone(), target)?,
                start,
                order,
                report,
            )
        })
    }

    fn fill(
        &self,
        setup: &Setup,
        player: &Player,
        plot: Option<&Destination>,
        report: &mut Report,
    ) -> Result<()> {
        let (length, context) = (&player.length, &setup.context);
        let order = setup.optional("--moments", &self.moments)?;
        let turns = setup.optional::<usize>("--turns", &self.turns)?;
        context.check(Limit::Degree, order.max(turns).unwrap_or(0) as f64)?;
        // What was asked for comes first, so that a limit ends the command before other work.
        let check = self.check.then(|| match &player.kind {
            Kind::Pile(game) => game.cross_check_with(context),
            _ => length.cross_check_with(context),
        });
        let check = check.transpose()?;
        let chances = turns.map(|turns| list_chances(setup, length, turns)).transpose()?;
        let function = self.gf.then(|| length.generating_function_with(context)).transpose()?;
        let moments = length
            .shortest()
            .map(|_| length.moments_given_end_with(order.unwrap_or(0).max(2), context));
        let moments = moments.transpose()?;

        report.say(format!("The number X of turns with {}.", player.title));
        add_summary(length, moments.as_ref(), report);
        self.add_quantiles(setup, length, report)?;
        if let Kind::Chain = player.kind {
            add_outcomes(length.outcomes_with(context)?, report);
        }
        if let Some(order) = order {
            add_all_moments(length, moments.as_ref(), order, report);
        }
        if let Some(function) = function {
            report.function("generating_function", "G(x)", &function);
        }
        if let Some(check) = check {
            add_check(report, &check, |case| match player.kind {
                Kind::Pile(_) => format!("start {case}"),
                _ => "this start".into(),
            });
        }
        if let Some(chances) = chances {
            let cumulative = length.cumulative_with(chances.len(), context)?;
            add_turns(chances, cumulative, report);
        }
        match plot {
            Some(plot) => plot.save(&charts::length(setup, player, turns)?),
            None => Ok(()),
        }
    }

    fn add_quantiles(&self, setup: &Setup, length: &Length, report: &mut Report) -> Result<()> {
        let levels = LEVELS.map(|(_, percent)| BigRational::new(percent.into(), 100.into()));
        let quantiles = if self.quantiles {
            Some(length.quantiles_with(levels, &setup.context)?)
        } else {
            if_affordable(length.quantiles_with(levels, &setup.quick()))?
        };
        let Some(quantiles) = quantiles else {
            report.say("Quantiles that would take long are left out; --quantiles insists on them.");
            return Ok(());
        };
        let found =
            LEVELS.into_iter().zip(quantiles).filter_map(|(level, turn)| Some((level, turn?)));
        if report.is_for_people() {
            let entries = found.map(|((_, percent), turn)| (format!("{percent}%"), turn.into()));
            report.line("Quantiles", Value::record(entries));
        } else {
            let entries = found.map(|((key, _), turn)| (key, turn.into()));
            report.field("quantiles", "Quantiles", Value::record(entries));
        }
        Ok(())
    }
}

/// P(X = k) up to the turn `last`. Its sums and the report each need as much memory again.
fn list_chances(setup: &Setup, length: &Length, last: usize) -> Result<Vec<BigRational>> {
    let third =
        setup.context.clone().limit(Limit::Memory, setup.context.allowed(Limit::Memory) / 3);
    length.chances_with(last + 1, &third).map_err(|error| {
        Failure::from(error).about_limit("--turns, with a third of the memory for each list")
    })
}

/// `moments` are those given that play ends, if it can.
fn add_summary(length: &Length, moments: Option<&Moments>, report: &mut Report) {
    let measure =
        |value: Option<&BigRational>| value.cloned().map_or(Value::Missing, Value::Measure);
    let [mean, variance] =
        [Moments::mean, Moments::variance].map(|get| measure(moments.and_then(get)));
    let ends = Value::Measure(moments.map(|moments| moments.chance().clone()).unwrap_or_default());
    if length.surely_ends() {
        report.fact("ends", ends);
        report.field("mean", "Mean", mean);
        report.field("variance", "Variance", variance);
    } else {
        report.field("ends", "Chance that play ends", ends);
        report.field("mean", "Mean", Value::Infinity);
        report.field("variance", "Variance", Value::Infinity);
        if moments.is_some() {
            report.field("mean_given_end", "Mean, given an end", mean);
            report.field("variance_given_end", "Variance, given an end", variance);
        }
    }
    report.field(
        "shortest",
        "Shortest game",
        length.shortest().map_or(Value::Missing, Value::from),
    );
}

fn add_outcomes(outcomes: Vec<(String, BigRational)>, report: &mut Report) {
    let outcomes = outcomes.into_iter().map(|(end, chance)| (end, Value::Measure(chance)));
    if report.is_for_people() {
        for (end, chance) in outcomes {
            report.line(format!("Ends at {end}"), chance);
        }
    } else {
        report.field("outcomes", "Ends and their chances", Value::record(outcomes));
    }
}

fn add_all_moments(length: &Length, moments: Option<&Moments>, order: usize, report: &mut Report) {
    let (suffix, given) = if length.surely_ends() { ("", "") } else { ("_given_end", " | end") };
    if !length.surely_ends() {
        let mut infinite = vec![Value::Infinity; order + 1];
        infinite[0] = BigRational::from_integer(1.into()).into();
        report.fact("moments", Value::List(infinite));
    }
    let Some(moments) = moments else { return };
    for (key, variable, list) in
        [("moments", "X", moments.raw()), ("central_moments", "(X-mean)", moments.central())]
    {
        let list = list.into_iter().take(order + 1).map(Value::Measure).collect();
        add_moments(
            report,
            &format!("{key}{suffix}"),
            |r| format!("E[{variable}^{r}{given}]"),
            list,
        );
    }
}

fn add_turns(chances: Vec<BigRational>, cumulative: Vec<BigRational>, report: &mut Report) {
    if report.is_for_people() {
        let rows = izip!(0_usize.., chances, cumulative)
            .map(|(turn, at, by)| vec![turn.into(), Value::Measure(at), Value::Measure(by)]);
        report.table("turns", &["k", "P(X = k)", "P(X <= k)"], rows.collect());
    } else {
        report.field("chances", "P(X = k) from k = 0", Value::list(chances));
        report.field("cumulative", "P(X <= k) from k = 0", Value::list(cumulative));
    }
}
