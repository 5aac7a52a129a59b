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
        answer.map_err(explain_classes)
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

/// Explains the names of the classes of sequences, where a refusal uses them.
fn explain_classes(failure: Failure) -> Failure {
    if !failure.message().contains(" as written") {
        return failure;
    }
    failure
        .hint("a linear recurrence is C-finite if its coefficients are constants, holonomic if polynomials")
        .hint("`cfinite terms` and `cfinite check` take other formulas too")
}
