//! Where the terms of a sequence have a forbidden sign.
//!
//! The indices are split into residue classes until a positive root leads in each, or no split
//! helps. Certified intervals then give an index from which that root's term outweighs the rest.
//! Earlier terms are settled exactly, or by intervals over ranges of indices. Where no positive
//! root leads, the same walk searches for a forbidden sign until its allowance is spent.

mod expansion;
mod real;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use cfinite_poly::kernel::syntax::Relation;
use cfinite_poly::kernel::{Budget, Reshape, Scaled, mul_low, reduce};
use cfinite_poly::{Context, ErrorKind, Limit, ZPoly};
use num_integer::Integer;

use self::expansion::{Expansion, Factor};
pub use self::real::Real;
use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;

/// The terms beyond the complexity that are looked at before any root is.
const GLANCE_TERMS: usize = 64;
/// Up to this many terms of a class, and this many bits in all, exact terms beat intervals.
const EXACT_TERMS: u64 = 2048;
const EXACT_BITS: u64 = 1 << 27;
/// No index beyond this is looked at.
const HORIZON: u64 = 1 << 62;
/// No more residue classes than this are made.
const MOST_CLASSES: u64 = 1 << 16;
/// Roots of unity are split off unseen if their period is at most this many times the order.
const PERIOD_PER_ORDER: usize = 8;

/// What is known of the places, counted from 0, at which a relation to zero fails.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The first and the last failure that were seen.
    pub failures: Option<(u64, u64)>,
    /// The first place that was not looked at, unless every place was.
    pub unseen: Option<u64>,
    /// Whether it is proved that failures never cease.
    pub fails_for_ever: bool,
    /// The residue classes that were treated apart.
    pub classes: u64,
    /// From here on, each class with a leading root has that root's sign.
    pub settled: u64,
}

impl Findings {
    /// The least place from which the relation is proved to hold for ever.
    pub fn holds_from(&self) -> Option<u64> {
        let is_known = self.unseen.is_none() && !self.fails_for_ever;
        is_known.then(|| self.failures.map_or(0, |(_, last)| last + 1))
    }

    pub fn always_holds(&self) -> bool {
        self.holds_from() == Some(0)
    }
}

/// Finds the terms of `a` that do not stand in `relation` to zero.
pub fn examine(a: &Real, relation: Relation, context: &Context) -> Result<Findings> {
    let allowance = cost::search_allowance(context);
    let mut search = Search::new(relation, allowance, context);
    let glanced = a.complexity() + GLANCE_TERMS;
    search.scan(a, Class::ALL, glanced)?;
    if search.findings.failures.is_none() {
        search.class(a, Class::ALL)?;
        return Ok(search.findings);
    }
    // The verdict is known. Where the failures end is worth only a little work.
    let known = Findings { unseen: Some(glanced as u64), ..search.findings.clone() };
    let allowance = allowance / 8.0;
    let brief = context.clone().limit(Limit::Work, allowance as u64);
    let mut search = Search { context: &brief, allowance, ..search };
    match search.class(a, Class::ALL) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(known),
        result => result.map(|()| {
            let unseen = search.findings.unseen.map(|place| place.max(glanced as u64));
            Findings { unseen, ..search.findings }
        }),
    }
}

/// The signs of `a` up to the end of their first cycle, and its length, if they can be shown to
/// repeat in the end.
pub fn sign_cycle(a: &Real, context: &Context) -> Result<Option<(Vec<Ordering>, usize)>> {
    let mut search = Search::new(Relation::Unequal, 0.0, context);
    search.class(a, Class::ALL)?;
    let Some(period) = search.period else { return Ok(None) };
    let count = search.findings.settled.saturating_add(period);
    context.check(Limit::Degree, count as f64)?;
    Ok(Some((a.signs(count as usize, context)?, period as usize)))
}

/// The places `first` + `step`·j.
#[derive(Clone, Copy)]
struct Class {
    first: u64,
    step: u64,
}

impl Class {
    const ALL: Self = Self { first: 0, step: 1 };

    fn place(self, j: u64) -> u64 {
        self.first.saturating_add(self.step.saturating_mul(j))
    }

    fn part(self, residue: u64, period: u64) -> Self {
        Self { first: self.place(residue), step: self.step * period }
    }
}

struct Search<'a> {
    relation: Relation,
    context: &'a Context,
    /// The work that walking may still take.
    allowance: f64,
    findings: Findings,
    /// The period of the signs from where they are settled, while every class is.
    period: Option<u64>,
}

impl<'a> Search<'a> {
    fn new(relation: Relation, allowance: f64, context: &'a Context) -> Self {
        Self { relation, context, allowance, findings: Findings::default(), period: Some(1) }
    }

    /// Records that the terms of `class` from `first` to `last` have this sign.
    fn record(&mut self, class: Class, first: u64, last: u64, sign: Ordering) {
        if !self.relation.holds(sign) {
            let (first, last) = (class.place(first), class.place(last));
            let (least, most) = self.findings.failures.unwrap_or((first, last));
            self.findings.failures = Some((least.min(first), most.max(last)));
        }
    }

    /// Records that all terms from `first` on have this sign.
    fn settle(&mut self, class: Class, first: u64, sign: Ordering) {
        self.record(class, first, first, sign);
        self.findings.fails_for_ever |= !self.relation.holds(sign);
        self.findings.settled = self.findings.settled.max(class.place(first));
        self.period =
            self.period.map(|period| period.lcm(&class.step)).filter(|&p| p <= MOST_CLASSES);
    }

    fn scan(&mut self, a: &Real, class: Class, count: usize) -> Result<()> {
        if count > 0 {
            for (j, sign) in (0..).zip(a.signs(count, self.context)?) {
                self.record(class, j, j, sign);
            }
        }
        Ok(())
    }

    fn class(&mut self, a: &Real, class: Class) -> Result<()> {
        let context = self.context;
        context.report("finding signs", self.findings.classes, None)?;
        if a.transient() > 0 {
            self.scan(a, class, a.transient())?;
            let rest = a.sampled(a.transient(), 1, context)?;
            return self.class(&rest, class.part(a.transient() as u64, 1));
        }
        if a.complexity() == 0 {
            self.findings.classes += 1;
            self.settle(class, 0, Ordering::Equal);
            return Ok(());
        }
        let quotient = a.quotient(context)?;
        let factors = Factor::all_of(&quotient, context)?;
        let may_split = |period: usize| period > 1 && class.step * period as u64 <= MOST_CLASSES;
        if let Some(period) = short_period(&factors, a.complexity())
            && may_split(period)
            && a.is_rational()
        {
            return self.polynomial_classes(&a.plain, class, &factors, period);
        }
        let expansion = Expansion::new(&quotient, &factors, context)?;
        let sign = expansion.final_sign();
        let period = if sign.is_some() { 1 } else { expansion.period() };
        if may_split(period) {
            for residue in 0..period {
                let part = a.sampled(residue, period, context)?;
                self.class(&part, class.part(residue as u64, period as u64))?;
            }
            return Ok(());
        }
        self.findings.classes += 1;
        self.findings.fails_for_ever |= match sign {
            Some(sign) => !self.relation.holds(sign),
            None => self.relation != Relation::Unequal && expansion.oscillates(),
        };
        let horizon = HORIZON / class.step;
        let starts = std::iter::successors(Some(0), |&j| (j < horizon / 2).then_some(2 * j + 1));
        let lead = sign.and_then(|sign| {
            starts.map(|j| (j, sign)).find(|&(j, sign)| expansion.sign_from(j) == Some(sign))
        });
        let end = lead.map_or(horizon, |(j, _)| j);
        let reached = self.walk(a, &expansion, class, end)?;
        match lead {
            Some((j, sign)) => self.settle(class, j, sign),
            None => self.period = None,
        }
        if reached < end || lead.is_none() {
            let place = class.place(reached);
            self.findings.unseen = Some(self.findings.unseen.map_or(place, |seen| seen.min(place)));
        }
        Ok(())
    }

    /// Splits a quasi-polynomial into its polynomials, each of which its first values fix.
    fn polynomial_classes(
        &mut self,
        a: &CFinite,
        class: Class,
        factors: &[Factor],
        period: usize,
    ) -> Result<()> {
        let count = factors.iter().map(|factor| factor.multiplicity).max().unwrap_or(0);
        let rule = ZPoly::from_iter([1, -1]).pow_with(count as u64, self.context)?;
        let series = Scaled::new(a.generating_function(), self.context)?;
        let terms = ZPoly::from(series.series(count.saturating_mul(period), self.context)?);
        for residue in 0..period {
            let numerator = mul_low(&terms.decimated(residue, period), &rule, count);
            let part = CFinite::from_parts(0, reduce(&numerator, &rule, self.context)?);
            self.class(&part.into(), class.part(residue as u64, period as u64))?;
        }
        Ok(())
    }

    /// Records the signs before `end`, and returns how far it came.
    fn walk(&mut self, a: &Real, expansion: &Expansion, class: Class, end: u64) -> Result<u64> {
        let height = |part: &CFinite| part.generating_function().integer_parts().1.height();
        let height = height(&a.plain).max(height(&a.surd));
        let mut next = end.min(EXACT_TERMS).min((EXACT_BITS / height).isqrt());
        self.scan(a, class, next as usize)?;
        let mut width: u64 = 1;
        while next < end {
            // Once failures are known not to cease, or may never be, only the first matters.
            let is_late =
                self.findings.failures.is_some_and(|(first, _)| first < class.place(next));
            let is_endless = self.findings.fails_for_ever || end == HORIZON / class.step;
            self.allowance -= expansion.work(next);
            if (is_late && is_endless) || self.allowance < 0.0 {
                break;
            }
            self.context.report("finding signs", class.place(next), None)?;
            let last = next + width.min(end - next) - 1;
            let sign = if last > next {
                expansion.sign_between(next, last)
            } else if let Some(sign) = expansion.sign_at(next) {
                Some(sign)
            } else {
                let Some(sign) = self.exact_sign(a, next)? else { break };
                Some(sign)
            };
            if let Some(sign) = sign {
                self.record(class, next, last, sign);
                (next, width) = (last + 1, width + width.div_ceil(2));
            } else {
                width = (last + 1 - next).div_ceil(4);
            }
        }
        Ok(next)
    }

    /// The sign of a term that intervals leave in doubt, if the allowance covers computing it.
    fn exact_sign(&mut self, a: &Real, j: u64) -> Result<Option<Ordering>> {
        let share = self.allowance / 4.0;
        self.allowance -= share;
        match a.sign_at(j as i64, &self.context.clone().limit(Limit::Work, share as u64)) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            sign => sign.map(Some),
        }
    }
}

/// The common order of the roots, if all are roots of unity and it is short.
fn short_period(factors: &[Factor], order: usize) -> Option<usize> {
    let longest = order.saturating_mul(PERIOD_PER_ORDER) as u64;
    let period = factors.iter().try_fold(1, |period: u64, factor| {
        Some(period.lcm(&(factor.order? as u64))).filter(|&period| period <= longest)
    });
    usize::try_from(period?).ok()
}
