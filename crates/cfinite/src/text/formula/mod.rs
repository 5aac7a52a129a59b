//! What a line says of a sequence, whether or not that is C-finite.

mod generating;
mod rules;
mod unroll;

use cfinite_poly::Limit;
use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{self, Kind, Line, Node, StatedRange, Statement, is_built_in};

pub use generating::Generating;
pub use rules::{Given, Rule, Rules};

use super::numeric::CONSTANTS;
use super::reader::Reader;
use super::symbolic::expression::fail;
use crate::error::Result;

/// Without a label, these are variables of a series, and other letters are indices.
const SERIES_VARIABLES: [&str; 3] = ["x", "z", "t"];

pub enum Formula<'t> {
    Generating(Generating<'t>),
    Rules(Rules<'t>),
}

impl<'t> Formula<'t> {
    pub fn read(line: &Line<'t>, reader: &Reader) -> Result<Self> {
        check_height(line, reader)?;
        Ok(match Generating::read(line, reader)? {
            Some(function) => Self::Generating(function),
            None => Self::Rules(Rules::read(line, reader)?),
        })
    }
}

/// Guards the stack of the evaluators, in which a call takes twice the room of another level.
pub fn check_height(line: &Line, reader: &Reader) -> Result<()> {
    fn height(node: &Node) -> usize {
        let own = if matches!(node.kind, Kind::Call(..)) { 2 } else { 1 };
        own + node.children().into_iter().map(height).max().unwrap_or(0)
    }
    let highest = line.statements.iter().map(|statement| height(&statement.node)).max();
    Ok(reader.limits().check(Limit::Nesting, highest.unwrap_or(0) as f64)?)
}

/// The one variable of `node`, if it has any. Where it seems to have more, the `usual` one is meant.
pub fn variable_of<'t>(node: &Node<'t>, usual: &[&str]) -> Result<Option<&'t str>> {
    let mut names = node.free_occurrences();
    names.retain(|(name, _)| !CONSTANTS.contains(name) || usual.first() == Some(name));
    let first_letter = || names.iter().find(|(name, _)| name.chars().count() == 1);
    let chosen = usual.iter().find_map(|usual| names.iter().find(|(name, _)| name == usual));
    let variable = chosen.or_else(first_letter).map(|(name, _)| *name);
    let Some((stray, span)) = names.iter().find(|(name, _)| Some(*name) != variable) else {
        return Ok(variable);
    };
    if syntax::function(stray).is_some() {
        return fail(span, format!("'{stray}' needs an argument in brackets, as in {stray}(n)"));
    }
    let is_index = node.find(&|node| node.binding().is_some_and(|b| b.1 == *stray)).is_some();
    let hint = match variable {
        _ if is_index => ": a sum ends at the next + or -, unless its term is in brackets".into(),
        _ if is_another_entry(stray) => ": other OEIS entries are not looked up".into(),
        Some(variable) => format!(": the variable is {variable}"),
        None => String::new(),
    };
    fail(span, format!("unknown name '{stray:.40}'{hint}"))
}

fn is_another_entry(name: &str) -> bool {
    name.len() == 7 && name.starts_with('A') && name[1..].bytes().all(|byte| byte.is_ascii_digit())
}

/// Refuses a call of anything that is neither well-known, nor defined, nor among `own`.
fn refuse_unknown_calls(node: &Node, own: &[&str], reader: &Reader) -> Result<()> {
    for (name, arguments, span) in node.all_calls() {
        let is_sequence = own.contains(&name) || reader.is_defined(name);
        if is_sequence && arguments.len() != 1 && !is_built_in(name) {
            return fail(span, format!("a term of '{name}' must have one index"));
        } else if is_another_entry(name) && !is_sequence {
            return fail(span, format!("{name} is another OEIS entry, and is not looked up"));
        } else if !is_sequence && !is_built_in(name) {
            return fail(span, format!("unknown function '{name:.40}'"));
        }
    }
    Ok(())
}

/// The range of a statement, which must be for its `variable` if it has one.
fn range_for<'t>(
    statement: &Statement<'t>,
    variable: Option<&str>,
) -> Result<Option<StatedRange<'t>>> {
    let is_foreign = |range: &&StatedRange| variable.is_some_and(|own| own != range.variable);
    match statement.ranges.iter().find(is_foreign).or(statement.ranges.get(1)) {
        Some(range) => fail(
            &range.span,
            format!("this range is for {}, which is not the index", range.variable),
        ),
        None => Ok(statement.ranges.first().cloned()),
    }
}
