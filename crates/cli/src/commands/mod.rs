//! The commands, a file each.

mod each;
mod factor;
pub mod games;
mod identify;
mod sequences;

use clap::{Parser, Subcommand, ValueEnum};

use crate::arguments::Options;
use crate::failure::{Cause, Failure, Result};
use crate::report::{Format, Report};
use crate::setup::Setup;

const AFTER_HELP: &str = "\
Examples:
  cfinite identify 1,1,2,5,14,42,132,429,1430,4862
  cfinite guess 0,1,1,2,3,5,8,13
  cfinite race --steps 1,-1 --target 3 --gf

`cfinite COMMAND --help` has examples of each command.
Exit status: 0 answered; 1 an honest no; 2 bad input or a limit passed.";

/// Guess recurrences, compute with sequences and solve games of chance, exactly.
#[derive(Debug, Parser)]
#[command(name = "cfinite", bin_name = "cfinite", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Job(Box<Job>),
    /// Write the completion script for a shell
    #[command(after_help = "Example:\n  cfinite completions bash")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// The commands that give a report.
#[derive(Debug, Subcommand)]
pub enum Job {
    Identify(identify::Identify),
    #[command(flatten)]
    Sequences(sequences::Job),
    Factor(factor::Factor),
    #[command(flatten)]
    Games(games::Job),
}

impl Job {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        self.check_format(setup.style.format)?;
        let answer = match self {
            Self::Identify(command) => command.run(setup),
            Self::Sequences(job) => job.run(setup),
            Self::Factor(command) => command.run(setup),
            Self::Games(job) => job.run(setup),
        };
        answer.or_else(|failure| match failure.cause() {
            Cause::Unconfirmed { complexity, terms_needed } => {
                Ok(sequences::guess::unconfirmed(setup, complexity, terms_needed))
            }
            _ => Err(failure),
        })
    }

    /// The file to answer line by line, if `--each` is given.
    pub fn screening<'a>(&'a self, setup: &'a Setup) -> Result<Option<each::Screening<'a>>> {
        match self {
            Self::Identify(command) => command.screening(setup),
            Self::Sequences(sequences::Job::Guess(command)) => command.screening(setup),
            _ => Ok(None),
        }
    }

    fn takes(&self, format: Format) -> bool {
        match self {
            Self::Identify(_) => matches!(format, Format::Text | Format::Json),
            Self::Sequences(job) => job.takes(format),
            Self::Factor(_) => format != Format::Oeis,
            Self::Games(job) => job.takes(format),
        }
    }

    fn check_format(&self, format: Format) -> Result<()> {
        if self.takes(format) {
            return Ok(());
        }
        let name = |format: &Format| format!("{format:?}").to_lowercase();
        let taken = Format::value_variants().iter().filter(|format| self.takes(**format));
        Err(Failure::new(format!("--format {} makes no sense for this command", name(&format)))
            .hint(&format!("it writes {}", itertools::join(taken.map(name), ", "))))
    }
}

/// A library's phrase, with a capital and a full stop.
fn sentence(phrase: &impl std::fmt::Display) -> String {
    let phrase = phrase.to_string();
    let mut letters = phrase.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
