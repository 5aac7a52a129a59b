//! `cfinite guess`

use cfinite::Guesser;
use itertools::Itertools;

use super::sequence::{Layout, describe};
use crate::arguments::Argument;
use crate::failure::Result;
use crate::input::Input;
use crate::report::{Format, Report, Value, counted};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  cfinite guess 0,1,1,2,3,5,8,13
  cfinite guess b000045.txt --format oeis";

const NEXT_TERMS: usize = 5;

/// Guess the recurrence behind a list of terms
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Guess {
    /// Integers, fractions or decimals; or a b-file, JSON array or spreadsheet column
    /// [default: standard input]
    terms: Vec<Argument>,

    /// The spare terms that confirm a rule [default: 2; with --holonomic, 4 spare equations]
    #[arg(long, value_name = "K")]
    min_spare: Option<Argument>,

    #[command(flatten)]
    layout: Layout,
}

impl Guess {
    pub fn run(&self, session: &Session) -> Result<Report> {
        let input = match &self.terms[..] {
            [] => session.input("-")?,
            [only] => session.input(only)?,
            many => Input::typed(&many.iter().map(|term| &**term).join(" ")),
        };
        let (terms, offset) = self.layout.terms(session, &input)?;
        let mut guesser = Guesser::new().offset(offset).context(&session.context);
        if let Some(min_spare) = session.optional("--min-spare", &self.min_spare)? {
            guesser = guesser.min_spare(min_spare);
        }
        let count = terms.values().len();
        let guess = guesser.guess(terms.values())?;
        let mut report = session.report();
        report.say(format!(
            "Guessed from {}, with {} to spare.",
            counted(count, "term"),
            guess.spare_terms()
        ));
        report.fact("confirmed", true);
        describe(&mut report, guess.sequence())?;
        report.fact("spare_terms", guess.spare_terms());
        if session.style.format != Format::Oeis {
            let from = offset.checked_add(count as i64).ok_or(cfinite::Error::IndexOverflow)?;
            let next = guess.sequence().terms_with(from, NEXT_TERMS, &session.context)?;
            report.field("next_terms", "Next terms", Value::list(next));
        }
        Ok(report)
    }
}
