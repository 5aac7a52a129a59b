//! Checking a whole OEIS entry, in the site's internal format.

use cfinite_poly::ErrorKind;
use cfinite_poly::kernel::syntax::is_harmless_remark;

use super::{Check, Data, Verdict};
use crate::error::Result;
use crate::text::reader::Reader;
use crate::text::terms::Terms;

/// A name (`%N`) or a formula line (`%F`).
struct Field<'a> {
    is_name: bool,
    /// The entry's A-number, or nothing.
    number: &'a str,
    text: &'a str,
}

fn field(line: &str) -> Option<Field<'_>> {
    let (tag, rest) = line.trim_start_matches(['\u{feff}', ' ', '\t']).split_at_checked(2)?;
    let rest = rest.trim();
    let is_number = |word: &&str| {
        word.len() > 6 && word.starts_with('A') && word[1..].bytes().all(|b| b.is_ascii_digit())
    };
    let number = rest.split_whitespace().next().filter(is_number).unwrap_or_default();
    let text = rest[number.len()..].trim();
    (["%N", "%F"].contains(&tag) && !text.is_empty()).then_some(Field {
        is_name: tag == "%N",
        number,
        text,
    })
}

impl Reader {
    /// Checks the name and each formula line of an OEIS entry against its terms, in their order.
    ///
    /// The entry is in the internal format, whose lines start with `%S`, `%N`, `%F` and so on. A
    /// line is unread if it passes a limit. It is also unread, and not false, if it fails while the
    /// lines around it may restrict it, or while it seems to speak of another sequence.
    ///
    /// # Examples
    /// ```
    /// let entry = "%S A000290 0,1,4,9,16,25\n%N A000290 The squares: a(n) = n^2.\n\
    ///     %F A000290 E.g.f.: exp(x)*(x + x^2).\n%F A000290 a(n) = A000217(n) + A000217(n-1).";
    /// let checks = cfinite::Reader::new().check_entry(entry)?;
    /// let verdicts: Vec<_> = checks.iter().map(|check| check.verdict().to_string()).collect();
    /// assert_eq!(verdicts, ["holds", "holds", "unread"]);
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Terms::parse_with`], or a cancellation.
    pub fn check_entry(&self, entry: &str) -> Result<Vec<Check>> {
        let terms = Terms::parse_with(entry, self.limits())?;
        let data = Data::new(&terms, self)?;
        let fields: Vec<_> = entry.split(['\n', '\r']).filter_map(field).collect();
        let (mut checks, mut in_restricted_block) = (Vec::new(), false);
        for (place, field) in fields.iter().enumerate() {
            let neighbour =
                |place: usize| fields.get(place).filter(|other| !other.is_name && !field.is_name);
            let continues = is_continuation(field.text)
                || neighbour(place.wrapping_sub(1))
                    .is_some_and(|before| before.text.ends_with([':', ',']));
            let goes_on = neighbour(place + 1).is_some_and(|after| is_continuation(after.text));
            let doubt = (in_restricted_block || continues || goes_on)
                .then_some("the lines around it may belong to it");
            checks
                .push(Check { text: field.text.into(), ..self.check_field(&data, field, doubt)? });
            if let Some((heading, _)) = field.text.split_once("(Start)") {
                in_restricted_block = !is_harmless_remark(heading);
            }
            in_restricted_block &= !field.text.contains("(End)");
        }
        Ok(checks)
    }

    fn check_field(&self, data: &Data, field: &Field, doubt: Option<&str>) -> Result<Check> {
        let text = match field.number {
            "" => field.text.into(),
            number => field.text.replace(&format!("{number}("), "a("),
        };
        let judge = |text: &str, doubt: Option<&str>| {
            let doubt = |subject: Option<&str>| match subject {
                Some(name) if name != "a" && !field.is_name => {
                    Some(format!("{name} may be another sequence"))
                }
                _ => doubt.map(str::to_owned),
            };
            match self.check_doubting(data, text, &doubt) {
                Err(error) if error.kind() != ErrorKind::Cancelled => {
                    Ok(Check::unread(text, error.to_string()))
                }
                check => check,
            }
        };
        let whole = judge(&text, doubt)?;
        // `Triangular numbers: a(n) = …` has a title, and `From _Name_: (Start) a(n) = …` a heading.
        match text.split_once("(Start)").or_else(|| text.split_once(": ")) {
            Some((title, rest))
                if whole.verdict == Verdict::Unread
                    && is_harmless_remark(title)
                    && !rest.trim().is_empty() =>
            {
                let is_labelled = title.to_lowercase().contains("g.f");
                if is_labelled {
                    Ok(whole)
                } else {
                    judge(rest, Some("the words before it may be a condition"))
                }
            }
            _ => Ok(whole),
        }
    }
}

fn is_continuation(line: &str) -> bool {
    ["+", "-", "*", "/", "=", "where", "for ", "with", "and ", "if "]
        .iter()
        .any(|start| line.starts_with(start))
        && !(line.starts_with(['+', '-']) && line.contains('='))
}
