//! The commands on sequences. `layout` reads for them, and `describe` writes.

mod asymptotics;
mod check;
pub mod describe;
pub mod guess;
mod hadamard;
mod holonomic;
pub mod layout;
pub mod parametric;
mod period;
mod prove;
mod show;
mod terms;

use crate::failure::{Failure, Result};
use crate::report::{Format, Report};
use crate::setup::Setup;

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    Guess(guess::Guess),
    Show(show::Show),
    Terms(terms::Terms),
    Check(check::Check),
    Hadamard(hadamard::Hadamard),
    Prove(prove::Prove),
    Period(period::Period),
}

impl Job {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let answer = self.run_on_numbers(setup).or_else(|it| parametric::instead(self, setup, it));
        answer.map_err(|failure| self.explain_classes(failure))
    }

    /// Explains the names of the classes of sequences, where a refusal uses them.
    fn explain_classes(&self, failure: Failure) -> Failure {
        if !failure.message().contains(" as written") {
            return failure;
        }
        let failure = failure.hint(
            "C-finite sequences obey a linear recurrence with constant \
             coefficients, holonomic ones with polynomial coefficients",
        );
        match self {
            Self::Terms(_) | Self::Check(_) => failure,
            _ => failure.hint("`cfinite terms` and `cfinite check` take other formulas too"),
        }
    }

    fn run_on_numbers(&self, setup: &Setup) -> Result<Report> {
        match self {
            Self::Guess(command) => command.run(setup),
            Self::Show(command) => command.run(setup),
            Self::Terms(command) => command.run(setup),
            Self::Check(command) => command.run(setup),
            Self::Hadamard(command) => command.run(setup),
            Self::Prove(command) => command.run(setup),
            Self::Period(command) => command.run(setup),
        }
    }

    pub fn takes(&self, format: Format) -> bool {
        match self {
            Self::Terms(_) => true,
            Self::Guess(_) | Self::Show(_) | Self::Hadamard(_) => format != Format::Csv,
            Self::Check(_) => matches!(format, Format::Text | Format::Json | Format::Latex),
            _ => !matches!(format, Format::Oeis | Format::Csv),
        }
    }
}
