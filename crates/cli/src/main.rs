//! The `cfinite` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    cfinite_cli::main(std::env::args_os()).into()
}
