//! Checking a generating function.

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Limit};
use num_traits::Zero;

use super::Data;
use super::tally::{Findings, Tally};
use crate::error::Result;
use crate::text::formula::Generating;
use crate::text::numeric::Evaluator;
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

pub fn examine(function: &Generating, data: &Data, reader: &Reader) -> Result<Findings> {
    let evaluator = Evaluator::for_formula(reader.names(), &[], reader.limits());
    let (mut findings, range) = (Findings::default(), function.range.as_ref());
    for side in &function.sides {
        let series = match function.expand(side, data.end, &evaluator) {
            Err(error) if function.itself.is_some() && error.span().is_some() => {
                return substitute(function, data, &evaluator);
            }
            series => series?,
        };
        let terms = function.terms_of(&series, data.offset, data.terms.len(), &evaluator)?;
        findings.compare(data, &terms, Tally::new(range.is_some()), range);
    }
    Ok(findings)
}

/// Puts the terms into an equation that does not give them one by one. Those before the offset are
/// taken to be 0. The one failure is the first term with which the equation cannot hold.
fn substitute(function: &Generating, data: &Data, evaluator: &Evaluator) -> Result<Findings> {
    let span = &function.sides[0].span;
    evaluator.meter.context.check(Limit::Degree, data.end as f64)?;
    let Ok(zeros) = usize::try_from(data.offset) else {
        return fail(span, "an equation of series is only checked from an offset of 0 or more");
    };
    let terms = [&vec![BigRational::zero(); zeros], data.terms].concat();
    let (mut findings, mut tally) = (Findings::default(), Tally::new(true));
    match function.is_satisfied_by(&terms, evaluator)? {
        None => {}
        Some(true) => data.indexed().for_each(|(index, _)| {
            findings.note(index, true);
            tally.count(true);
        }),
        Some(false) if zeros > 0 => {
            return fail(
                span,
                "it does not hold if the terms before the offset are 0, and they are not given",
            );
        }
        Some(false) => {
            let (mut possible, mut impossible) = (0, terms.len());
            while impossible - possible > 1 {
                let middle = possible.midpoint(impossible);
                match function.is_satisfied_by(&terms[..middle], evaluator)? {
                    Some(false) => impossible = middle,
                    _ => possible = middle,
                }
            }
            (0..impossible).for_each(|place| tally.count(place < possible));
            findings.list(possible as i64, &terms[possible], None);
        }
    }
    findings.tallies.push(tally);
    Ok(findings)
}
