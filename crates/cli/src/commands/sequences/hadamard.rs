//! `cfinite hadamard`

use cfinite::Error;
use cfinite::holonomic::Holonomic;

use super::describe::describe;
use super::holonomic;
use super::layout::{Layout, SEQ_HELP, Sequence};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::Report;
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite hadamard 'x/(1-x-x^2)' 'x/(1-x-x^2)'
  cfinite hadamard 1,3,7,15,31,63 'n^2'
  cfinite hadamard 'binomial(2n,n)' 'F(n)'";

/// Multiply two sequences term by term
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Hadamard {
    #[arg(value_name = "SEQ", help = SEQ_HELP)]
    pub(super) first: Argument,

    /// The other sequence, likewise
    #[arg(value_name = "SEQ")]
    pub(super) second: Argument,

    #[command(flatten)]
    pub(super) layout: Layout,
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
        match (first, second) {
            (Sequence::CFinite(a, _), Sequence::CFinite(b, _)) => {
                describe(&mut report, &a.hadamard_with(&b, &setup.context)?)?;
            }
            (a, b) => {
                let product = widened(a)?.hadamard_with(&widened(b)?, &setup.context)?;
                holonomic::describe(&mut report, &product);
            }
        }
        Ok(report)
    }
}

fn widened(sequence: Sequence) -> Result<Holonomic> {
    match sequence {
        Sequence::CFinite(a, _) if a.holds_from() == i64::MAX => Err(Error::IndexOverflow.into()),
        Sequence::CFinite(a, _) => Ok((&a).into()),
        Sequence::Holonomic(a) => Ok(a),
    }
}
