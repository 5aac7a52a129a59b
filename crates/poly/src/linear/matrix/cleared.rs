//! From fractions to a ring.

use std::borrow::Cow;

use itertools::Itertools;

use super::ring::Ring;
use super::{Entry, Matrix};
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;

/// A matrix whose rows have each been multiplied by their least common denominator.
pub struct Cleared<'a, R: Ring> {
    pub matrix: Cow<'a, Matrix<R>>,
    /// Those denominators; `None` for a matrix over a ring.
    pub scales: Option<Vec<R>>,
}

impl<'a, R: Ring> Cleared<'a, R> {
    pub fn of<T: Entry<Whole = R>>(matrix: &'a Matrix<T>, context: &Context) -> Result<Self> {
        if let Some(whole) = T::as_whole(matrix) {
            return Ok(Self { matrix: Cow::Borrowed(whole), scales: None });
        }
        let (mut scales, mut spent) = (Vec::new(), Cost::default());
        for i in 0..matrix.size() {
            let denominators = matrix.row(i).filter_map(|(_, value)| value.parts().1);
            let scale = denominators.fold(R::unit(), |scale, next| scale.common_multiple(next));
            let (degree, bits) = scale.extent();
            spent = spent + cost::clearing(matrix.places(i).len(), degree, bits);
            context.admit(spent)?;
            scales.push(scale);
        }
        let whole = matrix.map(|i, _, value| match value.parts() {
            (numerator, Some(denominator)) => numerator.times(&scales[i].over(denominator)),
            (numerator, None) => numerator.clone(),
        });
        Ok(Self { matrix: Cow::Owned(whole), scales: Some(scales) })
    }

    /// The factor by which a row has grown.
    pub fn scale(&self, row: usize) -> R {
        self.scales.as_ref().map_or_else(R::unit, |scales| scales[row].clone())
    }

    /// The factor by which the determinant has grown, if there were denominators.
    pub fn total_scale(&self) -> Option<R> {
        self.scales.iter().flatten().cloned().tree_reduce(|a, b| a.times(&b))
    }
}
