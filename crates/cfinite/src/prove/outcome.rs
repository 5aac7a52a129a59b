//! What a method of proof found.

use super::claim::Point;
use super::proof::Standing;
use crate::text::numeric::Surd;

/// A place at which a link of the claim fails.
#[derive(Clone)]
pub struct Failure {
    pub link: usize,
    pub point: Point,
    /// The two sides, unless they are too long to compute.
    pub sides: Option<[Surd; 2]>,
    /// Whether no earlier point fails.
    pub is_least: bool,
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub standing: Standing,
    pub reason: String,
    pub order_bound: usize,
    pub cases_checked: usize,
    /// What refutes the claim: a counterexample, or the cases that no constants fit together.
    pub failures: Vec<Failure>,
    /// A value of the only index from which the claim is true.
    pub holds_from: Option<i64>,
    pub solution: Vec<Surd>,
}

impl Outcome {
    pub fn new(standing: Standing, reason: String) -> Self {
        Self { standing, reason, ..Self::default() }
    }

    pub fn refuted(point: Point, sides: Option<[Surd; 2]>, is_least: bool) -> Self {
        let failures = vec![Failure { link: 0, point, sides, is_least }];
        Self { standing: Standing::Refuted, failures, ..Self::default() }
    }

    /// The outcome of a chain, from that of its first links and of the next.
    pub fn and(self, other: Self) -> Self {
        let holds_from = self.holds_from.zip(other.holds_from).map(|(a, b)| a.max(b));
        let totals = Self {
            order_bound: self.order_bound.max(other.order_bound),
            cases_checked: self.cases_checked.max(other.cases_checked),
            holds_from,
            ..Self::default()
        };
        let is_open =
            |outcome: &Self| outcome.standing != Standing::Proved && outcome.failures.is_empty();
        let has_gaps = is_open(&self) || is_open(&other);
        let rank = |outcome: &Self| {
            let point = outcome.failures.first().map(|failure| failure.point.clone());
            (
                outcome.standing != Standing::Refuted,
                outcome.standing == Standing::Proved,
                point.is_none(),
                point,
            )
        };
        let (mut worse, better) =
            if rank(&other) < rank(&self) { (other, self) } else { (self, other) };
        if worse.standing == Standing::Proved {
            worse.reason = format!("{}\n{}", worse.reason, better.reason);
        }
        worse.failures.iter_mut().for_each(|failure| failure.is_least &= !has_gaps);
        Self { standing: worse.standing, reason: worse.reason, failures: worse.failures, ..totals }
    }
}

/// `1 case`, `2 cases`.
pub fn cases(count: u64) -> String {
    format!("{count} case{}", if count == 1 { "" } else { "s" })
}
