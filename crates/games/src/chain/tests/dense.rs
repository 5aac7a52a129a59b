//! The oracle: textbook equations on whole matrices of fractions.

use cfinite_poly::BigRational;
use itertools::Itertools;
use num_integer::binomial;
use num_traits::{One, Zero};

use super::Sample;

type Fractions = Vec<BigRational>;

/// A solution of rows that end with their right sides, with 0 for each free unknown.
fn solve(mut rows: Vec<Fractions>) -> Fractions {
    let (unknowns, mut pivots) = (rows[0].len() - 1, Vec::new());
    for column in 0..unknowns {
        let next = pivots.len();
        let Some(found) = (next..rows.len()).find(|&row| !rows[row][column].is_zero()) else {
            continue;
        };
        rows.swap(next, found);
        let pivot = rows[next].iter().map(|entry| entry / &rows[next][column]).collect_vec();
        for row in rows.iter_mut().filter(|row| !row[column].is_zero()) {
            *row = row.iter().zip(&pivot).map(|(entry, p)| entry - p * &row[column]).collect();
        }
        rows[next] = pivot;
        pivots.push(column);
    }
    assert!(rows[pivots.len()..].iter().all(|row| row[unknowns].is_zero()));
    let value =
        |column| pivots.iter().position(|&p| p == column).map(|row| rows[row][unknowns].clone());
    (0..unknowns).map(|column| value(column).unwrap_or_default()).collect()
}

fn indicator(holds: bool) -> BigRational {
    BigRational::from_integer(u8::from(holds).into())
}

impl Sample {
    pub fn places(&self) -> usize {
        self.matrix[0].len()
    }

    /// An end stays put.
    fn chance(&self, from: usize, to: usize) -> BigRational {
        self.matrix.get(from).map_or_else(|| indicator(from == to), |row| row[to].clone())
    }

    fn reached(&self, from: usize) -> Vec<usize> {
        let mut reached = vec![from];
        for index in 0.. {
            let Some(&place) = reached.get(index) else { break };
            let new = (0..self.places())
                .filter(|to| !self.chance(place, *to).is_zero() && !reached.contains(to));
            reached.extend(new.collect_vec());
        }
        reached
    }

    /// The v with v = right + P·v on the states that are `kept`, and v = right on other places.
    fn values(
        &self,
        kept: impl Fn(usize) -> bool,
        right: impl Fn(usize) -> BigRational,
    ) -> Fractions {
        let row = |from| {
            let entry = |to| indicator(from == to) - self.chance(from, to) * indicator(kept(from));
            (0..self.places()).map(entry).chain([right(from)]).collect()
        };
        solve((0..self.places()).map(row).collect())
    }

    /// Σ c^r·P(play ends at one of the `ends` with the total c) for r = 0, 1, 2, 3, where `paid`
    /// gives the cost of a move and `final_cost` that of an end.
    pub fn sums(
        &self,
        ends: &[usize],
        paid: impl Fn(usize, usize) -> BigRational,
        final_cost: impl Fn(usize) -> BigRational,
    ) -> Fractions {
        let leads =
            |from| from < self.matrix.len() && self.reached(from).iter().any(|p| ends.contains(p));
        let leads = (0..self.places()).map(leads).collect_vec();
        let mut found: Vec<Fractions> = Vec::new();
        for r in 0..4 {
            let right = |from: usize| match leads[from] {
                false if ends.contains(&from) => final_cost(from).pow(r),
                false => BigRational::zero(),
                true => {
                    let term = |((i, lower), to): ((i32, &Fractions), usize)| {
                        let ways = BigRational::from_integer(binomial(r, i).into());
                        ways * self.chance(from, to) * paid(from, to).pow(r - i) * &lower[to]
                    };
                    (0..).zip(&found).cartesian_product(0..self.places()).map(term).sum()
                }
            };
            found.push(self.values(|from| leads[from], right));
        }
        found.iter().map(|values| values[self.start].clone()).collect()
    }

    pub fn visits(&self, state: usize) -> Option<BigRational> {
        let is_transient =
            |from| self.reached(from).iter().any(|&to| !self.reached(to).contains(&from));
        if !self.reached(self.start).contains(&state) {
            return Some(BigRational::zero());
        }
        let transient = (0..self.places()).map(is_transient).collect_vec();
        transient[state].then(|| {
            self.values(|s| transient[s], |s| indicator(s == state)).swap_remove(self.start)
        })
    }

    /// The π with π·(I − P) = 0 and π + h·(I − P) = start for some h, which is unique.
    pub fn long_run(&self) -> Fractions {
        let all = || 0..self.places();
        let column = |to| all().map(move |from| indicator(from == to) - self.chance(from, to));
        let balance = |to| {
            column(to).chain(all().map(|_| BigRational::zero())).chain([Zero::zero()]).collect()
        };
        let origin = |to| {
            all()
                .map(|from| indicator(from == to))
                .chain(column(to))
                .chain([indicator(to == self.start)])
                .collect()
        };
        let mut shares = solve(all().map(balance).chain(all().map(origin)).collect());
        shares.truncate(self.places());
        assert!(shares.iter().sum::<BigRational>().is_one());
        shares
    }
}
