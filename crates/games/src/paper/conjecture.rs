//! A finite check, apart from the proof, that the first player's chance is not holonomic.

use cfinite::holonomic;
use cfinite_poly::Context;
use cfinite_poly::kernel::{Budget, Field, lift, sum_of_products_mod};

use crate::cost;
use crate::error::Result;

/// A search for recurrences Σ p_i(n)·w(n − i) = 0 of the first player's chance w(n), in the fair
/// race with the steps {1,−1} to the target n.
///
/// The terms are computed modulo a prime that divides none of their denominators. A rule over the
/// rationals scales to coprime integer coefficients, which would be a nonzero solution modulo that
/// prime. So where the system for an order and a degree has full rank, there is provably no rule.
///
/// # Examples
/// ```
/// use cfinite_games::paper::Conjecture;
///
/// let exclusion = Conjecture::new(40).search()?;
/// assert!(exclusion.excludes(4, 5) && !exclusion.excludes(6, 6));
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Conjecture {
    terms: usize,
    first_target: u64,
    context: Context,
}

impl Conjecture {
    /// A search on this many terms, from target 1.
    pub fn new(terms: usize) -> Self {
        Self { terms, first_target: 1, context: Context::new() }
    }

    /// Takes the terms from this target on, to rule out recurrences that start later. Those of
    /// order r are assumed to hold for n ≥ `first_target` + r.
    #[must_use]
    pub fn first_target(self, first_target: u64) -> Self {
        Self { first_target, ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// Finds the orders and degrees that the terms rule out.
    ///
    /// # Errors
    /// [`NoTerms`](cfinite::Error::NoTerms) for 0 terms; a limit.
    ///
    /// # Complexity
    /// O(N³ log N) word operations for N terms, and a gcd of degree n for each target n.
    pub fn search(&self) -> Result<Exclusion> {
        let (count, last) = (self.terms as f64, self.first_target as f64 + self.terms as f64);
        self.context.afford_integers(last, 64.0)?;
        self.context.admit(cost::conjecture(count, last))?;
        self.search_among(|field| {
            chances_mod(field, self.first_target as usize, self.terms, &self.context)
        })
    }

    /// Uses the first prime at which `residues` gives the terms.
    pub(super) fn search_among(
        &self,
        residues: impl Fn(Field) -> Result<Option<Vec<u64>>>,
    ) -> Result<Exclusion> {
        let mut index = 0;
        loop {
            let prime = lift::prime(index);
            if let Some(terms) = residues(Field::new(prime))? {
                let excluded = holonomic::excluded_with(terms, prime, &self.context)?;
                return Ok(Exclusion {
                    excluded,
                    prime,
                    terms: self.terms,
                    first_target: self.first_target,
                });
            }
            index += 1;
        }
    }
}

/// `count` chances from the target `first` on, unless the prime may divide a denominator.
///
/// The players are alike, so w = (1 + Σ P(X = k)²)/2. G is (x/2)^n/D_n, and a shift does not change
/// the sum. At target 0 the first player has won.
pub(super) fn chances_mod(
    field: Field,
    first: usize,
    count: usize,
    context: &Context,
) -> Result<Option<Vec<u64>>> {
    let half = field.modulus().div_ceil(2);
    let cycle = field.neg(field.mul(half, half));
    let (mut determinant, mut next) = (vec![1], vec![1, field.neg(half)]);
    let mut chances = Vec::with_capacity(count);
    for n in 0..first + count {
        context.report("racing modulo a prime", n as u64, Some((first + count) as u64))?;
        if n >= first {
            let function = (&[field.pow(half, n as u64)][..], &determinant[..]);
            let Some(tie) = sum_of_products_mod(field, function, function) else { return Ok(None) };
            chances.push(field.mul(half, field.add(1, tie)));
        }
        // Corollary 3.
        let mut after = [&next[..], &[0]].concat();
        field.add_scaled(&mut after[2..], &determinant, cycle);
        determinant = std::mem::replace(&mut next, after);
    }
    Ok(Some(chances))
}

/// The recurrences that a [`Conjecture`]'s terms rule out over the rationals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exclusion {
    excluded: Vec<(usize, usize)>,
    prime: u64,
    terms: usize,
    first_target: u64,
}

impl Exclusion {
    /// The maximal pairs (order, degree) that are ruled out, by rising order.
    pub fn excluded(&self) -> &[(usize, usize)] {
        &self.excluded
    }

    /// Whether every rule of at most this order and degree is ruled out.
    pub fn excludes(&self, order: usize, degree: usize) -> bool {
        self.excluded.iter().any(|&(r, d)| order <= r && degree <= d)
    }

    /// The prime of the computation.
    pub fn prime(&self) -> u64 {
        self.prime
    }

    /// How many terms were used.
    pub fn terms(&self) -> usize {
        self.terms
    }

    /// The target of the first term. A rule of order r is assumed to hold from r targets later.
    pub fn first_target(&self) -> u64 {
        self.first_target
    }
}
