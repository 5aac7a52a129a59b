//! `cfinite guess` on terms that have a parameter.

use cfinite::Error;
use cfinite::parametric::Reader;

use super::{Guess, NEXT_TERMS};
use crate::commands::sequences::parametric::{Writer, needs_numbers, passes};
use crate::failure::Result;
use crate::report::Report;
use crate::setup::Setup;

impl Guess {
    /// The answer, if the terms are functions of a parameter or the rows of a triangle.
    pub fn with_parameter(&self, setup: &Setup) -> Result<Option<Report>> {
        let (input, reader) = (setup.listed(&self.terms)?, Reader::new(self.layout.reader(setup)?));
        if !self.layout.reads_whole_text() || !passes(&input, |text| reader.has_parameter(text)) {
            return Ok(None);
        }
        let numeric = [
            ("--mod", self.prime.is_some()),
            ("--holonomic", self.holonomic),
            ("--least-order", self.least_order),
            ("--repair", self.repair),
        ];
        if let Some((option, _)) = numeric.into_iter().find(|(_, is_given)| *is_given) {
            return Err(needs_numbers(option));
        }
        let question = self.options(setup)?;
        let guess = input.parse(|text| reader.guess(text, &self.guesser(&question)))?;
        let (sequence, spare_terms) = (guess.sequence(), guess.spare_terms());
        let count = spare_terms + 2 * sequence.complexity();
        let end = sequence.offset().checked_add(count as i64).ok_or(Error::IndexOverflow)?;

        let mut writer = Writer::new(setup.report(), sequence.parameter());
        super::add_verdict(count, &spare_terms.to_string(), &mut writer.report);
        if !passes(&input, |text| text.contains(char::is_alphabetic)) {
            writer.report.say("Each row lists the coefficients of 1, y, y^2 and so on.");
        }
        writer.describe(sequence, &setup.context)?;
        writer.report.fact("spare_terms", spare_terms);
        let next = writer.list(&sequence.terms_with(end, NEXT_TERMS, &setup.context)?);
        question.add_next_terms(next, &mut writer.report);
        Ok(Some(writer.report))
    }
}
