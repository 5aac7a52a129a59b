//! `FirstTo`

use cfinite_cli::kernel::{Failure, Picture, Setup, charts};
use cfinite_games::Error;
use cfinite_games::first_to::{self, Quantity, WinBy};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::figures::{chart, preview};
use crate::arguments::{Chance, Whole};
use crate::fault::{Fault, OrRaise};
use crate::job::{Shared, Size, run};
use crate::results::{Dict, Object, report};
use crate::stored::storable;

#[derive(PartialEq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "this is no stored match")]
enum Match {
    Plain(first_to::FirstTo),
    WithLead(WinBy),
}

impl Size for Match {}

/// Asks either kind of match the same.
macro_rules! of_either {
    ($game:expr, $it:ident => $answer:expr) => {
        match $game {
            Match::Plain($it) => $answer,
            Match::WithLead($it) => $answer,
        }
    };
}

/// A match that ends when a player has won `target` rounds and leads by `win_by`.
///
/// The first player wins each round with `chance`. Its profit is its wins less the other's.
///
/// >>> FirstTo(4, 0.6).win_probability()
/// Fraction(11097, 15625)
/// >>> FirstTo(4, 0.6, win_by=2).with_score(3, 3).win_probability()
/// Fraction(9, 13)
#[pyclass(module = "cfinite", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct FirstTo(Shared<Match>);

storable!(FirstTo);

impl FirstTo {
    fn checked(py: Python<'_>, game: Result<Match, Error>) -> PyResult<Self> {
        game.map(Shared::new).map(Self).or_raise(py)
    }

    fn drawing(&self) -> impl FnOnce(&Setup) -> Result<Picture, Failure> + use<> {
        let game = self.0.clone();
        move |setup| {
            let summary = of_either!(&*game, it => it.summary_with(&setup.context))?;
            match &*game {
                Match::Plain(game) => charts::first_to(setup, game, &summary),
                Match::WithLead(game) => {
                    Ok(charts::win_by(game, &game.profit_law_with(&setup.context)?, &summary))
                }
            }
        }
    }
}

fn quantity_named(name: &str) -> Result<Quantity, Fault> {
    Ok(match name {
        "profit" => Quantity::Profit,
        "margin" => Quantity::Margin,
        "loser_wins" => Quantity::LoserWins,
        "rounds" => Quantity::Rounds,
        _ => {
            let known = "profit, margin, loser_wins and rounds";
            return Err(Fault::invalid(format!("`{name}` is no quantity: there are {known}")));
        }
    })
}

#[pymethods]
impl FirstTo {
    #[new]
    #[pyo3(signature = (target, chance, *, win_by = Whole(1)))]
    #[pyo3(text_signature = "(target, chance, *, win_by=1)")]
    fn new(
        py: Python<'_>,
        target: Whole<u64>,
        chance: Chance,
        win_by: Whole<u64>,
    ) -> PyResult<Self> {
        let chance = chance.value;
        run(py, chance.words(), move |_| match win_by.0 {
            1 => first_to::FirstTo::constant(target.0, chance).map(Match::Plain),
            lead => WinBy::new(target.0, lead, chance).map(Match::WithLead),
        })
        .map(|game| Self(Shared::new(game)))
    }

    /// A match whose rounds are drawn from Polya's urn, which starts with `first` and `second` balls
    /// of the players' colours. Each ball goes back with another like it.
    #[staticmethod]
    fn polya(
        py: Python<'_>,
        target: Whole<u64>,
        first: Whole<u64>,
        second: Whole<u64>,
    ) -> PyResult<Self> {
        Self::checked(py, first_to::FirstTo::polya(target.0, first.0, second.0).map(Match::Plain))
    }

    /// A match whose rounds are drawn without replacement from `target` balls of each colour.
    #[staticmethod]
    fn anti_ok_corral(py: Python<'_>, target: Whole<u64>) -> PyResult<Self> {
        Self::checked(py, first_to::FirstTo::anti_ok_corral(target.0).map(Match::Plain))
    }

    /// The same match once the players have won `first` and `second` rounds.
    fn with_score(&self, py: Python<'_>, first: Whole<u64>, second: Whole<u64>) -> PyResult<Self> {
        let game = match &*self.0 {
            Match::Plain(game) => game.clone().with_score(first.0, second.0).map(Match::Plain),
            Match::WithLead(game) => {
                game.clone().with_score(first.0, second.0).map(Match::WithLead)
            }
        };
        Self::checked(py, game)
    }

    /// The chance that the first player wins the match.
    fn win_probability<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, |game, context| match game {
            Match::Plain(game) => game.win_probability_with(context),
            Match::WithLead(game) => Ok(game.summary_with(context)?.win_probability().clone()),
        })
    }

    /// Each profit with which the match can end, and its chance.
    fn profit_law<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, |game, context| match game {
            Match::Plain(game) => game.law_with(Quantity::Profit, context).map(Dict),
            Match::WithLead(game) => game.profit_law_with(context).map(Dict),
        })
    }

    /// The moments up to `order` of a `quantity`: the "profit", the winner's "margin", the
    /// "loser_wins" or the "rounds".
    fn moments<'py>(
        &self,
        py: Python<'py>,
        quantity: &str,
        order: Whole<usize>,
    ) -> PyResult<Object<'py>> {
        let (game, quantity) = (self.0.clone(), quantity_named(quantity).or_raise(py)?);
        let found = run(
            py,
            game.words,
            move |context| of_either!(&*game, it => it.moments_with(quantity, order.0, context)),
        )?;
        report!(py, "Moments", found.chance().clone(), found.raw(), found.central())
    }

    /// A chart of the law of the profit.
    fn plot<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        chart(py, self.drawing())
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        preview(py, self.drawing())
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, |game| of_either!(game, it => format!("<FirstTo: {it}>")))
    }
}
