//! `cfinite prove`

use std::collections::BTreeMap;

use cfinite::{BigRational, Proof, Prover};
use cfinite_poly::format_decimal;

use super::layout::{Layout, Sequence};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Report, SIGNIFICANT_DIGITS, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite prove 'F(n+1)F(n-1) - F(n)^2 = (-1)^n'
  cfinite prove 'F(m+n) = F(m)F(n+1) + F(m-1)F(n)'
  cfinite prove 'F(3n) = A*F(n)^3 + B*(-1)^n*F(n)'
  cfinite prove 'sum(binomial(n,k)^2, k=0..n) = binomial(2n,n)'
  cfinite prove 'F(n) >= n^2' --from 12
  cfinite prove 'P(2n+1) = P(n)^2 + P(n+1)^2' --let 'P=x/(1-2x-x^2)'";

/// A side of more bits than this is rounded for people, unless they ask for it in full.
const LONG_SIDE_BITS: u64 = 1000;

/// Prove an identity or an inequality for all n, or find its least counterexample
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Prove {
    /// An equation or inequality, or a file of one; small letters are indices, and capitals are
    /// constants to solve for
    pub(super) claim: Argument,

    /// The first index claimed; it renumbers nothing [default: the largest offset]
    #[arg(long, value_name = "N")]
    pub(super) from: Option<Argument>,

    /// Name a sequence; F and L are Fibonacci and Lucas unless named anew
    #[arg(long = "let", value_name = "NAME=SEQ")]
    pub(super) definitions: Vec<Argument>,

    #[command(flatten)]
    pub(super) layout: Layout,
}

impl Prove {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let (mut reader, mut report) = (self.layout.reader(setup)?, setup.report());
        let mut guesses = BTreeMap::new();
        for definition in &self.definitions {
            let (name, text) = definition
                .split_once('=')
                .ok_or_else(|| Failure::new("--let: expected NAME=SEQ, as in P=x/(1-2x-x^2)"))?;
            let name = name.trim();
            let about = |failure: Failure| failure.about(&format!("--let {name}"));
            let sequence = self.layout.sequence(setup, &reader, text.trim(), name, &mut report);
            let (defined, given) = match sequence.map_err(about)? {
                Sequence::CFinite(sequence, given) => (reader.define(name, sequence), given),
                Sequence::Holonomic(sequence) => (reader.define_holonomic(name, sequence), None),
            };
            guesses.insert(name, given);
            reader = defined.map_err(|e| about(e.into()))?;
        }
        let mut prover = Prover::new(&reader);
        if let Some(from) = setup.optional("--from", &self.from)? {
            prover = prover.start(from);
        }
        for (name, given) in guesses.into_iter().filter_map(|(name, given)| Some((name, given?))) {
            prover = prover.guessed(name, given);
        }
        let proof = setup.input(&self.claim)?.parse(|text| prover.prove(text))?;
        if proof.parameter().is_some() {
            return Ok(super::parametric::verdict(&proof, report));
        } else if !proof.is_decided()
            && let Ok(Some(with_parameter)) = super::parametric::prove(self, setup)
        {
            return Ok(with_parameter);
        }
        describe(&proof, proof.summary(), &mut report);
        Ok(report)
    }
}

pub(super) fn describe(proof: &Proof, summary: &str, report: &mut Report) {
    let by_name = |values: &[(String, i64)]| {
        Value::record(values.iter().map(|(name, value)| (name, Value::from(*value))))
    };
    report.fact("proved", proof.is_proved());
    report.fact("decided", proof.is_decided());
    report.key("from", proof.start().to_string());
    if proof.starts().len() > 1 {
        report.key("starts", by_name(proof.starts()));
    }
    report.say(summary);
    match proof.failure() {
        [] => {}
        [(_, index)] => report.fact("counterexample", *index),
        point if report.is_json() => report.key("counterexample", by_name(point)),
        point => report.fact("counterexample", Value::list(point.iter().map(|index| index.1))),
    }
    let sides_first = proof.is_decided();
    if sides_first {
        sides(proof, report);
    }
    proof.reason().lines().for_each(|line| report.say(line));
    report.key("reason", proof.reason());
    if !sides_first {
        sides(proof, report);
    }
    if let Some(first) = proof.holds_from() {
        report.fact("holds_from", first);
    }
    if !proof.is_proved() {
        return report.answer_no();
    }
    if !proof.solution().is_empty() {
        let values = proof.solution().iter().map(|(name, value)| (name, Value::from(&**value)));
        report.key("solution", Value::record(values));
    }
    report.fact("order_bound", proof.order_bound());
    report.fact("cases_checked", proof.cases_checked());
}

fn sides(proof: &Proof, report: &mut Report) {
    let may_round = report.is_for_people() && !report.style().full;
    let value = |side: &BigRational| {
        if may_round && side.numer().bits() + side.denom().bits() > LONG_SIDE_BITS {
            let decimal = format_decimal(side, SIGNIFICANT_DIGITS as u16);
            return Value::Words(format!("about {decimal} (--full gives every digit)"));
        }
        Value::Exact(side.clone())
    };
    if let Some(case) = proof.counterexample() {
        add_sides(value(case.left()), value(case.right()), report);
    }
}

pub(super) fn add_sides(left: Value, right: Value, report: &mut Report) {
    report.field("left_side", "Left side", left);
    report.field("right_side", "Right side", right);
}
