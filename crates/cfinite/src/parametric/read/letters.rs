//! Which letter of a text is the parameter.

use cfinite_poly::kernel::syntax::{Kind, Line, Node, Span, Statement};
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::parametric::check_parameter;
use crate::text::numeric::CONSTANTS;
use crate::text::symbolic::expression::fail;

/// Letters that are indices of a claim wherever they stand, unless one is the parameter.
const USUAL_INDICES: [&str; 5] = ["j", "k", "l", "m", "n"];

pub type Occurrence<'t> = (&'t str, Span);

/// The first occurrence of each free name.
pub fn free<'t>(
    nodes: impl IntoIterator<Item = impl std::borrow::Borrow<Node<'t>>>,
) -> Vec<Occurrence<'t>> {
    let all = nodes.into_iter().flat_map(|node| node.borrow().free_occurrences());
    all.filter(|(name, _)| !CONSTANTS.contains(name)).unique_by(|(name, _)| *name).collect()
}

pub fn of_line<'t>(line: &Line<'t>) -> Vec<Occurrence<'t>> {
    free(line.statements.iter().map(|statement| &statement.node))
}

/// Reads `xy` as x·y and `xy^2` as x·y², where one of the two is the usual variable or index.
pub fn split_pairs(node: &mut Node) {
    fn halves<'t>(node: &Node<'t>) -> Option<[Node<'t>; 2]> {
        let Kind::Name(name) = node.kind else { return None };
        let (first, second) = name.split_at_checked(1)?;
        let is_pair =
            first != second && is_small(first) && is_small(second) && name.contains(['x', 'n']);
        is_pair.then(|| {
            [first, second].map(|letter| Node { kind: Kind::Name(letter), span: node.span.clone() })
        })
    }
    let pair = match &node.kind {
        Kind::Power(pair) => halves(&pair[0]).map(|[first, second]| {
            [
                first,
                Node {
                    kind: Kind::Power([second, pair[1].clone()].into()),
                    span: node.span.clone(),
                },
            ]
        }),
        _ => halves(node),
    };
    if let Some(factors) = pair {
        node.kind = Kind::Product(factors.map(|factor| (false, factor)).into());
    }
    match &mut node.kind {
        Kind::Sum(parts) | Kind::Product(parts) => {
            parts.iter_mut().for_each(|part| split_pairs(&mut part.1))
        }
        Kind::Power(pair) => pair.iter_mut().for_each(split_pairs),
        Kind::Equation(sides) => sides.iter_mut().for_each(split_pairs),
        _ => {}
    }
}

pub fn is_small(name: &str) -> bool {
    name.len() == 1 && name.bytes().all(|letter| letter.is_ascii_lowercase())
}

/// Whether `name` stands where only an integer can: in an exponent, an index or the bounds of a sum.
pub fn is_index(name: &str, node: &Node) -> bool {
    match (&node.kind, node.binding()) {
        (_, Some((body, _, domain))) => domain.mentions(name) || is_index(name, body),
        (Kind::Power(pair), _) => pair[1].mentions(name) || is_index(name, &pair[0]),
        (Kind::Call(called, _), _) if *called != "sqrt" => node.mentions(name),
        _ => node.children().into_iter().any(|child| is_index(name, child)),
    }
}

/// The one parameter among the `known` one and these `names`, if there is any.
pub fn parameter<'t>(
    names: impl IntoIterator<Item = Occurrence<'t>>,
    mut known: Option<char>,
) -> Result<Option<char>> {
    for (name, span) in names {
        let Ok(letter) = name.chars().exactly_one() else {
            return fail(
                &span,
                format!("unknown name '{name:.40}': a parameter is one small letter"),
            );
        };
        check_parameter(letter).or_else(|error| fail(&span, error.to_string()))?;
        if let Some(first) = known.replace(letter).filter(|first| *first != letter) {
            return fail(&span, Error::TwoParameters(first, letter).to_string());
        }
    }
    Ok(known)
}

/// The names of a claim that are no index, given the parameter of its sequences; and the indices.
pub fn split_claim<'t>(
    statement: &Statement<'t>,
    known: Option<char>,
) -> (Vec<Occurrence<'t>>, Vec<Occurrence<'t>>) {
    free([&statement.node]).into_iter().partition(|(name, _)| {
        let is_known = known.is_some_and(|letter| name.chars().eq([letter]));
        let is_ranged = statement.range_of(name).is_some();
        is_known || !(is_ranged || USUAL_INDICES.contains(name) || is_index(name, &statement.node))
    })
}

/// The parameter of a claim, and its indices in alphabetical order: n, if it has none.
pub fn of_claim<'t>(
    statement: &Statement<'t>,
    known: Option<char>,
) -> Result<(char, Vec<&'t str>)> {
    let (others, indices) = split_claim(statement, known);
    if let Some((_, span)) = others.iter().find(|(name, _)| name.starts_with(char::is_uppercase)) {
        return fail(span, "a claim with a parameter can have no unknown constants");
    }
    let Some(letter) = parameter(others, known)? else {
        return fail(&statement.node.span, "this claim has no parameter");
    };
    if let Some(range) = statement.range_of(&letter.to_string()) {
        return fail(&range.span, format!("{letter} is the parameter, and takes no range"));
    }
    let indices = indices.into_iter().map(|(name, _)| name).sorted().collect_vec();
    Ok((letter, if indices.is_empty() { vec!["n"] } else { indices }))
}
