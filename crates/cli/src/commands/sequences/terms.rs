//! `cfinite terms`

use cfinite_poly::BigInt;

use super::layout::{Layout, SEQ_HELP};
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Format, Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite terms 'x/(1-x-x^2)' --from 100 --count 3
  cfinite terms 'F(n)' --from 10^18 --count 1 --mod 10^9+7
  cfinite terms '2^n - n' --count 100 --format oeis";

const DEFAULT_COUNT: usize = 10;

/// List terms of a sequence, near or far, exactly or modulo a number
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Terms {
    #[arg(value_name = "SEQ", help = SEQ_HELP)]
    sequence: Argument,

    /// The index of the first term to list [default: the offset]
    #[arg(long, value_name = "N")]
    from: Option<Argument>,

    /// How many terms to list [default: 10]
    #[arg(long, value_name = "K")]
    count: Option<Argument>,

    /// List residues modulo any positive integer
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<Argument>,

    #[command(flatten)]
    layout: Layout,
}

impl Terms {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let count = setup.optional("--count", &self.count)?.unwrap_or(DEFAULT_COUNT);
        let mut report = setup.report();
        let sequence = self.layout.only_sequence(setup, &self.sequence, &mut report)?;
        let from = match &self.from {
            Some(from) => setup.big_integer("--from", from)?,
            None => BigInt::from(sequence.offset()),
        };
        let terms: Vec<Value> = if let Some(modulus) = &self.modulus {
            let modulus = setup.big_integer("--mod", modulus)?;
            let terms = sequence.terms_mod_with(&from, count, modulus, &setup.context)?;
            terms.into_iter().map(Value::from).collect()
        } else {
            let start = i64::try_from(&from).map_err(|_| {
                Failure::new("--from: the index of an exact term must fit in 64 bits")
                    .hint("with --mod, an index may be of any size")
            })?;
            let terms = sequence.terms_with(start, count, &setup.context)?;
            if setup.style.format == Format::Oeis && !terms.iter().all(|term| term.is_integer()) {
                return Err(Failure::new("a b-file holds integers, and some terms are fractions"));
            }
            terms.into_iter().map(Value::from).collect()
        };
        report.terms(from, terms);
        Ok(report)
    }
}
