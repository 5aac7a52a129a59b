//! The OEIS's internal format, and the lines of its file of all sequences.

use super::line::Line;
use crate::error::Result;

/// The A-number at the start of `text`, and the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('A')?.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = &text[..text.len() - rest.len()];
    (name.len() > 6).then(|| (name, rest.trim_start()))
}

/// The lines of terms and the offset, if the text is in one of the two formats.
pub(super) fn data<'a>(lines: &[Line<'a>]) -> Result<Option<(Vec<Line<'a>>, Option<i64>)>> {
    let (mut plain, mut signed, mut offset_line, mut sequence) = (vec![], vec![], None, None);
    for line in lines {
        let tagged = line.text.strip_prefix('%').and_then(|rest| rest.split_at_checked(1));
        let (tag, rest) = tagged.map_or(("", line.text), |(tag, rest)| (tag, rest.trim_start()));
        let (name, text) = split_name(rest).map_or((None, rest), |(name, text)| (Some(name), text));
        match tag {
            "S" | "T" | "U" => plain.push(Line { text, ..*line }),
            // Older entries keep the signs on lines of their own.
            "V" | "W" | "X" => signed.push(Line { text, ..*line }),
            "O" => offset_line = Some(Line { text, ..*line }),
            "" if name.is_some() => {
                let text = text.strip_prefix([',', ':']).unwrap_or(text).trim_start();
                let is_list = |c: char| c.is_ascii_digit() || " ,-.".contains(c);
                if !text.contains(',') || !text.chars().take(20).all(is_list) {
                    continue;
                }
                plain.push(Line { text, ..*line });
            }
            _ => continue,
        }
        if let Some(name) = name
            && *sequence.get_or_insert(name) != name
        {
            return Err(line.fault(format!("{name} is a second sequence: give one at a time")));
        }
    }
    let data = if signed.is_empty() { plain } else { signed };
    let Some(first) = data.first() else { return Ok(None) };
    let is_stray = |line: &&Line| {
        line.number > first.number
            && line.text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == ',')
    };
    // A line of terms that an editor has wrapped goes on without a tag.
    let mut joined = Vec::new();
    let mut data = data.iter().peekable();
    let mut in_terms = false;
    for line in lines {
        let terms = data.next_if(|terms| terms.number == line.number);
        let terms = terms.or(Some(line).filter(|line| in_terms && is_stray(line)));
        in_terms = terms.is_some();
        joined.extend(terms);
    }
    let offset = offset_line.map(|line| {
        let first = line.text.split(',').next().unwrap_or_default();
        first.trim().parse().map_err(|_| line.fault("the %O line must begin with the offset"))
    });
    Ok(Some((joined, offset.transpose()?)))
}
