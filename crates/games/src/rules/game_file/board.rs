//! The keys of a board.

use std::str::FromStr;

use cfinite_poly::BigRational;
use num_traits::{One, ToPrimitive};
use toml::de::{DeTable, DeValue};

use super::GameFile;
use super::reader::{Key, Reader, Value, split_move};
use crate::Costs;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::board::{Board, Floor};
use crate::rules::steps::text::read_number;
use crate::rules::steps::{Step, Steps};

const KEYS: [&str; 10] =
    ["steps", "target", "overshoot", "floor", "jumps", "again", "repeat", "skip", "start", "costs"];

impl Reader<'_> {
    pub(super) fn board(&self, table: &DeTable) -> Result<GameFile> {
        self.allow_keys(table, "board", &KEYS)?;
        let steps = self.steps(self.required(table, "steps")?)?;
        let mut board = Board::new(steps, self.square(self.required(table, "target")?)?)
            .with_overshoot(self.rule(table.get("overshoot"))?)
            .with_floor(self.rule(table.get("floor"))?);
        for (from, to) in self.table(table, "jumps", "a table of jumps such as { 1 = 38 }")? {
            let (square, chances) = (self.key_square(from)?, self.destinations(to)?);
            board = self.at(from.span(), board.with_chance_jump(square, chances))?;
        }
        for step in self.list(table, "again") {
            let read: Result<Step> = self.word(step, "a list of steps such as [6]")?.parse();
            board = self.at(step.span(), read.and_then(|step| board.with_again([step])))?;
        }
        for square in self.list(table, "repeat") {
            board = self.at(square.span(), board.with_repeats([self.square(square)?]))?;
        }
        for (square, turns) in
            self.table(table, "skip", "a table of lost turns such as { 19 = 1 }")?
        {
            let skip = (self.key_square(square)?, self.whole(turns, "a number of turns")?);
            board = self.at(square.span(), board.with_skips([skip]))?;
        }
        // Only a loop can clash with other rules.
        self.at(table.get("overshoot").map_or(0..0, Value::span), board.check())?;
        let start = table.get("start").map_or(Ok(0), |start| self.square(start))?;
        let costs = self.board_costs(table, &board, start)?;
        Ok(GameFile { game: Rules::Board(board, start), costs })
    }

    fn steps(&self, value: &Value) -> Result<Steps> {
        let wanted = "a law in quotes such as \"d6\" or \"1,-1\"";
        let law = match value.get_ref() {
            DeValue::Array(steps) => {
                let steps = steps.iter().map(|step| self.word(step, wanted));
                steps.collect::<Result<Vec<_>>>()?.join(",")
            }
            _ => self.word(value, wanted)?,
        };
        self.at(value.span(), Steps::parse_with(&law, self.context))
    }

    fn rule<Rule: FromStr<Err = Error> + Default>(&self, value: Option<&Value>) -> Result<Rule> {
        let Some(value) = value else { return Ok(Rule::default()) };
        self.at(value.span(), self.word(value, "a rule in quotes")?.parse())
    }

    /// Where a jump leads, with what chances.
    fn destinations(&self, value: &Value) -> Result<Vec<(u64, BigRational)>> {
        if !matches!(value.get_ref(), DeValue::Table(_)) {
            return Ok(vec![(self.square(value)?, BigRational::one())]);
        }
        let entries = self.entries(value, "a table of squares and their chances")?.into_iter();
        entries.map(|(to, chance)| Ok((self.key_square(to)?, self.chance(chance)?))).collect()
    }

    fn board_costs(&self, table: &DeTable, board: &Board, start: u64) -> Result<Costs> {
        let entries = self.costs(table)?;
        let turns = match entries.iter().any(|(key, _)| split_move(key.get_ref()).is_some()) {
            true => board.turns(start, self.context)?,
            false => Default::default(),
        };
        let mut costs = Costs::new();
        for (key, amount) in entries {
            let place = |name: &str| {
                let is_end = board.floor() == Floor::Ruin && matches!(name, "win" | "ruin");
                let square = || board.name_of(name.parse().ok()?);
                let cause =
                    || format!("a cost names `{name}`, which is no square or end of this board");
                is_end
                    .then(|| name.to_owned())
                    .or_else(square)
                    .ok_or_else(|| self.fault(key.span().start, cause()))
            };
            let Some((from, to)) = split_move(key.get_ref()) else {
                costs = costs.at(place(key.get_ref())?, amount);
                continue;
            };
            let turn = [place(from)?, place(to)?];
            if !turns.contains(&turn) {
                let cause =
                    format!("a cost names a move, but no turn begins on {from} and ends on {to}");
                return Err(self.fault(key.span().start, cause));
            }
            costs = costs.on_move(&turn[0], &turn[1], amount);
        }
        Ok(costs)
    }

    fn square(&self, value: &Value) -> Result<u64> {
        self.whole(value, "a square")
    }

    fn whole(&self, value: &Value, noun: &str) -> Result<u64> {
        self.read_whole(&self.word(value, noun)?, value.span().start, noun)
    }

    fn key_square(&self, key: &Key) -> Result<u64> {
        if KEYS.contains(&key.get_ref().as_ref()) {
            return Err(self.misplaced(key));
        }
        self.read_whole(key.get_ref(), key.span().start, "a square")
    }

    fn read_whole(&self, text: &str, offset: usize, noun: &str) -> Result<u64> {
        let number = read_number(text, self.context).ok().flatten().filter(BigRational::is_integer);
        number.and_then(|number| number.numer().to_u64()).ok_or_else(|| {
            self.fault(offset, format!("`{text}` is not {noun}: those are 0, 1, 2, …"))
        })
    }
}
