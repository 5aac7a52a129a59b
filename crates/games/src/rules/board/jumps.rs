//! How often each jump is taken.

use std::collections::{BTreeMap, HashMap};

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, Context, Interval};

use super::Board;
use crate::chain::figure::made_of_figures;
use crate::chain::length::Length;
use crate::error::Result;

/// How often a game takes the jumps of a board, on average. A count is none if it is infinite, and
/// a jump to its own square does not count.
#[derive(Clone, Debug)]
pub struct JumpsTaken<Number = BigRational> {
    by_square: Vec<(u64, Option<Number>)>,
    forward: Option<Number>,
    back: Option<Number>,
}

made_of_figures!(JumpsTaken { by_square, forward, back });

impl<Number> JumpsTaken<Number> {
    /// Each square that has a jump, in rising order, with its count.
    pub fn by_square(&self) -> &[(u64, Option<Number>)] {
        &self.by_square
    }

    /// The jumps to a higher square: ladders.
    pub fn forward(&self) -> Option<&Number> {
        self.forward.as_ref()
    }

    /// The jumps to a lower square: chutes.
    pub fn back(&self) -> Option<&Number> {
        self.back.as_ref()
    }

    /// Replaces each finite count, always in the same order.
    pub(crate) fn map<Other>(self, mut f: impl FnMut(Number) -> Other) -> JumpsTaken<Other> {
        let by_square = self.by_square.into_iter().map(|(from, count)| (from, count.map(&mut f)));
        JumpsTaken {
            by_square: by_square.collect(),
            forward: self.forward.map(&mut f),
            back: self.back.map(f),
        }
    }
}

impl Board {
    /// How often a game from `start` takes the jumps.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::{Board, Steps};
    ///
    /// let board = Board::new(Steps::dice(1, 2)?, 2).with_jumps([(1, 0)])?;
    /// assert_eq!(board.jumps_taken(0)?.back(), Some(&"1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`length`](Self::length) and [`Length::visits`], whose cost it has.
    pub fn jumps_taken(&self, start: u64) -> Result<JumpsTaken> {
        self.jumps_taken_with(start, &Context::new())
    }

    /// [`jumps_taken`](Self::jumps_taken) under a context.
    pub fn jumps_taken_with(&self, start: u64, context: &Context) -> Result<JumpsTaken> {
        let visits = |length: &Length| length.visits_with(context);
        self.count_jumps(start, visits, |terms| Ok(weighted_sum(terms, |it| it)), context)
    }

    /// [`jumps_taken`](Self::jumps_taken) as intervals that fix `digits` significant digits.
    pub fn certified_jumps_taken(&self, start: u64, digits: usize) -> Result<JumpsTaken<Interval>> {
        self.certified_jumps_taken_with(start, digits, &Context::new())
    }

    /// [`certified_jumps_taken`](Self::certified_jumps_taken) under a context.
    pub fn certified_jumps_taken_with(
        &self,
        start: u64,
        digits: usize,
        context: &Context,
    ) -> Result<JumpsTaken<Interval>> {
        // A sum keeps the relative width, which may be worth one digit less after another first.
        let visits =
            |length: &Length| length.certified_with(digits.saturating_add(1), context).visits();
        let sum = |terms: &[(&Interval, BigRational)]| {
            let [low, high] = [Interval::low, Interval::high].map(|end| weighted_sum(terms, end));
            Ok(Interval::new(low, high)?)
        };
        self.count_jumps(start, visits, sum, context)
    }

    /// Sums, over the squares, the turns begun there times the jumps in such a turn.
    fn count_jumps<Number>(
        &self,
        start: u64,
        visits: impl Fn(&Length) -> Result<Vec<(String, Option<Number>)>>,
        sum: impl Fn(&[(&Number, BigRational)]) -> Result<Number>,
        context: &Context,
    ) -> Result<JumpsTaken<Number>> {
        // A lost turn takes no jump, and without those each square is one state.
        let mut layout = Self { skips: BTreeMap::new(), ..self.clone() }.layout(start, context)?;
        let mut rates = BTreeMap::<u64, Vec<_>>::new();
        for ((from, to), turns) in std::mem::take(&mut layout.jumps) {
            rates.entry(from).or_default().extend(turns.into_iter().map(|(state, weight)| {
                let total = layout.rows[state].iter().map(|(_, weight)| weight).sum();
                let origin = layout.states[state].0.to_string();
                Rate { origin, is_forward: to > from, per_turn: rational::ratio(weight, total) }
            }));
        }
        let visits: HashMap<_, _> = match rates.is_empty() {
            true => HashMap::new(),
            false => visits(&layout.into_chain().into())?.into_iter().collect(),
        };
        let count = |rates: &mut dyn Iterator<Item = &Rate>| {
            let term = |rate: &Rate| Some((visits[&rate.origin].as_ref()?, rate.per_turn.clone()));
            rates.map(term).collect::<Option<Vec<_>>>().map(|terms| sum(&terms)).transpose()
        };
        let of_square =
            |from: &u64| Ok((*from, count(&mut rates.get(from).into_iter().flatten())?));
        let all = || rates.values().flatten();
        Ok(JumpsTaken {
            by_square: self.jumps.keys().map(of_square).collect::<Result<_>>()?,
            forward: count(&mut all().filter(|rate| rate.is_forward))?,
            back: count(&mut all().filter(|rate| !rate.is_forward))?,
        })
    }
}

/// How often a turn from the square `origin` takes a jump.
struct Rate {
    origin: String,
    is_forward: bool,
    per_turn: BigRational,
}

fn weighted_sum<Number>(
    terms: &[(&Number, BigRational)],
    value: impl Fn(&Number) -> &BigRational,
) -> BigRational {
    let products = terms.iter().map(|(number, weight)| rational::mul(value(number), weight));
    products.fold(BigRational::default(), |sum, term| rational::add(&sum, &term))
}
