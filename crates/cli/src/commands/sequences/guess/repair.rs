//! `cfinite guess --repair`

use cfinite::{Correction, Guesser, Repair};
use cfinite_poly::{Limit, Notation, format_number};
use itertools::Itertools;

use super::Question;
use crate::failure::Result;
use crate::report::{Report, Value, counted};

/// The word operations that a hint may take: a few hundredths of a second.
const HINT_WORK: u64 = 50_000_000;

pub fn answer(question: &Question, guesser: &Guesser) -> Result<Report> {
    let repairs = guesser.repair(question.terms)?;
    let mut report = question.answer(guesser)?;
    let is_confirmed = !report.is_no();
    match &repairs[..] {
        [] if is_confirmed => report.say("No change of one or two terms gives a simpler rule."),
        [] => report.say("No change of one or two terms confirms a rule."),
        [repair] if is_confirmed => report.say(format!(
            "A suggestion only, as sequences do have transients: a simpler rule fits if {}.",
            in_words(repair)
        )),
        [repair] => report = repaired(question, repair)?,
        tied => {
            let (count, aim) = (tied.len(), if is_confirmed { "a simpler rule" } else { "a rule" });
            report.say(format!("{count} repairs tie, so none is chosen. Each gives {aim}:"));
            tied.iter().for_each(|repair| report.say(format!("  {}", in_words(repair))));
            let lists =
                Value::list(tied.iter().map(|repair| listed(repair.corrections(), &report)));
            report.fact("tied_repairs", lists);
        }
    }
    let chosen = repairs.iter().exactly_one().map_or(&[][..], Repair::corrections);
    report.fact("repairs", listed(chosen, &report));
    report.fact("repaired", !is_confirmed && !chosen.is_empty());
    Ok(report)
}

/// Says so if a quick search finds a repair. A hint is not worth an error.
pub fn add_hint(question: &Question, report: &mut Report) {
    let context = question.setup.context.clone().limit(Limit::Work, HINT_WORK);
    let guesser = Guesser::new().offset(question.offset).context(&context);
    if question.prime.is_none()
        && let Ok([repair, ..]) = guesser.repair(question.terms).as_deref()
    {
        let wrong = counted(repair.corrections().len(), "term");
        report.say(format!("A rule fits all but {wrong}: --repair names the change."));
        report.fact("repairable", true);
    }
}

/// The report on the mended terms.
fn repaired(question: &Question, repair: &Repair) -> Result<Report> {
    let mut report = question.setup.report();
    let wrong = counted(repair.corrections().len(), "term");
    report.say(format!("A rule fits after a repair of {wrong}: {}.", in_words(repair)));
    question.add_rule(repair.guess(), &mut report)?;
    Ok(report)
}

fn in_words(repair: &Repair) -> String {
    let describe = |change: &Correction| {
        let [expected, given] =
            [change.expected(), change.given()].map(|term| format_number(term, Notation::Text));
        format!("a({}) is {expected}, not {given}", change.index())
    };
    repair.corrections().iter().map(describe).join(", and ")
}

fn listed(corrections: &[Correction], report: &Report) -> Value {
    Value::list(corrections.iter().map(|change| {
        report.entry([
            ("index", change.index().into()),
            ("given", change.given().clone().into()),
            ("expected", change.expected().clone().into()),
        ])
    }))
}
