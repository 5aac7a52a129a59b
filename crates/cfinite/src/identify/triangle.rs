//! Triangles read by rows, which square arrays read by antidiagonals are too.
//!
//! One rule gives the inside, and each column or diagonal at the edge that it leaves has its own.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use super::CandidateKind;
use super::puzzle::{Fit, Puzzle};
use super::recurrence::{
    Frame, MIN_SPARE, Monomial, NEWEST, Point, Reference, Rows, Rule, continuation, shifted,
};
use crate::error::Result;

const LABEL: &str = "Triangle T(n,k), 0 <= k <= n, 0 outside";
const MAX_DEGREE: u32 = 4;
/// The unknowns of a rule: enough for 15 neighbours with linear factors, or 3 with cubic ones.
const MAX_UNKNOWNS: usize = 48;
/// Rules may start at these rows.
const FIRST_ROWS: [i64; 2] = [1, 3];

/// The neighbours that rules use: `[i, j]` is T(n−i, k−j).
const STENCILS: &[&[Reference]] = &[
    &[],
    &[[1, 0], [1, 1]],
    &[[1, 0]],
    &[[1, 1]],
    &[[0, 1]],
    &[[1, 0], [1, 1], [0, 1]],
    &[[1, 0], [1, 1], [2, 1]],
    &[[1, 0], [1, 1], [2, 0]],
    &[[1, 0], [1, 1], [2, 2]],
    &[[1, 0], [1, 1], [1, -1]],
    &[[1, 0], [2, 0]],
    &[[1, 1], [2, 2]],
    &[[0, 1], [0, 2]],
    &[[1, 0], [2, 0], [3, 0]],
    &[[1, 1], [2, 2], [3, 3]],
    &[[0, 1], [0, 2], [0, 3]],
    &[[1, 0], [1, 1], [2, 0], [2, 1], [2, 2]],
    &[[1, 0], [1, 1], [0, 1], [1, 2], [0, 2], [1, -1], [1, -2], [2, 0], [2, 1], [2, 2]],
    &[[1, 0], [1, 1], [2, 0], [2, 1], [2, 2], [3, 0], [3, 1], [3, 2], [3, 3]],
    &[
        [1, 0],
        [1, 1],
        [2, 0],
        [2, 1],
        [2, 2],
        [3, 0],
        [3, 1],
        [3, 2],
        [3, 3],
        [4, 0],
        [4, 1],
        [4, 2],
        [4, 3],
        [4, 4],
    ],
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Region {
    /// All but so many entries at the left and the right of each row.
    Inside(i64, i64),
    /// k = j.
    Column(i64),
    /// k = n − j.
    Diagonal(i64),
}

/// A region, from a row on.
#[derive(Clone, Copy)]
struct Cells(Region, i64);

impl Frame for Cells {
    fn point(&self, position: usize) -> Option<Point> {
        let n = ((8 * position as i64 + 1).isqrt() - 1) / 2;
        let k = position as i64 - n * (n + 1) / 2;
        let is_inside = match self.0 {
            Region::Inside(left, right) => left <= k && k <= n - right,
            Region::Column(j) => k == j,
            Region::Diagonal(j) => k == n - j,
        };
        (is_inside && n >= self.1).then_some([n, k])
    }

    fn position(&self, [n, k]: Point, [up, left]: Reference) -> Option<usize> {
        let (n, k) = (n - up, k - left);
        (0..=n).contains(&k).then(|| (n * (n + 1) / 2 + k) as usize)
    }

    fn name(&self, [up, left]: Reference) -> String {
        let k = match self.0 {
            Region::Inside(..) => shifted("k", -left),
            Region::Column(j) => (j - left).to_string(),
            Region::Diagonal(j) => shifted("n", -j - left),
        };
        format!("T({},{k})", shifted("n", -up))
    }

    fn range(&self, [n, _]: Point) -> String {
        match self.0 {
            Region::Inside(left, right) if (left, right) != (0, 0) => {
                format!("n >= {n}, {left} <= k <= {}", shifted("n", -right))
            }
            _ => format!("n >= {n}"),
        }
    }
}

/// The terms of a stencil, and 1 if it is `forced`, by the rising degree of their factor in n and k.
fn monomials(stencil: &[Reference], forced: bool, with_k: bool) -> Vec<Monomial> {
    let powers = (0..=MAX_DEGREE).flat_map(|sum| (0..=sum).map(move |j| [sum - j, j]));
    let terms = [NEWEST].into_iter().chain(stencil.iter().copied()).map(Some);
    let terms = terms.chain(forced.then_some(None)).collect_vec();
    let powers = powers.filter(|powers| with_k || powers[1] == 0);
    let all = iproduct!(powers, terms).map(|(powers, term)| Monomial::new(powers, term));
    all.take(MAX_UNKNOWNS).collect()
}

/// The rule of an edge with the most terms to spare: along the edge itself, or from its neighbours.
fn edge(puzzle: &Puzzle, region: Region) -> Result<Option<Rule<Cells>>> {
    let (j, along, inward) = match region {
        Region::Column(j) => (j, 0, -1),
        Region::Diagonal(j) => (j, 1, 1),
        Region::Inside(..) => return Ok(None),
    };
    let line = |length: i64| (1..=length).map(|up| [up, up * along]).collect_vec();
    let polynomial = (0..=2 * MAX_DEGREE).map(|power| Monomial::new([power, 0], None));
    let mut shapes: Vec<Vec<Monomial>> =
        vec![[Monomial::new([0, 0], [NEWEST])].into_iter().chain(polynomial).collect()];
    let across = |side: i64| vec![[1, along], [1, along + side], [1, along + 2 * side]];
    for stencil in [line(1), line(2), line(3), line(4), across(inward), across(-inward)] {
        shapes.extend([false, true].map(|forced| monomials(&stencil, forced, false)));
    }
    let shapes = iproduct!(0..=4, &shapes);
    Rule::best(
        puzzle,
        shapes.map(|(skipped, shape)| (Cells(region, j + skipped), &shape[..])),
        MIN_SPARE,
    )
}

pub fn fit(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let mut insides = Vec::new();
    for (stencil, forced) in iproduct!(STENCILS, [false, true]) {
        let shape = monomials(stencil, forced, true);
        let reach = |f: fn(&Reference) -> i64| stencil.iter().map(f).fold(0, i64::max);
        let natural = (reach(|&[_, left]| left), reach(|&[up, left]| up - left));
        let margins = [(0, 0), (1, 0), (0, 1), (1, 1), natural, (natural.0 + 1, natural.1 + 1)];
        // Most regions contain this one, so that one search rules them all out.
        let core = Cells(Region::Inside(1, 1), FIRST_ROWS[1]);
        let has_no_rule = Rows::new(puzzle, &core).rule_out(&shape);
        let margins =
            margins.into_iter().filter(|&(left, right)| !has_no_rule || left.max(right) > 1);
        for ((left, right), row) in iproduct!(margins.unique(), FIRST_ROWS) {
            let cells = Cells(Region::Inside(left, right), row);
            if let Some(rule) = Rule::find(puzzle, cells, &shape)? {
                insides.push(rule);
                break;
            }
        }
    }
    insides.sort_by(|a, b| b.evidence.bits.total_cmp(&a.evidence.bits));
    let mut edges = HashMap::new();
    for inside in &insides {
        let Region::Inside(left, right) = inside.frame().0 else { continue };
        let regions = (0..left).map(Region::Column).chain((0..right).map(Region::Diagonal));
        for region in regions.clone() {
            if let std::collections::hash_map::Entry::Vacant(entry) = edges.entry(region) {
                entry.insert(edge(puzzle, region)?);
            }
        }
        let rules = regions.map(|region| edges[&region].as_ref());
        let Some(rules) = [Some(inside)].into_iter().chain(rules).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        if let Some(next_terms) = continuation(puzzle, &rules) {
            let formula =
                format!("{LABEL}: {}", rules.iter().map(|rule| rule.equation()).join("; "));
            // Edges are short, and many shapes are tried on them: they are no evidence.
            return Ok(Some(Fit {
                kind: CandidateKind::Triangle,
                formula,
                evidence: inside.evidence,
                next_terms,
            }));
        }
    }
    Ok(None)
}
