//! Rational functions as products, the way generating functions are written.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::cyclotomic::{cyclotomic, divisors, totient};
use super::pieces::{Pieces, listing_order};
use super::tuning::PRINTING_MAX_WORK;
use crate::base::context::Context;
use crate::base::error::Limit;
use crate::base::meter::Meter;
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::text::typeset::{Math, Notation, Typesetter};

impl RationalFunction {
    /// This function in lowest terms, factored and in rising powers.
    ///
    /// Cyclotomic factors are grouped as 1 − x^k and 1 + x^k unless that is longer. Factoring gets
    /// a fixed, small amount of work, and what it has not split by then is written whole; so the
    /// same function always gives the same text. [`Notation::Text`] reads back as this function.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{Notation, RationalFunction};
    /// let f: RationalFunction = "(x+2x^2)/(1-2x+x^2-x^3+2x^4-x^5)".parse()?;
    /// assert_eq!(f.format_factored(Notation::Text), "x*(1+2*x)/((1-x)^2*(1-x^3))");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Complexity
    /// That of [`format`](Self::format), and a fraction of a second more.
    pub fn format_factored(&self, notation: Notation) -> String {
        Typesetter(notation).factored(self, "x").to_string()
    }
}

impl Typesetter {
    /// As [`RationalFunction::format_factored`], in any variable.
    pub fn factored(self, f: &RationalFunction, variable: &str) -> Math {
        let (numerator, denominator) = f.integer_parts();
        self.quotient(product(self, numerator, variable), product(self, denominator, variable))
    }

    /// A polynomial in falling powers, as `2*n*(n-1)^3`, factored with the same small amount of work.
    ///
    /// Only its content and lowest power stand in front if the factors have over twice its terms.
    pub fn factored_descending(self, f: &ZPoly, variable: &str) -> Math {
        if f.is_zero() {
            return Math::atom("0");
        }
        let terms = |f: &ZPoly| f.coefficients().iter().filter(|c| !c.is_zero()).count();
        let rest = f.unshifted(f.valuation()).primitive_part();
        let context = Context::new().limit(Limit::Work, PRINTING_MAX_WORK);
        let factors = rest.factor_with(&context).ok().map(|found| found.factors().to_vec());
        let mut factors = factors
            .filter(|factors| {
                factors.iter().map(|(g, _)| terms(g)).sum::<usize>() <= 2 * terms(&rest)
            })
            .unwrap_or_else(|| vec![(rest, 1)]);
        factors.sort_by_cached_key(|(g, _)| {
            (g.len(), g.coefficients().iter().rev().cloned().collect_vec())
        });
        let content = Math::integer(&(f.content() * f.leading_coefficient().signum()));
        let front = [content, self.whole_power(Math::atom(variable), f.valuation())];
        let powers =
            factors.iter().map(|(g, m)| self.whole_power(self.descending(g, variable), *m));
        self.product(front.into_iter().chain(powers))
    }
}

/// A factor whose constant term is positive.
enum Factor {
    OneMinusPower(usize),
    OnePlusPower(usize),
    Cyclotomic(usize),
    Other(ZPoly),
}

type Powers = Vec<(Factor, usize)>;

impl Factor {
    fn degree(&self) -> usize {
        match self {
            Self::OneMinusPower(k) | Self::OnePlusPower(k) => *k,
            Self::Cyclotomic(k) => totient(*k),
            Self::Other(f) => f.len() - 1,
        }
    }

    fn write(&self, set: Typesetter, variable: &str, multiplicity: usize) -> Math {
        let power = |k| set.whole_power(Math::atom(variable), k);
        let base = match self {
            Self::OneMinusPower(k) => set.sum([Math::atom("1"), power(*k).negated()]),
            Self::OnePlusPower(k) => set.sum([Math::atom("1"), power(*k)]),
            Self::Cyclotomic(k) => set.ascending(&cyclotomic(*k), variable),
            Self::Other(f) => set.ascending(f, variable),
        };
        set.whole_power(base, multiplicity)
    }
}

fn product(set: Typesetter, f: &ZPoly, variable: &str) -> Math {
    let mut pieces = Pieces::new(f);
    let whole = pieces.others.clone();
    let context = Context::new().limit(Limit::Work, PRINTING_MAX_WORK);
    let complete = pieces.refine(&Meter::new(&context)).is_ok();
    let mut powers = shortest_grouping(&pieces.orders);
    powers.extend(oriented(pieces.others));
    if !complete {
        // Half a factorisation of a sparse polynomial can be far longer than none.
        let whole = oriented(whole);
        if shorter(&whole, &powers) {
            powers = whole;
        }
    }
    powers.sort_by_key(|(factor, _)| factor.degree());
    let constant = pieces.constant.abs() * f.coefficient(pieces.zeros).signum();
    let front = [Math::integer(&constant), set.whole_power(Math::atom(variable), pieces.zeros)];
    set.product(front.into_iter().chain(powers.iter().map(|(f, m)| f.write(set, variable, *m))))
}

/// Makes constant terms positive, and sorts by the sizes of the coefficients.
fn oriented(powers: Vec<(ZPoly, usize)>) -> Powers {
    let sizes = |f: &ZPoly| f.map(|_, c| c.abs());
    let sorted = powers.into_iter().sorted_by(|(a, _), (b, _)| {
        listing_order(&sizes(a), &sizes(b)).then_with(|| listing_order(a, b))
    });
    let orient = |f: ZPoly| if f.coefficient(0).is_negative() { -f } else { f };
    sorted.map(|(f, multiplicity)| (Factor::Other(orient(f)), multiplicity)).collect()
}

/// The shortest way of a few to write ∏ Φ_k^m; on a tie, the most grouped.
fn shortest_grouping(orders: &BTreeMap<usize, usize>) -> Powers {
    let ways = [(true, true), (false, true), (false, false)];
    let groupings = ways.into_iter().map(|(minus, plus)| grouping(orders.clone(), minus, plus));
    groupings.reduce(|best, next| if shorter(&next, &best) { next } else { best }).expect("a way")
}

/// Takes out 1 − x^k, if `minus`, and then 1 + x^k, if `plus`, each from the largest k down.
fn grouping(mut left: BTreeMap<usize, usize>, minus: bool, plus: bool) -> Powers {
    let orders = left.keys().rev().copied().collect_vec();
    let mut powers = Vec::new();
    let mut take = |factor, members: Vec<usize>| {
        let count = members.iter().map(|d| left.get(d).copied().unwrap_or(0)).min().unwrap_or(0);
        if count > 0 {
            members.iter().for_each(|d| *left.entry(*d).or_default() -= count);
            powers.push((factor, count));
        }
    };
    for &k in orders.iter().filter(|&&k| minus || k == 1) {
        take(Factor::OneMinusPower(k), divisors(k));
    }
    for &k in orders.iter().filter(|&&k| plus && k % 2 == 0) {
        let members = divisors(k).into_iter().filter(|d| (k / d) % 2 == 1).collect();
        take(Factor::OnePlusPower(k / 2), members);
    }
    for &k in orders.iter().rev() {
        take(Factor::Cyclotomic(k), vec![k]);
    }
    powers
}

/// Whether `a` is shorter than `b` as plain text. Writes little more than the shorter one, since
/// the other may hold enormous cyclotomic polynomials.
fn shorter(a: &Powers, b: &Powers) -> bool {
    let length = |(factor, multiplicity): &(Factor, usize)| {
        if let Factor::Other(f) = factor {
            // An estimate, which spares converting long numbers to decimal.
            let terms = f.coefficients().iter().filter(|c| !c.is_zero());
            return terms.map(|c| c.bits() * 3 / 10 + "+*x^k".len() as u64).sum();
        }
        let brackets = if *multiplicity == 1 { "()*" } else { "*" };
        let text = factor.write(Typesetter(Notation::Text), "x", *multiplicity).to_string();
        (text.len() + brackets.len()) as u64
    };
    let mut sides = [a, b].map(|side| side.iter().sorted_by_key(|(factor, _)| factor.degree()));
    let mut totals = [0, 0];
    loop {
        let behind = usize::from(totals[1] <= totals[0]);
        match sides[behind].next() {
            Some(power) => totals[behind] += length(power),
            None => return behind == 0,
        }
    }
}
