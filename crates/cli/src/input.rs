//! Text from an argument, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Cause, Failure, Result};
use crate::report::printable;

const FILE_ENDINGS: [&str; 6] = [".txt", ".csv", ".tsv", ".json", ".dat", ".toml"];

/// A text, and where it came from.
pub struct Input {
    text: String,
    /// The name of the file, unless the text was typed or piped.
    file: Option<String>,
}

impl Input {
    /// Standard input for `-`, the file if `argument` names one, and else the argument itself.
    pub fn from_argument(argument: &str, context: &Context) -> Result<Self> {
        let path = Path::new(argument);
        let ends_like_file = FILE_ENDINGS.iter().any(|ending| argument.ends_with(ending));
        if argument == "-" || ends_like_file || (path.exists() && !path.is_dir()) {
            Self::from_file(argument, context)
        } else {
            Ok(Self::typed(argument))
        }
    }

    pub fn typed(text: &str) -> Self {
        Self { text: text.to_owned(), file: None }
    }

    /// The file at `path`, or standard input for `-`.
    pub fn from_file(path: &str, context: &Context) -> Result<Self> {
        if path == "-" {
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "Reading standard input; end it with Ctrl-D.");
            }
            let text = decode(io::stdin().lock(), context).map_err(|f| f.about("standard input"));
            return Ok(Self { text: text?, file: None });
        }
        let read = || {
            let file = File::open(path).map_err(unreadable)?;
            context.check(Limit::Input, file.metadata().map_err(unreadable)?.len() as f64)?;
            decode(file, context)
        };
        Ok(Self { text: read().map_err(|f| f.about(path))?, file: Some(path.to_owned()) })
    }

    /// Whether the text has several lines, as a table does.
    pub fn has_rows(&self) -> bool {
        self.text.trim().contains(['\n', '\r'])
    }

    /// Tells on standard error how doubtful text was read.
    pub fn warn(&self, notes: &[String]) {
        let file = self.file.as_ref().map_or(String::new(), |file| format!("{file}: "));
        for note in notes {
            let _ = writeln!(io::stderr(), "note: {}", printable(&format!("{file}{note}")));
        }
    }

    /// Reads the text with `parse`. A failure names the file and shows the place.
    pub fn parse<T, E: Into<Failure>>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T> {
        parse(&self.text).map_err(|error| {
            let failure = error.into().quoting(&self.text);
            match &self.file {
                Some(file) => failure.about(file),
                None => failure,
            }
        })
    }
}

fn unreadable(error: io::Error) -> Failure {
    Failure::new(format!("cannot be read: {error}"))
}

/// UTF-8, or what a byte-order mark announces. A stream is read no further than the limit.
fn decode(source: impl Read, context: &Context) -> Result<String> {
    let most = context.allowed(Limit::Input) + 1;
    let mut source = source.take(most);
    let mut text = String::new();
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(&mut source)
        .read_to_string(&mut text)
        .map_err(unreadable)?;
    if source.limit() == 0 {
        let message = format!("this goes on past the input limit of {} MiB", most >> 20);
        return Err(Failure::caused(Cause::Limit(Limit::Input), message));
    }
    Ok(text)
}
