//! Text from an argument, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Cause, Failure, Result};
use crate::report::note;

const FILE_ENDINGS: [&str; 6] = [".txt", ".csv", ".tsv", ".json", ".dat", ".toml"];

/// Standard input once it is read, since a text that is refused is read again for a parameter.
static STANDARD_INPUT: OnceLock<Input> = OnceLock::new();

/// A text, and where it came from.
#[derive(Clone)]
pub struct Input {
    text: Arc<String>,
    /// The name of the file, unless the text was typed or piped.
    file: Option<String>,
    /// The bytes, if they are not UTF-8 and some were replaced in `text`.
    damaged: Option<Vec<u8>>,
}

impl Input {
    /// Standard input for `-`, the file if `argument` names one, and else the argument itself.
    pub fn from_argument(argument: &str, context: &Context) -> Result<Self> {
        Self::from_argument_noting(argument, context, looks_like_formula)
    }

    /// As [`from_argument`](Self::from_argument), with a note if a file is read whose name
    /// `has_meaning` of its own.
    pub fn from_argument_noting(
        argument: &str,
        context: &Context,
        has_meaning: impl FnOnce(&str) -> bool,
    ) -> Result<Self> {
        let path = Path::new(argument);
        let ends_like_file = FILE_ENDINGS.iter().any(|ending| argument.ends_with(ending));
        if argument == "-" || ends_like_file || (path.exists() && !path.is_dir()) {
            let input = Self::from_file(argument, context)?;
            if input.file.is_some() && has_meaning(argument) {
                note(&format!(
                    "`{argument}` is read from the file {argument}, not as it is written; write \
                     ./{argument} for the file, or put a space before it for the text"
                ));
            }
            Ok(input)
        } else {
            Ok(Self::typed(argument))
        }
    }

    pub fn typed(text: &str) -> Self {
        Self { text: text.to_owned().into(), file: None, damaged: None }
    }

    /// The file at `path`, or standard input for `-`.
    pub fn from_file(path: &str, context: &Context) -> Result<Self> {
        if path == "-" {
            if let Some(known) = STANDARD_INPUT.get() {
                return Ok(known.clone());
            }
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "Reading standard input; end it with Ctrl-D.");
            }
            let input =
                decode(io::stdin().lock(), context).map_err(|f| f.about("standard input"))?;
            return Ok(STANDARD_INPUT.get_or_init(|| input).clone());
        }
        let open = || {
            let file = File::open(path).map_err(unreadable)?;
            context.check(Limit::Input, file.metadata().map_err(unreadable)?.len() as f64)?;
            Ok(file)
        };
        Self::from_bytes(path, open().map_err(|f: Failure| f.about(path))?, context)
    }

    /// The `bytes` of the file of this name.
    pub fn from_bytes(name: &str, bytes: impl Read, context: &Context) -> Result<Self> {
        Ok(Self {
            file: Some(name.to_owned()),
            ..decode(bytes, context).map_err(|f| f.about(name))?
        })
    }

    /// The text of the file at `path`, or of standard input for `-`, as it comes.
    pub fn stream(path: &str) -> Result<impl Read + use<>> {
        let source: Box<dyn Read> = match path {
            "-" => Box::new(io::stdin()),
            _ => Box::new(File::open(path).map_err(|error| unreadable(error).about(path))?),
        };
        Ok(DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(source))
    }

    /// Whether the text has several lines, as a table does.
    pub fn has_rows(&self) -> bool {
        self.text.trim().contains(['\n', '\r'])
    }

    /// Tells on standard error how doubtful text was read.
    pub fn warn(&self, notes: &[String]) {
        let file = self.file.as_ref().map_or(String::new(), |file| format!("{file}: "));
        notes.iter().for_each(|words| note(&format!("{file}{words}")));
    }

    /// Reads the text with `parse`. A failure names the file and shows the place.
    pub fn parse<T, E: Into<Failure>>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T> {
        parse(&self.text).map_err(|error| self.blame(error.into().quoting(&self.text)))
    }

    /// As [`parse`](Self::parse), for a text in which every name must be defined exactly once.
    ///
    /// Bytes that are not UTF-8 all become one character. If that merges two names, then the text
    /// is read with those bytes replaced or with them told apart, but not both ways.
    pub fn parse_names<T, E: Into<Failure>>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T> {
        let Some(bytes) = &self.damaged else { return self.parse(parse) };
        let fault = match (parse(&self.text), parse(&with_bytes_spelt_out(bytes))) {
            (Ok(_), Err(fault)) | (Err(fault), Ok(_)) => fault.into(),
            (read, _) => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                let line = 1 + valid.matches('\n').count();
                self.warn(&[format!(
                    "line {line}: this is not UTF-8, so some letters are shown as \u{fffd}"
                )]);
                return read.map_err(|error| self.blame(error.into()));
            }
        };
        let cause = "two names differ only in bytes that are not UTF-8, and would be read as one";
        Err(self.blame(fault.about(cause)).hint("save the file as UTF-8"))
    }

    fn blame(&self, failure: Failure) -> Failure {
        match &self.file {
            Some(file) => failure.about(file),
            None => failure,
        }
    }
}

/// Whether a file's name could as well be terms or a formula, as `1,2,4`, `n` and `F(n)` could.
fn looks_like_formula(name: &str) -> bool {
    let is_path = Path::new(name).extension().is_some() || name.contains(['/', '\\']);
    let is_word = name.len() > 1
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
    !is_path && !is_word
}

/// The text with each byte that is not UTF-8 written as its number, such as `‹E9›`.
fn with_bytes_spelt_out(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("‹{byte:02X}›")));
    }
    text
}

fn unreadable(error: io::Error) -> Failure {
    Failure::new(format!("cannot be read: {error}"))
}

/// UTF-8, or what a byte-order mark announces. A stream is read no further than the limit.
fn decode(source: impl Read, context: &Context) -> Result<Input> {
    let most = context.allowed(Limit::Input) + 1;
    let mut source = source.take(most);
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(unreadable)?;
    if source.limit() == 0 {
        let message = format!("this goes on past the input limit of {} MiB", most >> 20);
        return Err(Failure::caused(Cause::Limit(Limit::Input), message));
    }
    let (text, encoding, had_errors) = UTF_8.decode(&bytes);
    let text = text.into_owned().into();
    Ok(Input { text, file: None, damaged: (had_errors && encoding == UTF_8).then_some(bytes) })
}
