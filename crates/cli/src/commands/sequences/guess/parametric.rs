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
        let (terms, parameter) = input.parse(|text| reader.list(text))?;
        let (mut question, count) = (self.options(setup)?, terms.len());
        question.offset = self.layout.stated_offset(setup)?.unwrap_or(0);
        let guess = self.guesser(&question).guess_parametric(terms, parameter)?;
        let end = question.offset.checked_add(count as i64).ok_or(Error::IndexOverflow)?;

        let mut writer = Writer::new(setup.report(), Some(parameter));
        super::add_verdict(count, &guess.spare_terms().to_string(), &mut writer.report);
        if !passes(&input, |text| text.contains(parameter)) {
            writer.report.say(format!(
                "Each row lists the coefficients of 1, {parameter}, {parameter}^2 and so on."
            ));
        }
        writer.describe(guess.sequence(), &setup.context)?;
        writer.report.fact("spare_terms", guess.spare_terms());
        let next = writer.list(&guess.sequence().terms_with(end, NEXT_TERMS, &setup.context)?);
        question.add_next_terms(next, &mut writer.report);
        Ok(Some(writer.report))
    }
}
