//! The turns by which given shares of the games have ended.

use cfinite_games::Length;
use cfinite_poly::kernel::rational;
use cfinite_poly::{BigInt, BigRational, Context, format_decimal, parse_number_with};
use itertools::Itertools;

use crate::arguments::Argument;
use crate::commands::games::game::chance;
use crate::failure::{Result, if_affordable};
use crate::report::{Report, Value};
use crate::setup::Setup;

/// The levels that are given unasked, in percent.
const USUAL_LEVELS: [u8; 4] = [25, 50, 75, 95];
/// A level is named by its decimal if that has at most so many digits.
const NAME_DIGITS: u16 = 100;

#[derive(Debug, clap::Args)]
pub struct Quantiles {
    /// Give the usual quantiles even where they take long
    #[arg(long)]
    quantiles: bool,

    /// Also give the first turn by which play has ended with chance Q, such as 0.99 or 99%
    #[arg(long, value_name = "Q")]
    quantile: Vec<Argument>,
}

impl Quantiles {
    /// The option, if one is given.
    pub fn given(&self) -> Option<&'static str> {
        let chosen = (!self.quantile.is_empty()).then_some("--quantile");
        chosen.or(self.quantiles.then_some("--quantiles"))
    }

    /// The levels that were asked for.
    pub fn levels(&self, setup: &Setup) -> Result<Vec<BigRational>> {
        self.quantile.iter().map(|level| chance(setup, "--quantile", level)).collect()
    }

    pub fn add(
        &self,
        setup: &Setup,
        length: &Length,
        asked: Vec<BigRational>,
        report: &mut Report,
    ) -> Result<()> {
        let find = |levels: &[BigRational], context| {
            let turns = length.quantiles_with(levels, context)?;
            Ok(levels.iter().cloned().zip(turns).collect_vec())
        };
        let mut found = if asked.is_empty() { Vec::new() } else { find(&asked, &setup.context)? };
        let usual = USUAL_LEVELS.map(|percent| BigRational::new(percent.into(), 100.into()));
        let quick = setup.quick();
        let usual: Result<_> = find(&usual, if self.quantiles { &setup.context } else { &quick });
        match if self.quantiles { Some(usual?) } else { if_affordable(usual)? } {
            // A level that play never reaches is worth a word only to someone who asked for it.
            Some(usual) => found.extend(usual.into_iter().filter(|(_, turn)| turn.is_some())),
            None => {
                report.say(
                    "Quantiles that would take long are left out; --quantiles insists on them.",
                );
                if found.is_empty() {
                    return Ok(());
                }
            }
        }
        found.sort_by(|a, b| rational::cmp(&a.0, &b.0));
        found.dedup_by(|a, b| rational::eq(&a.0, &b.0));
        let in_percent = report.is_for_people() && !report.is_csv();
        let entry = |(level, turn): (_, Option<BigInt>)| {
            (name(&level, in_percent), turn.map_or(Value::Missing, Value::from))
        };
        report.field("quantiles", "Quantiles", Value::record(found.into_iter().map(entry)));
        Ok(())
    }
}

/// `0.95` or `95%`, and the fraction of a level that has no short decimal.
fn name(level: &BigRational, in_percent: bool) -> String {
    let (scale, sign) = if in_percent { (100, "%") } else { (1, "") };
    let scaled = rational::mul(level, &BigInt::from(scale).into());
    let decimal = format_decimal(&scaled, NAME_DIGITS);
    match parse_number_with(&decimal, &Context::new()) {
        Ok(read) if rational::eq(&read, &scaled) => decimal + sign,
        _ => rational::to_text(level),
    }
}
