//! Values on the command line, and the options that every command takes.

use std::convert::Infallible;
use std::ffi::OsString;
use std::ops::Deref;
use std::str::FromStr;

use crate::report::Format;

/// Hides the minus sign of a value such as `-1,1` or `-x/(1-x)` from clap, behind a space.
///
/// clap's own `allow_hyphen_values` would also take the options after a list for values.
pub fn shield_minus(argument: OsString) -> OsString {
    match argument.to_str() {
        Some("-" | "-h" | "-V") | None => argument,
        Some(text) if text.starts_with('-') && !text.starts_with("--") => format!(" {text}").into(),
        Some(_) => argument,
    }
}

/// The items of a list that is split by commas, bare or in brackets.
pub fn list_items(text: &str) -> impl Iterator<Item = &str> {
    text.trim().trim_start_matches(['{', '[']).trim_end_matches(['}', ']']).split_terminator(',')
}

/// A value as it was typed. It is read later, under the limits that the other options set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument(String);

impl FromStr for Argument {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let unshielded = text.strip_prefix(' ').filter(|rest| rest.starts_with('-'));
        Ok(Self(unshielded.unwrap_or(text).to_owned()))
    }
}

impl Deref for Argument {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The options of every command.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// How to write the result
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,

    /// Write long fractions whole, not as a decimal and a digit count
    #[arg(long, global = true)]
    pub full: bool,

    /// Threads for large work [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<Argument>,

    /// Lift the limits on input, degree, memory and work
    #[arg(long, global = true)]
    pub no_limits: bool,
}
