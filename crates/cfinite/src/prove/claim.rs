//! What a text claims, and for which values of its indices.

use cfinite_poly::kernel::syntax::{Kind, Node, Relation, Span, Statement};
use cfinite_poly::{BigInt, BigRational};
use itertools::Itertools;
use num_traits::{One, Signed};

use super::Prover;
use super::proof::assignments;
use crate::error::Result;
use crate::text::numeric::Surd;
use crate::text::symbolic::expression::fail;
use crate::text::symbolic::piecewise::difference;

/// The letters that are numbers, unless they are given a range.
const NUMBERS: [&str; 2] = ["e", "I"];

/// One relation of a chain such as `a < b = c`.
#[derive(Clone)]
pub struct Link<'a> {
    pub sides: [Node<'a>; 2],
    pub relation: Relation,
}

#[derive(Clone)]
pub struct Index<'a> {
    pub name: &'a str,
    pub first: i64,
    pub last: Option<i64>,
    /// Whether the user chose the first value.
    pub is_stated: bool,
    /// For `n >= m`, the place of m. The links then have m + n in place of n.
    pub origin: Option<usize>,
}

/// All links, for all values of the indices, and for some values of the unknowns.
#[derive(Clone)]
pub struct Claim<'a> {
    pub links: Vec<Link<'a>>,
    /// In alphabetical order; at least one.
    pub indices: Vec<Index<'a>>,
    pub unknowns: Vec<&'a str>,
}

/// A value for each index.
pub type Point = Vec<i64>;

impl Prover<'_> {
    pub(super) fn claim<'a>(&self, text: &'a str) -> Result<Claim<'a>> {
        let line = self.reader.line(text)?;
        if line.label.is_some() {
            return fail(&(0..text.len()), "a claim is about terms, not generating functions");
        }
        let usage = "a claim is a single equation, inequality or congruence, such as \
                     F(n+1) >= F(n) or 7^n = 1 (mod 6)";
        let (statement, conditions) = line.statements.split_first().expect("there is a statement");
        let (sides, relations) = match &statement.node.kind {
            Kind::Equation(sides) => (sides, vec![Relation::Equal; sides.len() - 1]),
            Kind::Comparison(sides, relations) => (sides, relations.clone()),
            _ => return fail(&statement.node.span, usage),
        };
        let link = |((left, right), relation): ((&Node<'a>, &Node<'a>), Relation)| Link {
            sides: [left.clone(), right.clone()],
            relation,
        };
        let links = sides.iter().tuple_windows().zip(relations).map(link).collect_vec();

        let mut bare = statement.node.free_occurrences().into_iter();
        if let Some((name, span)) = bare.find(|(name, _)| self.reader.is_defined(name)) {
            return fail(&span, format!("'{name}' needs an argument in brackets"));
        }
        // Any other name is reported where it is evaluated.
        let is_letter = |name: &&str| {
            name.chars().skip(1).all(|c| c.is_ascii_digit()) && !NUMBERS.contains(name)
        };
        let ranged = statement.ranges.iter().map(|range| range.variable);
        let letters = statement.node.free_names().into_iter().filter(is_letter).chain(ranged);
        let is_unknown = |name: &&str| {
            name.starts_with(char::is_uppercase) && statement.range_of(name).is_none()
        };
        let (unknowns, mut names): (Vec<_>, Vec<_>) =
            letters.sorted().dedup().partition(is_unknown);
        if names.is_empty() {
            names.push("n");
        }
        if let [range] = &statement.ranges[..]
            && let (Some(first), Some(start), 1) = (range.first, self.start, names.len())
            && first != start
        {
            return fail(
                &range.span,
                format!("this range starts at {first}, but the start was set to {start}"),
            );
        }

        let offsets = self.reader.names().iter().filter(|(name, _)| statement.node.calls(name));
        let offset = self.reader.stated_offset().or(offsets.map(|(_, a)| a.offset()).max());
        let index = |name| {
            let range = statement.range_of(name);
            let stated = range.and_then(|range| range.first).or(self.start);
            let default = offset.max(self.first_defined(&statement.node, name));
            let (first, last) =
                (stated.or(default).unwrap_or(0), range.and_then(|range| range.last));
            match range.filter(|_| last.is_some_and(|last| last < first)) {
                Some(range) => {
                    fail(&range.span, format!("this range is empty, as {name} starts at {first}"))
                }
                None => Ok(Index { name, first, last, is_stated: stated.is_some(), origin: None }),
            }
        };
        let mut claim =
            Claim { links, indices: names.into_iter().map(index).try_collect()?, unknowns };
        for condition in conditions {
            if claim.impose(&condition.node, statement).is_none() {
                let message = format!(
                    "{usage}; after it may stand a range, or an order of two indices such as n >= m"
                );
                return fail(&condition.node.span, message);
            }
        }
        Ok(claim)
    }
}

impl<'a> Claim<'a> {
    /// Counts n from m, if `condition` is like `n >= m` and n is not yet bounded or a bound.
    fn impose(&mut self, condition: &Node<'a>, statement: &Statement) -> Option<()> {
        let Kind::Comparison(sides, relations) = &condition.kind else { return None };
        let (lower, upper, gap) = match (&sides[..], &relations[..]) {
            ([a, b], [Relation::AtMost]) | ([b, a], [Relation::AtLeast]) => (a, b, 0),
            ([a, b], [Relation::Less]) | ([b, a], [Relation::Greater]) => (a, b, 1),
            _ => return None,
        };
        let place = |node: &Node| {
            self.indices
                .iter()
                .position(|i| matches!(node.kind, Kind::Name(name) if name == i.name))
        };
        let (origin, moved) = (place(lower)?, place(upper)?);
        let name = self.indices[moved].name;
        let is_taken = self.indices.iter().any(|index| index.origin == Some(moved))
            || [origin, moved].iter().any(|&i| self.indices[i].origin.is_some());
        let is_summed_over = |node: &Node| {
            node.binding().is_some_and(|(_, own, _)| own == self.indices[origin].name)
        };
        if origin == moved
            || is_taken
            || statement.range_of(name).is_some()
            || statement.node.find(&is_summed_over).is_some()
        {
            return None;
        }
        self.indices[moved] =
            Index { name, first: gap, last: None, is_stated: true, origin: Some(origin) };
        let sum = Kind::Sum(vec![(false, lower.clone()), (false, upper.clone())]);
        self.links
            .iter_mut()
            .flat_map(|link| &mut link.sides)
            .for_each(|side| side.replace_free(name, &|found| found.kind = sum.clone()));
        Some(())
    }

    /// The indices with their values at `point`.
    pub fn named(&self, point: &[i64]) -> Vec<(String, i64)> {
        let named = |(index, value): (&Index, &i64)| {
            (
                index.name.to_owned(),
                value.saturating_add(index.origin.map_or(0, |origin| point[origin])),
            )
        };
        self.indices.iter().zip(point).map(named).collect()
    }

    /// A sentence for each index that is counted from another.
    pub fn substitutions(&self) -> String {
        let sentence = |Index { name, origin, .. }: &Index| {
            Some(format!("Put {} + {name} in place of {name}.\n", self.indices[(*origin)?].name))
        };
        self.indices.iter().filter_map(sentence).collect()
    }

    /// `m = 1, n = 2`.
    pub fn place(&self, point: &[i64]) -> String {
        assignments(&self.named(point))
    }

    pub fn first_point(&self) -> Point {
        self.indices.iter().map(|index| index.first).collect()
    }

    /// `for all m >= 0 and 1 <= n <= 9`.
    pub fn range(&self) -> String {
        let mut ranges =
            self.indices.iter().map(|Index { name, first, last, origin, .. }| {
                match (last, origin) {
                    (Some(last), _) => format!("{first} <= {name} <= {last}"),
                    (_, Some(origin)) if *first == 0 => {
                        format!("{name} >= {}", self.indices[*origin].name)
                    }
                    (_, Some(origin)) => {
                        format!("{name} >= {} + {first}", self.indices[*origin].name)
                    }
                    _ => format!("{name} >= {first}"),
                }
            });
        for_all(self.indices.iter().map(|index| index.name), &ranges.join(" and "))
    }

    pub fn calls(&self, name: &str) -> bool {
        self.links.iter().flat_map(|link| &link.sides).any(|side| side.calls(name))
    }
}

/// `for all n >= 0`. Letters that readers may take for real numbers are called integers: x² ≥ x
/// holds only for those.
pub fn for_all<'a>(mut indices: impl Iterator<Item = &'a str>, ranges: &str) -> String {
    let are_usual = indices.all(|name| name.starts_with(['i', 'j', 'k', 'l', 'm', 'n']));
    format!("for all {}{ranges}", if are_usual { "" } else { "integers " })
}

impl Index<'_> {
    /// `for all n >= 12`.
    pub fn onwards(&self, first: i64) -> String {
        for_all([self.name].into_iter(), &format!("{} >= {first}", self.name))
    }

    /// How many values it takes, if they end.
    pub fn count(&self) -> Option<u64> {
        self.last.map(|last| last.abs_diff(self.first).saturating_add(1))
    }
}

/// The indices with their values, as an evaluator takes them.
pub fn bindings<'a>(indices: &[Index<'a>], point: &[i64]) -> Vec<(&'a str, BigInt)> {
    indices.iter().zip(point).map(|(index, &value)| (index.name, value.into())).collect()
}

impl<'a> Link<'a> {
    /// The left side less the right.
    pub fn difference(&self) -> Node<'a> {
        difference(&self.sides[0], &self.sides[1])
    }

    /// The link with a number for each of some names.
    pub fn with_values(&self, values: impl IntoIterator<Item = (&'a str, Surd)>) -> Self {
        let mut link = self.clone();
        for (name, value) in values {
            link.sides
                .iter_mut()
                .for_each(|side| side.replace_free(name, &|it| it.kind = spelt(&value, &it.span)));
        }
        link
    }
}

/// A tree for `value`, all of it at `span`.
fn spelt<'a>(value: &Surd, span: &Span) -> Kind<'a> {
    let node = |kind| Node { kind, span: span.clone() };
    let number = |value: &BigRational| {
        node(Kind::Sum(vec![(value.is_negative(), node(Kind::Number(value.abs())))]))
    };
    let term = |(radicand, coefficient): (&BigInt, &BigRational)| {
        let root = || node(Kind::Call("sqrt", vec![number(&radicand.clone().into())]));
        let factors = [number(coefficient)].into_iter().chain((!radicand.is_one()).then(root));
        (false, node(Kind::Product(factors.map(|factor| (false, factor)).collect())))
    };
    match value.as_rational() {
        Some(value) => number(value).kind,
        None => Kind::Sum(value.parts().map(term).collect()),
    }
}
