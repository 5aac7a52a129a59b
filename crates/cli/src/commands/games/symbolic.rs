//! Figures that are functions of p, as the values of a report.

use cfinite_games::symbolic::Domain;
use cfinite_games::{Moments, format_in_p};
use cfinite_poly::RationalFunction;

use super::precision::MomentValues;
use crate::failure::{Failure, Result};
use crate::report::{Format, Report, Style, Value};

/// Writes functions of p in the style of a report.
#[derive(Clone, Copy)]
pub struct InP(pub Style);

impl InP {
    pub fn value(self, function: &RationalFunction) -> Value {
        match self.0.format {
            Format::Json => function.into(),
            _ => Value::Formula(format_in_p(function, self.0.notation())),
        }
    }

    pub fn list(self, functions: &[RationalFunction]) -> Vec<Value> {
        functions.iter().map(|function| self.value(function)).collect()
    }

    pub fn named<Name>(self, functions: Vec<(Name, RationalFunction)>) -> Vec<(Name, Value)> {
        functions.into_iter().map(|(name, function)| (name, self.value(&function))).collect()
    }

    pub fn moments(self, moments: &Moments<RationalFunction>) -> MomentValues {
        let [raw, central] = [moments.raw(), moments.central()].map(|all| self.list(&all));
        MomentValues { chance: self.value(moments.chance()), raw, central }
    }
}

/// Names the parameter, and the values of it for which the report holds.
pub fn add_domain(domain: &Domain, report: &mut Report) {
    report.key("parameter", "p");
    report.key("holds_for", domain.to_string());
    report.say(format!("The figures hold for {domain}, with q = 1 - p."));
}

/// Refuses the first of these options that is given.
pub fn refuse_numeric<'a>(options: impl IntoIterator<Item = (&'a str, bool)>) -> Result<()> {
    match options.into_iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => {
            Err(Failure::new(format!("{option} needs numbers as chances, not symbolic ones")))
        }
        None => Ok(()),
    }
}
