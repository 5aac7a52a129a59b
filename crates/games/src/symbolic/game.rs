//! One player's rules, with open chances.

use std::collections::HashMap;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, QPoly};
use itertools::Itertools;

use super::domain::Domain;
use super::template::{Template, chances_of_law};
use crate::chain::Chain;
use crate::chain::costs::Costs;
use crate::chain::length::Length;
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::board::{Board, Floor, Overshoot};
use crate::rules::steps::Steps;

/// A board or a chain whose chances are polynomials in p, with its start and its costs.
///
/// With the feature `toml`, it is also read from game files, in which a chance may be written in p and
/// q. Its [`length`](Self::length) gives the figures.
///
/// # Examples
/// ```
/// use cfinite_games::symbolic::Game;
/// use cfinite_games::{QPoly, format_in_p};
///
/// let p = QPoly::x();
/// let moves = [("on", [("won", p.clone()), ("lost", p.clone()), ("on", 1 - 2 * &p)])];
/// let game = Game::chain(["won", "lost"], moves, "on")?;
/// assert_eq!(game.domain().to_string(), "0 < p < 1/2");
/// assert_eq!(format_in_p(&game.length()?.mean()?, Default::default()), "1/(2*p)");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// The rules at one value in the domain.
    pub(super) example: Rules,
    pub(crate) costs: Costs,
    pub(super) chances: Vec<QPoly>,
    /// The [laws](Rules::laws) of the rules, as places in `chances`.
    pub(super) laws: Vec<Vec<usize>>,
    domain: Domain,
}

impl Game {
    /// The pile game or plain board from 0 to `target`, with a `law` such as `1:p,-1:q`,
    /// `2:p^2,1:2pq,0:q^2` or `d6:p,reset:q`. Numeric chances are read too.
    ///
    /// # Errors
    /// Those of [`Steps::parse_with`]; [`Error::InvalidSteps`] if no p makes all chances positive.
    pub fn pile(law: &str, target: u64) -> Result<Self> {
        Self::pile_with(law, target, &Context::new())
    }

    /// [`pile`](Self::pile) under a context.
    pub fn pile_with(law: &str, target: u64, context: &Context) -> Result<Self> {
        let template =
            Template::new(law, chances_of_law(law).collect(), |_, error| error, context)?;
        let rules = |p: &BigRational| {
            let steps = Steps::parse_with(&template.at(p, context)?, context)?;
            Ok((Rules::Board(Board::new(steps, target), 0), Costs::new()))
        };
        Self::from_samples(&template.chances, rules, context)
    }

    /// The chain with these ends, and for each state its moves `(to, chance)`, played from `start`.
    ///
    /// # Errors
    /// Those of [`Chain::new`] and [`Chain::length`]; [`Error::InvalidSteps`] if no p makes all
    /// chances positive.
    pub fn chain<Row: IntoIterator<Item = (To, QPoly)>, To: Into<String>>(
        ends: impl IntoIterator<Item = impl Into<String>>,
        moves: impl IntoIterator<Item = (impl Into<String>, Row)>,
        start: &str,
    ) -> Result<Self> {
        let ends: Vec<String> = ends.into_iter().map_into().collect();
        let named = |row: Row| row.into_iter().map(|(to, chance)| (to.into(), chance)).collect();
        let moves: Vec<(String, Vec<(String, QPoly)>)> =
            moves.into_iter().map(|(state, row)| (state.into(), named(row))).collect();
        let rules = |p: &BigRational| {
            let mut rows = Vec::new();
            for (state, row) in &moves {
                let row = row.iter().map(|(to, chance)| Ok((to, chance.evaluate(p)?)));
                rows.push((state, row.collect::<Result<Vec<_>>>()?));
            }
            Ok((Rules::Chain(Chain::new(&ends, rows)?, String::new()), Costs::new()))
        };
        let chances = moves.iter().flat_map(|(_, row)| row).map(|(_, chance)| chance.clone());
        Self::from_samples(&chances.unique().collect_vec(), rules, &Context::new())?
            .with_start(start)
    }

    /// The game that has these `rules` at each p, whose chances are linear in the `written` ones.
    ///
    /// Sums that are 1 at more points than their degree are so for every p.
    pub(crate) fn from_samples(
        written: &[QPoly],
        rules: impl Fn(&BigRational) -> Result<(Rules, Costs)>,
        context: &Context,
    ) -> Result<Self> {
        let degree = written.iter().filter_map(QPoly::degree).max().unwrap_or(0);
        context.admit(cost::symbolic_rules(degree as f64, written.len() as f64))?;
        let domain = Domain::new(written, context)?;
        let points = (1..=degree + 1).map(|t| domain.sample(&BigInt::from(t))).collect_vec();
        let read =
            |p| rules(p).map_err(|error| if degree > 0 { naming_sample(error, p) } else { error });
        let (example, costs) = read(&points[0])?;
        let mut samples = vec![example.laws()];
        context.admit(cost::symbolic_rules(
            degree as f64,
            samples[0].iter().flatten().count() as f64,
        ))?;
        for p in &points[1..] {
            samples.push(read(p)?.0.laws());
        }
        let (mut chances, mut laws, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for (number, law) in samples[0].iter().enumerate() {
            let mut row = Vec::new();
            for entry in 0..law.len() {
                let values = samples.iter().map(|sample| &sample[number][entry]);
                let key = values.clone().cloned().map(Reduced).collect_vec();
                row.push(*places.entry(key).or_insert(chances.len()));
                if row[entry] == chances.len() {
                    chances.push(QPoly::interpolate_with(points.iter().zip(values), context)?);
                }
            }
            laws.push(row);
        }
        Ok(Self { example, costs, chances, laws, domain })
    }

    /// Sets the state, or the number of the square, on which play starts.
    ///
    /// # Errors
    /// [`Error::UnknownState`] if there is none of that name.
    pub fn with_start(mut self, name: &str) -> Result<Self> {
        match &mut self.example {
            Rules::Board(_, start) => {
                *start = name.parse().map_err(|_| Error::UnknownState(name.into()))?
            }
            Rules::Chain(chain, start) => *start = chain.place(name).map(|_| name.to_owned())?,
        }
        Ok(self)
    }

    /// Sets what a step past the target does.
    ///
    /// # Errors
    /// [`Error::InvalidChain`] if the game is a chain.
    pub fn with_overshoot(self, overshoot: Overshoot) -> Result<Self> {
        self.with_board(|board| board.with_overshoot(overshoot))
    }

    /// Sets what a step to 0 or below does, with the errors of [`with_overshoot`](Self::with_overshoot).
    pub fn with_floor(self, floor: Floor) -> Result<Self> {
        self.with_board(|board| board.with_floor(floor))
    }

    fn with_board(self, change: impl FnOnce(Board) -> Board) -> Result<Self> {
        match self.example {
            Rules::Board(board, start) => {
                Ok(Self { example: Rules::Board(change(board), start), ..self })
            }
            Rules::Chain(..) => {
                Err(Error::InvalidChain("only a board has a floor and a target".into()))
            }
        }
    }

    /// Sets what is paid in play.
    #[must_use]
    pub fn with_costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// The values of p for which the game's figures hold.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The length of the game at one value of p.
    ///
    /// # Errors
    /// [`Error::InvalidSteps`] outside the [`domain`](Self::domain); those of [`Board::length`].
    pub fn at(&self, p: impl IntoRational) -> Result<Length> {
        let context = Context::new();
        self.rules_at(&p.try_into_rational()?, &context)?.length(&context)
    }

    pub(crate) fn rules_at(&self, p: &BigRational, context: &Context) -> Result<Rules> {
        self.domain.check(p, context)?;
        let values: Vec<_> =
            self.chances.iter().map(|chance| chance.evaluate_with(p, context)).try_collect()?;
        let law = |places: &Vec<usize>| places.iter().map(|&place| values[place].clone()).collect();
        self.example.with_laws(self.laws.iter().map(law).collect(), context)
    }
}

/// Says at which value of p some chances have a wrong sum.
fn naming_sample(error: Error, p: &BigRational) -> Error {
    let place = format!(" at p = {}", rational::to_text(p));
    let placed = |cause: String| match cause.contains("the chances sum to") {
        true => cause.replacen(", not 1", &format!("{place}, not 1"), 1),
        false => cause,
    };
    match error {
        Error::ChanceSum(sum) => Error::ChanceSum(sum + &place),
        Error::InvalidChain(cause) => Error::InvalidChain(placed(cause)),
        Error::GameFile { line, cause } => Error::GameFile { line, cause: placed(cause) },
        _ => error,
    }
}
