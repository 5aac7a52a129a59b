//! The three kinds of sequence, as one type.

use std::borrow::Cow;

use cfinite::holonomic::Holonomic;
use cfinite::{BigInt, BigRational, CFinite, CFiniteMod, Context, Error};
use itertools::Itertools;

use crate::fault::Fault;
use crate::job::{Shared, Size};

#[derive(Clone)]
pub enum Rule {
    CFinite(Shared<CFinite>),
    Holonomic(Shared<Holonomic>),
    Modular(Shared<CFiniteMod>),
}

/// Asks a rule of any kind the same.
macro_rules! of_any {
    ($rule:expr, $it:ident => $answer:expr) => {
        match $rule {
            Rule::CFinite($it) => $answer,
            Rule::Holonomic($it) => $answer,
            Rule::Modular($it) => $answer,
        }
    };
}
pub(super) use of_any;

/// Makes a new sequence in the same way from either exact kind.
macro_rules! of_exact {
    ($rule:expr, $it:ident => $answer:expr) => {
        match $rule {
            Rule::CFinite($it) => Ok(Rule::from($answer)),
            Rule::Holonomic($it) => Ok(Rule::from($answer)),
            Rule::Modular(_) => Err(Rule::needs_exact()),
        }
    };
}
pub(super) use of_exact;

impl Size for CFinite {
    fn words(&self) -> usize {
        self.generating_function().words()
    }
}

impl Size for Holonomic {
    fn words(&self) -> usize {
        self.coefficients().words() + self.initial().words()
    }
}

impl Size for CFiniteMod {
    fn words(&self) -> usize {
        let (numerator, denominator) = self.generating_function();
        (numerator.coefficients().len() + denominator.coefficients().len()) * self.modulus().words()
    }
}

macro_rules! rule_from {
    ($($variant:ident $type:ty),*) => {$(
        impl From<$type> for Rule {
            fn from(sequence: $type) -> Self {
                Self::$variant(Shared::new(sequence))
            }
        }
    )*};
}

rule_from!(CFinite CFinite, Holonomic Holonomic, Modular CFiniteMod);

impl Rule {
    pub fn needs_exact() -> Fault {
        Fault::invalid("this needs an exact sequence, not one of residues: apply % last")
    }

    pub fn offset(&self) -> i64 {
        of_any!(self, it => it.offset())
    }

    pub fn words(&self) -> usize {
        of_any!(self, it => it.words)
    }

    pub fn holonomic(&self) -> Result<Cow<'_, Holonomic>, Fault> {
        match self {
            Self::CFinite(sequence) => Ok(Cow::Owned(Holonomic::from(&**sequence))),
            Self::Holonomic(sequence) => Ok(Cow::Borrowed(sequence)),
            Self::Modular(_) => Err(Self::needs_exact()),
        }
    }

    pub fn with_offset(&self, offset: i64) -> Result<Self, Error> {
        Ok(match self {
            Self::CFinite(sequence) => (**sequence).clone().with_offset(offset).into(),
            Self::Holonomic(sequence) => sequence.with_offset(offset)?.into(),
            Self::Modular(sequence) => (**sequence).clone().with_offset(offset).into(),
        })
    }

    /// The size of the job of listing terms: they grow by up to a few bits for each word of the rule.
    pub fn words_of_terms(&self, from: &BigInt, count: usize) -> usize {
        let distance = usize::try_from((from - self.offset()).magnitude()).unwrap_or(usize::MAX);
        let term = self.words().saturating_mul(distance.saturating_add(count) / 32 + 1);
        term.saturating_mul(count / 8 + 1)
    }

    pub fn terms(
        &self,
        from: &BigInt,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>, Fault> {
        Ok(match self {
            Self::CFinite(sequence) => sequence.terms_with(word(from)?, count, context)?,
            Self::Holonomic(sequence) => sequence.terms_with(word(from)?, count, context)?,
            Self::Modular(it) => {
                it.terms_with(from, count, context)?.into_iter().map_into().collect()
            }
        })
    }

    pub fn terms_mod(
        &self,
        from: &BigInt,
        count: usize,
        modulus: &BigInt,
        context: &Context,
    ) -> Result<Vec<BigInt>, Fault> {
        Ok(match self {
            Self::CFinite(it) => it.terms_mod_with(from, count, modulus, context)?,
            Self::Holonomic(it) => it.terms_mod_with(word(from)?, count, modulus, context)?,
            Self::Modular(_) => return Err(Self::needs_exact()),
        })
    }
}

pub fn word(index: &BigInt) -> Result<i64, Fault> {
    let advice = "only the residues `s % m` of a C-finite sequence take an index of any size";
    i64::try_from(index).map_err(|_| Fault::from(Error::IndexOverflow).advising(true, advice))
}
