//! The one relation finder: columns modulo a prime, the least relation, its lift and exact check.
//!
//! A relation's coefficients are numbers, or polynomials in a variable z, which is the index n for
//! a recurrence and x for power series. It is a list in which entry j·width + i is the coefficient
//! of z^j for column i. The relations that satisfy the first rows form a module over the polynomials,
//! and the interpolation-basis algorithm (Beckermann and Labahn) keeps a basis of lists that end at
//! different i. Hence nothing in the module is shorter than the shortest of them.
//!
//! A row is *predicted* if it is a combination of the rows above it, for then every relation that
//! fits those fits it too. The others went into finding the relation, and are no evidence for it.

mod module;
#[cfg(test)]
mod tests;

use cfinite_poly::kernel::{Field, fp, rational};
use cfinite_poly::{BigInt, BigRational, Context, Matrix};
pub use module::Module;

use crate::error::Result;

/// A basis of the relations that satisfy the rows so far.
pub struct Relations {
    field: Field,
    width: usize,
    /// A list that outgrows this is dropped: it cannot alter a shorter one.
    unknowns: usize,
    /// Sorted by length.
    basis: Vec<Vec<u64>>,
    /// From this entry on, each list has only its last.
    reach: usize,
    /// For each row, the length of the shortest relation that it broke.
    broken: Vec<usize>,
}

/// A relation among columns, modulo a prime.
pub struct Image {
    /// The unknowns with a nonzero coefficient, rising.
    pub support: Vec<usize>,
    /// The rows that the others predict, rising.
    pub predicted: Vec<usize>,
}

impl Relations {
    /// All relations among `width` columns, with up to so many `unknowns`.
    pub fn new(field: Field, width: usize, unknowns: usize) -> Self {
        let unit = |i: usize| {
            let mut list = vec![0; i + 1];
            list[i] = 1;
            list
        };
        let basis = (0..width.min(unknowns)).map(unit).collect();
        Self { field, width, unknowns, basis, reach: 0, broken: Vec::new() }
    }

    /// The relations with constant coefficients among equally long `columns`.
    pub fn of_columns(field: Field, columns: &[Vec<u64>]) -> Self {
        let mut relations = Self::new(field, columns.len(), columns.len());
        let mut factors = vec![0; columns.len()];
        for row in 0..columns.first().map_or(0, Vec::len) {
            factors.iter_mut().zip(columns).for_each(|(factor, column)| *factor = column[row]);
            relations.impose(&factors, 0);
        }
        relations
    }

    /// The relations among power `series` that hold below x^`rows`.
    pub fn of_series(field: Field, series: &[Vec<u64>], rows: usize, unknowns: usize) -> Self {
        let width = series.len();
        // From the highest power of x down, so that each row is a part of this.
        let mut table = Vec::with_capacity(rows * width + unknowns);
        (0..rows).rev().for_each(|power| table.extend(series.iter().map(|f| f[power])));
        table.resize(rows * width + unknowns, 0);
        let mut relations = Self::new(field, width, unknowns);
        (0..rows).rev().for_each(|later| relations.impose(&table[later * width..], 0));
        relations
    }

    /// How many factors the next row needs; none if no relation is left.
    pub fn longest(&self) -> Option<usize> {
        self.basis.last().map(Vec::len)
    }

    /// Keeps the relations that satisfy one more row, with these `factors` for the unknowns.
    /// Times z − `root`, any relation that satisfies the earlier rows must satisfy this one.
    pub fn impose(&mut self, factors: &[u64], root: u64) {
        let (field, reach) = (self.field, self.reach);
        let error = |list: &[u64]| match list.len() > reach {
            true => {
                let last = field.mul(list[list.len() - 1], factors[list.len() - 1]);
                field.add(field.dot(&list[..reach], factors), last)
            }
            false => field.dot(list, factors),
        };
        let mut errors = self.basis.iter().map(|list| error(list)).enumerate();
        let Some((first, own)) = errors.find(|&(_, error)| error != 0) else {
            return self.broken.push(usize::MAX);
        };
        let mut pivot = self.basis.remove(first);
        let length = pivot.len();
        self.reach = reach.max(length);
        pivot.resize(self.reach, 0);
        for list in &mut self.basis[first..] {
            let (weights, filled) = ([own, field.neg(error(list))], list.len().min(self.reach));
            if weights[1] != 0 {
                let (head, rest) = list.split_at_mut(filled);
                fp::combine_rows(field, head, &pivot[..filled], weights);
                rest.last_mut().into_iter().for_each(|last| *last = field.mul(*last, own));
            }
        }
        self.broken.push(length);
        if length + self.width <= self.unknowns {
            let mut raised = Vec::with_capacity(self.width + length);
            raised.resize(self.width, 0);
            raised.extend_from_slice(&pivot[..length]);
            if root != 0 {
                fp::combine_rows(
                    field,
                    &mut raised[..length],
                    &pivot[..length],
                    [1, field.neg(root)],
                );
            }
            self.reach = self.reach.max(raised.len());
            self.basis.insert(self.basis.partition_point(|list| list.len() < raised.len()), raised);
        }
    }

    /// The shortest relation that ends in 1, which is unique.
    pub fn into_shortest(self) -> Option<Vec<u64>> {
        self.basis.first().map(|list| fp::monic(self.field, list))
    }

    /// The shortest relation of the basis that involves a `wanted` unknown and some other.
    pub fn least(&self, wanted: impl Fn(usize) -> bool) -> Option<Image> {
        self.basis.iter().find_map(|list| {
            let support: Vec<usize> = (0..list.len()).filter(|&j| list[j] != 0).collect();
            let predicted = (0..self.broken.len()).filter(|&row| self.broken[row] > list.len());
            let is_wanted = support.len() > 1 && support.iter().any(|&j| wanted(j));
            is_wanted.then(|| Image { support, predicted: predicted.collect() })
        })
    }
}

/// The relation among the fewest first `columns` that involves a `wanted` one.
///
/// It looks at up to `most` columns that are not zero, so they may be endless.
pub fn least(
    field: Field,
    columns: impl Iterator<Item = Vec<u64>>,
    most: usize,
    wanted: impl Fn(usize) -> bool,
) -> Option<Image> {
    let nonzero = columns.enumerate().filter(|(_, column)| column.iter().any(|&entry| entry != 0));
    let (numbers, columns): (Vec<usize>, Vec<Vec<u64>>) = nonzero.take(most).unzip();
    let image = Relations::of_columns(field, &columns).least(|j| wanted(numbers[j]))?;
    Some(Image { support: image.support.iter().map(|&j| numbers[j]).collect(), ..image })
}

/// The coprime integers that make each of the `rows` sum to zero exactly, if they are unique.
pub fn lift(rows: Vec<Vec<BigRational>>, context: &Context) -> Result<Option<Vec<BigInt>>> {
    let kernel = Matrix::new(rows)?.kernel_with(context)?;
    // A vector of the kernel has a 1, so its numerators over one denominator are coprime.
    Ok(match &kernel[..] {
        [only] => Some(rational::over_common_denominator(only).0),
        _ => None,
    })
}
