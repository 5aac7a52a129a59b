//! Where a chart goes.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Picture;
use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::note;

/// How much of a file is read to tell whether it is SVG.
const SVG_HEAD_BYTES: u64 = 1 << 16;

/// The file that `--plot` names. It is checked before any long work.
pub struct Destination<'a>(&'a str);

impl<'a> Destination<'a> {
    /// Refuses a file that holds anything but an SVG picture.
    pub fn new(option: &'a Option<Argument>) -> Result<Option<Self>> {
        let Some(path) = option.as_deref() else { return Ok(None) };
        let destination = Self(path);
        destination.check()?;
        let ending = Path::new(path).extension().map(|ending| ending.to_string_lossy());
        if let Some(ending) = ending.filter(|ending| !ending.eq_ignore_ascii_case("svg")) {
            note(&format!("--plot writes SVG, though the name {path} ends in .{ending}"));
        }
        Ok(Some(destination))
    }

    pub fn save(&self, picture: &Picture) -> Result<()> {
        let svg = picture.svg()?;
        self.check()?;
        fs::write(self.0, svg).map_err(|error| self.unwritable(error))
    }

    fn check(&self) -> Result<()> {
        // A pipe or a terminal holds nothing that could be lost.
        let holds_data = fs::metadata(self.0).is_ok_and(|file| file.is_file() && file.len() > 0);
        if holds_data && !is_svg(self.0).map_err(|error| self.unwritable(error))? {
            let message = format!("--plot: {} is not an SVG file, so it is not replaced", self.0);
            return Err(Failure::new(message).hint("name a new file, such as chart.svg"));
        }
        Ok(())
    }

    fn unwritable(&self, error: impl Display) -> Failure {
        Failure::new(format!("--plot: cannot write {}: {error}", self.0))
    }
}

/// Whether the file's first element, after any declarations and comments, is `svg`.
fn is_svg(path: &str) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(SVG_HEAD_BYTES).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let mut rest = head.trim_start_matches('\u{feff}').trim_start();
    let preambles = [("<?", "?>"), ("<!--", "-->"), ("<!DOCTYPE svg", ">")];
    while let Some((_, after)) =
        preambles.iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = after.trim_start();
    }
    let after_name = rest.strip_prefix("<svg");
    Ok(after_name.is_some_and(|rest| rest.starts_with([' ', '\t', '\r', '\n', '>', '/'])))
}
