//! From what was found at each term to a verdict.

use std::collections::BTreeMap;

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::syntax::StatedRange;

use super::{Check, Data, Mismatch, Verdict};

/// Without a stated range, a formula may fail within so many first terms and their first third.
const GRACE: usize = 20;
const FAILURES_MAX: usize = 10;

/// How one statement has fared at the terms for which it is made.
pub struct Tally {
    /// Whether it must hold at the very first of them too.
    is_strict: bool,
    checked: usize,
    /// How many had been checked when it last gave a wrong term.
    last_wrong: usize,
    /// The same for when it last gave no term at all, and why.
    last_undefined: Option<(usize, String)>,
}

impl Tally {
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, checked: 0, last_wrong: 0, last_undefined: None }
    }

    pub fn count(&mut self, holds: bool) {
        self.checked += 1;
        if !holds {
            self.last_wrong = self.checked;
        }
    }

    pub fn count_undefined(&mut self, cause: String) {
        self.checked += 1;
        self.last_undefined = Some((self.checked, cause));
    }

    fn is_excused(&self, place: usize, checked: usize) -> bool {
        place == 0 || (!self.is_strict && place <= GRACE && 3 * place <= checked)
    }

    /// Whether it fails, even if it comes to be checked at `most` terms in all.
    pub fn fails_within(&self, most: usize) -> bool {
        !self.is_excused(self.last_wrong, most)
    }
}

/// How all the statements of a formula have fared.
#[derive(Default)]
pub struct Findings {
    /// What the formula calls the sequence.
    pub subject: Option<String>,
    pub tallies: Vec<Tally>,
    failures: BTreeMap<i64, Mismatch>,
    /// Whether everything holds at each index that was looked at, in a stated range or not.
    pub held: BTreeMap<i64, bool>,
}

impl Findings {
    pub fn note(&mut self, index: i64, holds: bool) {
        *self.held.entry(index).or_insert(true) &= holds;
    }

    /// Whether a failure at this index would be among those that are listed.
    pub fn would_list(&self, index: i64) -> bool {
        !self.failures.contains_key(&index) && self.failures.range(..index).count() < FAILURES_MAX
    }

    pub fn list(&mut self, index: i64, given: &BigRational, expected: Option<BigRational>) {
        if self.would_list(index) {
            let mismatch =
                Mismatch { index, given: Reduced(given.clone()), expected: expected.map(Reduced) };
            self.failures.insert(index, mismatch);
        }
    }

    /// Counts one comparison with the term `given` at `index`.
    pub fn record(
        &mut self,
        tally: &mut Tally,
        index: i64,
        given: &BigRational,
        expected: Option<BigRational>,
    ) {
        let holds = expected.as_ref().is_some_and(|expected| rational::eq(given, expected));
        self.note(index, holds);
        tally.count(holds);
        if !holds {
            self.list(index, given, expected);
        }
    }

    /// Compares the terms that a statement gives, from the data's offset on.
    pub fn compare(
        &mut self,
        data: &Data,
        terms: &[BigRational],
        mut tally: Tally,
        range: Option<&StatedRange>,
    ) {
        for ((index, given), expected) in data.indexed().zip(terms) {
            if range.is_none_or(|range| range.contains(index)) {
                self.record(&mut tally, index, given, Some(expected.clone()));
            } else {
                self.note(index, rational::eq(given, expected));
            }
        }
        self.tallies.push(tally);
    }

    pub fn fails(&self) -> bool {
        self.tallies.iter().any(|tally| tally.fails_within(tally.checked))
    }

    pub fn into_check(self, text: &str) -> Check {
        let undefined = self.tallies.iter().find_map(|tally| {
            tally
                .last_undefined
                .as_ref()
                .filter(|(place, _)| !tally.is_excused(*place, tally.checked))
        });
        let verdict = match undefined {
            _ if self.fails() => Verdict::Fails,
            Some((_, cause)) => return Check::unread(text, cause.clone()),
            None if self.tallies.iter().any(|tally| tally.checked == 0) => {
                return Check::unread(
                    text,
                    "the terms are too few to check it at any index in its range".into(),
                );
            }
            None => Verdict::Holds,
        };
        let run = self.held.iter().rev().take_while(|(_, holds)| **holds);
        Check {
            text: text.trim().into(),
            verdict,
            reason: None,
            holds_from: run.last().map(|(index, _)| *index),
            checked: self.tallies.iter().map(|tally| tally.checked).max().unwrap_or(0),
            failures: self.failures.into_values().take(FAILURES_MAX).collect(),
        }
    }
}
