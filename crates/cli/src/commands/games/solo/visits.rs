//! Where the turns of a game begin, and which jumps they take.

use std::collections::BTreeMap;

use cfinite_games::JumpsTaken;
use cfinite_games::symbolic;
use itertools::Itertools;

use crate::commands::games::player::Player;
use crate::commands::games::precision::{Figures, Method, ask, is_zero};
use crate::commands::games::symbolic::InP;
use crate::failure::Result;
use crate::report::{Report, Value};

pub struct Visits {
    /// The turns begun in each state. A board lists only the squares on which some are.
    pub states: Vec<(String, Value)>,
    jumps: Option<Jumps>,
}

pub struct Jumps {
    by_square: Vec<(u64, Value)>,
    forward: Value,
    back: Value,
}

impl<Number: Figures<Values = Value> + Clone> Figures for JumpsTaken<Number> {
    type Values = Jumps;

    fn values(self, digits: Option<u16>) -> Result<Jumps> {
        let total = |count: Option<&Number>| count.cloned().values(digits);
        Ok(Jumps {
            by_square: or_infinite(self.by_square().to_vec().values(digits)?),
            forward: total(self.forward())?.unwrap_or(Value::Infinity),
            back: total(self.back())?.unwrap_or(Value::Infinity),
        })
    }
}

fn or_infinite<Name>(counts: Vec<(Name, Option<Value>)>) -> Vec<(Name, Value)> {
    counts.into_iter().map(|(name, count)| (name, count.unwrap_or(Value::Infinity))).collect()
}

impl Visits {
    pub fn new(method: &Method, player: &Player) -> Result<Self> {
        let (length, context) = (&player.length, &method.context);
        let mut states = or_infinite(ask!(method, length.visits_with / visits())?);
        let Some((board, start)) = &player.board else { return Ok(Self { states, jumps: None }) };
        states.retain(|(_, turns)| !is_zero(turns));
        let jumps = match method.certified() {
            Some(digits) => {
                method.values(board.certified_jumps_taken_with(*start, digits, context))
            }
            None => method.values(board.jumps_taken_with(*start, context)),
        };
        Ok(Self { states, jumps: Some(jumps?) })
    }

    pub fn symbolic(length: &symbolic::Length, in_p: InP) -> Result<Self> {
        let value = |count: Option<&_>| count.map_or(Value::Infinity, |count| in_p.value(count));
        let jumps = length.jumps_taken()?.map(|jumps| Jumps {
            by_square: jumps
                .by_square()
                .iter()
                .map(|(from, it)| (*from, value(it.as_ref())))
                .collect(),
            forward: value(jumps.forward()),
            back: value(jumps.back()),
        });
        let mut states = length.visits()?;
        states
            .retain(|(_, turns)| jumps.is_none() || turns.as_ref().is_none_or(|it| !it.is_zero()));
        Ok(Self {
            states: states.into_iter().map(|(name, it)| (name, value(it.as_ref()))).collect(),
            jumps,
        })
    }

    pub fn add(self, player: &Player, report: &mut Report) {
        if !report.is_for_people() {
            report.field("visits", "Turns begun in each state", Value::Record(self.states));
            if let Some(jumps) = self.jumps {
                report.field(
                    "jumps_taken",
                    "Jumps taken from each square",
                    Value::record(jumps.by_square),
                );
            }
            return;
        }
        let jumps = self.jumps.filter(|jumps| !jumps.by_square.is_empty());
        let rows = |(name, count): (String, Value)| vec![name.into(), count];
        match jumps {
            Some(jumps) if report.is_csv() => add_one_table(self.states, jumps, report),
            _ if report.is_csv() => {
                report.table(
                    "visits",
                    &["state", "visits"],
                    self.states.into_iter().map(rows).collect(),
                );
            }
            jumps => {
                let headings = [player.state_noun(), "Turns begun there"];
                report.table("visits", &headings, self.states.into_iter().map(rows).collect());
                let Some(Jumps { by_square, forward, back }) = jumps else { return };
                let taken = by_square.into_iter().map(|(square, count)| vec![square.into(), count]);
                report.table("jumps_taken", &["Jump from", "Times taken"], taken.collect());
                report.line("Jumps forward", forward);
                report.line("Jumps back", back);
            }
        }
    }
}

/// A row for each square that has visits or a jump, so that a spreadsheet gets one table.
fn add_one_table(visits: Vec<(String, Value)>, jumps: Jumps, report: &mut Report) {
    let mut rows = BTreeMap::<u64, [Value; 2]>::new();
    let visits =
        visits.into_iter().filter_map(|(square, turns)| Some((square.parse().ok()?, turns)));
    for (column, counts) in [visits.collect_vec(), jumps.by_square].into_iter().enumerate() {
        for (square, count) in counts {
            rows.entry(square).or_insert([Value::Count(0), Value::Count(0)])[column] = count;
        }
    }
    let rows = rows.into_iter().map(|(square, [visits, jumps])| vec![square.into(), visits, jumps]);
    report.table("visits", &["state", "visits", "jumps_taken"], rows.collect());
}
