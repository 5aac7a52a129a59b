//! Reading sequences, for the commands that share it.

use cfinite::{CFinite, Guesser, Reader, Terms};

use crate::arguments::Argument;
use crate::failure::{Cause, Result};
use crate::input::Input;
use crate::report::{Report, counted};
use crate::setup::Setup;

pub const SEQ_HELP: &str = "Terms, a generating function in x, a recurrence with starting values, \
    an expression in n or LinearRecurrence[..]; or a file of one, or - for standard input";

/// The options of commands that read terms.
#[derive(Debug, clap::Args)]
pub struct Layout {
    /// The index of the first term [default: the file's own, else 0]
    #[arg(long, value_name = "N")]
    offset: Option<Argument>,

    /// The column of a table that holds the terms, by its header or its number from 1
    #[arg(long, value_name = "COLUMN")]
    column: Option<Argument>,
}

impl Layout {
    /// The terms in `input`, and the index of the first.
    pub fn terms(&self, setup: &Setup, input: &Input) -> Result<(Terms, i64)> {
        let offset = setup.optional("--offset", &self.offset)?;
        let terms = input.parse(|text| match &self.column {
            Some(column) => Terms::parse_column_with(text, column, &setup.context),
            None => Terms::parse_with(text, &setup.context),
        })?;
        input.warn(terms.notes());
        let offset = offset.or(terms.offset()).unwrap_or(0);
        Ok((terms, offset))
    }

    /// The value of `--offset`.
    pub fn stated_offset(&self, setup: &Setup) -> Result<Option<i64>> {
        setup.optional("--offset", &self.offset)
    }

    pub fn reader(&self, setup: &Setup) -> Result<Reader> {
        let reader = Reader::new().context(&setup.context);
        Ok(match setup.optional("--offset", &self.offset)? {
            Some(offset) => reader.offset(offset),
            None => reader,
        })
    }

    /// Reads a SEQ. If its rule has to be guessed, the report says so of `subject`.
    pub fn sequence(
        &self,
        setup: &Setup,
        reader: &Reader,
        argument: &str,
        subject: &str,
        report: &mut Report,
    ) -> Result<CFinite> {
        let input = setup.input(argument)?;
        let (spare_terms, sequence) = if self.column.is_some() && input.has_rows() {
            let (terms, offset) = self.terms(setup, &input)?;
            let guess =
                Guesser::new().offset(offset).context(&setup.context).guess(terms.into_values())?;
            (Some(guess.spare_terms()), guess.into_sequence())
        } else {
            let reading = input.parse(|text| reader.sequence(text)).inspect_err(|failure| {
                // A doubtful reading may be why no rule fits.
                if let Cause::Unconfirmed { .. } = failure.cause()
                    && let Ok(terms) = input.parse(|text| Terms::parse_with(text, &setup.context))
                {
                    input.warn(terms.notes());
                }
            })?;
            input.warn(reading.notes());
            (reading.spare_terms(), reading.into_sequence())
        };
        if let Some(spare_terms) = spare_terms {
            let spare = counted(spare_terms, "spare term");
            report.say(format!("The rule of {subject} is a guess from its terms, with {spare}."));
            report.key("guessed", true);
        }
        Ok(sequence)
    }

    /// Reads the only SEQ of a command.
    pub fn only_sequence(
        &self,
        setup: &Setup,
        argument: &str,
        report: &mut Report,
    ) -> Result<CFinite> {
        self.sequence(setup, &self.reader(setup)?, argument, "the sequence", report)
    }
}
