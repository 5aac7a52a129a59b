//! The pattern and the strategy of one pile, in words.

use std::fmt;

use itertools::Itertools;

use super::game::Play;
use super::periodic::Periodic;
use super::solution::Solution;

/// The most numbers that a list spells out.
const LISTED_MAX: usize = 24;
/// The most piles for which a strategy names each move.
const STRATEGY_MAX_PILES: usize = 64;

impl Solution {
    /// Which piles n lose, such as `you lose when n mod 7 = 0 or 2`. Long lists are cut short;
    /// [`losing`](Self::losing) has them whole.
    pub fn pattern(&self) -> String {
        let condition = condition(&self.wins, false).expect("some pile loses");
        format!("you lose when {condition}")
    }

    /// How to win from the other piles: by a formula, by a list of moves or, where that would be
    /// long, by the pattern.
    pub fn strategy(&self) -> String {
        // In misère play the smallest piles are won without a move.
        let from = match self.game().play() {
            Play::Normal => "from any other n".to_owned(),
            Play::Misere => {
                let movable = self.game().takes()[0] as usize..;
                let first = movable.into_iter().find(|&n| self.wins.at(n));
                format!("from any other n ≥ {}", first.expect("some pile wins"))
            }
        };
        let how = self.formula().or_else(|| self.list_of_moves());
        format!("{from}, {}", how.as_deref().unwrap_or("take an amount that leaves a losing pile"))
    }

    /// The piles up to which the winning moves have shown their whole pattern.
    fn settled(&self) -> usize {
        self.wins.values.len() + self.game().largest_take() as usize
    }

    /// `take (n−r) mod p`, if r is the one losing residue and that move is always allowed.
    fn formula(&self) -> Option<String> {
        let (takes, period) = (self.game().takes(), self.period());
        let (&[residue], 0) = (&self.losing()[..], self.preperiod()) else { return None };
        let is_allowed = |n: usize| {
            n >= residue && takes.binary_search(&(((n - residue) % period) as u64)).is_ok()
        };
        let mut winning = (takes[0] as usize..self.settled()).filter(|&n| self.wins.at(n));
        winning.all(is_allowed).then(|| match residue {
            0 => format!("take n mod {period}"),
            _ => format!("take (n−{residue}) mod {period}"),
        })
    }

    /// The least winning take of every pile, grouped by take.
    fn list_of_moves(&self) -> Option<String> {
        if self.settled() > STRATEGY_MAX_PILES {
            return None;
        }
        let least_take =
            |n| self.game().options(n).find(|&left| !self.wins.at(left)).map(|left| n - left);
        let moves =
            Periodic::with_period((0..self.settled()).map(least_take).collect(), self.period());
        let counts = moves.values.iter().flatten().counts();
        if let Ok(only) = counts.keys().exactly_one() {
            return Some(format!("take {only}"));
        }
        if counts.values().any(|&count| count > LISTED_MAX) {
            return None;
        }
        let rule =
            |&take: &usize| Some(format!("take {take} when {}", condition(&moves, Some(take))?));
        Some(counts.into_keys().sorted().filter_map(rule).join("; "))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.pattern(), self.strategy())
    }
}

/// The condition on n for having the value `wanted`, if any n has it.
fn condition<T: Copy + Eq>(values: &Periodic<T>, wanted: T) -> Option<String> {
    let period = values.period();
    let is_wanted = values.values.iter().map(|&value| value == wanted).collect();
    let hits = Periodic::with_period(is_wanted, period);
    let start = hits.preperiod;
    let (early, late): (Vec<_>, Vec<_>) =
        hits.values.iter().positions(|&hit| hit).partition(|&n| n < start);
    let residues: Vec<usize> = late.iter().map(|n| n % period).sorted_unstable().collect();
    let early = (!early.is_empty()).then(|| format!("n = {}", list(&early)));
    let late = late.first().map(|first| match start {
        0 => format!("n mod {period} = {}", list(&residues)),
        _ => format!("n ≥ {first} and n mod {period} = {}", list(&residues)),
    });
    early.into_iter().chain(late).reduce(|early, late| format!("{early}, or when {late}"))
}

/// Rising `numbers` as `1, 2 or 5 to 9`.
fn list(numbers: &[usize]) -> String {
    const RANGE_MIN_LENGTH: usize = 4;
    let items = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, .., last] if run.len() >= RANGE_MIN_LENGTH => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    });
    match &items.take(LISTED_MAX + 1).collect_vec()[..] {
        items if items.len() > LISTED_MAX => {
            format!("{}, … ({} in all)", items[..LISTED_MAX].join(", "), numbers.len())
        }
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        items => items.concat(),
    }
}
