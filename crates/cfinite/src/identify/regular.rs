//! 2- and 3-regular sequences: a rule for each class a(m·n + r), in earlier terms.

use itertools::{Itertools, iproduct};

use super::CandidateKind;
use super::evidence::Evidence;
use super::puzzle::{ENOUGH_BITS, Fit, Puzzle};
use super::recurrence::{Frame, Monomial, NEWEST, Point, Reference, Rule, continuation, shifted};
use crate::error::Result;

/// The base, and the power of it that sorts the indices into classes.
const MODULI: [(i64, i64); 5] = [(2, 2), (3, 3), (2, 4), (2, 8), (3, 9)];
/// The spare terms that each class needs: one that fits by luck spoils all.
const CLASS_MIN_SPARE: usize = 4;
/// The first equations of a class that a rule may pass over.
const MAX_SKIPPED: i64 = 2;

/// The indices `modulus`·n + `residue` for n ≥ `first`. The reference `[m, r]` is a(m·n + r).
struct Class {
    offset: i64,
    modulus: i64,
    residue: i64,
    first: i64,
}

impl Class {
    fn absolute(&self, reference: Reference) -> Reference {
        if reference == NEWEST { [self.modulus, self.residue] } else { reference }
    }
}

impl Frame for Class {
    fn point(&self, position: usize) -> Option<Point> {
        let index = self.offset + position as i64;
        let n = index.div_euclid(self.modulus);
        (index.rem_euclid(self.modulus) == self.residue && n >= self.first).then_some([n, 0])
    }

    fn position(&self, [n, _]: Point, reference: Reference) -> Option<usize> {
        let [m, r] = self.absolute(reference);
        Some((m * n + r - self.offset) as usize)
    }

    fn name(&self, reference: Reference) -> String {
        let [m, r] = self.absolute(reference);
        format!("a({})", shifted(&if m == 1 { "n".into() } else { format!("{m}*n") }, r))
    }

    fn range(&self, [n, _]: Point) -> String {
        format!("n >= {n}")
    }
}

/// The rule of one class with the most terms to spare.
fn class_rule(
    puzzle: &Puzzle,
    base: i64,
    modulus: i64,
    residue: i64,
) -> Result<Option<Rule<Class>>> {
    let levels = std::iter::successors(Some(1), |m| Some(m * base)).take_while(|&m| m < modulus);
    let lower = levels.flat_map(|m| (0..m).map(move |r| [m, r])).collect_vec();
    let near = [[modulus / base, modulus / base], [modulus / base, -1]];
    let before = (1..=base).map(|back| [modulus, residue - back]).collect_vec();
    let lists = [
        lower.clone(),
        lower.iter().rev().copied().collect(),
        before[..1].to_vec(),
        [&lower[..], &near[..1]].concat(),
        [&lower[..], &near[1..]].concat(),
        [&before[..1], &lower, &near].concat(),
        [&lower[..], &near, &before, &[[1, 2], [1, -2]]].concat(),
    ];
    let shapes = lists.map(|references| {
        // From here on, each reference is a given term before the newest.
        let is_known = |n: &i64| {
            references
                .iter()
                .all(|[m, r]| (puzzle.offset..modulus * n + residue).contains(&(m * n + r)))
        };
        let least = (0..).find(is_known).expect("the references have lower levels or residues");
        let terms = [NEWEST].into_iter().chain(references.iter().copied());
        let mut shape = terms.map(|term| Monomial::new([0, 0], [term])).collect_vec();
        shape.extend((0..3).map(|power| Monomial::new([power, 0], None)));
        (least, shape)
    });
    let class = |first| Class { offset: puzzle.offset, modulus, residue, first };
    let starts = iproduct!(&shapes, 0..=MAX_SKIPPED);
    let starts = starts.map(|((least, shape), skipped)| (class(least + skipped), &shape[..]));
    Rule::best(puzzle, starts, CLASS_MIN_SPARE)
}

pub fn fit(puzzle: &Puzzle) -> Result<Option<Fit>> {
    // a(n) must be among the terms for a(2n) to follow from it.
    if !(0..puzzle.terms.len() as i64 / 4).contains(&puzzle.offset) {
        return Ok(None);
    }
    for (base, modulus) in MODULI {
        let rules = (0..modulus).map(|residue| class_rule(puzzle, base, modulus, residue));
        let Some(rules) = rules.collect::<Result<Option<Vec<_>>>>()? else { continue };
        let evidence = rules.iter().fold(Evidence::default(), |all, rule| all + rule.evidence);
        let next_terms = continuation(puzzle, &rules.iter().collect_vec());
        if let Some(next_terms) = next_terms.filter(|_| evidence.bits >= ENOUGH_BITS) {
            let formula = rules.iter().map(Rule::equation).join("; ");
            return Ok(Some(Fit { kind: CandidateKind::Regular, formula, evidence, next_terms }));
        }
    }
    Ok(None)
}
