//! The parts of a report that the commands on games share.

use cfinite_games::kernel::read_chance;
use cfinite_games::{CrossCheck, Error};
use cfinite_poly::BigRational;
use num_traits::Signed;

use crate::failure::{Failure, Result};
use crate::report::{Report, Value};
use crate::setup::Setup;

/// The value of the option `name`: a number from 0 to 1, or a percentage.
pub fn chance(setup: &Setup, name: &str, text: &str) -> Result<BigRational> {
    let chance = match text.trim_end().ends_with('%') {
        true => {
            read_chance(text, &setup.context).map_err(|error| Failure::from(error).about(name))?
        }
        false => setup.number(name, text)?,
    };
    if chance.is_negative() || chance.numer() > chance.denom() {
        return Err(Failure::from(Error::NotAChance(text.to_owned())).about(name));
    }
    Ok(chance)
}

/// Adds the verdict of a cross-check, whose cases `name_case` names.
pub fn add_check(report: &mut Report, check: &CrossCheck, name_case: impl Fn(usize) -> String) {
    let methods = check.methods();
    let parts = [("agrees", check.agrees().into()), ("methods", Value::list(methods.clone()))];
    report.key("check", Value::record(parts));
    report
        .line("Methods agree", check.agrees())
        .named("agrees")
        .remark(format!("({})", methods.join(", ")));
    let Some(case) = check.first_disagreement() else { return };
    report.answer_no();
    report.say(format!("The methods first disagree for {}.", name_case(case)));
    for method in methods {
        if let Some(function) = check.result(method).and_then(|results| results.get(case)) {
            let formula = function.format(report.style().notation());
            report.line(format!("By {method}"), Value::Formula(formula));
        }
    }
    for (method, chances) in check.chances() {
        if let Some(chance) = chances.get(case) {
            report.line(format!("The chance by {method}"), Value::Measure(chance.clone()));
        }
    }
}

/// Adds moments from order 0: as a list under `key` in JSON and code, and else line by line.
pub fn add_moments(
    report: &mut Report,
    key: &str,
    label: impl Fn(&str) -> String,
    moments: Vec<Value>,
) {
    if report.is_for_people() {
        for (order, moment) in moments.into_iter().enumerate().skip(1) {
            report.line(label(&order.to_string()), moment).named(format!("{key}.{order}"));
        }
    } else {
        report.field(key, &format!("{} from r = 0", label("r")), Value::List(moments));
    }
}

#[cfg(test)]
mod tests {
    use cfinite_games::kernel::cross_check_of;

    use super::*;
    use crate::report::{Format, Style};

    /// The status and output for two rows, in the second of which a method finds `found`.
    fn outcome(format: Format, found: &str) -> (u8, String) {
        let style = Style { format, full: false };
        let row = |found: &str| {
            let results = [("counting", "x/(2-x)"), ("recurrence", found)];
            let results = results.map(|(name, text)| (name, vec![text.parse().unwrap()]));
            let mut report = Report::new(style);
            add_check(&mut report, &cross_check_of(results.into()), |case| format!("start {case}"));
            report
        };
        let (report, mut out) =
            (Report::gather(style, vec![row("x/(2-x)"), row(found)]), Vec::new());
        report.write(&mut out).unwrap();
        (crate::status(&report), String::from_utf8(out).unwrap())
    }

    #[test]
    fn methods_that_disagree_give_status_1_and_their_results() {
        assert_eq!(outcome(Format::Text, "x/(2-x)").0, 0);
        let (status, text) = outcome(Format::Text, "x/(3-x)");
        assert_eq!(status, 1);
        assert!(text.contains("first disagree for start 0") && text.contains("x/(3-x)"), "{text}");
        let (status, json) = outcome(Format::Json, "x/(3-x)");
        assert_eq!(status, 1);
        assert!(json.contains(r#""agrees":false"#), "{json}");
    }
}
