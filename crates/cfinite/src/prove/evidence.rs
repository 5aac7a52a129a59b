//! Whether a refutation rests on terms that nobody gave.
//!
//! A rule also gives terms before a sequence's first, and a guessed rule gives terms after the last
//! that was seen. Neither kind can make a claim false.

use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::{Kind, Node};
use cfinite_poly::{BigInt, ErrorKind};

use super::Prover;
use super::claim::{Claim, Point, bindings};
use super::outcome::Outcome;
use super::proof::Standing;
use crate::error::Result;
use crate::text::numeric::Evaluator;
use crate::text::reader::Reader;

/// So many terms at each end of a sum are looked at, where its indices are extreme.
const END_TERMS: u8 = 3;
/// The nodes that are visited for one point.
const MOST_VISITS: u32 = 100_000;
/// How far, and how often, the start moves on to avoid terms before a sequence's first.
const LONGEST_MOVE: i64 = 1000;
const MOST_MOVES: usize = 16;

/// The least and the greatest index at which each sequence is called.
type Uses<'a> = BTreeMap<&'a str, [BigInt; 2]>;

struct Tracer<'a, 'e> {
    evaluator: Evaluator<'e>,
    /// The sequences that the user defined.
    watched: Vec<&'e str>,
    uses: Uses<'a>,
    visits: u32,
}

impl<'a> Tracer<'a, '_> {
    fn integer(&self, node: &Node, point: &[(&str, BigInt)]) -> Result<Option<BigInt>> {
        match self.evaluator.rational(node, point) {
            Err(fault) if fault.kind() == ErrorKind::Parse => Ok(None),
            value => Ok(Some(value?.floor().to_integer())),
        }
    }

    fn trace(&mut self, node: &Node<'a>, point: &[(&'a str, BigInt)]) -> Result<()> {
        self.visits += 1;
        let is_watched =
            |kind: &Kind| matches!(kind, Kind::Call(name, _) if self.watched.contains(name));
        if self.visits > MOST_VISITS || !node.any(&is_watched) {
            return Ok(());
        }
        if let Kind::Call(name, arguments) = &node.kind
            && let (true, [index]) = (is_watched(&node.kind), &arguments[..])
            && let Some(index) = self.integer(index, point)?
        {
            let [least, most] = self.uses.remove(name).unwrap_or([index.clone(), index.clone()]);
            self.uses.insert(name, [least.min(index.clone()), most.max(index)]);
        }
        let Some((body, index, domain)) = node.binding() else {
            return node.children().into_iter().try_for_each(|child| self.trace(child, point));
        };
        self.trace(domain, point)?;
        let ends = match &domain.kind {
            Kind::Range(ends) => self.integer(&ends[0], point)?.zip(self.integer(&ends[1], point)?),
            Kind::Call(_, number) if number.len() == 1 => {
                Some(1.into()).zip(self.integer(&number[0], point)?)
            }
            _ => None,
        };
        let Some((first, last)) = ends else { return Ok(()) };
        let mut places: Vec<BigInt> =
            (0..END_TERMS).flat_map(|i| [&first + i, &last - i]).collect();
        places.retain(|place| (&first..=&last).contains(&place));
        places.sort();
        places.dedup();
        for place in places {
            let outer = point.iter().filter(|(name, _)| *name != index).cloned();
            self.trace(body, &outer.chain([(index, place)]).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

impl Prover<'_> {
    fn uses<'a>(&self, claim: &Claim<'a>, link: usize, point: &[i64]) -> Result<Uses<'a>> {
        let (names, standard) = (self.reader.names(), Reader::new());
        let is_own = |name: &&String| {
            self.guessed.contains_key(*name) || standard.names().get(*name) != names.get(*name)
        };
        let mut tracer = Tracer {
            evaluator: Evaluator::new(names, self.reader.limits()),
            watched: names.keys().filter(is_own).map(String::as_str).collect(),
            uses: Uses::new(),
            visits: 0,
        };
        let point = bindings(&claim.indices, point);
        claim.links[link].sides.iter().try_for_each(|side| tracer.trace(side, &point))?;
        Ok(tracer.uses)
    }

    /// Words for a term before its sequence's first that a link needs at `point`, if there is one.
    fn early_term(&self, claim: &Claim, link: usize, point: &[i64]) -> Result<Option<String>> {
        Ok(self.uses(claim, link, point)?.into_iter().find_map(|(name, [least, _])| {
            let (offset, place) = (self.reader.names()[name].offset(), claim.place(point));
            (least < offset.into()).then(|| {
                format!(
                    "At {place} it needs {name}({least}), but {name} starts at {name}({offset})."
                )
            })
        }))
    }

    /// The nearest first values, past `point` in one index or in all, that need no early term there.
    fn moved_on(&self, claim: &Claim, link: usize, point: &[i64]) -> Result<Option<Point>> {
        let count = point.len();
        for distance in 1..=LONGEST_MOVE {
            for moved in (0..count).map(|i| i..i + 1).chain((count > 1).then_some(0..count)) {
                let (mut probe, mut starts) = (point.to_vec(), claim.first_point());
                for i in moved {
                    probe[i] = probe[i].saturating_add(distance);
                    starts[i] = probe[i];
                }
                let is_claimed = claim
                    .indices
                    .iter()
                    .zip(&probe)
                    .all(|(i, &v)| i.last.is_none_or(|last| v <= last));
                if is_claimed && self.early_term(claim, link, &probe)?.is_none() {
                    return Ok(Some(starts));
                }
            }
        }
        Ok(None)
    }

    /// Decides `claim`, whose start moves past failures that need terms before a sequence's first.
    /// If the user chose the start, that leaves a true claim undecided.
    pub(super) fn on_given_terms(&self, claim: &mut Claim) -> Result<Outcome> {
        let (original, mut notes) = (claim.clone(), Vec::new());
        let mut outcome = loop {
            let outcome =
                if claim.unknowns.is_empty() { self.decide(claim)? } else { self.solve(claim)? };
            let mut early = outcome.failures.iter().filter_map(|failure| {
                let term = self.early_term(claim, failure.link, &failure.point).transpose()?;
                Some(term.map(|term| (failure, term)))
            });
            let Some((failure, note)) = early.next().transpose()? else { break outcome };
            notes.push(note);
            let starts = self.moved_on(claim, failure.link, &failure.point)?;
            let Some(starts) = starts.filter(|_| notes.len() <= MOST_MOVES) else {
                *claim = original;
                let reason = format!(
                    "{} It fails with the value that running the rule backwards gives, which proves nothing.",
                    notes[0]
                );
                return Ok(Outcome::new(Standing::Undecided, reason));
            };
            claim.indices.iter_mut().zip(starts).for_each(|(index, first)| index.first = first);
        };
        if let Some(note) = notes.first() {
            let mut pairs = claim.indices.iter().zip(&original.indices);
            if outcome.standing == Standing::Proved
                && pairs.any(|(new, old)| old.is_stated && new.first != old.first)
            {
                let reason = format!("{note} It is true {}.", claim.range());
                *claim = original;
                return Ok(Outcome {
                    holds_from: outcome.holds_from,
                    ..Outcome::new(Standing::Undecided, reason)
                });
            }
            outcome.reason =
                format!("{note} So it is taken {}.\n{}", claim.range(), outcome.reason);
        }
        if outcome.standing == Standing::Refuted
            && let Some(reason) = self.doubt_of_guess(claim, &outcome)?
        {
            outcome =
                Outcome { standing: Standing::Undecided, reason, holds_from: None, ..outcome };
        }
        Ok(outcome)
    }

    /// Why a refutation says nothing about the given terms, if it needs guessed ones.
    fn doubt_of_guess(&self, claim: &Claim, outcome: &Outcome) -> Result<Option<String>> {
        for (name, &count) in self.guessed.iter().filter(|(name, _)| claim.calls(name)) {
            let Some(first) = outcome.failures.first() else {
                return Ok(Some(format!(
                    "{} That rests on the guessed rule of {name}.",
                    outcome.reason
                )));
            };
            // Only the uses of a C-finite sequence are traced.
            let Some(sequence) = self.reader.names().get(name).filter(|_| count > 0) else {
                let place = claim.place(&first.point);
                return Ok(Some(format!(
                    "It fails at {place}, but that may rest on the guessed rule of {name}."
                )));
            };
            let end = BigInt::from(sequence.offset()) + count;
            for failure in &outcome.failures {
                let uses = self.uses(claim, failure.link, &failure.point)?;
                if uses.get(name.as_str()).is_none_or(|[_, most]| *most < end) {
                    continue;
                }
                let (place, start) = (claim.place(&failure.point), claim.first_point());
                let is_plain = claim.unknowns.is_empty() && start.len() == 1 && failure.is_least;
                let first_uses = self.uses(claim, failure.link, &start)?;
                let covers_all = first_uses
                    .get(name.as_str())
                    .is_some_and(|[least, _]| *least <= sequence.offset().into());
                return Ok(Some(if !is_plain || failure.point == start {
                    format!(
                        "It fails at {place}, but that needs more than the {count} given terms of {name}, and so rests on its guessed continuation."
                    )
                } else {
                    let terms = if covers_all {
                        format!("All {count} given terms")
                    } else {
                        "In this range, all given terms".to_owned()
                    };
                    format!(
                        "{terms} of {name} agree with the claim. Only the guessed continuation differs, at {place}."
                    )
                }));
            }
        }
        Ok(None)
    }
}
