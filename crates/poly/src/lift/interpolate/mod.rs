//! Exact results in a parameter, from exact results at its whole values 1, 2, 3, …
//!
//! A job supplies its solution at a point, and either a proved bound on the degree of the result or
//! an exact check of it.

mod fraction;
mod polynomial;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigInt;
use num_rational::BigRational;
use rayon::prelude::*;

use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Limit};
use crate::base::tuning::PARALLEL_MIN_POINTS;
use crate::rings::bipoly::BiPoly;
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// A rank and values, or `None` for a point that is of no use.
///
/// Only samples of the highest rank seen are kept, and samples of equal rank must have equally many
/// values. A point is unlucky if it does not give the highest rank there is.
pub type Sample<R> = Option<(R, Vec<BigRational>)>;

/// Evaluates, solves and interpolates. The job itself admits the cost of its solutions.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    task: &'static str,
    context: &'a Context,
}

impl<'a> Sampler<'a> {
    /// For a job that the observer hears of as `task`.
    pub fn new(task: &'static str, context: &'a Context) -> Self {
        Self { task, context }
    }

    /// The polynomials that `solve` gives at each point. Their coefficients are proved to be
    /// polynomials in the point, of at most this `degree`.
    pub fn polynomials<const N: usize, E: From<Error> + Send>(
        &self,
        degree: usize,
        solve: impl Fn(&BigInt) -> Result<[ZPoly; N], E> + Sync,
    ) -> Result<[BiPoly; N], E> {
        self.context.check(Limit::Degree, degree as f64)?;
        let samples = self.each(0..degree + 1, |k| solve(&point(k)))?;
        let mut results = std::array::from_fn(|_| BiPoly::default());
        for (part, result) in results.iter_mut().enumerate() {
            let values = || samples.iter().map(|sample| &sample[part]);
            let length = values().map(ZPoly::length).max().unwrap_or(0);
            let bits = values().map(ZPoly::height).max().unwrap_or(0);
            let column = cost::differences(samples.len() as f64, bits as f64);
            self.context.admit(column * length as f64)?;
            let coefficient = |power: usize| {
                let column = values().map(|f| f.coefficient(power).clone());
                Ok::<_, Error>(polynomial::through(column.collect()))
            };
            let interpolating = Self::new("interpolating", self.context);
            *result = interpolating.each(0..length, coefficient)?.into_iter().collect();
        }
        Ok(results)
    }

    /// The rational functions whose values `solve` gives, at all but finitely many points. Their
    /// numerators and denominators are proved to have at most this `degree`.
    pub fn fractions<E: From<Error> + Send>(
        &self,
        degree: usize,
        solve: impl Fn(&BigInt) -> Result<Option<Vec<BigRational>>, E> + Sync,
    ) -> Result<Vec<RationalFunction>, E> {
        self.context.check(Limit::Degree, degree as f64)?;
        let solve = |point: &BigInt| Ok(solve(point)?.map(|values| ((), values)));
        // If a/b and c/d agree at more points than the degree of a·d − b·c, they are equal.
        let check = |(): &(), found: Vec<RationalFunction>, points: usize| {
            let parts = found.iter().flat_map(|f| <[_; 2]>::from(f.integer_parts()));
            let longest = parts.map(ZPoly::length).max().unwrap_or(0);
            Ok((degree + longest <= points).then_some(found))
        };
        let found = self.by_check::<_, _, E>(degree + 2..usize::MAX, solve, check)?;
        Ok(found.expect("only a limit ends the search"))
    }

    /// Offers `check` rational functions with the values that `solve` gives, and the number of
    /// points at which they have them. The points tried rise from the start of `counts` to its end,
    /// and the result is `None` if nothing is accepted by then.
    ///
    /// The true functions are offered once the lucky points outnumber twice the sum of the degrees
    /// of any one's two parts, and mostly as soon as they pass that sum by 2.
    pub fn by_check<R: Ord + Send, T, E: From<Error> + Send>(
        &self,
        counts: Range<usize>,
        solve: impl Fn(&BigInt) -> Result<Sample<R>, E> + Sync,
        mut check: impl FnMut(&R, Vec<RationalFunction>, usize) -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        let (mut best, mut points, mut rows) = (None, Vec::new(), Vec::new());
        let mut fresh = 0..counts.start;
        while !fresh.is_empty() {
            let outputs = rows.first().map_or(1, Vec::len);
            self.context.admit(cost::rational_interpolations(outputs as f64, fresh.end as f64))?;
            for (k, sample) in fresh.clone().zip(self.each(fresh.clone(), |k| solve(&point(k)))?) {
                let Some((rank, values)) = sample else { continue };
                match Some(&rank).cmp(&best.as_ref()) {
                    Ordering::Less => continue,
                    Ordering::Equal => {}
                    Ordering::Greater => (best, points, rows) = (Some(rank), vec![], vec![]),
                }
                points.push(k as u64 + 1);
                rows.push(values);
            }
            if let Some(rank) = &best
                && let Some(found) = self.fit(&points, &rows)?
                && let Some(result) = check(rank, found, points.len())?
            {
                return Ok(Some(result));
            }
            fresh = fresh.end..counts.end.min(fresh.end + fresh.end / 3 + 2);
        }
        Ok(None)
    }

    /// A function for each column of `rows`, unless one of them needs more points.
    fn fit(
        &self,
        points: &[u64],
        rows: &[Vec<BigRational>],
    ) -> Result<Option<Vec<RationalFunction>>, Error> {
        let column = |k: usize| rows.iter().map(|row| &row[k]).collect::<Vec<_>>();
        let columns: Vec<_> = (0..rows[0].len()).map(column).collect();
        if columns.iter().rev().any(|values| fraction::is_hopeless(points, values)) {
            return Ok(None);
        }
        let fit = |k: usize| fraction::through(points, &columns[k], self.context);
        let found = Self::new("interpolating", self.context).each(0..columns.len(), fit)?;
        Ok(found.into_iter().collect())
    }

    fn each<T: Send, E: From<Error> + Send>(
        &self,
        places: Range<usize>,
        job: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let done = AtomicUsize::new(places.start);
        let job = |place: usize| {
            let before = done.fetch_add(1, Relaxed);
            self.context.report(self.task, before as u64, Some(places.end as u64))?;
            job(place)
        };
        if places.len() < PARALLEL_MIN_POINTS {
            return places.clone().map(job).collect();
        }
        self.context.report(self.task, places.start as u64, Some(places.end as u64))?;
        places.clone().into_par_iter().map(job).collect()
    }
}

fn point(place: usize) -> BigInt {
    BigInt::from(place + 1)
}
