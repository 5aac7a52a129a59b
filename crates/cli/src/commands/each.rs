//! `--each`: many sequences, one to a line, answered on all threads as the lines come.

use std::io::{BufRead, BufReader, Read, Write};

use cfinite::Terms;
use cfinite_poly::Limit;
use cfinite_poly::kernel::Budget;
use rayon::prelude::*;
use serde_json::value::RawValue;

use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::report::{Format, Report, Value, printable};
use crate::setup::Setup;

pub const EACH_HELP: &str = "Read a file of many sequences, one to a line: lines of the OEIS file \
    of all sequences, bare lists, or JSON objects with id, offset and terms";

/// The lines that are read at once, and then shared among the threads.
const BATCH_BYTES: usize = 1 << 18;

/// The answer for some terms from an offset.
pub type Answer<'a> = Box<dyn Fn(&Terms, i64) -> Result<Report> + Sync + 'a>;

/// A file to answer line by line.
pub struct Screening<'a> {
    pub files: &'a [Argument],
    /// The offset that `--offset` gives to every line.
    pub offset: Option<i64>,
    pub answer: Answer<'a>,
}

impl Screening<'_> {
    /// Writes an answer for each line, in order. Fails at the end if some line had none.
    pub fn run(&self, setup: &Setup, out: &mut dyn Write) -> Result<()> {
        if !matches!(setup.style.format, Format::Text | Format::Json) {
            return Err(Failure::new("--each writes text or json"));
        }
        let path = match self.files {
            [] => "-",
            [only] => &**only,
            _ => return Err(Failure::new("--each takes one file, or standard input")),
        };
        // This starts the threads that --threads asks for.
        setup.context.report("screening", 0, None)?;
        let mut source = BufReader::with_capacity(BATCH_BYTES, Input::stream(path)?);
        let (mut lines, mut failed) = (0, 0);
        loop {
            let batch = read_batch(&mut source, setup).map_err(|failure| failure.about(path))?;
            if batch.is_empty() {
                break;
            }
            let answer =
                |(k, line): (usize, &String)| self.answer_line(setup, lines + k + 1, line.trim());
            let answers: Vec<_> =
                batch.par_iter().enumerate().with_max_len(4).filter_map(answer).collect();
            lines += batch.len();
            failed += answers.iter().filter(|(_, is_answered)| !is_answered).count();
            let written = answers.iter().try_for_each(|(text, _)| out.write_all(text));
            if !crate::is_still_read(written.and_then(|()| out.flush()))? {
                return Ok(());
            }
        }
        match failed {
            0 => Ok(()),
            _ => Err(Failure::new(format!(
                "{failed} of {lines} lines got an error in place of an answer"
            ))),
        }
    }

    /// What to write for a line that is not blank or a comment, and whether it is an answer.
    fn answer_line(&self, setup: &Setup, number: usize, line: &str) -> Option<(Vec<u8>, bool)> {
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let answer = Terms::parse_with(line, &setup.context)
            .map_err(Failure::from)
            .and_then(|terms| (self.answer)(&terms, self.offset.or(terms.offset()).unwrap_or(0)));
        let is_answered = answer.is_ok();
        let mut report = answer.unwrap_or_else(|failure| {
            let mut report = setup.report();
            let cause = failure.message().trim_start_matches("line 1: ");
            report.field("error", "Error", format!("line {number}: {cause}"));
            report
        });
        let id = id(line).unwrap_or_else(|| number.to_string());
        let mut text =
            if report.is_json() { Vec::new() } else { format!("{}\n", printable(&id)).into() };
        report.key("id", Value::Words(id));
        report.write(&mut text).expect("memory takes any text");
        text.extend((!report.is_json()).then_some(b'\n'));
        Some((text, is_answered))
    }
}

/// The lines that have come so far: at least one, unless the input has ended.
fn read_batch(source: &mut BufReader<impl Read>, setup: &Setup) -> Result<Vec<String>> {
    let most = setup.context.allowed(Limit::Input).saturating_add(2);
    let mut lines = Vec::new();
    while lines.is_empty() || source.buffer().contains(&b'\n') {
        let mut line = String::new();
        let read = source.take(most).read_line(&mut line);
        match read.map_err(|error| Failure::new(format!("cannot be read: {error}")))? as u64 {
            0 => break,
            length if length == most => {
                return Err(Failure::new("a line goes on past the input limit"));
            }
            _ => lines.push(line),
        }
    }
    Ok(lines)
}

/// The A-number that begins a line, or the `id` of its JSON object.
fn id(line: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Named<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    if line.starts_with('{') {
        let id = serde_json::from_str::<Named>(line).ok()?.id.get();
        return Some(serde_json::from_str(id).unwrap_or_else(|_| id.to_owned()));
    }
    let word = line.split([' ', ',']).next()?;
    word.strip_prefix('A')?.parse::<u64>().is_ok().then(|| word.to_owned())
}
