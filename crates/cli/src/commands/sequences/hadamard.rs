//! `cfinite hadamard`

use super::describe::describe;
use super::layout::{Layout, SEQ_HELP};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::Report;
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite hadamard 'x/(1-x-x^2)' 'x/(1-x-x^2)'
  cfinite hadamard 1,3,7,15,31,63 'n^2'";

/// Multiply two sequences term by term
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Hadamard {
    #[arg(value_name = "SEQ", help = SEQ_HELP)]
    first: Argument,

    /// The other sequence, likewise
    #[arg(value_name = "SEQ")]
    second: Argument,

    #[command(flatten)]
    layout: Layout,
}

impl Hadamard {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        if (&*self.first, &*self.second) == ("-", "-") {
            return Err(Failure::new("only one sequence can come from standard input"));
        }
        let (reader, mut report) = (self.layout.reader(setup)?, setup.report());
        let mut read = |argument, subject| {
            self.layout.sequence(setup, &reader, argument, subject, &mut report)
        };
        let first = read(&self.first, "the first sequence")?;
        let second = read(&self.second, "the second sequence")?;
        describe(&mut report, &first.hadamard_with(&second, &setup.context)?)?;
        Ok(report)
    }
}
