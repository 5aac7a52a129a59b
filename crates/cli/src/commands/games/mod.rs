//! The commands on games. `rules`, `law` and `player` read a game; `precision`, `game` and
//! `charts` hold what the reports share.

pub mod charts;
mod denominators;
mod first_to;
mod formula;
mod game;
mod law;
mod long_run;
mod nim;
mod paper;
mod player;
pub mod precision;
pub mod race;
mod rows;
pub mod rules;
mod solo;
mod symbolic;

use crate::failure::Result;
use crate::report::{Format, Report};
use crate::setup::Setup;

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    Solo(solo::Solo),
    Race(race::Race),
    LongRun(long_run::LongRun),
    Formula(formula::Formula),
    FirstTo(first_to::Match),
    Nim(nim::Nim),
    Paper(paper::Paper),
}

impl Job {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        match self {
            Self::Solo(command) => command.run(setup),
            Self::Race(command) => command.run(setup),
            Self::LongRun(command) => command.run(setup),
            Self::Formula(command) => command.run(setup),
            Self::FirstTo(command) => command.run(setup),
            Self::Nim(command) => command.run(setup),
            Self::Paper(command) => command.run(setup),
        }
    }

    pub fn takes(&self, format: Format) -> bool {
        match self {
            Self::Paper(_) => {
                matches!(format, Format::Text | Format::Json | Format::Latex | Format::Csv)
            }
            _ => format != Format::Oeis,
        }
    }
}
