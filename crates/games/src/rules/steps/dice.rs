//! Throws of dice as players write them: `d6+3`, `d6-d6`, `4d6kh3`.

use cfinite_poly::kernel::{Budget, Cost, integer};
use cfinite_poly::{BigInt, Context, Limit, ZPoly};
use num_integer::IterBinomial;

use super::{Step, Steps};
use crate::cost;
use crate::error::{Error, Result};

/// A sum of pools of dice and a constant.
pub(super) struct Throw {
    pools: Vec<Pool>,
    /// The least sum.
    lowest: i64,
}

/// `count` dice with the faces 1 to `faces`, of which `kept` are added up and taken `factor` times.
#[derive(Clone, Copy)]
struct Pool {
    count: u64,
    faces: u64,
    kept: u64,
    keeps_lowest: bool,
    factor: i128,
}

impl Throw {
    /// The sum of `count` dice, each with the faces 1 to `faces`.
    pub fn of_dice(count: u64, faces: u64) -> Result<Self> {
        Self::new(vec![Pool::new(count, faces)], 0).map_err(|why| Error::InvalidSteps(why.into()))
    }

    /// One of the numbers from `first` to `last`, which is not less.
    pub fn of_range(first: i64, last: i64) -> Self {
        Self { pools: vec![Pool::new(1, last.abs_diff(first).saturating_add(1))], lowest: first }
    }

    /// The throw that `text` spells, if it spells one.
    pub fn read(text: &str) -> Result<Option<Self>> {
        if !text.contains(['d', 'D']) {
            return Ok(None);
        }
        let spelling = text.to_lowercase().replace('−', "-").replace(['×', 'x'], "*");
        let Some((pools, constant)) = Cursor(&spelling).sum() else { return Ok(None) };
        let throw = Self::new(pools, constant);
        throw.map(Some).map_err(|why| Error::InvalidSteps(format!("`{text}`: {why}")))
    }

    fn new(pools: Vec<Pool>, constant: i128) -> Result<Self, &'static str> {
        const TOO_LARGE: &str = "a throw must stay below 2^63 in size";
        let (mut lowest, mut highest) = (constant, constant);
        for pool in &pools {
            if pool.count == 0 || pool.faces == 0 {
                return Err("a throw needs a die, and a die needs a face");
            } else if !(1..=pool.count).contains(&pool.kept) {
                return Err("a throw keeps at least one die, and no more than are thrown");
            }
            let least = pool.factor.saturating_mul(pool.kept.into());
            let most = least.saturating_mul(pool.faces.into());
            lowest = lowest.saturating_add(least.min(most));
            highest = highest.saturating_add(least.max(most));
            if least.abs_diff(most) > u128::from(u64::MAX) || i64::try_from(least).is_err() {
                return Err(TOO_LARGE);
            }
        }
        match (i64::try_from(lowest), i64::try_from(highest)) {
            (Ok(lowest), Ok(_)) => Ok(Self { pools, lowest }),
            _ => Err(TOO_LARGE),
        }
    }

    /// How many whole numbers lie from the least sum to the greatest.
    pub fn span(&self) -> f64 {
        let width = |pool: &Pool| pool.width() * pool.factor.unsigned_abs() as f64;
        1.0 + self.pools.iter().map(width).sum::<f64>()
    }

    /// The bits of the number of ways to throw.
    pub fn bits(&self) -> f64 {
        self.pools.iter().map(Pool::bits).sum()
    }

    pub fn cost(&self) -> Cost {
        let picky = self.pools.iter().filter(|pool| pool.kept < pool.count);
        let keeping = picky.map(|it| cost::kept_dice(it.kept as f64, it.faces as f64, it.bits()));
        cost::throw(self.span(), self.bits(), self.pools.len() as f64) + keeping.sum()
    }

    pub fn law(&self, context: &Context) -> Result<Steps> {
        context.check(Limit::Degree, self.span() - 1.0)?;
        context.admit(self.cost())?;
        let mut ways = ZPoly::one();
        for pool in &self.pools {
            ways *= pool.ways(context)?;
        }
        Steps::from_weights((self.lowest..=i64::MAX).map(Step::Move).zip(ways.into_coefficients()))
    }
}

impl Pool {
    fn new(count: u64, faces: u64) -> Self {
        Self { count, faces, kept: count, keeps_lowest: false, factor: 1 }
    }

    /// The greatest sum of the kept dice less the least.
    fn width(&self) -> f64 {
        self.kept as f64 * (self.faces - 1) as f64
    }

    fn bits(&self) -> f64 {
        self.count as f64 * (self.faces as f64).log2()
    }

    /// The ways to throw each value, from the least on. The limits have admitted its size.
    fn ways(&self, context: &Context) -> Result<ZPoly> {
        if self.faces == 1 || self.factor == 0 {
            return Ok(ZPoly::one());
        }
        let mut ways = match self.kept == self.count {
            true => ZPoly::from_iter((0..self.faces).map(|_| 1))
                .pow_with(self.count, context)?
                .into_coefficients(),
            false => self.ways_of_highest(context)?,
        };
        // Turning every die over swaps the highest with the lowest, as a minus sign does.
        if self.keeps_lowest != (self.factor < 0) {
            ways.reverse();
        }
        let gap = || (1..self.factor.unsigned_abs()).map(|_| BigInt::ZERO);
        Ok(ways.into_iter().flat_map(|count| std::iter::once(count).chain(gap())).collect())
    }

    /// The ways for each sum of the k highest of n dice with f faces.
    ///
    /// Let the lowest kept die show t, and a < k dice more than t. The sum is k·t and what those
    /// exceed t by, so the ways are Σ x^(kt)·C(n, a)·(x + … + x^(f−t))^a·N(t, a), where N counts
    /// the throws of the other dice that show at most t, and t itself at least k − a times.
    fn ways_of_highest(&self, context: &Context) -> Result<Vec<BigInt>> {
        let (kept, faces) = (self.kept as usize, self.faces as usize);
        let choices: Vec<_> = IterBinomial::new(BigInt::from(self.count)).take(kept).collect();
        let mut ways = vec![BigInt::ZERO; kept * (faces - 1) + 1];
        for face in 1..=faces {
            context.report("counting throws", face as u64, Some(self.faces))?;
            let mut excesses = Vec::new();
            for (higher, choice) in choices.iter().enumerate().rev() {
                excesses = with_another_die(&excesses, faces - face);
                let others = with_highest(self.count - higher as u64, face, kept - higher);
                excesses[0] = integer::mul(choice, &others);
            }
            ways[kept * (face - 1)..].iter_mut().zip(excesses).for_each(|(all, more)| *all += more);
        }
        Ok(ways)
    }
}

/// The coefficients of `ways`·(x + … + x^`faces`), at least one of them.
fn with_another_die(ways: &[BigInt], faces: usize) -> Vec<BigInt> {
    let length = if ways.is_empty() { 1 } else { ways.len() + faces };
    let mut window = BigInt::ZERO;
    let slide = |sum: usize| {
        let count = window.clone();
        window += ways.get(sum).unwrap_or(&BigInt::ZERO);
        window -= sum.checked_sub(faces).and_then(|left| ways.get(left)).unwrap_or(&BigInt::ZERO);
        count
    };
    (0..length).map(slide).collect()
}

/// The throws of n dice with f faces in which f shows at least `times` times, for `times` ≤ n:
/// f^n − Σ C(n, j)·(f − 1)^(n−j) over j < `times`.
fn with_highest(count: u64, faces: usize, times: usize) -> BigInt {
    let choices = IterBinomial::new(BigInt::from(count)).take(times);
    let fewer = choices.fold(BigInt::ZERO, |sum, choice| (sum + choice) * (faces - 1));
    let rest = integer::pow(&(faces - 1).into(), count - times as u64);
    integer::pow(&faces.into(), count) - integer::mul(&fewer, &rest)
}

/// The unread part of a throw in lower case.
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    /// Terms between signs, to the end of the text: the pools, and the sum of the constants.
    fn sum(&mut self) -> Option<(Vec<Pool>, i128)> {
        let (mut pools, mut constant) = (Vec::new(), 0_i128);
        let mut sign = self.sign().unwrap_or(1);
        loop {
            // A product holds one pool at most.
            let (mut factor, mut pool) = (sign, None);
            loop {
                let number = self.number();
                if !self.takes("d") {
                    factor = factor.saturating_mul(number?.into());
                } else if pool.replace(self.pool(number.unwrap_or(1))?).is_some() {
                    return None;
                }
                if !self.takes_operator("*") {
                    break;
                }
            }
            let offset = pool.map_or(1, |(_, offset)| offset);
            constant = constant.saturating_add(factor.saturating_mul(offset));
            pools.extend(pool.map(|(pool, _)| Pool { factor, ..pool }));
            if self.0.is_empty() {
                return Some((pools, constant));
            }
            sign = self.sign()?;
        }
    }

    /// What follows the `d`: the pool, and what its own faces add to those from 1 on.
    fn pool(&mut self, count: u64) -> Option<(Pool, i128)> {
        let (faces, shift) = match self.number() {
            Some(faces) => (faces, 0),
            None if self.takes("%") => (100, 0),
            // Fudge dice show −1, 0 and 1.
            None if self.takes("f") => (3, -2),
            None => return None,
        };
        let mut pool = Pool::new(count, faces);
        if let Some(rule) = ["kh", "kl", "k", "dh", "dl"].into_iter().find(|it| self.takes(it)) {
            let named = self.number().unwrap_or(1);
            pool.kept = if rule.starts_with('k') { named } else { count.saturating_sub(named) };
            pool.keeps_lowest = matches!(rule, "kl" | "dh");
        }
        Some((pool, shift * i128::from(pool.kept)))
    }

    fn sign(&mut self) -> Option<i128> {
        [("+", 1), ("-", -1)].into_iter().find(|it| self.takes_operator(it.0)).map(|it| it.1)
    }

    /// Digits. A number past 2^64 saturates, for the checks to refuse.
    fn number(&mut self) -> Option<u64> {
        let end = self.0.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.0.len());
        let digits;
        (digits, self.0) = self.0.split_at(end);
        (end > 0).then(|| digits.parse().unwrap_or(u64::MAX))
    }

    fn takes(&mut self, word: &str) -> bool {
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    fn takes_operator(&mut self, sign: &str) -> bool {
        self.0.trim_start().strip_prefix(sign).map(|rest| self.0 = rest.trim_start()).is_some()
    }
}
