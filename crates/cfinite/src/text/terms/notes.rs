//! Text whose usual reading is taken, though it has another.

use itertools::Itertools;

use super::line::{Line, quote};
use super::number::{has_inner_comma, is_grouped, tokens, unquoted};

/// Up to this many groups of three digits look more like one number than like a list.
const NUMBER_MAX_GROUPS: usize = 3;

/// Without indices, nothing shows that a term was lost or split.
pub(super) fn without_indices(title: Option<&Line>, body: &[Line], count: usize) -> Vec<String> {
    let notes = [title.and_then(lone_word), one_number(body, count), skipped_line(body, count)];
    notes.into_iter().flatten().collect()
}

/// Rows such as `1,5` and `2,5` under no header.
pub(super) fn with_unnamed_indices(body: &[Line]) -> Vec<String> {
    let first = body.first().filter(|_| body.iter().all(|row| has_inner_comma(row.text)));
    Vec::from_iter(first.map(|row| {
        let text = quote(row.text);
        row.note(&format!("{text} is read as an index and a value; a decimal needs a point"))
    }))
}

fn lone_word(title: &Line) -> Option<String> {
    let word = unquoted(tokens(title.text).exactly_one().ok()?);
    let note = || title.note(&format!("{} is read as a title, not as a term", quote(word)));
    word.chars().all(char::is_alphabetic).then(note)
}

fn one_number(body: &[Line], count: usize) -> Option<String> {
    let [line] = body else { return None };
    let is_doubtful = count <= NUMBER_MAX_GROUPS && is_grouped(line.text, |c| c == ',');
    is_doubtful.then(|| line.note(&format!("{} is read as {count} terms", quote(line.text))))
}

/// A gap between the rows of a single column that is wider than the others.
fn skipped_line(body: &[Line], count: usize) -> Option<String> {
    let gaps =
        body.iter().tuple_windows().map(|(above, below)| (above, below.number - above.number));
    let usual = gaps.clone().map(|(_, gap)| gap).min().filter(|_| count == body.len())?;
    let (above, _) = gaps.clone().find(|&(_, gap)| gap > usual)?;
    let line = Line { number: above.number + usual, text: "" };
    Some(line.note("no term stands here, and none is taken to be missing"))
}
