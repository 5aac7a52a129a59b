//! Small games solved by elimination, which uses none of the paper's recurrences.

use std::fmt::{self, Display};

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigInt, BigRational, Context, Matrix, ZPoly};

use super::claim::{Value, evaluate, number};
use crate::chain::length::Length;
use crate::error::Result;
use crate::pile::PileGame;
use crate::rules::steps::Steps;

/// The chances p at which statements about a general p are compared.
pub(super) const CHANCES: [(u8, u8); 3] = [(1, 2), (1, 3), (3, 5)];
pub(super) const FAIR: (u8, u8) = CHANCES[0];

/// The steps `rise` with chance p and −`fall` with chance q.
#[derive(Clone, Debug)]
pub(super) struct Coin<'a> {
    pub rise: usize,
    pub fall: usize,
    pub p: BigRational,
    pub q: BigRational,
    pub context: &'a Context,
}

impl<'a> Coin<'a> {
    pub fn new(rise: usize, fall: usize, (above, below): (u8, u8), context: &'a Context) -> Self {
        let [p, q] = [above, below - above].map(|part| rational::ratio(part.into(), below.into()));
        Self { rise, fall, p, q, context }
    }

    pub fn steps(&self) -> Result<Steps> {
        Steps::new([(self.rise as i64, &self.p), (-(self.fall as i64), &self.q)])
    }

    pub fn game(&self, n: usize) -> Result<PileGame> {
        PileGame::new(self.steps()?, n as u64)
    }

    pub fn length(&self, n: usize, s: usize) -> Result<Length> {
        self.game(n)?.length_with(s as u64, self.context)
    }

    /// E\[X^`order`\].
    pub fn moment(&self, n: usize, s: usize, order: usize) -> Result<Value> {
        Ok(number(&self.length(n, s)?.moments_with(order, self.context)?.raw()[order]))
    }

    /// The parts of G that end on n and on n + 1.
    pub fn split(&self, n: usize, s: usize) -> Result<[Value; 2]> {
        let ends = self.length(n, s)?.outcome_generating_functions_with(self.context)?;
        let on = |pile: usize| ends.iter().find(|(name, _)| *name == pile.to_string());
        Ok([n, n + 1].map(|pile| on(pile).map(|(_, f)| f.clone()).unwrap_or_default()))
    }

    /// A formula in p, q, x and the bound letters.
    pub fn evaluate(&self, formula: &str, bindings: &[(char, &dyn Display)]) -> Result<Value> {
        evaluate(formula, &[bindings, &[('p', &self.p), ('q', &self.q)]].concat())
    }

    pub fn at(&self, n: usize, s: usize) -> String {
        format!("{self}, n = {n}, s = {s}")
    }

    /// The games with every target up to `last`.
    pub fn solve(&self, last: usize) -> Result<Solved> {
        let (mut functions, mut determinants) = (vec![Vec::new()], vec![Value::one()]);
        let turn = |chance: &BigRational| ZPoly::x().scale(chance.numer());
        for n in 1..=last {
            let mut rows = vec![vec![ZPoly::zero(); n]; n];
            let mut right = vec![ZPoly::zero(); n];
            for (s, row) in rows.iter_mut().enumerate() {
                row[s] = ZPoly::constant(self.p.denom());
                let below = s.saturating_sub(self.fall);
                row[below] = &row[below] - turn(&self.q);
                match row.get_mut(s + self.rise) {
                    Some(entry) => *entry = -turn(&self.p),
                    None => right[s] = turn(&self.p),
                }
            }
            let (above, below) = Matrix::from_rows(rows)?.solve_with(&right, self.context)?;
            let over = |f: ZPoly| Value::from(f) / Value::from(below.clone());
            functions.push(above.into_iter().map(over).collect());
            let scale: &BigInt = below.coefficient(0);
            determinants.push(Value::from(below.clone()) / number(scale));
        }
        Ok(Solved { functions, determinants })
    }
}

impl Display for Coin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "steps {{{},-{}}}, p = {}", self.rise, self.fall, self.p)
    }
}

pub(super) struct Solved {
    functions: Vec<Vec<Value>>,
    determinants: Vec<Value>,
}

impl Solved {
    /// G_{n,s}.
    pub fn g(&self, n: usize, s: usize) -> Value {
        self.functions[n].get(s).cloned().unwrap_or_else(Value::one)
    }

    /// D_n = det(I − xP).
    pub fn d(&self, n: usize) -> Value {
        self.determinants[n].clone()
    }
}

/// Every (n, s) with s ≤ n ≤ `last`.
pub(super) fn targets_and_starts(last: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..=last).flat_map(|n| (0..=n).map(move |s| (n, s)))
}
