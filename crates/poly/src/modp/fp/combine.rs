//! The step of an elimination that takes no inverse.

use crate::arith::transform::balanced;
use crate::arith::transform::lanes::{Lanes, MAX_PRIME, Plain, Quad, to_double, with_lanes};
use crate::arith::word::Field;

/// Replaces each t of `target` by a·t + b·s, for the s at its place in `source`, which is as long.
pub fn combine_rows(field: Field, target: &mut [u64], source: &[u64], [a, b]: [u64; 2]) {
    assert_eq!(target.len(), source.len(), "the rows are equally long");
    let quads = if field.modulus() <= MAX_PRIME { target.len() / 4 } else { 0 };
    let (head, tail) = target.split_at_mut(4 * quads);
    for (t, &s) in tail.iter_mut().zip(&source[4 * quads..]) {
        *t = field.sum_products([(a, *t), (b, s)].into_iter(), 2);
    }
    if quads == 0 {
        return;
    }
    let (a, b) = (balanced(field, a), balanced(field, b));
    with_lanes!(Plain::new([field.modulus(); 4]), |lanes| {
        let (a, b) = (lanes.splat(a), lanes.splat(b));
        for (t, s) in head.as_chunks_mut::<4>().0.iter_mut().zip(source.as_chunks::<4>().0) {
            let own = lanes.load(Quad::from_fn(|lane| to_double(t[lane] as i64)));
            let other = lanes.load(Quad::from_fn(|lane| to_double(s[lane] as i64)));
            *t = lanes.words(lanes.mul(own, a) + lanes.mul(other, b));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check_all_paths;

    #[test]
    fn rows_combine_as_their_entries_do() {
        check_all_paths(300, |random| {
            let field = Field::new(random.pick(&[2, 101, MAX_PRIME, MAX_PRIME + 1, u64::MAX]));
            let (length, top) = (random.below(14), field.modulus() - 1);
            let mut residue = || {
                let any = field.reduce_word(random.word());
                random.pick(&[any, any, 0, top, top / 2])
            };
            let [a, b] = [residue(), residue()];
            let (mut target, source): (Vec<_>, Vec<_>) =
                (0..length).map(|_| (residue(), residue())).unzip();
            let entry = |(&t, &s)| field.add(field.mul(a, t), field.mul(b, s));
            let expected: Vec<u64> = target.iter().zip(&source).map(entry).collect();
            combine_rows(field, &mut target, &source, [a, b]);
            assert_eq!(target, expected);
        });
    }
}
