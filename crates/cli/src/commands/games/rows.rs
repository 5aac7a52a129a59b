//! Tables with a row for each target of a range.

use std::ops::RangeInclusive;

use cfinite_poly::Limit;
use cfinite_poly::kernel::Budget;
use itertools::Itertools;

use crate::failure::{Failure, Result};
use crate::report::Report;
use crate::setup::Setup;

/// About what a report holds for each target or player, beside its long numbers.
const BYTES_PER_ROW: f64 = 4096.0;

/// The value of the option `name`, if it has the form A..B.
pub fn read_range(setup: &Setup, name: &str, text: &str) -> Result<Option<RangeInclusive<u64>>> {
    let Some((first, last)) = text.split_once("..") else { return Ok(None) };
    let range = setup.integer(name, first)?..=setup.integer(name, last)?;
    if range.is_empty() {
        return Err(Failure::new(format!("{name}: the range {first}..{last} is empty")));
    }
    Ok(Some(range))
}

/// The table of the reports that `fill` makes. `single` is an option in use that has no place in a
/// row.
pub fn each_row(
    setup: &Setup,
    range: RangeInclusive<u64>,
    single: Option<&str>,
    fill: impl Fn(&Setup, u64, &mut Report) -> Result<()>,
) -> Result<Report> {
    if let Some(option) = single {
        return Err(Failure::new(format!("{option} needs one target, not a range")));
    }
    let count = (range.end() - range.start()).saturating_add(1);
    afford_rows(setup, count as f64)?;
    let share = setup.share(count);
    // The largest target comes first, so that one past a limit is refused at once.
    let rows = range.rev().map(|target| {
        let mut row = share.report();
        row.field("target", "Target", target);
        fill(&share, target, &mut row).map(|()| row).map_err(|failure| {
            failure.about_limit(&format!("target {target}, with its share among {count} rows"))
        })
    });
    let mut rows: Vec<_> = rows.try_collect()?;
    rows.reverse();
    Ok(Report::gather(setup.style, rows))
}

/// Refuses more targets or players than a report could hold.
pub fn afford_rows(setup: &Setup, count: f64) -> Result<()> {
    Ok(setup.context.check(Limit::Memory, count * BYTES_PER_ROW)?)
}
