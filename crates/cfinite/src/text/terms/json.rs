//! Terms under a key of JSON objects, as the command itself writes them.

use std::collections::BTreeMap;

use cfinite_poly::{BigRational, Context};
use itertools::Itertools;
use serde_json::value::RawValue;

use super::line::{Line, quote};
use super::number;
use crate::error::{Error, Result};

/// Keys that number the rows, and keys that give the first index of a list.
const INDEX_KEYS: [&str; 3] = ["n", "index", "target"];
const OFFSET_KEYS: [&str; 2] = ["from", "offset"];

/// Values stay as they were written, since a long number would not survive as a float.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Whether the text is JSON objects, in an array or not.
pub(super) fn has_objects(text: &str) -> bool {
    let inside = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    let key = inside.and_then(|inside| inside.trim_start().strip_prefix('"')?.split_once('"'));
    key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The value under the key `column` in each object, or the list there in a single one, and the
/// first index. `key.2` is the second entry of a list, and `key.name` a key of an inner object.
pub(super) fn read(
    text: &str,
    column: Option<&str>,
    context: &Context,
) -> Result<(Vec<BigRational>, Option<i64>)> {
    let rows = objects(text)?;
    let path = column.unwrap_or("terms");
    let fault = |part: &RawValue, message: String| {
        let before = part.get().as_ptr().addr() - text.as_ptr().addr();
        Line { number: text[..before].matches('\n').count() + 1, text: "" }.fault(message)
    };
    let cell = |&(whole, ref row): &(&RawValue, Object<'_>)| {
        let keys = || row.keys().map(|key| quote(key)).join(", ");
        let missing =
            || format!("there is no key {}: choose one of {} (--column)", quote(path), keys());
        descend(row, path).map(RawValue::to_owned).ok_or_else(|| fault(whole, missing()))
    };
    let mut cells: Vec<Box<RawValue>> = rows.iter().map(cell).collect::<Result<_>>()?;
    let index = |row: &Object, keys: &[&str]| {
        let key = keys.iter().find(|&&key| key != path && row.contains_key(key))?;
        number::unquoted(row[*key].get()).parse::<i64>().ok()
    };
    let mut offset = index(&rows[0].1, &INDEX_KEYS);
    if let [only] = &cells[..]
        && let Ok(list) = serde_json::from_str(only.get())
    {
        (cells, offset) = (list, index(&rows[0].1, &OFFSET_KEYS));
    } else if let Some(first) = offset {
        for (due, (whole, row)) in (i128::from(first)..).zip(&rows) {
            if index(row, &INDEX_KEYS).map(i128::from) != Some(due) {
                let advice = "give one row for each index, in order";
                return Err(fault(whole, format!("the row for index {due} is missing: {advice}")));
            }
        }
    }
    let lines: Vec<Line> = cells.iter().map(|cell| Line { number: 1, text: cell.get() }).collect();
    number::afford(&lines, lines.len(), context)?;
    let value = |(row, line): (usize, &Line)| {
        let whole = rows[row.min(rows.len() - 1)].0;
        if line.text.starts_with(['[', '{']) {
            let advice = format!("choose one, as in {}", quote(&format!("{path}.1")));
            return Err(fault(whole, format!("{} holds several values: {advice}", quote(path))));
        }
        number::read(line.text, line, context).map_err(|error| match error {
            Error::Terms { message, .. } => fault(whole, message),
            error => error,
        })
    };
    Ok((lines.iter().enumerate().map(value).collect::<Result<_>>()?, offset))
}

/// Each object beside its text. There is at least one, if the text [has objects](has_objects).
fn objects(text: &str) -> Result<Vec<(&RawValue, Object<'_>)>> {
    let parse = || -> serde_json::Result<_> {
        let rows: Vec<&RawValue> = match text.trim_start().starts_with('[') {
            true => serde_json::from_str(text)?,
            false => serde_json::Deserializer::from_str(text).into_iter().try_collect()?,
        };
        rows.into_iter().map(|row| Ok((row, serde_json::from_str(row.get())?))).collect()
    };
    parse().map_err(|error| {
        Line { number: error.line(), text: "" }.fault(format!("expected JSON objects: {error}"))
    })
}

/// Keys may hold dots themselves, as in `quantiles.0.5`.
fn descend<'a>(object: &Object<'a>, path: &str) -> Option<&'a RawValue> {
    if let Some(value) = object.get(path) {
        return Some(value);
    }
    let (key, rest) = path.split_once('.')?;
    let inner = object.get(key)?.get();
    match serde_json::from_str::<Vec<&RawValue>>(inner) {
        Ok(list) => list.get(rest.parse::<usize>().ok()?.checked_sub(1)?).copied(),
        Err(_) => serde_json::from_str::<Object>(inner).ok()?.get(rest).copied(),
    }
}
