//! `cfinite check`

use cfinite::{Check as Outcome, Mismatch, Reader, Terms, Verdict};

use super::layout::Layout;
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Report, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite check 1,1,2,5,14,42 --formula 'a(n) = C(2n,n)/(n+1)' --formula 'G.f.: (1-sqrt(1-4x))/(2x)'
  cfinite check b000045.txt --formula 'a(n) = a(n-1) + a(n-2)'
  cfinite check A000108.txt

Exit status: 1 if a formula fails; else 2 if none could be read; else 0.";

/// Check formulas against terms, or the formulas of an OEIS entry against its own
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "cfinite check <TERMS> [--formula <TEXT>]... [OPTIONS]")]
pub struct Check {
    /// A list, a b-file, a table, or an OEIS entry in the internal format; or - for standard input
    terms: Argument,

    /// A formula, or a file with one on each line [default: the name and formulas of the entry]
    #[arg(long = "formula", value_name = "TEXT")]
    formulas: Vec<Argument>,

    #[command(flatten)]
    layout: Layout,
}

impl Check {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let (input, reader) = (setup.input(&self.terms)?, self.layout.reader(setup)?);
        let (terms, offset) = self.layout.terms(setup, &input)?;
        let mut outcomes = Vec::new();
        if self.formulas.is_empty() && self.layout.reads_whole_text() {
            outcomes = input.parse(|text| reader.check_entry(text))?;
        }
        for formula in &self.formulas {
            let check_all = |text: &str| {
                let lines = text.split(['\n', '\r']).map(str::trim);
                let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
                let outcomes =
                    lines.map(|line| reader.check(&terms, line)).collect::<Result<Vec<_>, _>>()?;
                // One formula may run over several lines, as a rule and its starting values do.
                let whole =
                    (outcomes.len() != 1).then(|| reader.check(&terms, text)).transpose()?;
                let is_one = |whole: &Outcome| {
                    outcomes.is_empty()
                        || (whole.reason().is_none()
                            && outcomes.iter().any(|o| o.reason().is_some()))
                };
                Ok::<_, cfinite::Error>(whole.filter(is_one).map_or(outcomes, |whole| vec![whole]))
            };
            outcomes
                .extend(setup.input(formula)?.parse(check_all).map_err(|f| f.about("--formula"))?);
        }
        if outcomes.is_empty() {
            return Err(Failure::new("there is no formula to check")
                .hint("give one with --formula, or give an OEIS entry with its %N and %F lines"));
        }
        let mut report = setup.report();
        let has = |verdict| outcomes.iter().filter(|outcome| outcome.verdict() == verdict).count();
        let (hold, fail, unread) = (has(Verdict::Holds), has(Verdict::Fails), has(Verdict::Unread));
        if fail > 0 {
            report.answer_no();
        }
        report.key("formulas", Value::list(outcomes.iter().map(record)));
        let is_numbered = terms.offset().or(self.layout.stated_offset(setup)?).is_some();
        for outcome in &outcomes {
            report.line(outcome.verdict().to_string(), outcome.text());
            details(outcome, offset)
                .into_iter()
                .for_each(|detail| report.say(format!("  {detail}")));
            if outcome.verdict() == Verdict::Fails
                && !is_numbered
                && holds_from_one(setup, &terms, outcome)
            {
                report.say("  it holds if the first term is a(1), not a(0): give --offset 1");
            }
        }
        if outcomes.len() > 1 {
            let terms = counted(terms.values().len(), "term");
            report.say(format!(
                "On {terms} from n = {offset}: holds {hold}, fails {fail}, unread {unread}."
            ));
        }
        if hold + fail == 0 {
            // The reasons are the report, so it is written although the command fails.
            let _ = report.write(&mut std::io::stdout().lock());
            let reason = outcomes[0].reason().filter(|_| unread == 1);
            return Err(Failure::new(reason.unwrap_or("none of the formulas can be read")));
        }
        Ok(report)
    }
}

/// Whether a formula gives all the terms when they count from 1, as most people's do.
fn holds_from_one(setup: &Setup, terms: &Terms, outcome: &Outcome) -> bool {
    let moved = Reader::new().context(&setup.quick()).offset(1).check(terms, outcome.text());
    moved.is_ok_and(|it| it.verdict() == Verdict::Holds && it.failures().is_empty())
}

fn record(outcome: &Outcome) -> Value {
    let failure = |failure: &Mismatch| {
        let expected = failure.expected().cloned().map_or(Value::Missing, Value::from);
        let (index, given) = (failure.index().into(), failure.given().clone().into());
        Value::record([("index", index), ("given", given), ("expected", expected)])
    };
    let entries = [
        ("text", outcome.text().into()),
        ("verdict", outcome.verdict().to_string().into()),
        ("holds_from", outcome.holds_from().map_or(Value::Missing, Value::from)),
        ("failures", Value::list(outcome.failures().iter().map(failure))),
    ];
    Value::record(
        entries.into_iter().chain(outcome.reason().map(|reason| ("reason", reason.into()))),
    )
}

/// The lines below a verdict.
fn details(outcome: &Outcome, offset: i64) -> Vec<String> {
    let failure = |failure: &Mismatch| {
        let (index, given) = (failure.index(), abridged(failure.given()));
        let expected = failure.expected().map(|value| format!(", expected {}", abridged(value)));
        format!("at n = {index}: given {given}{}", expected.unwrap_or_default())
    };
    let (checked, from) = (counted(outcome.terms_checked(), "term"), outcome.holds_from());
    let summary = match (outcome.reason(), outcome.verdict(), from) {
        (Some(reason), ..) => Some(reason.to_owned()),
        (_, Verdict::Holds, Some(from)) if from > offset => {
            Some(format!("from n = {from} on, checked at {checked}"))
        }
        (_, Verdict::Holds, _) => Some(format!("checked at {checked}")),
        _ => from.map(|from| format!("it holds from n = {from} to the last term")),
    };
    outcome.failures().iter().map(failure).chain(summary).collect()
}

/// A number with its middle left out if it is long. JSON has it whole.
fn abridged(number: &cfinite::BigRational) -> String {
    const SHOWN: usize = 24;
    let text = cfinite::format_number(number, cfinite::Notation::Text);
    match text.len().checked_sub(2 * SHOWN).filter(|&hidden| hidden > SHOWN) {
        Some(hidden) => format!("{}[{hidden} more]{}", &text[..SHOWN], &text[SHOWN + hidden..]),
        None => text,
    }
}
