//! Which names in a text stand for sequences. The grammar must know: `a(n+1)` is a term, but
//! `n(n+1)` is a product.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::cursor::{SUBSCRIPTS, word};
use super::vocabulary::{self, KEYWORDS};

/// How a name occurs, in a text as a whole.
#[derive(Clone, Copy, Default)]
struct Uses {
    is_bare: bool,
    is_applied: bool,
    /// As in `a(0) = 1` or `a := n -> …`.
    is_given_value: bool,
}

/// The names that are given a value, and those that only ever have an argument or a subscript and
/// are no well-known function. `is_known` tells the names that are sequences already.
pub fn sequence_names<'a>(text: &'a str, is_known: &dyn Fn(&str) -> bool) -> HashSet<&'a str> {
    let mut uses = HashMap::<&str, Uses>::new();
    let mut at = 0;
    while let Some(next) = text[at..].chars().next() {
        let (before, whole) = (&text[..at], word(&text[at..]));
        let after = &text[at + whole.len()..];
        at += whole.len().max(next.len_utf8());
        if whole.is_empty() || before.ends_with('\\') {
            continue;
        }
        if let Some((stem, subscript)) = whole.split_once('_')
            && !is_known(whole)
        {
            let is_index = after.trim_start().strip_prefix('=').is_some_and(starts_range);
            let is_numbered = subscript.starts_with(|c: char| c.is_ascii_digit());
            if subscript.is_empty() && !after.starts_with(['{', '(']) || is_index {
                uses.entry(stem).or_default().is_bare = true;
            } else if subscript.is_empty() || !(is_numbered || opens_bracket(after)) {
                uses.entry(stem).or_default().is_applied = true;
                // The subscript's first letter is a variable, and another name may follow it.
                at -= subscript.len();
                if let Some(letter) = subscript.get(..1) {
                    uses.entry(letter).or_default().is_bare = true;
                    at += 1;
                }
                continue;
            }
        }
        let entry = uses.entry(whole).or_default();
        let is_lowered = after.starts_with(|c: char| !c.is_ascii() && SUBSCRIPTS.0.contains(c));
        let is_applied = opens_bracket(after) || is_lowered;
        entry.is_applied |= is_applied;
        entry.is_bare |= !is_applied;
        entry.is_given_value |= starts_statement(before) && gives_value(after);
    }
    let is_candidate = |name: &str| {
        uses.get(name).is_some_and(|uses| uses.is_applied && !uses.is_bare)
            && vocabulary::function(name).is_none()
            && !KEYWORDS.contains(&name)
    };
    // `na(n-1)` is n times a(n-1), and `a_n(n+1)` is a_n times n + 1.
    let is_compound = |name: &str| {
        let is_variable = |letter: &str| uses.get(letter).is_some_and(|uses| uses.is_bare);
        let split = name.split_at_checked(1).filter(|(letter, _)| is_variable(letter));
        let parts = [split.map(|(_, rest)| rest), name.split_once('_').map(|(stem, _)| stem)];
        // The name that opens the text may be defined by it, whatever it seems to be made of.
        let is_made_of_known = word(text.trim_start()) != name
            && (parts[0].is_some_and(is_known)
                || parts[1].and_then(vocabulary::function).is_some());
        is_made_of_known || parts.into_iter().flatten().any(is_candidate)
    };
    let is_sequence = |name: &str, uses: &Uses| {
        name != "n" && (uses.is_given_value || is_candidate(name) && !is_compound(name))
    };
    uses.iter().filter(|(name, uses)| is_sequence(name, uses)).map(|(name, _)| *name).collect()
}

/// The keywords and names of functions that the text uses as variables: `phi = 0..n`, `a(mu)`.
pub(super) fn shadowed_words(text: &str) -> Vec<&str> {
    let last_word = |at: usize| {
        let before = text[..at].trim_end();
        let rest = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        (rest.trim_end(), &before[rest.len()..])
    };
    let variables = text.match_indices(['=', ')']).filter_map(|(at, mark)| {
        let (before, word) = last_word(at);
        (word.len() > 1 && (mark == "=" || before.ends_with('('))).then_some(word)
    });
    let is_reserved = |word: &&str| {
        vocabulary::function(word).is_some() || KEYWORDS.contains(&&*word.to_lowercase())
    };
    variables.unique().filter(is_reserved).collect()
}

fn opens_bracket(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    text.starts_with(['(', '[']) || text.trim_start_matches('{').starts_with(r"\left(")
}

fn starts_range(text: &str) -> bool {
    let mut bound = text.bytes().take(64).take_while(|byte| !b",;\n".contains(byte));
    bound.any(|byte| byte == b'.') && bound.next() == Some(b'.')
}

fn starts_statement(before: &str) -> bool {
    let trimmed = before.trim_end_matches([' ', '\t']);
    trimmed.is_empty()
        || trimmed.ends_with([',', ';', ':', '{', '=', '\n', '\u{feff}'])
        || trimmed.ends_with("and")
        || trimmed.ends_with("with")
}

/// Whether the text starts like `(0) =` or `:= n ->`.
fn gives_value(after: &str) -> bool {
    let after = after.trim_start();
    if let Some(rest) = after.strip_prefix(":=").map(str::trim_start) {
        return rest[word(rest).len()..].trim_start().starts_with("->");
    }
    let is_in_index = |c: char| c.is_ascii_digit() || " -".contains(c);
    let rest = after.strip_prefix(['(', '[']).map(|rest| rest.trim_start_matches(is_in_index));
    let rest = rest.and_then(|rest| rest.strip_prefix([')', ']']));
    rest.is_some_and(|rest| rest.trim_start().trim_start_matches(':').starts_with('='))
}
