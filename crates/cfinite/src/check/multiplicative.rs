//! Checking that a sequence is multiplicative, with given values at the powers of primes.

use cfinite_poly::BigRational;
use cfinite_poly::kernel::syntax::{Kind, Line, Statement};
use cfinite_poly::kernel::{primes, rational};
use num_traits::One;

use super::Data;
use super::tally::{Findings, Tally};
use crate::cost;
use crate::error::Result;
use crate::text::numeric::{Evaluator, Fault, Outcome, Surd, refuse};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

pub const LABEL: &str = "Multiplicative with";

/// At p^e the statement with the fewest variables counts, so that `a(2^e)` overrides `a(p^e)`.
pub fn examine(line: &Line, data: &Data, reader: &Reader) -> Result<Findings> {
    if !(0..=1).contains(&data.offset) {
        return fail(
            &line.statements[0].node.span,
            "a multiplicative sequence is checked from index 1",
        );
    }
    let evaluator = Evaluator::for_formula(reader.names(), &["a"], reader.limits());
    for (index, term) in data.indexed() {
        evaluator.set_term("a", index, Some(term.clone().into()));
    }
    let mut statements: Vec<_> = line.statements.iter().collect();
    statements.sort_by_key(|statement| {
        statement.node.children().first().map(|term| term.free_names().len())
    });
    let (mut findings, mut tally) = (Findings::default(), Tally::new(true));
    for (index, given) in data.indexed().filter(|(index, _)| *index > 0) {
        evaluator.meter.spend(cost::factoring_word(index as f64))?;
        let factors = primes::factorize(index.unsigned_abs());
        let factors: Vec<_> = factors.into_iter().map(|(p, e)| (p as i64, e as u32)).collect();
        let expected = if let [(p, e)] = factors[..] {
            let mut values =
                statements.iter().map(|statement| stated(statement, p, e, &evaluator).transpose());
            match values.find_map(|value| value) {
                None | Some(Err(Fault::Missing { .. })) => continue,
                Some(value) => value
                    .map_err(|fault| fault.into_error(&format!(" at {p}^{e}")))?
                    .into_rational()
                    .ok(),
            }
        } else {
            let terms = factors.iter().filter_map(|&(p, e)| data.get(p.pow(e)));
            Some(terms.fold(BigRational::one(), |product, term| rational::mul(&product, term)))
        };
        findings.record(&mut tally, index, given, expected);
    }
    findings.tallies.push(tally);
    Ok(findings)
}

/// The value that `statement` gives to a(p^e), if it is made for that.
fn stated(statement: &Statement, p: i64, e: u32, evaluator: &Evaluator) -> Outcome<Option<Surd>> {
    let node = &statement.node;
    let (Kind::Equation(_), [term, value]) = (&node.kind, &node.children()[..]) else {
        return refuse(&node.span, "expected an equation such as a(p^e) = e + 1");
    };
    let (Kind::Call("a", _), [index]) = (&term.kind, &term.children()[..]) else {
        return refuse(&term.span, "expected a term such as a(p^e)");
    };
    let point = [("p", p), ("e", e.into()), ("k", e.into())];
    for range in &statement.ranges {
        match point.iter().find(|(name, _)| *name == range.variable) {
            Some((_, value)) if range.contains(*value) => {}
            Some(_) => return Ok(None),
            None => return refuse(&range.span, "expected a range for p or e"),
        }
    }
    let free = index.free_names();
    let at = &mut point
        .iter()
        .filter(|(name, _)| free.contains(name))
        .map(|&(name, value)| (name, value.into()))
        .collect();
    let is_there = evaluator.value(index, at)? == Surd::integer(p.pow(e));
    is_there.then(|| evaluator.value(value, at)).transpose()
}
