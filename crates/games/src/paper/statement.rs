//! Verdicts.

use std::fmt;

use super::claim::{Case, Claim};

/// How a statement of the paper fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Every comparison holds as printed.
    Confirmed,
    /// A comparison fails as printed, and every one holds as corrected.
    Corrected,
    /// A comparison fails, and no correction mends it.
    Failed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Corrected => "corrected",
            Self::Failed => "failed",
        })
    }
}

/// A statement or printed value with its verdict. `Display` writes it on one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    name: String,
    status: Status,
    comparisons: usize,
    place: String,
    printed: String,
    computed: String,
    correction: Option<&'static str>,
}

impl Statement {
    pub(super) fn judge(claim: &Claim) -> Self {
        let refute = |cases: &[Case]| cases.iter().position(|case| !case.holds());
        let (status, witness) = match (refute(&claim.printed), &claim.correction) {
            (None, _) => (Status::Confirmed, claim.printed.last()),
            (Some(wrong), None) => (Status::Failed, claim.printed.get(wrong)),
            (Some(wrong), Some((_, cases))) => match refute(cases) {
                None => (Status::Corrected, claim.printed.get(wrong)),
                Some(wrong) => (Status::Failed, cases.get(wrong)),
            },
        };
        let witness = witness.expect("every claim has a comparison");
        let correction = claim.correction.as_ref().filter(|_| status == Status::Corrected);
        Self {
            name: claim.name.clone(),
            status,
            comparisons: claim.printed.len() + correction.map_or(0, |(_, cases)| cases.len()),
            place: witness.place.clone(),
            printed: witness.stated.as_ref().map_or("undefined".into(), ToString::to_string),
            computed: witness.computed.to_string(),
            correction: correction.map(|(text, _)| *text),
        }
    }

    /// Its name, with the paper's numbering.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many exact comparisons the verdict rests on.
    pub fn comparisons(&self) -> usize {
        self.comparisons
    }

    /// The case that [`printed`](Self::printed) and [`computed`](Self::computed) show: the first
    /// that fails, or else the last. It is empty for a single value.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What the paper gives in that case.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// What the rules give in that case.
    pub fn computed(&self) -> &str {
        &self.computed
    }

    /// What should stand instead, if the statement is corrected.
    pub fn correction(&self) -> Option<&str> {
        self.correction
    }

    /// The evidence in words: the value, the count of cases, or the counterexample.
    pub fn detail(&self) -> String {
        let Self { place, printed, computed, .. } = self;
        let place = if place.is_empty() { String::new() } else { format!("at {place}: ") };
        match (self.status, self.correction) {
            (Status::Confirmed, _) if self.comparisons == 1 => computed.clone(),
            (Status::Confirmed, _) => format!("{} cases", self.comparisons),
            (_, Some(correction)) => {
                format!("{place}printed {printed}, true {computed}; {correction}")
            }
            _ => format!("{place}stated {printed}, true {computed}"),
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({})", self.name, self.status, self.detail())
    }
}
