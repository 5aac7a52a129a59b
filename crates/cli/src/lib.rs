//! The `cfinite` command: arguments, files, reports, progress bars and plots.
//!
//! Each file of `commands` calls the libraries and fills one `Report`, which
//! knows how to write itself in every format.
//!
//! This is a library so that the Python package can hold the command and share its charts. Nothing
//! in it is stable.

#![doc(hidden)]

mod arguments;
mod commands;
mod failure;
mod input;
mod plot;
mod progress;
mod report;
mod setup;

/// What the Python package shares with the command.
pub mod kernel {
    pub use crate::__ask as ask;
    pub use crate::commands::games::charts;
    pub use crate::commands::games::precision::{Method, MomentValues, Precision};
    pub use crate::commands::games::race::Durations;
    pub use crate::commands::games::rules::read_game_file;
    pub use crate::failure::{Cause, Failure, if_affordable};
    pub use crate::input::Input;
    pub use crate::plot::Picture;
    pub use crate::report::Value;
    pub use crate::setup::Setup;
}

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};

use clap::{CommandFactory, Parser};

use commands::{Cli, Command};
use failure::{Failure, Result};
use report::Report;
use setup::Setup;

/// An honest no: no confirmed rule, a false identity, methods that disagree.
const NO: u8 = 1;
/// Bad input, or a limit passed. clap uses the same status.
const REFUSED: u8 = 2;

const OUTPUT_BUFFER: usize = 1 << 16;

/// Runs the command, whose name is the first of the `arguments`, and gives its exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(arguments.into_iter().map(arguments::shield_minus));
    run(&cli).unwrap_or_else(|failure| {
        // There is nowhere left to report a failure to write this.
        let _ = writeln!(io::stderr(), "{}", failure.explain(cli.options.no_limits));
        REFUSED
    })
}

fn run(cli: &Cli) -> Result<u8> {
    let job = match &cli.command {
        Command::Job(job) => job,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "cfinite", &mut script);
            print(|out| out.write_all(&script))?;
            return Ok(0);
        }
    };
    // The progress bar is gone before anything is printed.
    let report = Setup::run(&cli.options, |setup| match job.screening(setup)? {
        Some(screening) => screening.run(setup, &mut BufWriter::new(io::stdout())).map(|()| None),
        None => job.run(setup).map(Some),
    })?;
    let Some(report) = report else { return Ok(0) };
    print(|out| report.write(out))?;
    Ok(status(&report))
}

fn status(report: &Report) -> u8 {
    if report.is_no() { NO } else { 0 }
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout().lock());
    is_still_read(write(&mut out).and_then(|()| out.flush())).map(drop)
}

/// A reader that has seen enough, as `head` has, is no failure.
fn is_still_read(written: io::Result<()>) -> Result<bool> {
    match written {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format!("cannot write the result: {error}"))),
    }
}
