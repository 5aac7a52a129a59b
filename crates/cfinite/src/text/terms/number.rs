//! One term: its spelling, and the spellings that have two readings.

use cfinite_poly::kernel::syntax::decimal_literal;
use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigRational, Context, Limit};
use num_traits::Zero;

use super::line::{Line, quote};
use crate::error::{Error, Result};

/// Terms or rows between reports of progress.
pub(super) const REPORT_EVERY: usize = 1 << 12;
/// A rational's two headers and two smallest allocations.
const BYTES_PER_TERM: f64 = 128.0;

pub(super) fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|token| !token.is_empty())
}

pub(super) fn unquoted(token: &str) -> &str {
    let inside = |mark| token.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).unwrap_or(token).trim()
}

fn unsigned(token: &str) -> &str {
    token.strip_prefix(['-', '+']).unwrap_or(token)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `token` is digits in groups of three, such as `12,345` or `1,234.5` for a comma.
pub(super) fn is_grouped(token: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let token = unsigned(token);
    let whole = token.split_once('.').filter(|_| !is_mark('.')).map_or(token, |(whole, _)| whole);
    let Some((head, tail)) = whole.split_once(&is_mark) else { return false };
    (is_digits(head) && head.len() <= 3 && !head.starts_with('0'))
        && tail.split(&is_mark).all(|group| group.len() == 3 && is_digits(group))
}

/// Whether `token` could be one number with thousands separators or a decimal comma.
pub(super) fn has_inner_comma(token: &str) -> bool {
    let Some((whole, fraction)) = unsigned(token).split_once(',') else { return false };
    is_grouped(token, |c| c == ',')
        || is_digits(fraction) && (is_digits(whole) || is_grouped(whole, |c| c == '.'))
}

/// The power of ten in a literal such as `1.5e18`.
fn exponent(literal: &str) -> Option<f64> {
    let (mantissa, exponent) = literal.split_once(['e', 'E'])?;
    let numeric = mantissa.ends_with(|c: char| c == '.' || c.is_ascii_digit());
    exponent.parse().ok().filter(|_| numeric && is_digits(unsigned(exponent)))
}

/// Whether `literal` is in a program's scientific notation and shows fewer digits than it has.
fn is_rounded(literal: &str) -> bool {
    let Some(power) = exponent(literal) else { return false };
    let decimals = literal.split(['e', 'E']).next().and_then(|mantissa| mantissa.split_once('.'));
    let shown = decimals.map_or(0, |(_, digits)| digits.len());
    (decimals.is_some() || literal.contains('+')) && power > shown as f64
}

/// Refuses `count` terms in `lines` if they, or the digits that they stand for, pass a limit.
pub(super) fn afford(lines: &[Line], count: usize, context: &Context) -> Result<()> {
    context.check(Limit::Degree, count as f64)?;
    let mut digits = 0.0;
    for line in lines {
        digits += line.text.len() as f64;
        if line.text.contains('e') || line.text.contains('E') {
            let literals = tokens(line.text).flat_map(|token| token.split(['/', '"', '\'']));
            digits += literals.filter_map(exponent).map(f64::abs).sum::<f64>();
        }
    }
    context.check(Limit::Input, digits)?;
    Ok(context.check(Limit::Memory, digits + BYTES_PER_TERM * count as f64)?)
}

/// Reads an integer, a decimal or a fraction, perhaps signed or quoted.
pub(super) fn read(token: &str, line: &Line, context: &Context) -> Result<BigRational> {
    let token = unquoted(token);
    let fault = |cause: &str| line.fault(format!("{} {cause}", quote(token)));
    let literal = |text: &str| {
        if is_rounded(text) {
            return Err(fault("looks rounded by a spreadsheet: write out all of its digits"));
        }
        decimal_literal(text, context)?.ok_or_else(|| fault(why_not_a_number(token)))
    };
    let magnitude = match unsigned(token).split_once('/') {
        None => literal(unsigned(token))?,
        Some((above, below)) => match (literal(above)?, literal(below)?) {
            (_, below) if below.is_zero() => return Err(fault("divides by zero")),
            (above, below) => rational::quotient(&above, &below),
        },
    };
    Ok(if token.starts_with('-') { -magnitude } else { magnitude })
}

fn why_not_a_number(token: &str) -> &'static str {
    let is_mark = |c: char| c.is_whitespace() || matches!(c, '\'' | '’' | '_');
    if token.is_empty() {
        "is an empty cell: fill it in"
    } else if has_inner_comma(token) {
        "has a thousands separator or a decimal comma: write it as 1234 or as 1.234"
    } else if is_grouped(token, is_mark) || is_grouped(token, |c| c == '.') {
        "has thousands separators: write its digits alone"
    } else if token.contains("..") {
        "leaves terms out: give consecutive terms, with dots only at the end"
    } else if token.contains(['[', ']', '{', '}', '(', ')']) {
        "is not a number: brackets go once around the whole list"
    } else {
        "is not a number: give an integer, a fraction or a decimal, or put # before a remark"
    }
}

/// Watches for a column such as 377, 610, 987, 1.597, where a dot may separate thousands.
#[derive(Default)]
pub(super) struct ThousandsDots {
    doubt: Option<Error>,
    has_small_integer: bool,
    is_ruled_out: bool,
}

impl ThousandsDots {
    pub(super) fn see(&mut self, cell: &str, row: &Line) {
        if self.is_ruled_out {
            return;
        }
        if cell.parse::<i16>().is_ok_and(|value| value.unsigned_abs() < 1000) {
            self.has_small_integer = true;
        } else if !is_grouped(cell, |c| c == '.') {
            self.is_ruled_out = true;
        } else if self.doubt.is_none() {
            self.doubt = Some(row.fault(format!(
                "{} may be a decimal or have a thousands separator: remove the dot, or add a \
                 final 0 to keep it a decimal",
                quote(cell)
            )));
        }
    }

    pub(super) fn verdict(self) -> Result<()> {
        self.doubt.filter(|_| self.has_small_integer && !self.is_ruled_out).map_or(Ok(()), Err)
    }
}
