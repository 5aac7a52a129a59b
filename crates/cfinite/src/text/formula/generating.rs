//! A generating function, and its coefficients.

use cfinite_poly::kernel::syntax::{Kind, Label, Line, Node, StatedRange, is_built_in};
use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigInt, BigRational, Limit, Series};
use num_traits::One;

use super::{SERIES_VARIABLES, check_height, range_for, refuse_unknown_calls, variable_of};
use crate::cost;
use crate::error::{Error, Result};
use crate::text::numeric::{Evaluator, Expansion, Fault, Laurent};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::{Scope, fail};

/// Expressions that are all said to be the generating function, or an equation that it satisfies.
pub struct Generating<'t> {
    pub is_exponential: bool,
    pub variable: &'t str,
    /// The sides of the statement, but for one that is only the function's name.
    pub sides: Vec<Node<'t>>,
    /// The name by which the sides call the function, if they do.
    pub itself: Option<&'t str>,
    /// Whether the sides only equal each other, and not the function.
    pub is_implicit: bool,
    pub range: Option<StatedRange<'t>>,
}

impl<'t> Generating<'t> {
    /// Reads a line that has a label, or whose variable is that of a series.
    pub fn read(line: &Line<'t>, reader: &Reader) -> Result<Option<Self>> {
        let (statement, is_labelled) = (&line.statements[0], line.label.is_some());
        let node = &statement.node;
        let names = node.free_names();
        if let Some(second) = line.statements.get(1) {
            let message = "a generating function is one formula";
            return if is_labelled { fail(&second.node.span, message) } else { Ok(None) };
        } else if !is_labelled && !SERIES_VARIABLES.iter().any(|name| names.contains(name)) {
            return Ok(None);
        }
        if is_labelled || node.any(&|kind| matches!(kind, Kind::Call("O", _))) {
            check_height(line, reader)?;
        }
        let mut sides =
            if let Kind::Equation(sides) = &node.kind { sides.clone() } else { vec![node.clone()] };
        let is_new = |name: &str| !is_built_in(name) && !reader.names().contains_key(name);
        let first = match sides[0].kind {
            Kind::Call(name, _) if !is_built_in(name) => Some(name),
            _ => node.all_calls().into_iter().map(|call| call.0).find(|name| is_new(name)),
        };
        let name = first.filter(|_| sides.len() > 1);
        let is_name = |side: &Node| matches!(&side.kind, Kind::Call(called, at) if Some(*called) == name && matches!(at[..], [Node { kind: Kind::Name(_), .. }]));
        let is_named = sides.iter().position(is_name).map(|place| sides.remove(place)).is_some();
        let itself =
            name.filter(|name| sides.iter().flat_map(Node::all_calls).any(|call| call.0 == *name));
        // `y(t) = 2*y(t-1)` is a recurrence, and `f(t) = 2^t` an explicit formula.
        if !is_labelled && matches!(node.kind, Kind::Equation(_)) {
            let is_sequence = |side| {
                Scope::new(reader.names(), reader.limits(), names[0], BigInt::ZERO)
                    .sequence(side)
                    .is_ok()
            };
            let is_shifted = |(called, at, _): (_, &[Node], _)| {
                Some(called) == name && matches!(at, [Node { kind: Kind::Sum(_), .. }])
            };
            if node.all_calls().into_iter().any(is_shifted)
                || (is_named && sides.iter().all(is_sequence))
            {
                return Ok(None);
            }
        }
        let variable = variable_of(node, &SERIES_VARIABLES)?.unwrap_or("x");
        refuse_unknown_calls(node, name.as_slice(), reader)?;
        Ok(Some(Self {
            is_exponential: line.label == Some(Label::Exponential),
            variable,
            is_implicit: itself.is_some() && !is_named,
            sides,
            itself,
            range: range_for(statement, None)?,
        }))
    }

    /// Whether it ends in O(…), and so gives only some terms.
    pub fn is_truncated(&self) -> bool {
        self.sides.iter().any(|side| side.any(&|kind| matches!(kind, Kind::Call("O", _))))
    }

    /// The series of one side up to x^`end`, or less far if it is truncated.
    pub fn expand(&self, side: &Node<'t>, end: i64, evaluator: &Evaluator) -> Result<Laurent> {
        let pass = |known: Option<&Laurent>, end| {
            let expansion = Expansion { variable: self.variable, itself: self.itself.zip(known) };
            evaluator.expand(side, expansion, end, &mut Vec::new())
        };
        if self.itself.is_none() {
            return pass(None, end).map_err(|fault| fault.into_error(""));
        }
        // Where A = f(A) gives each coefficient from earlier ones, each pass gains one at least.
        let mut known = Laurent::unknown_from(0);
        let outcome = evaluator.meter.each(end.max(0).unsigned_abs(), |_| {
            if known.end() < end {
                let better = pass(Some(&known), end.min(known.end().saturating_mul(2) + 1))?;
                if self.is_implicit || better.end() <= known.end() || better.shift < 0 {
                    return Err(Fault::Imprecise(side.span.clone()));
                }
                known = better;
            }
            Ok(())
        });
        match outcome {
            Err(Fault::Imprecise(_)) => {
                fail(&side.span, "this equation does not give each coefficient from earlier ones")
            }
            outcome => outcome.map(|()| known).map_err(|fault| fault.into_error("")),
        }
    }

    /// The terms that `series` gives from index `from`: `count` of them, or as many as are known.
    pub fn terms_of(
        &self,
        series: &Laurent,
        from: i64,
        count: usize,
        evaluator: &Evaluator,
    ) -> Result<Vec<BigRational>> {
        let indices = (from..series.end()).take(count);
        let (stored, bits) = series.size();
        let count = indices.size_hint().0 as f64;
        evaluator.meter.context.check(Limit::Degree, count)?;
        evaluator.meter.spend(cost::kept_terms(count, count.min(stored) * bits))?;
        if !self.is_exponential {
            return Ok(indices.map(|index| series.coefficient(index)).collect());
        }
        let last = from as f64 + count;
        evaluator
            .meter
            .spend(cost::multiplying(last * last.max(1.0).log2(), 64.0).repeated(last))?;
        let (mut factorial, mut reached) = (BigRational::one(), 0);
        let term = |index: i64| {
            while reached < index {
                reached += 1;
                factorial = (factorial.numer() * reached).into();
            }
            rational::mul(&series.coefficient(index), &factorial)
        };
        Ok(indices.map(term).collect())
    }

    /// The terms from index `from` of a sequence that starts at `offset`.
    pub fn terms(
        &self,
        offset: i64,
        from: i64,
        count: usize,
        reader: &Reader,
    ) -> Result<Vec<BigRational>> {
        let evaluator = Evaluator::for_formula(reader.names(), &[], reader.limits());
        let end = i64::try_from(count).ok().and_then(|count| from.checked_add(count));
        let end = end.or(self.is_truncated().then_some(i64::MAX)).ok_or(Error::IndexOverflow)?;
        let mut longest: Vec<BigRational> = Vec::new();
        for side in &self.sides {
            let series = self.expand(side, end, &evaluator)?;
            if series.shift < offset.min(0) && !series.seems_zero() {
                let (x, pole) = (self.variable, series.shift);
                return fail(
                    &side.span,
                    format!(
                        "a pole at {x} = 0 gives a term at index {pole}, so this is no power series"
                    ),
                );
            }
            let terms = self.terms_of(&series, from, count, &evaluator)?;
            if longest.iter().zip(&terms).any(|(a, b)| !rational::eq(a, b)) {
                return fail(&side.span, "this side is not equal to those before it");
            } else if terms.len() >= longest.len() {
                longest = terms;
            }
        }
        Ok(longest)
    }

    /// Whether the sides agree, as far as they are known, when the function has these first terms.
    /// `None` if nothing of them is known.
    pub fn is_satisfied_by(
        &self,
        terms: &[BigRational],
        evaluator: &Evaluator,
    ) -> Result<Option<bool>> {
        let mut series: Series = terms.iter().collect();
        if self.is_exponential {
            series = series.to_exponential_with(&evaluator.meter.context)?;
        }
        let known = Laurent::new(0, series);
        let expansion =
            Expansion { variable: self.variable, itself: self.itself.zip(Some(&known)) };
        let mut values = if self.is_implicit { Vec::new() } else { vec![known.clone()] };
        for side in &self.sides {
            match evaluator.expand(side, expansion, terms.len() as i64, &mut Vec::new()) {
                Err(Fault::Imprecise(_)) => return Ok(None),
                value => values.push(value.map_err(|fault| fault.into_error(""))?),
            }
        }
        let differences: Vec<_> =
            values[1..].iter().map(|value| value.add(&values[0].neg())).collect();
        let agree = differences.iter().all(Laurent::seems_zero);
        Ok((!agree || differences.iter().all(|difference| difference.end() > 0)).then_some(agree))
    }
}
