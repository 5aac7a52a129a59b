//! The recurrence in the target of D_n = det(I − xP), for any steps.

use std::fmt;

use cfinite::Guesser;
use cfinite::kernel::RuleWriter;
use cfinite_poly::kernel::{
    Budget, Math, Reshape, Sampler, Typesetter, divide_known, integer, qpoly_over,
};
use cfinite_poly::{BigInt, Context, Limit, Notation, QPoly, RationalFunction, ZPoly};
use itertools::Itertools;

use crate::cost;
use crate::error::{Error, Result};
use crate::rules::steps::{Step, Steps};

/// Determinants beyond twice the order bound, for a transient and for spare terms.
const EXTRA_TARGETS: usize = 8;

/// Sample points beyond those that interpolation needs, for points where the order drops.
const EXTRA_POINTS: usize = 4;

/// D_n = c_1(x)·D_(n−1) + … + c_d(x)·D_(n−d), for the common denominators D_n = det(I − xP) of the
/// games with target n.
///
/// The rule is guessed at integer points and interpolated. It is then checked, not proved: it holds
/// as an identity of polynomials for every n up to [`checked_to`](Self::checked_to), which is over
/// twice C(a + b, a) for the largest step a and the least step −b.
///
/// # Examples
/// ```
/// use cfinite_games::formula::DenominatorRecurrence;
///
/// let rule = DenominatorRecurrence::new(&"2,-1".parse()?)?;
/// assert_eq!(rule.to_string(), "D(n) = D(n-1) - x^3/8*D(n-3)");
/// assert_eq!(rule.holds_from(), 3);
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenominatorRecurrence {
    signature: Vec<QPoly>,
    initial: Vec<QPoly>,
    checked_to: u64,
}

impl DenominatorRecurrence {
    /// The shortest such rule for these steps.
    ///
    /// # Errors
    /// [`Error::NoFormula`] if no rule passes the check; a limit.
    ///
    /// # Complexity
    /// With L = C(a + b, a): O(L·b·(a + b)) products of degree up to 2L, and L guesses of order L.
    pub fn new(steps: &Steps) -> Result<Self> {
        Self::new_with(steps, &Context::new())
    }

    /// [`new`](Self::new) under a context.
    pub fn new_with(steps: &Steps, context: &Context) -> Result<Self> {
        let Found { rule, initial } = Found::new(steps, context)?;
        let in_x = |f: &ZPoly| {
            let below = integer::pow(steps.total(), f.degree().unwrap_or(0) as u64);
            qpoly_over(f.contracted(steps.total(), f.length()), below)
        };
        Ok(Self {
            signature: rule.iter().map(in_x).collect(),
            initial: initial.iter().map(in_x).collect(),
            checked_to: last_target(steps, context)? as u64,
        })
    }

    /// The polynomials c_1, …, c_d.
    pub fn signature(&self) -> &[QPoly] {
        &self.signature
    }

    /// The D_n that come before the rule holds, from D_0 = 1.
    pub fn initial(&self) -> &[QPoly] {
        &self.initial
    }

    /// The least target from which the rule gives D_n.
    pub fn holds_from(&self) -> u64 {
        self.initial.len() as u64
    }

    /// The largest target at which the rule was checked.
    pub fn checked_to(&self) -> u64 {
        self.checked_to
    }

    /// The rule as an equation.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let coefficient = |c: &QPoly| {
            let (numerator, denominator) = c.integer_parts();
            set.quotient(set.ascending(numerator, "x"), Math::integer(denominator))
        };
        write_rule(self.signature.iter().map(coefficient), notation)
    }
}

impl fmt::Display for DenominatorRecurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

pub(super) fn write_rule(signature: impl Iterator<Item = Math>, notation: Notation) -> String {
    // D is the derivative in these two.
    let name = if matches!(notation, Notation::Mathematica | Notation::Maple) { "d" } else { "D" };
    RuleWriter::new(notation).named(name).rule(signature)
}

/// A checked rule and the determinants before it, in z = x/total.
pub(super) struct Found {
    pub rule: Vec<ZPoly>,
    pub initial: Vec<ZPoly>,
}

impl Found {
    pub fn new(steps: &Steps, context: &Context) -> Result<Self> {
        let mut determinants = leading_minors(steps, last_target(steps, context)?, context)?;
        let found = guess_rule(&determinants, order_bound(steps, context)?, context)?;
        let (rule, holds_from) = found.ok_or_else(|| {
            Error::NoFormula(format!("the denominators of {steps} confirm no recurrence"))
        })?;
        determinants.truncate(holds_from);
        Ok(Self { rule, initial: determinants })
    }
}

/// The largest target at which a rule is checked.
pub(super) fn last_target(steps: &Steps, context: &Context) -> Result<usize> {
    Ok(2 * order_bound(steps, context)? + EXTRA_TARGETS)
}

/// C(a + b, a), with one more for b if there is a reset.
fn order_bound(steps: &Steps, context: &Context) -> Result<usize> {
    let moves = steps.weights().iter().filter(|(step, _)| *step != Step::Reset);
    let (rise, fall) = moves.fold((0, 0), |(rise, fall), (step, _)| {
        (step.change().max(rise), (-step.change()).max(fall))
    });
    let fall = fall + i128::from(steps.weights().iter().any(|(step, _)| *step == Step::Reset));
    let (few, many) = (rise.min(fall), rise.max(fall) as f64);
    context.check(Limit::Degree, few as f64)?;
    let bound = (1..=few).fold(1.0, |ways, i| ways * (many + i as f64) / i as f64).round();
    let (length, band) = (2.0 * bound + EXTRA_TARGETS as f64, (few as f64 + many).min(2.0 * bound));
    let bits = length * (integer::log2(steps.total()) + length.log2());
    context.afford_integers(length * length, bits)?;
    context.admit(cost::leading_minors(length, band, bits))?;
    Ok(bound as usize)
}

/// D_0 to D_`size` in z = x/total. They are the leading minors of one matrix, and so the pivots of
/// its fraction-free elimination.
fn leading_minors(steps: &Steps, size: usize, context: &Context) -> Result<Vec<ZPoly>> {
    let original = |pile: usize| {
        let mut row = vec![ZPoly::zero(); size];
        row[pile] = ZPoly::one();
        for (step, weight) in steps.weights() {
            let to = usize::try_from((pile as i128 + step.change()).max(0)).ok();
            if let Some(entry) = to.and_then(|to| row.get_mut(to)) {
                *entry = &*entry - ZPoly::x().scale(weight);
            }
        }
        row
    };
    // Each row is kept with the minor that divides its next update. A row with nothing under a
    // pivot would only be scaled, so it waits.
    let mut rows = (0..size).map(|pile| (original(pile), 0)).collect_vec();
    let mut minors = vec![ZPoly::one()];
    for k in 0..size {
        context.report("raising the target", k as u64, Some(size as u64))?;
        let (pivot, since) = std::mem::take(&mut rows[k]);
        let caught_up = |entry: &ZPoly| divide_known(&(entry * &minors[k]), &minors[since]);
        let pivot = if since == k { pivot } else { pivot.iter().map(caught_up).collect() };
        for (row, since) in rows[k + 1..].iter_mut().filter(|(row, _)| !row[k].is_zero()) {
            let under = std::mem::take(&mut row[k]);
            for (entry, above) in row.iter_mut().zip(&pivot).skip(k + 1) {
                *entry = divide_known(&(&*entry * &pivot[k] - &under * above), &minors[*since]);
            }
            *since = k + 1;
        }
        minors.push(pivot[k].clone());
    }
    Ok(minors)
}

/// A signature in z that all the determinants obey, and the index from which they do. Coefficient j
/// has a degree of at most j.
fn guess_rule(
    determinants: &[ZPoly],
    bound: usize,
    context: &Context,
) -> Result<Option<(Vec<ZPoly>, usize)>> {
    // A point that confirms no rule outranks the others, and ends the search.
    const UNCONFIRMED: (usize, usize) = (usize::MAX, 0);
    let solve = |point: &BigInt| -> Result<_> {
        let terms = determinants.iter().map(|d| d.evaluate_with(point, context));
        match Guesser::new().context(context).guess(terms.try_collect::<_, Vec<_>, _>()?) {
            Err(cfinite::Error::Unconfirmed { .. }) => Ok(Some((UNCONFIRMED, Vec::new()))),
            guess => {
                let found = guess?.into_sequence();
                Ok(Some(((found.order(), found.complexity()), found.signature())))
            }
        }
    };
    let check = |&rank: &(usize, usize), rule: Vec<RationalFunction>, _| {
        if rank == UNCONFIRMED {
            return Ok(Some(None));
        }
        let rule = rule.iter().map(|c| c.integer_parts().0.clone()).collect_vec();
        Ok(obeys(determinants, &rule, rank.1).then_some(Some((rule, rank.1))))
    };
    let sampler = Sampler::new("guessing at sample points", context);
    Ok(sampler.by_check(3..2 * bound + EXTRA_POINTS, solve, check)?.flatten())
}

pub(super) fn obeys(determinants: &[ZPoly], rule: &[ZPoly], from: usize) -> bool {
    (from..determinants.len()).all(|n| {
        let products = rule.iter().zip(determinants[..n].iter().rev()).map(|(c, d)| c * d);
        products.fold(ZPoly::zero(), |sum, product| sum + product) == determinants[n]
    })
}
