//! Functions of y with square roots.

use std::collections::BTreeMap;

use cfinite_poly::kernel::afford_combining;
use cfinite_poly::{Context, RationalFunction};

use crate::error::Result;

/// Σ c·Π √δ_k over sets of k, as a map from each set's bits to its c, which is not zero.
///
/// The roots are taken to be independent. So what is rational here is so for any choice of signs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Radical(BTreeMap<u32, RationalFunction>);

impl From<RationalFunction> for Radical {
    fn from(value: RationalFunction) -> Self {
        Self((!value.is_zero()).then_some((0, value)).into_iter().collect())
    }
}

impl Radical {
    /// The square root of the radicand with this number.
    pub fn root(number: usize) -> Self {
        Self([(1 << number, RationalFunction::one())].into())
    }

    pub fn as_rational(&self) -> Option<RationalFunction> {
        self.0.keys().all(|&set| set == 0).then(|| self.0.get(&0).cloned().unwrap_or_default())
    }

    /// The negative for no `root`, and else the conjugate in it.
    pub fn negated(&self, root: Option<usize>) -> Self {
        let flips = |set: u32| root.is_none_or(|root| set >> root & 1 == 1);
        Self(
            self.0.iter().map(|(&set, c)| (set, if flips(set) { -c } else { c.clone() })).collect(),
        )
    }

    pub fn add(mut self, other: &Self, context: &Context) -> Result<Self> {
        for (&set, c) in &other.0 {
            let own = self.0.entry(set).or_default();
            afford_combining(own, c, context)?;
            *own = &*own + c;
        }
        self.0.retain(|_, c| !c.is_zero());
        Ok(self)
    }

    pub fn mul(
        &self,
        other: &Self,
        radicands: &[RationalFunction],
        context: &Context,
    ) -> Result<Self> {
        let mut sum = Self::default();
        for ((&first, a), (&second, b)) in itertools::iproduct!(&self.0, &other.0) {
            afford_combining(a, b, context)?;
            let squared =
                radicands.iter().enumerate().filter(|(k, _)| (first & second) >> k & 1 == 1);
            let product = squared.fold(a * b, |product, (_, radicand)| product * radicand);
            sum = sum.add(&Self([(first ^ second, product)].into()), context)?;
        }
        Ok(sum)
    }

    /// A cofactor and a rational norm, of which the first over the second is the reciprocal.
    pub fn rationalised(
        &self,
        radicands: &[RationalFunction],
        context: &Context,
    ) -> Result<(Self, RationalFunction)> {
        let (mut cofactor, mut norm) = (Self::from(RationalFunction::one()), self.clone());
        for root in 0..radicands.len() {
            let conjugate = norm.negated(Some(root));
            if conjugate != norm {
                cofactor = cofactor.mul(&conjugate, radicands, context)?;
                norm = norm.mul(&conjugate, radicands, context)?;
            }
        }
        Ok((cofactor, norm.as_rational().expect("each root has met its conjugate")))
    }
}
