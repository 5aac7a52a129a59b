//! The keys of a chain.

use std::collections::HashSet;

use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::GameFile;
use super::reader::{Key, Reader, Value, split_move};
use crate::Costs;
use crate::chain::{Chain, Marked};
use crate::error::{Error, Result};
use crate::rules::Rules;

impl Reader<'_> {
    pub(super) fn chain(&self, table: &DeTable) -> Result<GameFile> {
        self.allow_keys(table, "chain", &["start", "ends", "moves", "costs"])?;
        let ends = match table.get("ends").map(|ends| (ends, ends.get_ref())) {
            Some((_, DeValue::Array(ends))) => {
                ends.iter().map(|end| self.name(end)).try_collect()?
            }
            Some((ends, _)) => {
                return Err(self.expected("a list of names such as [\"won\", \"lost\"]", ends));
            }
            None => Vec::new(),
        };
        let marked = |key: &Key| (key.get_ref().to_string(), key.span().start);
        let states = self.entries(self.required(table, "moves")?, "a table of states")?;
        // A state may be called `costs`, but then a move leads there.
        let is_reached = |name| states.iter().any(|(_, row)| row.get_ref().get(name).is_some());
        let stray =
            states.iter().find(|(state, _)| state.get_ref() == "costs" && !is_reached("costs"));
        let read_row = |(state, row): &(&Key, &Value)| {
            let row = self.entries(row, "a table of moves such as { won = \"3/5\" }")?;
            let row = row.into_iter().map(|(to, chance)| Ok((marked(to), self.chance(chance)?)));
            Ok((marked(state), row.collect::<Result<_>>()?))
        };
        let rows = states.iter().map(read_row).collect::<Result<_>>()?;
        let blame = |offset, error: Error| match stray {
            Some((key, row)) if (key.span().start..row.span().end).contains(&offset) => {
                self.misplaced(key)
            }
            _ => self.fault(offset, error),
        };
        let chain = Chain::from_marked(ends, rows, blame, self.context)?;
        let (start, offset) = self.name(self.required(table, "start")?)?;
        self.at(offset..offset, chain.place(&start))?;
        let costs = self.chain_costs(table, &chain)?;
        Ok(GameFile { game: Rules::Chain(chain, start), costs })
    }

    fn chain_costs(&self, table: &DeTable, chain: &Chain) -> Result<Costs> {
        let entries = self.costs(table)?;
        if entries.is_empty() {
            return Ok(Costs::new());
        }
        let names: HashSet<&str> =
            chain.states().iter().chain(chain.ends()).map(|it| &**it).collect();
        let mut costs = Costs::new();
        for (key, amount) in entries {
            let (name, offset) = (key.get_ref().as_ref(), key.span().start);
            let known = |name| match names.contains(name) {
                true => Ok(name),
                false => {
                    Err(self.fault(offset, format!("a cost names the unknown state `{name}`")))
                }
            };
            let Some((from, to)) = split_move(name).filter(|_| !names.contains(name)) else {
                costs = costs.at(known(name)?, amount);
                continue;
            };
            let row = table.get("moves").and_then(|moves| moves.get_ref().get(from));
            costs = costs.on_move(known(from)?, known(to)?, amount);
            if row.and_then(|row| row.get_ref().get(to)).is_none() {
                let cause = format!("a cost names a move, but none leads from `{from}` to `{to}`");
                return Err(self.fault(offset, cause));
            }
        }
        Ok(costs)
    }

    fn name(&self, value: &Value) -> Result<Marked<usize>> {
        Ok((self.word(value, "a name in quotes")?, value.span().start))
    }
}
