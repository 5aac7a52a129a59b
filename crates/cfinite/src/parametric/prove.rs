//! Identities over Q(y), decided on a grid as those over Q are.

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Node, Statement};
use cfinite_poly::{BigInt, Notation, RationalFunction};
use itertools::Itertools;

use super::evaluate::Evaluator;
use super::exceptions::Exceptions;
use super::print::format_in;
use super::read::{Reader, letters};
use crate::cost;
use crate::error::{Error, Result};
use crate::prove::claim::for_all;
use crate::prove::outcome::cases;
use crate::prove::proof::{Proof, Standing, assignments};
use crate::text::symbolic::expression::fail;

/// What the verdict on a claim with a parameter has beyond any other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InParameter {
    parameter: char,
    sides: Option<[RationalFunction; 2]>,
    undefined_at: Exceptions,
}

impl InParameter {
    pub fn written_sides(&self) -> Option<[String; 2]> {
        let write = |side| format_in(side, self.parameter, Notation::Text);
        Some(self.sides.as_ref()?.each_ref().map(write))
    }
}

impl Reader {
    /// Proves or refutes an identity, or a chain of them, for all values of its indices.
    ///
    /// The parameter is that of the sequences it names, or else the letter that stands in no index and
    /// no exponent. An index starts where the claim says, else at this reader's
    /// [`start`](Self::start), else at its offset, else at the largest offset of those sequences.
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse), with the place and the cause, unless the claim is an
    /// equation whose sides are C-finite as written; a limit. A false claim is no error.
    ///
    /// # Complexity
    /// One value in Q(y) for each point of a grid whose sides are order bounds.
    pub fn prove(&self, claim: &str) -> Result<Proof> {
        let line = self.line(claim)?;
        let statement = &line.statements[0];
        if let Some(second) = line.statements.get(1) {
            return fail(&second.node.span, "a claim is one equation, or one chain of them");
        }
        let Kind::Equation(sides) = &statement.node.kind else {
            return fail(&statement.node.span, "a claim with a parameter must be an equation");
        };
        let (parameter, indices) = letters::of_claim(statement, self.parameter_of(&line)?)?;
        let name = parameter.to_string();
        let evaluator = self.evaluator(&name);
        let starts =
            indices.iter().map(|&index| (index, self.first_value(statement, index))).collect_vec();
        let (counts, order_bound) = grid(&evaluator, statement, sides, &starts)?;

        let named = |point: &[(&str, i64)]| {
            point.iter().map(|(name, value)| (name.to_string(), *value)).collect()
        };
        let (mut cases_checked, mut failure, mut values) = (0, Vec::new(), None);
        let axis = |(&(name, first), count): (&(_, i64), u64)| {
            let end = first.checked_add_unsigned(count).ok_or(Error::IndexOverflow)?;
            Ok((first..end).map(move |value| (name, value)))
        };
        let axes = starts.iter().zip(counts).map(axis).collect::<Result<Vec<_>>>()?;
        for point in axes.into_iter().multi_cartesian_product() {
            cases_checked += 1;
            values = differing_sides(&evaluator, sides, &point)?;
            if values.is_some() {
                failure = named(&point);
                break;
            }
        }
        let poles = self.called(&line).map(|sequence| sequence.function.denominator.coefficient(0));
        let undefined_at = Exceptions::new(parameter, poles.chain(evaluator.divisors.take()));
        let range =
            |&(name, first): &(&str, i64)| match statement.range_of(name).and_then(|it| it.last) {
                Some(last) => format!("{name} = {first}..{last}"),
                None => format!("{name} >= {first}"),
            };
        let range = for_all(indices.iter().copied(), &starts.iter().map(range).join(" and "));
        let (standing, summary, reason) = match values {
            None => (
                Standing::Proved,
                format!("Proved {range}, as an identity in {parameter}."),
                format!(
                    "The difference of the sides has order at most {order_bound} in each index, \
                     so checking {} decides it.",
                    cases(cases_checked as u64)
                ),
            ),
            Some(_) => (
                Standing::Refuted,
                format!("False: the least counterexample is {}.", assignments(&failure)),
                String::new(),
            ),
        };
        Ok(Proof {
            standing,
            starts: named(&starts),
            range,
            order_bound,
            cases_checked,
            failure,
            counterexample: None,
            holds_from: None,
            solution: Vec::new(),
            summary,
            reason,
            in_parameter: Some(InParameter { parameter, sides: values, undefined_at }),
        })
    }
}

/// How many values of each index decide the claim, and the largest order bound.
fn grid(
    evaluator: &Evaluator,
    statement: &Statement,
    sides: &[Node],
    starts: &[(&str, i64)],
) -> Result<(Vec<u64>, usize)> {
    let terms = sides.iter().map(|side| (false, side.clone())).collect();
    let all = Node { kind: Kind::Sum(terms), span: statement.node.span.clone() };
    let (mut counts, mut order) = (Vec::new(), 0);
    for (place, &(index, first)) in starts.iter().enumerate() {
        let bound = evaluator.bound(&all, starts, place)?;
        let mut count = bound.cases();
        if let Some((range, last)) = statement.range_of(index).and_then(|it| Some((it, it.last?))) {
            if last < first {
                return fail(&range.span, "this range is empty");
            }
            count = count.min(last.abs_diff(first).saturating_add(1));
        }
        counts.push(count);
        order = order.max(bound.order());
    }
    let points: f64 = counts.iter().map(|&count| count as f64).product();
    evaluator
        .context
        .admit(cost::parametric_nodes(points * counts.iter().map(|&it| it as f64).sum::<f64>()))?;
    Ok((counts, usize::try_from(order).unwrap_or(usize::MAX)))
}

/// The first two neighbours among the sides that differ at a point.
fn differing_sides<'t>(
    evaluator: &Evaluator,
    sides: &[Node<'t>],
    point: &[(&'t str, i64)],
) -> Result<Option<[RationalFunction; 2]>> {
    let at = point.iter().map(|&(name, value)| (name, BigInt::from(value))).collect();
    let values = sides.iter().map(|side| evaluator.value(side, &at)).collect::<Result<Vec<_>>>()?;
    let Some(link) = values.windows(2).position(|pair| pair[0] != pair[1]) else { return Ok(None) };
    // Square roots that are taken as independent may not be, so only rational sides refute.
    Ok(Some([evaluator.rational(&sides[link], &at)?, evaluator.rational(&sides[link + 1], &at)?]))
}

/// For claims with a parameter. For others, each of these is `None`.
impl Proof {
    /// The parameter's name. A proved claim is an identity of rational functions in it.
    pub fn parameter(&self) -> Option<char> {
        Some(self.in_parameter.as_ref()?.parameter)
    }

    /// The values of the parameter at which a side divides by zero in the cases checked, or names a
    /// sequence that is undefined. A proved claim holds wherever its sides are defined.
    pub fn undefined_at(&self) -> Option<&Exceptions> {
        Some(&self.in_parameter.as_ref()?.undefined_at)
    }

    /// The two functions of the parameter that differ at the [`failure`](Self::failure).
    pub fn parametric_sides(&self) -> Option<&[RationalFunction; 2]> {
        self.in_parameter.as_ref()?.sides.as_ref()
    }

    /// The values of the parameter at which those two agree all the same.
    pub fn sides_agree_at(&self) -> Option<Exceptions> {
        let [left, right] = self.parametric_sides()?;
        Some(Exceptions::new(self.parameter()?, [(left - right).integer_parts().0.clone()]))
    }
}
