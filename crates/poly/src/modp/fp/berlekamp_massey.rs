//! The shortest linear recurrence of a list of residues (Massey, 1969), by halving.

use super::matrix::Steps;
use super::{add, combine_rows, invert, trimmed};
use crate::arith::word::Field;
use crate::base::tuning::{BERLEKAMP_MASSEY_MIN_LEN, MASSEY_INVERSE_MIN_LENGTH, MASSEY_MAX_LENGTH};

/// The last shortest rule that N terms determine: the one of the greatest length l ≤ N/2.
///
/// The l × l Hankel matrix of the terms is regular, and the rule is the only one of its length for
/// the first 2l terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// 1, −c_1, …, −c_l.
    pub rule: Vec<u64>,
    /// The first index at which the rule fails, if there is one.
    pub failure: Option<usize>,
}

impl Profile {
    /// The least length of a rule for all the terms.
    pub fn complexity(&self) -> usize {
        let length = self.rule.len() - 1;
        self.failure.map_or(length, |failure| failure + 1 - length)
    }
}

/// The search term by term, in O(N·l) word operations.
pub struct Massey {
    field: Field,
    /// A multiple of a shortest rule for the terms so far.
    rule: Vec<u64>,
    /// The rule before the last jump in length, the terms since, and −1 over its error then, as a
    /// numerator and a denominator.
    earlier: Vec<u64>,
    gap: usize,
    scale: [u64; 2],
    spare: Vec<u64>,
}

impl Massey {
    /// Before any term.
    pub fn new(field: Field) -> Self {
        let [rule, earlier, spare] = [(); 3].map(|()| {
            let mut list = Vec::with_capacity(16);
            list.push(1);
            list
        });
        Self { field, rule, earlier, gap: 1, scale: [field.neg(1), 1], spare }
    }

    /// The length l of the shortest rule so far.
    pub fn length(&self) -> usize {
        self.rule.len() - 1
    }

    /// Such a rule: 1, −c_1, …, −c_l.
    pub fn rule(&mut self) -> &[u64] {
        normalise(self.field, &mut self.rule);
        &self.rule
    }

    /// Takes in the last of the `terms`, having seen all the others.
    #[inline]
    pub fn advance(&mut self, terms: &[u64]) {
        let (field, length) = (self.field, self.rule.len() - 1);
        let error = field.dot_reversed(&self.rule, terms);
        if error != 0 {
            let jumps = 2 * length < terms.len();
            if jumps {
                self.spare.clone_from(&self.rule);
                self.rule.resize(terms.len() - length + 1, 0);
            }
            let (factor, own) = (field.mul(error, self.scale[0]), self.scale[1]);
            let (low, rest) = self.rule.split_at_mut(self.gap);
            let (middle, high) = rest.split_at_mut(self.earlier.len());
            if own == 1 {
                field.add_scaled(middle, &self.earlier, factor);
            } else {
                combine_rows(field, middle, &self.earlier, [own, factor]);
                low.iter_mut().chain(high).for_each(|c| *c = field.mul(*c, own));
            }
            if jumps {
                std::mem::swap(&mut self.earlier, &mut self.spare);
                self.gap = 0;
                self.scale = match length < MASSEY_INVERSE_MIN_LENGTH {
                    true => [field.neg(1), error],
                    false => [field.neg(invert(field, error)), 1],
                };
            }
        }
        self.gap += 1;
    }
}

/// Scales a rule to begin with 1.
fn normalise(field: Field, rule: &mut [u64]) {
    if rule[0] != 1 {
        let inverse = invert(field, rule[0]);
        rule.iter_mut().for_each(|c| *c = field.mul(*c, inverse));
    }
}

/// The state of the search by halving, apart from the two rules: the current one, and the one before the last
/// jump in length, times x for each term since.
struct Search {
    field: Field,
    index: usize,
    length: usize,
    /// The index of the last jump.
    jump: usize,
    /// The inverse of the earlier rule's error at that index.
    inverse_error: u64,
}

impl Search {
    /// Consumes a stretch of the two rules' errors, and returns what that does to the rules.
    fn advance(&mut self, errors: [&[u64]; 2], min_len: usize) -> Steps {
        let count = errors[0].len();
        if errors[0].iter().all(|&error| error == 0) {
            self.index += count;
            return Steps([[vec![1], vec![]], [vec![], [vec![0; count], vec![1]].concat()]]);
        }
        if count <= min_len {
            return self.advance_naive(errors);
        }
        let half = count.next_power_of_two() / 2;
        let first = self.advance(errors.map(|error| &error[..half]), min_len);
        let skipped = (half + 1).saturating_sub(first.length());
        let [rest] = first.apply(
            self.field,
            [errors.map(|e| &e[skipped..])],
            half - skipped..count - skipped,
        );
        first.then(self.field, &self.advance([&rest[0], &rest[1]], min_len))
    }

    fn advance_naive(&mut self, errors: [&[u64]; 2]) -> Steps {
        let (field, count) = (self.field, errors[0].len());
        // A row of the matrix is one list with its two entries interleaved. The earlier row stands
        // for itself times x^gap, and errors are found from the rows as they are needed.
        let errors: Vec<u64> =
            (0..count).rev().flat_map(|k| [errors[0][k], errors[1][k]]).collect();
        let (mut current, mut earlier, mut gap) = (vec![1, 0], vec![0, 1], 0);
        let mut before = Vec::new();
        for step in 0..count {
            let error = field.dot(&current, &errors[2 * (count - 1 - step)..]);
            if error != 0 {
                let jumps = 2 * self.length <= self.index;
                if jumps {
                    before.clone_from(&current);
                }
                current.resize(current.len().max(earlier.len() + 2 * gap), 0);
                field.add_scaled(
                    &mut current[2 * gap..],
                    &earlier,
                    field.neg(field.mul(error, self.inverse_error)),
                );
                if jumps {
                    std::mem::swap(&mut earlier, &mut before);
                    (self.length, self.jump) = (self.index + 1 - self.length, self.index);
                    (self.inverse_error, gap) = (invert(field, error), 0);
                }
            }
            (gap, self.index) = (gap + 1, self.index + 1);
        }
        earlier.splice(..0, std::iter::repeat_n(0, 2 * gap));
        Steps(
            [current, earlier].map(|row| {
                [0, 1].map(|k| trimmed(row.iter().skip(k).step_by(2).copied().collect()))
            }),
        )
    }
}

/// Searches a list of residues modulo a prime, in O(N log² N) word operations.
pub fn berlekamp_massey(field: Field, terms: &[u64]) -> Profile {
    let mut search = Massey::new(field);
    for count in 1..=terms.len() {
        search.advance(&terms[..count]);
        if search.rule.len() > MASSEY_MAX_LENGTH {
            return berlekamp_massey_from(field, terms, BERLEKAMP_MASSEY_MIN_LEN);
        }
    }
    let (mut rule, failure) = match 2 * search.length() <= terms.len() {
        true => (search.rule, None),
        false => (search.earlier, Some(terms.len() - search.gap)),
    };
    normalise(field, &mut rule);
    Profile { rule, failure }
}

/// As [`berlekamp_massey`] by halving alone, where stretches of up to `min_len` terms are taken one by one.
pub fn berlekamp_massey_from(field: Field, terms: &[u64], min_len: usize) -> Profile {
    // The earlier rule starts as x, with an error of 1 just before the terms.
    let earlier_errors: Vec<u64> = std::iter::once(1).chain(terms.iter().copied()).collect();
    let mut search = Search { field, index: 0, length: 0, jump: 0, inverse_error: 1 };
    let Steps([current, earlier]) =
        search.advance([terms, &earlier_errors[..terms.len()]], min_len);
    let rule = |[of_one, of_x]: [Vec<u64>; 2]| add(field, &of_one, &[&[0], &of_x[..]].concat());
    let (mut rule, length, failure) = if 2 * search.length <= terms.len() {
        (rule(current), search.length, None)
    } else {
        (
            rule(earlier).split_off(terms.len() - search.jump),
            search.jump + 1 - search.length,
            Some(search.jump),
        )
    };
    rule.resize(length + 1, 0);
    Profile { rule, failure }
}
