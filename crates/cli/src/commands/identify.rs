//! `cfinite identify`

use cfinite::{Candidate, Guesser, Identifier, Terms, holonomic};

use super::each::{EACH_HELP, Screening};
use super::sequences::layout::Layout;
use crate::arguments::Argument;
use crate::failure::Result;
use crate::report::{Report, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite identify 1,1,2,3,5,7,11,15,22,30,42,56,77,101,135
  cfinite identify 1 8 27 64 125 216 343 --offset 1
  cfinite identify --each sequences.txt --format json";

/// A longer list would have confirmed its rule.
const SHORT_LIST: usize = 12;

/// Find the formula behind a list of terms, of whatever kind
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Identify {
    /// Integers, fractions or decimals; or a b-file, JSON array or spreadsheet column
    /// [default: standard input]
    terms: Vec<Argument>,

    #[arg(long, help = EACH_HELP, conflicts_with = "column")]
    each: bool,

    #[command(flatten)]
    layout: Layout,
}

impl Identify {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let (terms, offset) = self.layout.terms(setup, &setup.listed(&self.terms)?)?;
        let mut report = answer(setup, &terms, offset)?;
        if report.is_no() && report.is_for_people() {
            let is_numbered = terms.offset().or(self.layout.stated_offset(setup)?).is_some();
            if let Some(rule) = (!is_numbered).then(|| counted_from_one(setup, &terms)).flatten() {
                report.say(format!(
                    "If the first term is a(1), as with --offset 1, this fits: {rule}"
                ));
            } else if let Some(rule) = unconfirmed(setup, &terms, offset) {
                report.say(format!("This fits, but so few terms cannot confirm it: {rule}"));
            }
        }
        Ok(report)
    }

    pub fn screening<'a>(&'a self, setup: &'a Setup) -> Result<Option<Screening<'a>>> {
        let answer = Box::new(|terms: &Terms, offset| answer(setup, terms, offset));
        let offset = self.layout.stated_offset(setup)?;
        Ok(self.each.then_some(Screening { files: &self.terms, offset, answer }))
    }
}

fn answer(setup: &Setup, terms: &Terms, offset: i64) -> Result<Report> {
    let found =
        Identifier::new().offset(offset).context(&setup.context).identify(terms.values())?;
    let mut report = setup.report();
    report.key("found", found.best().is_some());
    report.key("candidates", Value::list(found.candidates().iter().map(record)));
    if found.best().is_none() {
        report.answer_no();
        found.to_string().lines().for_each(|line| report.say(line));
        return Ok(report);
    }
    let terms = counted(terms.values().len(), "term");
    report.say(format!("Guessed from {terms}, starting at a({offset}). Nothing here is proved."));
    for candidate in found.candidates() {
        report.say("");
        report.say(candidate.formula());
        report.line("  Kind", candidate.kind().to_string());
        report.line("  Terms to spare", candidate.spare_terms());
        report.line("  Next terms", Value::list(candidate.next_terms()));
    }
    Ok(report)
}

/// Sums over divisors and multiplicative functions show only if the terms count from 1.
fn counted_from_one(setup: &Setup, terms: &Terms) -> Option<String> {
    let found = Identifier::new().offset(1).context(&setup.quick()).identify(terms.values());
    Some(found.ok()?.best()?.formula().to_owned())
}

/// A rule with something to spare for a short list, such as people type from memory.
fn unconfirmed(setup: &Setup, terms: &Terms, offset: i64) -> Option<String> {
    let terms = Some(terms.values()).filter(|terms| terms.len() <= SHORT_LIST)?;
    let context = setup.quick();
    if let Ok(guess) = Guesser::new().offset(offset).min_spare(1).context(&context).guess(terms) {
        return Some(guess.sequence().to_string());
    }
    let guesser = holonomic::Guesser::new().offset(offset).min_spare(2).context(&context);
    let sequence = guesser.guess(terms).ok()?.sequence().ok()?;
    let formula =
        sequence.product_formula_with(&context).ok()?.filter(|it| it.holds_from() == offset);
    Some(formula.map_or_else(|| sequence.to_string(), |formula| format!("a(n) = {formula}")))
}

fn record(candidate: &Candidate) -> Value {
    Value::record([
        ("kind", candidate.kind().to_string().into()),
        ("formula", candidate.formula().into()),
        ("spare", candidate.spare_terms().into()),
        ("next_terms", Value::list(candidate.next_terms())),
    ])
}
