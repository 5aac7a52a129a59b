//! `cfinite prove`

use super::layout::Layout;
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Report, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite prove 'F(n+1)F(n-1) - F(n)^2 = (-1)^n'
  cfinite prove 'P(2n+1) = P(n)^2 + P(n+1)^2' --let 'P=x/(1-2x-x^2)'";

/// Prove an identity for all n, or find its least counterexample
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Prove {
    /// An equation between two expressions in n, or a file of one
    identity: Argument,

    /// Name a sequence; F and L are Fibonacci and Lucas unless named anew
    #[arg(long = "let", value_name = "NAME=SEQ")]
    definitions: Vec<Argument>,

    #[command(flatten)]
    layout: Layout,
}

impl Prove {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let (mut reader, mut report) = (self.layout.reader(setup)?, setup.report());
        for definition in &self.definitions {
            let (name, text) = definition
                .split_once('=')
                .ok_or_else(|| Failure::new("--let: expected NAME=SEQ, as in P=x/(1-2x-x^2)"))?;
            let name = name.trim();
            let about = |failure: Failure| failure.about(&format!("--let {name}"));
            let sequence = self.layout.sequence(setup, &reader, text.trim(), name, &mut report);
            reader = reader.define(name, sequence.map_err(about)?).map_err(|e| about(e.into()))?;
        }
        let proof = setup.input(&self.identity)?.parse(|text| reader.prove(text))?;
        report.fact("proved", proof.is_proved());
        if let Some(case) = proof.counterexample() {
            report.answer_no();
            report.say(format!("False: the least counterexample is n = {}.", case.index()));
            report.fact("counterexample", case.index());
            report.field("left_side", "Left side", case.left().clone());
            report.field("right_side", "Right side", case.right().clone());
            return Ok(report);
        }
        let condition = if report.has_key("guessed") { ", if the guess is right" } else { "" };
        report.say(format!("Proved for all n >= {}{condition}.", proof.start()));
        report.say(format!(
            "The difference of the sides has order at most {}, so checking {} shows that it is zero.",
            proof.order_bound(),
            counted(proof.cases_checked(), "case")
        ));
        report.fact("order_bound", proof.order_bound());
        report.fact("cases_checked", proof.cases_checked());
        Ok(report)
    }
}
