//! Which starts are worth a search for their rules, in O(√N) steps for each start and length.
//!
//! The rules from one start are the denominators Q_k of a continued fraction. By Christoffel's
//! formula those from the next start are (Q_k(0)·Q_(k+1) − Q_(k+1)(0)·Q_k)/x where Q_k(0) ≠ 0, and
//! Q_k itself if it also held for one more term. The formula is linear, so it can be applied to a
//! few coefficients and errors alone, and these show that nearly every rule needs too many
//! corrections. Each start uses up one low coefficient, so the rules are found afresh now and then.

use std::array::from_fn;
use std::ops::Range;

use cfinite_poly::kernel::{Field, fp};

use super::search::{MAX_CORRECTIONS, each_rule};

/// How many terms on either side of its own a rule is tried on.
const DEPTH: usize = 8;

/// The ends of a rule Q = Σ q_i·x^i, whose error at m is Σ q_i·a(m + i). Past the list, a is 0.
struct Outline {
    length: usize,
    /// From q_0 up.
    low: Vec<u64>,
    /// From the leading coefficient down.
    high: [u64; DEPTH],
    /// The first place from the start on that has an error, and the errors from there up.
    fails_at: usize,
    after: [u64; DEPTH],
    /// The errors from just before the start down.
    before: [u64; DEPTH],
    /// Whether the start before had this rule too.
    is_repeated: bool,
}

impl Outline {
    /// For a rule from `start` that is to last through so many `starts`.
    fn new(field: Field, terms: &[u64], rule: &[u64], start: usize, starts: usize) -> Self {
        let (weights, length) = (fp::reversed(rule), rule.len() - 1);
        let error = |place: usize| field.dot(&weights, terms.get(place..).unwrap_or_default());
        let earlier = |back: usize| match start.checked_sub(back + 1) {
            Some(place) => error(place),
            None => field.dot(weights.get(back + 1 - start..).unwrap_or_default(), terms),
        };
        let never = 2 * (terms.len() + starts);
        let fails_at = (start + length..terms.len()).find(|&m| error(m) != 0).unwrap_or(never);
        let (after, before) = (from_fn(|i| error(fails_at + i)), from_fn(earlier));
        let low = (0..starts + DEPTH).map(|i| weights.get(i).copied().unwrap_or(0)).collect();
        let high = from_fn(|i| rule.get(i).copied().unwrap_or(0));
        Self { length, low, high, fails_at, after, before, is_repeated: false }
    }

    /// The rule from the next start that this one and the next `longer` give.
    fn combined(&self, field: Field, longer: &Self) -> Self {
        let weights = [field.neg(longer.low[0]), self.low[0]];
        let mix =
            |own: &[u64; DEPTH], other: &[u64; DEPTH], [own_delay, other_delay]: [usize; 2]| {
                let mut sum = delayed(own, own_delay);
                fp::combine_rows(field, &mut sum, &delayed(other, other_delay), weights);
                sum
            };
        let first = if weights[0] == 0 { longer.fails_at } else { self.fails_at };
        let mut low = self.low[1..].to_vec();
        fp::combine_rows(field, &mut low, &longer.low[1..], weights);
        Self {
            length: longer.length - 1,
            low,
            high: mix(&self.high, &longer.high, [longer.length - self.length, 0]),
            fails_at: first + 1,
            after: mix(&self.after, &longer.after, [0, longer.fails_at - first]),
            before: mix(&self.before, &longer.before, [0, 0]),
            is_repeated: false,
        }
    }

    /// The same rule, from the next start.
    fn repeated(mut self) -> Self {
        self.low.pop();
        self.before = delayed(&self.before, 1);
        Self { is_repeated: true, ..self }
    }

    /// Whether this rule from `start` may mend so many `terms` within a `score`. One without a
    /// constant term is judged at a later start, where it has lost its factors x.
    fn is_promising(&self, field: Field, start: usize, terms: usize, score: usize) -> bool {
        if self.is_repeated || self.low[0] == 0 {
            return false;
        }
        let ahead = terms.saturating_sub(self.fails_at + self.length);
        let later = corrections(field, self.after, &self.high, ahead);
        let may_follow_a_transient = start + self.length < score + DEPTH;
        later <= MAX_CORRECTIONS
            && (may_follow_a_transient
                || later + corrections(field, self.before, &self.low, start) <= MAX_CORRECTIONS)
    }
}

fn delayed(list: &[u64; DEPTH], places: usize) -> [u64; DEPTH] {
    from_fn(|i| i.checked_sub(places).map_or(0, |i| list[i]))
}

/// The nonzero coefficients among the first `count` of `errors`/`rule`, up to one too many.
fn corrections(field: Field, mut errors: [u64; DEPTH], rule: &[u64], count: usize) -> usize {
    let (rule, mut found) = (rule.first_chunk().expect("an outline is so deep"), 0);
    for place in 0..count.min(DEPTH) {
        if errors[place] != 0 {
            found += 1;
            if found > MAX_CORRECTIONS {
                break;
            }
            let weights = [rule[0], field.neg(errors[place])];
            fp::combine_rows(field, &mut errors, &delayed(rule, place), weights);
        }
    }
    found
}

/// The rules from the start after `start`, up to a `longest`.
fn advanced(field: Field, rules: Vec<Outline>, start: usize, longest: usize) -> Vec<Outline> {
    let mut next = Vec::with_capacity(rules.len() + 1);
    let mut rules = rules.into_iter().peekable();
    while let Some(rule) = rules.next() {
        if rule.low[0] != 0 {
            let combined = rules.peek().map(|longer| rule.combined(field, longer));
            next.extend((rule.fails_at > start + rule.length).then(|| rule.repeated()));
            next.extend(combined);
        }
    }
    next.truncate(next.partition_point(|rule| rule.length <= longest));
    next
}

/// Those of the `starts` that have a promising rule of up to this `complexity`, each with the
/// length of its longest.
pub fn promising_starts(
    field: Field,
    terms: &[u64],
    starts: Range<usize>,
    complexity: usize,
    score: usize,
) -> Vec<(usize, usize)> {
    let longest = |start: usize| complexity.min((terms.len() - start) / 2);
    // A rule is at most 1 shorter than the one that it comes from.
    let needed = |start: usize| longest(starts.start) + starts.end - start - 1;
    let (mut window, mut rules) = (terms[starts.start..].to_vec(), Vec::new());
    window.resize(2 * needed(starts.start), 0);
    each_rule(field, &window, |rule| {
        rules.push(Outline::new(field, terms, rule, starts.start, starts.len()));
    });
    let mut promising = Vec::new();
    for start in starts.clone() {
        if start > starts.start {
            rules = advanced(field, rules, start - 1, needed(start));
        }
        let mut wanted = rules.iter().rev().skip_while(|rule| rule.length > longest(start));
        let found = wanted.find(|rule| rule.is_promising(field, start, terms.len(), score));
        promising.extend(found.map(|rule| (start, rule.length)));
    }
    promising
}
