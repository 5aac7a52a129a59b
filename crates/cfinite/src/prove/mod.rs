//! Deciding identities and inequalities between C-finite expressions, and holonomic identities.

pub(crate) mod claim;
mod evidence;
mod grid;
mod holonomic;
pub(crate) mod outcome;
pub(crate) mod proof;
pub mod signs;
mod single;
#[cfg(test)]
mod tests;
mod unknowns;

use std::collections::BTreeMap;

use cfinite_poly::ErrorKind;
use cfinite_poly::kernel::rational::Reduced;

use self::claim::{Claim, Link};
use self::outcome::Outcome;
pub use self::proof::{Counterexample, Proof};
use self::proof::{Standing, assignments};
use crate::error::Result;
use crate::parametric;
use crate::text::reader::Reader;

/// Decides an identity or an inequality for all values of its indices from 0 on. See [`Prover`].
///
/// # Examples
/// ```
/// assert!(cfinite::prove("F(n+1)F(n-1) - F(n)^2 = (-1)^n")?.is_proved());
/// assert!(cfinite::prove("F(m+n) = F(m)F(n+1) + F(m-1)F(n)")?.is_proved());
/// assert!(cfinite::prove("F(n) >= n^2 for n >= 12")?.is_proved());
///
/// let wrong = cfinite::prove("2^n = 1 + n + binomial(n, 2)")?;
/// assert_eq!(wrong.counterexample().map(|case| case.index()), Some(3));
/// # Ok::<(), cfinite::Error>(())
/// ```
///
/// # Errors
/// As [`Prover::prove`]. A false claim is no error.
pub fn prove(identity: &str) -> Result<Proof> {
    Reader::new().prove(identity)
}

impl Reader {
    /// Decides a claim about the sequences that this reader knows, as [`Prover::prove`] does.
    ///
    /// # Errors
    /// As [`Prover::prove`]. A false claim is no error.
    pub fn prove(&self, identity: &str) -> Result<Proof> {
        Prover::new(self).prove(identity)
    }
}

/// Decides claims about the sequences that a [`Reader`] knows.
///
/// A claim is a chain of `=`, `!=`, `<`, `<=`, `>` and `>=`, and may end in a range such as
/// `for n >= 2`. Small letters are indices, and capitals are unknown constants to solve for. An
/// index with no range starts at the [`start`](Self::start), else at the reader's offset, else at
/// the largest offset of the sequences in the claim.
///
/// # Examples
/// ```
/// use cfinite::{Prover, Reader};
///
/// let reader = Reader::new().define("a", "1, 2, 4, 8, 16".parse()?)?;
/// let claim = "a(n) = 1 + binomial(n+1, 2) + binomial(n+1, 4)";
/// let proof = Prover::new(&reader).guessed("a", 5).prove(claim)?;
/// assert!(!proof.is_decided()); // Only a(5) = 32 disagrees, and nobody gave that term.
/// assert!(Prover::new(&reader).start(5).prove("a(n) > n^2")?.is_proved());
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prover<'a> {
    reader: &'a Reader,
    start: Option<i64>,
    /// How many terms were given of each sequence whose rule is a guess.
    guessed: BTreeMap<String, usize>,
}

impl<'a> Prover<'a> {
    /// A prover with the names, the offset and the limits of `reader`.
    pub fn new(reader: &'a Reader) -> Self {
        Self { reader, start: None, guessed: BTreeMap::new() }
    }

    /// Sets the first value of each index that has no range in the claim. It renumbers nothing.
    #[must_use]
    pub fn start(self, start: i64) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Marks the rule of the sequence `name` as a guess from its first `given` terms. A claim that
    /// fails only with later terms is then undecided.
    #[must_use]
    pub fn guessed(mut self, name: &str, given: usize) -> Self {
        self.guessed.insert(name.to_owned(), given);
        self
    }

    /// Proves or refutes `claim`, or says why it can do neither. An identity that stays open with all
    /// its letters as integers is tried with one as a [`parameter`](Proof::parameter).
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse), with the place and the cause, if the text is no claim
    /// or a side has no exact value in the range; a limit. A false claim is no error.
    ///
    /// # Complexity
    /// For an identity in one index, that of reading both sides, and of as many terms as the sum of
    /// their orders; in several, one value for each point of a grid whose sides are order bounds.
    /// For an inequality of order d, O(d²) interval operations for each step towards the roots and
    /// each residue class. A search that may never end stops after about a second.
    pub fn prove(&self, claim: &str) -> Result<Proof> {
        let verdict = self.on_integers(claim);
        let is_open = match &verdict {
            Ok(proof) => !proof.is_decided(),
            Err(fault) => fault.kind() == ErrorKind::Parse,
        };
        // A proof in a parameter does not tell given terms from guessed ones.
        if !is_open || !self.guessed.is_empty() {
            return verdict;
        }
        let reader = parametric::Reader::new(self.reader.clone());
        let reader = self.start.into_iter().fold(reader, parametric::Reader::start);
        match reader.claim_has_parameter(claim).then(|| reader.prove(claim)) {
            Some(Err(error)) if error.kind() == ErrorKind::Cancelled => Err(error),
            Some(Ok(proof)) => Ok(proof),
            _ => verdict,
        }
    }

    fn on_integers(&self, claim: &str) -> Result<Proof> {
        let mut claim = self.claim(claim)?;
        let outcome = self.on_given_terms(&mut claim)?;
        Ok(self.conclude(&claim, outcome))
    }

    /// Decides a claim with no unknowns.
    fn decide(&self, claim: &Claim) -> Result<Outcome> {
        let mut outcomes = Vec::new();
        for (number, link) in claim.links.iter().enumerate() {
            let mut outcome = self.decide_link(link, claim)?;
            outcome.failures.iter_mut().for_each(|failure| failure.link = number);
            outcomes.push(outcome);
        }
        Ok(outcomes.into_iter().reduce(Outcome::and).expect("a claim has a link"))
    }

    fn decide_link(&self, link: &Link, claim: &Claim) -> Result<Outcome> {
        let [index] = &claim.indices[..] else { return self.on_grid(link, &claim.indices, None) };
        match self.in_one_index(link, index) {
            Err(fault) if fault.kind() == ErrorKind::Parse => {
                let open = self.on_grid(link, &claim.indices, Some(fault))?;
                self.by_holonomic_rules(link, index, open)
            }
            outcome => outcome,
        }
    }

    fn conclude(&self, claim: &Claim, outcome: Outcome) -> Proof {
        let Outcome { standing, mut reason, order_bound, cases_checked, mut failures, .. } =
            outcome;
        let values = outcome.solution.iter().map(ToString::to_string);
        let solution: Vec<_> = claim.unknowns.iter().map(ToString::to_string).zip(values).collect();
        let found = failures.pop().filter(|_| claim.unknowns.is_empty());
        let failure = found.as_ref().map_or(Vec::new(), |found| claim.named(&found.point));
        let range = claim.range();
        let summary = match (standing, &found) {
            (Standing::Proved, _) => {
                let constants = if solution.is_empty() {
                    String::new()
                } else {
                    format!(" with {}", assignments(&solution))
                };
                let is_conditional = self.guessed.keys().any(|name| claim.calls(name));
                let condition = if is_conditional { ", if the guess is right" } else { "" };
                format!("Proved {range}{constants}{condition}.")
            }
            (Standing::Refuted, Some(found)) => {
                let which = if found.is_least { "the least" } else { "a" };
                format!("False: {which} counterexample is {}.", assignments(&failure))
            }
            (Standing::Refuted, None) if claim.unknowns.is_empty() => {
                "False, though no counterexample is within reach.".to_owned()
            }
            (Standing::Refuted, None) => {
                format!("False for any value of {}.", claim.unknowns.join(", "))
            }
            (Standing::Undecided, _) => "The claim is undecided.".to_owned(),
        };
        let sides = found.and_then(|found| found.sides);
        let counterexample = sides.as_ref().and_then(|[left, right]| {
            let (left, right) = (left.as_rational()?.clone(), right.as_rational()?.clone());
            Some(Counterexample {
                indices: failure.clone(),
                left: Reduced(left),
                right: Reduced(right),
            })
        });
        if let (Some([left, right]), None) = (sides, &counterexample) {
            reason = format!("The left side is {left}, and the right side {right}.\n{reason}");
        }
        if standing == Standing::Proved {
            reason.insert_str(0, &claim.substitutions());
        }
        let holds_from = outcome
            .holds_from
            .filter(|_| standing != Standing::Proved && claim.indices[0].last.is_none());
        if let (Some(first), Standing::Refuted) = (holds_from, standing) {
            reason = format!("{reason}\nIt is true {}.", claim.indices[0].onwards(first));
        }
        Proof {
            standing,
            starts: claim.named(&claim.first_point()),
            range,
            order_bound,
            cases_checked,
            failure,
            counterexample,
            holds_from,
            solution,
            summary,
            reason: reason.trim().replace("\n\n", "\n"),
            in_parameter: None,
        }
    }
}
