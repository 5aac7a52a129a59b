//! `cfinite terms`

use std::ops::Range;

use cfinite::{BigInt, BigRational, CFinite, Context, Limit};
use cfinite_poly::Interval;
use cfinite_poly::kernel::{Budget, cost, rational};

use super::layout::{Layout, is_truncated_series};
use crate::arguments::Argument;
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;
use crate::report::{Format, Report, Stream, Value, note};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite terms 'x/(1-x-x^2)' --from 100 --count 3
  cfinite terms 'F(n)' --from 10^18 --count 1 --mod 10^9+7
  cfinite terms 'E.g.f.: exp(exp(x)-1)'
  cfinite terms 'a_n = n*a_{n-1} + (-1)^n, a_0 = 1'
  cfinite terms 'b(n+1) = 1.05*b(n) + 100, b(0) = 0' --from 40 --count 1 --digits 7
  cfinite terms '2^n - n' --count 100 --format oeis";

pub(super) const DEFAULT_COUNT: usize = 10;

/// A block of a stream has about so many bits, and at least so many terms for each of the order,
/// which repay the jump to its start.
const BLOCK_BITS: f64 = 3e7;
const BLOCK_ORDERS: usize = 64;

/// List terms of a sequence, near or far, exactly or modulo a number
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Terms {
    /// Terms, or any formula, recurrence or generating function; or a file of one, or - for standard input
    #[arg(value_name = "SEQ")]
    pub(super) sequence: Argument,

    /// The index of the first term to list [default: the offset]
    #[arg(long, value_name = "N")]
    pub(super) from: Option<Argument>,

    /// How many terms to list [default: 10]
    #[arg(long, value_name = "K")]
    pub(super) count: Option<Argument>,

    /// List residues modulo any positive integer
    #[arg(long = "mod", value_name = "M")]
    pub(super) modulus: Option<Argument>,

    /// Round each term to D significant digits
    #[arg(long, value_name = "D", conflicts_with = "modulus")]
    pub(super) digits: Option<Argument>,

    #[command(flatten)]
    pub(super) layout: Layout,
}

/// Which terms are asked for.
struct Request {
    from: Option<BigInt>,
    count: usize,
    modulus: Option<BigInt>,
}

/// The index of the first term, and the terms.
type Listing = (BigInt, Vec<BigRational>);

impl Terms {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let integer = |flag, value: &Option<Argument>| {
            value.as_ref().map(|value| setup.big_integer(flag, value)).transpose()
        };
        let request = Request {
            count: setup.optional("--count", &self.count)?.unwrap_or(DEFAULT_COUNT),
            from: integer("--from", &self.from)?,
            modulus: integer("--mod", &self.modulus)?,
        };
        let digits = setup.optional::<usize>("--digits", &self.digits)?;
        if digits.is_some() && setup.style.format == Format::Oeis {
            return Err(Failure::new("--digits: a b-file holds exact integers"));
        }
        let (input, mut report) = (setup.input(&self.sequence)?, setup.report());
        let (from, terms) = match self.layout.reading(setup, &input, &mut report) {
            Ok(reading) => match digits
                .is_none()
                .then(|| request.as_stream(reading.sequence(), setup))
                .flatten()
            {
                Some((from, stream)) => {
                    report.terms(from, Value::Stream(stream));
                    return Ok(report);
                }
                None => request.of_sequence(reading.sequence(), setup)?,
            },
            Err(failure) => self.beyond_c_finite(setup, &input, &request, failure, &mut report)?,
        };
        if setup.style.format == Format::Oeis && !terms.iter().all(BigRational::is_integer) {
            return Err(Failure::new("a b-file holds integers, and some terms are fractions"));
        }
        let written = |term: BigRational| match digits {
            Some(digits) => Interval::from(term).decimal(digits).map(Value::Decimal),
            None => Ok(term.into()),
        };
        let terms = terms.into_iter().map(written).collect::<Result<_, _>>();
        report.terms(from, Value::List(terms.map_err(|it| Failure::from(it).about("--digits"))?));
        Ok(report)
    }

    /// The terms of what `failure` says is no C-finite sequence over the rationals.
    fn beyond_c_finite(
        &self,
        setup: &Setup,
        input: &Input,
        request: &Request,
        failure: Failure,
        report: &mut Report,
    ) -> Result<Listing> {
        let is_series = input.parse(|text| Ok::<_, Failure>(is_truncated_series(text)))?;
        match (failure.cause(), &request.modulus) {
            (Cause::Unconfirmed { .. }, Some(modulus)) if !is_series => {
                let sequence =
                    self.layout.guess_residues(setup, input, modulus, failure, report)?;
                let from = request.from.clone().unwrap_or(sequence.offset().into());
                let residues = sequence.terms_with(&from, request.count, &setup.context)?;
                return Ok((from, residues.into_iter().map(Into::into).collect()));
            }
            (Cause::Unconfirmed { .. }, _) if is_series => {}
            _ if self.layout.may_be_beyond(input, &failure) => {}
            _ => return Err(failure),
        }
        let far =
            || Failure::new("--from: only a C-finite sequence has terms at an index past 64 bits");
        let from =
            request.from.as_ref().map(|from| i64::try_from(from).map_err(|_| far())).transpose()?;
        let reader = self.layout.reader(setup)?;
        let terms = input.parse(|text| match &request.modulus {
            Some(modulus) => reader.terms_mod(text, from, request.count.max(1), modulus),
            None => reader.terms(text, from, request.count.max(1)),
        })?;
        let (from, mut terms) = (terms.offset().unwrap_or(0), terms.into_values());
        terms.truncate(request.count);
        if terms.len() < request.count && self.count.is_some() {
            note("the series states no more terms, and these confirm no rule that would give them");
        }
        Ok((from.into(), terms))
    }
}

impl Request {
    /// The terms as a stream, if they are many and none can fail. They are held to the limits as if
    /// all were kept, by the size of the last ones.
    fn as_stream(&self, sequence: &CFinite, setup: &Setup) -> Option<(BigInt, Stream)> {
        let (context, order) = (&setup.context, sequence.complexity().max(1));
        let from = self.from.clone().unwrap_or(sequence.offset().into());
        let (_, denominator) = sequence.generating_function().integer_parts();
        let fits_format = setup.style.format != Format::Oeis || denominator[0] == BigInt::from(1);
        if self.count <= BLOCK_ORDERS * order || from < sequence.offset().into() || !fits_format {
            return None;
        }
        let (whole, start, modulus) = (sequence.clone(), from.clone(), self.modulus.clone());
        let block = move |places: Range<usize>, context: &Context| {
            let (first, count) = (&start + places.start, places.len());
            let Some(modulus) = &modulus else {
                return whole.terms_with(i64::try_from(first).ok()?, count, context).ok();
            };
            let residues = whole.terms_mod_with(first, count, modulus, context).ok()?;
            Some(residues.into_iter().map(Into::into).collect())
        };
        context.check(Limit::Degree, self.count as f64).ok()?;
        let last = block(self.count - order..self.count, context)?;
        let bits = last.iter().map(rational::size).fold(1.0, f64::max);
        context.admit(cost::expansion(self.count as f64, order as f64, bits)).ok()?;
        let length = ((BLOCK_BITS / (bits + 512.0)) as usize).max(BLOCK_ORDERS * order);
        let sure =
            move |places| block(places, &Context::unlimited()).expect("the last terms exist");
        Some((from, Stream::new(self.count, length, sure)))
    }

    fn of_sequence(&self, sequence: &CFinite, setup: &Setup) -> Result<Listing> {
        let from = self.from.clone().unwrap_or(sequence.offset().into());
        if let Some(modulus) = &self.modulus {
            let residues = sequence.terms_mod_with(&from, self.count, modulus, &setup.context)?;
            return Ok((from, residues.into_iter().map(Into::into).collect()));
        }
        let start = i64::try_from(&from).map_err(|_| {
            Failure::new("--from: the index of an exact term must fit in 64 bits")
                .hint("with --mod, an index may be of any size")
        })?;
        Ok((from, sequence.terms_with(start, self.count, &setup.context)?))
    }
}
