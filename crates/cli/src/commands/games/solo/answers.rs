//! The numbers of one player's game, exact or certified, and their place in the report.

mod symbolic;

use cfinite_games::Length;
use cfinite_poly::{BigRational, Context, Limit};
use itertools::izip;
use num_traits::{One, Zero};

use super::visits::Visits;
use crate::commands::games::game::add_moments;
use crate::commands::games::player::Player;
use crate::commands::games::precision::{Method, MomentValues, ask};
use crate::failure::{Result, if_affordable};
use crate::report::{Report, Value};
use crate::setup::Setup;

/// More ends than this stand in a table, not on lines of their own.
const MOST_ENDS_ON_LINES: usize = 2;

/// What is wanted beyond the mean and the variance.
pub struct Questions {
    pub order: Option<usize>,
    pub turns: Option<usize>,
    pub visits: bool,
    pub outcomes: bool,
    pub insists_on_outcomes: bool,
}

pub struct Answers {
    /// The moments of the length given that play ends, if it can.
    moments: Option<MomentValues>,
    /// The same for the total cost, if there are costs.
    cost: Option<MomentValues>,
    outcomes: Outcomes,
    pub visits: Option<Visits>,
    /// P(X = k) and P(X ≤ k).
    turns: Option<(Vec<Value>, Vec<Value>)>,
    zero: Value,
    one: Value,
}

/// Each end's chance, and the mean length given it. What would take long is left out.
#[derive(Default)]
struct Outcomes {
    chances: Option<Vec<(String, Value)>>,
    means: Option<Vec<(String, Value)>>,
}

impl Answers {
    pub fn new(setup: &Setup, method: &Method, player: &Player, asked: &Questions) -> Result<Self> {
        let (length, costs) = (&player.length, &player.costs);
        let (order, can_end) = (asked.order.unwrap_or(0).max(2), length.shortest().is_some());
        let turns = asked.turns.map(|last| list_chances(method, length, last)).transpose()?;
        let moments =
            can_end.then(|| ask!(method, length.moments_given_end_with / moments_given_end(order)));
        let moments = moments.transpose()?;
        let cost = (can_end && !costs.is_empty())
            .then(|| ask!(method, length.cost_moments_with / cost_moments(costs, 2)));
        let [zero, one] = [BigRational::zero(), BigRational::one()].map(|it| method.value(it));
        let (zero, one) = (zero?, one?);
        Ok(Self {
            cost: cost.transpose()?,
            visits: asked.visits.then(|| Visits::new(method, player)).transpose()?,
            outcomes: Outcomes::new(setup, method, player, asked, &zero)?,
            moments,
            turns,
            zero,
            one,
        })
    }

    pub fn add_summary(&self, length: &Length, report: &mut Report) {
        let ends = self.moments.as_ref().map_or(&self.zero, |moments| &moments.chance).clone();
        if length.surely_ends() {
            report.fact("ends", ends);
        } else {
            report.field("ends", "Chance that play ends", ends);
            report.field("mean", "Mean", Value::Infinity);
            report.field("variance", "Variance", Value::Infinity);
        }
        let names = [("mean", "Mean"), ("variance", "Variance")];
        add_mean_and_variance(length, self.moments.as_ref(), names, report);
        let shortest = length.shortest().map_or(Value::Missing, Value::from);
        report.field("shortest", "Shortest game", shortest);
    }

    /// Adds costs, the few ends of a game, and higher moments.
    pub fn add_details(&self, player: &Player, asked: &Questions, report: &mut Report) {
        let names = [("mean_cost", "Mean cost"), ("cost_variance", "Variance of the cost")];
        add_mean_and_variance(&player.length, self.cost.as_ref(), names, report);
        if asked.outcomes {
            self.outcomes.add_lines(player, report);
        }
        if let Some(order) = asked.order {
            self.add_moments(&player.length, order, report);
        }
    }

    /// Adds what people get as tables.
    pub fn add_lists(self, player: &Player, report: &mut Report) {
        self.outcomes.add_table(report);
        if let Some(visits) = self.visits {
            visits.add(player, report);
        }
        let Some((chances, cumulative)) = self.turns else { return };
        if report.is_for_people() {
            let headings = match report.is_csv() {
                true => ["k", "chances", "cumulative"],
                false => ["k", "P(X = k)", "P(X <= k)"],
            };
            let rows =
                izip!(0_usize.., chances, cumulative).map(|(k, at, by)| vec![k.into(), at, by]);
            report.table("turns", &headings, rows.collect());
        } else {
            report.field("chances", "P(X = k) from k = 0", Value::List(chances));
            report.field("cumulative", "P(X <= k) from k = 0", Value::List(cumulative));
        }
    }

    fn add_moments(&self, length: &Length, order: usize, report: &mut Report) {
        let (suffix, given) =
            if length.surely_ends() { ("", "") } else { ("_given_end", " | end") };
        if !length.surely_ends() {
            let mut infinite = vec![Value::Infinity; order + 1];
            infinite[0] = self.one.clone();
            report.fact("moments", Value::List(infinite));
        }
        let Some(MomentValues { raw, central, .. }) = &self.moments else { return };
        for (key, variable, list) in
            [("moments", "X", raw), ("central_moments", "(X-mean)", central)]
        {
            let label = |r: &str| format!("E[{variable}^{r}{given}]");
            add_moments(report, &format!("{key}{suffix}"), label, list[..=order].to_vec());
        }
    }
}

/// `moments` are those given that play ends, and `names` the keys and labels of the two figures.
fn add_mean_and_variance(
    length: &Length,
    moments: Option<&MomentValues>,
    names: [(&str, &str); 2],
    report: &mut Report,
) {
    let Some(moments) = moments else { return };
    let (suffix, given) =
        if length.surely_ends() { ("", "") } else { ("_given_end", ", given an end") };
    for ((key, label), value) in names.into_iter().zip([&moments.raw[1], &moments.central[2]]) {
        report.field(&format!("{key}{suffix}"), &format!("{label}{given}"), value.clone());
    }
}

/// P(X = k) and P(X ≤ k) up to the turn `last`. The report needs as much memory as each list.
fn list_chances(method: &Method, length: &Length, last: usize) -> Result<(Vec<Value>, Vec<Value>)> {
    let memory = method.context.allowed(Limit::Memory) / 3;
    let third = method.under(method.context.clone().limit(Limit::Memory, memory));
    let chances = ask!(third, length.chances_with / chances(last + 1)).map_err(|failure| {
        failure.about_limit("--turns, with a third of the memory for each list")
    });
    Ok((chances?, ask!(method, length.cumulative_with / cumulative(last + 1))?))
}

impl Outcomes {
    fn new(
        setup: &Setup,
        method: &Method,
        player: &Player,
        asked: &Questions,
        zero: &Value,
    ) -> Result<Self> {
        if !asked.outcomes {
            return Ok(Self::default());
        }
        // Named ends are what a game is about. A pile's final total is an extra.
        let (length, is_owed) =
            (&player.length, asked.insists_on_outcomes || player.has_named_ends());
        let budget =
            if is_owed { method.context.clone() } else { lesser(&method.context, setup.quick()) };
        let method = method.under(budget);
        let moments = match ask!(method, length.outcome_moments_with / outcome_moments(1)) {
            found if asked.insists_on_outcomes => Some(found?),
            found => if_affordable(found)?,
        };
        let Some(moments) = moments else {
            let chances = is_owed.then(|| ask!(method, length.outcomes_with / outcomes()));
            return Ok(Self { chances: chances.transpose()?, means: None });
        };
        Ok(Self::of_moments(moments, player, zero))
    }

    fn of_moments(
        moments: Vec<(String, Option<MomentValues>)>,
        player: &Player,
        zero: &Value,
    ) -> Self {
        let mut split = |(end, moments): (String, Option<MomentValues>)| match moments {
            Some(mut it) => ((end.clone(), it.chance), (end, it.raw.swap_remove(1))),
            None => ((end.clone(), zero.clone()), (end, Value::Missing)),
        };
        let (mut chances, mut means): (Vec<_>, Vec<_>) =
            moments.into_iter().map(&mut split).unzip();
        // A board lists only the ends that play can reach, but its ruin is of interest even if not.
        for (place, end) in player.fixed_ends().iter().enumerate() {
            if !chances.iter().any(|(known, _)| known == end) {
                let (chance, mean) = split((end.to_string(), None));
                chances.insert(place, chance);
                means.insert(place, mean);
            }
        }
        Self { chances: Some(chances), means: Some(means) }
    }

    fn is_table(&self, report: &Report) -> bool {
        let is_long = self.means.as_ref().is_some_and(|means| means.len() > MOST_ENDS_ON_LINES);
        is_long && report.is_for_people() && !report.is_csv()
    }

    fn add_lines(&self, player: &Player, report: &mut Report) {
        let (chances, means) = (self.chances.clone(), self.means.clone());
        if !report.is_for_people() || report.is_csv() {
            for (key, label, entries) in [
                ("outcomes", "Ends and their chances", chances),
                ("outcome_means", "The mean length given each end", means),
            ] {
                if let Some(entries) = entries {
                    report.field(key, label, Value::Record(entries));
                }
            }
        } else if !self.is_table(report) {
            // A board's only end goes without saying, and so does the mean given any only end.
            let is_news = |entries: &Vec<_>| entries.len() > 1;
            for (end, chance) in
                chances.filter(|it| is_news(it) || player.has_named_ends()).into_iter().flatten()
            {
                report.line(format!("Ends at {end}"), chance);
            }
            for (end, mean) in means.filter(is_news).into_iter().flatten() {
                report.line(format!("Mean, given {end}"), mean);
            }
        }
        if self.means.is_none() {
            report
                .say("Figures for each end that would take long are left out; --outcomes insists.");
        }
    }

    fn add_table(self, report: &mut Report) {
        if self.is_table(report)
            && let Some((chances, means)) = self.chances.zip(self.means)
        {
            let row =
                |((end, chance), (_, mean)): ((String, _), (_, _))| vec![end.into(), chance, mean];
            let rows = chances.into_iter().zip(means).map(row).collect();
            report.table("outcomes", &["Ends at", "Chance", "Mean, given that end"], rows);
        }
    }
}

/// The context that allows less work.
fn lesser(one: &Context, other: Context) -> Context {
    if one.allowed(Limit::Work) < other.allowed(Limit::Work) { one.clone() } else { other }
}
