//! `cfinite first-to`

mod symbolic;

use std::fmt::Display;

use cfinite_games::first_to::{FirstTo, LimitLaw, Quantity, Summary, WinBy};
use cfinite_poly::BigRational;
use itertools::Itertools;

use super::charts;
use super::game::{add_moments, chance};
use super::precision::{Figures, MomentValues};
use super::rows::{each_row, read_range};
use crate::arguments::{Argument, list_items};
use crate::commands::sentence;
use crate::failure::{Failure, Result, if_affordable};
use crate::plot::Destination;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite first-to 4 --p 3/5 --law
  cfinite first-to 1..8 --p 3/5
  cfinite first-to 4 --p 3/5 --moments 3
  cfinite first-to 11 --p 0.55 --win-by 2
  cfinite first-to 4 --p p --win-by 2
  cfinite first-to 21 --anti-ok-corral --score 15,18
  cfinite first-to 50 --polya 2,1 --plot profit.svg";

/// Solve a match that is played until someone has N wins
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("regime").required(true))]
pub struct Match {
    /// The wins that end the match; A..B gives a row for each number
    #[arg(value_name = "N")]
    target: Argument,

    /// The first player takes each round with this chance; p leaves it open
    #[arg(long, value_name = "P", group = "regime")]
    p: Option<Argument>,

    /// Rounds are drawn from Pólya's urn, which starts with these balls
    #[arg(long, value_name = "N1,N2", group = "regime")]
    polya: Option<Argument>,

    /// Rounds are drawn without replacement from N balls of each colour
    #[arg(long, group = "regime")]
    anti_ok_corral: bool,

    /// Play on until the winner also leads by K
    #[arg(long, value_name = "K")]
    win_by: Option<Argument>,

    /// Start from this score
    #[arg(long, value_name = "A,B")]
    score: Option<Argument>,

    /// Give the raw and central moments of the profit Z and of the rounds Y, up to this order
    #[arg(long, value_name = "R")]
    moments: Option<Argument>,

    /// List the chance of each profit, the first player's wins less the second's
    #[arg(long)]
    law: bool,

    /// Draw the law of the profit beside its limit
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Argument>,
}

impl Match {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let plot = Destination::new(&self.plot)?;
        let Some(range) = read_range(setup, "N", &self.target)? else {
            let mut report = setup.report();
            self.solve(setup, setup.integer("N", &self.target)?, plot.as_ref(), &mut report)?;
            return Ok(report);
        };
        let has_table = self.law && !setup.report().is_json();
        let single = plot.map(|_| "--plot").or(has_table.then_some("--law"));
        each_row(setup, range, single, |setup, target, row| self.solve(setup, target, None, row))
    }

    fn solve(
        &self,
        setup: &Setup,
        target: u64,
        plot: Option<&Destination>,
        report: &mut Report,
    ) -> Result<()> {
        let score =
            self.score.as_ref().map_or(Ok((0, 0)), |score| pair(setup, "--score", score))?;
        if let Some(chance) = self.p.as_ref().filter(|chance| chance.contains(['p', 'q'])) {
            return self.solve_symbolic(setup, target, score, chance, report);
        }
        match (setup.optional("--win-by", &self.win_by)?, &self.p) {
            (None | Some(1), _) => {
                let game = self.plain(setup, target)?.with_score(score.0, score.1)?;
                self.fill(setup, &game, plot, report)
            }
            (Some(lead), Some(p)) => {
                let game = WinBy::new(target, lead, chance(setup, "--p", p)?)?;
                self.fill_with_lead(setup, &game.with_score(score.0, score.1)?, plot, report)
            }
            (Some(_), None) => {
                Err(Failure::new("--win-by needs a constant chance --p, not an urn"))
            }
        }
    }

    fn is_table(&self) -> bool {
        self.target.contains("..")
    }

    /// Adds the rules, which the rows of a table share, and the summary.
    fn describe<Number>(
        &self,
        game: impl Display,
        summary: &Summary<Number>,
        value: impl Fn(&Number) -> Value,
        report: &mut Report,
    ) {
        report.say(sentence(&if self.is_table() { format!("{game:#}") } else { game.to_string() }));
        report.say(
            "The profit is player 1's wins less player 2's, and the margin the winner's lead.",
        );
        for (key, label, figure) in [
            ("win_probability", "First player wins", summary.win_probability()),
            ("mean_profit", "Mean profit", summary.mean_profit()),
            ("variance", "Variance of the profit", summary.variance()),
            ("mean_margin", "Mean margin", summary.mean_margin()),
            ("mean_rounds", "Mean rounds", summary.mean_rounds()),
        ] {
            report.field(key, label, value(figure));
        }
    }

    /// The moments that were asked for, as a part of a report.
    fn moments(
        &self,
        setup: &Setup,
        find: impl Fn(Quantity, usize) -> Result<MomentValues>,
    ) -> Result<Report> {
        let mut report = setup.report();
        let Some(order) = setup.optional("--moments", &self.moments)? else { return Ok(report) };
        report.say("Z is the profit, and Y counts the rounds.");
        for (quantity, key, name) in
            [(Quantity::Profit, "profit", "Z"), (Quantity::Rounds, "round", "Y")]
        {
            let MomentValues { raw, central, .. } = find(quantity, order)?;
            add_moments(&mut report, &format!("{key}_moments"), |r| format!("E[{name}^{r}]"), raw);
            let label = |r: &str| format!("E[({name}-mean)^{r}]");
            add_moments(&mut report, &format!("{key}_central_moments"), label, central);
        }
        Ok(report)
    }

    fn plain(&self, setup: &Setup, target: u64) -> Result<FirstTo> {
        Ok(match (&self.p, &self.polya) {
            (Some(p), _) => FirstTo::constant(target, chance(setup, "--p", p)?)?,
            (_, Some(urn)) => {
                let (first, second) = pair(setup, "--polya", urn)?;
                FirstTo::polya(target, first, second)?
            }
            _ => FirstTo::anti_ok_corral(target)?,
        })
    }

    fn fill(
        &self,
        setup: &Setup,
        game: &FirstTo,
        plot: Option<&Destination>,
        report: &mut Report,
    ) -> Result<()> {
        let (context, limit) = (&setup.context, game.limit_law());
        let law = self.law.then(|| game.law_with(Quantity::Profit, context)).transpose()?;
        let moments =
            self.moments(setup, |it, order| game.moments_with(it, order, context)?.values(None))?;
        let summary = game.summary_with(context)?;
        self.describe(game, &summary, |it| Value::Measure(it.clone()), report);
        report.append(moments, "");
        report.say(sentence(&format!("as n grows, {limit}")));
        if !self.is_table() {
            add_limit(setup, &limit, report)?;
        }
        if let Some(law) = law {
            add_law(law, Some(&limit), report);
        }
        plot.map_or(Ok(()), |plot| plot.save(&charts::first_to(setup, game, &summary)?))
    }

    fn fill_with_lead(
        &self,
        setup: &Setup,
        game: &WinBy,
        plot: Option<&Destination>,
        report: &mut Report,
    ) -> Result<()> {
        let context = &setup.context;
        let law =
            if self.law || plot.is_some() { game.profit_law_with(context)? } else { Vec::new() };
        let moments =
            self.moments(setup, |it, order| game.moments_with(it, order, context)?.values(None))?;
        let summary = game.summary_with(context)?;
        self.describe(game, &summary, |it| Value::Measure(it.clone()), report);
        report.append(moments, "");
        if let Some(plot) = plot {
            plot.save(&charts::win_by(game, &law, &summary))?;
        }
        if self.law {
            add_law(law, None, report);
        }
        Ok(())
    }
}

fn pair(setup: &Setup, name: &str, text: &str) -> Result<(u64, u64)> {
    // A score is also written 3-1 or 3:1.
    let text = if text.contains(',') { text.into() } else { text.replace(['-', '–', ':'], ",") };
    match list_items(&text).map(|item| setup.integer(name, item)).collect::<Result<Vec<u64>>>()?[..]
    {
        [first, second] => Ok((first, second)),
        _ => Err(Failure::new(format!("{name}: expected two numbers, as in 2,1"))),
    }
}

fn add_limit(setup: &Setup, limit: &LimitLaw, report: &mut Report) -> Result<()> {
    report.say(format!(
        "That law gives a mean profit of {:.4}, a variance of {:.4} and a mean margin of \
             {:.4}.",
        limit.mean_profit(),
        limit.variance(),
        limit.mean_margin()
    ));
    if report.is_for_people()
        && let Some(chance) = if_affordable(limit.win_probability_with(&setup.quick()))?
    {
        report.line("Wins in the limit", Value::Measure(chance)).named("limit_win_probability");
    }
    Ok(())
}

fn add_law(law: Vec<(i64, BigRational)>, limit: Option<&LimitLaw>, report: &mut Report) {
    if report.is_json() {
        let entries = law.into_iter().map(|(profit, chance)| (profit, chance.into()));
        return report.key("profit_law", Value::record(entries));
    }
    let [profit, rough, exact] = match report.is_csv() {
        true => ["profit", "limit_law", "profit_law"],
        false => ["Profit", "Limit law", "Exact chance"],
    };
    let headings = [profit].into_iter().chain(limit.map(|_| rough)).chain([exact]).collect_vec();
    let rows = law.into_iter().map(|(profit, chance)| {
        let rough = limit.map(|limit| Value::Rough(limit.profit_chance(profit)));
        [profit.into()].into_iter().chain(rough).chain([Value::Measure(chance)]).collect()
    });
    report.table("profit_law", &headings, rows.collect());
}
