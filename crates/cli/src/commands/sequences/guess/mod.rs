//! `cfinite guess`

mod holonomic;
mod parametric;
mod repair;
mod unconfirmed;

use cfinite::{CFinite, Error, Guesser, Terms};
use cfinite_poly::{BigInt, BigRational};

use super::describe::{describe, describe_modular};
use super::layout::Layout;
use crate::arguments::Argument;
use crate::commands::each::{EACH_HELP, Screening};
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::report::{Format, Report, Value, counted};
use crate::setup::Setup;
pub use unconfirmed::unconfirmed;

const EXAMPLES: &str = "\
Examples:
  cfinite guess 0,1,1,2,3,5,8,13
  cfinite guess 1 1 2 5 14 42 132 429 1430 --holonomic
  cfinite guess 0,1,1,2,3,5,8,13,21,34,55,89,144,234 --repair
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

    /// The algorithm; both give the same rule
    #[arg(long, value_enum, default_value_t, conflicts_with = "holonomic")]
    method: Method,

    /// Guess modulo a prime below 2^64
    #[arg(long = "mod", value_name = "P")]
    prime: Option<Argument>,

    /// Allow polynomials in n as coefficients
    #[arg(long)]
    holonomic: bool,

    /// As --holonomic, and then look for the rule of least order, whatever its degree
    #[arg(long, conflicts_with_all = ["method", "prime", "repair"])]
    least_order: bool,

    /// Name one or two wrong terms, if a rule fits all the others
    #[arg(long, conflicts_with_all = ["holonomic", "prime"])]
    repair: bool,

    #[arg(long, help = EACH_HELP, conflicts_with = "column")]
    each: bool,

    #[command(flatten)]
    layout: Layout,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Method {
    #[default]
    BerlekampMassey,
    Pade,
}

/// The terms, and the options that every kind of guess takes.
#[derive(Clone)]
struct Question<'a> {
    setup: &'a Setup,
    terms: &'a [BigRational],
    offset: i64,
    min_spare: Option<usize>,
    prime: Option<BigInt>,
}

impl Guess {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let input = setup.listed(&self.terms)?;
        let (terms, offset) = self.layout.terms(setup, &input)?;
        let question = Question { terms: terms.values(), offset, ..self.options(setup)? };
        let digits = question.prime.as_ref().and_then(|prime| digits(&input, prime));
        let report = self.answer(&question)?;
        if let Some(digits) = digits.filter(|_| report.is_no()) {
            let by_digits = self.answer(&Question { terms: &digits, ..question })?;
            if !by_digits.is_no() {
                input.warn(&[format!("the {} digits are read as a term each", digits.len())]);
                return Ok(by_digits);
            }
        }
        Ok(report)
    }

    pub fn screening<'a>(&'a self, setup: &'a Setup) -> Result<Option<Screening<'a>>> {
        let (options, offset) = (self.options(setup)?, self.layout.stated_offset(setup)?);
        let answer = Box::new(move |terms: &Terms, offset| {
            self.answer(&Question { terms: terms.values(), offset, ..options.clone() })
        });
        Ok(self.each.then_some(Screening { files: &self.terms, offset, answer }))
    }

    /// A question without its terms.
    fn options<'a>(&self, setup: &'a Setup) -> Result<Question<'a>> {
        let min_spare = setup.optional("--min-spare", &self.min_spare)?;
        let prime = self.prime.as_ref().map(|text| setup.big_integer("--mod", text)).transpose()?;
        Ok(Question { setup, terms: &[], offset: 0, min_spare, prime })
    }

    fn guesser(&self, question: &Question) -> Guesser {
        let Question { setup, offset, min_spare, .. } = *question;
        let guesser =
            Guesser::new().offset(offset).context(&setup.context).method(match self.method {
                Method::BerlekampMassey => cfinite::Method::BerlekampMassey,
                Method::Pade => cfinite::Method::Pade,
            });
        min_spare.into_iter().fold(guesser, Guesser::min_spare)
    }

    fn answer(&self, question: &Question) -> Result<Report> {
        let guesser = self.guesser(question);
        let is_holonomic = self.holonomic || self.least_order;
        let mut report = match (is_holonomic, self.repair) {
            (true, _) => holonomic::answer(question, self.least_order)?,
            (_, true) => repair::answer(question, &guesser)?,
            _ => question.answer(&guesser)?,
        };
        // Hints take searches of their own, which would outlast a screening's guesses.
        if report.is_no() && !self.each {
            if !is_holonomic {
                holonomic::add_hint(question, &mut report);
            }
            if !self.repair {
                repair::add_hint(question, &mut report);
            }
            if question.prime.is_none() {
                report.say("`cfinite identify` tries many other kinds of rule.");
            }
        }
        Ok(report)
    }
}

/// The digits of a text such as `1001111`, the way a stream of residues of a small prime is written.
fn digits(input: &Input, prime: &BigInt) -> Option<Vec<BigRational>> {
    let residue = |digit: char| {
        let value = BigInt::from(digit.to_digit(10)?);
        (value < *prime).then(|| value.into())
    };
    input.parse(|text| Ok::<_, Failure>(text.trim().chars().map(residue).collect())).ok()?
}

fn add_verdict(terms: usize, spare: &str, report: &mut Report) {
    report.mark_guessed();
    report.say(format!("Guessed from {}, with {spare} to spare.", counted(terms, "term")));
    report.fact("confirmed", true);
}

impl Question<'_> {
    fn answer(&self, guesser: &Guesser) -> Result<Report> {
        let mut report = self.setup.report();
        let filled = match &self.prime {
            None => guesser.guess(self.terms).map(|guess| self.add_rule(&guess, &mut report)),
            Some(prime) => guesser
                .guess_mod(self.terms, prime)
                .map(|guess| self.add_modular(&guess, &mut report)),
        };
        match filled {
            Ok(filled) => filled.map(|()| report),
            Err(Error::Unconfirmed { complexity, terms_needed, .. }) => {
                Ok(unconfirmed(self.setup, complexity, terms_needed))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The index after the last term.
    fn end(&self) -> Result<i64> {
        Ok(self.offset.checked_add(self.terms.len() as i64).ok_or(Error::IndexOverflow)?)
    }

    fn add_verdict(&self, spare: &str, report: &mut Report) {
        add_verdict(self.terms.len(), spare, report);
    }

    /// OEIS lines have no place for them.
    fn add_next_terms(&self, next: Value, report: &mut Report) {
        if self.setup.style.format != Format::Oeis {
            report.field("next_terms", "Next terms", next);
        }
    }

    fn add_rule(&self, guess: &cfinite::Guess<CFinite>, report: &mut Report) -> Result<()> {
        self.add_verdict(&guess.spare_terms().to_string(), report);
        let (sequence, spare_terms) = (guess.sequence(), guess.spare_terms());

        describe(report, sequence)?;
        report.fact("spare_terms", spare_terms);
        let end = self.end()?;
        let next = sequence.terms_with(end, NEXT_TERMS, &self.setup.context)?;
        self.add_next_terms(Value::list(next), report);
        Ok(())
    }

    fn add_modular(
        &self,
        guess: &cfinite::Guess<cfinite::CFiniteMod>,
        report: &mut Report,
    ) -> Result<()> {
        self.add_verdict(&guess.spare_terms().to_string(), report);
        describe_modular(report, guess.sequence());
        report.fact("spare_terms", guess.spare_terms());
        let end = self.end()?;
        let next = guess.sequence().terms_with(end, NEXT_TERMS, &self.setup.context)?;
        self.add_next_terms(Value::list(next), report);
        Ok(())
    }
}
