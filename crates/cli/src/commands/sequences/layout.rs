//! Reading sequences, for the commands that share it.

use cfinite::holonomic::Holonomic;
use cfinite::{BigInt, CFinite, CFiniteMod, Guesser, Reader, Reading, Terms};

use crate::arguments::Argument;
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;
use crate::report::{Report, counted};
use crate::setup::Setup;

pub const SEQ_HELP: &str = "Terms, a generating function in x, a recurrence with starting values, \
    an expression in n or LinearRecurrence[..]; or a file of one, or - for standard input";

/// Whether the text is one line that has a term O(…).
pub fn is_truncated_series(text: &str) -> bool {
    let is_term = |(at, _): (usize, _)| text[..at].trim_end().ends_with('+');
    !text.trim().contains('\n') && text.match_indices("O(").any(is_term)
}

/// A sequence of either kind.
pub enum Sequence {
    /// If its rule is a guess, with the count of terms that it is guessed from.
    CFinite(CFinite, Option<usize>),
    Holonomic(Holonomic),
}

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
        self.quiet_terms(setup, input).inspect(|(terms, _)| input.warn(terms.notes()))
    }

    fn quiet_terms(&self, setup: &Setup, input: &Input) -> Result<(Terms, i64)> {
        let offset = self.stated_offset(setup)?;
        let terms = input.parse(|text| match &self.column {
            Some(column) => Terms::parse_column_with(text, column, &setup.context),
            None => Terms::parse_with(text, &setup.context).or_else(|error| {
                // A series that ends in O(x^8) is a list of terms too.
                let reader = Reader::new().context(&setup.context).offset(offset.unwrap_or(0));
                if is_truncated_series(text) {
                    reader.terms(text, None, usize::MAX)
                } else {
                    Err(error)
                }
            }),
        })?;
        let offset = offset.or(terms.offset()).unwrap_or(0);
        Ok((terms, offset))
    }

    /// The value of `--offset`.
    pub fn stated_offset(&self, setup: &Setup) -> Result<Option<i64>> {
        setup.optional("--offset", &self.offset)
    }

    pub fn reader(&self, setup: &Setup) -> Result<Reader> {
        let reader = Reader::new().context(&setup.context);
        Ok(match self.stated_offset(setup)? {
            Some(offset) => reader.offset(offset),
            None => reader,
        })
    }

    /// Whether no column is chosen.
    pub fn reads_whole_text(&self) -> bool {
        self.column.is_none()
    }

    /// Reads a SEQ. If its rule has to be guessed, the report says so of `subject`.
    fn read(
        &self,
        setup: &Setup,
        reader: &Reader,
        input: &Input,
        subject: &str,
        report: &mut Report,
    ) -> Result<Reading> {
        let reading = if self.column.is_some() && input.has_rows() {
            reader.guess(self.terms(setup, input)?.0)?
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
            reading
        };
        if let Some(spare_terms) = reading.spare_terms() {
            say_guessed(report, subject, "terms", spare_terms);
        }
        Ok(reading)
    }

    /// Reads the only SEQ of a command, with all that is known of it.
    pub fn reading(&self, setup: &Setup, input: &Input, report: &mut Report) -> Result<Reading> {
        self.read(setup, &self.reader(setup)?, input, "the sequence", report)
    }

    /// Reads one SEQ of several.
    pub fn sequence(
        &self,
        setup: &Setup,
        reader: &Reader,
        argument: &str,
        subject: &str,
        report: &mut Report,
    ) -> Result<Sequence> {
        let input = setup.input(argument)?;
        match self.read(setup, reader, &input, subject, report) {
            Ok(reading) => {
                let count = reading.term_count();
                Ok(Sequence::CFinite(reading.into_sequence(), count))
            }
            Err(failure) => self.holonomic(reader, &input, failure).map(Sequence::Holonomic),
        }
    }

    /// Whether `input` may be a formula of another kind, where `failure` says that it is not C-finite.
    pub fn may_be_beyond(&self, input: &Input, failure: &Failure) -> bool {
        matches!(failure.cause(), Cause::Other) && (self.reads_whole_text() || !input.has_rows())
    }

    /// Reads as holonomic what `failure` says is not C-finite.
    pub fn holonomic(&self, reader: &Reader, input: &Input, failure: Failure) -> Result<Holonomic> {
        if self.may_be_beyond(input, &failure) {
            input.parse(|text| reader.holonomic(text))
        } else {
            Err(failure)
        }
    }

    /// Reads the only SEQ of a command, modulo a number.
    pub fn residues(
        &self,
        setup: &Setup,
        argument: &str,
        modulus: &BigInt,
        report: &mut Report,
    ) -> Result<CFiniteMod> {
        let input = setup.input(argument)?;
        match self.reading(setup, &input, report) {
            Ok(reading) => Ok(reading.sequence().modulo(modulus)?),
            Err(failure) => self.guess_residues(setup, &input, modulus, failure, report),
        }
    }

    /// Where `failure` says that terms confirm no rule over the rationals, guesses one modulo a prime.
    pub fn guess_residues(
        &self,
        setup: &Setup,
        input: &Input,
        modulus: &BigInt,
        failure: Failure,
        report: &mut Report,
    ) -> Result<CFiniteMod> {
        let Cause::Unconfirmed { .. } = failure.cause() else { return Err(failure) };
        let (terms, offset) = self.quiet_terms(setup, input)?;
        match Guesser::new()
            .offset(offset)
            .context(&setup.context)
            .guess_mod(terms.into_values(), modulus)
        {
            Ok(guess) => {
                say_guessed(
                    report,
                    "the sequence",
                    &format!("residues modulo {modulus}"),
                    guess.spare_terms(),
                );
                Ok(guess.into_sequence())
            }
            Err(error) if error.limit().is_some() => Err(error.into()),
            Err(_) => Err(failure),
        }
    }
}

pub fn say_guessed(report: &mut Report, subject: &str, source: &str, spare_terms: usize) {
    let spare = counted(spare_terms, "spare term");
    report.say(format!("The rule of {subject} is a guess from its {source}, with {spare}."));
    report.key("guessed", true);
}
