//! `cfinite period`

use super::layout::{Layout, SEQ_HELP};
use crate::arguments::Argument;
use crate::failure::Result;
use crate::report::{Report, Value};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite period 'F(n)' --mod 10^18+9
  cfinite period '2^n + n' --mod 1000";

const PROBABLE: &str = "The result rests on a probable prime: a number that passes the \
    Baillie–PSW test, as no composite number is known to, but is not proved prime.";

/// Find the least period and preperiod of a sequence modulo a number
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Period {
    #[arg(value_name = "SEQ", help = SEQ_HELP)]
    sequence: Argument,

    /// Any positive integer
    #[arg(long = "mod", value_name = "M")]
    modulus: Argument,

    #[command(flatten)]
    layout: Layout,
}

impl Period {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let modulus = setup.big_integer("--mod", &self.modulus)?;
        let mut report = setup.report();
        let sequence = self.layout.residues(setup, &self.sequence, &modulus, &mut report)?;
        let cycle = sequence.period_with(&setup.context)?;
        report.field("preperiod", "Terms before the cycle", cycle.preperiod());
        report.field("period", "Period", cycle.period().clone());
        if let primes @ [_, ..] = cycle.probable_primes() {
            let primes = Value::list(primes.iter().cloned());
            report.field("probable_primes", "Taken for prime", primes);
            report.say(PROBABLE);
        }
        Ok(report)
    }
}
