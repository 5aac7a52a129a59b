//! The form of a board: four fields, and a fifth only if it has further rules.
//!
//! A binary format may not say how many fields follow. There the fifth is announced by a mark after
//! the rule for overshooting, so that values of four fields go on opening.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Decimal, Fraction};
use crate::rules::board::{Board, Floor};
use crate::rules::steps::{Step, Steps};

const FIELDS: [&str; 5] = ["steps", "target", "overshoot", "jumps", "rules"];
const MARK: char = '+';

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardForm {
    steps: Steps,
    target: Decimal,
    overshoot: String,
    jumps: Vec<(Decimal, Decimal)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<RulesForm>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesForm {
    floor: Floor,
    chance_jumps: Vec<(Decimal, Vec<(Decimal, Fraction)>)>,
    again: Vec<Step>,
    repeat: Vec<Decimal>,
    skip: Vec<(Decimal, Decimal)>,
}

fn written(pairs: Vec<(u64, u64)>) -> Vec<(Decimal, Decimal)> {
    pairs.into_iter().map(|(first, second)| (Decimal(first), Decimal(second))).collect()
}

fn read(pairs: Vec<(Decimal, Decimal)>) -> impl Iterator<Item = (u64, u64)> {
    pairs.into_iter().map(|(first, second)| (first.0, second.0))
}

impl RulesForm {
    fn of(board: &Board) -> Option<Self> {
        let jump = |(from, row): (u64, Vec<_>)| {
            (Decimal(from), row.into_iter().map(|(to, it)| (Decimal(to), Fraction(it))).collect())
        };
        let form = Self {
            floor: board.floor(),
            chance_jumps: board.chance_jumps().into_iter().map(jump).collect(),
            again: board.again(),
            repeat: board.repeats().into_iter().map(Decimal).collect(),
            skip: written(board.skips()),
        };
        let count =
            form.chance_jumps.len() + form.again.len() + form.repeat.len() + form.skip.len();
        (count > 0 || form.floor != Floor::Stay).then_some(form)
    }
}

impl BoardForm {
    fn into_board(self) -> Result<Board, crate::Error> {
        let overshoot = self.overshoot.trim_end_matches(MARK).parse()?;
        let board = Board::new(self.steps, self.target.0).with_overshoot(overshoot);
        let mut board = board.with_jumps(read(self.jumps))?;
        let Some(rules) = self.rules else { return Ok(board) };
        for (from, row) in rules.chance_jumps {
            board = board.with_chance_jump(from.0, row.into_iter().map(|(to, it)| (to.0, it.0)))?;
        }
        let board = board.with_floor(rules.floor).with_again(rules.again)?;
        board.with_repeats(rules.repeat.into_iter().map(|it| it.0))?.with_skips(read(rules.skip))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, mut overshoot) = (RulesForm::of(self), self.overshoot().to_string());
        overshoot.extend((rules.is_some() && !serializer.is_human_readable()).then_some(MARK));
        let (steps, target) = (self.steps().clone(), Decimal(self.target()));
        BoardForm { steps, target, overshoot, jumps: written(self.jumps()), rules }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = deserializer.deserialize_struct("BoardForm", &FIELDS, FormVisitor)?;
        form.into_board().map_err(D::Error::custom)
    }
}

struct FormVisitor;

impl<'de> Visitor<'de> for FormVisitor {
    type Value = BoardForm;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a board")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<BoardForm, A::Error> {
        BoardForm::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<BoardForm, A::Error> {
        let missing = |index: usize| A::Error::missing_field(FIELDS[index]);
        let mut form = BoardForm {
            steps: fields.next_element()?.ok_or_else(|| missing(0))?,
            target: fields.next_element()?.ok_or_else(|| missing(1))?,
            overshoot: fields.next_element()?.ok_or_else(|| missing(2))?,
            jumps: fields.next_element()?.ok_or_else(|| missing(3))?,
            rules: None,
        };
        if form.overshoot.ends_with(MARK) {
            form.rules = fields.next_element()?.ok_or_else(|| missing(4))?;
        }
        Ok(form)
    }
}
