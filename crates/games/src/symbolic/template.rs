//! Text whose chances are left open, and is filled in for each value of p.

use std::collections::HashMap;
use std::ops::Range;

use cfinite_poly::kernel::{Budget, evaluate, rational, syntax};
use cfinite_poly::{BigRational, Context, Error as Algebra, Limit, QPoly};

use crate::error::{Error, Result};
use crate::rules::steps::text::without_brackets;

/// The memory for reading one chance, beyond what its digits take, so that `9^9^9` is refused
/// before it is computed.
const CHANCE_MEMORY: u64 = 1 << 20;

/// A text, and the places in it of chances in p and q, from left to right.
pub struct Template<'t> {
    text: &'t str,
    holes: Vec<(Range<usize>, usize)>,
    pub chances: Vec<QPoly>,
}

impl<'t> Template<'t> {
    /// The `pieces` are slices of `text`. `blame` ties an error to its offset there.
    pub fn new(
        text: &'t str,
        mut pieces: Vec<&'t str>,
        blame: impl Fn(usize, Error) -> Error,
        context: &Context,
    ) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        // Beside p or q, another letter is taken for a second parameter.
        let is_open = pieces.iter().any(|piece| is_symbolic(piece));
        pieces.retain(|piece| {
            is_open && piece.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
        });
        pieces.sort_by_key(|piece| piece.as_ptr());
        let (mut holes, mut chances, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for piece in pieces {
            let start = piece.as_ptr().addr() - text.as_ptr().addr();
            let number = *numbers.entry(piece).or_insert(chances.len());
            if number == chances.len() {
                chances.push(read_chance(piece, context).map_err(|error| match error {
                    Error::Algebra(_) => error,
                    _ => blame(start, error),
                })?);
            }
            holes.push((start..start + piece.len(), number));
        }
        Ok(Self { text, holes, chances })
    }

    /// The text with numbers in the holes, on the same lines.
    pub fn at(&self, p: &BigRational, context: &Context) -> Result<String> {
        let value = |chance: &QPoly| Ok(rational::to_text(&chance.evaluate_with(p, context)?));
        let values = self.chances.iter().map(value).collect::<Result<Vec<_>>>()?;
        let (mut filled, mut done) = (String::new(), 0);
        for (hole, number) in &self.holes {
            filled.extend([&self.text[done..hole.start], &values[*number]]);
            done = hole.end;
        }
        Ok(filled + &self.text[done..])
    }
}

pub fn is_symbolic(chance: &str) -> bool {
    chance.contains(['p', 'q'])
}

/// The chances in the text of a law.
pub fn chances_of_law(law: &str) -> impl Iterator<Item = &str> {
    without_brackets(law).split(',').filter_map(|item| Some(item.split_once(':')?.1.trim()))
}

/// A polynomial in p and q, as one in p.
pub fn read_chance(text: &str, context: &Context) -> Result<QPoly> {
    let memory = context.allowed(Limit::Memory).min(CHANCE_MEMORY + 64 * text.len() as u64);
    let context = context.clone().limit(Limit::Memory, memory);
    // Brackets also keep `pp` from being one name.
    let spelled = text.replace('p', "(p)").replace('q', "(1-p)");
    let value = syntax::parse(&spelled, &|_| false, &context)
        .and_then(|node| evaluate(&node, Some("p"), &context));
    let hint = match value {
        Err(error @ (Algebra::Limit { .. } | Algebra::Cancelled)) => return Err(error.into()),
        Ok(chance) if chance.denominator() == QPoly::one() => return Ok(chance.numerator()),
        _ if text.contains(|c: char| c.is_alphabetic() && !"pq".contains(c)) => {
            "there can be only one parameter, p, with q = 1 - p"
        }
        _ => "write a polynomial in p and q, such as `p`, `q/2` or `2*p*q`",
    };
    Err(Error::InvalidSteps(format!("`{}` is not a chance: {hint}", text.trim())))
}
